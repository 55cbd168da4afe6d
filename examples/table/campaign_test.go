package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

const ogres = `{"game":"fight","computer":true,"entrants":[
	{"block":"Mara: 30 HP, 19 DEX, sword (d6), [Tonic: action, self, 2 uses, heal 1 HP]","side":"first"},
	{"block":"Osk: 30 HP, 19 DEX, axe (d6)","side":"first"},
	{"block":"Ogre: 30 HP, club (d4)","side":"second","npc":true,"count":2}]}`

func (c client) must(key, command string) {
	c.Helper()
	w := c.call("POST", "/api/seats/"+key, command)
	require.Equal(c, http.StatusOK, w.Code, w.Body)
}

// playTo has the referee give the first answer to each question until some rounds are over.
func (c client) playTo(referee string, rounds int) {
	for v := c.view(referee); v.Rounds < rounds; v = c.view(referee) {
		require.Equal(c, http.StatusOK, c.answer(referee, v.Questions[0].ID, v.Questions[0].Options[0]))
	}
}

func (c client) restart() client {
	require.NoError(c, c.close())
	return newClient(c.T, c.dir, c.awake)
}

func TestThePartyRestsAndKeepsItsLinks(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(ogres)
	referee := keys[match.Referee]
	c.must(referee, `{"do":"affect","amount":"d6+2","effect":{"name":"Pit","kind":"damage"},"targets":[0]}`)
	c.must(referee, `{"do":"affect","words":"Curse: -1 Armor, until cured","targets":[1]}`)
	assert.Equal(t, http.StatusBadRequest, c.send(keys[0], `{"do":"party","party":{"do":"rest","care":"short"}}`))
	c.must(keys[0], `{"do":"yield"}`)
	first := c.view(keys[0])
	assert.Equal(t, "The party yields. The enemy wins.", first.Ended)
	assert.Less(t, first.Fighters[0].Character.HP.Now, 30)
	assert.Equal(t, http.StatusForbidden, c.send(keys[match.Spectator], `{"do":"party","party":{"do":"rest","care":"short"}}`))
	c.must(keys[1], `{"do":"party","party":{"do":"rest","care":"short"}}`)
	assert.Equal(t, http.StatusBadRequest, c.send(referee, `{"do":"correct","seat":0}`))

	c = c.restart()
	assert.Equal(t, 30, c.view(keys[0]).Party.Members[0].Character.HP.Now)
	saved := testkit.Must(host.ReadParty(c.call("GET", "/api/seats/"+keys[0]+"/party", "").Body))
	assert.Len(t, saved, 2)
	assert.Equal(t, http.StatusForbidden, c.call("GET", "/api/seats/"+keys[match.Spectator]+"/party", "").Code)

	old := testkit.Must(c.find(referee)).path
	c.must(referee, `{"do":"next","order":{"game":"bdp.encounter","referee":true,"entrants":[{"block":"3 Rats: 1 HP","side":"second"}]}}`)
	require.NoError(t, os.Rename(old+".closed", old)) // as if the server had died before closing it
	c = c.restart()
	assert.Len(t, c.logs, 1)
	v := c.view(keys[1])
	assert.Equal(t, []any{"bdp", 5, 1, 1}, []any{v.Game, len(v.Fighters), v.Earlier, v.Seat})
	assert.Contains(t, fmt.Sprint(v.Fighters[1].Facts), "Curse: This fighter has 1 less Armor until cured.")
	assert.Contains(t, c.call("GET", "/api/seats/"+keys[1]+"/earlier/0", "").Body.String(), "Pit")
	assert.Equal(t, http.StatusConflict, c.send(keys[1], `{"do":"yield","stage":"`+first.Stage+`"}`))
}

