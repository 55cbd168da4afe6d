package roll_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/roll"
)

func ExampleText() {
	result, _ := roll.Text(dice.NewScript(5, 1, 3, 6), "4d6dl1+2")
	fmt.Println(result)
	// Output: 4d6dl1 + 2: [5, 3, 6; dropped 1] + 2 = 16
}

func ExampleOdds() {
	chances, _ := roll.Odds(context.Background(), "save STR 12 adv")
	fmt.Println(chances[1].Chance)
	// Output: 21/25
}

var rolls = []struct {
	text  string
	faces []int
	line  string
}{
	{"d6+d4-1", []int{2, 3}, "d6 + d4 - 1: [2] + [3] - 1 = 4"},
	{" D% ", []int{100}, "d%: [100] = 100"},
	{"d4 - 2d4kl", []int{1, 4, 3}, "d4 - 2d4kl: [1] - [3; dropped 4] = -2"},
	{"-d4", []int{2}, "-d4: -[2] = -2"},
	{"2d20kh1", []int{7, 15}, "2d20kh1: [15; dropped 7] = 15"},
	{"4d4dh1", []int{4, 4, 1, 2}, "4d4dh1: [4, 1, 2; dropped 4] = 7"},
	{"3d4k2", []int{1, 2, 3}, "3d4k2: [2, 3; dropped 1] = 5"},
	{"{d6, d8}kh", []int{6, 2}, "{d6,d8}kh: [6; dropped 2] = 6"},
	{"damage d6+d6", []int{2, 5}, "damage d6 + d6: [5; dropped 2] = 5"},
	{"damage d4-3", []int{1}, "damage d4 - 3: [1] - 3 = 0"},
	{"d8 impaired", []int{4}, "damage d8 impaired (d4): [4] = 4"},
	{"2d8+1 Enhanced", []int{12}, "damage 2d8 + 1 enhanced (d12): [12] + 1 = 13"},
	{"d8 impaired enhanced", []int{8}, "damage d8: [8] = 8"},
	{"save STR 12 adv", []int{15, 9}, "save STR 12 with advantage: [9; dropped 15] passes"},
	{"save CHA 9", []int{10}, "save CHA 9: [10] fails"},
	{"dex save 9 dis difficulty 3", []int{2, 5}, "save DEX 9 difficulty 3 with disadvantage: [2; dropped 5] fails"},
	{"contest 12 vs 14", []int{12, 10}, "contest 12 vs 14: [12] passes, [10] passes = the first wins"},
	{"contest 12 vs 14", []int{13, 10}, "contest 12 vs 14: [13] fails, [10] passes = the second wins"},
}

func TestLinesAndOdds(t *testing.T) {
	for _, c := range rolls {
		throw := func(r dice.Roller) (roll.Result, error) { return roll.Text(r, c.text) }
		assert.Equal(t, c.line, testkit.Scripted(t, c.faces, throw).Line)
		testkit.StopsWithTheDice(t, dice.NewSeeded(1), throw)
		walked := testkit.Chances(odds.Of(t.Context(), func(r dice.Roller) (int, error) {
			result, err := throw(r)
			return result.Value, err
		}))
		assert.Equal(t, walked, testkit.Chances(roll.Odds(t.Context(), c.text)), c.text)
	}
}

func TestTheValuesOfSavesAndContests(t *testing.T) {
	value := func(text string, faces ...int) int {
		return testkit.Scripted(t, faces, func(r dice.Roller) (roll.Result, error) { return roll.Text(r, text) }).Value
	}
	assert.Equal(t, 1, value("save 12", 12))
	assert.Equal(t, 0, value("save 12", 13))
	assert.Equal(t, 1, value("contest 12 vs 14", 12, 10))
	assert.Equal(t, 0, value("contest 12 vs 14", 10, 10))
	assert.Equal(t, -1, value("contest 12 vs 14", 13, 10))
}

func TestLargeRolls(t *testing.T) {
	assert.Len(t, testkit.Must(roll.Text(dice.NewSeeded(1), "100d100")).Dice, 100)
	assert.Equal(t, "350", testkit.Must(roll.Odds(t.Context(), "100d6")).Mean(func(n int) int { return n }).String())
	assert.Equal(t, "1/100000000", testkit.Chances(roll.Odds(t.Context(), "8d10k6"))[6])
	assert.ErrorIs(t, testkit.Err(roll.Odds(t.Context(), "20d20kh10")), dice.ErrLimit)
}

func TestFaultyTextThrowsNoDie(t *testing.T) {
	for cause, texts := range map[error][]string{
		dice.ErrDice: {
			"", "0d6", "2d20kh3", "2d6dl2", "d0", "5", "d6 d6", "d6+", "hello", "d6 plus d4", "d6 fire +2", "d6 fire d4", "4d6 kk3", "d8 sword impaired", "6 d6", "2*d6*2", "d6 [fire", "damage", "damage d6-d4",
			"save", "save 3 4", "save luck 9", "contest 12", "contest vs 3", "contest 3 vs",
		},
		dice.ErrLimit:       {"101d6", "0x3d6", "34x3d6", "d6x0", "d6*10001", "60d6+60d6", "d101", "d6+1000", "d99999999999999999999", "save 1000", strings.Repeat("d6+", 200)},
		roll.ErrUnsupported: {"3d6!", "4d6r1", "5d10>7", "4dF", "2d6/2", "2d6*d4", "(d6+1)", "{2d6,d8}kh", "d20 adv"},
	} {
		for _, text := range texts {
			assert.ErrorIs(t, testkit.Err(roll.Text(dice.NewScript(), text)), cause, text)
			assert.ErrorIs(t, testkit.Err(roll.Odds(t.Context(), text)), cause, text)
		}
	}
	assert.ErrorContains(t, testkit.Err(roll.Text(nil, "3d6!")), "exploding dice")
}

func FuzzText(f *testing.F) {
	for _, c := range rolls {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result, err := roll.Text(dice.NewSeeded(1), text)
		if err == nil {
			require.NotEmpty(t, result.Dice)
			require.NotContains(t, result.Line, "@")
		}
	})
}
