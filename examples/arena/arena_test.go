package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
)

const (
	sword = "6 HP, 12 STR, 10 DEX, 10 WIL, sword (d6)"
	small = "2 HP, 4 STR, 10 DEX, 10 WIL, knife (d6)"
	fists = "6 HP, 12 STR, 10 DEX, 10 WIL, fists (d4)"
)

type result struct {
	code     int
	out, err string
}

func arena(t *testing.T, input string, args ...string) result {
	var out, errs strings.Builder
	code := run(t.Context(), args, newConsole(strings.NewReader(input), &out, &errs))
	return result{code, out.String(), errs.String()}
}

func succeeds(t *testing.T, input string, args ...string) result {
	t.Helper()
	r := arena(t, input, args...)
	require.Zero(t, r.code, r.err)
	return r
}

var fights = [][]string{
	{"duel"}, {"duel", "--mode", "fast", "--off-hand", "a", "--play", "learner"}, {"duel", "--play", "optimal"},
	{"oddduel", "--noticing", "on", "--scars"}, {"oddduel", "--two-on-one"}, {"oddduel", "5 HP", "4 HP", "--roll-abilities"},
	{"fight"}, {"fight", sword, small, "--no-morale"}, {"oddduel", sword, small, "vs", fists, fists},
	{"bdp"}, {"bdp", "--edition", "2", "--surprise", "roll"}, {"bdp", "--edition", "old", "--range", "distant", "--hit-locations"},
	{"bdp", small, small, "--range", "near", "--no-fatigue"}, {"bdp", sword, small, "vs", fists, "--npc", "C"},
}

func TestAutoPlaysToTheEndAndRepeats(t *testing.T) {
	for _, game := range testkit.Some(t, 1, fights) {
		for seed := range 2 {
			args := append([]string{"--auto", "--seed", fmt.Sprint(seed)}, game[1:]...)
			args = append([]string{game[0]}, args...)
			r := succeeds(t, "", args...)
			assert.Contains(t, r.out, " wins.\n", args)
			assert.NotContains(t, r.out, "\x1b")
			assert.Equal(t, r, arena(t, "", args...))
		}
	}
}

func TestJSONIsOutcomesAndNothingElse(t *testing.T) {
	r := succeeds(t, strings.Repeat("push\n", 99), "duel", "--json", "--seed", "7", sword, "4 HP")
	var last duel.Outcome
	for line := range strings.Lines(r.out) {
		require.NoError(t, json.Unmarshal([]byte(line), &last))
		assert.Equal(t, duel.Push, last.Blows[0].Action)
	}
	assert.True(t, last.Next.Result.Over())
	assert.Contains(t, r.err, "Fighter 2: STR is not given and counts as 10.")
}

func TestFlagsStandAnywhere(t *testing.T) {
	want := succeeds(t, "", "duel", "--auto", "--seed=3", sword, small)
	assert.Equal(t, want, arena(t, "", "duel", sword, "--seed", "3", small, "-auto"))
	assert.Equal(t, want, arena(t, "", "duel", "--auto", "- "+sword, "- "+small, "--seed", "3"))
	assert.Equal(t, want, arena(t, "", "duel", "--auto", "--seed", "3", "--", sword, small))
}

func TestFlagsReachTheRules(t *testing.T) {
	r := succeeds(t, "", "duel", "--auto", "--json", "--play", "parry", "--armor-a", "0", "--armor-b", "1", "--parry-bonus", "0",
		"--attack", "a=claws", "--enhanced", "B", "6 HP, bite (d8) or claws (d6+d6)", sword)
	var first duel.Outcome
	require.NoError(t, json.NewDecoder(strings.NewReader(r.out)).Decode(&first))
	assert.Equal(t, "d6+d6 1 0, d6+d12 0 0", fmt.Sprint(first.Blows[0].Roll.Dice, first.Blows[0].Armor, first.Blows[0].ParryBonus)+", "+
		fmt.Sprint(first.Blows[1].Roll.Dice, first.Blows[1].Armor, first.Blows[1].ParryBonus))
	assert.Contains(t, r.err, "Fights with claws (d6+d6), not bite (d8).")
}

func TestTwoPeopleDoNotSeeEachOthersChoice(t *testing.T) {
	seen := func(input string) string { return succeeds(t, input, "duel", "--players", "2", "--seed", "1").out }
	assert.Equal(t, seen("pusj\npush\n"), seen("fient\nf\n"))
	assert.Contains(t, seen("1\nfeint\n"), "Mara's Push beats Feint")
}

