package oddduel_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
)

type choices = map[int]oddduel.Choice

func at(c oddduel.Card, target int) oddduel.Choice { return oddduel.Choice{Card: c, Target: target} }

// mob is Ana, who has id 0, against n goblins.
func mob(n int) oddduel.Melee {
	m := oddduel.Melee{Combatants: []oddduel.Combatant{{Side: dice.First, Fighter: fighter("Ana")}}}
	for id := 1; id <= n; id++ {
		m = testkit.Must(m.Join(oddduel.Combatant{Side: dice.Second, Fighter: withID(id, fighter("Goblin"))}))
		m = testkit.Must(m.Engage(id, 0))
	}
	return m
}

func melee(t *testing.T, m oddduel.Melee, cs choices, faces ...int) oddduel.RoundOutcome {
	t.Helper()
	return testkit.Scripted(t, faces, func(r dice.Roller) (oddduel.RoundOutcome, error) { return oddduel.Rules{}.Round(r, m, cs, nil) })
}

func hp(m oddduel.Melee) (all []int) {
	for _, c := range m.Combatants {
		all = append(all, c.Fighter.HP.Now)
	}
	return all
}

func TestAFeintOpensTheBlockerToAnAlly(t *testing.T) {
	out := melee(t, mob(2), choices{0: at(block, 1), 1: at(attack, 0), 2: at(feint, 0)}, 12, 3, 5, 4)
	assert.Equal(t, []int{5, 9, 9}, hp(out.Next))
	assert.True(t, out.Exchanges[0].Plays[0].Feinted, "the Feint comes first, though it is listed last")
	assert.Equal(t, []int{5, 9, 9}, hp(melee(t, out.Next, choices{0: at(block, 1), 1: at(attack, 0), 2: at(block, 0)}, 12, 5).Next))
}

func TestADefenceMeetsEveryAttackAndAdvantageIsPerOpponent(t *testing.T) {
	all := choices{0: at(block, 1), 1: at(attack, 0), 2: at(attack, 0)}
	m := melee(t, mob(2), all, 20, 20, 12, 1).Next
	assert.Equal(t, [][2]oddduel.Footing{{}, {1: guards}}, [][2]oddduel.Footing{m.Engagements[0].Footing, m.Engagements[1].Footing})
	out := melee(t, m, all, 20, 20, 20, 20, 20)
	assert.Equal(t, [2]oddduel.Advantage{1: oddduel.ByBlock}, [2]oddduel.Advantage{out.Exchanges[0].Plays[0].Spent, out.Exchanges[1].Plays[0].Spent})
}

func TestAnAttackAimedElsewhereIsNoDefence(t *testing.T) {
	cs := choices{0: at(attack, 1), 1: at(feint, 0), 2: at(attack, 0)}
	out := testkit.Scripted(t, []int{20, 2, 3}, func(r dice.Roller) (oddduel.RoundOutcome, error) {
		return oddduel.Rules{Noticing: oddduel.NoticingOn}.Round(r, mob(2), cs, nil)
	})
	assert.Equal(t, []int{6, 7, 9}, hp(out.Next))
	assert.Contains(t, out.Account().String(), "Ana's card is aimed at someone else.")
}

func TestTheFallenCompleteTheirAttackAndTakeNoMoreBlows(t *testing.T) {
	m := mob(2)
	m.Combatants = append(m.Combatants[1:], m.Combatants[0])
	m.Combatants[2].Fighter.HP.Now = 0
	out := melee(t, m, choices{0: at(attack, 2), 1: at(attack, 0), 2: at(block, 0)}, 6, 20, 3, 12, 4)
	assert.Equal(t, []int{9, 5, 0}, hp(out.Next), "with the STR 12 that she began with")
	assert.Equal(t, ruleset.Result{Ending: ruleset.Defeat, Winner: dice.Second}, out.Result)
	assert.Empty(t, out.Next.Engagements)

	out = melee(t, m, choices{0: at(block, 2), 1: at(attack, 0), 2: at(attack, 0)}, 5, 20, 6, 20)
	assert.Contains(t, out.Account().String(), "Ana has already fallen")
	assert.False(t, out.Exchanges[1].Open)
}

func TestAMiscActorSavesUntilOnePassesAndActsOnce(t *testing.T) {
	cs := choices{0: at(misc, 1), 1: at(attack, 0), 2: at(attack, 0), 3: at(attack, 0)}
	timings := func(faces ...int) (all []string) {
		for _, x := range melee(t, mob(3), cs, faces...).Exchanges {
			all = append(all, x.Plays[0].Misc)
		}
		return all
	}
	assert.Equal(t, []string{"", "before", ""}, timings(20, 1, 2, 1, 1))
	assert.Equal(t, []string{"", "", "after"}, timings(20, 1, 20, 1, 20, 1))
}

