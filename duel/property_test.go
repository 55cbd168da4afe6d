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
		Mode:       rapid.SampledFrom([]duel.Mode{"", duel.Standard, duel.ByDEX, duel.BySTR, duel.Relative, duel.Fast}).Draw(t, "mode"),
		Armor:      [2]duel.Amount{amount.Draw(t, "Armor"), amount.Draw(t, "Armor")},
		ParryBonus: amount.Draw(t, "Parry"), PushBonus: amount.Draw(t, "Push"),
	}, duel.New(fighter(), fighter())
}

func TestTheSolversStepsAreTheRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawDuel(t)
		require.NoError(t, ruletest.TestSolver(duel.Game{Rules: rules}, s))
	})
}

func TestARoundAllocatesNothing(t *testing.T) {
	r, s := dice.NewSeeded(1), duel.New(duelist("Mara", 2, 12, 8), duelist("Corvin", 2, 12, 8))
	s.Fighters[0].NPC, s.Fighters[1].NPC = true, true // a Scar is added to a list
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

// A played is one round of a random duel.
type played struct {
	rules  duel.Rules
	s      duel.State
	a, b   duel.Action
	thrown []dice.Record
	out    duel.Outcome
}

func everyRound(t *testing.T, check func(*rapid.T, played)) {
	rapid.Check(t, func(t *rapid.T) {
		rules, s := drawDuel(t)
		rules.ScarTable = ruleset.DefaultScars() // the one input that is not passed by value
		for n := 0; n < 30 && !s.Result.Over(); n++ {
			a, b := rapid.SampledFrom(actions).Draw(t, "a"), rapid.SampledFrom(actions).Draw(t, "b")
			thrown := dice.Recorder{Roller: ruletest.Roller(t)}
			out := testkit.Must(rules.Resolve(&thrown, s, a, b))
			check(t, played{rules, s, a, b, thrown.Records, out})
			s = out.Next
		}
	})
}

func TestTheSameDiceGiveTheSameRound(t *testing.T) {
	everyRound(t, func(t *rapid.T, p played) {
		require.Equal(t, ruleset.DefaultScars(), p.rules.ScarTable)
		require.Equal(t, p.out, testkit.Must(p.rules.Resolve(testkit.Again(p.thrown, false), p.s, p.a, p.b)))

		testkit.RoundTrip(t, p.out)
		testkit.RoundTrip(t, p.rules)
	})
}

func TestNeitherSeatIsFavoured(t *testing.T) {
	everyRound(t, func(t *rapid.T, p played) {
		p.rules.Armor = [2]duel.Amount{p.rules.Armor[1], p.rules.Armor[0]}
		mirror := testkit.Must(p.rules.Resolve(testkit.Again(p.thrown, true), duel.New(p.s.Fighters[1], p.s.Fighters[0]), p.b, p.a))
		require.Equal(t, p.out.Next.Result.Winner, mirror.Next.Result.Winner.Other())
		for seat := range 2 {
			require.Equal(t, p.out.Next.Fighters[seat], mirror.Next.Fighters[1-seat])
			require.Equal(t, p.out.Blows[seat], mirror.Blows[1-seat])
		}
	})
}

func TestBlowsTakeHPBeforeSTR(t *testing.T) {
	everyRound(t, func(t *rapid.T, p played) {
		for seat, was := range p.s.Fighters {
			now := p.out.Next.Fighters[seat]
			require.True(t, 0 <= now.HP.Now && now.HP.Now <= was.HP.Now && 0 <= now.STR.Now && now.STR.Now <= was.STR.Now)
			require.True(t, now.STR.Now == was.STR.Now || now.HP.Now == 0)
		}
	})
}

func TestLosingSTRCallsForASave(t *testing.T) {
	everyRound(t, func(t *rapid.T, p played) {
		for seat, was := range p.s.Fighters {
			left := p.out.Next.Fighters[seat].STR.Now
			require.Equal(t, left < was.STR.Now && left > 0, p.out.Blows[1-seat].Harm.Save.Rolled())
		}
	})
}
