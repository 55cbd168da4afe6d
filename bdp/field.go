package bdp

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A field is the scene of an encounter that has been checked.
type field struct {
	scene
	ids      fight.Positions
	removed  [2]ruleset.Removed
	surprise string
}

// fieldOf returns a valid encounter as a field, which shares its combatants.
func (r *Rules) fieldOf(roller dice.Roller, e Encounter) field {
	f := field{scene: r.newScene(roller, e.Combatants), removed: e.Removed, surprise: e.Surprise}
	f.ids, _ = e.roster().Positions() // it is valid
	f.usual = e.Range
	for _, g := range e.Gaps {
		f.place(f.ids.Of(g.IDs[0]), f.ids.Of(g.IDs[1]), g.Range)
	}
	return f
}

// locate checks an encounter, and finds a combatant in it.
func (r *Rules) locate(e Encounter, id int) (*field, int, error) {
	if err := e.Validate(); err != nil {
		return nil, 0, err
	}
	f := r.fieldOf(nil, e)
	i, err := f.ids.Find(id)
	return &f, i, err
}

func (f *field) surprised(i int) bool {
	return Encounter{Surprise: f.surprise}.Surprised(f.cast[i].Side)
}

// hasTurn reports whether a combatant declares an intention.
func (f *field) hasTurn(i int) bool {
	return f.cast[i].present() && !f.fighter(i).idle() && !f.surprised(i)
}

// encounter returns the field as an Encounter, with only the gaps that matter.
func (f *field) encounter() Encounter {
	e := Encounter{Combatants: f.cast, Range: f.usual, Removed: f.removed, Surprise: f.surprise}
	pairs := slices.Clone(f.placed)
	slices.SortFunc(pairs, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for _, pair := range pairs {
		if f.gaps[pair] != f.usual {
			e.Gaps = append(e.Gaps, Gap{pairOf(f.fighter(pair[0]).ID, f.fighter(pair[1]).ID), f.gaps[pair]})
		}
	}
	return e
}
