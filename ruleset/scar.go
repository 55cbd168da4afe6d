package ruleset

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
)

// A Scar is the mark of a blow that took a player character to exactly 0 HP. It stays among their
// Scars for good. In an outcome, the zero value means none.
type Scar struct {
	Number  int    `json:"number"` // the HP that the blow took, at most 12
	Name    string `json:"name"`
	Detail  Detail `json:"detail,omitzero"`  // once it has been rolled
	Pending bool   `json:"pending,omitzero"` // its growth is still to come
}

// String returns text such as "Broken limb (leg)".
func (s Scar) String() string {
	if s.Detail == (Detail{}) {
		return s.Name
	}
	return s.Name + " (" + s.Detail.word() + ")"
}

// A ScarDetail is a Scar with its particulars rolled. Keep it for [ScarTable.Grow].
type ScarDetail struct {
	Scar Scar      `json:"scar"`
	Roll dice.Roll `json:"roll,omitzero"` // zero if the Scar has no particulars
	Detail
}

// ScarGrowth is what a character gained, or lost, from a Scar.
type ScarGrowth struct {
	Save   dice.SaveRoll `json:"save,omitzero"` // if the growth needs a WIL save
	Roll   dice.Roll     `json:"roll,omitzero"` // zero if that failed
	Stat   Stat          `json:"stat"`
	Before Score         `json:"before"`
	After  Score         `json:"after"`
}

// mark gives a character the Scar for the HP that a blow took, and applies what acts at once.
func (t *ScarTable) mark(c *Character, hpLost int) Scar {
	t = cmp.Or(t, defaultScars)
	number := min(hpLost, len(t))
	row := &t[number-1]
	if row.Out {
		c.Status = Out
	}
	c.Doomed = c.Doomed || row.Dooms
	c.Deprived = c.Deprived || row.Deprives
	scar := Scar{Number: number, Name: row.Name, Pending: true}
	c.Scars = c.Scars.With(scar)
	return scar
}

// rowOf returns a Scar's row, or nil if it is from another table.
func (t *ScarTable) rowOf(s Scar) *ScarRow {
	t = cmp.Or(t, defaultScars)
	if s.Number < 1 || s.Number > len(t) || t[s.Number-1].Name != s.Name {
		return nil
	}
	return &t[s.Number-1]
}

// Explain names a Scar, and tells a player of any growth that is still to come from it. A nil table is the default one.
func (t *ScarTable) Explain(s Scar) string {
	row := t.rowOf(s)
	switch {
	case !s.Pending:
		return s.String()
	case row == nil:
		return s.String() + ", with its growth still to come"
	}
	when := map[Care]string{ShortRest: "a short rest", NightRest: "a night's rest", WeekRest: "a week's rest"}[cmp.Or(row.After, ShortRest)]
	when = cmp.Or(when, "a night's rest")
	if row.Dooms {
		when += ", once they are no longer doomed"
	}
	if row.Save {
		when += " and a passed WIL save"
	}
	score := "score in the ability that it has hit"
	if stat := cmp.Or(s.Detail.Stat, row.Stat); stat != 0 {
		score = stat.String()
	}
	return fmt.Sprintf("%v. After %s, %v %s.", s, when, row.Dice, fmt.Sprintf(growthWords[cmp.Or(row.Growth, RaiseMax)], score))
}

var growthWords = map[Growth]string{
	RaiseMax:   "becomes their maximum %s if it is higher",
	AddToMax:   "is added to their maximum %s",
	ReplaceMax: "becomes their maximum %s",
	RaiseNow:   "becomes their %s if it is higher",
}

// deprives reports whether any of a character's Scars still deprives them.
func (t *ScarTable) deprives(c *Character) bool {
	return c.Scars.any(func(s Scar) bool { return s.Pending && t.rowOf(s) != nil && t.rowOf(s).Deprives })
}

