package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

const goblins = "3 Goblins: 4 HP, 8 STR, 12 DEX, 8 WIL, spear (d6)"

func oddsFrom(t *testing.T, args ...string) (all []host.Odds) {
	for line := range strings.Lines(succeeds(t, "", append([]string{"odds", "--json"}, args...)...).out) {
		var odds host.Odds
		require.NoError(t, json.Unmarshal([]byte(line), &odds))
		all = append(all, odds)
	}
	return all
}

func TestAPartyGoesFromFightToFight(t *testing.T) {
	file := filepath.Join(t.TempDir(), "party.jsonl")
	kept := func() []host.Sheet { return testkit.Must(readParty(file)) }
	succeeds(t, "", "fight", "Mara: 30 HP, 18 STR, axe (d8)", "Osk: 30 HP, 18 STR, bow (d6)", "vs", goblins, "--auto", "--seed", "2", "--keep", file)
	require.Len(t, kept(), 2)
	assert.Less(t, kept()[0].HP.Now+kept()[1].HP.Now, 60)
	assert.Contains(t, succeeds(t, "", "rest", file, "short").out, "Mara")
	assert.Equal(t, 60, kept()[0].HP.Now+kept()[1].HP.Now)
	assert.Contains(t, succeeds(t, "", "aid", file).out, "needs no aid")

	assert.Contains(t, succeeds(t, "", "bdp", "@"+file, goblins, "--npc", "B", "--auto", "--seed", "2", "--keep", file).out, "Goblin #3")
	assert.Len(t, oddsFrom(t, "oddduel", "@"+file, goblins, "--trials", "50")[0].Peril.Fighters, 5)
	before := testkit.Must(os.ReadFile(file))
	assert.Contains(t, succeeds(t, "", "fight", "@"+file, goblins, "--keep", file).err, "left as it was")

	cut := before[:len(before)-20]
	require.NoError(t, os.WriteFile(file, cut, 0o600))
	for _, args := range [][]string{{"rest", file, "night"}, {"fight", "@" + file, goblins}, {"duel", "--auto", "--keep", file}} {
		r := arena(t, "", args...)
		assert.Equal(t, 1, r.code)
		assert.Contains(t, r.err, "line 2")
		assert.Equal(t, cut, testkit.Must(os.ReadFile(file)))
	}
	assert.Equal(t, 2, arena(t, "", "duel", sword, goblins).code)
}

func TestAWizardAndAPriestFightPrayAndFightAgain(t *testing.T) {
	const (
		ilse = "Ilse: 3 HP, 9 STR, 11 DEX, 15 WIL, staff (d6), 4 gear, Skills: Gifted 3, Hard to Kill"
		odo  = "Odo: 5 HP, 2 Armor, 12 STR, 14 WIL, mace (d8), shield, Skills: Devotion 2 (undead), Protect, Miracles: Replenish, Rebuke"
		foes = "3 Skeletons: 5 HP, 1 Armor, 8 STR, sword (d6), undead"
	)
	file := filepath.Join(t.TempDir(), "party.jsonl")
	kept := func() []host.Sheet { return testkit.Must(readParty(file)) }
	first := succeeds(t, "", "bdp", "--edition", "2", ilse, odo, "vs", foes, "--auto", "--seed", "3", "--keep", file).out
	assert.Contains(t, first, "Ilse casts")
	assert.Contains(t, first, "Odo casts Rebuke")
	require.Less(t, kept()[1].WIL.Now, 14)

	assert.Contains(t, succeeds(t, "", "rest", file, "night", "--prayer", "3").out, "Odo prays")
	rested := kept()
	assert.Zero(t, rested[0].Fatigue)

	// A fight of another game or edition changes nothing that it has no rule for.
	for _, game := range testkit.Some(t, 1, [][]string{{"fight"}, {"oddduel"}, {"bdp"}, {"bdp", "--edition", "2"}}) {
		succeeds(t, "", append(game, "@"+file, "vs", "Rat: 1 HP, 1 STR, 1 DEX, bite (d4)", "--auto", "--seed", "1", "--keep", file)...)
		for i, sheet := range kept() {
			assert.Equal(t, rested[i].Skills, sheet.Skills)
			assert.Equal(t, rested[i].Miracles, sheet.Miracles)
			assert.Equal(t, rested[i].Gear, sheet.Gear)
		}
	}
}

