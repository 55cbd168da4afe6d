package bdp

import (
	"fmt"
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
}

// A Combatant is a fighter in an [Encounter]. Each needs an ID of their own.
type Combatant struct {
	Fighter Fighter   `json:"fighter"`
	Side    dice.Side `json:"side"`
	Leader  bool      `json:"leader,omitzero"`  // an NPC who makes the side's morale saves
	Unaware bool      `json:"unaware,omitzero"` // of attacks, until the round ends

	// Always is a standing order: the reaction to take unasked, whenever it is allowed.
	Always Reaction `json:"always,omitzero"`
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
		c := &e.Combatants[i]
		roster[i] = ruleset.Member{ID: c.Fighter.ID, Side: c.Side, Character: c.Fighter.Character}
	}
	return roster
}

// Result returns how the fight stands. It is over when no one on a side is Up.
func (e Encounter) Result() ruleset.Result { return ruleset.ResultAmong(e.roster()) }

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

// Leave removes a combatant.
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
	return slices.IndexFunc(e.Combatants, func(c Combatant) bool { return c.Fighter.ID == id })
}

// A field is an encounter that is checked and indexed. It names combatants by
// their position.
type field struct {
	Encounter
	at     map[int]int
	gaps   map[[2]int]Range
	sides  [3][]int // by dice.Side
	spaced [][]int  // for each combatant, those whom they have had a gap with
}

func (e Encounter) field() (*field, error) {
	at, err := fight.Index(e.roster())
	if err != nil {
		return nil, err
	}
	f := &field{Encounter: e, at: at, gaps: make(map[[2]int]Range, len(e.Gaps)), spaced: make([][]int, len(at))}
	for i := range e.Combatants {
		c := &e.Combatants[i]
		if err := c.Fighter.Validate(); err != nil {
			return nil, err
		}
		if c.Always > FightBack {
			return nil, reactionWords.Check(c.Always, ruleset.ErrChoice)
		}
		f.sides[c.Side] = append(f.sides[c.Side], i)
	}
	for _, g := range e.Gaps {
		i, j, err := f.enemies(g.IDs[0], g.IDs[1])
		if err != nil {
			return nil, err
		}
		if _, twice := f.gaps[pairOf(i, j)]; twice {
			return nil, fmt.Errorf("%w: gap %v", ruleset.ErrDuplicate, g.IDs)
		}
		if err := rangeWords.Check(g.Range, ErrRange); err != nil {
			return nil, err
		}
		f.place(i, j, g.Range)
	}
	return f, rangeWords.Check(e.Range, ErrRange)
}

func (f *field) fighter(i int) *Fighter { return &f.Combatants[i].Fighter }

// enemies returns the positions of two ids that are on opposite sides.
func (f *field) enemies(a, b int) (i, j int, err error) {
	for _, id := range [2]int{a, b} {
		if _, ok := f.at[id]; !ok {
			return 0, 0, fight.Unknown(id)
		}
	}
	if i, j = f.at[a], f.at[b]; f.Combatants[i].Side == f.Combatants[j].Side {
		return 0, 0, fmt.Errorf("%w: fighters %d and %d are not enemies", ruleset.ErrChoice, a, b)
	}
	return i, j, nil
}

func (f *field) between(i, j int) Range {
	if at, ok := f.gaps[pairOf(i, j)]; ok {
		return at
	}
	return f.Range
}

func (f *field) place(i, j int, at Range) {
	if _, ok := f.gaps[pairOf(i, j)]; !ok {
		f.spaced[i], f.spaced[j] = append(f.spaced[i], j), append(f.spaced[j], i)
	}
	f.gaps[pairOf(i, j)] = at
}

// within returns an enemy of i who is Up and no farther than most, or -1. It starts
// looking after the enemy at position skip, whom it leaves out.
func (f *field) within(i int, most Range, skip int) int {
	candidates := f.spaced[i]
	start := 0
	if f.Range <= most {
		candidates = f.sides[f.Combatants[i].Side.Other()]
		start, _ = slices.BinarySearch(candidates, skip)
	}
	for n := range candidates {
		if j := candidates[(start+n)%len(candidates)]; j != skip && f.fighter(j).up() && f.between(i, j) <= most {
			return j
		}
	}
	return -1
}

// encounter returns the field as an Encounter, with only the gaps that matter.
func (f *field) encounter() Encounter {
	e := Encounter{Combatants: f.Combatants, Range: f.Range}
	for i, others := range f.spaced {
		for _, j := range slices.Sorted(slices.Values(others)) {
			if at := f.between(i, j); i < j && at != f.Range {
				e.Gaps = append(e.Gaps, Gap{pairOf(f.fighter(i).ID, f.fighter(j).ID), at})
			}
		}
	}
	return e
}