func TestDisengaging(t *testing.T) {
	cs := choices{0: at(dodge, 1), 1: at(attack, 0), 2: at(dodge, 0)}
	owed := melee(t, mob(2), cs, 8, 20).Next // goblin 2's Dodge is not named back, so there is no contest
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Round(dice.Crypto(), owed, cs, nil)), oddduel.ErrPickOwed)
	assert.ErrorIs(t, testkit.Err(owed.Pick(0, 2, oddduel.PickDisengage)), oddduel.ErrNoPick)
	assert.ErrorIs(t, testkit.Err(owed.Pick(1, 2, oddduel.PickDisengage)), oddduel.ErrNotEngaged)
	m := testkit.Must(owed.Pick(0, 1, oddduel.PickDisengage))
	assert.Equal(t, []int{2}, m.Opponents(0))
	assert.ErrorIs(t, m.CanMove(0), oddduel.ErrEngaged)
	assert.Empty(t, testkit.Must(m.Leave(0)).Engagements)
	assert.NoError(t, m.CanMove(1))
	assert.Len(t, testkit.Must(m.Leave(1)).Combatants, 2)

	cs[0] = oddduel.Choice{Card: dodge, Target: 1, Pick: oddduel.PickDisengage}
	assert.Equal(t, m, melee(t, mob(2), cs, 8, 20).Next)
	delete(cs, 2)
	assert.Equal(t, ruleset.Result{Ending: ruleset.Disengaged}, melee(t, mob(1), cs, 8, 20).Result)
}

func TestOnlyTheSecondOfThreeGoblinsIsHit(t *testing.T) {
	var loaded oddduel.Melee
	require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(mob(3))), &loaded))
	out := melee(t, loaded, choices{0: at(attack, 2), 1: at(feint, 0), 2: at(feint, 0), 3: at(feint, 0)}, 4)
	assert.Equal(t, []int{9, 9, 5, 9}, hp(out.Next))
	testkit.RoundTrip(t, out)
}

func TestABadMeleeIsRefused(t *testing.T) {
	for i, c := range []struct {
		want  error
		spoil func(*oddduel.Melee, choices)
	}{
		{ruleset.ErrChoice, func(_ *oddduel.Melee, cs choices) { delete(cs, 1) }},
		{ruleset.ErrChoice, func(_ *oddduel.Melee, cs choices) { cs[1] = at(9, 0) }},
		{ruleset.ErrFighter, func(_ *oddduel.Melee, cs choices) { cs[7] = at(attack, 0) }},
		{ruleset.ErrFighter, func(_ *oddduel.Melee, cs choices) { cs[0] = at(attack, 7) }},
		{oddduel.ErrNotEngaged, func(_ *oddduel.Melee, cs choices) { cs[1] = at(attack, 2) }},
		{ruleset.ErrOver, func(m *oddduel.Melee, _ choices) { m.Engagements = nil }},
		{ruleset.ErrDuplicate, func(m *oddduel.Melee, _ choices) { m.Combatants[2].Fighter.ID = 1 }},
		{ruleset.ErrDuplicate, func(m *oddduel.Melee, _ choices) { m.Engagements[1].IDs = [2]int{0, 1} }},
		{ruleset.ErrFighter, func(m *oddduel.Melee, _ choices) { m.Engagements[1].IDs[0] = 7 }},
		{ruleset.ErrState, func(m *oddduel.Melee, _ choices) { m.Combatants[2].Side = 0 }},
		{ruleset.ErrCharacter, func(m *oddduel.Melee, _ choices) { m.Combatants[2].Fighter.Armor = -1 }},
		{ruleset.ErrDown, func(m *oddduel.Melee, _ choices) { m.Combatants[2].Fighter.Status = ruleset.Out }},
		{ruleset.ErrDown, func(m *oddduel.Melee, _ choices) {
			m.Combatants[2].Fighter.Status, m.Engagements = ruleset.Out, m.Engagements[:1]
		}},
	} {
		m, cs := mob(2), choices{0: at(attack, 2), 1: at(attack, 0), 2: at(attack, 0)}
		c.spoil(&m, cs)
		assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Round(dice.NewScript(), m, cs, nil)), c.want, i)
	}
	m := mob(1)
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Round(nil, m, nil, nil)), dice.ErrNoRoller)
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{Noticing: "never"}.Round(dice.Crypto(), m, nil, nil)), ruleset.ErrRules)
	assert.ErrorIs(t, testkit.Err(m.Engage(0, 1)), oddduel.ErrEngaged)
	assert.ErrorIs(t, testkit.Err(m.Leave(7)), ruleset.ErrFighter)
	same, err := m.Join(m.Combatants[0])
	assert.ErrorIs(t, err, ruleset.ErrDuplicate)
	assert.Equal(t, mob(1), same)
}

func BenchmarkMelee(b *testing.B) {
	for _, n := range []int{10, 100, 1000} {
		var m oddduel.Melee
		cs, r := choices{}, dice.NewSeeded(1)
		for id := range n {
			m.Combatants = append(m.Combatants, oddduel.Combatant{Side: dice.SideOf(id % 2), Fighter: withID(id, fighter("Goblin"))})
			m.Engagements = append(m.Engagements, oddduel.Engagement{IDs: [2]int{id, (id + 1) % n}})
			cs[id] = at(cards[id%5], (id+1)%n)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(oddduel.Rules{}.Round(r, m, cs, nil))
			}
		})
	}
}
