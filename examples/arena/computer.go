package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
)

// A computer chooses for the seats that no person has.
type computer[S, C any] struct {
	strategy solve.Strategy[S, C]
	observe  func(revealed map[int]C) // may be nil
}

// sideDice returns the nth set of dice for anything but the fight itself.
func sideDice(seed *dice.Seeded, n int) *dice.Seeded {
	if seed == nil {
		return dice.NewSeeded(rand.Uint64())
	}
	return seed.Fork(uint64(n))
}

// decide answers a question within a round. The computer fights to the finish and
// keeps its gear.
func decide(r *dice.Seeded, options []string) string {
	options = slices.DeleteFunc(options, func(o string) bool { return o == "disengage" || strings.HasPrefix(o, "sacrifice") })
	return options[rand.New(r).IntN(len(options))]
}

// A pair is a fight between two, which can be solved.
type pair[S, C comparable, O any] struct{ bout[S, C, O] }

func newPair[S, C comparable, O any](g match.Game[S, C, O], s S) fight {
	p := &pair[S, C, O]{bout[S, C, O]{game: g, state: s}}
	p.computer = p.opponent
	return p
}

// solve returns the solution and how a state is looked up in it, which is nil
// unless the fight had to be simplified.
func (p *pair[S, C, O]) solve(ctx context.Context, c *console, g solve.Game[S, C], s S) (*solve.Solution[S, C], func(S) S, error) {
	best, err := solve.Solve(ctx, g, s)
	tiring, tires := g.(interface{ Tireless(S) (bdp.Game, S) })
	if !errors.Is(err, ruleset.ErrLimit) || !tires {
		return best, nil, err
	}
	tireless, start := tiring.Tireless(s)
	g = any(tireless).(solve.Game[S, C])
	if g.Size(start) <= solve.MaxStates {
		c.warn("Solving without Fatigue, since with it the fight has too many states. This takes some seconds.")
	}
	best, err = solve.Solve(ctx, g, start)
	return best, func(s S) S { _, s = tiring.Tireless(s); return s }, err
}

// simple returns the strategy that a word names, if it needs no solving.
func simple[S, C any](g interface{ Choices(S, int) []C }, start S, play string) (solve.Strategy[S, C], error) {
	random := solve.Random(g)
	if play == "random" {
		return random, nil
	}
	named := func(c C) bool { return strings.EqualFold(fmt.Sprint(c), play) }
	if choices := g.Choices(start, 0); !slices.ContainsFunc(append(g.Choices(start, 1), choices...), named) {
		return nil, misuse("--play %s is no way to play and none of the choices %v", play, choices)
	}
	return func(s S, seat int) (solve.Mix[C], error) {
		choices := g.Choices(s, seat)
		if at := slices.IndexFunc(choices, named); at >= 0 {
			return solve.Always[S](choices[at])(s, seat)
		}
		return random(s, seat)
	}, nil
}

func (p *pair[S, C, O]) opponent(ctx context.Context, c *console, g match.Game[S, C, O], s S, play string) (*computer[S, C], error) {
	if play != "optimal" && play != "learner" {
		strategy, err := simple(g, s, play)
		return &computer[S, C]{strategy: strategy}, err
	}
	best, lookup, err := p.solve(ctx, c, g.(solve.Game[S, C]), s)
	if errors.Is(err, ruleset.ErrLimit) {
		c.warn("The computer plays at random: %v.", err)
		return &computer[S, C]{strategy: solve.Random(g)}, nil
	} else if err != nil {
		return nil, err
	}
	var learners [2]solve.Learner[S, C]
	return &computer[S, C]{
		strategy: func(s S, seat int) (solve.Mix[C], error) {
			if lookup != nil {
				s = lookup(s)
			}
			mix, err := learners[seat].Strategy(best)(s, seat) // optimal until it has observed
			if errors.Is(err, solve.ErrUnreached) {            // someone's slots have filled with Fatigue
				return solve.Random(g)(s, seat)
			}
			return mix, err
		},
		observe: func(revealed map[int]C) {
			if play == "learner" {
				learners[0].Observe(revealed[1])
				learners[1].Observe(revealed[0])
			}
		},
	}, nil
}

// A crowd is a fight between many.
type crowd[S, C, O any] struct {
	bout[S, C, O]
	rank func(C) int
}

// newCrowd has the computer pick at random among the choices that rank highest.
func newCrowd[S, C, O any](g match.Game[S, C, O], s S, rank func(C) int) fight {
	cr := &crowd[S, C, O]{bout[S, C, O]{game: g, state: s}, rank}
	cr.computer = func(_ context.Context, _ *console, _ match.Game[S, C, O], _ S, play string) (*computer[S, C], error) {
		if play != "random" {
			return nil, misuse("--play %s is for a fight between two", play)
		}
		return &computer[S, C]{strategy: solve.Random(cr)}, nil
	}
	return cr
}

func (cr *crowd[S, C, O]) Choices(s S, fighter int) []C {
	choices := cr.game.Choices(s, fighter)
	top := cr.rank(slices.MaxFunc(choices, func(a, b C) int { return cr.rank(a) - cr.rank(b) }))
	return slices.DeleteFunc(choices, func(c C) bool { return cr.rank(c) < top })
}

func (*crowd[S, C, O]) odds(context.Context, *console, string) error {
	return misuse("odds are for a fight between two")
}
