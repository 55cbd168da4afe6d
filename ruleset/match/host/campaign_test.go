package host_test

import (
	"bytes"
	"os"
	"path/filepath"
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
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

func through(t require.TestingT, party []host.Sheet) []host.Sheet {
	var file bytes.Buffer
	require.NoError(t, host.WriteParty(&file, party))
	return testkit.Must(host.ReadParty(&file))
}

func TestAFighterComesThroughAnyGameUnchanged(t *testing.T) {
	blocks := rapid.SampledFrom([]string{
		"Mara: 3 HP, 1 Armor, 14 STR, sword (d8) or bow (d6), shield, [Tonic: action, self, 2 uses, heal d6 STR]",
		"Osk: 1 HP, 16 STR, dagger (d6+d6), [Curse: own attacks impaired, until cured]",
		"Hag: 2 HP, claws (d6, blast), [Venom: on hit, deprived, until rested]. Critical Damage: it bites",
	})
	rapid.Check(t, func(rt *rapid.T) {
		first, second := rapid.SampledFrom(games).Draw(rt, "first"), rapid.SampledFrom(games).Draw(rt, "second")
		cast := entrants(blocks.Draw(rt, "fighter"), blocks.Draw(rt, "foe"))
		cast[0].Key = "player 7"
		var rules []byte
		if len(first.Traits) > 0 {
			cast[0].Traits = []string{rapid.SampledFrom(first.Traits).Draw(rt, "trait").Name}
			rules = []byte(`{"scars":true,"hit_locations":true}`)
		}
		seed := dice.NewSeeded(rapid.Uint64().Draw(rt, "seed"))
		m := begin(t, host.Setup{Game: first.Name, Rules: rules, Entrants: cast, Options: match.Options{Seed: seed}})
		for v := now(m); !v.Result.Over() && v.Rounds < 3; v = now(m) {
			require.NoError(rt, move(m, seed.Fork(uint64(v.Latest)), v.Questions[0].ID, host.Random))
		}
		_ = m.End(ruleset.Stalemate, dice.Neither) // unless it is over
		left := through(rt, testkit.Must(m.Sheets(dice.First)))[0]

		next := []host.Entrant{{Sheet: &left, Side: dice.First}, {Block: "Rat: 1 HP", Side: dice.Second}}
		if !second.Pair {
			next = append(next, host.Entrant{Block: "Ally: 1 HP", Side: dice.First})
		}
		m, _, err := games.Start(host.Setup{Game: second.Name, Entrants: next})
		if second.Pair && left.Status != ruleset.Up {
			require.ErrorIs(rt, err, ruleset.ErrDown)
			return
		}
		require.NoError(rt, err)
		assert.Equal(rt, "player 7", now(m).Fighters[0].Key)
		assert.Equal(rt, left.Status, now(m).Fighters[0].Status)
		assert.Equal(rt, left, through(rt, testkit.Must(m.Sheets(dice.First)))[0])
	})
}

func sheetOf(c ruleset.Character) host.Sheet {
	return host.Sheet{Fighter: ruleset.Fighter{Character: c}}
}

func TestRestingAParty(t *testing.T) {
	hurt := func(name string, change func(*ruleset.Character)) host.Sheet {
		c := ruleset.New(name, 6, 12, 10, 10)
		c.HP.Now, c.STR.Now, c.Fatigue, c.Injuries = 0, 5, 2, 1
		change(&c)
		return sheetOf(c)
	}
	party := []host.Sheet{
		hurt("Mara", func(*ruleset.Character) {}),
		hurt("Osk", func(c *ruleset.Character) { c.Status = ruleset.Out }),
		hurt("Pia", func(c *ruleset.Character) { c.Deprived = true }),
		hurt("Quill", func(c *ruleset.Character) { c.Status = ruleset.Dead }),
	}
	care := func(care ruleset.Care) string {
		rested, account, err := host.Rest(party, care)
		require.NoError(t, err)
		party = rested
		return account.String()
	}
	assert.Regexp(t, `(?s)Mara.*Osk is aided.*Pia is deprived.*Quill is dead`, care(ruleset.ShortRest))
	assert.Equal(t, []int{6, 2, 6}, []int{party[0].HP.Now, party[0].Fatigue, party[1].HP.Now})

	care(ruleset.NightRest)
	assert.Equal(t, ruleset.Up, party[1].Status)
	assert.Equal(t, []int{0, 5, 1}, []int{party[0].Fatigue, party[0].STR.Now, party[0].Injuries})
	care(ruleset.WeekRest)
	assert.Equal(t, []int{12, 0, 5, 1}, []int{party[0].STR.Now, party[0].Injuries, party[3].STR.Now, party[3].Injuries})
	_, _, err := host.Rest(party, "nap")
	assert.ErrorIs(t, err, ruleset.ErrChoice)
}

func TestASheetsStatBlockReadsBackTheSame(t *testing.T) {
	read := func(text string) ruleset.Fighter {
		f, _, err := testkit.Must(statblock.Parse(text)).Fighter(statblock.Options{})
		require.NoError(t, err)
		return f
	}
	guards := read("Guards: 6 HP, 1 Armor, spear (d8). Detachment. Fearless. Shield. Can Block and Fight Back. They march.")
	require.True(t, guards.Detachment && guards.Fearless && guards.Shield && guards.Knows.FightBack)
	assert.Equal(t, guards, read(host.Sheet{Fighter: guards}.String()))
}

func TestAFaultyPartyNamesItsLine(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, host.WriteParty(&file, []host.Sheet{sheetOf(ruleset.New("Mara", 6, 12, 10, 10))}))
	good := file.String()
	for bad, cause := range map[string]error{
		good[:40]: ruleset.ErrJSON,
		strings.Replace(good, `"format":5`, `"format":6,"new":1`, 1): match.ErrNewer,
		strings.Replace(good, `"now":6`, `"now":-6`, 1):              ruleset.ErrCharacter,
		strings.Replace(good, `"fighter"`, `"fihgter"`, 1):           ruleset.ErrJSON,
	} {
		_, err := host.ReadParty(strings.NewReader(good + "\r\n" + bad))
		assert.ErrorIs(t, err, cause)
		assert.ErrorContains(t, err, "line 3")
	}
	assert.Len(t, testkit.Must(host.ReadParty(strings.NewReader("[\n  "+good+",\n"+good+"]"))), 2)
	assert.ErrorIs(t, host.WriteParty(&file, slices.Repeat(testkit.Must(host.ReadParty(strings.NewReader(good))), 101)), ruleset.ErrLimit)
	assert.ErrorIs(t, host.WriteParty(&file, []host.Sheet{{Key: strings.Repeat("k", 1000)}}), ruleset.ErrLimit)
	assert.Equal(t, good, file.String(), "nothing is written")
	deep := strings.Repeat(`[{"name":"x","rounds":1,"then":{"name":"x","gives":`, 3000) + "[]" + strings.Repeat("}}]", 3000)
	for _, key := range []string{`"conditions":` + deep, `"traits":["a"` + strings.Repeat(`,"a"`, 10_000) + "]"} {
		_, err := host.ReadParty(strings.NewReader(strings.Replace(good, `"hp"`, key+`,"hp"`, 1)))
		assert.Regexp(t, "past the limit|nested too deeply", err)
		assert.Less(t, len(err.Error()), 400)
	}
	assert.ErrorIs(t, testkit.Err(host.ReadParty(strings.NewReader(""))), ruleset.ErrState)
	assert.ErrorIs(t, testkit.Err(host.ReadParty(strings.NewReader(strings.Repeat(good, 101)))), ruleset.ErrLimit)
}

