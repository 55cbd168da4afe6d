package bdp

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

func (w Who) named() fight.Who { return fight.Who(w) }

// told returns the account that a function tells.
func told(tell func(*fight.Teller)) ruleset.Account {
	var t fight.Teller
	tell(&t)
	return t.Account
}

// Account tells the exchange in plain English.
func (x Exchange) Account() ruleset.Account {
	return told(func(t *fight.Teller) {
		x.tell(t)
		x.Blow.tellSweep(t)
		x.FightBack.tellSweep(t)
	})
}

func (x *Exchange) tell(t *fight.Teller) {
	target := x.Target.named()
	verb, reacts := map[Reaction]string{Block: "Blocks", Dodge: "Dodges", Parry: "Parries", FightBack: "will Fight Back"}[x.Reaction]
	if reacts {
		t.Add(x.Reaction.String(), "{name} "+verb+".", target)
	}
	x.ParryRolls[0].tell(t)
	x.ParryRolls[1].tell(t)
	if x.ParryRolls[0].Value > 0 && x.ParryRolls[0].Value == x.ParryRolls[1].Value {
		t.Add("parry_tied", "The rolls are equal, and no one is hurt.")
	}
	x.Parry.tellFate(t)
	for i := range x.Others {
		x.Others[i].tell(t)
	}
	if x.Forestall {
		t.Add("forestall", "{name}'s Reach strikes first.", target)
		x.FightBack.tell(t)
		x.Blow.tell(t)
	} else {
		x.Blow.tell(t)
		x.FightBack.tell(t)
	}
	if x.Fatigue {
		t.Add("fatigue", "{name} takes 1 Fatigue.", target)
		t.AllPublic()
	}
}

// notes lists the phrases that hold.
type notes []string

func (n *notes) add(holds bool, phrase string) {
	if holds {
		*n = append(*n, phrase)
	}
}

// count adds a phrase with a number in it, unless that is 0.
func (n *notes) count(format string, number int) {
	if number != 0 {
		*n = append(*n, fmt.Sprintf(format, number))
	}
}

func tellTraits(t *fight.Teller, uses ruleset.List[TraitUse]) {
	for use := range uses.All() {
		t.Add("trait", "{name}'s trait acts: {trait}.", use.Who.named(), use.Trait)
		t.AllPublic()
	}
}

func (d *DamageRoll) tell(t *fight.Teller) {
	by, weapon := d.By.named(), cmp.Or(d.Weapon, "attack")
	tellTraits(t, d.Traits)
	if d.Negated {
		t.Add("negated", "{name}'s {weapon} is negated.", by, weapon)
	} else if d.Value > 0 {
		t.Add("damage_roll", "{name}'s {weapon} rolls {roll} ({dice}).", by, weapon, d.Value, d.explain())
		t.AllPublic()
	}
	if d.Broke {
		t.Add("weapon_broke", "{name}'s weapon breaks.", by)
	}
}

func (d *DamageRoll) explain() string {
	c := d.Causes
	n := notes{d.Dice.String() + ": " + d.Faces.String()}
	n.count("Eversharp reroll %d", d.Rerolls[0])
	n.count("Eversharp reroll %d", d.Rerolls[1])
	n.count("Magic +%d", d.Magic)
	n.add(c.Impaired, "Impaired")
	n.add(c.Injured, "Impaired by an Injury")
	n.add(c.Blocked, "Impaired by the Block")
	n.add(c.Dodged, "Impaired by the Dodge")
	n.add(c.OnDetachment, "Impaired against a detachment")
	n.add(c.Enhanced || c.Showdown, "Enhanced")
	n.add(c.Detachment, "Enhanced as a detachment")
	n.add(c.TargetInjured, "Enhanced by the target's Injury")
	n.add(c.TargetTripped, "Enhanced by the trip")
	n.add(c.BreakingPoint, "Enhanced at the breaking point")
	return strings.Join(n, "; ")
}

func (b *Blow) tell(t *fight.Teller) {
	b.Roll.tell(t)
	b.tellFate(t)
}

// tellSweep is for a blow outside a round, where the bonus attack is the caller's to make.
func (b *Blow) tellSweep(t *fight.Teller) {
	if b.Sweep {
		t.Add("sweep", "{name}'s blow Sweeps on.", b.Roll.By.named())
	}
}

func (b *Blow) tellFate(t *fight.Teller) {
	switch b.Fate {
	case Missed:
		t.Add("heavy_miss", "The Heavy blow misses {name}.", b.On.named())
	case Ignored:
		tellSacrifice(t, b.On.named(), b.Sacrifice)
	case Countered:
		t.Add("countered", "{name}'s blow is Countered.", b.On.named())
		b.tellHarm(t)
	case Landed:
		b.tellHarm(t)
	case NoBlow, Negated:
	}
}

