package bdp

import (
	"slices"

	"example.com/riposte/dice"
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

	Removed [2]ruleset.Removed `json:"removed,omitzero"` // by side, with Leave

	// Surprise is for edition 2. It is the side, "first" or "second", that declares no intention in the
	// coming round, though it may react. With "roll" nobody does, and that round is only a d6: a 1
	// surprises the first side, and a 6 the second.
	Surprise string `json:"surprise,omitzero"`
}

// NewEncounter returns an encounter between two sides, who begin at Near. Each keeps their ID. If
// none has one, they are numbered from 0.
func NewEncounter(first, second []Fighter) Encounter {
	e := Encounter{Range: Near}
	for side, f := range fight.Sides(first, second, func(f *Fighter) *int { return &f.ID }) {
		e.Combatants = append(e.Combatants, Combatant{Fighter: f, Side: side})
	}
	return e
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

// Result returns how the fight stands. It is over when no one on a side is Up, or when nobody can
// ever act again.
func (e Encounter) Result() ruleset.Result { return resultOf(e.Combatants) }

func resultOf(cast []Combatant) ruleset.Result {
	var up fight.Standing
	for i := 0; i < len(cast) && !up.GoesOn(); i++ {
		c := &cast[i]
		up.Count(c.Side, &c.Fighter.Character, c.Aside || c.Fighter.Bleeding > 0 && c.Fighter.up())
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

func (e Encounter) clone() Encounter {
	e.Combatants = slices.Clone(e.Combatants)
	e.Gaps = slices.Clone(e.Gaps)
	return e
}

func (e Encounter) places() fight.Field { return (&scene{cast: e.Combatants}).places() }

// Join adds a combatant, at the encounter's Range from their enemies.
func (e Encounter) Join(c Combatant) (Encounter, error) {
	next := e.clone()
	next.Combatants = append(next.Combatants, c)
	return fight.Checked(e, next, nil)
}

// Leave removes a combatant for good, though they still count for morale. For a duel, use
// [Encounter.StepAside].
func (e Encounter) Leave(id int) (next Encounter, err error) {
	next = e.clone()
	next.Gaps = slices.DeleteFunc(next.Gaps, func(g Gap) bool { return slices.Contains(g.IDs[:], id) })
	next.Combatants, err = fight.Leave(e.Combatants, e.places(), id, &next.Removed)
	return fight.Checked(e, next, err)
}

// Place sets the range between two enemies.
func (e Encounter) Place(a, b int, at Range) (Encounter, error) {
	next := e.clone()
	next.Gaps = slices.DeleteFunc(next.Gaps, func(g Gap) bool { return pairOf(g.IDs[0], g.IDs[1]) == pairOf(a, b) })
	next.Gaps = append(next.Gaps, Gap{pairOf(a, b), at})
	return fight.Checked(e, next, nil)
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

const rollForSurprise = "roll"

// Surprised reports whether a side has no turn in the coming round, by the encounter's Surprise.
func (e Encounter) Surprised(side dice.Side) bool {
	return e.Surprise == rollForSurprise || e.Surprise != "" && e.Surprise == side.String()
}
