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
)

func drawDuel(t *rapid.T) (duel.Rules, duel.State) {
	fighter := func() duel.Fighter {
		return duel.Fighter{Character: ruletest.Character().Draw(t, "character"), Weapon: ruletest.Weapon().Draw(t, "weapon"), OffHand: rapid.Bool().Draw(t, "off hand")}
	}
	amount := rapid.SampledFrom([]duel.Amount{{}, {}, {}, duel.Set(0), duel.Set(3)})
	return duel.Rules{
		Mode:       duel.Mode(rapid.IntRange(0, int(duel.Fast)).Draw(t, "mode")),
		Armor:      [2]duel.Amount{amount.Draw(t, "Armor"), amount.Draw(t, "Armor")},
		ParryBonus: amount.Draw(t, "Parry"), PushBonus: amount.Draw(t, "Push"),
	}, duel.New(fighter(), fighter())
}

func TestWholeDuels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawDuel(t)
		rules.ScarTable = ruleset.DefaultScars() // the one input that is not passed by value
		swapped := rules
		swapped.Armor = [2]duel.Amount{rules.Armor[1], rules.Armor[0]}
		for n := 0; n < 30 && !s.Result.Over(); n++ {
			a, b := rapid.SampledFrom(actions).Draw(t, "a"), rapid.SampledFrom(actions).Draw(t, "b")
			thrown := dice.Recorder{Roller: ruletest.Roller(t)}
			out := testkit.Must(rules.Resolve(&thrown, s, a, b))
			require.Equal(t, ruleset.DefaultScars(), rules.ScarTable)
			require.Equal(t, out, testkit.Must(rules.Resolve(testkit.Again(thrown.Records, false), s, a, b)))
			require.Equal(t, out.Next, testkit.Must(duel.Game{Rules: rules}.Next(testkit.Again(thrown.Records, false), s, a, b)))

			mirror := testkit.Must(swapped.Resolve(testkit.Again(thrown.Records, true), duel.New(s.Fighters[1], s.Fighters[0]), b, a))
			require.Equal(t, out.Next.Result.Winner, mirror.Next.Result.Winner.Other())
			for seat, was := range s.Fighters {
				now, harm := out.Next.Fighters[seat], out.Blows[1-seat].Harm
				require.Equal(t, now, mirror.Next.Fighters[1-seat])
				require.Equal(t, out.Blows[seat], mirror.Blows[1-seat])
				require.True(t, 0 <= now.HP.Now && now.HP.Now <= was.HP.Now && 0 <= now.STR.Now && now.STR.Now <= was.STR.Now)
				lost := now.STR.Now < was.STR.Now
				require.True(t, !lost || now.HP.Now == 0)
				require.Equal(t, lost && now.STR.Now > 0, harm.Save.Rolled())
			}
			testkit.RoundTrip(t, out)
			s = out.Next
		}
		testkit.RoundTrip(t, rules)
	})
}

func TestTheSolversStepsAreTheRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawDuel(t)
		testkit.SameSteps(t, duel.Game{Rules: rules}, s, rapid.SampledFrom(actions).Draw(t, "a"), rapid.SampledFrom(actions).Draw(t, "b"))
	})
}

func TestARoundAllocatesNothing(t *testing.T) {
	r, s := dice.NewSeeded(1), duel.New(duelist("Mara", 2, 12, 8), duelist("Corvin", 2, 12, 8))
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for range 100 {
			testkit.Must(duel.Rules{}.Resolve(r, s, feint, feint))
		}
	}))
}

func FuzzState(f *testing.F) {
	testkit.FuzzJSON(f, func(s duel.State) { _, _ = duel.Rules{}.Resolve(dice.NewSeeded(1), s, feint, push) }, sturdy())
}

func FuzzOutcome(f *testing.F) {
	out := testkit.Must(duel.Rules{}.Resolve(dice.NewSeeded(1), duel.New(duelist("", 0, 12, 8), duelist("B", 2, 3, 8)), feint, feint))
	testkit.FuzzJSON(f, func(o duel.Outcome) { o.Account() }, out)
}

func FuzzRules(f *testing.F) {
	testkit.FuzzJSON(f, func(r duel.Rules) { testkit.Must(r.Resolve(dice.NewSeeded(1), sturdy(), push, parry)) },
		duel.Rules{Mode: duel.Fast, Armor: [2]duel.Amount{duel.Set(1)}}, duel.Rules{ScarTable: ruleset.DefaultScars()})
}
