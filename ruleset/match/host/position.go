package host

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A position is what the entries of a log add up to, and all that Undo puts back. Its maps and slices
// are never changed in place, so an earlier one stays as it was.
type position struct {
	at      *entry // with the state
	origin  *entry // the last with a state that no round led to, from which the computer learns
	result  ruleset.Result
	rounds  int
	unasked int // the rounds in a row in which nobody had a choice
	seats   []match.Seat
	open    []asking
	choices map[int]*sealed

	// Of a round or a ruling that is waiting for an answer.
	parts     []*entry // its entries so far
	throws    []dice.Record
	decisions []decision
	pause     func() (*pause, error)
}

// A sealed is one fighter's choice.
type sealed struct {
	by    *entry
	value func() (any, error)
}

// spoiled reports whether a choice was made against an enemy's, and has been seen.
func (c *sealed) spoiled() bool {
	if c.by.shownIn == nil {
		return false
	}
	sc, err := c.by.shownIn.before.scene()
	if err != nil {
		return true // to ask again is the safer
	}
	sides := map[dice.Side]bool{}
	for id := range c.by.shownIn.Revealed {
		sides[sc.member(id).Side] = true
	}
	return len(sides) > 1
}

type decision struct {
	fighter int
	option  string
}

func (p *position) waiting() bool { return len(p.parts) > 0 }

// revealed reports whether the choices of a round that is waiting have been turned over.
func (p *position) revealed() bool { return p.waiting() && p.parts[0].Revealed != nil }

func (p *position) sealed(fighter int) bool { return p.choices[fighter] != nil && !p.revealed() }

func (p *position) seatsAfter(e *entry) []match.Seat {
	if e.Seats != nil {
		return e.Seats
	}
	return p.seats
}

// A step is one thing that Undo can take back: an entry, and any that followed it unasked.
type step struct {
	entry  int
	before position
}

// apply adds an entry that has been checked to the match.
func (m *Match) apply(e *entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.format = max(m.format, e.Format)
	m.prepare(e)
	m.log = append(m.log, e)
	m.size += len(e.line) + 1
	m.applyLasting(e)
	e.step = m.isStep(e)
	if e.step {
		m.steps = append(m.steps, step{e.N, m.position})
	}
	if e.Kind == match.Undo {
		m.applyUndo(e)
	}
	m.applyRound(e)
	if e.State != nil {
		m.applyState(e)
	}
	m.applyQuestions(e)
	m.seats = m.seatsAfter(e)
}

// prepare gives an entry the functions that decode it.
func (m *Match) prepare(e *entry) {
	e.format = m.format
	e.before = m.at
	e.story = sync.OnceValues(func() (ruleset.Account, error) { return m.storyOf(e) })
	seats := m.seatsAfter(e)
	if e.State != nil {
		e.scene = sync.OnceValues(func() (*scene, error) { return m.sceneOf(e, seats) })
	}
}

// applyLasting notes what no Undo takes back.
func (m *Match) applyLasting(e *entry) {
	if e.Kind == match.Start && e.Seed != nil {
		stream := *e.Seed
		m.seed = &stream
	}
	for _, t := range e.Throws {
		if m.seed != nil && !t.Typed {
			_, _ = m.seed.Roll(t.Throw) // only to move the stream on
		}
	}
	if e.Hidden != nil {
		m.hidden = e.Hidden
	}
	for id, text := range e.Notes {
		m.notes[id] = sync.OnceValues(func() (note, error) { return readNote(text) })
	}
	if e.Seats == nil {
		return
	}
	for id, at := range m.left {
		m.left[id] = cmp.Or(at, e.N)
	}
	for _, seat := range e.Seats {
		for _, id := range seat.Fighters {
			m.left[id] = 0
		}
	}
}

// isStep reports whether Undo takes an entry back by itself. One that waited for nobody would only be
// played again at once.
func (m *Match) isStep(e *entry) bool {
	switch e.Kind {
	case match.Start, match.Undo, match.Hiding, match.Reveal:
		return false
	case match.DiceSwitch:
		return e.Throws != nil && len(m.open) > 0
	case match.Ending:
		return len(m.open) > 0 || m.unasked == 0
	}
	return !e.Returns
}

