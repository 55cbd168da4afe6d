package solve_test

import (
	"context"
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

func TestSimulationAgreesWithTheExactOdds(t *testing.T) {
	testkit.OnlyLong(t)
	agrees(t, duel.Game{}, duel.New(duelist(6, 12, 6), duelist(3, 9, 8)))
	agrees(t, oddduel.Game{}, oddMirror(3, 9, 6))
}

func agrees[S, C comparable, O any](t *testing.T, g solve.Game[S, C, O], s S) {
	best := testkit.Must(solve.Solve(t.Context(), g, s))
	want := testkit.Must(best.Play(t.Context(), best.Strategy(), solve.Random(g))).Odds()
	got := testkit.Must(solve.Simulate(t.Context(), solve.Simulation{Trials: 20_000, Seed: 1}, func(r dice.Roller) (solve.Trial, error) {
		return solve.Fight(r, g, s, best.Strategy(), solve.Random(g))
	}))
	for i, seen := range []solve.Interval{got.Win, got.Lose, got.Draw} {
		chance := []float64{want.Win, want.Lose, want.Draw}[i]
		assert.InDelta(t, chance, seen.Share, seen.High-seen.Low, "about four standard errors")
	}
	assert.InEpsilon(t, want.Rounds, got.Rounds, 0.02)
}

func toss(r dice.Roller) (solve.Trial, error) {
	roll, err := dice.D(4).Highest(r, dice.Label{})
	if roll.Value == 4 {
		return solve.Trial{}, err
	}
	return solve.Trial{Result: ruleset.Result{Ending: ruleset.Defeat, Winner: dice.Side(roll.Value - 1)}, Rounds: roll.Value}, err
}

func TestTheEstimateDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var progress []int
	sim := solve.Simulation{Trials: 1001, Seed: 7, Progress: func(done int) { progress = append(progress, done) }}
	one := testkit.Must(solve.Simulate(t.Context(), sim, toss))
	runtime.GOMAXPROCS(7)
	progress = nil
	assert.Equal(t, one, testkit.Must(solve.Simulate(t.Context(), sim, toss)))
	assert.IsIncreasing(t, progress)
	assert.Equal(t, 1001, progress[len(progress)-1])
	assert.InDelta(t, 0.25, one.Endless.Share, 0.05)
	sim.Seed++
	assert.NotEqual(t, one, testkit.Must(solve.Simulate(t.Context(), sim, toss)))
}

func TestTheIntervalIsWilsons(t *testing.T) {
	got := testkit.Must(solve.Simulate(t.Context(), solve.Simulation{Trials: 10}, func(dice.Roller) (solve.Trial, error) { return toss(dice.NewScript(2)) }))
	assert.InDeltaSlice(t, []float64{0.7225, 1, 0, 0.2775}, []float64{got.Win.Low, got.Win.High, got.Lose.Low, got.Lose.High}, 1e-4)
}

func TestASimulationStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	endless := solve.Simulation{Trials: solve.MaxTrials, Progress: func(int) { cancel() }}
	assert.ErrorIs(t, testkit.Err(solve.Simulate(ctx, endless, toss)), context.Canceled)
	broken := errors.New("broken")
	assert.ErrorIs(t, testkit.Err(solve.Simulate(t.Context(), endless, func(dice.Roller) (solve.Trial, error) { return solve.Trial{}, broken })), broken)
	assert.ErrorIs(t, testkit.Err(solve.Simulate(t.Context(), endless, nil)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(solve.Simulate(t.Context(), solve.Simulation{}, toss)), ruleset.ErrLimit)
}
