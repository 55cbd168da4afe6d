package bdp

import (
	"fmt"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// told returns the account that a function tells.
func told(tell func(*story.Teller)) ruleset.Account {
	var t story.Teller
	tell(&t)
	return t.Account
}

func (x *Exchange) account() ruleset.Account {
	return told(func(t *story.Teller) {
		x.tell(t)
		x.Blow.tellSweep(t)
		x.FightBack.tellSweep(t)
	})
}

func (x *Exchange) tell(t *story.Teller) {
	target := x.Target
	if x.Reaction > NoReaction {
		t.Say(x.Reaction.String(), target)
	}
	x.ParryRolls[0].tell(t)
	x.ParryRolls[1].tell(t)
	if x.ParryRolls[0].Value > 0 && x.ParryRolls[0].Value == x.ParryRolls[1].Value && x.Parry.Fate == "" {
		t.Say("parry_tied")
		t.Concerns("name", target.ID)
	}
	x.Parry.tellFate(t)
	for i := range x.Others {
		x.Others[i].tell(t)
	}
	if x.Forestall {
		t.Say("forestall", target)
		x.FightBack.tell(t)
		x.Blow.tell(t)
	} else {
		x.Blow.tell(t)
		x.FightBack.tell(t)
	}
	if x.Fatigue {
		t.Say("fatigue", target)
	}
}

func tellTraits(t *story.Teller, uses []TraitUse) {
	for _, use := range uses {
		t.Say("trait", use.Who, use.Trait)
		use.tell(t)
	}
}

func (use *TraitUse) tell(t *story.Teller) {
	for _, roll := range use.Rolls {
		t.Say("trait_roll", use.Who, roll.Value, roll)
	}
	if use.Rerolled.Rolled() {
		t.Say("trait_reroll", use.Who, use.Rerolled.Kept)
	}
	if use.Said != "" {
		t.Say("trait_said", use.Who, ruleset.Printable(use.Said))
	}
	t.Fatigue(use.Who, use.Fatigue)
	for i := range use.Effects {
		use.Effects[i].tell(t)
	}
	for _, gift := range use.Gave {
		t.Say("condition_given", gift.To, gift.Condition.Name)
	}
}

func (d *DamageRoll) tell(t *story.Teller) {
	by, weapon := d.By, fight.Named(d.Weapon, "attack")
	tellTraits(t, d.Traits)
	switch {
	case d.Harmless:
		t.Say("harmless_weapon", by, weapon)
	case d.Negated:
		t.Say("negated", by, weapon)
	case d.Value > 0:
		t.Say("damage_roll", by, weapon, d.Value, d.explain())
		t.Concerns("attacker", by.ID)
	}
	if d.Broke {
		t.Say("weapon_broke", by)
	}
}

func (d *DamageRoll) explain() ruleset.Account {
	c := d.Causes
	n := fight.Thrown(dice.Roll{Dice: d.Dice, Faces: d.Faces, Value: d.Value})
	n.Count("; Eversharp reroll {face}", d.Rerolls[0])
	n.Count("; Eversharp reroll {face}", d.Rerolls[1])
	n.Count("; Magic +{bonus}", d.Magic)
	n.When(d.Added != 0, "; traits {modifier}", fmt.Sprintf("%+d", d.Added))
	n.When(c.Impaired, "; Impaired")
	n.When(c.Injured, "; Impaired by an Injury")
	n.When(c.Blocked, "; Impaired by the Block")
	n.When(c.Dodged, "; Impaired by the Dodge")
	n.When(c.OnDetachment, "; Impaired against a detachment")
	n.When(c.Enhanced || c.Showdown, "; Enhanced")
	n.When(c.Detachment, "; Enhanced as a detachment")
	n.When(c.TargetInjured, "; Enhanced by the target's Injury")
	n.When(c.TargetTripped, "; Enhanced by the trip")
	n.When(c.BreakingPoint, "; Enhanced at the breaking point")
	return ruleset.Account(n)
}

func (b *Blow) tell(t *story.Teller) {
	b.Roll.tell(t)
	b.tellFate(t)
}

// tellSweep is for a blow outside a round, where the bonus attack is the caller's to make.
func (b *Blow) tellSweep(t *story.Teller) {
	if b.Sweep {
		t.Say("sweep", b.Roll.By)
	}
}

func (b *Blow) tellFate(t *story.Teller) {
	switch b.Fate {
	case hasMissed:
		t.Say("heavy_miss", b.On)
	case wasIgnored:
		tellSacrifice(t, b.On, b.Sacrifice)
	case wasCountered:
		t.Say("countered", b.On)
		b.tellHarm(t)
	case hasLanded:
		b.tellHarm(t)
	}
}

func (b *Blow) tellHarm(t *story.Teller) {
	on := b.On
	armor := b.Armor + b.TraitArmor + b.ExtraArmor
	var sum fight.Phrases
	sum.Count("{roll}", b.Roll.Value)
	sum.Count(" + {bonus} Slashing", b.Slashing)
	sum.Count(" + {bonus} extra", max(b.ExtraDamage, 0))
	sum.Count(" - {penalty}", max(-b.ExtraDamage, 0))
	sum.When(armor > 0, " - {armor} Armor", armor-b.ignored())
	sum.Count(" after Bludgeoning ignores {armor}", b.Ignored.Bludgeoning)
	sum.Count(" after Piercing ignores {armor}", b.Ignored.Piercing)
	sum.Count(" after Heavy ignores {armor}", b.Ignored.Heavy)
	sum.Count(" after the parry ignores {armor}", b.Ignored.Parry)
	sum.Count(" after the attack ignores {armor}", b.Ignored.Weapon)
	fight.TellDamage(t, b.Roll.By.ID, on, b.Harm.Damage, sum)
	t.Number("roll", b.Roll.Value)
	t.Number("armor", armor-b.ignored())
	if b.Direct != "" && b.Harm.Damage > 0 {
		t.Say("direct_"+b.Direct, on)
	}
	harm := b.Harm
	harm.Status = ruleset.Up // told after the table that decides it
	t.Harm(on, harm)
	b.Critical.tell(t, on)
	t.Status(on, b.Harm.Status)
	b.tellTags(t)
	tellTraits(t, b.Traits)
	if b.Wounded {
		t.Say("wounded_lightly", on)
	}
	if b.DroppedGear {
		t.Say("dropped_gear", on)
	}
	for _, sequel := range b.Sequels {
		sequel.tell(t)
	}
}

func (b *Blow) tellTags(t *story.Teller) {
	on := b.On
	t.Save(on, "Shock", b.ShockSave)
	if b.ShockSave != (dice.SaveRoll{}) && !b.ShockSave.Passed {
		t.Say("shocked", on)
	}
	if b.Reels {
		t.Say("reels", on)
	}
	if b.Bleeds {
		t.Say("bleeds", on)
	}
	if b.Pushed {
		t.Say("pushed", on)
	}
}

func (c *Critical) tell(t *story.Teller, who story.Who) {
	points := c.D4 - c.Capped
	switch {
	case c.Brutal:
		t.Say("brutal")
		t.Concerns("name", who.ID)
	case c.Routed:
		t.Say("routed", who)
	case c.Rallied:
		t.Say("rallied", who, points, c.D4)
	case c.Location == torso:
		t.Say("hit_torso", who, c.Roll, points)
	case c.D4 > 0:
		t.Say("hit_leg", who, c.Roll, points)
	case c.Head > 0:
		t.Say([...]string{"head_kills", "head_blinds", "head_scars"}[min(2, max(0, c.Head/2-1))], who, c.Head)
	case c.Location != "":
		t.Say("hit_location", who, ruleset.Phrase(strings.ReplaceAll(c.Location, "_", " ")), c.Roll)
	case c.Roll > 0:
		t.Say("critical_roll", who, c.Roll)
	}
	if c.Disarmed {
		t.Say("disarmed", who)
	}
	if c.Wounded {
		t.Say("wounded", who)
	}
	tellTraits(t, c.Traits)
	if c.DroppedGear {
		t.Say("dropped_gear", who)
	}
}

func (a *Affected) tell(t *story.Teller) {
	impact := a.Impact
	who := story.Who{ID: impact.On, Name: impact.Name}
	tellTraits(t, a.Traits)
	if a.Reeling {
		t.Say("reeled", who)
	}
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

func tellSacrifice(t *story.Teller, who story.Who, g Gear) {
	if g == SpareGear {
		t.Say("scrapped", who)
	} else {
		t.Say("sacrifice", who, ruleset.Phrase(string(g)))
	}
}

func (a *Attempt) tell(t *story.Teller) {
	what := fight.Named(a.Gambit.Text, string(a.Gambit.Effect))
	t.Say("gambit", a.By, a.On, what, a.Roll)
	a.tellSave(t, "gambit_works")
	a.Answer.tell(t)
}

func (a *Attempt) tellSave(t *story.Teller, works string) {
	tellSave(t, a.On, a.Gambit.Ability.String(), a.Save)
	tellTraits(t, a.Traits)
	if a.Works {
		t.Say(works)
		t.Concerns("name", a.By.ID)
	}
	result := manoeuvreResults[a.Gambit.Effect]
	if a.Works && result != "" {
		t.Say(result, a.On)
	}
}

var manoeuvreResults = map[Manoeuvre]string{Disarm: "disarmed", Trip: "tripped", Stun: "shocked", Shove: "pushed"}

func (o *ClashOutcome) tell(t *story.Teller) {
	first := max(0, min(1, o.First.Seat()))
	saver := max(0, min(1, o.Saver.Seat()))
	tellTraits(t, o.Traits)
	if o.Reason == bySave {
		tellSave(t, o.Fighters[saver], "DEX", o.Save)
	}
	t.Say("clash_"+o.Reason, o.Fighters[first], o.Fighters[1-first])
}

func (o *SaveOutcome) tell(t *story.Teller) {
	who := o.Who
	tellTraits(t, o.Traits)
	switch {
	case o.Save != dice.SaveRoll{} || o.Reeling:
		tellSave(t, who, o.For, o.Save)
	case o.For == forMorale:
		t.Say("fearless", who)
	default:
		t.Say("lame", who)
	}
	t.Status(who, o.Status)
}

// tellSave tells a save that was due. If there is none, Shock made them fail it.
func tellSave(t *story.Teller, who story.Who, what string, save dice.SaveRoll) {
	if save == (dice.SaveRoll{}) {
		t.Say("reeled", who)
	}
	t.Save(who, what, save)
}
