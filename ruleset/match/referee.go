package match

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// An undo is something that can be taken back.
type undo struct {
	from, entry int    // its first and its last entry
	before      int    // the entry with the state before it
	seats       []Seat // before it
}

// Correct lets edit change a fighter's character: scores, Impaired, Enhanced or any
// other field. The Status then follows, as in [ruleset.Character.Settle], which can
// end the fight or revive it. The edit must not call the match.
//
// Choices already sealed were made on the old facts, so they are withdrawn unseen
// and everyone is asked again; [Match.Rule] would keep them. Once the choices are
// revealed, finish the round or undo it first: the error is [ErrMidRound].
func (m *Match[S, C, O]) Correct(fighter int, edit func(*ruleset.Character)) (Entry[S, C, O], error) {
	return m.change(func() (*Entry[S, C, O], error) { return m.correct(fighter, edit) })
}

func (m *Match[S, C, O]) correct(fighter int, edit func(*ruleset.Character)) (*Entry[S, C, O], error) {
	c, known := m.character(m.state, fighter)
	switch {
	case !known:
		return nil, fight.Unknown(fighter)
	case edit == nil:
		return nil, fmt.Errorf("%w: a nil edit", ruleset.ErrChoice)
	case m.round.began > 0:
		return nil, errMidRound
	}
	edit(&c)
	c = c.Settle()
	if err := c.Validate(); err != nil {
		return nil, err
	}
	next, err := m.game.Correct(m.state, fighter, c)
	if err != nil {
		return nil, err
	}
	e := m.entry(Correction, Referee)
	e.Fighter = &fighter
	m.arrive(e, next, m.resultOf(next))
	m.loseChoices(e, "the referee corrected a fighter")
	return e, nil
}

// End records an ending that is not a defeat, as [ruleset.End] describes: yielding,
// a forfeit, interference, an abandoned fight and so on. A round in progress is
// dropped, and choices still sealed stay so.
func (m *Match[S, C, O]) End(how ruleset.Ending, by dice.Side) (Entry[S, C, O], error) {
	return m.change(func() (*Entry[S, C, O], error) { return m.end(how, by) })
}

func (m *Match[S, C, O]) end(how ruleset.Ending, by dice.Side) (*Entry[S, C, O], error) {
	if err := fight.Going(m.result); err != nil {
		return nil, err
	}
	result, err := ruleset.End(how, by)
	e := m.entry(Ending, Referee)
	m.arrive(e, m.state, result)
	return e, err
}

// Undo takes back the round that is being played, or else the last round,
// correction, ruling or ending. It withdraws any sealed choices. The log keeps what was
// undone, and the dice go on from where they were.
//
// Pass the [View.Latest] that the referee saw. If the fight has moved on since, as
// after the first of a double click, the error is [ErrStale].
func (m *Match[S, C, O]) Undo(seen int) (Entry[S, C, O], error) {
	return m.change(func() (*Entry[S, C, O], error) { return m.undo(seen) })
}

func (m *Match[S, C, O]) undo(seen int) (*Entry[S, C, O], error) {
	u, ok := m.lastUndo()
	switch {
	case seen < m.moved || seen > len(m.log):
		return nil, fmt.Errorf("an undo at entry %d is %w", seen, ErrStale)
	case !ok:
		return nil, ErrNoUndo
	}
	before, err := m.decode(u.before)
	if err != nil {
		return nil, err
	}
	e := m.entry(Undo, Referee)
	e.Undoes = u.entry
	e.Rounds = before.Rounds
	if !sameFighters(u.seats, m.seats) {
		e.Seats = cloneSeats(u.seats)
		for i := range min(len(e.Seats), len(m.seats)) {
			e.Seats[i].RealDice = m.seats[i].RealDice
		}
	}
	m.arrive(e, *before.State, before.Result)
	m.loseChoices(e, "the referee went back to an earlier state")
	return e, nil
}
func (m *Match[S, C, O]) lastUndo() (undo, bool) {
	switch {
	case m.round.began > 0:
		return undo{from: m.round.began, entry: m.round.began, before: m.stateAt, seats: m.seats}, true
	case len(m.undos) > 0:
		return m.undos[len(m.undos)-1], true
	}
	return undo{}, false
}

// SetRealDice switches a seat to real dice, or back. If the seat is switched back
// while it owes a throw, the match makes that throw.
func (m *Match[S, C, O]) SetRealDice(seat int, on bool) (Entry[S, C, O], error) {
	return m.change(func() (*Entry[S, C, O], error) {
		if seat < 0 || seat >= len(m.seats) {
			return nil, noSeat(seat)
		}
		seats := cloneSeats(m.seats)
		seats[seat].RealDice = on
		return m.reseat(seats, m.dice())
	})
}

func (m *Match[S, C, O]) reseat(seats []Seat, r dice.Roller) (*Entry[S, C, O], error) {
	e := m.entry(DiceSwitch, Referee)
	e.Seats = seats
	owesThrow := len(m.open) > 0 && m.open[0].Kind == RealThrow
	if owesThrow && !seats[m.open[0].Seat].RealDice {
		return e, m.play(e, r)
	}
	return e, nil
}
