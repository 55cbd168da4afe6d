package solve_test

import (
	"context"
	"errors"
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/solve"
)

func duelist(hp, str, die int) duel.Fighter {
	return duel.Fighter{Character: ruleset.New("", hp, str, 10, 10), Weapon: ruleset.Weapon{Dice: dice.D(die)}}
}

func duelMirror(hp, str, die int) duel.State {
	return duel.New(duelist(hp, str, die), duelist(hp, str, die))
}

func oddMirror(hp, str, die int) oddduel.State {
	f := oddduel.Fighter{Character: ruleset.New("", hp, str, 10, 10), Weapon: ruleset.Weapon{Dice: dice.D(die)}}
	return oddduel.New(f, f)
}

// A toy is a game of one-off rules. Its states are 0 and up while it goes on.
type toy struct {
	choices, size int
	next          func(r dice.Roller, s, a, b int) (int, error)
}

const firstWins, secondWins = -1, -2

func (g toy) Choices(int, int) []int { return []int{0, 1, 2, 3, 4, 5, 6, 7, 8}[:g.choices] }
func (g toy) Play(r dice.Roller, _ ruleset.Ask, s int, choices map[int]int) (int, struct{}, error) {
	next, err := g.next(r, s, choices[0], choices[1])
	return next, struct{}{}, err
}

func (toy) Roster(s int) []ruleset.Member {
	status := map[int][2]ruleset.Status{firstWins: {1: ruleset.Dead}, secondWins: {0: ruleset.Out}}[s]
	return testkit.Pair(ruleset.Character{Status: status[0]}, ruleset.Character{Status: status[1]})
}

func (g toy) Result(s int) ruleset.Result { return fight.ResultAmong(g.Roster(s)) }
func (g toy) Size(int) int                { return g.size }

// wins ends a toy, won by seat 0 with a chance in ten.
func wins(r dice.Roller, tenths int) (int, error) {
	roll, err := dice.D(10).Highest(r, dice.Label{})
	if roll.Value <= tenths {
		return firstWins, err
	}
	return secondWins, err
}

func TestAGameSolvedOnPaper(t *testing.T) {
	g := toy{choices: 2, next: func(r dice.Roller, _, a, b int) (int, error) { return wins(r, [2][2]int{{9, 3}, {4, 6}}[a][b]) }}
	best := testkit.Must(solve.Solve(t.Context(), g, 0))
	p := testkit.Must(best.At(0))
	assert.InDeltaSlice(t, []float64{0.25, 0.375, 0.525, 0.475, 1},
		[]float64{p.Mix[0][0].Chance, p.Mix[1][0].Chance, p.Win, p.Dying, p.Rounds}, exact)
	assert.InDeltaSlice(t, []float64{0.05, 0.05, -0.05, -0.05}, append(p.Worth[0], p.Worth[1]...), exact)
	assert.InDeltaSlice(t, []float64{0.8, -0.4}, p.Table[0], exact)
	assert.InDelta(t, 0.9, testkit.Must(best.Reply(t.Context(), 0, solve.Always[int](0))).Odds().Win, exact)
	assert.InDelta(t, 0.4, testkit.Must(best.Reply(t.Context(), 1, solve.Always[int](1))).Odds().Win, exact)
}

func TestGamesThatLoopAreUnexploitable(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var ends, goes [3][3][3]int
		for i := range 27 {
			ends[i/9][i/3%3][i%3], goes[i/9][i/3%3][i%3] = rapid.IntRange(0, 10).Draw(rt, "tenths"), rapid.IntRange(0, 2).Draw(rt, "next")
		}
		best := testkit.Must(solve.Solve(t.Context(), toy{choices: 3, next: func(r dice.Roller, s, a, b int) (int, error) {
			if roll, err := dice.D(4).Highest(r, dice.Label{}); roll.Value > 1 {
				return goes[s][a][b], err
			}
			return wins(r, ends[s][a][b])
		}}, 0))
		require.InDelta(rt, 4, best.Odds().Rounds, 1e-6)
		assertUnexploitable(rt, best)
	})
}

