package ruleset_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

func TestNamesStayText(t *testing.T) {
	var a ruleset.Account
	a.Add("hit", "{name} hits {other}.", "{other}\n\x1b[2J\u202e%d", "Osk", "spare")
	assert.Equal(t, ruleset.Account{{
		Kind: "hit", Text: "{other}  [2J %d hits Osk.", Values: map[string]string{"name": "{other}  [2J %d", "other": "Osk"},
	}}, a)
}

func TestSplitLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var a ruleset.Account
		for _, text := range rapid.SliceOf(rapid.StringOfN(rapid.RuneFrom([]rune("ab*🗡")), 1, 12, -1)).Draw(t, "events") {
			a.Add("", "{text}", text)
		}
		limit, escape := rapid.IntRange(2, 60).Draw(t, "limit"), strings.NewReplacer("*", `\*`).Replace
		parts := a.Split(limit, escape)
		for _, part := range parts {
			require.LessOrEqual(t, len(utf16.Encode([]rune(part))), limit)
		}
		if limit >= 24 {
			require.Equal(t, escape(a.String()), strings.Join(parts, "\n"), "whole events")
		}
		require.Equal(t, strings.ReplaceAll(escape(a.String()), "\n", ""), strings.ReplaceAll(strings.Join(parts, ""), "\n", ""))
	})
}

func TestEndings(t *testing.T) {
	for want, r := range map[string]ruleset.Result{
		"":                               ruleset.ResultOf(ruleset.Up, ruleset.Up),
		"Mara wins.":                     ruleset.ResultOf(ruleset.Up, ruleset.Fled),
		"Osk wins.":                      ruleset.ResultOf(ruleset.Out, ruleset.Up),
		"No one wins.":                   ruleset.ResultOf(ruleset.Dead, ruleset.Out),
		"Mara yields.\nOsk wins.":        testkit.Must(ruleset.End(ruleset.Yielded, dice.First)),
		"Osk forfeits.\nMara wins.":      testkit.Must(ruleset.End(ruleset.Forfeit, dice.Second)),
		"Osk breaks away.\nNo one wins.": testkit.Must(ruleset.End(ruleset.BrokeAway, dice.Second)),
		"A third party interferes.\nNo one wins.": testkit.Must(ruleset.End(ruleset.Interference, dice.Neither)),
		"The fight is abandoned.\nNo one wins.":   testkit.Must(ruleset.End(ruleset.Abandoned, dice.Neither)),
		"The fight is a stalemate.\nNo one wins.": testkit.Must(ruleset.End(ruleset.Stalemate, dice.Neither)),
	} {
		assert.Equal(t, want, r.Account("Mara", "Osk").String())
		testkit.RoundTrip(t, r)
	}
	for how, by := range map[ruleset.Ending]dice.Side{ruleset.Defeat: dice.First, ruleset.Yielded: dice.Neither, ruleset.Abandoned: dice.First, 99: 0} {
		assert.ErrorIs(t, testkit.Err(ruleset.End(how, by)), ruleset.ErrChoice)
	}
	assert.ErrorIs(t, ruleset.Result{Winner: dice.First}.Validate(), ruleset.ErrState)
}
