package host_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

var (
	games = riposte.Games()
	dart  = ruleset.Effect{Name: "dart", Kind: ruleset.Damages, Dice: dice.D(4), IgnoresArmor: true}
)

// entrants alternate between the sides.
func entrants(blocks ...string) (all []host.Entrant) {
	for i, block := range blocks {
		all = append(all, host.Entrant{Block: block, Side: dice.SideOf(i % 2)})
	}
	return all
}

func begin(t *testing.T, setup host.Setup) *host.Match {
	if setup.Options.Seed == nil {
		setup.Options.Seed = dice.NewSeeded(1)
	}
	m, assumed, err := games.Start(setup)
	require.NoError(t, err, setup.Game)
	require.Len(t, assumed, len(now(m).Fighters))
	return m
}

func now(m *host.Match) host.View { return testkit.Must(m.View(match.Referee, math.MaxInt)) }

func TestEveryRuleOfEveryGameIsSetSavedAndPlayed(t *testing.T) {
	for _, game := range games {
		for _, rule := range testkit.Some(t, 1, game.Rules) {
			var value any = !rule.Default
			if rule.Number {
				value = 1
			} else if rule.Values != nil {
				value = rule.Values[1]
			}
			store := new(memory)
			settings := map[string]any{rule.Key: value}
			if rule.Key == "surprise" {
				settings["edition"] = "2"
			}
			rules := testkit.Must(json.Marshal(settings))
			begin(t, host.Setup{Game: game.Name, Rules: rules, Entrants: entrants("2 HP, 4 STR, axe (d8)", "1 HP, 4 STR, bow (d6)"), Options: match.Options{Store: store}})
			m := testkit.Must(games.Open(store))
			listed := slices.ContainsFunc(now(m).Rules, func(s host.Setting) bool { return s.Rule.Key == rule.Key })
			assert.True(t, listed, rule.Key)
			assert.NotEmpty(t, rule.Help)
			require.NoError(t, m.Play(0, 1))
			require.NoError(t, m.Verify())
			assert.Positive(t, now(m).Rounds)
		}
	}
}

func TestTheRefereesCallsInEachFightOfMany(t *testing.T) {
	for _, name := range testkit.Some(t, 1, []string{"fight", "oddduel", "bdp"}) {
		store := new(memory)
		m := begin(t, host.Setup{Game: name, Options: match.Options{Store: store}, Entrants: entrants("A: 20 HP", "B: 20 HP, fearless", "C: 20 HP", "D: 20 HP")})
		testkit.Must(m.Join(2, host.Entrant{Block: "E: 3 HP", Side: dice.Second, Hidden: true}))
		assert.Nil(t, testkit.Must(m.View(0, 0)).Fighters[4].Character, name)
		assert.ErrorIs(t, testkit.Err(m.Odds(t.Context(), 0, host.Inquiry{})), host.ErrHidden)
		require.NoError(t, m.Hide(4, false))
		require.NoError(t, m.Leave(4))
		require.NoError(t, m.Affect(dart, 0))
		assert.Less(t, now(m).Fighters[0].Character.HP.Now, 20)
		require.NoError(t, m.Undo(now(m).Latest))
		assert.Equal(t, 20, now(m).Fighters[0].Character.HP.Now)

		require.NoError(t, m.StepAside(2, 3))
		aside := now(m).Fighters
		assert.Contains(t, fmt.Sprint(aside[2].Facts), "Aside")
		won := testkit.Must(ruleset.End(ruleset.Yielded, dice.Second))
		back := [2]ruleset.Fighter{{ID: 2, Character: *aside[2].Character}, {ID: 3, Character: *aside[3].Character}}
		require.NoError(t, m.Rejoin(ruleset.Duelists{Fighters: back, Result: won}))
		assert.Equal(t, ruleset.Fled, now(m).Fighters[3].Status)

		for q := now(m).Questions[0]; len(q.Offers) == 1 || len(now(m).Questions) == 1; q = now(m).Questions[0] {
			require.NoError(t, move(m, dice.Crypto(), q.ID, host.Best))
		}
		q := now(m).Questions[0]
		assert.Less(t, 1, len(q.Actions()))
		require.NoError(t, m.Use(q.Seat, q.ID, dart, 0), name)
		assert.Contains(t, fmt.Sprint(now(m).Fighters), "dart")
		require.NoError(t, m.Withdraw(q.Fighter))
		odds := testkit.Must(m.Odds(t.Context(), match.Referee, host.Inquiry{Budget: solve.Budget{Time: time.Second}, Progress: func(int, int) {}}))
		assert.Greater(t, odds.Win, 0.8, "two against one")
		require.NoError(t, errors.Join(m.Refresh(), m.Play(0, 1), m.Verify()))
		assert.True(t, now(m).Result.Over())
	}
}

