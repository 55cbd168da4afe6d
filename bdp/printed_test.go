package bdp_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func fromAttack(t *testing.T, printed string) (f bdp.Fighter, told string) {
	t.Helper()
	f, assumed, err := bdp.Rules{}.FromBlock(testkit.Must(statblock.Parse("6 HP, 9 STR, 9 DEX, 9 WIL, "+printed)), statblock.Options{})
	require.NoError(t, err)
	return f, testkit.Kinds(assumed)
}

func TestPrintedWordsHaveTheirRules(t *testing.T) {
	f, told := fromAttack(t, "pike (d8, piercing, reach, push 6)")
	assert.Equal(t, ruleset.Handling{Type: ruleset.Piercing, Reach: true, Tags: ruleset.Tags{Push: 6}, Read: true}, f.Weapon.Handling)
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
	f.Name = "A"
	assert.Equal(t, dice.D(8, 6), attack{by: f}.with(t, 1, 1).Exchange.Blow.Roll.Dice)
	assert.Contains(t, told, "dice_unused")
	assert.Equal(t, 3, f.Whole().Weapon.Dice.Len())
}

func TestAWeaponComesBackFromWholeAsItWas(t *testing.T) {
	for _, rules := range []bdp.Rules{{}, edition2} {
		for _, w := range append(rules.Weapons(), bdp.Weapon{Dice: dice.D(12)}, bdp.Weapon{Name: "spear", Dice: dice.D(8)}) {
			for _, name := range []string{w.Name, "heirloom"} {
				w.Name = name
				f := fighter(0, w, laden)
				back, _, err := rules.From(f.Whole())
				require.NoError(t, err)
				back.Weapon.Read, w.Read = false, false
				assert.Equal(t, []any{w, f.Slots()}, []any{back.Weapon, back.Slots()})
			}
		}
	}
}

func TestAFighterWhoIsSavedBetweenRoundsLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawPair(t)
		reopened := func(s bdp.State) bdp.State {
			for seat, f := range s.Fighters {
				var whole ruleset.Fighter
				require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(f.Whole())), &whole))
				back, _, err := rules.From(whole)
				if errors.Is(err, bdp.ErrSlots) {
					t.Skip("this edition's weapon of that name takes another slot")
				}
				s.Fighters[seat] = testkit.Must(back, err)
			}
			return s
		}
		s = reopened(s) // so that the weapons are this edition's
		for n := 0; n < 6 && !s.Result.Over(); n++ {
			saved := reopened(s)
			seed := rapid.Uint64().Draw(t, "seed")
			out := testkit.Must(rules.Resolve(dice.NewSeeded(seed), s, none, none))
			again := testkit.Must(rules.Resolve(dice.NewSeeded(seed), saved, none, none))
			require.Equal(t, out.Account().String(), again.Account().String())
			s = out.Next
		}
	})
}
