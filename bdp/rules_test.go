package bdp_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// told is testkit.Scripted for an outcome, which must also have an account and
// come back from JSON.
func told[O interface{ Account() ruleset.Account }](t *testing.T, faces []int, rule func(dice.Roller) (O, error)) O {
	t.Helper()
	out := testkit.Scripted(t, faces, rule)
	assert.NotEmpty(t, out.Account())
	testkit.RoundTrip(t, out)
	return out
}

func TestGambits(t *testing.T) {
	try := func(rules bdp.Rules, g bdp.Gambit, faces ...int) bdp.GambitOutcome {
		g.Ability = ruleset.DEX
		return told(t, faces, func(r dice.Roller) (bdp.GambitOutcome, error) {
			return rules.Gambit(r, fighter(0, d8, enhanced), fighter(1, d6), g)
		})
	}
	assert.True(t, try(bdp.Rules{}, bdp.Gambit{Effect: bdp.Disarm}, 3, 3).Target.Has(bdp.Disarmed))
	assert.True(t, try(bdp.Rules{}, bdp.Gambit{Effect: bdp.Stun}, 8, 13).Target.Has(bdp.Shocked))
	assert.Equal(t, 15, try(bdp.Rules{}, bdp.Gambit{Effect: bdp.Stun}, 4, 3, 5).Attacker.HP.Now)
	assert.Equal(t, 20, try(bdp.Rules{}, bdp.Gambit{Effect: bdp.Stun, NoAnswer: true}, 3, 4).Attacker.HP.Now)
	assert.True(t, try(bdp.Rules{OldGambit: true}, bdp.Gambit{Effect: bdp.FreeEffect, Text: "sand"}, 6, 6).Attempt.Works)

	tripped := attack{on: try(bdp.Rules{}, bdp.Gambit{Effect: bdp.Trip}, 8, 13).Target}.with(t, 1, 9)
	assert.Equal(t, fighter(1, d6, hp(11)), tripped.Target, "one attack is Enhanced")

	for _, g := range []bdp.Gambit{{Ability: ruleset.STR}, {Effect: bdp.Trip, Ability: ruleset.HP}, {Effect: bdp.FreeEffect, Ability: ruleset.STR, Text: strings.Repeat("x", 201)}} {
		assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Gambit(dice.NewScript(), fighter(0, d6), fighter(1, d6), g)), ruleset.ErrChoice)
	}
}

func TestClashes(t *testing.T) {
	approach, old := bdp.Clash{Approaching: true}, bdp.Rules{Edition: bdp.EditionOld}
	both := fighter(0, bdp.Spear, second(bdp.Dagger))
	for name, c := range map[string]struct {
		rules bdp.Rules
		a, b  bdp.Fighter
		clash bdp.Clash
		faces []int
		first dice.Side
	}{
		"larger die on approach":   {a: fighter(0, d6), b: fighter(1, d8), clash: approach, first: dice.Second},
		"smaller at Close":         {a: fighter(0, d6), b: fighter(1, d8), first: dice.First},
		"two with Reach":           {a: fighter(0, bdp.SimpleStaff), b: fighter(1, bdp.Spear), clash: approach, first: dice.Second},
		"Enhanced":                 {a: fighter(0, d6), b: fighter(1, d8, enhanced), first: dice.Second},
		"breaking point":           {a: fighter(0, d6), b: fighter(1, d8), clash: bdp.Clash{Break: [2]bool{1: true}}, first: dice.Second},
		"Impaired":                 {a: fighter(0, d6, impaired), b: fighter(1, d8), first: dice.Second},
		"tie, passed":              {a: fighter(0, d6), b: fighter(1, d6), faces: []int{12}, first: dice.First},
		"tie, failed":              {a: fighter(0, d6), b: fighter(1, d6), faces: []int{13}, first: dice.Second},
		"the player saves":         {a: fighter(0, d6, npc), b: fighter(1, d6), faces: []int{12}, first: dice.Second},
		"both weapons, worse":      {a: both, b: fighter(1, d8), clash: approach, first: dice.Second},
		"one weapon, better":       {a: both, b: fighter(1, d8), clash: bdp.Clash{Approaching: true, OneWeapon: [2]bool{true}}, first: dice.First},
		"the other one at Close":   {a: both, b: fighter(1, d8), clash: bdp.Clash{OneWeapon: [2]bool{true}}, first: dice.First},
		"old Reach at Close":       {rules: old, a: fighter(0, d6), b: fighter(1, halberd), first: dice.Second},
		"old Reach, both at Close": {rules: old, a: fighter(0, bdp.Spear), b: fighter(1, bdp.SimpleStaff), first: dice.Second},
	} {
		out := told(t, c.faces, func(r dice.Roller) (bdp.ClashOutcome, error) { return c.rules.Clash(r, c.a, c.b, c.clash) })
		assert.Equal(t, c.first, out.First, name)
	}
	assert.ErrorIs(t, testkit.Err(old.Clash(dice.NewScript(), both, fighter(1, bdp.Bow), approach)), ruleset.ErrWeapon)
	assert.ErrorIs(t, testkit.Err(old.Clash(nil, both, both, approach)), dice.ErrNoRoller)
}