func TestOddsOfEachGameForTwo(t *testing.T) {
	for _, game := range games {
		m := begin(t, host.Setup{Game: game.Name, Entrants: entrants("3 HP, 4 STR, axe (d8)", "0 HP, 2 STR")})
		for _, style := range []host.Style{host.Best, host.Random, "parry"} {
			odds := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{Style: style}))
			assert.Greater(t, odds.Win, odds.Lose, game.Name)
			assert.NotEmpty(t, odds.Basis)
		}
		for r := dice.NewSeeded(1); !now(m).Result.Over(); {
			q := now(m).Questions[0]
			if q.Threats != nil {
				assert.NotEmpty(t, testkit.Must(m.Advise(t.Context(), q.Seat, q.ID, host.Inquiry{Trials: 10})).Offers)
			}
			require.NoError(t, move(m, r, q.ID, host.Learner))
		}
		m.Forget()
		odds := testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{}))
		assert.Equal(t, 1.0, max(odds.Win, odds.Lose, odds.Draw))
	}
}

func TestCallsOnAGameForTwo(t *testing.T) {
	m := begin(t, host.Setup{Game: "duel", Entrants: entrants("9 HP", "9 HP")})
	require.NoError(t, m.Affect(dart, 1))
	assert.Less(t, now(m).Fighters[1].Character.HP.Now, 9)
	assert.ErrorIs(t, m.Affect(dart, 2), ruleset.ErrFighter)
	require.NoError(t, m.Correct(0, func(c *ruleset.Character) { c.Impaired = true }))
	assert.Contains(t, fmt.Sprint(now(m).Fighters[0].Facts), "Impaired")
	q := now(m).Questions[0]
	for _, err := range []error{m.Leave(0), m.StepAside(0, 1), testkit.Err(m.Join(0))} {
		assert.ErrorIs(t, err, errors.ErrUnsupported)
	}
	assert.Error(t, m.Answer(0, q.ID, `"dance"`))
	require.NoError(t, m.Answer(0, q.ID, text(q.Offers[0].Value)))
	require.NoError(t, errors.Join(m.SetRealDice(1, true), m.End(ruleset.Stalemate, dice.Neither)))
	assert.Equal(t, 1.0, testkit.Must(m.Odds(t.Context(), 0, host.Inquiry{})).Endless)

	m = begin(t, host.Setup{Game: "bdp", Entrants: entrants("9 HP, axe (d8) or bow (d6)", "9 HP")})
	require.NoError(t, m.Edit("they part", json.RawMessage(`{"range":"far"}`)))
	assert.Contains(t, fmt.Sprint(now(m).Fighters[0].Facts), "Far")
	assert.ErrorIs(t, m.Edit("", json.RawMessage(`{"rnage":"near"}`)), ruleset.ErrJSON)
}

func TestBadSetups(t *testing.T) {
	two := entrants("4 HP", "4 HP")
	for _, c := range []struct {
		setup host.Setup
		want  error
	}{
		{host.Setup{Game: "chess"}, match.ErrGame},
		{host.Setup{Game: "duel", Entrants: two[:1]}, ruleset.ErrState},
		{host.Setup{Game: "fight", Entrants: two[:1]}, ruleset.ErrState},
		{host.Setup{Game: "fight", Entrants: slices.Repeat(two, 51)}, ruleset.ErrLimit},
		{host.Setup{Game: "duel", Entrants: two, Rules: json.RawMessage(`{"scras":true}`)}, ruleset.ErrJSON},
		{host.Setup{Game: "duel", Entrants: append(two[:1:1], host.Entrant{Block: "4 HP", Side: dice.Second, Traits: []string{"alert"}})}, ruleset.ErrChoice},
	} {
		_, _, err := games.Start(c.setup)
		assert.ErrorIs(t, err, c.want)
	}
	_, _, err := games.Start(host.Setup{Game: "duel", Entrants: entrants("4 HP", "a dog")})
	assert.ErrorContains(t, err, "stat block 2")
	assert.ErrorIs(t, new(host.Match).Refresh(), match.ErrGame)
}

func TestAPanelSaysWhatAWeaponDoes(t *testing.T) {
	for rules, want := range map[string][]string{
		`{}`:                 {"Piercing", "Reach", "Push 6"},
		`{"old_reach":true}`: {"Piercing", "Reach", "Reach 3"},
	} {
		m := begin(t, host.Setup{Game: "bdp", Rules: []byte(rules), Entrants: entrants("6 HP, spear (d8)", "6 HP")})
		var names []string
		for _, fact := range now(m).Fighters[0].Facts {
			names = append(names, fact.Name)
		}
		assert.Equal(t, slices.Concat([]string{"Weapon", "Armor", "Free slots"}, want, []string{"Near"}), names)
	}
}
