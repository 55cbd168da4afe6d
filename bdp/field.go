package bdp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A field is an encounter that has been checked. It names combatants by position.
type field struct {
	scene
	ids      fight.Positions
	usual    Range            // between two enemies who have no gap
	gaps     map[[2]int]Range // nil while there are none
	placed   [][2]int         // the keys of gaps, oldest first
	removed  [2]ruleset.Removed
	surprise string
	borrowed bool // gaps and placed are those of another field
	alone    bool // there are only two, and their range is the usual one
}

func (e Encounter) field() (field, error) {
	f := field{scene: scene{cast: e.Combatants}, usual: e.Range, removed: e.Removed, surprise: e.Surprise}
	if e.Surprise != "" {
		if err := enum.OneOf(ruleset.ErrState, e.Surprise, "none", rollForSurprise, "first", "second"); err != nil {
			return field{}, err
		}
	}
	for i := range e.Combatants {
		c := &e.Combatants[i]
		if err := f.ids.Add(c.Fighter.ID, c.Side); err != nil {
			return field{}, err
		}
		if err := c.Fighter.validate(); err != nil {
			return field{}, err
		}
		if c.Always > FightBack {
			return field{}, reactionWords.Check(c.Always, ruleset.ErrChoice)
		}
	}
	for _, g := range e.Gaps {
		if err := f.addGap(g); err != nil {
			return field{}, err
		}
	}
	return f, rangeWords.Check(e.Range, ErrRange)
}

// unchecked is field for an encounter that is known to be valid.
func (e Encounter) unchecked() field {
	f := field{scene: scene{cast: e.Combatants}, usual: e.Range, removed: e.Removed, surprise: e.Surprise}
	for i := range e.Combatants {
		_ = f.ids.Add(e.Combatants[i].Fighter.ID, e.Combatants[i].Side) // it is valid
	}
	for _, g := range e.Gaps {
		f.place(f.ids.Of(g.IDs[0]), f.ids.Of(g.IDs[1]), g.Range)
	}
	return f
}

func (f *field) addGap(g Gap) error {
	i, j, err := f.enemies(g.IDs[0], g.IDs[1])
	if err != nil {
		return err
	}
	_, twice := f.gaps[pairOf(i, j)]
	if twice {
		return fmt.Errorf("%w: gap %v", ruleset.ErrDuplicate, g.IDs)
	}
	f.place(i, j, g.Range)
	return rangeWords.Check(g.Range, ErrRange)
}

// enemies returns the positions of two ids that are on opposite sides.
func (f *field) enemies(a, b int) (i, j int, err error) {
	i, errA := f.ids.Find(a)
	j, errB := f.ids.Find(b)
	if err := cmp.Or(errA, errB); err != nil {
		return 0, 0, err
	}
	if f.cast[i].Side == f.cast[j].Side {
		return 0, 0, fmt.Errorf("%w: fighters %d and %d are not enemies", ruleset.ErrChoice, a, b)
	}
	return i, j, nil
}

func (f *field) between(i, j int) Range {
	if f.gaps == nil {
		return f.usual
	}
	at, ok := f.gaps[pairOf(i, j)]
	if !ok {
		return f.usual
	}
	return at
}

// rangeOf is between for an attack. Allies have no range, and a Blast can always catch them.
func (f *field) rangeOf(i, j int) Range {
	if f.cast[i].Side == f.cast[j].Side {
		return Close
	}
	return f.between(i, j)
}

func (f *field) place(i, j int, at Range) {
	if f.cast[i].Side == f.cast[j].Side {
		return
	}
	if f.alone {
		f.usual = at
		return
	}
	if f.borrowed {
		f.gaps = maps.Clone(f.gaps)
		f.placed = slices.Clip(f.placed)
		f.borrowed = false
	}
	if f.gaps == nil {
		f.gaps = map[[2]int]Range{}
	}
	pair := pairOf(i, j)
	_, known := f.gaps[pair]
	if !known {
		f.placed = append(f.placed, pair)
	}
	f.gaps[pair] = at
}

// threatens reports whether j is an enemy of i who is in the fight, and no farther
// than most.
func (f *field) threatens(j, i int, most Range) bool {
	return f.cast[j].Side != f.cast[i].Side && f.cast[j].present() && f.between(i, j) <= most
}

// nextEnemy returns an enemy of i within a range, other than skip, or -1. It is the next
// in the list after skip or, if the sides began farther apart, the first who came near.
func (f *field) nextEnemy(i int, most Range, skip int) int {
	if f.usual > most {
		for _, pair := range f.placed {
			other := pair[0] + pair[1] - i
			if slices.Contains(pair[:], i) && other != skip && f.threatens(other, i, most) {
				return other
			}
		}
		return -1
	}
	for n := range f.cast {
		j := (skip + 1 + n) % len(f.cast)
		if j != skip && f.threatens(j, i, most) {
			return j
		}
	}
	return -1
}

func (f *field) surprised(i int) bool {
	return Encounter{Surprise: f.surprise}.Surprised(f.cast[i].Side)
}

func (f *field) over() bool { return resultOf(f.cast).Over() }

// encounter returns the field as an Encounter, with only the gaps that matter.
func (f *field) encounter() Encounter {
	e := Encounter{Combatants: f.cast, Range: f.usual, Removed: f.removed, Surprise: f.surprise}
	if f.gaps == nil {
		return e
	}
	inOrder := func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }
	for _, pair := range slices.SortedFunc(slices.Values(f.placed), inOrder) {
		if f.gaps[pair] != f.usual {
			e.Gaps = append(e.Gaps, Gap{pairOf(f.fighter(pair[0]).ID, f.fighter(pair[1]).ID), f.gaps[pair]})
		}
	}
	return e
}
