package duel_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

const push, parry, feint = duel.Push, duel.Parry, duel.Feint

var actions = []duel.Action{push, parry, feint}

func duelist(name string, hp, str int, sides ...int) duel.Fighter {
	return duel.Fighter{Character: ruleset.New(name, hp, str, 10, 10), Weapon: ruleset.Weapon{Name: "sword", Dice: dice.D(sides...)}}
}

func sturdy() duel.State { return duel.New(duelist("Mara", 30, 12, 6), duelist("Corvin", 30, 12, 6)) }

func round(t *testing.T, rules duel.Rules, s duel.State, a, b duel.Action, faces ...int) duel.Outcome {
	t.Helper()
	return testkit.Scripted(t, faces, func(r dice.Roller) (duel.Outcome, error) { return rules.Resolve(r, s, a, b) })
}

func damage(o duel.Outcome) [2]int { return [2]int{o.Blows[0].Harm.Damage, o.Blows[1].Harm.Damage} }

func TestEachPairOfActions(t *testing.T) {
	for _, c := range []struct {
		a, b   duel.Action
		faces  []int
		damage [2]int
	}{
		{push, push, []int{3, 6}, [2]int{6, 9}},
		{push, push, []int{2, 1}, [2]int{0, 0}}, // the die alone must beat the Armor
		{push, parry, []int{5, 5}, [2]int{1, 3}},
		{push, parry, []int{4, 2}, [2]int{0, 0}},
		{push, feint, []int{4, 4}, [2]int{7, 2}},
		{parry, push, []int{5, 5}, [2]int{3, 1}},
		{parry, parry, []int{4, 6}, [2]int{0, 2}},
		{parry, feint, []int{3, 1, 4}, [2]int{1, 2}},
		{feint, push, []int{4, 4}, [2]int{2, 7}},
		{feint, parry, []int{6, 2, 3}, [2]int{4, 1}},
		{feint, feint, []int{1, 3, 5, 2}, [2]int{1, 3}},
	} {
		assert.Equal(t, c.damage, damage(round(t, duel.Rules{}, sturdy(), c.a, c.b, c.faces...)), c)
	}
}

func TestBlowsAreSimultaneous(t *testing.T) {
	s := duel.New(duelist("Mara", 1, 12, 6), duelist("Corvin", 1, 12, 6))
	for saves, want := range map[[2]int]ruleset.Result{
		{4, 7}: {},
		{5, 7}: {Ending: ruleset.Defeat, Winner: dice.Second},
		{4, 8}: {Ending: ruleset.Defeat, Winner: dice.First},
		{5, 8}: {Ending: ruleset.Defeat},
	} {
		assert.Equal(t, want, round(t, duel.Rules{}, s, push, push, 3, 6, saves[0], saves[1]).Next.Result, saves)
	}
	s.Fighters[1].STR.Now = 5
	assert.Equal(t, ruleset.Dead, round(t, duel.Rules{}, s, push, push, 3, 1).Next.Fighters[1].Status)
}

func TestOtherEndings(t *testing.T) {
	s := sturdy()
	s.Fighters[0].Armor, s.Fighters[0].HP.Now = 3, 9
	s = round(t, duel.Rules{}, s, parry, feint, 1, 5, 1).Next
	yielded, left, stopped := testkit.Must(s.Yield(0)), testkit.Must(s.BreakAway(1)), testkit.Must(s.Interfere())
	assert.Equal(t, ruleset.Result{Ending: ruleset.Yielded, Winner: dice.Second, By: dice.First}, yielded.Result)
	assert.Equal(t, ruleset.Result{Ending: ruleset.BrokeAway, By: dice.Second}, left.Result)
	assert.Equal(t, ruleset.Result{Ending: ruleset.Interference}, stopped.Result)
	assert.Equal(t, [2]int{3, 6}, [2]int{left.Fighters[0].Armor, left.Fighters[0].HP.Now}, "real Armor and wounds go back to the larger fight")
	assert.ErrorIs(t, testkit.Err(yielded.Yield(1)), ruleset.ErrOver)
	assert.ErrorIs(t, testkit.Err(s.Yield(2)), ruleset.ErrChoice)
}