func TestSmallFightsAreUnexploitable(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var c [2]ruleset.Character
		for seat := range c {
			c[seat] = ruletest.Character().Draw(rt, "character")
			c[seat].HP.Now, c[seat].STR.Now = min(c[seat].HP.Now, 3), min(c[seat].STR.Now, 5)
		}
		w := [2]ruleset.Weapon{ruletest.Weapon().Draw(rt, "weapon"), ruletest.Weapon().Draw(rt, "weapon")}
		d := duel.Game{Rules: duel.Rules{Mode: []duel.Mode{"", duel.ByDEX, duel.BySTR, duel.Relative, duel.Fast}[rapid.IntRange(0, 4).Draw(rt, "mode")]}}
		assertUnexploitable(rt, testkit.Must(solve.Solve(t.Context(), d,
			duel.New(duel.Fighter{Character: c[0], Weapon: w[0]}, duel.Fighter{Character: c[1], Weapon: w[1]}))))
		o := oddduel.Game{Rules: oddduel.Rules{UnopposedDodge: rapid.Bool().Draw(rt, "dodge"), Noticing: []oddduel.Noticing{"", oddduel.NoticingOn, oddduel.NoticingDisadvantage}[rapid.IntRange(0, 2).Draw(rt, "noticing")]}}
		most := exact
		if o.Rules.UnopposedDodge && o.Rules.Noticing != oddduel.NoticingOff {
			most = 1e-6 // a win may be approached but not reached; see Precision in the package's doc
		}
		assertExploitableBy(rt, most, testkit.Must(solve.Solve(t.Context(), o,
			oddduel.New(oddduel.Fighter{Character: c[0], Weapon: w[0]}, oddduel.Fighter{Character: c[1], Weapon: w[1]}))))
	})
}

// One who is all but sure to lose stalls, and two replies then tie to within rounding.
func TestANearTieSettles(t *testing.T) {
	s := oddduel.New(oddduel.Fighter{Character: ruleset.New("", 1, 5, 23, 1)}, oddduel.Fighter{Character: ruleset.New("", 2, 2, 21, 1)})
	s.Fighters[1].Armor = 3
	g := oddduel.Game{Rules: oddduel.Rules{UnopposedDodge: true, Noticing: oddduel.NoticingDisadvantage}}
	assertUnexploitable(t, testkit.Must(solve.Solve(t.Context(), g, s)))
}

// The cost of stalling adds up over the thousands of rounds that this fight can take.
func TestAVeryLongFightIsUnexploitable(t *testing.T) {
	s := oddduel.New(oddduel.Fighter{Character: ruleset.New("", 3, 1, 9, 1)}, oddduel.Fighter{Character: ruleset.New("", 3, 1, 20, 24)})
	s.Fighters[0].Armor = 2
	assertUnexploitable(t, testkit.Must(solve.Solve(t.Context(), oddduel.Game{}, s)))
}

func TestStalemates(t *testing.T) {
	s, parry := duelMirror(6, 12, 4), solve.Always[duel.State](duel.Parry)
	best := testkit.Must(solve.Solve(t.Context(), duel.Game{}, s))
	assert.Equal(t, solve.Odds{Endless: 1}, testkit.Must(best.Play(t.Context(), parry, parry)).Odds())
	assert.Equal(t, solve.Trial{Result: ruleset.Result{Ending: ruleset.Stalemate}, Rounds: solve.MaxRounds},
		testkit.Must(solve.Fight(dice.NewSeeded(1), duel.Game{}, s, parry, parry)))

	walls := duel.Game{Rules: duel.Rules{Armor: [2]duel.Amount{duel.Set(9), duel.Set(9)}}}
	assert.Equal(t, solve.Odds{Endless: 1}, testkit.Must(solve.Solve(t.Context(), walls, s)).Odds())
	walls.Rules.Armor[1] = duel.Set(0)
	assert.InDelta(t, 1, testkit.Must(solve.Solve(t.Context(), walls, s)).Odds().Win, exact, "one who cannot lose does not stall")
}

func TestEveryLaterStateCanBeLookedUpAtOnce(t *testing.T) {
	best := testkit.Must(solve.Solve(t.Context(), duel.Game{}, duelMirror(6, 12, 6)))
	var wg sync.WaitGroup
	for seed := range uint64(8) {
		wg.Add(1)
		go func() {
			defer wg.Done()
			trial, err := solve.Fight(dice.NewSeeded(seed), duel.Game{}, duelMirror(6, 12, 6), best.Strategy(), solve.Random(duel.Game{}))
			assert.NoError(t, err)
			assert.Equal(t, ruleset.Defeat, trial.Result.Ending)
		}()
	}
	wg.Wait()
	assert.ErrorIs(t, testkit.Err(best.At(duelMirror(7, 12, 6))), solve.ErrUnreached)
}

func TestFightsTooLargeAreRefusedBeforeAnyRuleIsCalled(t *testing.T) {
	err := testkit.Err(solve.Solve(t.Context(), toy{choices: 1, size: solve.MaxStates + 1}, 0))
	assert.ErrorIs(t, err, ruleset.ErrLimit)
	assert.ErrorContains(t, err, "60000 states")
	assert.ErrorIs(t, testkit.Err(solve.Solve(t.Context(), duel.Game{}, duelMirror(999, 999, 100))), ruleset.ErrLimit)
	assert.Greater(t, oddduel.Game{}.Size(oddMirror(999, 999, 100)), solve.MaxStates)
	assert.LessOrEqual(t, oddduel.Game{Rules: oddduel.Rules{UnopposedDodge: true}}.Size(oddMirror(40, 40, 6)), solve.MaxStates)
}