// The party in testdata is what users have stored. Never rewrite it.
func TestAPartyOfFormat3Opens(t *testing.T) {
	stored := testkit.Must(os.ReadFile("testdata/party3.jsonl"))
	party := testkit.Must(host.ReadParty(bytes.NewReader(stored)))
	assert.Len(t, party, bytes.Count(stored, []byte("\n")))
	assert.Equal(t, party, through(t, party))
}

func FuzzReadParty(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile("testdata/party3.jsonl")))
	f.Fuzz(func(t *testing.T, data []byte) {
		party, err := host.ReadParty(bytes.NewReader(data))
		if err != nil {
			return
		}
		party, _, err = host.Rest(party, ruleset.WeekRest)
		require.NoError(t, err)
		for _, game := range games {
			_, _, _ = games.Start(host.Setup{Game: game.Name, Entrants: []host.Entrant{{Sheet: &party[0], Side: dice.First}, {Block: "1 HP", Side: dice.Second}}})
		}
	})
}

const goblin = ": 4 HP, 8 STR, 12 DEX, 8 WIL, spear (d6)"

func TestACountIsSoManyFoes(t *testing.T) {
	const mara = "Mara: 6 HP, 12 STR, axe (d8)"
	for _, name := range []string{"3 Goblins", "3x Goblin", "Goblin x3", "Goblins (3)", "1d4 Goblins"} {
		cast := entrants(mara, name+goblin)
		if name == "1d4 Goblins" {
			cast[1].Dice = dice.NewScript(3)
		}
		m := begin(t, host.Setup{Game: "fight", Entrants: cast})
		assert.Equal(t, "Goblin #3", now(m).Fighters[3].Name, name)
		assert.Equal(t, []match.Seat{{Fighters: []int{0}}, {Fighters: []int{1, 2, 3}}}, now(m).Seats)
		assert.InDelta(t, 0.42, testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Trials: 2000})).Win, 0.03, name)
		assert.Len(t, testkit.Must(m.Join(1, host.Entrant{Block: "2 Rats: 1 HP", Side: dice.Second, Seat: "gm"})), 2)
		assert.Equal(t, match.Seat{Name: "gm", Fighters: []int{4, 5}}, now(m).Seats[2])
	}
	in := host.Inquiry{Trials: 3000}
	var mean float64
	for _, odds := range testkit.Must(games.Sweep(t.Context(), host.Setup{Game: "fight", Entrants: entrants(mara, "Goblin"+goblin)}, 4, in)) {
		mean += odds.Win / 4
	}
	rolled := testkit.Must(games.Odds(t.Context(), host.Setup{Game: "fight", Entrants: entrants(mara, "1d4 Goblins"+goblin)}, in))
	assert.InDelta(t, mean, rolled.Win, 0.03)
	assert.Empty(t, rolled.LeftOut)
	assert.ErrorIs(t, testkit.Err(host.Entrant{Block: "1d4 Goblins" + goblin}.Expand()), dice.ErrNoRoller)
	assert.ErrorIs(t, testkit.Err(host.Entrant{Block: "900 Goblins" + goblin}.Expand()), ruleset.ErrLimit)
}

