package oddduel_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
)

// band is Mara and an archer against two goblins. Mara is engaged with both.
func band() oddduel.Melee {
	m := oddduel.Melee{Engagements: []oddduel.Engagement{{IDs: [2]int{0, 2}}, {IDs: [2]int{0, 3}}}}
	for id, name := range []string{"Mara", "Archer", "Goblin", "Goblin"} {
		m.Combatants = append(m.Combatants, oddduel.Combatant{Side: dice.SideOf(id / 2), Fighter: withID(id, oddduel.Enemy(name, 6, ruleset.Weapon{Dice: dice.D(6)}))})
	}
	return m
}

func doing(e ruleset.Effect, on ...int) oddduel.Choice {
	return oddduel.Choice{Card: oddduel.Misc, Effect: e, Targets: ruleset.ListOf(on...)}
}

var arrow = ruleset.Effect{Name: "an arrow", Kind: ruleset.Damages, Dice: dice.D(6)}

func TestAMiscActionIsAnEffect(t *testing.T) {
	f := band().Combatants
	s := oddduel.New(f[0].Fighter, f[2].Fighter)
	sand := doing(ruleset.Effect{Name: "sand", Kind: ruleset.Impairs}, 2)
	play := func(faces ...int) oddduel.Outcome {
		return testkit.Scripted(t, faces, func(r dice.Roller) (oddduel.Outcome, error) {
			return oddduel.Rules{}.Exchange(r, s, sand, oddduel.Choice{Card: oddduel.Attack}, nil)
		})
	}
	before, after := play(1, 4), play(20, 4)
	assert.Equal(t, dice.D(4), before.Exchange.Plays[1].Blow.Roll.Dice)
	assert.Equal(t, [2]bool{false, true}, [2]bool{before.Next.Fighters[1].NextImpaired, after.Next.Fighters[1].NextImpaired})
	testkit.RoundTrip(t, before)
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Exchange(dice.NewScript(), s, doing(arrow), sand, nil)), ruleset.ErrEffect)
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Exchange(dice.NewScript(), s, doing(arrow, 9), sand, nil)), ruleset.ErrFighter)
}

func TestAnArcherActsAfterTheExchanges(t *testing.T) {
	guard := oddduel.Choice{Card: oddduel.Block}
	choices := map[int]oddduel.Choice{0: {Card: oddduel.Block, Target: 2}, 1: doing(arrow, 3), 2: guard, 3: guard}
	assert.ErrorIs(t, testkit.Err(oddduel.Rules{}.Round(dice.NewScript(), band(), choices, nil)), oddduel.ErrNotEngaged)
	out := testkit.Scripted(t, []int{5}, func(r dice.Roller) (oddduel.RoundOutcome, error) {
		return oddduel.Rules{FreeMisc: true, Regroup: true}.Round(r, band(), choices, nil)
	})
	assert.Equal(t, "Goblin #2 loses 5 HP.", out.Account()[len(out.Account())-1].Text)
	assert.Empty(t, out.Next.Opponents(1), "the archer hangs back")
	testkit.RoundTrip(t, out)
}

func TestRegroupingGivesTheIdleAnOpponent(t *testing.T) {
	guard := oddduel.Choice{Card: oddduel.Block}
	choices := map[int]oddduel.Choice{0: {Card: oddduel.Block, Target: 2}, 2: guard, 3: guard}
	after := func(rules oddduel.Rules) oddduel.Melee {
		return testkit.Must(rules.Round(dice.NewScript(), band(), choices, nil)).Next
	}
	assert.Empty(t, after(oddduel.Rules{}).Opponents(1))
	assert.Equal(t, []int{2}, after(oddduel.Rules{Regroup: true}).Opponents(1))
}

func TestSteppingAsideEndsEveryEngagementOfThePair(t *testing.T) {
	m := testkit.Must(band().Engage(1, 3))
	want := []oddduel.Engagement{{IDs: [2]int{1, 3}}}
	assert.Equal(t, want, testkit.Must(m.StepAside(0, 2)).Engagements)
	assert.Equal(t, want, testkit.Must(m.StepAside(2, 0)).Engagements)
}

func TestTheRefereeOfAMelee(t *testing.T) {
	assert.Equal(t, []int{3}, testkit.Must(band().Disengage(2, 0)).Opponents(0))
	assert.ErrorIs(t, testkit.Err(band().Disengage(1, 2)), oddduel.ErrNotEngaged)
	assert.Equal(t, []int{2}, testkit.Must(band().Regroup()).Opponents(1))

	rock := ruleset.Effect{Name: "rock", Kind: ruleset.Damages, Modifier: 99}
	m := testkit.Must(oddduel.Rules{}.Affect(dice.NewScript(), band(), rock, 2)).Next
	require.NoError(t, m.Validate())
	assert.Equal(t, []int{3}, m.Opponents(0))
	assert.ErrorIs(t, testkit.Err(m.Engage(1, 2)), ruleset.ErrDown)
	revived := testkit.Must(oddduel.MeleeGame{}.Correct(m, 2, band().Combatants[2].Fighter.Character))
	assert.Equal(t, band(), revived, "they fight on")
}

// Mara takes one goblin aside. When the other interferes, she has both to face again.
func ExampleMelee_StepAside() {
	m, _ := band().StepAside(0, 2)
	fmt.Println(m.Opponents(0), m.Result().Over())

	mara, goblin := m.Combatants[0].Fighter, m.Combatants[2].Fighter
	s, _ := duel.New(duel.Fighter{Character: mara.Character, Weapon: mara.Weapon}, duel.Fighter{Character: goblin.Character, Weapon: goblin.Weapon}).Interfere()
	m, _ = m.Rejoin(s.Duelists(0, 2))
	m, _ = m.Engage(3, 0)
	fmt.Println(m.Opponents(0))
	// Output:
	// [] false
	// [2 3]
}
