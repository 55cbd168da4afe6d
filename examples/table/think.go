package main

import (
	"context"
	"errors"
	"slices"
	"sync"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
)

// A solution can take hundreds of megabytes, so the server solves one fight at a
// time, keeps few, and stops well short of solve.MaxStates.
const maxSolutions, maxStates = 4, 12_000

// A chance is a point on the chart, for seat 0.
type chance struct {
	Win  float64 `json:"win"`
	Lose float64 `json:"lose"`
}

type solver struct {
	turn sync.Mutex // held while solving
	mu   sync.Mutex
	kept []solved // the most recently used last
}

type solved struct {
	of       fight
	solution any
}

// keep notes a fight's new solution, or with nil returns the one that it has.
func (s *solver) keep(f fight, solution any) any {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at := slices.IndexFunc(s.kept, func(k solved) bool { return k.of == f }); at >= 0 {
		if solution == nil {
			solution = s.kept[at].solution
		}
		s.kept = slices.Delete(s.kept, at, at+1)
	}
	if solution != nil {
		s.kept = append(slices.Delete(s.kept, 0, max(0, len(s.kept)+1-maxSolutions)), solved{f, solution})
	}
	return solution
}

// position looks a state up, and solves from it if need be, as after a correction.
func (f *typedFight[S, C, O]) position(ctx context.Context, sv *solver, s S) (solve.Position[C], error) {
	g := f.match.Game().(solve.Game[S, C])
	if tiring, ok := g.(interface{ Tireless(S) (bdp.Game, S) }); ok {
		tireless, start := tiring.Tireless(s)
		g, s = any(tireless).(solve.Game[S, C]), start
	}
	if best, ok := sv.keep(f, nil).(*solve.Solution[S, C]); ok {
		if p, err := best.At(s); err == nil {
			return p, nil
		}
	}
	if g.Size(s) > maxStates && !f.match.Game().Result(s).Over() {
		return solve.Position[C]{}, ruleset.ErrLimit
	}
	sv.turn.Lock()
	defer sv.turn.Unlock()
	best, err := solve.Solve(ctx, g, s)
	if err != nil {
		return solve.Position[C]{}, err
	}
	sv.keep(f, best)
	return best.At(s)
}

func (f *typedFight[S, C, O]) think(ctx context.Context, sv *solver, changed func()) error {
	for {
		f.mu.Lock()
		v, err := f.catchUp(1)
		unknown := slices.DeleteFunc(slices.Clone(f.states), func(s S) bool { _, known := f.chances[s]; return known })
		f.mu.Unlock()
		mine := slices.IndexFunc(v.Questions, func(q match.Question) bool { return f.note.Computer && q.Seat == 1 && q.Kind != match.RealThrow })
		switch {
		case err != nil:
		case len(unknown) > 0:
			err = f.chart(ctx, sv, unknown)
		case mine >= 0:
			err = f.move(ctx, sv, v.State, v.Questions[mine])
		default:
			return nil
		}
		// The referee may have got there first.
		if err != nil && !errors.Is(err, match.ErrStale) && !errors.Is(err, match.ErrAnswered) {
			return err
		}
		changed()
	}
}

func (f *typedFight[S, C, O]) chart(ctx context.Context, sv *solver, states []S) error {
	for _, s := range states {
		var c *chance
		if p, err := f.position(ctx, sv, s); err == nil {
			c = &chance{p.Win, p.Lose}
		} else if !errors.Is(err, ruleset.ErrLimit) {
			return err
		}
		f.mu.Lock()
		f.chances[s] = c
		f.mu.Unlock()
	}
	return nil
}

// move plays the best mix, or at random in a fight too large to solve.
func (f *typedFight[S, C, O]) move(ctx context.Context, sv *solver, s S, q match.Question) error {
	if q.Kind == match.Decision {
		_, err := f.match.Answer(1, q.ID, q.Options[0]) // a dodger takes advantage
		return err
	}
	strategy := solve.Random(f.match.Game())
	if p, err := f.position(ctx, sv, s); err == nil {
		strategy = func(S, int) (solve.Mix[C], error) { return p.Mix[1], nil }
	} else if !errors.Is(err, ruleset.ErrLimit) {
		return err
	}
	choice, err := strategy.Choose(dice.Crypto(), s, 1)
	if err == nil {
		_, err = f.match.Choose(1, q.ID, choice)
	}
	return err
}
