package bdp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/statblock"
)

func fromAttack(t *testing.T, attack string) (f bdp.Fighter, told string) {
	t.Helper()
	f, assumed, err := bdp.Rules{}.FromBlock(testkit.Must(statblock.Parse("6 HP, 9 STR, 9 DEX, 9 WIL, "+attack)), statblock.Options{})
	require.NoError(t, err)
	return f, testkit.Kinds(assumed)
}

func TestPrintedWordsHaveTheirRules(t *testing.T) {
	f, told := fromAttack(t, "pike (d8, piercing, reach, push 6)")
	assert.Equal(t, bdp.Weapon{Name: "pike", Die: 8, Type: bdp.Piercing, Reach: true, Tags: bdp.Tags{Push: 6}}, f.Weapon)
	assert.NotContains(t, told, "unused")
}

func TestASilverSpearIsTheGamesSpearAndSilver(t *testing.T) {
	f, _ := fromAttack(t, "silver spear (d8)")
	want := bdp.Spear
	want.Name = "silver spear"
	assert.Equal(t, want, f.Weapon)
	assert.True(t, f.Whole().Weapon.Is("silver"))
}

func TestAThirdDieIsToldOfAndKept(t *testing.T) {
	f, told := fromAttack(t, "claws (d4+d6+d8)")
	assert.Equal(t, []int{8, 6}, []int{f.Weapon.Die, f.Second.Die})
	assert.Contains(t, told, "dice_unused")
	assert.Equal(t, 3, f.Whole().Weapon.Dice.Len())
}

func TestEachOfTheGamesWeaponsReadsBackFromItsWords(t *testing.T) {
	for _, w := range bdp.Weapons() {
		for _, name := range []string{w.Name, "heirloom"} {
			f, _ := fromAttack(t, "twig (d4)")
			f.Weapon = w
			f.Weapon.Name = name
			back, _ := fromAttack(t, f.Whole().Weapon.String())
			assert.Equal(t, f.Weapon, back.Weapon)
		}
	}
}
