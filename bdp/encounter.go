package bdp

import (
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Encounter is a fight between two sides, between rounds. Its methods return a
// new Encounter and leave the old one as it was.
type Encounter struct {
	Combatants []Combatant `json:"combatants"`
	Range      Range       `json:"range" read:"optional"` // between any two enemies who have no Gap
	Gaps       []Gap       `json:"gaps,omitzero"`
}

// A Gap is the range between two enemies, where it is not the encounter's.
type Gap struct {
	IDs   [2]int `json:"ids"`
	Range Range  `json:"range"`
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

func (e Encounter) roster() []ruleset.Member {
	roster := make([]ruleset.Member, len(e.Combatants))
	for i := range e.Combatants {
		roster[i] = e.Combatants[i].member()
	}
	return roster
}

// Result returns how the fight stands. It is over when no one on a side is Up.
func (e Encounter) Result() ruleset.Result {
	var up fight.Standing
	for i := 0; i < len(e.Combatants) && !up.Both(); i++ {
		up.Count(e.Combatants[i].Side, e.Combatants[i].Fighter.Status)
	}
	return up.Result()
}

// Validate reports a faulty fighter, an id used twice, or a faulty Gap.
func (e Encounter) Validate() error {
	_, err := e.field()
	return err
}

// UnmarshalJSON reads and checks an encounter.
func (e *Encounter) UnmarshalJSON(data []byte) error { return strict.Decode(data, e) }

// Between returns the range between two enemies.
func (e Encounter) Between(a, b int) Range {
	for _, g := range e.Gaps {
		if pairOf(g.IDs[0], g.IDs[1]) == pairOf(a, b) {
			return g.Range
		}
	}
	return e.Range
}

// change returns a copy that edit has changed, or e and why that is not valid.
func (e Encounter) change(edit func(*Encounter)) (Encounter, error) {
	next := Encounter{slices.Clone(e.Combatants), e.Range, slices.Clone(e.Gaps)}
	edit(&next)
	if err := next.Validate(); err != nil {
		return e, err
	}
	return next, nil
}

// Join adds a combatant, at the encounter's Range from their enemies.
func (e Encounter) Join(c Combatant) (Encounter, error) {
	return e.change(func(next *Encounter) { next.Combatants = append(next.Combatants, c) })
}

// Leave removes a combatant for good. For a duel, use [Encounter.StepAside].
func (e Encounter) Leave(id int) (Encounter, error) {
	at := e.find(id)
	if at < 0 {
		return e, fight.Unknown(id)
	}
	return e.change(func(next *Encounter) {
		next.Combatants = slices.Delete(next.Combatants, at, at+1)
		next.Gaps = slices.DeleteFunc(next.Gaps, func(g Gap) bool { return slices.Contains(g.IDs[:], id) })
	})
}

// Place sets the range between two enemies.
func (e Encounter) Place(a, b int, at Range) (Encounter, error) {
	return e.change(func(next *Encounter) {
		next.Gaps = slices.DeleteFunc(next.Gaps, func(g Gap) bool { return pairOf(g.IDs[0], g.IDs[1]) == pairOf(a, b) })
		next.Gaps = append(next.Gaps, Gap{pairOf(a, b), at})
	})
}

func (e Encounter) find(id int) int {
	for i := range e.Combatants {
		if e.Combatants[i].Fighter.ID == id {
			return i
		}
	}
	return -1
}

// locate checks the encounter, and finds a combatant in it.
func (e Encounter) locate(id int) (f field, i int, err error) {
	f, err = e.field()
	if err != nil {
		return f, 0, err
	}
	i, err = f.ids.Find(id)
	return f, i, err
}