func TestTyposAskAgainAndInputMayEnd(t *testing.T) {
	r := succeeds(t, "p\n\n9\n"+strings.Repeat("x", 1<<17)+"\nPARRY\r\n", "duel", "--seed", "1")
	assert.Equal(t, 4, strings.Count(r.out, "not one of the choices"))
	assert.Contains(t, r.out, "Mara's Parry")
	assert.Contains(t, r.out, "left unfinished")
	assert.Contains(t, succeeds(t, "yield\n", "duel").out, "Mara yields.\nCorvin wins.")
	assert.Contains(t, succeeds(t, "break away\n", "duel", "--json").out, "broke_away")
	assert.Contains(t, succeeds(t, "quit\npush\n", "bdp").out, "left unfinished")
}

func TestStalemate(t *testing.T) {
	assert.Contains(t, succeeds(t, "", "duel", fists, fists, "--auto", "--play", "parry").out, "The fight is a stalemate.")
}

func TestAFightTooLargeToSolveIsSimulated(t *testing.T) {
	testkit.OnlyLong(t)
	for _, game := range []string{"fight", "duel", "oddduel", "bdp"} {
		r := succeeds(t, "", "odds", game, "999 HP, 999 STR", "999 HP, 999 STR", "--time", "1s")
		assert.Contains(t, r.out, "Simulated, to ±", game)
	}
}

const swarm = "Swarm: 6 HP, 6 STR, stings (d6), detachment"

func TestASwarmStingsBoth(t *testing.T) {
	sides := []string{"Mara: 6 HP, 1 Armor, 12 STR, spear (d8)", "Ysolde: 4 HP, 9 STR, short bow (d6)", "vs", swarm, "--npc", "C", "--auto", "--seed", "7"}
	for _, command := range [][]string{{"fight"}, {"bdp", "--range", "close", "--skills", "B=marksman", "--gear", "A=5,B=0"}} {
		r := succeeds(t, "", append(command, sides...)...)
		assert.Regexp(t, `Swarm.*Enhanced.*\nMara takes`, r.out, command)
		assert.Regexp(t, `Swarm.*Enhanced.*\nYsolde takes`, r.out, command)
		assert.NotContains(t, r.err, "do not apply")
	}
}

func TestAnActionAndThenATarget(t *testing.T) {
	r := succeeds(t, "attack\nlookout\n", "bdp", mara, "vs", bandit, lookout, "--range", "close", "--seed", "2", "--json")
	assert.Contains(t, r.err, "Whom?")
	assert.NotContains(t, r.err, "#")
	assert.NotContains(t, r.err, "not one of the choices")
}

func TestHiddenNumbersAreNotPrinted(t *testing.T) {
	for _, game := range []string{"fight", "duel", "oddduel", "bdp"} {
		path := filepath.Join(t.TempDir(), "fight")
		r := succeeds(t, strings.Repeat("1\n", 99), game, small, "Ogre: 777 HP, 888 STR, club (d10)", "--hide", "B", "--play", "random", "--seed", "3", "--save", path)
		seen := r.out + r.err + succeeds(t, "", "replay", path, "--as", "0").out + succeeds(t, "", "replay", path, "--as", "0", "--json").out
		assert.NotRegexp(t, `\b(7\d\d|888)\b`, seen, game)
		assert.Contains(t, succeeds(t, "", "replay", path).out, "888")
	}
}

func TestRoll(t *testing.T) {
	assert.Regexp(t, `dropped \d+\] = \d+`, succeeds(t, "", "roll", "2d20kh1", "--seed", "1").out)
	assert.JSONEq(t, `{"odds":{"0":0.4,"1":0.6}}`, succeeds(t, "", "roll", "save", "STR", "12", "--odds", "--json").out)
	assert.Contains(t, succeeds(t, "", "roll", "contest 12 vs 14", "--odds").out, "draw")
	assert.Contains(t, arena(t, "", "roll", "d6!").err, "exploding")
}

