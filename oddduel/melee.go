package oddduel

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Melee is a fight between any number, between rounds. Its methods return a new
// Melee and leave the old one as it was.
type Melee struct {
	Combatants  []Combatant  `json:"combatants"` // in the order that their cards are resolved
	Engagements []Engagement `json:"engagements" read:"optional"`
}

// NewMelee returns a melee between two sides, in which everyone has an opponent. Each keeps their
// ID. If none has one, they are numbered from 0.
func NewMelee(first, second []Fighter) Melee {
	var m Melee
	for side, f := range fight.Sides(first, second, func(f *Fighter) *int { return &f.ID }) {
		m.Combatants = append(m.Combatants, Combatant{Side: side, Fighter: f})
	}
	m, _ = m.Regroup() // the first round reports a faulty fighter
	return m
}

// A Combatant is a fighter in a [Melee]. Each needs an ID of their own.
type Combatant struct {
	Side    dice.Side `json:"side"` // only decides the Result: anyone may engage anyone
	Fighter Fighter   `json:"fighter"`
	Aside   bool      `json:"aside,omitzero"` // away at a duel
}

func (c *Combatant) present() bool { return c.Fighter.Status == ruleset.Up && !c.Aside }

// An Engagement is two combatants who are squared off. While either is down it does
// not count, and the next round drops it.
type Engagement struct {
	IDs     [2]int     `json:"ids"`
	Footing [2]Footing `json:"footing" read:"optional"` // in the order of IDs
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

func (m Melee) roster() fight.Roster[Combatant] {
	return fight.Roster[Combatant]{All: m.Combatants, Place: func(c *Combatant) fight.Place {
		return fight.Place{Fighter: (*ruleset.Fighter)(&c.Fighter), Side: c.Side, Aside: &c.Aside}
	}}
}

// Validate reports a faulty fighter, an id used twice, or an engagement with
// someone who is unknown.
func (m Melee) Validate() error {
	_, err := m.index()
	return err
}

// UnmarshalJSON reads and checks a melee.
func (m *Melee) UnmarshalJSON(data []byte) error { return strict.Decode(data, m) }

// Result returns how the fight stands. It is over when one side is down, when nobody can ever
// act again, or when no one is engaged or away at a duel.
func (m Melee) Result() ruleset.Result {
	var up fight.Standing
	for i := range m.Combatants {
		c := &m.Combatants[i]
		up.Count(c.Side, &c.Fighter.Character, c.Aside)
	}
	result := up.Result()
	away := slices.ContainsFunc(m.Combatants, func(c Combatant) bool { return c.Aside })
	if !result.Over() && !away && !slices.ContainsFunc(m.Engagements, m.counts) {
		result.Ending = ruleset.Disengaged
	}
	return result
}

// counts reports whether both of an engagement are there to fight it.
func (m Melee) counts(e Engagement) bool {
	for _, id := range e.IDs {
		at := m.find(id)
		if at < 0 || !m.Combatants[at].present() {
			return false
		}
	}
	return true
}

func (m Melee) clone() Melee { return Melee{slices.Clone(m.Combatants), slices.Clone(m.Engagements)} }

// release ends all of a combatant's engagements.
func (m *Melee) release(id int) {
	m.Engagements = slices.DeleteFunc(m.Engagements, func(e Engagement) bool { return slices.Contains(e.IDs[:], id) })
}

// Opponents returns the ids of those whom a combatant is engaged with.
func (m Melee) Opponents(id int) []int {
	var ids []int
	for _, e := range m.Engagements {
		at := slices.Index(e.IDs[:], id)
		if at >= 0 && m.counts(e) {
			ids = append(ids, e.IDs[1-at])
		}
	}
	return ids
}

// CanMove returns nil if a combatant is free to move or retreat, and an
// [ErrEngaged] if they must disengage first.
func (m Melee) CanMove(id int) error {
	at := m.find(id)
	if at < 0 {
		return fight.Unknown(id)
	}
	opponents := m.Opponents(id)
	if len(opponents) > 0 {
		return fmt.Errorf("fighter %d is %w with %v", id, ErrEngaged, opponents)
	}
	return m.Combatants[at].Fighter.CanAct()
}

func (m Melee) find(id int) int { return m.roster().Index(id) }

// Join adds a combatant, who is not yet engaged.
func (m Melee) Join(c Combatant) (Melee, error) {
	return fight.Checked(m, Melee{append(slices.Clip(m.Combatants), c), m.Engagements}, nil)
}

// Leave removes a combatant for good, even one who is engaged: to ask whether they may go, call
// [Melee.CanMove]. For a duel, use [Melee.StepAside].
func (m Melee) Leave(id int) (next Melee, err error) {
	next = m.clone()
	next.release(id)
	next.Combatants, err = m.roster().Without(id, new([2]ruleset.Removed))
	return fight.Checked(m, next, err)
}

// Engage squares two combatants off.
func (m Melee) Engage(a, b int) (Melee, error) {
	x, err := m.index()
	if err != nil {
		return m, err
	}
	if err := cmp.Or(x.fights(a), x.fights(b)); err != nil {
		return m, err
	}
	if slices.Contains(m.Opponents(a), b) {
		return m, fmt.Errorf("fighters %d and %d are already %w", a, b, ErrEngaged)
	}
	return fight.Checked(m, Melee{m.Combatants, append(slices.Clip(m.Engagements), Engagement{IDs: [2]int{a, b}})}, nil)
}

// Pick makes the pick that a dodger is owed against an opponent.
func (m Melee) Pick(id, against int, p Pick) (Melee, error) {
	x, err := m.index()
	if err != nil {
		return m, err
	}
	at, err := x.engaged(id, against)
	if err != nil {
		return m, err
	}
	next := Melee{m.Combatants, slices.Clone(m.Engagements)}
	e := &next.Engagements[at]
	disengage, err := e.Footing[slices.Index(e.IDs[:], id)].pick(p)
	if err != nil {
		return m, err
	}
	if disengage {
		next.Engagements = slices.Delete(next.Engagements, at, at+1)
	}
	return next, nil
}
