package ruleset_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func ExampleEffect_Apply() {
	pit := ruleset.Effect{Name: "pit trap", Kind: ruleset.Damages, Dice: dice.D(6, 6), Save: ruleset.DEX}
	_, impact, _ := pit.Apply(dice.NewScript(17, 2, 4), ruleset.New("Mara", 6, 12, 14, 10))
	fmt.Println(impact.Account("Mara"))
	// Output:
	// Mara is the target of pit trap.
	// Mara fails the DEX save (17 against 14).
	// Mara takes 6 damage: 6 - 0 Armor (d6+d6: 2, 4).
	// Mara loses 6 HP.
	// Mara takes Scar 6: Head wound.
}

func TestEffects(t *testing.T) {
	const hp, str, dex = ruleset.HP, ruleset.STR, ruleset.DEX
	type change = func(*ruleset.Character)
	hurt := func(c *ruleset.Character) { c.HP.Now, c.STR.Now, c.Armor = 2, 8, 1 }
	out := func(c *ruleset.Character) { c.Status = ruleset.Out }
	d6, two := dice.D(6), dice.D(6, 6)
	for name, c := range map[string]struct {
		effect ruleset.Effect
		before change
		faces  []int
		after  change
	}{
		"only told":     {},
		"a sum":         {ruleset.Effect{Kind: ruleset.Damages, Dice: two, Modifier: 1}, nil, []int{2, 2, 6}, func(c *ruleset.Character) { c.HP.Now, c.STR.Now = 0, 6 }},
		"the highest":   {ruleset.Effect{Kind: ruleset.Damages, Dice: two, Highest: true}, nil, []int{2, 2}, func(c *ruleset.Character) { c.HP.Now = 1 }},
		"ignores Armor": {ruleset.Effect{Kind: ruleset.Damages, Modifier: 1, IgnoresArmor: true}, nil, nil, func(c *ruleset.Character) { c.HP.Now = 1 }},
		"critical":      {ruleset.Effect{Kind: ruleset.Damages, Modifier: 4}, nil, []int{8}, func(c *ruleset.Character) { c.HP.Now, c.STR.Now = 0, 7; out(c) }},
		"on the fallen": {ruleset.Effect{Kind: ruleset.Damages, Modifier: 4}, out, nil, func(c *ruleset.Character) { c.STR.Now = 5 }},
		"a loss":        {ruleset.Effect{Kind: ruleset.Drains, Stat: str, Dice: d6}, nil, []int{5}, func(c *ruleset.Character) { c.STR.Now = 3 }},
		"paralysis":     {ruleset.Effect{Kind: ruleset.Drains, Stat: dex, Modifier: 999}, nil, nil, func(c *ruleset.Character) { c.DEX.Now, c.Status = 0, ruleset.Paralysed }},
		"healing":       {ruleset.Effect{Kind: ruleset.Heals, Stat: hp, Dice: d6}, out, []int{6}, func(c *ruleset.Character) { c.HP.Now = 6 }},
		"deprived":      {ruleset.Effect{Kind: ruleset.Heals, Stat: str, Modifier: 3}, func(c *ruleset.Character) { c.Deprived = true }, nil, nil},
		"dead":          {ruleset.Effect{Kind: ruleset.Heals, Stat: str, Dice: d6}, func(c *ruleset.Character) { c.Status = ruleset.Dead }, nil, nil},
		"aid":           {ruleset.Effect{Kind: ruleset.Aids}, out, nil, func(c *ruleset.Character) { c.Status = ruleset.Stable }},
		"needless aid":  {ruleset.Effect{Kind: ruleset.Aids}, nil, nil, nil},
		"saved":         {ruleset.Effect{Kind: ruleset.Impairs, Save: dex}, nil, []int{3}, nil},
		"Difficulty":    {ruleset.Effect{Kind: ruleset.Impairs, Save: dex, Difficulty: 3}, nil, []int{3}, func(c *ruleset.Character) { c.NextImpaired = true }},
		"Enhanced":      {ruleset.Effect{Kind: ruleset.Enhances}, nil, nil, func(c *ruleset.Character) { c.NextEnhanced = true }},
	} {
		before := ruleset.New("Mara", 6, 12, 14, 10)
		hurt(&before)
		if c.before != nil {
			c.before(&before)
		}
		want, script := before, dice.NewScript(c.faces...)
		if c.after != nil {
			c.after(&want)
		}
		c.effect.Name = name
		got, impact, err := c.effect.Apply(script, before)
		require.NoError(t, err, name)
		assert.Equal(t, want, got, name)
		assert.Zero(t, script.Left(), name)
		assert.Contains(t, impact.Account("Mara").String(), name)
		testkit.RoundTrip(t, impact)
	}
}