func TestArmorModes(t *testing.T) {
	armor := func(rules duel.Rules, s duel.State) [2]int {
		out := round(t, rules, s, push, push, 1, 1)
		return [2]int{out.Blows[1].Armor, out.Blows[0].Armor}
	}
	for score, want := range map[int]int{1: 1, 5: 1, 6: 2, 15: 2, 16: 3} {
		s := sturdy()
		s.Fighters[0].DEX, s.Fighters[1].STR = ruleset.Score{Now: score, Max: 18}, ruleset.Score{Now: score, Max: 18}
		assert.Equal(t, [2]int{want, 2}, armor(duel.Rules{Mode: duel.ByDEX}, s))
		assert.Equal(t, [2]int{2, want}, armor(duel.Rules{Mode: duel.BySTR}, s))
	}
	for worn, want := range map[[2]int][2]int{{0, 0}: {2, 2}, {1, 0}: {3, 2}, {0, 2}: {1, 3}, {3, 0}: {3, 1}, {4, 3}: {2, 2}} {
		s := sturdy()
		s.Fighters[0].Armor, s.Fighters[1].Armor = worn[0], worn[1]
		assert.Equal(t, want, armor(duel.Rules{Mode: duel.Relative}, s), worn)
		assert.Equal(t, [2]int{2, 2}, armor(duel.Rules{}, s))
		assert.Equal(t, [2]int{min(worn[0], 3), worn[1]}, armor(duel.Rules{Mode: duel.Fast}, s))
	}
}

func TestFastDuel(t *testing.T) {
	s := sturdy()
	s.Fighters[0].Armor = 4
	b := round(t, duel.Rules{Mode: duel.Fast}, s, parry, push, 1, 6).Blows[1]
	assert.Equal(t, 6, b.Armor+b.ParryBonus)
	assert.Equal(t, [2]int{4, 4}, damage(round(t, duel.Rules{Mode: duel.Fast}, s, push, push, 1, 4)))
}

func TestHouseRules(t *testing.T) {
	rules := duel.Rules{Mode: duel.Fast, Armor: [2]duel.Amount{duel.Set(1)}, ParryBonus: duel.Set(0), PushBonus: duel.Set(10)}
	out := round(t, rules, sturdy(), push, push, 1, 2)
	assert.Equal(t, [2]int{11, 11}, damage(out))
	assert.True(t, out.Blows[1].House)
	assert.Equal(t, [2]int{3, 2}, damage(round(t, rules, sturdy(), parry, parry, 3, 3)))
	testkit.RoundTrip(t, duel.Game{Rules: rules})

	rules = duel.Rules{ScarTable: ruleset.DefaultScars()}
	rules.ScarTable[0].Name = "Nicked ear"
	assert.Equal(t, "Nicked ear", round(t, rules, duel.New(duelist("", 1, 9, 6), duelist("", 1, 9, 6)), parry, parry, 5, 1).Blows[0].Harm.Scar.Name)
}

func TestFeintPools(t *testing.T) {
	for want, change := range map[string]func(*duel.Fighter){
		"d6+d8+d8":  func(f *duel.Fighter) { f.Weapon.Dice = dice.D(6, 8) },
		"d4+d4":     func(f *duel.Fighter) { f.OffHand = true },
		"d6+d12+d6": func(f *duel.Fighter) { f.Enhanced = true },
		"d6+d6":     func(f *duel.Fighter) { f.Enhanced, f.Impaired = true, true },
	} {
		s := sturdy()
		change(&s.Fighters[0])
		out := testkit.Must(duel.Rules{}.Resolve(dice.NewSeeded(1), s, feint, parry))
		assert.Equal(t, want, out.Blows[0].Roll.Dice.String())
	}
}

func TestFullSlotsAreAnotherGamesRule(t *testing.T) {
	out := round(t, duel.Rules{}, duel.New(duelist("", 6, 12, 6), duelist("", 6, 12, 6)), parry, push, 5, 1)
	assert.Equal(t, [2]int{3, 12}, [2]int{out.Next.Fighters[1].HP.Now, out.Next.Fighters[1].STR.Now})
}

func TestAccount(t *testing.T) {
	s := sturdy()
	s.Fighters[1].OffHand = true
	assert.Equal(t, `Mara's Parry meets Parry: 5 - 4 Armor = 1 damage (d6: 5; Armor 2 + 2 Parry).
Corvin's Parry meets Parry: 4 against 4 Armor misses (d4: 4; off hand; impaired; Armor 2 + 2 Parry).
Corvin loses 1 HP.`, round(t, duel.Rules{}, s, parry, parry, 5, 4).Account().String())
}