// replaceScar replaces the first of the character's Scars that is like one.
func (c *Character) replaceScar(old, with Scar) {
	scars := slices.Collect(c.Scars.All())
	at := slices.Index(scars, old)
	if at >= 0 {
		scars[at] = with
		c.Scars = ListOf(scars...)
	}
}

func (t *ScarTable) row(r dice.Roller, c Character, s Scar) (*ScarRow, error) {
	t = cmp.Or(t, defaultScars)
	err := cmp.Or(t.Validate(), c.Validate())
	switch {
	case r == nil:
		return nil, dice.ErrNoRoller
	case err != nil:
		return nil, err
	case c.Status == Dead:
		return nil, c.CanAct()
	case s.Number < 1 || s.Number > len(t):
		return nil, fmt.Errorf("%w: there is no Scar %d", ErrChoice, s.Number)
	}
	return &t[s.Number-1], nil
}

// Detail rolls a Scar's particulars, such as which limb broke, and notes them on the character.
// [Rest] does that when it is due. A nil table is the default one.
func (t *ScarTable) Detail(r dice.Roller, c Character, s Scar) (Character, ScarDetail, error) {
	row, err := t.row(r, c, s)
	if err != nil {
		return c, ScarDetail{}, err
	}
	d := ScarDetail{Scar: s}
	if len(row.Details) > 0 {
		d.Roll, err = dice.D(len(row.Details)).Highest(r, dice.Label{For: "the Scar's detail"})
		if err != nil {
			return c, ScarDetail{}, err
		}
		d.Detail = row.Details[d.Roll.Value-1]
		d.Scar.Detail = d.Detail
	}
	c.replaceScar(s, d.Scar)
	return c, d, nil
}

// Grow rolls the growth that follows a Scar, the WIL save first if there is one,
// and ends the deprivation that the Scar caused. [Rest] does that when it is due, so call
// this only to bring it on sooner.
func (t *ScarTable) Grow(r dice.Roller, c Character, d ScarDetail) (Character, ScarGrowth, error) {
	row, err := t.row(r, c, d.Scar)
	if err != nil {
		return c, ScarGrowth{}, err
	}
	g := ScarGrowth{Stat: cmp.Or(d.Stat, d.Scar.Detail.Stat, row.Stat)}
	switch {
	case !statWords.Valid(g.Stat):
		return c, ScarGrowth{}, fmt.Errorf("%w: roll the detail of Scar %d first", ErrChoice, d.Scar.Number)
	case row.Dooms && c.Doomed:
		return c, ScarGrowth{}, fmt.Errorf("%w: %q is still doomed", ErrChoice, c.Name)
	}
	g.Before = c.Score(g.Stat)
	g.After = c.Score(g.Stat)
	if row.Save {
		g.Save, err = (dice.Save{Score: c.WIL.Now}).Roll(r, dice.Label{For: "the WIL save"})
		if err != nil {
			return c, ScarGrowth{}, err
		}
	}
	if !row.Save || g.Save.Passed {
		g.Roll, err = row.Dice.Sum(r, dice.Label{For: "the Scar's growth"})
		if err != nil {
			return c, ScarGrowth{}, err
		}
		g.After = row.Growth.apply(g.Before, g.Roll.Value)
	}
	*c.score(g.Stat) = g.After
	grown := d.Scar
	grown.Pending = false
	c.replaceScar(d.Scar, grown)
	if row.Deprives {
		c.Deprived = t.deprives(&c)
	}
	return c.Settle(), g, nil
}

func (v Growth) apply(s Score, roll int) Score {
	switch v {
	case AddToMax:
		s.Max = min(s.Max+roll, MaxScore)
	case ReplaceMax:
		s = Score{min(s.Now, roll), roll}
	case RaiseNow:
		s = Score{max(s.Now, roll), max(s.Max, roll)}
	default:
		s.Max = max(s.Max, roll)
	}
	return s
}