func TestFaultyGames(t *testing.T) {
	broken := errors.New("broken")
	steps := func(f func(s int) int) func(dice.Roller, int, int, int) (int, error) {
		return func(_ dice.Roller, s, _, _ int) (int, error) { return f(s), nil }
	}
	for i, c := range []struct {
		want error
		game solve.Game[int, int, struct{}]
	}{
		{solve.ErrGame, nil},
		{solve.ErrGame, toy{}},
		{ruleset.ErrLimit, toy{choices: 9}},
		{ruleset.ErrLimit, toy{choices: 1, next: steps(func(s int) int { return s + 1 })}},
		{ruleset.ErrLimit, toy{choices: 1, next: steps(func(s int) int { return (s + 1) % (solve.MaxLoop + 1) })}},
		{ruleset.ErrLimit, toy{choices: 1, next: func(r dice.Roller, _, _, _ int) (int, error) {
			return 0, testkit.Err(dice.D(100, 100, 100, 100, 100).Each(r, dice.Label{}))
		}}},
		{broken, toy{choices: 1, next: func(dice.Roller, int, int, int) (int, error) { return 0, broken }}},
	} {
		assert.ErrorIs(t, testkit.Err(solve.Solve(t.Context(), c.game, 0)), c.want, i)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.ErrorIs(t, testkit.Err(solve.Solve(ctx, duel.Game{}, duelMirror(6, 12, 6))), context.Canceled)
}

func TestFaultyStrategies(t *testing.T) {
	g := toy{choices: 2, next: func(r dice.Roller, _, _, _ int) (int, error) { return wins(r, 5) }}
	best, fine := testkit.Must(solve.Solve(t.Context(), g, 0)), solve.Random(g)
	shares := func(a, b float64) solve.Strategy[int, int] {
		return func(int, int) (solve.Mix[int], error) {
			return solve.Mix[int]{{Chance: a}, {Choice: 1, Chance: b}}, nil
		}
	}
	for i, faulty := range []solve.Strategy[int, int]{nil, shares(0.5, 0.4), shares(2, -1), shares(math.NaN(), 1)} {
		assert.ErrorIs(t, testkit.Err(best.Play(t.Context(), fine, faulty)), solve.ErrStrategy, i)
		assert.ErrorIs(t, testkit.Err(best.Reply(t.Context(), 0, faulty)), solve.ErrStrategy, i)
		assert.ErrorIs(t, testkit.Err(solve.Fight(dice.Crypto(), g, 0, fine, faulty)), solve.ErrStrategy, i)
	}
	assert.ErrorIs(t, testkit.Err(best.Play(t.Context(), fine, solve.Always[int](7))), solve.ErrStrategy)
	assert.ErrorIs(t, testkit.Err(best.Reply(t.Context(), 2, fine)), ruleset.ErrFighter)
	assert.ErrorIs(t, testkit.Err(best.Strategy().Choose(dice.Crypto(), firstWins, 0)), ruleset.ErrOver)
	assert.ErrorIs(t, testkit.Err(best.Strategy().Choose(dice.Crypto(), 0, 2)), ruleset.ErrFighter)
	assert.ErrorIs(t, testkit.Err(best.Strategy().Choose(dice.Crypto(), 5, 0)), solve.ErrUnreached)
	assert.ErrorIs(t, testkit.Err(solve.Fight(nil, g, 0, fine, fine)), dice.ErrNoRoller)
	assert.ErrorIs(t, testkit.Err(solve.Fight[int, int, struct{}](nil, nil, 0, fine, fine)), solve.ErrGame)

	assert.Equal(t, 0, testkit.Must(shares(0.25, 0.75).Choose(dice.NewScript(25, 100, 100, 100), 0, 0)))
	assert.Equal(t, 1, testkit.Must(shares(0.25, 0.75).Choose(dice.NewScript(26, 1, 1, 1), 0, 0)))
}

func TestTheLearnerPunishesHabits(t *testing.T) {
	s := duelMirror(6, 12, 6)
	best := testkit.Must(solve.Solve(t.Context(), duel.Game{}, s))
	var fresh, stubborn, cycling solve.Learner[duel.State, duel.Action]
	assert.Equal(t, testkit.Must(best.Strategy()(s, 1)), testkit.Must(fresh.Strategy(best)(s, 1)))
	for i := range 15 {
		stubborn.Observe(duel.Feint)
		cycling.Observe(duel.Action(i%3 + 1))
	}
	against := func(st solve.Strategy[duel.State, duel.Action]) float64 {
		return testkit.Must(best.Play(t.Context(), solve.Always[duel.State](duel.Feint), st)).Odds().Lose
	}
	assert.Greater(t, against(stubborn.Strategy(best)), against(best.Strategy())+0.2)
	parry := testkit.Must(cycling.Strategy(best)(s, 1))[1]
	assert.Greater(t, parry.Chance, 0.9, "a Push is due")
}
