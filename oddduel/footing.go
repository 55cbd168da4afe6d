package oddduel

import (
	"fmt"

	"example.com/riposte/internal/enum"
	"example.com/riposte/ruleset"
)

// Advantage is held against one opponent, and is spent on the holder's next save
// in an exchange with them. It never helps a Critical Damage save.
type Advantage uint8

// The ways to hold advantage.
const (
	NoAdvantage Advantage = iota
	ByBlock               // lapses if the pair's next exchange does not use it
	ByDodge               // lasts until it is used
)

var advantageWords = enum.Words[Advantage]{NoAdvantage: "none", ByBlock: "block", ByDodge: "dodge"}

// String returns the value's word.
func (v Advantage) String() string { return advantageWords.String(v) }

// MarshalText writes the value's word.
func (v Advantage) MarshalText() ([]byte, error) { return advantageWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Advantage) UnmarshalText(text []byte) error { return advantageWords.Unmarshal(v, text) }

// A Footing is how one fighter stands against one opponent.
type Footing struct {
	Advantage Advantage `json:"advantage" read:"optional"`
	OwedPick  bool      `json:"owed_pick,omitzero"` // won a Dodge, and must pick before the next round
}

func (f Footing) validate() error { return advantageWords.Check(f.Advantage, ruleset.ErrState) }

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
		if err := f.validate(); err != nil {
			return err
		}
	}
	return nil
}
