package match

import (
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
)

// A View is a match as a seat, a spectator or the referee may know it. It shares no
// memory with the match.
type View[S, C, O any] struct {
	Seat   int              `json:"seat"`   // whose view it is
	Latest int              `json:"latest"` // the number of the last entry
	Seats  []Seat           `json:"seats"`
	Note   string           `json:"note,omitzero"` // for the referee only
	Roster []ruleset.Member `json:"roster"`
	State  S                `json:"state"`
	Result ruleset.Result   `json:"result"` // unlike the State, it knows of Match.End
	Rounds int              `json:"rounds"`

	Questions []Question       `json:"questions"` // all that are open: who is awaited
	Chosen    map[int]C        `json:"chosen"`    // this round's choices that the viewer may see, by fighter
	History   []Entry[S, C, O] `json:"history"`
}

// View returns the match as a seat, the [Referee] or a [Spectator] may see it, with
// the entries after number since: pass 0 for all, or the last Latest for the news.
func (m *Match[S, C, O]) View(seat, since int) (View[S, C, O], error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if seat < Spectator || seat >= len(m.seats) {
		return View[S, C, O]{}, fmt.Errorf("%w: there is no seat %d", ErrSeat, seat)
	}
	now, err := m.decode(m.stateAt)
	if err != nil {
		return View[S, C, O]{}, err
	}
	v := View[S, C, O]{
		Seat: seat, Latest: len(m.log), Seats: cloneSeats(m.seats), Roster: m.game.Roster(*now.State),
		State: *now.State, Result: m.result, Rounds: m.rounds,
		Questions: []Question{}, Chosen: map[int]C{}, History: []Entry[S, C, O]{},
	}
	if seat == Referee {
		v.Note = m.note
	}
	for _, q := range m.open {
		if q.Options = slices.Clone(q.Options); q.Kind == Choice && m.runs(seat, q.Fighter) {
			q.Options = words(m.game.Choices(m.state, q.Fighter))
		}
		v.Questions = append(v.Questions, q)
	}
	for fighter, choice := range m.round.choices {
		if m.round.began > 0 || m.runs(seat, fighter) {
			if v.Chosen[fighter], err = clone(choice); err != nil {
				return View[S, C, O]{}, err
			}
		}
	}
	for n := min(max(since, 0), len(m.log)) + 1; n <= len(m.log); n++ {
		e, err := m.show(n, seat)
		if err != nil {
			return View[S, C, O]{}, err
		}
		v.History = append(v.History, e)
	}
	return v, nil
}

func (m *Match[S, C, O]) runs(seat, fighter int) bool {
	return seat == Referee || seat == seatOf(m.seats, fighter)
}

// show returns an entry without what a seat may not know.
func (m *Match[S, C, O]) show(n, seat int) (Entry[S, C, O], error) {
	e, err := m.decode(n)
	if err != nil {
		return e, err
	}
	if seat != Referee {
		e.Seed, e.Note = nil, ""
	}
	if e.Fighter == nil || !m.runs(seat, *e.Fighter) {
		e.Choice = nil
	}
	e.Account = m.tell(&e)
	return e, nil
}
