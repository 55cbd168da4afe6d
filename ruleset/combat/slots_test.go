package combat_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
)

func TestFullSlotsLeaveNoHP(t *testing.T) {
	laden := mara
	laden.Gear = 8
	assert.Equal(t, 4, attack(t, combat.Rules{}, laden, side{goblin}, 3).Target.HP.Now)

	laden.Fatigue = 1
	out := attack(t, combat.Rules{}, laden, side{goblin}, 3, 1)
	assert.Equal(t, []int{6, 10}, []int{out.Target.HP.Now, out.Target.STR.Now})
	assert.Contains(t, testkit.Kinds(out.Account()), "direct_slots_full")
}

func TestFatigueNeedsAFreeSlot(t *testing.T) {
	mage := read("Mage: 6 HP, wand (d4), [Bolt: action, costs Fatigue, 1 damage]", false)
	mage.Gear = 7
	cast := combat.Order{Action: combat.Use, Effect: mage.Actions()[0].Effect, Targets: ruleset.ListOf(1)}
	f := begun(side{mage}, side{read("Wall: 99 HP", true)}, dice.First)
	for range 2 {
		assert.Contains(t, combat.FightGame{}.Choices(f, 0), cast)
		f = play(t, combat.Rules{}, f, orders{0: cast}).Next
		f.Turn = dice.First
	}
	assert.Equal(t, 2, f.Combatants[0].Fighter.Fatigue)
	assert.NotContains(t, combat.FightGame{}.Choices(f, 0), cast)
	assert.ErrorIs(t, testkit.Err(combat.Rules{}.Turn(dice.NewScript(), f, orders{0: cast})), ruleset.ErrChoice)
	assert.True(t, slices.ContainsFunc(combat.FightGame{}.Options(f, 0), func(o ruleset.Option) bool { return o.Value == cast && o.Why != "" }))
}

func TestAShieldGivesNoArmorWithABulkyWeaponInHand(t *testing.T) {
	knight := read("Knight: 9 HP, 2 Armor, longsword (d8) or greatsword (d10, bulky), shield", false)
	for weapon, w := range knight.Whole().Weapons() {
		f := begun(side{knight}, side{read("Wall: 99 HP, club (d6)", true)}, dice.First)
		f = play(t, combat.Rules{}, f, orders{0: {Action: combat.Attack, Target: 1, Weapon: weapon}}, 1).Next
		armor, free := 2, 8
		if w.Bulky {
			armor, free = 1, 7
		}
		assert.Equal(t, free, f.Combatants[0].Armed().FreeSlots(), w.Name)
		assert.Equal(t, armor, play(t, combat.Rules{}, f, orders{1: hit(0)}, 4).Blows[0].Armor, w.Name)
	}
}
