package oddduel

import (
	"fmt"

	"example.com/riposte/ruleset"
)

// Advantage is held against one opponent, and is spent on the holder's next save
// in an exchange with them. It never helps a Critical Damage save.
type Advantage uint8

// The ways to hold advantage.
const (
	NoAdvantage Advantage = iota // "none"
	ByBlock                      // "block": lapses if the pair's next exchange does not use it
	ByDodge                      // "dodge": lasts until it is used
)

// A Footing is how one fighter stands against one opponent.
type Footing struct {
	Advantage Advantage `json:"advantage" read:"optional"`
	OwedPick  bool      `json:"owed_pick,omitzero"` // won a Dodge, and must pick before the next round
}

// Validate reports an unknown kind of advantage.
func (f Footing) Validate() error { return advantageWords.Check(f.Advantage, ruleset.ErrState) }

// pick spends a pick that is owed, and reports whether the two disengage.
func (f *Footing) pick(p Pick) (disengage bool, err error) {
	switch {
	case p != PickAdvantage && p != PickDisengage:
		return false, fmt.Errorf("%w: pick advantage or disengage, not %v", ruleset.ErrChoice, p)
	case !f.OwedPick:
		return false, ErrNoPick
	}
	f.OwedPick = false
	if p == PickAdvantage {
		f.Advantage = ByDodge
	}
	return p == PickDisengage, nil
}

func checkFooting(pair [2]Footing) error {
	for _, f := range pair {
		if f.OwedPick {
			return ErrPickOwed
		}
		if err := f.Validate(); err != nil {
			return err
		}
	}
	return nil
}
