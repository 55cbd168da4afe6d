package roll_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/roll"
)

func TestWhatPlayersType(t *testing.T) {
	for _, c := range []struct {
		text        string
		faces       []int
		line, label string
		values      []int
	}{
		{"d66", []int{3, 4}, "d66: [34] = 34", "", nil},
		{"2d66", []int{3, 4, 6, 1}, "2d66: [34, 61] = 95", "", nil},
		{"2d66kh", []int{3, 4, 6, 1}, "2d66kh: [61; dropped 34] = 61", "", nil},
		{"1d6 # Fire 2d6", []int{2}, "1d6: [2] = 2", "Fire 2d6", nil},
		{"1d8 [fire] + d4 [cold]", []int{2, 3}, "1d8 + d4: [2] + [3] = 5", "fire cold", nil},
		{"1d20+2 Con Save", []int{9}, "1d20 + 2: [9] + 2 = 11", "Con Save", nil},
		{"2d6 damage", []int{2, 3}, "2d6: [2, 3] = 5", "damage", nil},
		{"2d6 [fire] damage", []int{2, 3}, "2d6: [2, 3] = 5", "fire damage", nil},
		{"1d6 + -1", []int{4}, "1d6 - 1: [4] - 1 = 3", "", nil},
		{"2d6 magic damage", []int{2, 3}, "2d6: [2, 3] = 5", "magic damage", nil},
		{"2x2d4", []int{1, 2, 3, 4}, "2d4: [1, 2] = 3\n2d4: [3, 4] = 7", "", []int{3, 7}},
		{"2 2d4k1", []int{1, 2, 3, 4}, "2d4k1: [2; dropped 1] = 2\n2d4k1: [4; dropped 3] = 4", "", []int{2, 4}},
		{"4d6d1", []int{1, 2, 3, 4}, "4d6dl1: [2, 3, 4; dropped 1] = 9", "", nil},
		{"1d20<=12", []int{12}, "1d20 <= 12: [12] = 12, which passes", "", nil},
		{"1d20+1 > 12 to hit", []int{11}, "1d20 + 1 > 12: [11] + 1 = 12, which fails", "to hit", nil},
		{"2d10x10", []int{1, 2}, "2d10 × 10: [1, 2] × 10 = 30", "", nil},
		{"5+10*3d6", []int{1, 2, 3}, "5 + 3d6 × 10: 5 + [1, 2, 3] × 10 = 65", "", nil},
		{"save CTRL 10 # fear", []int{10}, "save CTRL 10: [10] passes", "fear", nil},
		{"save siŁ 10", []int{11}, "save SIŁ 10: [11] fails", "", nil},
	} {
		result := testkit.Scripted(t, c.faces, func(r dice.Roller) (roll.Result, error) { return roll.Text(r, c.text) })
		assert.Equal(t, []any{c.line, c.label, c.values}, []any{result.Line, result.Label, result.Values})
		assert.Len(t, result.Dice, len(c.faces), c.text)
		walked := testkit.Chances(odds.Of(t.Context(), func(r dice.Roller) (int, error) {
			result, err := roll.Text(r, c.text)
			return result.Value, err
		}))
		assert.Equal(t, walked, testkit.Chances(roll.Odds(t.Context(), c.text)), c.text)
	}
	assert.ErrorIs(t, testkit.Err(roll.Odds(t.Context(), "d100*10000+d100*100+d100")), dice.ErrLimit)
}
