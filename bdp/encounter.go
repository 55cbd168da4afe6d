package bdp

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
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

// A Combatant is a fighter in an [Encounter]. Each needs an ID of their own.
type Combatant struct {
	Fighter Fighter   `json:"fighter"`
	Side    dice.Side `json:"side"`
	Leader  bool      `json:"leader,omitzero"`  // an NPC who makes the side's morale saves
	Unaware bool      `json:"unaware,omitzero"` // of attacks, until the round ends
	Aside   bool      `json:"aside,omitzero"`   // away at a duel
	Beaten  bool      `json:"beaten,omitzero"`  // has Fled by yielding or being routed, which is a casualty
	// Always is a standing order: the reaction to take unasked, whenever it is allowed.
	Always Reaction `json:"always,omitzero"`
}

// present reports whether the combatant takes turns and can be attacked.
func (c *Combatant) present() bool { return c.Fighter.up() && !c.Aside }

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

func (e Encounter) roster() fight.Roster[Combatant] {
	return fight.Roster[Combatant]{All: e.Combatants, Place: func(c *Combatant) fight.Place {
		return fight.Place{Fighter: c.Fighter.shared(), Side: c.Side, Aside: &c.Aside, Beaten: &c.Beaten, Leader: c.Leader}
	}}
}

// Result returns how the fight stands. It is over when no one on a side is Up, or when nobody can
// ever act again.
func (e Encounter) Result() ruleset.Result {
	var up fight.Standing
	for i := 0; i < len(e.Combatants) && !up.GoesOn(); i++ {
		c := &e.Combatants[i]
		up.Count(c.Side, &c.Fighter.Character, c.Aside || c.Fighter.up() && c.Fighter.has(Bleeding))
	}
	return up.Result()
}

// Validate reports a faulty fighter, an id used twice, or a faulty Gap.
func (e Encounter) Validate() error {
	if err := enum.OneOf(ruleset.ErrState, cmp.Or(e.Surprise, "none"), "none", rollForSurprise, "first", "second"); err != nil {
		return err
	}
	ids, err := e.roster().Positions()
	for i := 0; i < len(e.Combatants) && err == nil; i++ {
		c := &e.Combatants[i]
		err = cmp.Or(c.Fighter.Validate(), reactionWords.Check(max(c.Always, NoReaction), ruleset.ErrChoice))
	}
	return cmp.Or(err, e.validateGaps(&ids), rangeWords.Check(e.Range, ErrRange))
}

func (e Encounter) validateGaps(ids *fight.Positions) error {
	seen := make(map[[2]int]bool, len(e.Gaps))
	for _, g := range e.Gaps {
		i, j := ids.Of(g.IDs[0]), ids.Of(g.IDs[1])
		if min(i, j) < 0 || e.Combatants[i].Side == e.Combatants[j].Side {
			_, err := e.roster().Enemies(g.IDs[0], g.IDs[1])
			return err
		}
		if seen[pairOf(i, j)] {
			return fmt.Errorf("%w: gap %v", ruleset.ErrDuplicate, g.IDs)
		}
		seen[pairOf(i, j)] = true
		if err := rangeWords.Check(g.Range, ErrRange); err != nil {
			return err
		}
	}
	return nil
}

// checkEncounter reports one that these rules cannot play.
func (r *Rules) checkEncounter(e Encounter) error {
	err := cmp.Or(r.Validate(), e.Validate())
	for i := 0; i < len(e.Combatants) && err == nil; i++ {
		err = r.knows(&e.Combatants[i].Fighter)
	}
	if err == nil && cmp.Or(e.Surprise, "none") != "none" && !r.edition().surprise {
		return r.edition().lacks("surprise")
	}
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
	next.Combatants, err = e.roster().Without(id, &next.Removed)
	return fight.Checked(e, next, err)
}

// Place sets the range between two enemies.
func (e Encounter) Place(a, b int, at Range) (Encounter, error) {
	next := e.clone()
	next.Gaps = slices.DeleteFunc(next.Gaps, func(g Gap) bool { return pairOf(g.IDs[0], g.IDs[1]) == pairOf(a, b) })
	next.Gaps = append(next.Gaps, Gap{pairOf(a, b), at})
	return fight.Checked(e, next, nil)
}

const rollForSurprise = "roll"

// Surprised reports whether a side has no turn in the coming round, by the encounter's Surprise.
func (e Encounter) Surprised(side dice.Side) bool {
	return e.Surprise == rollForSurprise || e.Surprise != "" && e.Surprise == side.String()
}
