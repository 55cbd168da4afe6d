package match

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/ruleset"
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
	if e.Format > Format {
		return nil, ErrNewer
	}
	if e.N != len(m.log)+1 {
		return nil, fmt.Errorf("it is numbered %d", e.N)
	}
	if (e.Kind == Start) != (e.N == 1) {
		return nil, errors.New("a match starts in its first entry, and only there")
	}
	if err := m.checkCall(e); err != nil {
		return nil, err
	}
	return e, m.checkSequel(e)
}

func (m *Match[S, C, O]) checkCall(e *Entry[S, C, O]) error {
	if e.Kind <= RealThrow {
		q, err := m.openQuestion(e.By, e.Question)
		if err != nil {
			return err
		}
		given := [...]bool{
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
	case e.Kind == DiceSwitch && !sameFighters(e.Seats, m.seats):
		return errors.New("it moves fighters between seats")
	case e.Kind == Ruling && (m.round.began > 0 || slices.ContainsFunc(e.Kept, m.unsealed)):
		return errors.New("it keeps a choice that is not sealed")
	case e.Kind == Withdrawal && (e.Fighter == nil || m.unsealed(*e.Fighter)):
		return errors.New("it withdraws no sealed choice")
	case e.Kind == Reveal && (!m.allChosen() || e.Revealed == nil):
		return errors.New("it reveals a round that is not ready")
	case e.Kind == Hiding && e.Hidden == nil:
		return errors.New("it does not say who is hidden")
	}
	return nil
}

func (m *Match[S, C, O]) unsealed(fighter int) bool {
	_, chosen := m.round.choices[fighter]
	return !chosen || m.round.began > 0
}

// whole reports whether an entry has the state, outcome and questions of its kind.
func (m *Match[S, C, O]) whole(e *Entry[S, C, O]) bool {
	resumes := e.Kind == DiceSwitch && m.round.began > 0 && e.Throws != nil
	plays := e.Revealed != nil || e.Kind == Decision || e.Kind == RealThrow || resumes
	setsState := e.Kind >= Start && e.Kind <= Undo || e.Kind == Ruling
	switch {
	case e.Rounds < 0, e.Revealed != nil && e.Kind != Choice && e.Kind != Reveal, e.Kept != nil && e.Kind != Ruling:
		return false
	case e.Seats != nil && e.Kind != Start && e.Kind != DiceSwitch && e.Kind != Ruling && e.Kind != Undo:
		return false
	case plays && e.State == nil:
		return e.Outcome == nil && len(e.Asks) == 1
	case plays || setsState:
		// With everyone away at a duel, nobody is asked in a fight that goes on.
		mayWait := max(m.format, e.Format) > 1
		asks := len(e.Asks) > 0
		return e.State != nil && (e.Outcome != nil) == plays && (asks != e.Result.Over() || !asks && mayWait)
	case e.Kind == Withdrawal:
		return e.State == nil && e.Outcome == nil && len(e.Asks) == 1 && e.Asks[0].Fighter == *e.Fighter
	default:
		return e.State == nil && e.Outcome == nil && e.Asks == nil && e.Throws == nil
	}
}

func (m *Match[S, C, O]) checkSequel(e *Entry[S, C, O]) error {
	if !m.whole(e) {
		return fmt.Errorf("its state, outcome and questions are not those of a %v", e.Kind)
	}
	seats := m.seatsAfter(e)
	betweenRounds := e.State != nil || e.Kind == Withdrawal
	seen := map[int]bool{}
	for _, q := range e.Asks {
		sound := q.Kind == Choice || q.Kind == Decision && len(q.Options) > 0 || q.Kind == RealThrow && q.Throw.Dice.Len() > 0
		addressed := q.ID == questionID(e.N, q.Fighter) && q.Seat >= 0 && q.Seat == seatOf(seats, q.Fighter)
		if !sound || !addressed || (q.Kind == Choice) != betweenRounds || seen[q.Fighter] {
			return fmt.Errorf("question %.40q cannot be asked here", q.ID)
		}
		seen[q.Fighter] = true
	}
	if e.State != nil {
		return checkSeats(seats, m.game.Roster(*e.State))
	}
	return nil
}

func (m *Match[S, C, O]) seatsAfter(e *Entry[S, C, O]) []Seat {
	if e.Seats != nil {
		return e.Seats
	}
	return m.seats
}

// apply adds an entry that was read to the match.
func (m *Match[S, C, O]) apply(e *Entry[S, C, O], line []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.log = append(m.log, line)
	m.size += len(line) + 1
	m.format = max(m.format, e.Format)
	if e.Hidden != nil {
		m.hidden = e.Hidden
	}
	m.applyCall(e)
	m.applyRound(e)
	m.applyQuestions(e)
	if e.State != nil {
		m.applyState(e)
	}
	m.seats = m.seatsAfter(e)
}

func (m *Match[S, C, O]) applyCall(e *Entry[S, C, O]) {
	switch e.Kind {
	case Start:
		m.seed = e.Seed
		m.note = e.Note
	case Choice:
		m.round.choices[*e.Fighter] = *e.Choice
	case Decision:
		m.round.decisions = append(m.round.decisions, decision{*e.Fighter, e.Option})
	case Withdrawal:
		delete(m.round.choices, *e.Fighter)
	default:
	}
}

// applyRound notes what an entry adds to the round being played.
func (m *Match[S, C, O]) applyRound(e *Entry[S, C, O]) {
	if e.Revealed != nil {
		m.round.began = e.N
		m.moved = e.N
		m.whats[e.N] = m.roundWord(m.rounds + 1)
	}
	for _, t := range e.Throws {
		m.round.throws = append(m.round.throws, t)
		if m.seed != nil && !t.Typed {
			_, _ = m.seed.Roll(t.Throw) // only to move the stream on
		}
	}
	if m.round.began > 0 {
		m.round.told = append(m.round.told, e.Events...)
		m.memo = new(memo[C])
	}
}

func (m *Match[S, C, O]) roundWord(n int) string {
	return strings.ToLower(m.roundName()) + " " + strconv.Itoa(n)
}

func (m *Match[S, C, O]) applyQuestions(e *Entry[S, C, O]) {
	if e.Question != "" {
		m.asked[e.Question] = asked{m.asked[e.Question].seat, true}
		m.open = slices.DeleteFunc(m.open, func(q Question) bool { return q.ID == e.Question })
	}
	switch {
	case e.Kind == Withdrawal:
		m.open = append(m.open, e.Asks...)
	case e.State != nil || e.Asks != nil:
		m.open = e.Asks
	}
	for _, q := range e.Asks {
		m.asked[q.ID] = asked{seat: q.Seat}
	}
}

func (m *Match[S, C, O]) applyState(e *Entry[S, C, O]) {
	maps.Copy(m.names, ruleset.Names(m.game.Roster(*e.State)))
	switch e.Kind {
	case Start:
	case Undo:
		u, _ := m.lastUndo()
		for n := u.from; n <= u.entry || m.round.began > 0 && n < e.N; n++ {
			m.undone[n] = true
		}
		if m.round.began == 0 {
			m.undos = m.undos[:len(m.undos)-1]
		}
	default:
		m.whats[e.N] = m.what(e)
		m.undos = append(m.undos, undo{entry: e.N, from: cmp.Or(m.round.began, e.N), before: m.stateAt, seats: m.seats})
	}
	kept := map[int]C{}
	for _, fighter := range e.Kept {
		kept[fighter] = m.round.choices[fighter]
	}
	m.round = round[C]{choices: kept}
	m.state = *e.State
	m.stateAt = e.N
	m.moved = e.N
	m.result = e.Result
	m.rounds = e.Rounds
	m.memo = new(memo[C])
}

// what says what an Undo of an entry would take back.
func (m *Match[S, C, O]) what(e *Entry[S, C, O]) string {
	switch e.Kind {
	case Correction:
		return "the correction of " + m.names[*e.Fighter]
	case Ending:
		return "the ending"
	case Ruling:
		if e.What == "" {
			return "the last ruling"
		}
		return fmt.Sprintf("the ruling %.60q", e.What)
	default:
		return m.roundWord(e.Rounds)
	}
}
