package host_test

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

func told(m *host.Match, seat int) string {
	var all ruleset.Account
	for _, e := range testkit.Must(m.View(seat, 0)).History {
		all = append(all, e.Story...)
	}
	return all.String()
}

func fact(f host.Fighter, name string) string {
	for _, fact := range f.Facts {
		if fact.Name == name {
			return fact.Help
		}
	}
	return ""
}

func spell(words string) ruleset.Effect { return testkit.Must(ruleset.ParseSpecial(words)).Effect }

func TestAMatchGoesOnFromACutAfterAnyEntry(t *testing.T) {
	for _, game := range games {
		store := new(memory)
		cast := entrants("A: 9 HP", "B: 9 HP", "C: 9 HP")
		if game.Pair {
			cast = cast[:2]
		}
		m := begin(t, host.Setup{Game: game.Name, Entrants: cast, Options: match.Options{Store: store}})
		r := dice.NewSeeded(2)
		for step := 0; step < 12 && !now(m).Result.Over(); step++ {
			open := now(m).Questions
			switch {
			case len(open) == 1 && open[0].Fighter == 2 && open[0].Kind == match.Choice:
				require.NoError(t, m.Leave(2))
			case step == 6 && open[0].Kind == match.Choice:
				require.NoError(t, m.Affect(spell("Daze: action, stunned"), open[0].Fighter))
			default:
				require.NoError(t, move(m, r, open[0].ID, host.Random))
			}
		}
		for n := 1; n <= len(store.log); n++ {
			opened := reopen(&memory{log: slices.Clone(store.log[:n])})
			v := now(opened)
			assert.True(t, len(v.Questions) > 0 || v.Result.Over(), "%s is stuck after entry %d", game.Name, n)
			require.NoError(t, opened.Verify())
		}
	}
}

func TestAServerThatIsBehindCatchesUp(t *testing.T) {
	wolf := host.Entrant{Block: "Wolf: 4 HP", Side: dice.Second}
	store := new(memory)
	one := begin(t, host.Setup{Game: "oddduel", Entrants: entrants("A: 9 HP", "B: 9 HP", "C: 9 HP"), Options: match.Options{Store: store}})
	behind := func(call func(other *host.Match) error) {
		t.Helper()
		other := testkit.Must(games.Open(store))
		testkit.Must(one.Join(1, wolf))
		require.NoError(t, call(other))
		require.NoError(t, one.Refresh())
	}
	behind(func(other *host.Match) error { return testkit.Err(other.Join(1, wolf)) })
	assert.Len(t, now(one).Fighters, 5)

	for _, call := range []func(other *host.Match) error{
		func(other *host.Match) error { return other.Use(0, now(one).Questions[0].ID, dart, 1) },
		func(other *host.Match) error { return other.Withdraw(0) },
		func(other *host.Match) error { return other.Answer(0, open(one)[0].ID, allowed(open(one)[0])[0]) },
		func(other *host.Match) error { return other.Undo(now(one).Latest) },
	} {
		behind(call)
	}

	before := len(now(one).Fighters)
	var all sync.WaitGroup
	for range 8 {
		all.Add(1)
		go func() {
			defer all.Done()
			assert.NoError(t, testkit.Err(one.Join(1, wolf)))
		}()
	}
	all.Wait()
	assert.Len(t, now(one).Fighters, before+8)
}

func TestOddsAlwaysAnswerWithTheirError(t *testing.T) {
	for seed := range uint64(20) {
		m := begin(t, host.Setup{Game: "oddduel", Entrants: entrants("3 HP, 5 STR, 19 DEX", "3 HP, 3 STR"), Options: match.Options{Seed: dice.NewSeeded(seed)}})
		say(m, "dodge", "attack")
		if now(m).Result.Over() || now(m).Questions[0].Kind != match.Decision {
			continue
		}
		for _, budget := range []solve.Budget{{Time: time.Nanosecond}, {}} {
			odds := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Budget: budget}))
			assert.InDelta(t, 1, odds.Win+odds.Lose+odds.Draw+odds.Endless, 0.01+odds.Error)
		}
		return
	}
	t.Fatal("no dodger had a pick")
}

