package ruleset

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
)

// A ScarTable has a row for each Scar from 1 to 12.
type ScarTable [12]ScarRow

// A ScarRow says what one Scar does.
type ScarRow struct {
	Name     string   `json:"name"`
	Out      bool     `json:"out,omitzero"`      // puts the character out of the fight at once
	Dooms    bool     `json:"dooms,omitzero"`    // makes them Doomed at once
	Deprives bool     `json:"deprives,omitzero"` // until it has grown
	Details  []Detail `json:"details,omitzero"`  // one for each face of a die

	After  Care      `json:"after,omitzero"` // the rest that brings growth, if a short one is not enough
	Save   bool      `json:"save,omitzero"`  // growth needs a passed WIL save
	Growth Growth    `json:"growth,omitzero"`
	Stat   Stat      `json:"stat,omitzero"` // the score that grows, unless the Detail names one
	Dice   dice.Pool `json:"dice"`          // added up
}

// A Detail is one of a Scar's particulars.
type Detail struct {
	Text string `json:"text,omitzero"`
	Stat Stat   `json:"stat,omitzero"`
}

func (d Detail) word() string { return cmp.Or(d.Text, d.Stat.String()) }

// Growth is what a roll does to a score.
type Growth string

// The kinds of growth. With none set it is RaiseMax.
const (
	RaiseMax   Growth = "raise_max" // becomes the maximum if it is higher
	AddToMax   Growth = "add_to_max"
	ReplaceMax Growth = "replace_max" // becomes the maximum even if it is lower
	RaiseNow   Growth = "raise_now"   // becomes the score if it is higher, lifting the maximum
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
		{Name: "Walloped", Deprives: true, After: NightRest, Growth: AddToMax, Stat: HP, Dice: d6},
		{Name: "Broken limb", Details: places("leg", "leg", "arm", "arm", "rib", "skull"), After: WeekRest, Stat: HP, Dice: two},
		{Name: "Diseased", After: WeekRest, Stat: HP, Dice: two},
		{Name: "Head wound", Details: []Detail{{Stat: STR}, {Stat: STR}, {Stat: DEX}, {Stat: DEX}, {Stat: WIL}, {Stat: WIL}}, Growth: RaiseNow, Dice: three},
		{Name: "Hamstrung", After: WeekRest, Stat: DEX, Dice: three},
		{Name: "Deafened", Save: true, Growth: AddToMax, Stat: WIL, Dice: dice.D(4)},
		{Name: "Re-brained", Stat: WIL, Dice: three},
		{Name: "Sundered", Save: true, Growth: AddToMax, Stat: WIL, Dice: d6},
		{Name: "Mortal wound", Out: true, Deprives: true, After: WeekRest, Growth: ReplaceMax, Stat: HP, Dice: two},
		{Name: "Doomed", Dooms: true, Stat: HP, Dice: three},
	}
}

// Validate reports the first row that cannot be used. A nil table is valid.
func (t *ScarTable) Validate() error {
	if t == nil {
		return nil
	}
	for i := range t {
		if err := t[i].validate(); err != nil {
			return fmt.Errorf("row %d of the Scars table: %w", i+1, err)
		}
	}
	return nil
}

func (r *ScarRow) validate() error {
	noStat := func(d Detail) bool { return !statWords.Valid(cmp.Or(d.Stat, r.Stat)) }
	switch {
	case r.Name == "" || len(r.Name) > MaxName:
		return fmt.Errorf("%w: a Scar needs a name of 1 to %d bytes", ErrRules, MaxName)
	case len(r.Details) > dice.MaxSides:
		return fmt.Errorf("%w: %w of %d details", ErrRules, ErrLimit, dice.MaxSides)
	case len(r.Details) == 0 && noStat(Detail{}) || slices.ContainsFunc(r.Details, noStat):
		return fmt.Errorf("%w: %q names no score to grow", ErrRules, r.Name)
	case r.After != "" && r.After.length() == 0:
		return fmt.Errorf("%w: %q grows after %.20q, which is no rest", ErrRules, r.Name, r.After)
	case r.Dice.Validate() != nil:
		return fmt.Errorf("%w: %q: %w", ErrRules, r.Name, r.Dice.Validate())
	}
	return enum.OneOf(ErrRules, cmp.Or(r.Growth, RaiseMax), RaiseMax, AddToMax, ReplaceMax, RaiseNow)
}

// UnmarshalJSON reads and checks a table of exactly twelve rows.
func (t *ScarTable) UnmarshalJSON(data []byte) error { return strict.Decode(data, t) }
