package bdp

import (
	"cmp"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// From makes a fighter, and lists how it took their weapons and what these rules will not apply.
//
// A weapon is one of the edition's if its name ends in that weapon's, and it has that weapon's die.
// Two dice are two weapons. A bow, crossbow or sling of any name is ranged. These qualities have
// rules, and add to those of the game's weapon unless there is the word "plain":
//
//	fast, balanced, slow; piercing, bludgeoning, slashing; ranged, reach, improvised, untrained
//	short range, loads, draws
//	natural or held, for an attack that is or is not part of the body, whatever its name says
//	a tag and its number, such as push 6
//	other hand, for a weapon that is held beside the one before it
func (r Rules) From(whole ruleset.Fighter) (Fighter, ruleset.Account, error) {
	if err := whole.Validate(); err != nil {
		return Fighter{}, nil, err
	}
	f := Fighter{
		ID: whole.ID, Character: whole.Character, Knows: whole.Knows, Traits: whole.Traits, Gear: whole.Gear,
		Detachment: whole.Detachment, Fearless: whole.Fearless, Merciful: whole.Merciful, OffHand: whole.OffHand, Notes: whole.Notes,
	}
	told := fight.Unused(&whole)
	grips := r.gripsOf(whole.Weapons(), &told)
	f.Slung = whole.Shield
	for i := range grips {
		g := &grips[i]
		g.Shield = whole.Shield && whole.Armor > 0 && g.Weapon.slots()+g.Second.slots() < 2
		f.Slung = f.Slung && !g.Shield
		if whole.Shield && !g.Shield {
			told.Say("shield_slung", g)
		}
	}
	f.hold(grips[0])
	f.Spares = ruleset.ListOf(grips[1:]...)
	if f.Whole() != whole {
		f.Printed = ruleset.ListOf(whole.Weapons()...)
	}
	if f.NPC && f.Knows == (ruleset.Known{}) {
		told.Say("no_reactions")
	}
	return f, told, cmp.Or(f.validate(), r.knows(&f))
}

// FromBlock is [Rules.From] for a stat block, and also lists what it assumed. A note such as
// "can Parry and Dodge" or "Reactions: Block, Fight Back" gives an NPC those reactions.
func (r Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	return fight.FromBlock(b, o, r.From)
}

// Whole returns the fighter as every ruleset takes them. It leaves out what is only for the fight in
// hand: Bleeding, Shock, a trip, being disarmed, loading, and the situational modifiers.
func (f Fighter) Whole() ruleset.Fighter {
	whole := ruleset.Fighter{
		ID: f.ID, Character: f.Character, Shield: f.Slung, Knows: f.Knows, Traits: f.Traits, Gear: f.Gear,
		Detachment: f.Detachment, Fearless: f.Fearless, Merciful: f.Merciful, OffHand: f.OffHand, Notes: f.Notes,
	}
	printed := slices.Collect(f.Printed.All())
	var weapons []ruleset.Weapon
	for _, g := range slices.AppendSeq([]Grip{f.grip()}, f.Spares.All()) {
		whole.Shield = whole.Shield || g.Shield
		at := slices.IndexFunc(printed, g.readsFrom)
		if at < 0 {
			weapons = append(weapons, g.print()...)
			continue
		}
		weapons = append(weapons, printed[at])
		printed = slices.Delete(printed, at, at+1)
	}
	whole.Weapon = weapons[0]
	whole.Spares = ruleset.ListOf(weapons[1:]...)
	return whole
}