func TestADuelInTheMidstOutlivesARestart(t *testing.T) {
	testkit.OnlyLong(t)
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(ogres)
	referee := keys[match.Referee]
	c.view(referee)
	assert.Equal(t, http.StatusBadRequest, c.send(referee, `{"do":"duel","order":{"game":"duel"},"targets":[0,1]}`))
	c.must(referee, `{"do":"duel","order":{"game":"duel"},"targets":[1,3]}`)
	c.playTo(referee, 2) // too few for either to fall
	c = c.restart()
	during := c.view(keys[1])
	assert.Equal(t, [2]int{1, 3}, during.Duel.Fighters)
	assert.False(t, during.MayYield, "a duelist yields only the duel")
	c.must(referee, fmt.Sprintf(`{"do":"end_duel","seat":%d}`, during.Duel.ID))
	assert.Nil(t, c.view(keys[0]).Duel)
	c.must(referee, fmt.Sprintf(`{"do":"undo","seen":%d}`, c.view(referee).Latest))
	assert.Equal(t, during.Duel, c.view(keys[0]).Duel)
}

func TestUndoGoesBackToAPersonsChoice(t *testing.T) {
	testkit.OnlyLong(t)
	c := newClient(t, t.TempDir(), 1)
	referee := c.table(ogres)[match.Referee]
	start := c.view(referee)
	assert.Empty(t, start.Undo)
	answered := []string{}
	for range 5 {
		q := c.view(referee).Questions[0]
		answered = append(answered, q.Prompt)
		require.Equal(t, http.StatusOK, c.answer(referee, q.ID, q.Options[0]))
	}
	for _, want := range slices.Backward(answered) {
		c.must(referee, fmt.Sprintf(`{"do":"undo","seen":%d}`, c.view(referee).Latest))
		assert.Equal(t, want, c.view(referee).Questions[0].Prompt)
	}
	assert.Empty(t, c.view(referee).Undo)
}

func TestUndoSaysHowFarTheComputerHasPlayedOn(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	referee := c.table(`{"game":"fight","computer":true,"blocks":["Mara: 30 HP, 20 DEX","Corvin: 30 HP"]}`)[match.Referee]
	before := c.view(referee)
	require.Equal(t, http.StatusOK, c.answer(referee, before.Questions[0].ID, "wait"))
	v := c.view(referee)
	assert.Equal(t, "turn 1, and the play since, up to turn 2", v.Undo)
	c.must(referee, fmt.Sprintf(`{"do":"undo","seen":%d}`, v.Latest))
	assert.Equal(t, before.Questions[0].Prompt, c.view(referee).Questions[0].Prompt)
}

func TestUndoDoesNotCallACorrectionAnAnswer(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	referee := c.table(`{"game":"duel","computer":true,"blocks":["Mara: 9 HP","Corvin: 9 HP"]}`)[match.Referee]
	c.must(referee, `{"do":"correct","seat":0,"change":{"armor":2}}`)
	v := c.view(referee)
	require.True(t, v.Fighters[1].Sealed, "the computer has chosen since")
	assert.Equal(t, "your last change, and the computer's answers since", v.Undo)
	c.must(referee, fmt.Sprintf(`{"do":"undo","seen":%d}`, v.Latest))
	assert.Zero(t, c.view(referee).Fighters[0].Character.Armor)
}

func TestEveryEndingThatIsOfferedEndsTheFight(t *testing.T) {
	testkit.OnlyLong(t)
	c := newClient(t, t.TempDir(), 1)
	referee := c.table(ogres)[match.Referee]
	endings := c.view(referee).Endings
	require.Len(t, endings, 9)
	for _, e := range endings {
		c.must(referee, fmt.Sprintf(`{"do":"end","ending":"%v","by":"%v"}`, e.Ending, e.By))
		v := c.view(referee)
		assert.Equal(t, e.Text, v.Ended)
		c.must(referee, fmt.Sprintf(`{"do":"undo","seen":%d}`, v.Latest))
	}
}

func TestOnlyThoseStillInTheFightYield(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(ogres)
	c.must(keys[match.Referee], `{"do":"correct","seat":0,"change":{"status":"fled"}}`)
	assert.Equal(t, []bool{false, true}, []bool{c.view(keys[0]).MayYield, c.view(keys[1]).MayYield})
	assert.Equal(t, http.StatusForbidden, c.send(keys[0], `{"do":"yield"}`))
}

