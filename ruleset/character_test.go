package ruleset_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
)

// mara returns a character of 6 HP and 12 STR, after any edits.
func mara(edits ...func(*ruleset.Character)) ruleset.Character {
	c := ruleset.New("Mara", 6, 12, 10, 9)
	for _, edit := range edits {
		edit(&c)
	}
	return c
}

func with(s ruleset.Status) ruleset.Character {
	return mara(func(c *ruleset.Character) { c.HP.Now, c.Status = 0, s })
}

func TestRoll(t *testing.T) {
	rolled := testkit.Scripted(t, []int{4, 4, 4, 1, 3, 6, 2, 3, 4, 6}, func(r dice.Roller) (ruleset.Character, error) { return ruleset.Roll(r, "Mara") })
	assert.Equal(t, mara(), rolled)
	assert.ErrorIs(t, testkit.Err(ruleset.Roll(nil, "Mara")), dice.ErrNoRoller)
	assert.ErrorIs(t, testkit.Err(ruleset.Roll(dice.NewScript(), "\xff")), ruleset.ErrCharacter)
	assert.ErrorIs(t, testkit.Err(ruleset.Stat(0).Roll(dice.NewScript())), ruleset.ErrChoice)
}

func TestInvalidCharacters(t *testing.T) {
	for cause, edit := range map[string]func(*ruleset.Character){
		"HP -1/6 is negative":          func(c *ruleset.Character) { c.HP.Now = -1 },
		"DEX 11/10 is above":           func(c *ruleset.Character) { c.DEX.Now = 11 },
		"WIL 1000 is past the limit":   func(c *ruleset.Character) { c.WIL.Max = 1000 },
		"negative Armor":               func(c *ruleset.Character) { c.Armor = -1 },
		"Armor of 1000 is past":        func(c *ruleset.Character) { c.Armor = 1000 },
		"past the limit of 200 bytes":  func(c *ruleset.Character) { c.Name = strings.Repeat("a", 201) },
		"is none of up, out":           func(c *ruleset.Character) { c.Status = 99 },
		"mean up, not paralysed":       func(c *ruleset.Character) { c.Status = ruleset.Paralysed },
		"WIL 9 mean dead, not knocked": func(c *ruleset.Character) { c.STR.Now, c.Status = 0, ruleset.KnockedOut },
	} {
		assert.ErrorIs(t, mara(edit).Validate(), ruleset.ErrCharacter, cause)
		assert.ErrorContains(t, mara(edit).CanAct(), cause)
		_, _, err := ruleset.Rest(dice.NewScript(), []ruleset.Fighter{{Character: mara(edit)}}, ruleset.ShortRest, nil)
		assert.ErrorIs(t, err, ruleset.ErrCharacter)
		assert.ErrorIs(t, testkit.Err(mara(edit).Aid()), ruleset.ErrCharacter)
		assert.ErrorIs(t, testkit.Err(mara(edit).Adjust(ruleset.HP, 1)), ruleset.ErrCharacter)
	}
}

func TestAbilitiesDisableOnlyWhenReducedToZero(t *testing.T) {
	for stat, status := range map[ruleset.Stat]ruleset.Status{ruleset.STR: ruleset.Dead, ruleset.DEX: ruleset.Paralysed, ruleset.WIL: ruleset.Delirious} {
		drained := testkit.Must(mara().Adjust(stat, math.MinInt))
		assert.Equal(t, status, drained.Status)
		assert.ErrorIs(t, drained.CanAct(), ruleset.ErrDown)
		restored := testkit.Must(drained.Adjust(stat, math.MaxInt))
		assert.Equal(t, mara().Score(stat), restored.Score(stat))
		assert.Equal(t, stat != ruleset.STR, restored.Status == ruleset.Up, "only the dead stay down")
	}
	assert.NoError(t, ruleset.New("Skeleton", 5, 8, 13, 0).CanAct())
	assert.Zero(t, mara().Score(0))
}

