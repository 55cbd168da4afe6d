package dice_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
)

type vectorSave struct {
	Score, Difficulty int
	Edge              string
}

func (v vectorSave) save() dice.Save {
	edges := map[string]dice.Edge{"advantage": dice.Advantage, "disadvantage": dice.Disadvantage}
	return dice.Save{Score: v.Score, Difficulty: v.Difficulty, Edge: edges[v.Edge]}
}

func TestVectors(t *testing.T) {
	testkit.Vectors(t, func(t *testing.T, v struct {
		vectorSave
		Kind, Pass, Win, Lose, Draw string
		Dice                        dice.Pool
		Results                     []testkit.Changes
		A, B                        vectorSave
	},
	) {
		switch v.Kind {
		case "pool":
			testkit.Expect(t, true, v.Results, func(r dice.Roller) (int, error) {
				roll, err := v.Dice.Highest(r, dice.Label{})
				return roll.Value, err
			}, func(kept int) testkit.Changes { return testkit.Changes{"kept": kept} })
		case "save":
			assert.Equal(t, v.Pass, testkit.Chance(t, func(r dice.Roller) (bool, error) {
				roll, err := v.save().Roll(r, dice.Label{})
				return roll.Passed, err
			}))
		default:
			d := testkit.Must(odds.Of(t.Context(), func(r dice.Roller) (dice.Side, error) {
				roll, err := dice.Contest{v.A.save(), v.B.save()}.Roll(r, dice.Label{}, dice.Label{})
				return roll.Winner, err
			}))
			for side, want := range map[dice.Side]string{dice.First: v.Win, dice.Second: v.Lose, dice.Neither: v.Draw} {
				assert.Equal(t, want, d.Chance(func(s dice.Side) bool { return s == side }).String())
			}
		}
	})
}