func TestFaultyEffectsThrowNoDie(t *testing.T) {
	for _, e := range []ruleset.Effect{
		{}, {Name: "\xff"}, {Name: strings.Repeat("x", 1<<14)}, {Name: "x", Kind: 9}, {Name: "x", Kind: ruleset.Damages},
		{Name: "x", Dice: dice.D(6)}, {Name: "x", Kind: ruleset.Damages, Dice: dice.D(0)}, {Name: "x", Kind: ruleset.Damages, Modifier: 1000},
		{Name: "x", Kind: ruleset.Drains, Modifier: 1, Stat: ruleset.HP}, {Name: "x", Kind: ruleset.Heals, Modifier: 1},
		{Name: "x", Stat: ruleset.STR}, {Name: "x", Save: ruleset.HP}, {Name: "x", Difficulty: 2},
	} {
		_, _, err := e.Apply(dice.NewScript(), mara())
		assert.ErrorIs(t, err, ruleset.ErrEffect, "%+v", e)
	}
	_, _, err := ruleset.Effect{Name: "x"}.Apply(nil, mara())
	assert.ErrorIs(t, err, dice.ErrNoRoller)
}

func TestListsAreValues(t *testing.T) {
	assert.True(t, ruleset.ListOf(1, 2) == ruleset.ListOf(1).With(2))
	assert.False(t, ruleset.ListOf(1, 2) == ruleset.ListOf(2, 1))
	assert.Equal(t, "[a b] ruleset.ListOf([]int{1}...)", fmt.Sprintf("%v %#v", ruleset.ListOf("a", "b"), ruleset.ListOf(1)))
	testkit.RoundTrip(t, ruleset.ListOf("a", "b"))
	assert.ErrorIs(t, json.Unmarshal([]byte("["+strings.Repeat("1,", ruleset.MaxFighters)+"1]"), new(ruleset.List[int])), ruleset.ErrLimit)
}

func TestJSONByHand(t *testing.T) {
	var f duel.Fighter
	require.NoError(t, json.Unmarshal([]byte(`{"hp":6,"str":12,"dex":10,"wil":9,"weapon":{"dice":"d6+d8"}}`), &f))
	assert.Equal(t, duel.Fighter{Character: ruleset.New("", 6, 12, 10, 9), Weapon: ruleset.Weapon{Dice: dice.D(6, 8)}}, f)
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"hp":{"nwo":6,"max":6}}`), new(statblock.Block)), ruleset.ErrJSON)

	type embeds struct {
		duel.Fighter
		Owner string
	}
	assert.ErrorContains(t, json.Unmarshal(testkit.Must(json.Marshal(embeds{f, "me"})), new(embeds)), "hold it in a named field")
	testkit.RoundTrip(t, struct {
		Fighter duel.Fighter
		Owner   string
	}{f, "me"})
}

func TestCanActAgreesWithValidate(t *testing.T) {
	c := ruleset.New("\xff", 6, 12, 10, 10)
	assert.ErrorIs(t, c.CanAct(), ruleset.ErrCharacter)
	assert.ErrorIs(t, ruleset.Weapon{Name: "\xff", Dice: dice.D(6)}.Validate(), ruleset.ErrWeapon)
}

func TestWhoeverFledCanRestAndFightAgain(t *testing.T) {
	c := mara()
	c.Status, c.NextEnhanced = ruleset.Fled, true
	assert.Equal(t, mara(), testkit.Rested(c, ruleset.ShortRest))
}

func TestAnEffectCannotReachOneWhoHasFled(t *testing.T) {
	gone := ruleset.New("", 6, 10, 10, 10)
	gone.Status = ruleset.Fled
	after, _, err := ruleset.Effect{Name: "dart", Kind: ruleset.Damages, Dice: dice.D(6)}.Apply(dice.NewScript(6), gone)
	assert.NoError(t, err)
	assert.Equal(t, gone, after)
}