func TestWornArmorCountsAtMostThree(t *testing.T) {
	for armor, worn := range []int{0, 1, 2, 3, 3} {
		assert.Equal(t, worn, ruleset.Character{Armor: armor}.Worn())
	}
}

func TestRestAndAid(t *testing.T) {
	for _, s := range []ruleset.Status{ruleset.Up, ruleset.Stable, ruleset.KnockedOut} {
		assert.Equal(t, mara(), testkit.Rested(with(s), ruleset.ShortRest))
		assert.ErrorIs(t, testkit.Err(with(s).Aid()), ruleset.ErrChoice)
	}
	assert.Equal(t, with(ruleset.Stable), testkit.Must(with(ruleset.Out).Aid()))
}

func TestWeapons(t *testing.T) {
	two := dice.D(8, 8)
	assert.Equal(t, dice.D(4), ruleset.Weapon{}.Pool())
	assert.Equal(t, ruleset.Normal, ruleset.PowerOf(true, true))
	for power, want := range map[ruleset.Power][2]dice.Pool{
		ruleset.PowerOf(false, false): {two, two},
		ruleset.PowerOf(true, false):  {dice.D(4), dice.D(4)},
		ruleset.PowerOf(false, true):  {dice.D(8, 8, 12), dice.D(12)},
	} {
		assert.Equal(t, want, [2]dice.Pool{power.Join(two), power.Replace(two)}, power)
	}
	for text, w := range map[string]ruleset.Weapon{"unarmed (d4)": {}, "d8+d8": {Dice: two}, "axes (d8+d8)": {Name: "axes", Dice: two}} {
		assert.Equal(t, text, w.String())
	}
	for _, bad := range []ruleset.Weapon{
		{Name: "air"}, {Dice: dice.D(0)}, {Dice: dice.D(6, 6, 6, 6, 6, 6, 6)}, {Name: strings.Repeat("a", 201), Dice: two},
	} {
		assert.ErrorIs(t, bad.Validate(), ruleset.ErrWeapon)
	}
}

func TestCharactersSurviveJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		testkit.RoundTrip(t, ruletest.Character().Draw(t, "character"))
		testkit.RoundTrip(t, ruletest.Weapon().Draw(t, "weapon"))
	})
}

func TestJSONIsCheckedAndChangesNothing(t *testing.T) {
	const good = `{"hp":{"now":6,"max":6},"str":{"now":12,"max":12},"dex":{"now":10,"max":10},"wil":{"now":9,"max":9},"name":"Mara"}`
	for cause, edit := range map[string][2]string{
		`unknown key "nmae"`:     {"name", "nmae"},
		`unknown key "HP"`:       {"hp", "HP"},
		`key "hp" given twice`:   {"str", "hp"},
		`key "max" is missing`:   {`,"max":6`, ""},
		"not null":               {"6,", "null,"},
		"cannot unmarshal array": {`{"now":6,"max":6}`, "[6]"},
		"cannot unmarshal":       {"6,", "6.5,"},
		"above its maximum":      {"6,", "7,"},
		"is none of":             {`"name"`, `"status"`},
	} {
		c := with(ruleset.Out)
		err := json.Unmarshal([]byte(strings.Replace(good, edit[0], edit[1], 1)), &c)
		assert.ErrorIs(t, err, ruleset.ErrJSON)
		assert.ErrorContains(t, err, cause)
		assert.Equal(t, with(ruleset.Out), c)
	}
	var c ruleset.Character
	assert.ErrorContains(t, c.UnmarshalJSON([]byte(good+"{}")), "after top-level value")
	require.NoError(t, json.Unmarshal([]byte(good), &c))
	assert.Equal(t, mara(), c)
}

func FuzzCharacterJSON(f *testing.F) {
	testkit.FuzzJSON(f, func(c ruleset.Character) { _, _, _ = c.Take(dice.NewSeeded(1), 0, ruleset.Damage{Roll: 9}) }, mara())
}
