package match

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// read decodes the next entry and checks that it can follow those before. It asks
// nothing of the rules.
func (m *Match[S, C, O]) read(line []byte) (*Entry[S, C, O], error) {
	if err := fits(m.size, line); err != nil {
		return nil, err
	}
	e := new(Entry[S, C, O])
	if err := e.UnmarshalJSON(line); err != nil {
		return nil, err
	}
	if e.N != len(m.log)+1 {
		return nil, fmt.Errorf("it is numbered %d", e.N)
	}
	if (e.Kind == Start) != (e.N == 1) {
		return nil, errors.New("a match starts in its first entry, and only there")
	}
	return e, cmp.Or(m.checkCall(e), m.checkSequel(e))
}

func (m *Match[S, C, O]) checkCall(e *Entry[S, C, O]) error {
	if e.Kind <= RealThrow {
		_, q, err := m.reply(e.By, e.Question)
		if err != nil {
			return err
		}
		given := map[Kind]bool{
			Choice:    e.Choice != nil && (e.Revealed != nil) == (len(m.open) == 1),
			Decision:  slices.Contains(q.Options, e.Option),
			RealThrow: len(e.Throws) > 0 && e.Throws[0].Typed && e.Throws[0].Throw.Dice == q.Throw.Dice,
		}
		if e.Kind != q.Kind || !given[e.Kind] || e.Fighter == nil || *e.Fighter != q.Fighter {
			return fmt.Errorf("it does not answer question %s", q.ID)
		}
		return nil
	}
	u, _ := m.lastUndo()
	switch {
	case e.By != Referee || e.Question != "":
		return fmt.Errorf("a %v is the referee's, and answers nothing", e.Kind)
	case e.Kind == Correction && (e.Fighter == nil || seatOf(m.seats, *e.Fighter) < 0):
		return errors.New("it corrects no fighter")
	case e.Kind == Undo && (e.Undoes != u.entry || u.entry == 0):
		return fmt.Errorf("entry %d is not the one to undo", e.Undoes)
	case e.Kind == DiceSwitch && !slices.EqualFunc(e.Seats, m.seats, func(a, b Seat) bool { return slices.Equal(a.Fighters, b.Fighters) }):
		return errors.New("it moves fighters between seats")
	}
	return nil
}

func (m *Match[S, C, O]) checkSequel(e *Entry[S, C, O]) error {
	seats := m.seats
	if e.Kind == Start {
		seats = e.Seats
	}
	plays := e.Revealed != nil || e.Kind == Decision || e.Kind == RealThrow || e.Kind == DiceSwitch && m.round.began > 0 && e.Throws != nil
	var whole bool
	switch {
	case plays && e.State == nil:
		whole = e.Outcome == nil && len(e.Asks) == 1
	case plays || e.Kind >= Start && e.Kind <= Undo:
		whole = e.State != nil && (e.Outcome != nil) == plays && e.Result.Over() == (len(e.Asks) == 0)
	default:
		whole = e.State == nil && e.Outcome == nil && e.Asks == nil && e.Throws == nil
	}
	if !whole || e.Rounds < 0 || e.Revealed != nil && e.Kind != Choice {
		return fmt.Errorf("its state, outcome and questions are not those of a %v", e.Kind)
	}
	seen := map[int]bool{}
	for _, q := range e.Asks {
		sound := map[Kind]bool{Choice: true, Decision: len(q.Options) > 0, RealThrow: q.Throw.Dice.Len() > 0}
		if !sound[q.Kind] || (q.Kind == Choice) != (e.State != nil) || seen[q.Fighter] ||
			q.ID != questionID(e.N, q.Fighter) || q.Seat < 0 || q.Seat != seatOf(seats, q.Fighter) {
			return fmt.Errorf("question %.40q cannot be asked here", q.ID)
		}
		seen[q.Fighter] = true
	}
	if e.State != nil {
		return checkSeats(seats, m.game.Roster(*e.State))
	}
	return nil
}

// apply adds an entry that was read to the match.
func (m *Match[S, C, O]) apply(e *Entry[S, C, O], line []byte) {
	m.log, m.size = append(m.log, line), m.size+len(line)+1
	switch e.Kind {
	case Start:
		m.seats, m.seed, m.note = e.Seats, e.Seed, e.Note
	case DiceSwitch:
		m.seats = e.Seats
	case Choice:
		m.round.choices[*e.Fighter] = *e.Choice
	case Decision:
		m.round.decisions = append(m.round.decisions, decision{*e.Fighter, e.Option})
	case RealThrow, Correction, Ending, Undo:
	}
	if e.Question != "" {
		m.asked[e.Question] = asked{m.asked[e.Question].seat, true}
		m.open = slices.DeleteFunc(m.open, func(q Question) bool { return q.ID == e.Question })
	}
	if e.Revealed != nil {
		m.round.began, m.moved = e.N, e.N
	}
	for _, t := range e.Throws {
		if m.round.throws = append(m.round.throws, t); m.seed != nil && !t.Typed {
			_, _ = m.seed.Roll(t.Throw) // only to move the stream on
		}
	}
	if e.State != nil || e.Asks != nil {
		m.open = e.Asks
	}
	for _, q := range e.Asks {
		m.asked[q.ID] = asked{seat: q.Seat}
	}
	if e.State == nil {
		return
	}
	switch {
	case e.Kind == Undo && m.round.began == 0:
		m.undos = m.undos[:len(m.undos)-1]
	case e.Kind != Undo && e.Kind != Start:
		m.undos = append(m.undos, undo{e.N, m.stateAt})
	}
	m.state, m.stateAt, m.result, m.rounds, m.moved = *e.State, e.N, e.Result, e.Rounds, e.N
	m.round = round[C]{choices: map[int]C{}}
}
