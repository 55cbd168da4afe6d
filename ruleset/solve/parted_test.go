package solve_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/duel"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

// wholeRounds hides a game's steps, so that it is solved by Next alone.
type wholeRounds[S, C comparable] struct{ solve.Game[S, C] }

func (wholeRounds[S, C]) Size(S) int { return 1 }

func agreesWithWholeRounds[S, C comparable](t *rapid.T, g solve.Game[S, C], s S) {
	want, err := solve.Solve(context.Background(), wholeRounds[S, C]{g}, s)
	require.NoError(t, err)
	got, err := solve.Solve(context.Background(), g, s)
	require.NoError(t, err)
	require.InDelta(t, want.Odds().Value(), got.Odds().Value(), 1e-6)
}

func drawSmallCharacter(t *rapid.T) ruleset.Character {
	c := ruleset.New("", rapid.IntRange(0, 3).Draw(t, "HP"), rapid.IntRange(1, 6).Draw(t, "STR"), 6, 2)
	c.Armor = rapid.IntRange(0, 2).Draw(t, "Armor")
	c.NextEnhanced = rapid.Bool().Draw(t, "Enhanced once")
	c.Doomed = rapid.Bool().Draw(t, "doomed")
	if rapid.Bool().Draw(t, "has a special") {
		c.OnCritical = ruleset.ListOf(ruleset.Effect{Name: "rend", Kind: ruleset.Drains, Stat: ruleset.STR, Modifier: 1})
	}
	return c
}

func TestPartingTheFightersChangesNoOdds(t *testing.T) {
	t.Run("duel", rapid.MakeCheck(func(t *rapid.T) {
		rules := duel.Rules{Mode: duel.Mode(rapid.IntRange(0, int(duel.Fast)).Draw(t, "mode"))}
		agreesWithWholeRounds(t, duel.Game{Rules: rules}, duel.New(duel.Fighter{Character: drawSmallCharacter(t)}, duel.Fighter{Character: drawSmallCharacter(t)}))
	}))
	t.Run("oddduel", rapid.MakeCheck(func(t *rapid.T) {
		rules := oddduel.Rules{Noticing: oddduel.Noticing(rapid.IntRange(0, 2).Draw(t, "noticing")), Scars: true}
		agreesWithWholeRounds(t, oddduel.Game{Rules: rules}, oddduel.New(oddduel.Fighter{Character: drawSmallCharacter(t)}, oddduel.Fighter{Character: drawSmallCharacter(t)}))
	}))
	t.Run("bdp", rapid.MakeCheck(func(t *rapid.T) {
		rules, s := drawSmallBout(t)
		rules.HitLocations = false
		rules.NoFatigue = true
		for seat := range s.Fighters {
			s.Fighters[seat].Traits = ruleset.List[string]{}
		}
		agreesWithWholeRounds(t, bdp.Game{Rules: rules}, s)
	}))
}
