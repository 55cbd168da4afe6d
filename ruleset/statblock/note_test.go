package statblock_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func sheetOf(t *testing.T, text string) ruleset.Fighter {
	t.Helper()
	block, warnings, err := statblock.Reader{}.Parse(text)
	require.NoError(t, err)
	assert.Empty(t, warnings, text)
	f, _, err := block.Fighter(statblock.Options{})
	require.NoError(t, err)
	return f
}

func TestABlockSaysAllThatASheetHolds(t *testing.T) {
	ilse := sheetOf(t, "Ilse: 3 HP, 9 STR, 11 DEX, 15 WIL, staff (d6), 4 gear, Skills: Gifted 3, Hard to Kill")
	assert.Equal(t, []any{4, 3, ruleset.ListOf("Gifted 3", "Hard to Kill")}, []any{ilse.Gear, ilse.Magic(), ilse.Skills})
	odo := sheetOf(t, "Odo: 5 HP, 2 Armor, 12 STR, 14 WIL, mace (d8), shield, Skills: Devotion 2 (undead), Protect, Miracles: Replenish, Rebuke")
	assert.Equal(t, []any{true, 2, ruleset.ListOf("Replenish", "Rebuke")}, []any{odo.Shield, odo.Faith(), odo.Miracles})
	dragon := sheetOf(t, "Red Dragon: 15 HP, 3 Armor, 15 STR, 15 WIL, bite (d8), detachment, flying, terrifying [Breath: action, all foes, DEX save, d10 fire damage, past HP]")
	assert.Equal(t, ruleset.ListOf("flying", "terrifying"), dragon.Features)
	breath := slices.Collect(dragon.Specials.All())[0].Effect
	assert.True(t, dragon.Detachment && breath.PastHP && breath.Is("fire"))
	worn := sheetOf(t, "Tam: 2/6 HP, bomb (d12, 1 use) or axe (d8), 2 Fatigue, 1 light wound, 1 Injury, 2 MD, 1 FD, mindless, skills: know your enemy (orc, group), 3 gear")
	assert.Equal(t, []any{2, 1, 2, 1, 3, true}, []any{worn.Fatigue, worn.Injuries, worn.Magic(), worn.Faith(), worn.Gear, worn.Fearless})
	assert.Equal(t, ruleset.ListOf("know your enemy (orc, group)"), worn.Skills)
	worn.Wear(&worn.Weapon)
	worn.Spend("Hard to Kill", ruleset.PerDay)
	worn.Conditions = worn.Conditions.With(ruleset.Condition{Name: "Bless", Rule: "trait Bless", Count: 7, UntilRested: true})
	worn.Scars = ruleset.ListOf(ruleset.Scar{Number: 1, Name: ruleset.DefaultScars()[0].Name, Pending: true})
	for _, f := range []ruleset.Fighter{ilse, odo, dragon, worn} {
		assert.True(t, f.Notes.IsZero(), f.Notes)
		assert.Equal(t, f, sheetOf(t, statblock.OfFighter(f).String()), statblock.OfFighter(f).String())
	}
}

func TestTheBooksOwnSpellingsOfWeapons(t *testing.T) {
	weapon := func(text string) bdp.Weapon {
		f, _, err := bdp.Rules{}.From(sheetOf(t, "Knight: 5 HP, "+text))
		return testkit.Must(f, err).Weapon
	}
	sword := weapon("Longsword (D8 slashing, Sweep (6))")
	assert.Equal(t, []any{ruleset.Slashing, ruleset.Tags{Sweep: 6}}, []any{sword.Type, sword.Tags})
	legendary := weapon("Dawnbringer (D8+1 slashing)")
	assert.Equal(t, []any{true, ruleset.Tags{Magic: 1}}, []any{legendary.Legendary, legendary.Tags})
	assert.False(t, weapon("claws (d8+1)").Legendary)
}
