package host_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/ruletest"
)

func TestDamageIsToldBeforeItsSaveIsAskedFor(t *testing.T) {
	for _, game := range games {
		options := match.Options{Seats: []match.Seat{{RealDice: true}, {}}}
		m := begin(t, host.Setup{Game: game.Name, Entrants: versus("A: 1 HP, 18 STR", "B: 9 HP"), Options: options})
		require.NoError(t, m.Affect(spell("Pit: action, d6 damage ignores Armor"), 0))
		say(m, "4")
		assert.Contains(t, open(m)[0].Prompt, "Critical Damage save", game.Name)
		assert.Contains(t, view(m, 0).SoFar.String(), "A loses 1 HP and 3 STR.", game.Name)
		assert.Equal(t, "A passes the Critical Damage save (3 against 15).", say(m, "3").Story[1:].String(), game.Name)
	}
}

func TestAnActionThatWaitsForItsDiceIsNotToldAsNothing(t *testing.T) {
	options := match.Options{Seats: []match.Seat{{RealDice: true}, {}}}
	m := begin(t, host.Setup{Game: "oddduel", Entrants: versus("A: 6 HP, [Tonic: action, self, heal d4 HP]", "B: 6 HP"), Options: options})
	offers := allowed(open(m)[0])
	say(m, offers[slices.IndexFunc(offers, func(text string) bool { return strings.Contains(text, "Tonic") })], "block")
	require.Equal(t, match.RealThrow, open(m)[0].Kind)
	assert.NotContains(t, view(m, 0).SoFar.String(), "Nothing passes")
}

// A seeded match is played beside one whose players type the same dice in.
func TestRealDiceTellTheSameStoryAndEachBlowBeforeItsSave(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		game := rapid.SampledFrom(games).Draw(rt, "game")
		cast := entrants("A: 1 HP, 18 STR, axe (d8)", "B: 2 HP, 16 STR, mace (d6)", "C: 1 HP, 17 STR, flail (d6, blast)")
		if game.Pair || rapid.Bool().Draw(rt, "pair") {
			cast = cast[:2]
		}
		for i := range cast {
			if rapid.Bool().Draw(rt, "has a special") {
				cast[i].Block += ", [" + ruletest.Special().Draw(rt, "special").String() + "]"
			}
		}
		setup := host.Setup{Game: game.Name, Entrants: cast}
		if game.Name == "bdp" && rapid.Bool().Draw(rt, "version 2") {
			setup.Rules = []byte(`{"edition":"2"}`)
		}
		setup.Options = match.Options{Seed: dice.NewSeeded(rapid.Uint64().Draw(rt, "seed"))}
		seeded := begin(t, setup)
		store := new(memory)
		setup.Options = match.Options{Store: store, Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}
		typed := begin(t, setup)
		for v := now(seeded); !v.Result.Over() && v.Rounds < 4; v = now(seeded) {
			answer := anyAnswer(v.Questions[0], func(n int) int { return rapid.IntRange(0, n-1).Draw(rt, "answer") })
			say(seeded, answer)
			say(typed, answer)
			for _, e := range testkit.Must(seeded.View(match.Referee, v.Latest)).History {
				for _, throw := range e.Throws {
					if throw.Throw.For == "the Critical Damage save" {
						require.True(rt, lossIsLatest(now(typed).SoFar, throw.Throw.Who), "%v", now(typed).SoFar)
					}
					if rapid.IntRange(0, 9).Draw(rt, "reopen") == 0 {
						typed = reopen(store)
					}
					say(typed, throw.Faces.String())
				}
			}
		}
		require.ElementsMatch(rt, linesOf(seeded), linesOf(typed))
	})
}

// lossIsLatest reports whether a fighter has lost STR since their last Critical Damage save.
func lossIsLatest(a ruleset.Account, id int) (lost bool) {
	for _, e := range a {
		if e.IDs["name"] == id && e.Kind != "typed" {
			lost = e.Kind == "lose_str" || e.Kind == "lose_both" || lost && !strings.Contains(e.Text, "Critical Damage save")
		}
	}
	return lost
}

func linesOf(m *host.Match) []string {
	lines := strings.Split(told(m, match.Referee), "\n")
	return slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "real dice") })
}
