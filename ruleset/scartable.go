package ruleset

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
)

// A ScarTable has a row for each Scar from 1 to 12.
type ScarTable [12]ScarRow

// A ScarRow says what one Scar does.
type ScarRow struct {
	Name     string   `json:"name"`
	Out      bool     `json:"out,omitzero"`      // puts the character out of the fight at once
	Dooms    bool     `json:"dooms,omitzero"`    // makes them Doomed at once
	Deprives bool     `json:"deprives,omitzero"` // from Detail until Grow
	Details  []Detail `json:"details,omitzero"`  // one for each face of a die

	When   string    `json:"when,omitzero"` // when to call Grow; empty for straight away
	Save   bool      `json:"save,omitzero"` // growth needs a passed WIL save
	Growth Growth    `json:"growth"`
	Stat   Stat      `json:"stat,omitzero"` // the score that grows, unless the Detail names one
	Dice   dice.Pool `json:"dice"`          // added up
}

func (r *ScarRow) mortal() bool { return r.Out && r.Deprives }

// A Detail is one of a Scar's particulars.
type Detail struct {
	Text string `json:"text,omitzero"`
	Stat Stat   `json:"stat,omitzero"`
}

// Growth is what a roll does to a score.
type Growth uint8

// The kinds of growth.
const (
	RaiseMax   Growth = iota // "raise_max": becomes the maximum if it is higher
	AddToMax                 // "add_to_max"
	ReplaceMax               // "replace_max": becomes the maximum even if it is lower
	RaiseNow                 // "raise_now": becomes the score if it is higher, lifting the maximum
)

var defaultScars = DefaultScars()

// DefaultScars returns a new copy of the default table, to read or to change.
// Its mechanics are those of Cairn, by Yochai Gal.
func DefaultScars() *ScarTable {
	d6, two, three := dice.D(6), dice.D(6, 6), dice.D(6, 6, 6)
	places := func(texts ...string) (details []Detail) {
		for _, text := range texts {
			details = append(details, Detail{Text: text})
		}
		return details
	}
	return &ScarTable{
		{Name: "Lasting scar", Details: places("neck", "hands", "eye", "chest", "legs", "ear"), Stat: HP, Dice: d6},
		{Name: "Rattling blow", Stat: HP, Dice: d6},
		{Name: "Walloped", Deprives: true, When: "rested", Growth: AddToMax, Stat: HP, Dice: d6},
		{Name: "Broken limb", Details: places("leg", "leg", "arm", "arm", "rib", "skull"), When: "mended", Stat: HP, Dice: two},
		{Name: "Diseased", When: "cured", Stat: HP, Dice: two},
		{Name: "Head wound", Details: []Detail{{Stat: STR}, {Stat: STR}, {Stat: DEX}, {Stat: DEX}, {Stat: WIL}, {Stat: WIL}}, Growth: RaiseNow, Dice: three},
		{Name: "Hamstrung", When: "able to move freely again", Stat: DEX, Dice: three},
		{Name: "Deafened", Save: true, Growth: AddToMax, Stat: WIL, Dice: dice.D(4)},
		{Name: "Re-brained", Stat: WIL, Dice: three},
		{Name: "Sundered", Save: true, Growth: AddToMax, Stat: WIL, Dice: d6},
		{Name: "Mortal wound", Out: true, Deprives: true, When: "recovered", Growth: ReplaceMax, Stat: HP, Dice: two},
		{Name: "Doomed", Dooms: true, When: "the doom has lifted", Stat: HP, Dice: three},
	}
}

// Validate reports the first row that cannot be used. A nil table is valid.
func (t *ScarTable) Validate() error {
	if t == nil {
		return nil
	}
	for i := range t {
		if err := t[i].Validate(); err != nil {
			return fmt.Errorf("row %d of the Scars table: %w", i+1, err)
		}
	}
	return nil
}

// Validate reports why the row cannot be used.
func (r ScarRow) Validate() error {
	noStat := func(d Detail) bool { return !statWords.Valid(cmp.Or(d.Stat, r.Stat)) }
	switch {
	case r.Name == "" || len(r.Name) > MaxName:
		return fmt.Errorf("%w: a Scar needs a name of 1 to %d bytes", ErrRules, MaxName)
	case len(r.Details) > dice.MaxSides:
		return fmt.Errorf("%w: %w of %d details", ErrRules, ErrLimit, dice.MaxSides)
	case len(r.Details) == 0 && noStat(Detail{}) || slices.ContainsFunc(r.Details, noStat):
		return fmt.Errorf("%w: %q names no score to grow", ErrRules, r.Name)
	case r.Dice.Validate() != nil:
		return fmt.Errorf("%w: %q: %w", ErrRules, r.Name, r.Dice.Validate())
	}
	return growthWords.Check(r.Growth, ErrRules)
}

// UnmarshalJSON reads and checks a table of exactly twelve rows.
func (t *ScarTable) UnmarshalJSON(data []byte) error { return strict.Decode(data, t) }