func TestMisuse(t *testing.T) {
	for _, args := range [][]string{
		{}, {"joust"}, {"--auto"}, {"duel", "--nope"}, {"duel", "--seed", "x"}, {"duel", "--mode", "plate"}, {"duel", "--players", "3"},
		{"duel", "--auto", "--players", "2"}, {"duel", "--dice", "loaded"}, {"duel", "--play", "attack"}, {"duel", "--armor-a", "-1"},
		{"duel", sword, sword, sword}, {"duel", "6 HP, 7 HP"}, {"duel", "--npc", "C"}, {"duel", "--npc", "7"}, {"duel", sword, "--resume", "x"},
		{"oddduel", sword, sword, sword, sword}, {"bdp", "vs", sword}, {"bdp", sword, sword, sword}, {"bdp", "--edition", "3"}, {"bdp", "--edition", "2", "--old-parry"}, {"bdp", "--surprise", "roll"},
		{"bdp", "--skills", "A=flight"}, {"bdp", "--gear", "A=x"}, {"odds"}, {"roll"}, {"roll", "0d6"}, {"read", "-", "--language", "xx"}, {"read"}, {"replay"},
	} {
		r := arena(t, "", args...)
		assert.Equal(t, 2, r.code, args)
		assert.Contains(t, r.err, "--help", args)
		assert.True(t, len(args) == 0 || strings.Count(r.err, "\n") == 2, r.err)
		assert.Empty(t, r.out, args)
	}
	assert.Contains(t, succeeds(t, "", "help").out, "usage: arena")
	assert.Contains(t, succeeds(t, "", "odds", "bdp", "--help").out, "-edition")
}

func TestNamesCannotSteerTheTerminal(t *testing.T) {
	name := `{"\x1b[2J\nEve"}: `
	for _, args := range [][]string{{"duel"}, {"duel", "--auto"}, {"odds", "duel"}} {
		r := succeeds(t, "", append(args, name+small, small)...)
		assert.Contains(t, r.out, "[2J Eve")
		assert.NotContains(t, r.out+r.err, "\x1b")
	}
}

func TestColourNeedsATerminal(t *testing.T) {
	device := testkit.Must(os.OpenFile(os.DevNull, os.O_WRONLY, 0)) // a character device, but no terminal
	t.Cleanup(func() { assert.NoError(t, device.Close()) })
	assert.Equal(t, "x", newConsole(nil, device, nil).paint(bold, "x"))
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, 130, run(ctx, []string{"duel", "--auto"}, newConsole(nil, io.Discard, io.Discard)))
	silent, unused := io.Pipe()
	assert.Equal(t, 130, run(ctx, []string{"read", "-"}, newConsole(silent, io.Discard, io.Discard)))
	require.NoError(t, unused.Close())
}

func TestSaveResumeReplay(t *testing.T) {
	for _, game := range testkit.Some(t, 2, fights) {
		whole, halves := filepath.Join(t.TempDir(), "whole"), filepath.Join(t.TempDir(), "halves")
		with := func(more ...string) []string {
			return append(append(game[:len(game):len(game)], "--seed", "5"), more...)
		}
		succeeds(t, strings.Repeat("1\n", 400), with("--save", whole)...)
		succeeds(t, "1\n", with("--save", halves)...)
		succeeds(t, strings.Repeat("1\n", 400), "--resume", halves)
		assert.Equal(t, string(testkit.Must(os.ReadFile(whole))), string(testkit.Must(os.ReadFile(halves))), game)
		assert.Contains(t, succeeds(t, "", "replay", halves).out, " wins.\n", game)
		assert.Contains(t, succeeds(t, "", game[0], "--resume", halves).out, "This fight is over.")
	}
}

func TestLogsAreNeverHarmed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fight")
	played := succeeds(t, "", "duel", "--auto", "--seed", "7", "--save", path)
	assert.Equal(t, played, arena(t, "", "replay", path))
	log := string(testkit.Must(os.ReadFile(path)))
	refused := func(content, want string, args ...string) {
		t.Helper()
		require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
		r := arena(t, "", append(args, path)...)
		assert.NotZero(t, r.code)
		assert.Contains(t, r.err, want)
		assert.Equal(t, content, string(testkit.Must(os.ReadFile(path))))
	}
	refused(log, "exists", "duel", "--auto", "--save")
	refused(log, "a fight of duel", "bdp", "--resume")
	refused(log, "--seed", "duel", "--seed", "8", "--resume")
	refused(strings.Replace(log, `"format":5`, `"format":6`, 1), "newer", "--resume")
	refused(strings.Replace(log, `"game":"duel"`, `"game":"chess"`, 1), "chess", "replay")
	refused(strings.Replace(log, `"choice":"push"`, `"choice":"parry"`, 1), "disagrees", "replay")

	require.NoError(t, os.WriteFile(path, []byte(log[:len(log)-20]), 0o600))
	assert.Contains(t, succeeds(t, "", "replay", path).err, "cut short")
	held := testkit.Must(match.OpenFile(path))
	assert.Contains(t, arena(t, "", "--resume", path).err, "in use")
	require.NoError(t, held.Close())
	succeeds(t, "", "--resume", path)
	assert.Equal(t, log, string(testkit.Must(os.ReadFile(path))))
}