func TestSaves(t *testing.T) {
	type rule = func(dice.Roller, bdp.Fighter) (bdp.SaveOutcome, error)
	save := func(rule rule, f bdp.Fighter, faces ...int) bdp.SaveOutcome {
		f.STR.Now, f.DEX.Now, f.WIL.Now = 2, 9, 5
		return told(t, faces, func(r dice.Roller) (bdp.SaveOutcome, error) { return rule(r, f) })
	}
	f := fighter(0, d6, npc)
	assert.Equal(t, [2]ruleset.Status{ruleset.Fled, ruleset.Up}, [2]ruleset.Status{save(bdp.Retreat, f, 9).Status, save(bdp.Retreat, f, 10).Status})
	assert.Equal(t, [2]ruleset.Status{ruleset.Up, ruleset.Fled}, [2]ruleset.Status{save(bdp.Morale, f, 5).Status, save(bdp.Morale, f, 6).Status})
	assert.True(t, save(bdp.Rules{}.Initiative, f, 9).Passed)
	f.Edge = dice.Advantage
	assert.True(t, save(bdp.Rules{}.Initiative, f, 10, 9).Passed)
	f.Edge, f.Legs = 0, [2]uint8{1, 1}
	assert.False(t, save(bdp.Rules{}.Initiative, f, 10, 9).Passed)
	f.Legs[1] = 2
	assert.False(t, save(bdp.Rules{}.Initiative, f).Passed)

	assert.ErrorIs(t, testkit.Err(bdp.Morale(dice.Crypto(), fighter(0, d6))), ruleset.ErrChoice)
	for _, rule := range []rule{bdp.Rules{}.Initiative, bdp.Retreat, bdp.Morale} {
		assert.ErrorIs(t, testkit.Err(rule(nil, f)), dice.ErrNoRoller)
	}
}

func TestBreakingPoint(t *testing.T) {
	for i, c := range []struct {
		f       bdp.Fighter
		gear    bdp.Gear
		special bool
		after   bdp.Fighter // zero if it is refused
	}{
		{fighter(0, d8), bdp.WeaponGear, false, fighter(0, bdp.Weapon{}, hp(0))},
		{fighter(0, d6, second(d8)), bdp.WeaponGear, false, fighter(0, d6, hp(0))},
		{fighter(0, d8), bdp.WeaponGear, true, bdp.Fighter{}},
		{fighter(0, d6), bdp.WeaponGear, false, bdp.Fighter{}},
		{fighter(0, d6, armor(1), shield), bdp.ShieldGear, true, fighter(0, d6, armor(1), hp(0))},
		{fighter(0, d6, armor(1), shield), bdp.ArmorGear, false, fighter(0, d6, shield, hp(0))},
		{fighter(0, d6, armor(1), shield), bdp.ArmorGear, true, bdp.Fighter{}},
		{fighter(0, d6, armor(2)), bdp.ArmorGear, true, fighter(0, d6, hp(0))},
		{fighter(0, d6, armor(-1)), bdp.ArmorGear, true, bdp.Fighter{}},
	} {
		out, err := bdp.Rules{}.BreakingPoint(c.f, c.gear, c.special)
		assert.Equal(t, c.after, out.Next, i)
		if assert.Equal(t, c.after.Name == "", err != nil, i); err == nil {
			testkit.RoundTrip(t, out)
		}
	}
}

