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

// A Combatant is a fighter in a [Melee].
type Combatant struct {
	ID      int       `json:"id"`   // the caller's, and unique; names need not be
	Side    dice.Side `json:"side"` // only decides the Result: anyone may engage anyone
	Fighter Fighter   `json:"fighter"`
}

// An Engagement is two combatants who are squared off.
type Engagement struct {
	IDs     [2]int     `json:"ids"`
	Footing [2]Footing `json:"footing" read:"optional"` // in the order of IDs
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

func (m Melee) roster() []ruleset.Member {
	roster := make([]ruleset.Member, len(m.Combatants))
	for i := range m.Combatants {
		c := &m.Combatants[i]
		roster[i] = ruleset.Member{ID: c.ID, Side: c.Side, Character: c.Fighter.Character}
	}
	return roster
}

// index checks the melee, and returns the position of each id and engaged pair.
func (m Melee) index() (ids map[int]int, pairs map[[2]int]int, err error) {
	if ids, err = fight.Index(m.roster()); err != nil {
		return nil, nil, err
	}
	for i := range m.Combatants {
		if err := m.Combatants[i].Fighter.Validate(); err != nil {
			return nil, nil, err
		}
	}
	pairs = make(map[[2]int]int, len(m.Engagements))
	for i, e := range m.Engagements {
		for seat, id := range e.IDs {
			at, ok := ids[id]
			if !ok {
				return nil, nil, fight.Unknown(id)
			}
			if err := cmp.Or(m.Combatants[at].Fighter.CanAct(), e.Footing[seat].Validate()); err != nil {
				return nil, nil, fmt.Errorf("engagement %v: %w", e.IDs, err)
			}
		}
		pair := pairOf(e.IDs[0], e.IDs[1])
		if _, twice := pairs[pair]; twice || pair[0] == pair[1] {
			return nil, nil, fmt.Errorf("%w: engagement %v", ruleset.ErrDuplicate, e.IDs)
		}
		pairs[pair] = i
	}
	return ids, pairs, nil
}

// Validate reports a faulty fighter, an id used twice, or an engagement with
// someone who is unknown or down.
func (m Melee) Validate() error {
	_, _, err := m.index()
	return err
}

// UnmarshalJSON reads and checks a melee.
func (m *Melee) UnmarshalJSON(data []byte) error { return strict.Decode(data, m) }

// Result returns how the fight stands. It is over when one side is down, or when
// no one is engaged.
func (m Melee) Result() ruleset.Result {
	result := ruleset.ResultAmong(m.roster())
	if !result.Over() && len(m.Engagements) == 0 {
		result.Ending = ruleset.Disengaged
	}
	return result
}

// Opponents returns the ids of those whom a combatant is engaged with.
func (m Melee) Opponents(id int) []int {
	var ids []int
	for _, e := range m.Engagements {
		if at := slices.Index(e.IDs[:], id); at >= 0 {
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
	if opponents := m.Opponents(id); len(opponents) > 0 {
		return fmt.Errorf("fighter %d is %w with %v", id, ErrEngaged, opponents)
	}
	return m.Combatants[at].Fighter.CanAct()
}

func (m Melee) find(id int) int {
	return slices.IndexFunc(m.Combatants, func(c Combatant) bool { return c.ID == id })
}

// or returns next if it is valid, and otherwise m with the reason.
func (m Melee) or(next Melee) (Melee, error) {
	if err := next.Validate(); err != nil {
		return m, err
	}
	return next, nil
}

// Join adds a combatant, who is not yet engaged.
func (m Melee) Join(c Combatant) (Melee, error) {
	return m.or(Melee{append(slices.Clip(m.Combatants), c), m.Engagements})
}

// Leave removes a combatant, unless they are engaged.
func (m Melee) Leave(id int) (Melee, error) {
	at := m.find(id)
	if at < 0 || len(m.Opponents(id)) > 0 {
		return m, m.CanMove(id)
	}
	return m.or(Melee{slices.Delete(slices.Clone(m.Combatants), at, at+1), m.Engagements})
}

// Engage squares two combatants off.
func (m Melee) Engage(a, b int) (Melee, error) {
	if slices.Contains(m.Opponents(a), b) {
		return m, fmt.Errorf("fighters %d and %d are already %w", a, b, ErrEngaged)
	}
	return m.or(Melee{m.Combatants, append(slices.Clip(m.Engagements), Engagement{IDs: [2]int{a, b}})})
}

// Pick makes the pick that a dodger is owed against an opponent.
func (m Melee) Pick(id, against int, p Pick) (Melee, error) {
	ids, pairs, err := m.index()
	if err != nil {
		return m, err
	}
	at, err := m.engaged(ids, pairs, id, against)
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

// engaged returns the position of the engagement between two combatants.
func (m Melee) engaged(ids map[int]int, pairs map[[2]int]int, a, b int) (int, error) {
	for _, id := range [2]int{a, b} {
		at, ok := ids[id]
		if !ok {
			return 0, fight.Unknown(id)
		}
		if err := m.Combatants[at].Fighter.CanAct(); err != nil {
			return 0, err
		}
	}
	at, ok := pairs[pairOf(a, b)]
	if !ok {
		return 0, fmt.Errorf("fighters %d and %d are %w", a, b, ErrNotEngaged)
	}
	return at, nil
}
