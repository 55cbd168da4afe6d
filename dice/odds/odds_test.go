package odds_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/ruletest"
)

func sum(pool dice.Pool) func(dice.Roller) (int, error) {
	return func(r dice.Roller) (int, error) {
		roll, err := pool.Sum(r, dice.Label{})
		return roll.Value, err
	}
}

func TestWalkersAgree(t *testing.T) {
	ctx := t.Context()
	save := rapid.Custom(func(t *rapid.T) dice.Save {
		return dice.Save{Score: rapid.IntRange(0, 21).Draw(t, "score"), Difficulty: rapid.IntRange(0, 4).Draw(t, "Difficulty")}
	})
	rapid.Check(t, func(t *rapid.T) {
		pool, contest := ruletest.Pool(3).Draw(t, "pool"), dice.Contest{save.Draw(t, "a"), save.Draw(t, "b")}
		contest[rapid.IntRange(0, 1).Draw(t, "seat")].Edge = dice.Edge(rapid.IntRange(0, 2).Draw(t, "edge"))
		for _, f := range []func(dice.Roller) (int, error){
			sum(pool),
			func(r dice.Roller) (int, error) {
				roll, err := pool.Highest(r, dice.Label{})
				return roll.Value, err
			},
			func(r dice.Roller) (int, error) {
				roll, err := contest[0].Roll(r, dice.Label{})
				return map[bool]int{true: 1}[roll.Passed], err
			},
			func(r dice.Roller) (int, error) {
				roll, err := contest.Roll(r, dice.Label{}, dice.Label{})
				return roll.Winner.Seat(), err
			},
		} {
			every := testkit.Must(odds.Of(ctx, f))
			require.Equal(t, testkit.Chances(every, nil), testkit.Chances(odds.ByReading(ctx, f)))
			require.Equal(t, "1", every.Chance(func(int) bool { return true }).String())
		}
	})
}

func TestChancesSmallerThanAMachineWord(t *testing.T) {
	d := testkit.Must(odds.Of(t.Context(), func(r dice.Roller) (sixes int, err error) {
		for face := 6; face == 6 && sixes < 30 && err == nil; sixes += face / 6 {
			face, err = sum(dice.D(6))(r)
		}
		return sixes, err
	}))
	want := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(6), big.NewInt(30), nil))
	assert.Equal(t, want.String(), d[30].Chance.String())
}

func values[T comparable](t *testing.T, faces ...T) (list []T) {
	for _, r := range testkit.Must(odds.Of(t.Context(), func(r dice.Roller) (T, error) {
		face, err := sum(dice.D(len(faces)))(r)
		return faces[face-1], err
	})) {
		list = append(list, r.Value)
	}
	return list
}

func TestOrderIsStable(t *testing.T) {
	assert.Equal(t, []int{-1, 2, 10}, values(t, 10, -1, 2))
	assert.Equal(t, []uint8{1, 2}, values[uint8](t, 2, 1, 2))
	assert.Equal(t, []float64{0.5, 2}, values(t, 2, 0.5))
	assert.Equal(t, []string{"hit", "miss"}, values(t, "miss", "hit"))
	assert.Equal(t, [][1]int{{2}, {1}}, values(t, [1]int{2}, [1]int{1}))
}

func TestJSON(t *testing.T) {
	d := testkit.Must(odds.Of(t.Context(), sum(dice.D(2))))
	assert.JSONEq(t, `[{"value":1,"chance":"1/2"},{"value":2,"chance":"1/2"}]`, string(testkit.Must(json.Marshal(d))))
	assert.Equal(t, "0", odds.Fraction{}.String())
}

func TestRefusals(t *testing.T) {
	failed, calls := errors.New("failed"), 0
	for name, c := range map[string]struct {
		f    func(dice.Roller) (int, error)
		want error
	}{
		"no function":       {nil, odds.ErrNoFunc},
		"its own error":     {func(dice.Roller) (int, error) { return 0, failed }, failed},
		"too many branches": {sum(dice.D(100, 100, 100, 100)), dice.ErrLimit},
		"never stops": {func(r dice.Roller) (int, error) {
			for {
				if _, err := sum(dice.D(6))(r); err != nil {
					return 0, nil //nolint:nilerr // the walk must notice by itself
				}
			}
		}, dice.ErrLimit},
		"other dice each time": {func(r dice.Roller) (int, error) {
			calls++
			return sum(dice.D(4 + calls%2))(r)
		}, odds.ErrImpure},
		"impossible dice": {func(r dice.Roller) (int, error) { return 0, testkit.Err(r.Roll(dice.Throw{})) }, dice.ErrDice},
	} {
		assert.ErrorIs(t, testkit.Err(odds.Of(t.Context(), c.f)), c.want, name)
	}
}

func TestTooManyResults(t *testing.T) {
	_, err := odds.Of(t.Context(), func(r dice.Roller) (dice.Faces, error) { return dice.D(100, 100, 100).Each(r, dice.Label{}) })
	assert.ErrorIs(t, err, dice.ErrLimit)
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runs := 0
	_, err := odds.Of(ctx, func(r dice.Roller) (int, error) {
		runs++
		cancel()
		return sum(dice.D(100, 100, 100))(r)
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.Less(t, runs, 1000)
}
