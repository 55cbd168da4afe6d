package dice_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
)

var none dice.Label

func TestPoolKeepsTheHighest(t *testing.T) {
	pool := dice.D(8, 8).With(12)
	assert.Equal(t, dice.D(8, 8, 12), pool)
	assert.Equal(t, []int{3, 12, 8, 0, 0}, []int{pool.Len(), pool.Largest(), pool.Sides(1), pool.Sides(3), pool.Sides(-1)})
	assert.Equal(t, dice.Roll{Dice: pool, Faces: dice.Showing(3, 7, 5), Value: 7}, testkit.Must(pool.Highest(dice.NewScript(3, 7, 5), none)))
	assert.Equal(t, 15, testkit.Must(pool.Sum(dice.NewScript(3, 7, 5), none)).Value)
}

func TestImpossiblePools(t *testing.T) {
	full := dice.D(6, 6, 6, 6, 6, 6, 6, 6)
	for pool, cause := range map[dice.Pool]string{
		{}: "no dice", dice.D(0): "no sides", dice.D(6, 101): "100 sides", full.With(6): "8 dice",
	} {
		for _, r := range []dice.Roller{dice.NewSeeded(1), dice.Crypto(), dice.NewScript(1)} {
			assert.ErrorContains(t, testkit.Err(pool.Highest(r, none)), cause)
			assert.ErrorIs(t, testkit.Err(pool.Sum(r, none)), dice.ErrDice)
			assert.Error(t, testkit.Err(r.Roll(dice.Throw{Dice: pool.With(0)})))
		}
	}
	assert.ErrorIs(t, dice.D(make([]int, 9)...).Validate(), dice.ErrLimit)
	assert.ErrorIs(t, dice.D(6).With(-6).With(6).Validate(), dice.ErrDice)
	assert.ErrorIs(t, testkit.Err(json.Marshal(dice.D(0))), dice.ErrDice)
	assert.Equal(t, "invalid", dice.D(0).String())
	assert.Zero(t, dice.D(101).Largest())
}

func TestSaves(t *testing.T) {
	const up, down = dice.Advantage, dice.Disadvantage
	for name, c := range map[string]struct {
		save   dice.Save
		faces  []int
		kept   int
		passed bool
	}{
		"on the score":                     {dice.Save{Score: 12}, []int{12}, 12, true},
		"over the score":                   {dice.Save{Score: 12}, []int{13}, 13, false},
		"a 1 passes":                       {dice.Save{}, []int{1}, 1, true},
		"a 20 fails":                       {dice.Save{Score: 40}, []int{20}, 20, false},
		"on the Difficulty":                {dice.Save{Score: 12, Difficulty: 3}, []int{3}, 3, false},
		"over the Difficulty":              {dice.Save{Score: 12, Difficulty: 3}, []int{4}, 4, true},
		"Difficulty beats a 1":             {dice.Save{Score: 12, Difficulty: 1}, []int{1}, 1, false},
		"advantage keeps the pass":         {dice.Save{Score: 12, Edge: up}, []int{15, 4}, 4, true},
		"advantage keeps the higher pass":  {dice.Save{Score: 12, Edge: up}, []int{4, 11}, 11, true},
		"advantage under a Difficulty":     {dice.Save{Score: 12, Difficulty: 3, Edge: up}, []int{2, 9}, 9, true},
		"disadvantage keeps the fail":      {dice.Save{Score: 12, Edge: down}, []int{4, 15}, 15, false},
		"disadvantage keeps the lower one": {dice.Save{Score: 12, Edge: down}, []int{11, 4}, 4, true},
		"of two fails, the first":          {dice.Save{Score: 12, Edge: up}, []int{19, 13}, 19, false},
		"also with disadvantage":           {dice.Save{Score: 12, Edge: down}, []int{13, 19}, 13, false},
	} {
		got := testkit.Scripted(t, c.faces, func(r dice.Roller) (dice.SaveRoll, error) { return c.save.Roll(r, none) })
		assert.Equal(t, dice.SaveRoll{Save: c.save, Faces: dice.Showing(c.faces...), Kept: c.kept, Passed: c.passed}, got, name)
	}
}