func TestBadInputRollsNothing(t *testing.T) {
	type input struct {
		rules duel.Rules
		s     duel.State
		a, b  duel.Action
	}
	for i, c := range []struct {
		want  error
		spoil func(*input)
	}{
		{ruleset.ErrChoice, func(in *input) { in.a = 0 }},
		{ruleset.ErrChoice, func(in *input) { in.b = 4 }},
		{ruleset.ErrRules, func(in *input) { in.rules.Mode = "slow" }},
		{ruleset.ErrRules, func(in *input) { in.rules.PushBonus = duel.Set(-1) }},
		{ruleset.ErrRules, func(in *input) { in.rules.ScarTable = new(ruleset.ScarTable) }},
		{ruleset.ErrCharacter, func(in *input) { in.s.Fighters[1].DEX.Now = -1 }},
		{dice.ErrDice, func(in *input) { in.s.Fighters[1].Weapon.Dice = dice.D(0) }},
		{ruleset.ErrDown, func(in *input) { in.s.Fighters[1].Status = ruleset.Out }},
		{ruleset.ErrDown, func(in *input) { in.s.Fighters[0].STR.Now = 0 }},
		{ruleset.ErrOver, func(in *input) { in.s.Result.Ending = ruleset.Abandoned }},
	} {
		in, r := input{s: sturdy(), a: push, b: push}, dice.Recorder{Roller: dice.NewSeeded(1)}
		c.spoil(&in)
		assert.ErrorIs(t, testkit.Err(in.rules.Resolve(&r, in.s, in.a, in.b)), c.want, i)
		assert.Empty(t, r.Records)
	}
	assert.ErrorIs(t, testkit.Err(duel.Rules{}.Resolve(nil, sturdy(), push, push)), dice.ErrNoRoller)
	assert.ErrorIs(t, new(duel.Action).UnmarshalText([]byte("lunge")), dice.ErrWord)
	assert.ErrorIs(t, testkit.Err(duel.Game{}.Correct(sturdy(), 2, ruleset.Character{})), ruleset.ErrFighter)
}

func TestAWebPageNeedsNoRules(t *testing.T) {
	out := round(t, duel.Rules{}, duel.New(duelist("Mara", 6, 12, 6), duelist("Corvin", 3, 12, 6)), feint, parry, 2, 5, 1)
	var page map[string]any
	require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(out)), &page))
	blow := page["blows"].([]any)[0].(map[string]any)
	assert.Equal(t, "feint map[dice:[6 6] faces:[2 5] value:5]", fmt.Sprint(blow["action"], " ", blow["roll"]))
	assert.Equal(t, "map[damage:3 hp_lost:3 scar:map[name:"+ruleset.DefaultScars()[2].Name+" number:3 pending:true] status:up str_lost:0]", fmt.Sprint(blow["harm"]))
	assert.Equal(t, "map[ending:ongoing over:false winner:neither]", fmt.Sprint(page["next"].(map[string]any)["result"]))
	assert.Len(t, page["account"], len(out.Account()))
}

func TestJSONIsChecked(t *testing.T) {
	for _, text := range []string{`{"mode":"plate"}`, `{"push_bonus":-1}`, `{"push_bonus":"5"}`, `{"pushbonus":5}`, `{"armor":[1,2,3]}`} {
		assert.ErrorIs(t, json.Unmarshal([]byte(text), new(duel.Rules)), ruleset.ErrJSON, text)
	}
}

func TestFromBlockSaysWhenArmorIsSetAside(t *testing.T) {
	block := testkit.Must(statblock.Parse("6 HP, 1 Armor, 9 STR, 9 DEX, 9 WIL, axe (d8)"))
	for rules, want := range map[duel.Rules]int{
		{}: 1, {Mode: duel.Fast}: 0, {Mode: duel.Relative}: 0, {Mode: duel.Fast, Armor: [2]duel.Amount{duel.Set(1)}}: 1,
	} {
		f, assumed, err := rules.FromBlock(block, statblock.Options{NPC: true})
		require.NoError(t, err)
		assert.Len(t, assumed, want)
		assert.Equal(t, 1, f.Armor)
	}
}
