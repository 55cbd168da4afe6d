package oddduel

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A Fighter is a character and their weapon.
type Fighter struct {
	ruleset.Character
	Weapon ruleset.Weapon `json:"weapon,omitzero"`
}

// Validate reports an invalid character or weapon.
func (f Fighter) Validate() error { return cmp.Or(f.Character.Validate(), f.Weapon.Validate()) }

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
	f := Fighter{ruleset.New(name, hp, 10, 10, 10), w}
	f.NPC = true
	return f
}

// RollEnemy is like [Enemy], but rolls 3d6 for STR, DEX and WIL in turn.
func RollEnemy(r dice.Roller, name string, hp int, w ruleset.Weapon) (Fighter, error) {
	f := Enemy(name, hp, w)
	if err := f.Validate(); err != nil {
		return Fighter{}, err
	}
	for i, score := range []*ruleset.Score{&f.STR, &f.DEX, &f.WIL} {
		n, err := (ruleset.STR + ruleset.Stat(i)).Roll(r)
		if err != nil {
			return Fighter{}, err
		}
		*score = ruleset.Score{Now: n, Max: n}
	}
	return f, nil
}

// FromBlock makes a fighter from a stat block, and lists what it assumed and what
// these rules will not apply.
func (Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	c, w, assumed, err := b.Character(o)
	return Fighter{c, w}, assumed, err
}
