package solve_test

import (
	"context"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

var patient = solve.Budget{Time: time.Hour, Memory: 1 << 30}

func TestPastTheBudgetTheOddsAreSimulated(t *testing.T) {
	for _, budget := range []solve.Budget{{Calls: 1000}, {Memory: 1 << 10}} {
		v := testkit.Must(solve.NewOpponent(duel.Game{}, nil).Think(t.Context(), duelMirror(6, 12, 6), budget))
		assert.Equal(t, solve.Simulated, v.Method)
		assert.InDelta(t, v.Lose, v.Win, 4*v.Error)
	}
	v := testkit.Must(solve.NewOpponent(duel.Game{}, nil).Think(t.Context(), duelMirror(999, 999, 100), solve.Budget{Time: 100 * time.Millisecond}))
	assert.Equal(t, solve.Simulated, v.Method)
	assert.Positive(t, v.Error)
}

func TestAnOpponentPlaysBetterOnceItHasThought(t *testing.T) {
	s, o := duelMirror(6, 12, 6), solve.NewOpponent(duel.Game{}, nil)
	assert.InDelta(t, 1.0/3, testkit.Must(o.Strategy()(s, 0))[1].Chance, 1e-9)
	v := testkit.Must(o.Think(t.Context(), s, patient))
	assert.Equal(t, solve.Exact, v.Method)
	assert.Equal(t, v.Mix[0], testkit.Must(o.Strategy()(s, 0)))
	assert.Equal(t, v.Odds, o.Solution().Odds())
}

// rigged embeds the duel, and has seat 0 always win.
type rigged struct{ duel.Game }

func (rigged) Play(_ dice.Roller, _ ruleset.Ask, s duel.State, _ map[int]duel.Action) (duel.State, duel.Outcome, error) {
	s.Fighters[1].Status = ruleset.Out
	s.Result = ruleset.ResultOf(ruleset.Up, ruleset.Out)
	return s, duel.Outcome{}, nil
}

func TestAnEmbeddedGameIsSolvedByItsOwnRounds(t *testing.T) {
	assert.InDelta(t, 1, testkit.Must(solve.Solve(t.Context(), rigged{}, duelMirror(6, 12, 6))).Odds().Win, 1e-12)
}

func TestZeroValuesAreErrors(t *testing.T) {
	var zero solve.Solution[duel.State, duel.Action]
	s, random := duelMirror(1, 1, 4), solve.Random(duel.Game{})
	assert.Zero(t, zero.Odds())
	assert.ErrorIs(t, testkit.Err(zero.At(s)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(zero.Play(t.Context(), random, random)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(zero.Reply(t.Context(), 0, random)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(new(solve.Learner[duel.State, duel.Action]).Strategy(nil)(s, 0)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(solve.Random[duel.State, duel.Action](nil)(s, 0)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(solve.Solve(t.Context(), (*duel.Game)(nil), s)), solve.ErrGame)
	nobody := solve.NewOpponent[duel.State, duel.Action, duel.Outcome](nil, nil)
	assert.ErrorIs(t, testkit.Err(nobody.Think(t.Context(), s, patient)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(nobody.Strategy()(s, 0)), solve.ErrGame)
	assert.ErrorIs(t, testkit.Err(solve.Forecast(t.Context(), solve.Simulation{Trials: 1}, nil)), solve.ErrGame)
}

func TestAPanicReachesTheCaller(t *testing.T) {
	assert.PanicsWithValue(t, "boom", func() {
		_, _ = solve.Simulate(t.Context(), solve.Simulation{Trials: 1000}, func(dice.Roller) (solve.Trial, error) { panic("boom") })
	})
}

// lateContext has a deadline that has passed, and a timer that never fires, as under js/wasm.
type lateContext struct{ context.Context }

func (lateContext) Deadline() (time.Time, bool) { return time.Unix(1, 0), true }

func TestADeadlineNeedsNoTimer(t *testing.T) {
	assert.ErrorIs(t, testkit.Err(solve.Solve(lateContext{t.Context()}, duel.Game{}, duelMirror(6, 12, 6))), context.DeadlineExceeded)
}

func TestForecastCountsWhoFalls(t *testing.T) {
	p := testkit.Must(solve.Forecast(t.Context(), solve.Simulation{Trials: 4000, Seed: 1}, func(r dice.Roller) (solve.Aftermath, error) {
		roll, err := dice.D(4).Highest(r, dice.Label{})
		status := []ruleset.Status{1: ruleset.Up, ruleset.Fled, ruleset.Out, ruleset.Dead}[roll.Value]
		roster := testkit.Pair(ruleset.Character{Status: status}, ruleset.Character{Status: ruleset.Dead})
		return solve.Aftermath{Trial: solve.Trial{Result: fight.ResultAmong(roster), Rounds: roll.Value}, Roster: roster}, err
	}))
	assert.InDeltaSlice(t, []float64{0.25, 0.5, 0.5, 1}, []float64{p.Win.Share, p.AnyDies.Share, p.Fighters[0].Falls.Share, p.Fighters[1].Dies.Share}, 0.03)
	assert.InDelta(t, 1.96*math.Sqrt(1.25/4000), p.RoundsError, 0.002)
}