func TestHowManyAreFair(t *testing.T) {
	hero := "6 HP, 12 STR, sword (d8)"
	sweep := oddsFrom(t, "fight", hero, goblins+". They hate light.", "--npc", "B", "--up-to", "3", "--trials", "2000")
	require.Len(t, sweep, 3)
	assert.InDelta(t, 0.89, sweep[0].Win, 0.03)
	assert.InDelta(t, sweep[2].Win, oddsFrom(t, "fight", hero, goblins, "--npc", "B")[0].Win, 0.04)
	assert.Regexp(t, `(?s)against 2.*far off: Goblin.*Left out.*Impaired in light`, succeeds(t, "", "odds", "bdp", hero, goblins+". They are Impaired in light.", "--up-to", "2").out)
}

func TestSpecialsAreLaidOverByName(t *testing.T) {
	const banshee = "banshee: 8 HP, 6 STR, 12 DEX, 15 WIL, touch (d4)"
	for _, game := range testkit.Some(t, 1, []string{"fight", "oddduel", "bdp"}) {
		r := succeeds(t, "", game, sword, banshee, "--specials", "cairn", "--auto", "--play", "optimal", "--seed", "1")
		assert.Contains(t, r.out, "Wail", game)
		assert.NotContains(t, r.err, "warning", game)
		assert.Equal(t, r, arena(t, "", game, sword, banshee, "--auto", "--seed", "1"), "that is the default")
		assert.NotContains(t, succeeds(t, "", game, sword, banshee, "--specials", "none", "--auto").out, "Wail")
	}
	file := filepath.Join(t.TempDir(), "specials.txt")
	require.NoError(t, os.WriteFile(file, []byte("Banshee: [Wail: action, dies]\nBanshie: [Hum: idle]\n"), 0o600))
	r := succeeds(t, banshee, "read", "-", "--specials", file)
	assert.Contains(t, r.out, "[Wail: action, one foe, dies]")
	assert.Contains(t, r.err, "Banshie")
	assert.Contains(t, succeeds(t, "", "fight", "--auto", "--specials", file).err, "Banshie")
}

func TestTheObviousCallGivesTheRightOdds(t *testing.T) {
	const mara = "Mara: 6 HP, 12 STR, axe (d8)"
	odds := oddsFrom(t, "fight", mara, "vs", goblins)[0]
	assert.InDelta(t, 0.42, odds.Win, 0.015)
	assert.InDelta(t, odds.Lose, odds.AnyDies.Share, 0.001, "she has nobody to aid her")
	assert.Less(t, oddsFrom(t, "fight", mara, "vs", goblins, "--pc", "goblins")[0].Win, 0.06)
	assert.Contains(t, succeeds(t, "", "odds", "fight", mara, "vs", "1d6 Wolves: 3 HP, bite (d6)").out, "Wolf #6 falls")
}

func TestAMonsterIsFoundByName(t *testing.T) {
	file := filepath.Join(t.TempDir(), "monsters.md")
	require.NoError(t, os.WriteFile(file, []byte("Imp: 1 HP\n\nTroll: 14 HP, 1 Armor, 14 STR, 12 DEX, 4 WIL, bite (d10)\n"), 0o600))
	assert.Contains(t, succeeds(t, "", "fight", sword, "vs", "2 Trolls", "--bestiary", file).out, "Troll #2")
	assert.Contains(t, arena(t, "", "fight", sword, "vs", "Ogre", "--bestiary", file).err, `"Ogre" is neither`)
	assert.Contains(t, arena(t, "", "fight", sword, "vs", "@"+file).err, "use --bestiary")
	require.NoError(t, os.WriteFile(file, []byte("Ogre: 6 HP, 7 HP, club (d10)\n"), 0o600))
	assert.Contains(t, arena(t, "", "fight", sword, "vs", "Ogre", "--bestiary", file).err, "not all could be read: line 1")
}