func TestRest(t *testing.T) {
	tired := fighter(0, d6, hp(3), func(f *bdp.Fighter) { f.Fatigue, f.STR.Now, f.Deprived = 2, 8, true })
	for kind, want := range map[ruleset.Care][3]int{
		bdp.SleeplessNight: {3, 3, 8}, bdp.PerilousNight: {20, 2, 8}, ruleset.NightRest: {20, 0, 8}, bdp.ComfortableNight: {20, 0, 12},
	} {
		out := testkit.Must(bdp.Rules{}.Rest(dice.NewScript(5), tired, kind, ruleset.STR))
		assert.Equal(t, want, [3]int{out.Next.HP.Now, out.Next.Fatigue, out.Next.STR.Now}, kind)
		assert.Equal(t, kind == bdp.SleeplessNight, out.Next.Deprived)
		testkit.RoundTrip(t, out)
	}
	assert.Equal(t, 17, testkit.Must(bdp.Rules{}.Rest(dice.NewScript(), fighter(0, d6, hp(3)), ruleset.ShortRest, 0)).HP)
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Rest(dice.NewScript(), tired, "nap", 0)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Rest(dice.NewScript(), tired, bdp.ComfortableNight, ruleset.HP)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Rest(dice.NewScript(), tired, bdp.ComfortableNight, ruleset.STR)), dice.ErrOutOfFaces)
}

func TestWounds(t *testing.T) {
	f := testkit.Must(testkit.Must(fighter(0, d6).Wound(bdp.Light, 0)).Wound(bdp.Light, 0))
	f = testkit.Must(testkit.Must(f.Worsen(bdp.Light, 0)).Worsen(bdp.Severe, ruleset.DEX))
	assert.Equal(t, ruleset.Wounds{Light: 1, Permanent: 1}, f.Wounds)
	assert.Equal(t, [3]int{11, 11, 3}, [3]int{f.DEX.Now, f.DEX.Max, f.Slots()})
	assert.ErrorIs(t, testkit.Err(f.Worsen(bdp.Severe, 0)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(f.Wound("", 0)), ruleset.ErrChoice)
	assert.ErrorIs(t, testkit.Err(fighter(0, d6, laden).Wound(bdp.Light, 0)), bdp.ErrSlots)
	severe := testkit.Must(f.Wound(bdp.Severe, 0))
	same, err := severe.Worsen(bdp.Severe, ruleset.HP)
	assert.ErrorIs(t, err, ruleset.ErrChoice)
	assert.Equal(t, severe, same)
}

func TestShowdowns(t *testing.T) {
	// A pass that A or B wins throughout, with advantage in the last two contests.
	a, b, drawn := []int{5, 20, 5, 5, 20, 5, 5, 20}, []int{20, 5, 20, 5, 5, 20, 5, 5}, []int{20, 20, 20, 20, 20, 20}
	touch := []int{1, 2, 1} // the d6, the d12, and the save
	fight := func(s bdp.Showdown, parts ...[]int) bdp.ShowdownOutcome {
		var faces []int
		for _, part := range parts {
			faces = append(faces, part...)
		}
		return told(t, faces, func(r dice.Roller) (bdp.ShowdownOutcome, error) {
			return bdp.Rules{}.Showdown(r, fighter(0, d6), fighter(1, d6), s)
		})
	}
	str := func(o bdp.ShowdownOutcome) [3]int {
		return [3]int{o.Fighters[0].STR.Now, o.Fighters[1].STR.Now, o.Winner.Seat()}
	}
	assert.Equal(t, [3]int{12, 12, 1}, str(fight(bdp.Showdown{Form: bdp.Friendly}, b)))
	assert.Equal(t, [3]int{12, 12, 0}, str(fight(bdp.Showdown{Form: bdp.Friendly, Ranged: true}, a[:5])))
	assert.Equal(t, [3]int{12, 10, -1}, str(fight(bdp.Showdown{Form: bdp.ToTheDeath}, a, touch)))
	assert.True(t, fight(bdp.Showdown{Form: bdp.ToTheDeath}, drawn).FightOn)
	assert.Equal(t, [3]int{12, 0, 0}, str(fight(bdp.Showdown{Form: bdp.ThreeTouches}, a, []int{1, 12})))
	assert.Equal(t, [3]int{10, 6, 0}, str(fight(bdp.Showdown{Form: bdp.ThreeTouches}, a, touch, b, touch, drawn, a, touch, a, touch)))
	assert.Equal(t, [3]int{10, 12, 1}, str(fight(bdp.Showdown{Form: bdp.BestOfThree}, a, b, b, touch)))

	alwaysTwenty := dice.FromIntN(func(n int) int { return n - 1 })
	assert.Len(t, testkit.Must(bdp.Rules{}.Showdown(alwaysTwenty, fighter(0, d6), fighter(1, d6), bdp.Showdown{Form: bdp.BestOfThree})).Passes, bdp.MaxPasses)
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Showdown(alwaysTwenty, fighter(0, d6), fighter(1, d6), bdp.Showdown{})), ruleset.ErrChoice)
}

