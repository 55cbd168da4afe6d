package riposte_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

const (
	sturdyMara = "Mara: 30 HP, 19 DEX, 19 WIL, stick (d6) "
	sturdyOgre = "Ogre: 30 HP, stick (d6), fearless "
)

func TestTheAccountSaysWhatHappened(t *testing.T) {
	mara, ogre := []string{sturdyMara}, []string{sturdyOgre}
	for _, game := range []string{"fight", "oddduel", "bdp"} {
		gazer := []string{sturdyMara + "[Gaze: action, 3 rounds, then paralysed]"}
		playWords(t, game, gazer, ogre, "Gaze", "Ogre now has Gaze for 3 rounds, and then is paralysed.")
		playWords(t, game, []string{sturdyMara + "[Bolt: action, d4 fire damage]"}, []string{sturdyOgre + "[Hide: immune to fire]"}, "Bolt", "Ogre cannot be harmed by Bolt.")
	}
	for _, game := range riposte.Games() {
		playWords(t, game.Name, []string{sturdyMara + "[Jolt: on hit, costs Fatigue, idle, 2 rounds]"}, ogre, "attack", "Mara takes 1 Fatigue.")
		playWords(t, game.Name, mara, []string{sturdyOgre + "[Barbs: when hit, costs 2 Fatigue, 1 damage]"}, "attack", "Ogre takes 2 Fatigue.")
	}
	playWords(t, "bdp", mara, ogre, "disarm", "Ogre drops their weapons.")
	playWords(t, "bdp", mara, ogre, "trip", "Ogre is tripped")

	bomber := "Osk: 30 HP, 19 DEX [Doom: action, dies]"
	m := playWords(t, "fight", []string{bomber, sturdyMara}, []string{sturdyOgre, "Rat: 9 HP"}, "Doom", "lapses")
	assert.Contains(t, toldIn(testkit.Must(m.View(0, 0))), "Mara's action lapses: the target is out of the fight.")
}

func TestARestTellsEachThingOnce(t *testing.T) {
	walloped := ruleset.Fighter{Character: ruleset.New("Mara", 3, 9, 9, 9)}
	walloped.Deprived = true
	walloped.Scars = ruleset.ListOf(ruleset.Scar{Number: 3, Name: "Walloped", Pending: true})
	cursed := ruleset.Fighter{Character: testkit.Must(ruleset.New("Osk", 3, 9, 9, 9).Gain(testkit.Special("Curse: deprived, until cured")))}
	_, told, err := ruleset.Rest(dice.NewSeeded(1), []ruleset.Fighter{walloped, cursed}, ruleset.WeekRest, nil)
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(told.String(), "Mara is no longer deprived."))
	assert.Contains(t, told.String(), "Osk takes 6 Fatigue.")
}

func TestAHiddenAttackersSumIsShownToTheirVictim(t *testing.T) {
	armored := []string{sturdyMara + ", 1 Armor"}
	for game, sum := range map[string]string{"fight": "(3 - 1 Armor)", "bdp": "(3 - 1 Armor)", "oddduel": "3 against 1 Armor", "duel": "3 + 5 - 2 Armor"} {
		m := playWords(t, game, armored, []string{sturdyOgre + ", 3 Armor"}, "attack", sum)
		require.NoError(t, m.Hide(1, true))
		told := toldIn(testkit.Must(m.View(0, 0)))
		assert.Contains(t, told, sum, game)
		assert.NotRegexp(t, `3 Armor|Mara's Push.*Armor`, told, game)
	}
}

func begin(t *testing.T, game, rules string, blocks ...string) *host.Match {
	setup := host.Setup{Game: game, Rules: []byte(rules), Options: match.Options{Seats: []match.Seat{{RealDice: true}, {RealDice: true}}}}
	for i, block := range blocks {
		setup.Entrants = append(setup.Entrants, host.Entrant{Block: block, Side: dice.SideOf(i / (len(blocks) - 1))})
	}
	m, _, err := riposte.Games().Start(setup)
	require.NoError(t, err)
	return m
}

func firstQuestion(m *host.Match) host.Question {
	return testkit.Must(m.View(match.Referee, 0)).Questions[0]
}