func (m *Match) applyUndo(e *entry) {
	first := len(m.steps) - 1
	for m.steps[first].entry > e.Undoes {
		first--
	}
	last := m.steps[first]
	e.what = func() ruleset.Event { return m.describeStep(last, e.format) }
	// Before format 4, an undo went back to the start of a round.
	for e.format < formatOfStories && first > 0 && m.steps[first-1].before.at == last.before.at {
		first--
	}
	for _, undone := range m.log[m.steps[first].entry-1 : e.N-1] {
		onlySealed := undone.State == nil && undone.Asks == nil || undone.Kind == match.Withdrawal
		lasting := undone.Kind == match.Undo || undone.Kind == match.Hiding
		undone.undone = undone.undone || !lasting && (e.format >= formatOfStories || !onlySealed)
	}
	seats := m.seats
	m.position = m.steps[first].before
	m.seats = seats
	e.restores = m.at
	m.steps = m.steps[:first]
	m.choices = maps.Clone(m.choices)
	for _, q := range e.Asks {
		if q.Kind == match.Choice && m.choices[q.Fighter] != nil {
			void := m.choices[q.Fighter].by
			void.undone = void.undone || void.Kind == match.Choice && e.format >= formatOfStories
			delete(m.choices, q.Fighter)
		}
	}
	m.moved = e.N
}

// applyRound notes what an entry adds to the round being played.
func (m *Match) applyRound(e *entry) {
	if e.Choice != nil || e.Kind == match.Withdrawal {
		m.choices = maps.Clone(m.choices)
		delete(m.choices, *e.Fighter)
	}
	if e.Choice != nil {
		m.choices[*e.Fighter] = &sealed{e, sync.OnceValues(e.choice)}
	}
	if e.Revealed != nil {
		for _, choice := range m.choices {
			choice.by.shownIn = e
		}
	}
	if e.Kind == match.Decision {
		m.decisions = append(slices.Clip(m.decisions), decision{*e.Fighter, e.Option})
	}
	waits := e.State == nil && e.Asks != nil && e.Kind != match.Withdrawal && e.Kind != match.Undo
	if !waits {
		return
	}
	m.moved = e.N
	m.parts = append(slices.Clip(m.parts), e)
	m.throws = slices.Concat(m.throws, e.Throws)
	p := m.position
	m.pause = sync.OnceValues(func() (*pause, error) {
		if e.paused != nil {
			return e.paused, nil
		}
		return p.replay()
	})
}

// choice decodes the choice that an entry seals.
func (e *entry) choice() (any, error) {
	sc, err := e.before.scene()
	if err != nil {
		return nil, err
	}
	return sc.readChoice(e.Choice, e.format, *e.Fighter)
}

func (m *Match) applyState(e *entry) {
	next := position{at: e, result: e.Result, rounds: e.Rounds, seats: m.seats, choices: map[int]*sealed{}}
	next.origin = e
	if e.Outcome != nil {
		next.origin = m.origin
	}
	if e.Outcome != nil && len(m.choices) == 0 {
		next.unasked = m.unasked + 1
	}
	for _, fighter := range e.Kept {
		if m.choices[fighter] != nil {
			next.choices[fighter] = m.choices[fighter]
		}
	}
	next.pause = sync.OnceValues(func() (*pause, error) {
		sc, err := e.scene()
		return &pause{scene: sc}, err
	})
	m.position = next
	m.moved = e.N
}

func (m *Match) applyQuestions(e *entry) {
	if e.Question != "" {
		m.asked[e.Question] = asked{m.asked[e.Question].seat, true}
		m.open = slices.DeleteFunc(slices.Clone(m.open), func(q asking) bool { return q.ID == e.Question })
	}
	switch {
	case e.Kind == match.Withdrawal:
		m.open = slices.Concat(m.open, e.Asks)
	case e.State != nil || e.Asks != nil || e.Kind == match.Undo:
		m.open = e.Asks
	}
	for _, q := range e.Asks {
		m.asked[q.ID] = asked{seat: q.Seat}
	}
}

// asked is what is remembered of every question, to tell a repeat from a mistake.
type asked struct {
	seat     int
	answered bool
}

// openQuestion returns a question that a seat may answer now.
func (m *Match) openQuestion(seat int, id string) (asking, error) {
	was, known := m.asked[id]
	at := slices.IndexFunc(m.open, func(q asking) bool { return q.ID == id })
	closed := match.ErrStale
	switch {
	case !known:
		return asking{}, fmt.Errorf("%w: %.40q", match.ErrQuestion, id)
	case seat != was.seat && seat != match.Referee:
		return asking{}, fmt.Errorf("%w: question %s is for seat %d", match.ErrSeat, id, was.seat)
	case was.answered:
		closed = match.ErrAnswered
	case at >= 0:
		return m.open[at], nil
	}
	if m.result.Over() {
		return asking{}, fmt.Errorf("%w, and question %s is %w", ruleset.ErrOver, id, closed)
	}
	return asking{}, fmt.Errorf("question %s is %w", id, closed)
}
