package ruleset_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

func TestEveryScar(t *testing.T) {
	scarred := mara(func(c *ruleset.Character) { c.HP, c.STR.Now = ruleset.Score{Max: 4}, 7 })
	const hp, str, dex, wil = ruleset.HP, ruleset.STR, ruleset.DEX, ruleset.WIL
	for _, c := range []struct {
		number   int
		faces    []int
		detail   string
		stat     ruleset.Stat
		now, max int
	}{
		{1, []int{3, 5}, "eye", hp, 0, 5},
		{1, []int{6, 3}, "ear", hp, 0, 4},
		{2, []int{6}, "", hp, 0, 6},
		{3, []int{2}, "", hp, 0, 6},
		{4, []int{2, 3, 4}, "leg", hp, 0, 7},
		{4, []int{6, 1, 1}, "skull", hp, 0, 4},
		{5, []int{6, 6}, "", hp, 0, 12},
		{6, []int{2, 3, 3, 3}, "", str, 9, 12},
		{6, []int{3, 6, 6, 1}, "", dex, 13, 13},
		{6, []int{5, 1, 1, 1}, "", wil, 9, 9},
		{7, []int{6, 6, 2}, "", dex, 10, 14},
		{8, []int{9, 4}, "", wil, 9, 13},
		{8, []int{10}, "", wil, 9, 9},
		{9, []int{6, 5, 4}, "", wil, 9, 15},
		{10, []int{1, 6}, "", wil, 9, 15},
		{11, []int{1, 2}, "", hp, 0, 3},
		{12, []int{6, 6, 6}, "", hp, 0, 18},
	} {
		script, table := dice.NewScript(c.faces...), ruleset.DefaultScars()
		marked, detail, err := table.Detail(script, scarred, ruleset.Scar{Number: c.number})
		require.NoError(t, err)
		assert.Equal(t, c.detail, detail.Text)

		grown, growth, err := table.Grow(script, marked, detail)
		require.NoError(t, err)
		want := ruleset.Score{Now: c.now, Max: c.max}
		assert.Equal(t, []any{c.stat, want, want, false, 0}, []any{growth.Stat, growth.After, grown.Score(c.stat), grown.Deprived, script.Left()}, c)
		testkit.RoundTrip(t, detail)
		testkit.RoundTrip(t, growth)
	}
}

func TestScarRefusals(t *testing.T) {
	var table *ruleset.ScarTable
	grow := func(r dice.Roller, c ruleset.Character, number int) error {
		next, _, err := table.Grow(r, c, ruleset.ScarDetail{Scar: ruleset.Scar{Number: number}})
		assert.Equal(t, c, next)
		return err
	}
	empty := dice.NewScript()
	assert.ErrorIs(t, grow(nil, mara(), 1), dice.ErrNoRoller)
	assert.ErrorIs(t, grow(empty, with(ruleset.Dead), 1), ruleset.ErrDown)
	assert.ErrorIs(t, grow(empty, mara(), 13), ruleset.ErrChoice)
	assert.ErrorContains(t, grow(empty, mara(), 6), "roll the detail")
	assert.ErrorContains(t, grow(empty, mara(func(c *ruleset.Character) { c.Doomed = true }), 12), "still doomed")
	assert.ErrorIs(t, grow(empty, mara(), 2), dice.ErrOutOfFaces)
	assert.ErrorIs(t, grow(empty, mara(), 8), dice.ErrOutOfFaces)
	for number, want := range []error{ruleset.ErrChoice, dice.ErrOutOfFaces} {
		_, _, err := table.Detail(empty, mara(), ruleset.Scar{Number: number})
		assert.ErrorIs(t, err, want)
	}
}

func TestAnotherScarTable(t *testing.T) {
	table := ruleset.DefaultScars()
	table[5] = ruleset.ScarRow{Name: "Winded", Out: true, Stat: ruleset.HP, Dice: dice.D(4)}
	testkit.RoundTrip(t, table)
	next, h := take(t, mara(), ruleset.Damage{Roll: 6, Scars: true, ScarTable: table})
	assert.Equal(t, []any{"Winded", ruleset.Out}, []any{h.Scar.Name, next.Status})
	_, h = take(t, mara(), ruleset.Damage{Roll: 6, Scars: true})
	assert.Equal(t, "Head wound", h.Scar.Name, "the default is untouched")

	for _, row := range []ruleset.ScarRow{
		{}, {Name: "no score"}, {Name: "no dice", Stat: ruleset.HP}, {Name: "long", Details: make([]ruleset.Detail, 101)},
	} {
		table[5] = row
		_, _, err := table.Detail(dice.NewScript(), mara(), ruleset.Scar{Number: 2})
		assert.ErrorIs(t, err, ruleset.ErrRules)
		assert.ErrorContains(t, err, "row 6")
	}
	for _, rows := range [][]ruleset.ScarRow{table[:1], append(ruleset.DefaultScars()[:], table[0])} {
		assert.ErrorContains(t, json.Unmarshal(testkit.Must(json.Marshal(rows)), table), "want 12 items")
	}
}
