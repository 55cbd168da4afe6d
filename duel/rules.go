package duel

import (
	"cmp"
	"encoding/json"
	"fmt"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Rules holds the optional rules. The zero value is the standard duel.
type Rules struct {
	Mode Mode `json:"mode,omitzero"`

	// House rules. Each one that is set overrides the Mode.
	Armor      [2]Amount `json:"armor,omitzero"` // by seat
	ParryBonus Amount    `json:"parry_bonus,omitzero"`
	PushBonus  Amount    `json:"push_bonus,omitzero"`

	Scars     ruleset.Switch     `json:"scars,omitzero"`      // on, as written
	ScarTable *ruleset.ScarTable `json:"scar_table,omitzero"` // nil for the default
}

// A Mode says where a duelist's Armor comes from.
type Mode string

// The Armor modes. With none set it is Standard.
const (
	Standard Mode = "standard" // 2 each
	ByDEX    Mode = "dex"      // 1 up to current DEX 5, 2 up to 15, then 3
	BySTR    Mode = "str"      // the same from current STR, for heavy weapons
	Relative Mode = "relative" // 2 each if worn Armor is equal, 3 against 2 for a lead of 1, else 3 against 1
	Fast     Mode = "fast"     // worn Armor, and both Parry and Push give +3
)

// An Amount is a number that the referee has set. The zero value is not set. In
// JSON it is a number or null.
type Amount struct {
	n   int
	set bool
}

// Set returns an Amount of n, which may be 0.
func Set(n int) Amount { return Amount{n, true} }

// or returns the amount, or usual if it is not set.
func (a Amount) or(usual int) int {
	if a.set {
		return a.n
	}
	return usual
}

// MarshalJSON writes a number or null.
func (a Amount) MarshalJSON() ([]byte, error) {
	if !a.set {
		return []byte("null"), nil
	}
	return json.Marshal(a.n)
}

// UnmarshalJSON reads a number or null.
func (a *Amount) UnmarshalJSON(data []byte) error {
	var n *int
	if err := json.Unmarshal(data, &n); err != nil {
		return strict.Wrap(err)
	}
	*a = (Amount{})
	if n != nil {
		*a = Set(*n)
	}
	return nil
}

// Validate reports an unknown mode, an amount out of range or a faulty table.
func (r Rules) Validate() error { return r.validate() }

func (r *Rules) validate() error {
	for _, n := range [...]int{r.Armor[0].n, r.Armor[1].n, r.ParryBonus.n, r.PushBonus.n} {
		if uint(n) > ruleset.MaxScore {
			return fmt.Errorf("%w: %w", ruleset.ErrRules, fight.Bonus("a house Armor or bonus", n))
		}
	}
	if r.Mode == "" {
		return r.ScarTable.Validate()
	}
	return cmp.Or(enum.OneOf(ruleset.ErrRules, r.Mode, Standard, ByDEX, BySTR, Relative, Fast), r.ScarTable.Validate())
}

// UnmarshalJSON reads and checks rules.
func (r *Rules) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }

// armor returns a duelist's Armor before any Parry.
func (r *Rules) armor(s *State, seat int) int {
	f, armor := &s.Fighters[seat], 2
	switch r.Mode {
	case ByDEX:
		armor = armorByAbility(f.DEX.Now)
	case BySTR:
		armor = armorByAbility(f.STR.Now)
	case Relative:
		lead := f.Worn() - s.Fighters[1-seat].Worn()
		if lead > 0 {
			armor = 3
		} else if lead <= -2 {
			armor = 1
		}
	case Fast:
		armor = f.Worn()
	}
	return r.Armor[seat].or(armor)
}

func armorByAbility(score int) int {
	switch {
	case score <= 5:
		return 1
	case score <= 15:
		return 2
	default:
		return 3
	}
}

func (r *Rules) bonuses() (parry, push int) {
	parry = 2
	push = 5
	if r.Mode == Fast {
		parry = 3
		push = 3
	}
	return r.ParryBonus.or(parry), r.PushBonus.or(push)
}