func TestThoseWhoWereExpandedAreNotRolledAgain(t *testing.T) {
	cast := entrants("Mara: 6 HP", "1d4 Goblins"+goblin)
	cast[1].Dice = dice.NewScript(3)
	_, assumed, err := games.Start(host.Setup{Game: "fight", Entrants: cast})
	require.NoError(t, err)
	assert.Contains(t, assumed[3].String(), "Their number was rolled, and is 3.")

	cast[1].Dice = dice.NewScript(3)
	setup := host.Setup{Game: "fight", Entrants: append(cast[:1:1], testkit.Must(cast[1].Expand())...)}
	_, assumed, err = games.Start(setup)
	require.NoError(t, err)
	require.Len(t, assumed, 4)
	assert.NotContains(t, assumed[3].String(), "Their number")
	odds := testkit.Must(games.Odds(t.Context(), setup, host.Inquiry{Trials: 10}))
	assert.NotContains(t, odds.Basis, "Their number")
}

func TestWhoIsAnNPC(t *testing.T) {
	for _, game := range games {
		for _, player := range []bool{false, true} {
			cast := entrants("4 HP", "4 HP")
			cast[1].Player = player
			both := now(begin(t, host.Setup{Game: game.Name, Entrants: cast})).Fighters
			assert.Equal(t, []bool{false, !player && !game.Pair}, []bool{both[0].Character.NPC, both[1].Character.NPC}, game.Name)
		}
	}
}

func TestDeathHasOneFigure(t *testing.T) {
	setup := host.Setup{Game: "fight", Entrants: entrants("Mara: 3 HP, 9 STR", "Ogre: 6 HP, 16 STR, club (d10)")}
	for _, in := range []host.Inquiry{{}, {Prisoners: true}} {
		solved := testkit.Must(games.Odds(t.Context(), setup, in))
		simulated := testkit.Must(games.Sweep(t.Context(), setup, 1, in))[0]
		assert.Equal(t, []solve.Method{solve.Exact, solve.Simulated}, []solve.Method{solved.Method, simulated.Method})
		assert.InDelta(t, solved.AnyDies.Share, simulated.AnyDies.Share, 0.04)
	}
	m := begin(t, host.Setup{Game: "fight", Entrants: entrants("A: 90 HP", "Rat: 1 HP", "B: 1 HP")})
	require.NoError(t, m.Affect(spell("Doom: action, dies"), 2))
	assert.Zero(t, testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Trials: 100})).AnyDies.Share)
}