func TestEdgesCancelAndDoNotStack(t *testing.T) {
	assert.Equal(t, dice.NoEdge, dice.Net())
	assert.Equal(t, dice.Advantage, dice.Net(dice.Advantage, dice.NoEdge, dice.Advantage))
	assert.Equal(t, dice.Disadvantage, dice.Net(dice.Disadvantage, dice.Disadvantage))
	assert.Equal(t, dice.NoEdge, dice.Net(dice.Advantage, dice.Advantage, dice.Disadvantage))
}

func TestContests(t *testing.T) {
	contest := dice.Contest{{Score: 12}, {Score: 14}}
	for faces, winner := range map[[2]int]dice.Side{
		{12, 10}: dice.First, {10, 12}: dice.Second, {1, 15}: dice.First, {13, 1}: dice.Second,
		{9, 9}: dice.Neither, {13, 20}: dice.Neither,
	} {
		got := testkit.Scripted(t, faces[:], func(r dice.Roller) (dice.ContestRoll, error) { return contest.Roll(r, none, none) })
		assert.Equal(t, winner, got.Winner, faces)
	}
	for _, short := range [][]int{{}, {5}} {
		assert.ErrorIs(t, testkit.Err(contest.Roll(dice.NewScript(short...), none, none)), dice.ErrOutOfFaces)
	}
}

func TestBadSavesTakeNoDice(t *testing.T) {
	for _, bad := range []dice.Save{{Score: -1}, {Difficulty: -1}, {Edge: dice.Net(dice.Advantage, 9)}} {
		script := dice.NewScript(5, 5, 5)
		assert.ErrorIs(t, testkit.Err(bad.Roll(script, none)), dice.ErrSave)
		assert.ErrorIs(t, testkit.Err(dice.Contest{{Score: 10}, bad}.Roll(script, none, none)), dice.ErrSave)
		assert.Equal(t, 3, script.Left())
	}
}

var saves = rapid.Custom(func(t *rapid.T) dice.Save {
	return dice.Save{
		Score: rapid.IntRange(0, 22).Draw(t, "score"), Difficulty: rapid.IntRange(0, 6).Draw(t, "Difficulty"),
		Edge: dice.Edge(rapid.IntRange(0, 2).Draw(t, "edge")),
	}
})

func TestRollsSurviveJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := &dice.Recorder{Roller: ruletest.Roller(t)}
		label := dice.Label{Who: 3, For: "damage"}
		testkit.RoundTrip(t, testkit.Must(ruletest.Pool(dice.MaxDice).Draw(t, "pool").Sum(r, label)))
		testkit.RoundTrip(t, testkit.Must(dice.Contest{saves.Draw(t, "a"), saves.Draw(t, "b")}.Roll(r, label, none)))
		testkit.RoundTrip(t, r.Records)
		testkit.RoundTrip(t, dice.SaveRoll{})
	})
}

func TestJSONIsChecked(t *testing.T) {
	for text, into := range map[string]any{
		`[0]`: new(dice.Pool), `"d6+1"`: new(dice.Pool), `"six"`: new(dice.Pool), `[101]`: new(dice.Faces),
		`{"damage":0,"hp_lost":0,"str_lost":0,"status":"up","save":{"save":{"score":9},"faces":[21],"kept":1,"passed":true}}`: new(ruleset.Harm),
		`{"damage":0,"hp_lost":0,"str_lost":0,"status":"up","save":{"save":{"score":-1},"faces":[1],"kept":1,"passed":true}}`: new(ruleset.Harm),
	} {
		assert.ErrorIs(t, json.Unmarshal([]byte(text), into), dice.ErrJSON, text)
	}
}