func TestManualDice(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fight")
	r := succeeds(t, "feint\n7 1 1 1\n", "duel", "--dice", "manual", "--play", "parry", "--save", path, "9 HP, swords (d8+d8)", sword)
	assert.Contains(t, r.out, "d8+d8+d8 for damage")
	assert.Contains(t, r.out, "one number for each die")
	assert.Contains(t, succeeds(t, "7 1 2\n", "--resume", path).out, "7 - 2 Armor = 5 damage (d8+d8+d8: 7, 1, 2)")
	assert.NotContains(t, succeeds(t, "push\n", "--resume", path, "--dice", "auto").out, "throws")
}

func TestOdds(t *testing.T) {
	odds := func(args ...string) (o struct {
		Win, Lose, Draw, Endless, Error float64
	},
	) {
		require.NoError(t, json.Unmarshal([]byte(succeeds(t, "", append([]string{"odds", "--json"}, args...)...).out), &o))
		assert.InDelta(t, 1, o.Win+o.Lose+o.Draw+o.Endless, 2*o.Error+1e-9)
		return o
	}
	for _, game := range testkit.Some(t, 2, []string{"fight", "duel", "oddduel", "bdp"}) {
		best, random := odds(game, small, "1 HP, 3 STR"), odds(game, small, "1 HP, 3 STR", "--play", "random")
		assert.Greater(t, best.Win, best.Lose)
		assert.Equal(t, game == "fight", best.Win == random.Win, "only the ordinary fight has no choice")
		assert.Equal(t, game != "bdp", best.Error < 1e-4, "exact")
	}
	assert.InDelta(t, 1, odds("duel", fists, fists, "--play", "parry").Endless, 1e-9)
	assert.Contains(t, succeeds(t, "", "odds", "duel").out, "Mara opens with")
	assert.Contains(t, succeeds(t, "", "odds", "fight", mara, tam, "vs", swarm, "--npc", "C").out, "one of the party dies")
	assert.Contains(t, succeeds(t, "", "odds", "bdp", small, small, "--json").out, `"mix":[[],[]],"worth":[[],[]],"table":[]`)
}

func TestRead(t *testing.T) {
	text := "# Eel\n3/4 HP, 9 STR, bite (d6+d6)\n\nSome prose.\n\n2 HP, 3 HP\n\nMoth: 1 HP\n"
	r := succeeds(t, text, "read", "-", "--json")
	assert.Equal(t, `{"line":2,"name":"Eel","hp":3,"armor":0,"str":9,"dex":null,"wil":null,"max":{"hp":4},"attacks":[{"name":"bite","dice":[6,6]}]}
{"line":8,"name":"Moth","hp":1,"armor":0,"str":null,"dex":null,"wil":null,"attacks":[]}
`, r.out)
	assert.Contains(t, r.err, "line 6")

	path := filepath.Join(t.TempDir(), "beasts.md")
	assert.Equal(t, 1, arena(t, "", "read", path).code)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	assert.Contains(t, succeeds(t, "", "read", path).out, "8: Moth: 1 HP")
	assert.Contains(t, succeeds(t, "prose", "read", "-").err, "no stat blocks")
	assert.Equal(t, 1, arena(t, "2 HP, 3 HP", "read", "-").code)

	const folder = "../../ruleset/statblock/bestiary/testdata"
	r = succeeds(t, "", "read", folder)
	assert.Equal(t, 14, strings.Count(r.out, "\n"))
	assert.Contains(t, r.err, `language "it"`)
	assert.Equal(t, 16, strings.Count(succeeds(t, "", "--language", "it", "read", folder).out, "\n"))
	assert.Contains(t, succeeds(t, "3 HP, 9 STR, Panssari 1", "read", "-", "--json").out, `"warnings":[{"line":1,"column":14`)
}

func TestAQuestionMarkAsksForAdvice(t *testing.T) {
	out := succeeds(t, "?\nquit\n", "duel", small, small, "--seed", "1").out
	assert.Regexp(t, `A win +A death\n( +\d+\.\d% ±\d\.\d +\d+\.\d% ±\d\.\d +(Push|Parry|Feint)\n){3}`, out)
	assert.Contains(t, out, "left unfinished", "the question stays open")
}