func TestARematchOutlivesARestart(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	keys := c.table(friends)
	c.must(keys[0], `{"do":"yield"}`)
	c.must(keys[0], `{"do":"rematch"}`)
	c = c.restart()
	assert.Equal(t, 1, c.view(c.view(keys[1]).Rematch).Seat)
}

func TestMistypedNumbersAreExplained(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	referee := "/api/seats/" + c.table(friends)[match.Referee]
	assert.Contains(t, c.call("POST", referee, `{"do":"correct","change":{"hp":{"now":2.5,"max":8}}}`).Body.String(), "whole numbers")
	assert.Contains(t, c.call("POST", referee, `{"do":"affect","effect":{},"amount":"lots","targets":[0]}`).Body.String(), "not an amount")
}

// One player's move, with the referee's view before it and their own after it.
func BenchmarkFiftyAgainstFifty(b *testing.B) {
	h := testkit.Must(openHall(b.TempDir(), 1, 1000))
	defer func() { assert.NoError(b, h.close()) }()
	guards := host.Entrant{Block: "50 Guards: 900 HP, bow (d6)", Side: dice.First}
	goblins := host.Entrant{Block: "50 Goblins: 900 HP, bow (d6)", Side: dice.Second}
	keys := testkit.Must(h.create(order{Game: "bdp", Computer: true, Entrants: []host.Entrant{guards, goblins}}))
	referee := testkit.Must(h.find(keys[match.Referee]))
	size := 0
	for b.Loop() {
		require.NoError(b, referee.playForced())
		q := testkit.Must(referee.view(referee.seat)).Questions[0]
		player := testkit.Must(h.find(keys[q.Seat]))
		testkit.Must(h.command(player, command{Do: "answer", Question: q.ID, Text: q.Options[0]}))
		size = len(testkit.Must(json.Marshal(testkit.Must(player.view(player.seat)))))
	}
	b.ReportMetric(float64(size), "bytes")
}

func TestTablesSleepAndWakeWithAllThatTheyHad(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	c.most = 3
	keys := c.table(ogres)
	c.must(keys[0], `{"do":"yield"}`)
	c.must(keys[0], `{"do":"party","party":{"do":"rest","care":"short"}}`)
	before := c.view(keys[0])
	c.must(keys[match.Referee], `{"do":"rematch"}`)
	other := c.table(friends)
	assert.Nil(t, c.seats[keys[0]].table, "it sleeps")
	assert.Equal(t, before.Party, c.view(keys[0]).Party)
	assert.Equal(t, 0, c.view(c.view(keys[0]).Rematch).Seat)
	assert.Equal(t, http.StatusServiceUnavailable, c.call("POST", "/api/tables", friends).Code)
	assert.Equal(t, http.StatusOK, c.answer(other[0], "1.0", "push"))
	assert.Equal(t, http.StatusForbidden, c.send(keys[0], `{"do":"rematch"}`), "in a campaign it is the referee's")
}

func TestTwoFriendsAreBothPlayerCharacters(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	for more, npc := range map[string]bool{"": false, `,"computer":true`: true, `,"referee":true`: true} {
		keys := c.table(`{"game":"fight","blocks":["4 HP","4 HP"]` + more + "}")
		assert.Equal(t, npc, c.view(keys[match.Referee]).Fighters[1].Character.NPC, more)
	}
}

func TestALargePartyThatWasSavedCanBeSentBack(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	block := "99 Guards: 4 HP, spear (d6). " + strings.Repeat("They have a long story. ", 160)
	keys := c.table(`{"game":"fight","referee":true,"entrants":[{"block":"` + block + `","side":"first"},{"block":"1 HP","side":"second"}]}`)
	file := c.call("GET", "/api/seats/"+keys[0]+"/party", "").Body.String()
	require.Greater(t, len(file), 380_000)
	sheets := `{"side":"first","sheet":` + strings.ReplaceAll(strings.TrimSpace(file), "\n", `},{"side":"first","sheet":`) + "}"
	c.table(`{"game":"fight","referee":true,"entrants":[` + sheets + `,{"block":"1 HP","side":"second"}]}`)
}