func TestAHiddenFoe(t *testing.T) {
	cast := entrants("A: 20 HP", "B: 20 HP", "C: 20 HP", "D: 17 HP, [Ward: fire attacks on it harmless]")
	cast[3].Hidden = true
	m := begin(t, host.Setup{Game: "fight", Entrants: cast})
	require.NoError(t, m.Affect(spell("Sleep: action, asleep"), 3))
	seen := testkit.Must(m.View(0, 0))
	assert.Nil(t, seen.State)
	assert.NotEmpty(t, fact(seen.Fighters[3], "Sleep"))
	require.NoError(t, m.Leave(3))
	seen = testkit.Must(m.View(0, 0))
	assert.NotNil(t, seen.State)
	assert.NotRegexp(t, `Ward|"now":17`, string(testkit.Must(json.Marshal(seen))), "the history keeps the secret")

	cast = entrants("A: 20 HP, 1 Armor", "B: 20 HP, 2 Armor")
	cast[1].Hidden = true
	m = begin(t, host.Setup{Game: "duel", Rules: []byte(`{"mode":"relative"}`), Entrants: cast})
	say(m, "parry", "push", "parry", "push", "parry", "push")
	assert.Equal(t, "depends on the hidden foe", fact(testkit.Must(m.View(0, 0)).Fighters[0], "Armor"))
	assert.NotRegexp(t, `: +damage|Armor`, told(m, 0))
}

func TestASeatWithRealDiceThrowsItsOwnSave(t *testing.T) {
	for _, game := range games {
		store := new(memory)
		m := begin(t, host.Setup{Game: game.Name, Entrants: entrants("A: 9 HP", "B: 9 HP"), Options: match.Options{Store: store}})
		require.NoError(t, m.SetRealDice(0, true))
		require.NoError(t, m.Affect(spell("Pit: action, DEX save, 3 STR loss"), 0), game.Name)
		m = testkit.Must(games.Open(store))
		require.Equal(t, match.RealThrow, now(m).Questions[0].Kind)
		say(m, "20")
		assert.Equal(t, 7, now(m).Fighters[0].Character.STR.Now, game.Name)
		require.NoError(t, m.Verify())
	}
}

func TestEndingMidRoundKeepsTheWoundsThatWereTold(t *testing.T) {
	for seed := range uint64(30) {
		options := match.Options{Seed: dice.NewSeeded(seed), Seats: []match.Seat{{RealDice: true}}}
		m := begin(t, host.Setup{Game: "bdp", Rules: []byte(`{"range":"close"}`), Entrants: entrants("A: 9 HP, axe (d8)", "B: 9 HP, dagger (d6)"), Options: options})
		say(m, "attack", "attack", "none")
		if v := now(m); v.Rounds == 0 && v.Fighters[0].Character.HP.Now < 9 {
			require.NoError(t, m.End(ruleset.Stalemate, dice.Neither))
			assert.Equal(t, v.Fighters[0].Character.HP, now(m).Fighters[0].Character.HP)
			return
		}
	}
	t.Fatal("no round waited after a wound")
}

func TestPanelsAndCardsShowWhatIsInForce(t *testing.T) {
	cast := entrants("6 HP, dagger (d6)", "6 HP, halberd (d10, bulky)")
	cast[0].Traits = []string{"Fancy Footwork"}
	cast[1].Traits = []string{"Defensive Posture"}
	fighters := now(begin(t, host.Setup{Game: "bdp", Entrants: cast})).Fighters
	assert.Equal(t, []string{"1", "0"}, []string{fact(fighters[0], "Armor"), fact(fighters[1], "Armor")})
	help := func(rules string) string {
		return fmt.Sprint(now(begin(t, host.Setup{Game: "duel", Rules: []byte(rules), Entrants: entrants("6 HP", "6 HP")})).Questions[0].Offers)
	}
	assert.Contains(t, help(`{"push_bonus":7}`), "7")
	assert.NotContains(t, help(`{}`), "7")
}

func TestACorrectionTakesOrSaysWhyNot(t *testing.T) {
	m := begin(t, host.Setup{Game: "fight", Entrants: entrants("A: 9 HP", "B: 9 HP", "C: 9 HP")})
	assert.ErrorContains(t, m.Correct(0, func(c *ruleset.Character) { c.Status = ruleset.Paralysed }), "DEX")
	require.NoError(t, m.Correct(0, func(c *ruleset.Character) { c.DEX.Now = 0 }))
	assert.Equal(t, ruleset.Paralysed, now(m).Fighters[0].Status)
}