func TestChoicesComeBackFromJSON(t *testing.T) {
	testkit.RoundTrip(t, bdp.Strike{Attacker: fighter(0, bdp.Bow), Range: bdp.Far, Hands: bdp.FirstOnly, Special: true})
	testkit.RoundTrip(t, bdp.Response{Reaction: parry, Against: 1, Sacrifice: bdp.ArmorGear})
	testkit.RoundTrip(t, bdp.Clash{Approaching: true, Break: [2]bool{true}})
	testkit.RoundTrip(t, bdp.Showdown{Form: bdp.BestOfThree, Ranged: true})
	testkit.RoundTrip(t, bdp.Severe)
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"reaction":"duck"}`), new(bdp.Response)), ruleset.ErrJSON)
}

func TestTheArmory(t *testing.T) {
	require.Len(t, bdp.Weapons(), 27)
	for _, w := range bdp.Weapons() {
		assert.Equal(t, w, testkit.Must(bdp.Lookup(strings.ToUpper(w.Name))))
		testkit.RoundTrip(t, w)
	}
	assert.Equal(t, sagesStaff, testkit.Must(bdp.Lookup("sage’s  staff")))
	assert.ErrorContains(t, testkit.Err(bdp.Lookup("longsord")), `did you mean "Longsword"?`)
	assert.ErrorIs(t, testkit.Err(bdp.Lookup(strings.Repeat("x", 201))), ruleset.ErrLimit)
}

func TestPractice(t *testing.T) {
	var p skills.Practice
	for range 4 {
		p = p.Kill(bdp.Axe)
	}
	assert.True(t, p.Kill(bdp.Longsword).Wield(bdp.Axe).UntrainedTags)
	assert.False(t, p.Kill(bdp.Longsword).Wield(bdp.Axe).UntrainedType)
	assert.Equal(t, bdp.Axe, p.Kill(bdp.Axe).Wield(bdp.Axe))
	assert.True(t, p.Wield(bdp.Axe).UntrainedType, "Kill leaves its receiver alone")
	testkit.RoundTrip(t, p)
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"weapons":{"Axe":-1}}`), &p), ruleset.ErrCharacter)
}

func TestFromBlock(t *testing.T) {
	for text, c := range map[string]struct {
		dice   dice.Pool
		damage ruleset.DamageType
		slots  int
		kinds  string
	}{
		"":                            {dice.D(4), ruleset.Untyped, 0, "unarmed"},
		"maul (d10, bulky)":           {dice.D(10), ruleset.Bludgeoning, 2, "weapon_matched"},
		"dagger (d6+d6)":              {dice.D(6, 6), ruleset.Piercing, 2, "weapon_matched"},
		"short bow (d6)":              {dice.D(6), ruleset.Untyped, 2, "weapon_matched"},
		"sling (d6)":                  {dice.D(6), ruleset.Untyped, 1, ""},
		"elbow (d6-1, ignores armor)": {dice.D(6), ruleset.Untyped, 1, ""},
		"spear (d6)":                  {dice.D(6), ruleset.Untyped, 1, "weapon_differs"},
		"heads (d6+d10+d8, blast)":    {dice.D(10, 8), ruleset.Untyped, 2, "dice_unused"},
	} {
		block := testkit.Must(statblock.Parse("4 HP, 9 STR, 9 DEX, 9 WIL, " + text))
		f, assumed, err := bdp.Rules{}.FromBlock(block, statblock.Options{NPC: true})
		require.NoError(t, err)
		f.Name = "A"
		rolled := testkit.Must(attack{by: f}.run(dice.NewSeeded(1))).Exchange.Blow.Roll.Dice
		assert.Equal(t, []any{c.dice, c.damage, c.slots}, []any{rolled, f.Weapon.Type, f.Slots()}, text)
		assert.Equal(t, strings.Contains(text, " bow") || strings.Contains(text, "sling"), f.Weapon.Ranged, text)
		assert.Equal(t, strings.TrimSpace(c.kinds+" no_reactions"), testkit.Kinds(assumed))
	}
	_, _, err := bdp.Rules{}.FromBlock(statblock.Block{}, statblock.Options{})
	assert.ErrorIs(t, err, statblock.ErrSyntax)
}
