package duel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/story"
)

func TestTwoStrikesAreARound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawDuel(t)
		s.Fighters[0].NextEnhanced = rapid.Bool().Draw(t, "blessed")
		chosen := [2]duel.Action{rapid.SampledFrom(actions).Draw(t, "a"), rapid.SampledFrom(actions).Draw(t, "b")}
		thrown := dice.Recorder{Roller: ruletest.Roller(t)}
		want := testkit.Must(rules.Resolve(&thrown, s, chosen[0], chosen[1]))
		require.False(t, want.Next.Fighters[0].NextEnhanced)
		require.Equal(t, rules.ArmorOf(s, 1), want.Blows[0].Armor)
		for seat := range chosen {
			var mine []dice.Record
			for _, r := range thrown.Records {
				if (r.Throw.For == "damage") == (r.Throw.Who == seat) {
					mine = append(mine, r)
				}
			}
			next, blow, err := rules.Strike(testkit.Again(mine, false), s, seat, chosen[seat], chosen[1-seat])
			require.NoError(t, err)
			require.Equal(t, want.Blows[seat], blow)
			s = next
		}
		require.Equal(t, want.Next, s)
	})
}

// plainHouse is the ordinary duel, put together from its halves.
var plainHouse = duel.House{
	Called: "plain", Actions: []string{"push", "parry"},
	Exchange: func(r dice.Roller, rules duel.Rules, s duel.State, chosen [2]string, _ *story.Teller) (duel.State, error) {
		named := map[string]duel.Action{"push": duel.Push, "parry": duel.Parry}
		s, _, err := rules.Strike(r, s, 0, named[chosen[0]], named[chosen[1]])
		return s, err
	},
}

func TestAHouseAgesConditionsAndChecksChoices(t *testing.T) {
	s := sturdy()
	s.Fighters[1].Character = testkit.Must(s.Fighters[1].Gain(testkit.Special("stunned")))
	next, told, err := plainHouse.Play(dice.NewScript(1), nil, s, map[int]string{0: "push"})
	require.NoError(t, err)
	assert.False(t, next.Fighters[1].Idle())
	assert.Contains(t, told.String(), "ends")

	_, _, err = plainHouse.Play(dice.NewScript(), nil, s, map[int]string{0: "feint"})
	assert.ErrorIs(t, err, ruleset.ErrChoice)
	_, _, err = duel.House{}.Play(dice.NewScript(), nil, s, nil)
	assert.ErrorIs(t, err, ruleset.ErrRules)
	assert.NoError(t, ruletest.TestGame(plainHouse, s))
}

func TestAHouseIsSolvedByItsOwnRound(t *testing.T) {
	s := duel.New(duelist("Mara", 2, 5, 6), duelist("Corvin", 2, 5, 6))
	at := testkit.Must(testkit.Must(solve.Solve(t.Context(), plainHouse, s)).At(s))
	assert.InDelta(t, 1, at.Win, 1e-9, "only seat 0 ever strikes")
}

func TestStrikeChecksItsInput(t *testing.T) {
	strike := func(s duel.State, seat int, a duel.Action) error {
		_, _, err := duel.Rules{}.Strike(dice.NewScript(), s, seat, a, push)
		return err
	}
	assert.ErrorIs(t, strike(sturdy(), 2, push), ruleset.ErrFighter)
	assert.ErrorIs(t, strike(sturdy(), 0, 0), ruleset.ErrChoice)
	assert.ErrorIs(t, strike(testkit.Must(sturdy().Yield(0)), 0, push), ruleset.ErrOver)
	assert.Zero(t, duel.Rules{}.ArmorOf(sturdy(), 2))
}

func TestTheAccountShowsACriticalDamageNote(t *testing.T) {
	wolf, _, err := duel.Rules{}.FromBlock(testkit.Must(statblock.Parse("6 HP, bite (d8). Critical Damage: drags the target away.")), statblock.Options{})
	require.NoError(t, err)
	out := testkit.Must(duel.Rules{}.Resolve(dice.NewScript(8, 1, 20), duel.New(wolf, duelist("Mara", 1, 12, 6)), push, push))
	assert.Contains(t, out.Account().String(), "Mara: Critical Damage: drags the target away.")
	testkit.RoundTrip(t, out)
}

func TestAHitOnSomeoneWhomTheirOwnSpecialHasKilledIsNoMiss(t *testing.T) {
	bomb, _, err := duel.Rules{}.FromBlock(testkit.Must(statblock.Parse("Bomb: 1 HP, 1 STR, fuse (d8), [Burst: on critical, self, 9 damage]")), statblock.Options{})
	require.NoError(t, err)
	out := round(t, duel.Rules{}, duel.New(duelist("Mara", 1, 12, 6), bomb), push, push, 4, 3, 20)
	assert.True(t, out.Blows[0].Hit)
	assert.Equal(t, ruleset.Harm{Damage: 4 + 5 - 2, Status: ruleset.Dead}, out.Blows[0].Harm)
}