func TestAnAnswerAfterTheEnd(t *testing.T) {
	m := begin(t, host.Setup{Game: "duel", Entrants: entrants("A: 9 HP", "B: 9 HP")})
	q := now(m).Questions[0]
	require.NoError(t, m.Affect(spell("Doom: action, dies"), 1))
	err := m.Answer(0, q.ID, "push")
	assert.ErrorIs(t, err, ruleset.ErrOver)
	assert.NotContains(t, err.Error(), "defeat")
}

func TestAccountsNameSidesTwinsAndTurns(t *testing.T) {
	cast := entrants("Mara: 9 HP", "Ogre: 1 HP", "Osk: 9 HP", "Rat: 1 HP", "Pia: 9 HP", "Rat: 1 HP")
	m := begin(t, host.Setup{Game: "fight", Entrants: cast, Options: match.Options{Sides: [2]string{"The party", "The vermin"}}})
	assert.Equal(t, "Rat #2", now(m).Fighters[5].Name)
	say(m, "wait", "wait", "wait") // the opening saves
	assert.Contains(t, now(m).Questions[0].Prompt, "Turn 1")
	require.NoError(t, m.Affect(spell("Doom: action, dies"), 1, 3, 5))
	assert.Contains(t, told(m, 0), "The party wins")
}

func TestTwoGamesOfOneName(t *testing.T) {
	assert.ErrorIs(t, testkit.Err(append(riposte.Games(), games[0]).Find("duel")), match.ErrGame)
	assert.NotEmpty(t, new(ruleset.PauseError[int]).Error())
}

func TestABriefViewGrowsInLineWithTheFight(t *testing.T) {
	size := func(n int) int {
		m := begin(t, host.Setup{Game: "bdp", Entrants: entrants(slices.Repeat([]string{"Guard: 6 HP, spear (d8)"}, n)...)})
		brief := testkit.Must(m.Brief(0, 0))
		last := brief.Questions[slices.IndexFunc(brief.Questions, func(q host.Question) bool { return q.Seat == 0 && q.Offers == nil })]
		assert.NotEmpty(t, testkit.Must(m.Describe(0, last.ID)).Offers)
		assert.ErrorIs(t, testkit.Err(m.Describe(1, last.ID)), match.ErrSeat)
		return len(testkit.Must(json.Marshal(brief)))
	}
	assert.Less(t, size(100), 3*size(40))
}

func TestAHiddenFoesNatureIsNeverTold(t *testing.T) {
	for _, game := range testkit.Some(t, 1, games) {
		cast := entrants("A: 30 HP, axe (d8)", "Troll: 14 HP, claws (d6), [Regeneration: each round heal d4 HP]")
		cast[1].Hidden = true
		m := begin(t, host.Setup{Game: game.Name, Entrants: cast})
		require.NoError(t, m.Play(0, 1))
		assert.Contains(t, told(m, match.Referee), "Regeneration", game.Name)
		assert.NotRegexp(t, "Regeneration|healing", text(view(m, 0)), game.Name)
	}
}

func TestTwoWhoPutEachOtherToSleepAreAStalemateAtOnce(t *testing.T) {
	for _, game := range games {
		m := begin(t, host.Setup{Game: game.Name, Entrants: entrants("A: 9 HP", "B: 9 HP")})
		require.NoError(t, m.Affect(spell("Sleep: action, idle, until rested"), 0, 1))
		assert.Equal(t, ruleset.Stalemate, now(m).Result.Ending, game.Name)
		assert.Less(t, now(m).Latest, 6)
		assert.Len(t, testkit.Must(m.Sheets(dice.First)), 1)
	}
}

func TestRemovedBodiesStillCountForMorale(t *testing.T) {
	for _, game := range []string{"fight", "bdp"} {
		m := begin(t, host.Setup{Game: game, Entrants: entrants("A: 9 HP", "8 Goblins: 4 HP, 99 WIL")})
		var tested []int
		for id := 1; id < 7; id++ {
			e := last(m, m.Affect(spell("Doom: action, dies"), id))
			if strings.Contains(e.Story.String(), "morale") {
				tested = append(tested, id)
			}
			require.NoError(t, m.Leave(id))
			for _, f := range now(m).Fighters { // a 20 fails any save
				require.NoError(t, m.Correct(f.ID, func(c *ruleset.Character) { c.Status = ruleset.Up }))
			}
		}
		assert.Equal(t, []int{1, 4}, tested, game)
	}
}