func (b *Blow) tellHarm(t *fight.Teller) {
	on := b.On.named()
	armor := b.Armor + b.TraitArmor + b.ExtraArmor
	sum := notes{strconv.Itoa(b.Roll.Value)}
	sum.count("+ %d Slashing", b.Slashing)
	sum.count("+ %d extra", max(b.ExtraDamage, 0))
	sum.count("- %d", max(-b.ExtraDamage, 0))
	sum.add(armor > 0, fmt.Sprintf("- %d Armor", armor-b.Ignored.total()))
	sum.count("after Bludgeoning ignores %d", b.Ignored.Bludgeoning)
	sum.count("after Piercing ignores %d", b.Ignored.Piercing)
	sum.count("after Heavy ignores %d", b.Ignored.Heavy)
	sum.count("after the parry ignores %d", b.Ignored.Parry)
	sum.count("after the attack ignores %d", b.Ignored.Weapon)
	t.Damage(on, b.Harm.Damage, strings.Join(sum, " "), len(sum) > 1)
	t.Concerns("attacker", b.Roll.By.ID)
	t.Number("roll", b.Roll.Value)
	t.Number("armor", armor-b.Ignored.total())
	if b.Direct != ThroughHP && b.Harm.Damage > 0 {
		why := map[Direct]string{WasUnaware: "is unaware", SlotsFull: "has all ten slots full", LostParry: "lost the parry", LostShowdown: "lost the showdown"}
		t.Add("direct_"+b.Direct.String(), "It goes straight to STR, as {name} "+why[b.Direct]+".", on)
	}
	harm := b.Harm
	harm.Status = ruleset.Up // told after the table that decides it
	t.Harm(on, harm)
	b.Critical.tell(t, on)
	t.Status(on, b.Harm.Status)
	b.tellTags(t)
	tellTraits(t, b.Traits)
	for sequel := range b.Sequels.All() {
		sequel.tell(t)
	}
}

func (b *Blow) tellTags(t *fight.Teller) {
	on := b.On.named()
	t.Save(on, "Shock", b.ShockSave)
	if b.ShockSave.Rolled() && !b.ShockSave.Passed {
		t.Add("shocked", "{name} will lose their next turn.", on)
	}
	if b.Bleeds {
		t.Add("bleeds", "{name} Bleeds.", on)
	}
	if b.Pushed {
		t.Add("pushed", "{name} is Pushed to Near.", on)
	}
}

func (c *Critical) tell(t *fight.Teller, who fight.Who) {
	points := c.D4 - c.Capped
	switch {
	case c.Brutal:
		t.Add("brutal", "The blow is Brutal.")
	case c.Routed:
		t.Add("routed", "{name} is routed.", who)
	case c.Rallied:
		t.Add("rallied", "{name} rolls a 6, fights on and regains {hp} HP (d4: {roll}).", who, points, c.D4)
		t.Public("{name} fights on.")
	case c.Location == Torso:
		t.Add("hit_torso", "{name} is hit in the torso (d10: {roll}) and loses {str} more STR.", who, c.Roll, points)
		t.Public("{name} is hit in the torso.")
	case c.Location != Nowhere:
		t.Add("hit_location", "{name} is hit in the {location} (d10: {roll}).", who, strings.ReplaceAll(c.Location.String(), "_", " "), c.Roll)
		t.AllPublic()
	case c.Roll > 0:
		t.Add("critical_roll", "{name} rolls {roll} on the d6 for Critical Damage.", who, c.Roll)
		t.AllPublic()
	}
	tellTraits(t, c.Traits)
	if c.DroppedGear {
		t.Add("dropped_gear", "{name} drops a piece of gear to bear the Injury.", who)
	}
}

func (a *Affected) tell(t *fight.Teller) {
	impact := a.Impact
	who := fight.Who{ID: impact.On, Name: impact.Name}
	tellTraits(t, a.Traits)
	if a.Sacrifice != NoGear {
		tellSacrifice(t, who, a.Sacrifice)
		return
	}
	if !impact.Harm.Critical {
		t.Impact(impact)
		return
	}
	impact.Changed = false // told after the table that decides it
	t.Impact(impact)
	a.Critical.tell(t, who)
	t.Status(who, impact.Status)
}

func tellSacrifice(t *fight.Teller, who fight.Who, g Gear) {
	t.Add("sacrifice", "At 0 HP, {name} lets their {gear} be destroyed and ignores the blow.", who, g)
	t.Public("{name} lets their {gear} be destroyed and ignores the blow.")
}

func (a *Attempt) tell(t *fight.Teller) {
	what := cmp.Or(a.Gambit.Text, a.Gambit.Effect.String())
	t.Add("gambit", "{name} tries a gambit on {other}: {effect} ({dice}).", a.By.named(), a.On.named(), what, a.Roll)
	t.AllPublic()
	t.Save(a.On.named(), a.Gambit.Ability.String(), a.Save)
	tellTraits(t, a.Traits)
	if a.Works {
		t.Add("gambit_works", "The gambit works.")
	}
	a.Answer.tell(t)
}

func (o *ClashOutcome) tell(t *fight.Teller) {
	first := max(0, min(1, o.First.Seat()))
	saver := max(0, min(1, o.Saver.Seat()))
	tellTraits(t, o.Traits)
	t.Save(o.Fighters[saver].named(), "DEX", o.Save)
	why := map[Reason]string{ByPower: "the stronger attack", ByLonger: "the longer weapon", ByShorter: "the shorter weapon", BySave: "weapons of a length"}
	t.Add("clash_"+o.Reason.String(), "{name} strikes before {other}, with "+why[o.Reason]+".", o.Fighters[first].named(), o.Fighters[1-first].named())
}

func (o *SaveOutcome) tell(t *fight.Teller) {
	who := o.Who.named()
	tellTraits(t, o.Traits)
	switch {
	case o.Save.Rolled():
		t.Save(who, o.For.String(), o.Save)
	case o.For == ForMorale:
		t.Add("fearless", "{name} is fearless.", who)
	default:
		t.Add("lame", "{name} is too lame to win the initiative.", who)
	}
	t.Status(who, o.Status)
}
