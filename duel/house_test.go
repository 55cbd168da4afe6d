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
	"example.com/riposte/ruleset/statblock"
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