func TestOddsOwnUp(t *testing.T) {
	cast := append(versus("A: 1 HP, 14 STR", "Dragon: 99 HP, bite (d8), [Fear: all tremble]. It flies."), host.Entrant{Block: "B: 1 HP, 14 STR", Side: dice.First})
	wiped := oddsOf(t, "fight", cast, host.Inquiry{Trials: 300, Seed: 5})
	assert.Equal(t, []float64{300, 1}, []float64{float64(wiped.Peril.Trials), wiped.AnyDies.Share})
	assert.Equal(t, []string{"Dragon: The rules do not apply: [Fear: all tremble]."}, wiped.LeftOut)
	assert.Equal(t, wiped, oddsOf(t, "fight", cast, host.Inquiry{Trials: 300, Seed: 5}))
	assert.Less(t, oddsOf(t, "fight", cast, host.Inquiry{Trials: 300, Prisoners: true}).AnyDies.Share, 0.9)
	assert.Less(t, oddsOf(t, "fight", cast, host.Inquiry{Precision: 0.01}).Peril.Trials, 2000, "a sure fight is soon known")
}

func TestASweepFallsWithTheCount(t *testing.T) {
	var done []int
	in := host.Inquiry{Trials: 300, Progress: func(n, _ int) { done = append(done, n) }}
	setup := host.Setup{Game: "fight", Entrants: versus("6 HP, 12 STR, sword (d8)", "Goblin: 4 HP, 8 STR, spear (d6)")}
	sweep := testkit.Must(games.Sweep(t.Context(), setup, 3, in))
	assert.Equal(t, []int{1, 2, 3}, done)
	assert.IsDecreasing(t, []float64{sweep[0].Win, sweep[1].Win, sweep[2].Win})
	assert.ErrorIs(t, testkit.Err(games.Sweep(t.Context(), setup, 100, in)), ruleset.ErrLimit)
}

// Logs of earlier releases hold no sheets, so these are made from the fighters as they stand.
func TestAPartyLeavesALogOfAnEarlierRelease(t *testing.T) {
	paths := testkit.Must(filepath.Glob("testdata/logs/format[12]/*.jsonl"))
	require.Len(t, paths, 11)
	for _, path := range paths {
		old := reopen(lines(testkit.Must(os.ReadFile(path))))
		was := testkit.Must(old.View(match.Referee, 0))
		sheet := testkit.Must(old.Sheets(dice.First))[0]
		cast := []host.Entrant{{Sheet: &sheet, Side: dice.First}, {Block: "Rat: 2 HP", Side: dice.Second}}
		next := begin(t, host.Setup{Game: was.Game, Entrants: cast})
		before, after := was.Fighters[0], testkit.Must(next.View(match.Referee, 0)).Fighters[0]
		before.Character.Scars = sheet.Scars // those formats had them only in the story
		assert.Equal(t, before.Character, after.Character, path)
		assert.Equal(t, before.Facts[:2], after.Facts[:2], path) // the weapon and the Armor
	}
}

func TestRestTakesAGradeOfSleepAndTheCallersDice(t *testing.T) {
	worn := ruleset.New("Mara", 6, 12, 10, 10)
	worn.HP.Now, worn.STR.Now, worn.DEX.Now, worn.Fatigue = 1, 4, 9, 2
	for _, c := range []struct {
		care    ruleset.Care
		options host.RestOptions
		want    []int // HP, STR, DEX and Fatigue
	}{
		{"sleepless", host.RestOptions{}, []int{1, 4, 9, 2}},
		{"perilous", host.RestOptions{}, []int{6, 4, 9, 2}},
		{"comfortable", host.RestOptions{Dice: dice.NewScript(5)}, []int{6, 9, 9, 0}},
		{"comfortable", host.RestOptions{Comfort: ruleset.Comfort{Ability: ruleset.DEX, Points: 1}}, []int{6, 4, 10, 0}},
	} {
		party, _, err := host.Rest([]host.Sheet{sheetOf(worn)}, c.care, c.options)
		require.NoError(t, err)
		assert.Equal(t, c.want, []int{party[0].HP.Now, party[0].STR.Now, party[0].DEX.Now, party[0].Fatigue}, c.care)
		assert.Equal(t, c.care == "sleepless", party[0].Deprived)
	}
}

func TestEachFurtherNightOfDeprivationTires(t *testing.T) {
	starving := testkit.Must(ruleset.New("Mara", 6, 12, 10, 10).Gain(testkit.Special("Famine: deprived, until cured")))
	party := []host.Sheet{sheetOf(starving)}
	for _, c := range []struct {
		care    ruleset.Care
		fatigue int
	}{{ruleset.NightRest, 0}, {ruleset.ShortRest, 0}, {ruleset.NightRest, 1}, {"sleepless", 2}, {ruleset.WeekRest, 9}, {ruleset.WeekRest, 10}} {
		rested, _, err := host.Rest(party, c.care)
		require.NoError(t, err)
		party = through(t, rested)
		assert.Equal(t, c.fatigue, party[0].Fatigue)
	}
}
