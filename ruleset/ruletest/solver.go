package ruletest

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

// TestSolver checks that a game's steps, if it is a solve.Stepper, give each pair of choices the same odds
// from a state as its Play does. A game with no such shortcut passes.
func TestSolver[S, C comparable, O any](g solve.Game[S, C, O], s S) error {
	stepper, ok := g.(solve.Stepper[S, C])
	if !ok || !stepper.StepsFit(g) || g.Result(s).Over() {
		return nil
	}
	for _, a := range g.Choices(s, 0) {
		for _, b := range g.Choices(s, 1) {
			if err := compareSteps(g, stepper, s, a, b); err != nil {
				return fmt.Errorf("%v against %v: %w", a, b, err)
			}
		}
	}
	return nil
}

func compareSteps[S, C comparable, O any](g solve.Game[S, C, O], stepper solve.Stepper[S, C], s S, a, b C) error {
	roster := g.Roster(s)
	first := func(d ruleset.Decision) (string, error) { return d.Options[0], nil }
	whole, errWhole := odds.ByReading(context.Background(), func(r dice.Roller) (S, error) {
		next, _, err := g.Play(r, first, s, map[int]C{roster[0].ID: a, roster[1].ID: b})
		return next, err
	})
	stepped, errStepped := odds.ByReading(context.Background(), func(r dice.Roller) (S, error) {
		next, steps, err := stepper.Begin(r, s, a, b)
		for i := 0; i < len(steps) && steps[i] != 0 && err == nil; i++ {
			next, err = stepper.Step(r, next, steps[i])
		}
		return next, err
	})
	gaps := map[S]float64{}
	for _, e := range whole {
		gaps[e.Value] += e.Chance.Float()
	}
	for _, e := range stepped {
		gaps[e.Value] -= e.Chance.Float()
	}
	for next, gap := range gaps {
		if math.Abs(gap) > 1e-12 {
			return cmp.Or(errWhole, errStepped, fmt.Errorf("the steps are off by %v on the chance of %s", gap, text(next)))
		}
	}
	return cmp.Or(errWhole, errStepped)
}
