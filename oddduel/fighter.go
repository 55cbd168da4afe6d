package oddduel

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A Fighter is a character and their weapon. It has the fields of a [ruleset.Fighter].
type Fighter ruleset.Fighter

// From makes a fighter, and lists what these rules will not apply.
func (Rules) From(f ruleset.Fighter) (Fighter, ruleset.Account, error) {
	return Fighter(f), fight.UnusedInDuel(&f), f.Validate()
}

// Whole returns the fighter as every ruleset takes them.
func (f Fighter) Whole() ruleset.Fighter { return ruleset.Fighter(f) }

// Validate reports an invalid character or weapon.
func (f Fighter) Validate() error { return f.Whole().Validate() }

func (f *Fighter) ready() error {
	if err := f.CanAct(); err != nil {
		return err
	}
	return f.Weapon.Validate()
}

// UnmarshalJSON reads and checks a fighter.
func (f *Fighter) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }

// Enemy returns an NPC whose source gives no attributes, with 10 in each.
func Enemy(name string, hp int, w ruleset.Weapon) Fighter {
	f := Fighter{Character: ruleset.New(name, hp, 10, 10, 10), Weapon: w}
	f.NPC = true
	return f
}

// FromBlock is [Rules.From] for a stat block, and also lists what it assumed.
func (r Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	return fight.FromBlock(b, o, r.From)
}
