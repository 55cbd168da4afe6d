package combat

import (
	"fmt"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A Fighter is a character and their weapons. It has the fields of a [ruleset.Fighter].
type Fighter ruleset.Fighter

// From makes a fighter, and lists what these rules will not apply.
func (Rules) From(f ruleset.Fighter) (Fighter, ruleset.Account, error) {
	return Fighter(f), append(fight.Unused(&f, f.Weapons()...), fight.Unskilled(&f)...), f.Validate()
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

// weapon returns weapon n, as an Order numbers them, if there is one. One that is spent leaves bare hands.
func (f *Fighter) weapon(n int) (ruleset.Weapon, bool) {
	if n == 0 && f.Weapon.Uses.Max == 0 {
		return f.Weapon, true
	}
	all := f.Whole().Weapons()
	if n < 0 || n >= len(all) {
		return ruleset.Weapon{}, false
	}
	if (*ruleset.Fighter)(f).UsesLeft(&all[n]) == 0 {
		return ruleset.Weapon{}, true
	}
	return all[n], true
}

func (f *Fighter) up() bool { return f.Status == ruleset.Up }

func (f *Fighter) ready() error {
	if !f.up() || f.STR.Now == 0 {
		return f.CanAct()
	}
	return f.Validate()
}

func tooMany(n int) error {
	if n > ruleset.MaxFighters {
		return fmt.Errorf("%d fighters are %w of %d", n, ruleset.ErrLimit, ruleset.MaxFighters)
	}
	return nil
}