func TestWhoeverHasNoTurnIsToldWhy(t *testing.T) {
	unable := func(m *host.Match, answers ...string) string {
		for _, text := range answers {
			require.NoError(t, m.Answer(match.Referee, firstQuestion(m).ID, text))
		}
		return testkit.Must(m.View(0, 0)).Fighters[0].Unable
	}
	assert.Contains(t, unable(begin(t, "bdp", `{"edition":"2","surprise":"first"}`, sturdyMara, sturdyOgre)), "Mara is surprised")
	assert.Contains(t, unable(begin(t, "fight", `{}`, sturdyMara, "Osk: 9 HP", sturdyOgre), "wait", "wait", "20", "1"), "Mara has failed the opening save")
	melee := begin(t, "oddduel", `{"free_misc":false}`, sturdyMara, "Osk: 9 HP", sturdyOgre)
	assert.Contains(t, unable(melee, "dodge", "misc", "attack #0", "1", "20", "disengage"), "Mara is engaged with nobody")
	assert.Empty(t, unable(melee, "block", "block"))
	assert.Contains(t, toldIn(testkit.Must(melee.View(0, 0))), "Mara engages Ogre.")
}

func TestAWrongFaceNamesItsDie(t *testing.T) {
	m := begin(t, "fight", `{"turn":"first"}`, "Mara: 9 HP, blades (d6+d8)", sturdyOgre)
	require.NoError(t, m.Answer(0, firstQuestion(m).ID, "attack"))
	for faces, want := range map[string]string{"6 9": "as die 2, a d8 shows 1 to 8, and not 9", "x 1": "a d6 shows 1 to 6, and not x", "3": "one number for each die of d6+d8"} {
		err := m.Answer(0, firstQuestion(m).ID, faces)
		assert.ErrorIs(t, err, dice.ErrFace)
		assert.ErrorContains(t, err, want)
	}
}

func TestASpellIsPutTogether(t *testing.T) {
	const ilse = "Ilse: 3 HP, staff (d6), Skills: Gifted 3, Devotion, Miracles: Replenish"
	for edition, keys := range map[string]string{
		"1.32": "dice quick far blast piercing force ability element targets",
		"2":    "dice press_on quick far distant blast ability element targets",
	} {
		m := begin(t, "bdp", `{"edition":"`+edition+`"}`, ilse, sturdyOgre)
		q := firstQuestion(m)
		groups := map[string]bool{}
		for _, o := range q.Offers {
			groups[o.Group] = true
			if o.Form == "" {
				continue
			}
			shown := testkit.Must(m.Preview(0, q.ID, string(testkit.Must(json.Marshal(o.Value)))))
			assert.Equal(t, []string{o.Label, o.Help, o.Why}, []string{shown.Label, shown.Help, shown.Why})
			assert.NotEmpty(t, shown.Fields[len(shown.Fields)-1].Values, "%s has targets", o.Label)
		}
		assert.Equal(t, map[string]bool{"Attack": true, "Cast": true, "Use": true, "Manoeuvre": true, "Move": true, "Wait": true}, groups)

		const bolt = `{"action":"cast","spell":{"kind":"bolt","dice":2,"element":"fire"},"targets":[1]}`
		shown := testkit.Must(m.Preview(0, q.ID, bolt))
		var fields []string
		for _, f := range shown.Fields {
			fields = append(fields, strings.TrimPrefix(f.Key, "spell."))
		}
		assert.Equal(t, keys, strings.Join(fields, " "))
		assert.Contains(t, shown.Help, "The chance of Fatigue is 75%, and of feedback 17%.")
		assert.Contains(t, testkit.Must(m.Preview(0, q.ID, strings.Replace(bolt, "2", "1", 1))).Why, "needs 2 dice")
		assert.ErrorIs(t, testkit.Err(m.Preview(1, q.ID, bolt)), match.ErrSeat)
		assert.ErrorIs(t, testkit.Err(m.Preview(0, q.ID, `{"action":"cast"}`)), ruleset.ErrChoice)

		require.NoError(t, m.Answer(0, q.ID, bolt))
		assert.Equal(t, "Cast a bolt with 2 dice, of fire: Ogre", testkit.Must(m.View(0, 0)).Fighters[0].Chosen)
	}
}

func TestAChangeWithAKeyIsMadeOnce(t *testing.T) {
	m := begin(t, "fight", `{}`, sturdyMara, sturdyOgre)
	pit := testkit.Special("Pit: 3 damage").Effect
	assert.Error(t, m.Once("a").Affect(pit, 7), "a refusal does not use the key up")
	require.NoError(t, m.Once("a").Affect(pit, 0))
	assert.ErrorIs(t, m.Once("a").Affect(pit, 0), match.ErrAnswered)
	require.NoError(t, m.Once("b").Affect(pit, 0))
	assert.ErrorIs(t, m.Once(strings.Repeat("k", 999)).Affect(pit, 0), ruleset.ErrLimit)
	assert.Equal(t, 24, testkit.Must(m.View(0, 0)).Fighters[0].Character.HP.Now)
}
