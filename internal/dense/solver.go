package dense

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// Rounding is the most that an answer is off through arithmetic alone.
const Rounding = 1e-9

// A Solver remembers all that it has worked out, for the next question about the same
// fight. It is not safe for concurrent use.
type Solver[S, C comparable] struct {
	game    Game[S, C]
	walker  *walk.Walker
	points  map[S]*point[S, C]
	bodies  [2]bodies
	scratch S
	nothing []C // the one choice of a point where none is made
	memory  int

	stack   []*frame[S, C]
	depth   int32
	sweeps  int
	opening float64 // the value of the opener of the loop that is being settled

	// For one question.
	ctx   context.Context
	limit int
	work  int
	err   error
}

// New returns a Solver that knows nothing yet.
func New[S, C comparable](g Game[S, C]) *Solver[S, C] {
	s := &Solver[S, C]{game: g, walker: &walk.Walker{ByReading: true}, points: map[S]*point[S, C]{}, nothing: make([]C, 1)}
	for seat := range s.bodies {
		s.bodies[seat].index = map[Body]int32{}
	}
	return s
}

// spend counts a piece of work, and notes the first reason to stop.
func (s *Solver[S, C]) spend(err error) {
	s.work++
	if err == nil && s.work%512 == 0 {
		err = walk.Expired(s.ctx)
	}
	if err == nil && s.memory > s.limit {
		err = fmt.Errorf("the fight is %w of %d bytes", ruleset.ErrLimit, s.limit)
	}
	s.err = cmp.Or(s.err, err)
}

// An Answer is the fate of a state, and of each choice if one is to be made there.
type Answer[C any] struct {
	Fate
	Seat    int // who chooses, or -1
	Choices []C
	Fates   []Fate
	Error   float64 // the most that any Win is off
	Exact   bool
}

// Solve answers for a state, to within tolerance if time and memory allow. If they run
// out after a rougher answer, it returns that.
//
// Room for Fatigue never hurts. So a fight in which seat 0 has little and seat 1 no
// end of it is no better for seat 0 than the real one, and the reverse is no worse.
// Solve allows more and more room until the two are close.
func (s *Solver[S, C]) Solve(ctx context.Context, state S, tolerance float64, memory int) (Answer[C], error) {
	if err := s.game.Check(&state); err != nil {
		return Answer[C]{}, err
	}
	s.ctx = ctx
	s.limit = memory
	s.err = nil
	var actual pair
	var room [2]int
	for seat := range room {
		room[seat] = s.game.Room(&state, seat)
		c := s.game.Take(&state, seat)
		actual.bodies[seat] = s.bodies[seat].number(c.Body)
		actual.fatigue[seat] = c.Fatigue
	}
	start := s.intern(new(point[S, C]), &state)
	var best Answer[C]
	for allowed := 2; ; allowed++ {
		few, many := actual.fatigue, actual.fatigue
		for seat := range room {
			if room[seat] > allowed {
				few[seat] += room[seat] - allowed
				many[seat] = tireless
			}
		}
		low := s.answer(start, pair{actual.bodies, [2]int{few[0], many[1]}})
		high := s.answer(start, pair{actual.bodies, [2]int{many[0], few[1]}})
		if s.err != nil {
			s.abandon()
			if best.Error > 0 {
				return best, nil
			}
			return best, s.err
		}
		best = between(low, high, few == many)
		if best.Exact || best.Error <= tolerance {
			return best, nil
		}
	}
}

// abandon forgets the frames that were being solved.
func (s *Solver[S, C]) abandon() {
	for _, f := range s.stack[:s.depth] {
		s.cell(f.point, f.pair).mark = 0
	}
	s.depth = 0
}

func (s *Solver[S, C]) answer(p *point[S, C], at pair) Answer[C] {
	a := Answer[C]{Seat: -1}
	if p.over != nil {
		a.Fate = *p.over
		return a
	}
	s.meet(&frame[S, C]{options: make([]option, 1)}, p, at, 1)
	a.Fate = *s.cell(p, at)
	if !p.Chooses || s.err != nil {
		return a
	}
	root := frame[S, C]{point: p, pair: at}
	s.expand(&root, true)
	a.Seat = p.Subject
	a.Choices = slices.Clone(s.row(p, at.bodies[a.Seat], at.fatigue[a.Seat]).choices)
	for _, o := range root.options {
		a.Fates = append(a.Fates, o.settled)
	}
	return a
}

// between returns the middle of two bounds.
func between[C any](low, high Answer[C], exact bool) Answer[C] {
	a := Answer[C]{Seat: low.Seat, Choices: low.Choices, Exact: exact}
	middle := func(low, high *Fate) (f Fate) {
		f.add(0.5, low)
		f.add(0.5, high)
		// The bounds are on Value. They are on Win as far as every fight has a winner.
		off := math.Abs(high.Value()-low.Value()) / 4
		if !exact {
			off += max(0, 1-low.Win-low.Lose, 1-high.Win-high.Lose)
		}
		a.Error = max(a.Error, off+Rounding)
		return f
	}
	a.Fate = middle(&low.Fate, &high.Fate)
	for i := range low.Fates {
		a.Fates = append(a.Fates, middle(&low.Fates[i], &high.Fates[i]))
	}
	return a
}