func TestTheRefereeIsAnsweredInPlainWords(t *testing.T) {
	testkit.OnlyLong(t)
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(ogres)
	says := func(command string) string {
		return c.call("POST", "/api/seats/"+keys[match.Referee], command).Body.String()
	}
	assert.Contains(t, says(`{"do":"affect","words":"on fire, 2 rounds","name":"","targets":[0]}`), "on fire is shown by that name")
	assert.Contains(t, fmt.Sprint(c.view(keys[0]).Fighters[0].Facts), "on fire: This fighter has on fire for 2 rounds.")
	says(`{"do":"affect","words":"Net: idle, 3 rounds","targets":[0]}`)
	assert.Equal(t, "Mara has Net. This fighter cannot act for 3 rounds.", c.view(keys[0]).Unable)
	assert.Contains(t, says(`{"do":"correct","seat":0,"change":{"armor":7}}`), "Worn Armor is at most 3, and 1 more with a shield.")
	says(`{"do":"correct","seat":2,"change":{"status":"fled"}}`)
	assert.Contains(t, says(`{"do":"duel","order":{"game":"duel"},"targets":[1,2]}`), `"Ogre has fled."`)
	says(`{"do":"hide","seat":0,"on":true}`)
	assert.Contains(t, c.call("GET", "/api/seats/"+keys[1]+"/party", "").Body.String(), "only the referee can save")
	says(`{"do":"remove","seat":0}`)
	assert.Contains(t, c.view(keys[0]).Unable, "removed you")
	assert.Contains(t, c.call("GET", "/tables", "").Body.String(), "no page at this address")
}

func TestAWeakMonsterGetsAnAnswerToHowManyAreFair(t *testing.T) {
	testkit.OnlyLong(t)
	var p preview
	order := `{"game":"fight","entrants":[{"block":"20 HP, 2 Armor, 16 STR, axe (d10)","side":"first"},
{"block":"Rat: 1 HP, 2 STR, 18 WIL, nip (d4)","side":"second"},{"block":"Newt: 0 HP, 1 STR","side":"second"}]}`
	require.NoError(t, json.Unmarshal(newClient(t, t.TempDir(), 1).call("POST", "/api/preview?sweep=1", order).Body.Bytes(), &p))
	require.Greater(t, len(p.Sweep), 8)
	assert.Less(t, p.Sweep[len(p.Sweep)-1].Win, 0.2)
}

func TestABracketIsWrittenOnceForEachWhoHasThePower(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	const ghoul = `{"side":"second","block":"Ghoul: 1 HP, 2 STR, claw (d4)\nImmune to fire."}`
	keys := c.table(`{"game":"fight","referee":true,"entrants":[{"side":"first","block":"9 HP, axe (d12)"},` + ghoul + `,` + ghoul + `]}`)
	referee := keys[match.Referee]
	assert.Len(t, c.view(referee).Missed, 2)

	const bracket = `{"do":"bracket","id":"a","name":"Immune to fire","words":"immune to fire","targets":[1,2]}`
	assert.Equal(t, http.StatusForbidden, c.send(keys[0], bracket))
	assert.Contains(t, c.says(referee, strings.Replace(bracket, `"immune to fire"`, `"action, everybody"`, 1)), "everybody")
	c.must(referee, bracket)
	before := c.view(referee)
	assert.Empty(t, before.Missed)
	assert.NotContains(t, before.Basis, "far off")

	c = c.restart()
	c.must(referee, bracket)
	after := c.view(referee)
	assert.Equal(t, before.Log, after.Log)
	assert.Equal(t, before.Fighters, after.Fighters)
}
