package match

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Change is anything that the referee does to the fight between rounds: to bring
// in reinforcements, remove someone, set two aside for a duel, apply an effect, or
// edit any part of the state.
type Change[S any] struct {
	// What says what is done, as in "two goblins arrive". All can read it.
	What string
	// Edit returns the new state, and tells what happened. It gets a copy of the state
	// and the match's own dice, and must not call the match.
	Edit func(r dice.Roller, s S) (S, ruleset.Account, error)

	// For fighters who are new to the roster.
	SeatOf   map[int]int // by id: the seat that runs them
	NewSeats []Seat      // for players who join with them
	Hidden   []int       // the ids of those to hide
}

// A Loss is a sealed choice that was withdrawn.
type Loss struct {
	Fighter int    `json:"fighter"`
	Why     string `json:"why,omitzero"` // only its own seat and the referee see it
}

// Rule makes a change as one entry, which [Match.Undo] can take back. Sealed choices
// that are still allowed stay sealed, and whoever loses one is told why. If no one is
// then left to choose, the round is played, in an entry of its own.
//
// Once the choices are revealed, finish the round or undo it first: the error is
// [ErrMidRound].
func (m *Match[S, C, O]) Rule(c Change[S]) (Entry[S, C, O], error) {
	return m.change(func() (*Entry[S, C, O], error) { return m.rule(c, m.dice()) })
}

func (m *Match[S, C, O]) rule(c Change[S], r dice.Roller) (*Entry[S, C, O], error) {
	switch {
	case c.Edit == nil:
		return nil, fmt.Errorf("%w: a nil Edit", ruleset.ErrChoice)
	case !utf8.ValidString(c.What):
		return nil, fmt.Errorf("%w: What is not UTF-8", ruleset.ErrChoice)
	case m.round.began > 0:
		return nil, errMidRound
	}
	s, err := clone(m.state)
	if err != nil {
		return nil, err
	}
	thrown := dice.Recorder{Roller: r}
	next, told, err := c.Edit(&thrown, s)
	if err != nil {
		return nil, err
	}
	e := m.entry(Ruling, Referee)
	e.What = c.What
	e.Events = told
	for _, record := range thrown.Records {
		e.Throws = append(e.Throws, Throw{Throw: record.Throw, Faces: record.Faces})
	}
	roster := m.game.Roster(next)
	e.Seats, err = c.seat(m.seats, roster)
	if err != nil {
		return nil, err
	}
	if len(c.Hidden) > 0 {
		e.Hidden, err = m.hiding(roster, c.Hidden, true)
	}
	if err != nil {
		return nil, err
	}
	m.arrive(e, next, m.resultOf(next))
	if !e.Result.Over() {
		if err := m.rehearse(next, e.Asks); err != nil {
			return nil, err
		}
	}
	m.keepChoices(e)
	return e, nil
}

var errMidRound = fmt.Errorf("%w: finish or undo it first", ErrMidRound)

// resultOf returns how the fight stands in a state that the referee has changed.
func (m *Match[S, C, O]) resultOf(s S) ruleset.Result {
	declared := m.result.Over() && m.result != m.game.Result(m.state)
	if declared {
		return m.result
	}
	return m.game.Result(s)
}

// seat returns the seats with the newcomers in them, and without those who have left.
func (c *Change[S]) seat(before []Seat, roster []ruleset.Member) ([]Seat, error) {
	seats := cloneSeats(slices.Concat(before, c.NewSeats))
	present := func(id int) bool {
		return slices.ContainsFunc(roster, func(m ruleset.Member) bool { return m.ID == id })
	}
	for i := range before {
		seats[i].Fighters = slices.DeleteFunc(seats[i].Fighters, func(id int) bool { return !present(id) })
	}
	for _, id := range slices.Sorted(maps.Keys(c.SeatOf)) {
		seat := c.SeatOf[id]
		if seat < 0 || seat >= len(seats) {
			return nil, noSeat(seat)
		}
		seats[seat].Fighters = append(seats[seat].Fighters, id)
	}
	return seats, checkSeats(seats, roster)
}

// keepChoices settles which sealed choices outlive the new state in e.
func (m *Match[S, C, O]) keepChoices(e *Entry[S, C, O]) {
	for _, fighter := range slices.Sorted(maps.Keys(m.round.choices)) {
		asked := slices.IndexFunc(e.Asks, func(q Question) bool { return q.Fighter == fighter })
		if asked < 0 {
			e.Lost = append(e.Lost, Loss{fighter, "they have no choice to make now"})
			continue
		}
		if err := m.game.Check(*e.State, fighter, m.round.choices[fighter]); err != nil {
			e.Lost = append(e.Lost, Loss{fighter, strings.ToValidUTF8(err.Error(), "")})
			continue
		}
		e.Kept = append(e.Kept, fighter)
		e.Asks = slices.Delete(e.Asks, asked, asked+1)
	}
}

// loseChoices notes that all sealed choices are withdrawn.
func (m *Match[S, C, O]) loseChoices(e *Entry[S, C, O], why string) {
	if m.round.began > 0 {
		return // they were revealed
	}
	for _, fighter := range slices.Sorted(maps.Keys(m.round.choices)) {
		e.Lost = append(e.Lost, Loss{fighter, why})
	}
}

// allChosen reports whether a ruling has left a round with nobody to wait for.
func (m *Match[S, C, O]) allChosen() bool {
	return len(m.open) == 0 && len(m.round.choices) > 0 && m.round.began == 0
}

func (m *Match[S, C, O]) reveal(r dice.Roller) (*Entry[S, C, O], error) {
	e := m.entry(Reveal, Referee)
	e.Revealed = maps.Clone(m.round.choices)
	return e, m.play(e, r)
}

// Withdraw takes back one fighter's sealed choice unseen, and asks them again.
func (m *Match[S, C, O]) Withdraw(fighter int) (Entry[S, C, O], error) {
	return m.change(func() (*Entry[S, C, O], error) { return m.withdraw(fighter) })
}

func (m *Match[S, C, O]) withdraw(fighter int) (*Entry[S, C, O], error) {
	if m.round.began > 0 {
		return nil, errMidRound
	}
	if m.unsealed(fighter) {
		return nil, fmt.Errorf("fighter %d has no sealed choice, so there is %w", fighter, ErrNoUndo)
	}
	e := m.entry(Withdrawal, Referee)
	e.Fighter = &fighter
	e.Lost = []Loss{{fighter, "the referee took it back"}}
	m.ask(e, Question{Kind: Choice, Fighter: fighter}, m.names)
	return e, nil
}