func TestKeepLosesNothing(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, "party.jsonl")
	for _, flags := range [][]string{{"--keep", file, "--save", file}, {"--keep", folder}, {"--keep", filepath.Join(file, "x")}} {
		r := arena(t, "", append([]string{"duel", "--auto"}, flags...)...)
		assert.NotZero(t, r.code, flags)
		assert.Empty(t, r.out, "it is refused before the fight")
	}
	assert.Empty(t, testkit.Must(os.ReadDir(folder)))

	require.NoError(t, os.WriteFile(file, nil, 0o600))
	require.NoError(t, os.Chmod(file, 0o640))
	slower := testkit.Must(reserve(file, ""))
	succeeds(t, "", "duel", "--auto", "--keep", file)
	assert.Equal(t, os.FileMode(0o640), testkit.Must(os.Stat(file)).Mode())
	assert.Len(t, testkit.Must(os.ReadDir(folder)), 1)

	party := testkit.Must(readParty(file))
	err := slower.write(append(party, party...))
	require.ErrorContains(t, err, "changed meanwhile")
	_, beside, _ := strings.Cut(err.Error(), "this party is in ")
	assert.Len(t, testkit.Must(readParty(file)), 1)
	assert.Len(t, testkit.Must(readParty(beside)), 2)
}

func TestOfTwoRunsThatKeepAtOnceNeitherIsLost(t *testing.T) {
	party := []host.Sheet{{Fighter: ruleset.Fighter{Character: ruleset.New("Mara", 6, 10, 10, 10)}}}
	for range 100 {
		folder := t.TempDir()
		file := filepath.Join(folder, "party.jsonl")
		done := make(chan error)
		for _, run := range []*partyFile{testkit.Must(reserve(file, "")), testkit.Must(reserve(file, ""))} {
			go func() { done <- run.write(party) }()
		}
		require.ErrorContains(t, errors.Join(<-done, <-done), "this party is in")
		require.Len(t, testkit.Must(os.ReadDir(folder)), 2)
	}
}

func TestRestTakesAGradeOfSleepASeedAndAScarTable(t *testing.T) {
	table := ruleset.DefaultScars()
	table[0] = ruleset.ScarRow{Name: "Nick", Stat: ruleset.HP, Growth: table[0].Growth, Dice: dice.D(100)}
	tableFile := filepath.Join(t.TempDir(), "scars.json")
	require.NoError(t, os.WriteFile(tableFile, testkit.Must(json.Marshal(table)), 0o600))
	mara := ruleset.New("Mara", 1, 12, 10, 10)
	mara.STR.Now = 2
	mara.Scars = ruleset.ListOf(ruleset.Scar{Number: 1, Name: "Nick", Pending: true})
	rest := func(args ...string) string {
		file := filepath.Join(t.TempDir(), "party.jsonl")
		require.NoError(t, testkit.Must(reserve(file, "")).write([]host.Sheet{{Fighter: ruleset.Fighter{Character: mara}}}))
		return succeeds(t, "", append([]string{"rest", file}, args...)...).out
	}
	assert.Contains(t, rest("Sleepless"), "and is deprived")
	assert.Contains(t, rest("comfortable", "--edition", "2", "--ability", "str"), "1 STR")
	grown := rest("comfortable", "--seed", "1", "--scar-table", tableFile)
	assert.Regexp(t, `(?s)Nick.*d100.*STR \(d6`, grown)
	assert.Equal(t, grown, rest("comfortable", "--seed", "1", "--scar-table", tableFile))
}

func TestAnOldLogIsShownThoughARuleHasBeenCorrected(t *testing.T) {
	r := succeeds(t, "", "replay", "../../testdata/format4/bdp.2-ended.jsonl")
	assert.Contains(t, r.out, " wins.")
	assert.Contains(t, r.err, "Today's rules first differ at entry")
}

func TestADuelInTheMidstOfAFight(t *testing.T) {
	assert.Regexp(t, `(?s)step aside.*The duel.*Turn.* wins`, succeeds(t, "", "fight", "--auto", "--seed", "1", "--duel", "mara,Captain").out)
	assert.Regexp(t, `(?s)Mara yields.*left unfinished`, succeeds(t, "yield\n", "bdp", "--duel", "Mara,Captain").out)
	assert.Equal(t, 2, arena(t, "", "fight", "--duel", "Mara,Tam").code)
}