func TestAnNPCIsNotAskedToSacrificeItsBite(t *testing.T) {
	m := begin(t, host.Setup{Game: "bdp", Entrants: entrants("A: 9 HP, bow (d6)", "Wolf: 9 HP, bite (d8)")})
	assert.True(t, say(m, "attack #1", "wait").Completes)
}

func TestTheComputerRollsForASeatWithRealDice(t *testing.T) {
	m := start(duelists(6, 6), match.Options{Seats: []match.Seat{{RealDice: true}}})
	say(m, "push", "push")
	require.NoError(t, m.Play(0))
	assert.Equal(t, 1, now(m).Rounds)
}

func TestASeatWithRealDiceThrowsForATrapAndIsToldOfItBeforeMorale(t *testing.T) {
	for _, game := range []string{"fight", "bdp"} {
		options := match.Options{Seats: []match.Seat{{}, {RealDice: true}}}
		m := begin(t, host.Setup{Game: game, Entrants: versus("A: 9 HP", "2 Rats: 1 HP, 2 STR"), Options: options})
		require.NoError(t, m.Affect(spell("Pit: action, d6 damage ignores Armor"), 1))
		assert.Contains(t, open(m)[0].Prompt, "d6 for damage", game)
		say(m, "5")
		assert.Contains(t, open(m)[0].Prompt, "morale", game)
		assert.Contains(t, view(m, 1).SoFar.String(), "Rat #1 is dead", game)
	}
}

func TestNoControlCharacterIsShown(t *testing.T) {
	e := encounter()
	e.Combatants[2].Fighter.Weapon.Name = "a\x1bb"
	m := testkit.Must(host.New(bdp.EncounterGame{}, e, match.Options{Sides: [2]string{"c\nd"}}))
	say(m, "wait", "wait", "attack #0")
	assert.Equal(t, []string{"a b", "c d"}, []string{open(m)[0].Threats[0].Weapon, now(m).Sides[0]})
}

func TestTheOptimalDuelistNeedsNoCallOfOdds(t *testing.T) {
	setup := host.Setup{Game: "duel", Entrants: entrants("3 HP, 6 STR", "3 HP, 6 STR")}
	m := begin(t, setup)
	const moves = 2000
	shares := map[string]float64{}
	for seed := range uint64(moves) {
		shares[testkit.Must(m.Suggest(dice.NewSeeded(seed), "1.0", host.Best))] += 1.0 / moves
	}
	var uneven float64
	for _, best := range testkit.Must(games.Odds(t.Context(), setup, host.Inquiry{})).Mix[0] {
		assert.InDelta(t, best.Chance, shares[best.Choice], 0.04, best.Choice)
		uneven = max(uneven, math.Abs(best.Chance-1.0/3))
	}
	assert.Greater(t, uneven, 0.1, "or random play would pass")
}

func TestOddsNameThePowersThatTheyMissAndNoOtherNote(t *testing.T) {
	const wights = "2 Wights: 3 HP, 9 STR, touch (d4, rusty)\nWrapped in linen.\ngold: 5\nDread: all who see it make a WIL save."
	few := host.Inquiry{Trials: 10}
	m := begin(t, host.Setup{Game: "fight", Entrants: entrants("A: 3 HP", wights)})
	odds := testkit.Must(m.Odds(t.Context(), 0, few))
	dread := []statblock.Power{{Name: "Dread", Note: "Dread: all who see it make a WIL save"}}
	assert.Equal(t, map[int][]statblock.Power{1: dread, 2: dread}, odds.Missed)
	assert.Equal(t, []string{"Wight: The rules do not apply: Dread: all who see it make a WIL save."}, odds.LeftOut)
	assert.Contains(t, odds.Basis, `far off: Wight's "Dread".`)

	for _, id := range []int{1, 2} {
		require.NoError(t, m.Correct(id, func(c *ruleset.Character) {
			*c = testkit.Must(c.Gain(testkit.Must(ruleset.ParseSpecial("Dread: action, stunned"))))
		}))
	}
	odds = testkit.Must(m.Odds(t.Context(), 0, few))
	assert.Empty(t, odds.LeftOut)
	assert.NotContains(t, odds.Basis, "far off")
}
