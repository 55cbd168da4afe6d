package duel

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A Fighter is a duelist. It has the fields of a [ruleset.Fighter], and a duel needs only
// Character and Weapon. Impaired, Enhanced and OffHand may be changed between rounds.
type Fighter ruleset.Fighter

// From makes a duelist, and lists what these rules will not apply.
func (r Rules) From(f ruleset.Fighter) (Fighter, ruleset.Account, error) {
	unused := fight.UnusedInDuel(&f)
	switch {
	case f.Armor == 0:
	case r.Mode != Relative && r.Mode != Fast, r.Armor[0].set && r.Armor[1].set:
		unused.Say("armor_unused", f.Armor)
	case r.Armor != [2]Amount{}:
		unused.Say("armor_overruled", f.Armor)
	}
	for s := range f.Specials.All() {
		if s.When == ruleset.Action {
			unused.Say("special_unused", s.Effect.Name)
		}
	}
	return Fighter(f), unused, f.Validate()
}

// FromBlock is [Rules.From] for a stat block, and also lists what it assumed.
func (r Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	return fight.FromBlock(b, o, r.From)
}

// Whole returns the fighter as every ruleset takes them.
func (f Fighter) Whole() ruleset.Fighter { return ruleset.Fighter(f) }

// Validate reports an invalid character or weapon.
func (f Fighter) Validate() error { return f.Whole().Validate() }

// UnmarshalJSON reads and checks a fighter.
func (f *Fighter) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }
