package bdp

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/riposte/ruleset"
)

// Account tells the exchange in plain English.
func (x Exchange) Account() ruleset.Account {
	var a ruleset.Account
	if verb, ok := map[Reaction]string{Block: "Blocks", Dodge: "Dodges", Parry: "Parries", FightBack: "will Fight Back"}[x.Reaction]; ok {
		a.Add(x.Reaction.String(), "{name} "+verb+".", x.Target)
	}
	if x.Reaction == Parry {
		x.ParryRolls[0].tell(&a)
		x.ParryRolls[1].tell(&a)
		if x.Parry.Fate == NoBlow {
			a.Add("parry_tied", "The rolls are equal, and no one is hurt.")
		}
		x.Parry.tellFate(&a)
	}
	for _, roll := range x.Others {
		roll.tell(&a)
	}
	blows := [2]Blow{x.Blow, x.FightBack}
	if x.Forestall {
		a.Add("forestall", "{name}'s Reach strikes first.", x.Target)
		blows = [2]Blow{x.FightBack, x.Blow}
	}
	for _, b := range blows {
		b.tell(&a)
	}
	if x.Fatigue {
		a.Add("fatigue", "{name} takes 1 Fatigue.", x.Target)
	}
	return a
}

// notes lists the phrases that hold.
type notes []string

func (n *notes) add(holds bool, format string, args ...any) {
	if holds {
		*n = append(*n, fmt.Sprintf(format, args...))
	}
}

func (d DamageRoll) tell(a *ruleset.Account) {
	weapon := cmp.Or(d.Weapon, "attack")
	if d.Negated {
		a.Add("negated", "{name}'s {weapon} is negated.", d.By, weapon)
	} else {
		var n notes
		c := d.Causes
		n.add(true, "%v: %v", d.Dice, d.Faces)
		for _, again := range d.Rerolls {
			n.add(again > 0, "Eversharp reroll %d", again)
		}
		n.add(d.Magic > 0, "Magic +%d", d.Magic)
		n.add(c.Impaired, "Impaired")
		n.add(c.Injured, "Impaired by an Injury")
		n.add(c.Blocked, "Impaired by the Block")
		n.add(c.Dodged, "Impaired by the Dodge")
		n.add(c.Enhanced || c.Showdown, "Enhanced")
		n.add(c.TargetInjured, "Enhanced by the target's Injury")
		n.add(c.TargetTripped, "Enhanced by the trip")
		n.add(c.BreakingPoint, "Enhanced at the breaking point, at 0 HP")
		a.Add("damage_roll", "{name}'s {weapon} rolls {roll} ({dice}).", d.By, weapon, d.Value, strings.Join(n, "; "))
	}
	if d.Broke {
		a.Add("weapon_broke", "{name}'s weapon breaks.", d.By)
	}
}

func (b Blow) tell(a *ruleset.Account) {
	if b.Fate != NoBlow {
		b.Roll.tell(a)
		b.tellFate(a)
	}
}

func (b Blow) tellFate(a *ruleset.Account) {
	switch b.Fate {
	case Missed:
		a.Add("heavy_miss", "The Heavy blow misses {name}.", b.On)
	case Ignored:
		tellSacrifice(a, b.On, b.Sacrifice)
	case Countered:
		a.Add("countered", "{name}'s blow is Countered.", b.On)
		b.tellHarm(a)
	case Landed:
		b.tellHarm(a)
	case NoBlow, Negated:
	}
}

func (b Blow) tellHarm(a *ruleset.Account) {
	var sum notes
	sum.add(true, "%d", b.Roll.Value)
	sum.add(b.Slashing > 0, "+ %d Slashing", b.Slashing)
	sum.add(b.ExtraDamage > 0, "+ %d extra", b.ExtraDamage)
	sum.add(b.Armor+b.ExtraArmor > 0, "- %d Armor", b.Armor+b.ExtraArmor-b.Ignored.total())
	sum.add(b.Ignored.Bludgeoning > 0, "after Bludgeoning ignores %d", b.Ignored.Bludgeoning)
	sum.add(b.Ignored.Piercing > 0, "after Piercing ignores %d", b.Ignored.Piercing)
	sum.add(b.Ignored.Heavy > 0, "after Heavy ignores %d", b.Ignored.Heavy)
	sum.add(b.Ignored.Parry > 0, "after the parry ignores %d", b.Ignored.Parry)
	if len(sum) == 1 {
		a.Add("damage", "{name} takes {damage} damage.", b.On, b.Harm.Damage)
	} else {
		a.Add("damage_sum", "{name} takes {damage} damage ({sum}).", b.On, b.Harm.Damage, strings.Join(sum, " "))
	}
	why := map[Direct]string{WasUnaware: "is unaware", SlotsFull: "has all ten slots full", LostParry: "lost the parry", LostShowdown: "lost the showdown"}
	if b.Direct != ThroughHP && b.Harm.Damage > 0 {
		a.Add("direct_"+b.Direct.String(), "It goes straight to STR, as {name} "+why[b.Direct]+".", b.On)
	}
	harm := b.Harm
	harm.Status = ruleset.Up // told after the table that decides it
	*a = append(*a, harm.Account(b.On.String())...)
	b.Critical.tell(a, b.On)
	a.Status(b.On.String(), b.Harm.Status)

	if a.Save(b.On.String(), "Shock", b.ShockSave); b.ShockSave.Rolled() && !b.ShockSave.Passed {
		a.Add("shocked", "{name} will lose their next turn.", b.On)
	}
	if b.Bleeds {
		a.Add("bleeds", "{name} Bleeds.", b.On)
	}
	if b.Pushed {
		a.Add("pushed", "{name} is Pushed to Near.", b.On)
	}
	if b.Sweep {
		a.Add("sweep", "{name}'s blow Sweeps on.", b.Roll.By)
	}
}

func (c Critical) tell(a *ruleset.Account, who Who) {
	switch {
	case c.Brutal:
		a.Add("brutal", "The blow is Brutal.")
	case c.Rallied:
		a.Add("rallied", "{name} rolls a 6 and fights on (d4 HP: {roll}).", who, c.D4)
	case c.Location == Torso:
		a.Add("hit_torso", "{name} is hit in the torso (d10: {roll}) and loses {str} more STR.", who, c.Roll, c.D4)
	case c.Location != Nowhere:
		a.Add("hit_location", "{name} is hit in the {location} (d10: {roll}).", who, strings.ReplaceAll(c.Location.String(), "_", " "), c.Roll)
	case c.Roll > 0:
		a.Add("critical_roll", "{name} rolls {roll} on the d6 for Critical Damage.", who, c.Roll)
	}
	if c.DroppedGear {
		a.Add("dropped_gear", "{name} drops a piece of gear to bear the Injury.", who)
	}
}
