package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

const againstARat = `{"do":"next","order":{"game":"fight","referee":true,"entrants":[{"block":"Rat: 1 HP","side":"second"}]}}`

func tending(change string) string { return `{"do":"party","party":{` + change + `}}` }

func (c client) says(key, command string) string {
	return c.call("POST", "/api/seats/"+key, command).Body.String()
}

func (c client) links(referee string) map[string]string {
	var sent struct{ Links []namedLink }
	require.NoError(c, json.Unmarshal(c.call("GET", "/api/seats/"+referee+"/links", "").Body.Bytes(), &sent))
	keys := map[string]string{}
	for _, l := range sent.Links {
		keys[strings.Join(l.Names, ", ")] = l.Key
	}
	return keys
}

// atCamp returns the keys of a table whose fight has ended, with Mara dead.
func (c client) atCamp() map[int]string {
	keys := c.table(ogres)
	c.must(keys[match.Referee], `{"do":"correct","seat":0,"change":{"status":"dead"}}`)
	c.must(keys[1], `{"do":"yield"}`)
	return keys
}

func changed(t *testing.T, p party, changes ...change) party {
	for _, c := range changes {
		var err error
		p, _, err = p.apply(c, makersRights, dice.NewSeeded(1))
		require.NoError(t, err)
	}
	return p
}

func TestAPartyIsChangedAndKeepsAnAccount(t *testing.T) {
	p := changed(t, party{},
		change{Do: "add", Text: "Odo: 0/5 HP, 9/14 WIL, mace (d8), 3 gear, status out, Game traits: marksman"},
		change{Do: "add", Text: "2 Hirelings: 2 HP"},
		change{Do: "skill", Text: "Devotion", On: true},
		change{Do: "skill", Text: "devotion 2 (undead)", On: true},
		change{Do: "skill", Text: "Marksman"},
		change{Do: "miracle", Text: "Rebuke", On: true},
		change{Do: "hold", Text: "maul (d10)"},
		change{Do: "drop", Text: "mace (d8)"},
		change{Do: "gear", Number: 0},
		change{Do: "leave", Member: 1},
		change{Do: "rest", Care: ruleset.NightRest, Number: 3},
	)
	assert.Equal(t, []int{0, 2}, p.IDs)
	assert.Regexp(t, `^Odo: 5 HP, .*1[1-4].* WIL, maul \(d10\); Skills: devotion 2 \(undead\); Miracles: Rebuke$`, p.Sheets[0].String())
	assert.Subset(t, p.Told, []string{"Hireling #2 joins the party.", "Odo takes up maul (d10).", "Hireling #1 is left behind.", "Odo is aided, and will live."})
	assert.Contains(t, strings.Join(p.Told, " "), "Odo prays")

	for _, refused := range []change{
		{Do: "write", Text: "2 Odos: 1 HP"}, {Do: "write", Text: "Odo: 1 HP", Was: "Odo: 2 HP"}, {Do: "hold", Text: "twig"},
		{Do: "drop", Text: "mace (d8)"}, {Do: "gear", Number: -1}, {Do: "leave", Member: 1}, {Do: "add", Text: "99 Guards: 1 HP"}, {Do: "load"},
	} {
		after, _, err := p.apply(refused, makersRights, dice.NewSeeded(1))
		assert.Error(t, err, refused)
		assert.Equal(t, p, after)
	}
}

func TestRetypingKeepsWhatABlockCannotSay(t *testing.T) {
	p := changed(t, party{}, change{Do: "add", Text: "Mara: 4 HP [Ward: +1 Armor]"})
	curse := ruleset.Condition{Name: "Curse: of the witch", Idle: true, UntilCured: true}
	p.Sheets[0].Conditions = p.Sheets[0].Conditions.With(curse)
	p = changed(t, p, change{Do: "write", Text: "Mara: 5 HP"})
	assert.Equal(t, ruleset.ListOf(curse), p.Sheets[0].Conditions)
}

func TestALoadedPartyCanBeAided(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	saved := changed(t, party{}, change{Do: "add", Text: "Mara: 0/4 HP, status out, new Scar 3 Walloped"}).Sheets[0]
	var sent struct {
		Party party
		View  partyView
	}
	for _, next := range []change{{Do: "load", Data: testkit.Must(json.Marshal(saved))}, {Do: "rest", Care: ruleset.FirstAid}} {
		body := testkit.Must(json.Marshal(map[string]any{"party": sent.Party, "change": next}))
		require.NoError(t, json.Unmarshal(c.call("POST", "/api/party", string(body)).Body.Bytes(), &sent))
	}
	assert.Equal(t, ruleset.Stable, sent.View.Entrants[0].Sheet.Status)
	assert.Contains(t, fmt.Sprint(sent.View.Members[0].Facts), "Walloped. After a night's rest, d6 is added to their maximum HP.")
	assert.Equal(t, http.StatusBadRequest, c.call("POST", "/api/party", `{"party":{"ids":[0]}}`).Code)
}

func TestALinkStaysWithItsCharacter(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.atCamp()
	referee := keys[match.Referee]
	for _, change := range []string{`"do":"leave","member":1`, `"do":"hold","member":1,"text":"twig (d4)"`, `"do":"hide"`, `"do":"rest","care":"grow"`} {
		assert.Equal(t, http.StatusForbidden, c.send(keys[0], tending(change)), change)
	}
	c.must(keys[1], tending(`"do":"hold","member":1,"text":"maul (d10)"`))
	c.must(keys[1], tending(`"do":"leave","member":0`))
	c.must(keys[0], tending(`"do":"add","text":"Wren: 4 HP, bow (d6)"`))
	c = c.restart()
	assert.Equal(t, []string{"maul (d10)", "axe (d6)"}, c.view(keys[1]).Party.Members[0].Weapons)

	c.must(referee, strings.Replace(againstARat, `"referee":true,`, "", 1))
	links := c.links(referee)
	assert.Equal(t, keys[1], links["Osk"])
	for name, seat := range map[string]int{"Osk": 0, "Wren": 1, "Rat": 2} {
		assert.Equal(t, seat, c.view(links[name]).Seat, name)
	}
	assert.Equal(t, http.StatusNotFound, c.call("GET", "/api/seats/"+keys[0], "").Code, "Mara's link plays nobody")
	assert.Equal(t, http.StatusForbidden, c.call("GET", "/api/seats/"+keys[1]+"/links", "").Code)
	c.must(keys[1], `{"do":"yield"}`)
	assert.Contains(t, c.view(keys[1]).Party.Told, "Osk takes up maul (d10).", "the account goes on")
}

func TestTheWholePartyCanBeReplaced(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	referee := c.table(ogres)[match.Referee]
	c.must(referee, `{"do":"remove","seat":0}`)
	c.must(referee, `{"do":"remove","seat":1}`)
	assert.Contains(t, c.says(referee, againstARat), "nobody in it")
	c.must(referee, tending(`"do":"add","text":"Wren: 4 HP"`))
	c.must(referee, tending(`"do":"leave","member":4`))
	c = c.restart()
	assert.Empty(t, c.view(referee).Party.Members)
	c.must(referee, tending(`"do":"add","text":"Tam: 4 HP"`))
	assert.Contains(t, c.says(referee, tending(`"do":"leave","member":4`)), "no longer in the party")
	c.must(referee, againstARat)
	assert.Equal(t, "Tam", c.view(referee).Fighters[0].Name)
}

func TestAHiddenMemberStaysHiddenAtCamp(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.atCamp()
	c.must(keys[match.Referee], tending(`"do":"hide","member":1,"on":true`))
	c.must(keys[1], tending(`"do":"write","member":1,"text":"Osk: 777 HP"`))
	shown := func(seat int) string { return c.call("GET", "/api/seats/"+keys[seat], "").Body.String() }
	assert.Contains(t, shown(1), "777 HP")
	assert.NotContains(t, shown(0), "777 HP")
	c.must(keys[match.Referee], tending(`"do":"leave","member":1`))
	assert.NotContains(t, shown(0), "777 HP")
}

func TestARecruitIsKeptOrRefused(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.atCamp()
	late := testkit.Must(c.find(keys[1])) // has reached the old table
	c.must(keys[match.Referee], againstARat)
	_, err := c.command(late, command{Do: "party", Party: change{Do: "add", Text: "Wren: 4 HP"}})
	assert.ErrorIs(t, err, match.ErrStale)

	for range 5 {
		keys = c.atCamp()
		var code int
		var both sync.WaitGroup
		both.Add(1)
		go func() {
			defer both.Done()
			code = c.send(keys[1], tending(`"do":"add","text":"Wren: 4 HP"`))
		}()
		c.must(keys[match.Referee], againstARat)
		both.Wait()
		assert.Equal(t, code == http.StatusOK, c.links(keys[match.Referee])["Wren"] != "")
	}
}

func TestARetryIsNotDoneTwice(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(ogres)
	twice := func(command string) {
		c.must(keys[match.Referee], command)
		c = c.restart()
		assert.Contains(t, c.says(keys[match.Referee], command), "done already")
	}
	twice(`{"id":"a","do":"affect","words":"Pit: 3 damage","targets":[0]}`)
	twice(`{"id":"b","do":"join","entrants":[{"block":"Rat: 1 HP"}]}`)
	c.must(keys[0], `{"do":"yield"}`)
	twice(`{"id":"c","do":"party","party":{"do":"add","text":"Wren: 4 HP"}}`)
	v := c.view(keys[0])
	assert.Equal(t, []int{1, 5, 3}, []int{strings.Count(fmt.Sprint(v.Log), "target of Pit"), len(v.Fighters), len(v.Party.Members)})
}

func TestAPlayersOwnSpellNeedsTheRefereesLeave(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(`{"game":"oddduel","referee":true,"blocks":["9 HP","9 HP"]}`)
	cast := func() int {
		return c.send(keys[0], fmt.Sprintf(`{"do":"use","question":%q,"words":"Doom: dies","targets":[1]}`, c.view(keys[0]).Questions[0].ID))
	}
	assert.False(t, c.view(keys[0]).Effects)
	assert.Equal(t, http.StatusForbidden, cast())
	assert.Equal(t, http.StatusForbidden, c.send(keys[0], `{"do":"allow","on":true}`))
	c.must(keys[match.Referee], `{"do":"allow","on":true}`)
	c.must(keys[0], `{"do":"yield"}`)
	c.must(keys[match.Referee], strings.Replace(againstARat, "fight", "oddduel", 1))
	c = c.restart()
	assert.Equal(t, http.StatusOK, cast(), "it holds in the next fight")
}

func TestATableThatCannotBeClosedStaysOpen(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(friends)
	// A rename fails on this for any user, as it does in a read-only folder.
	require.NoError(t, os.MkdirAll(filepath.Join(testkit.Must(c.find(keys[0])).path+".closed", "full"), 0o700))
	assert.Contains(t, c.says(keys[match.Referee], `{"do":"close"}`), "nothing has changed")
	assert.Equal(t, http.StatusOK, c.answer(keys[0], "1.0", "push"))
}

func TestAConditionsNameIsAnyText(t *testing.T) {
	e, told, err := condition("Curse: of the witch", "idle, 2 rounds, then d4 damage")
	require.NoError(t, err)
	assert.Empty(t, told)
	then := ruleset.Effect{Name: "Curse: of the witch", Kind: ruleset.Damages, Dice: dice.D(4)}
	assert.Equal(t, ruleset.ListOf(ruleset.Condition{Name: "Curse: of the witch", Idle: true, Rounds: 2, Then: then}), e.Gives)
}

func TestNoWordOfOursIsInARefusal(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	keys := c.table(`{"game":"duel","blocks":["Goblin: 9 HP","Osk: 9 HP"]}`)
	referee := keys[match.Referee]
	c.must(referee, `{"do":"dice","seat":0,"on":true}`)
	for want, said := range map[string]string{
		"Edition 2 has no Parry of before 1.32.": c.call("POST", "/api/tables", `{"game":"bdp","rules":{"edition":"2","old_parry":true},"blocks":["1 HP","1 HP"]}`).Body.String(),
		"not knocked out":                        c.says(referee, `{"do":"correct","seat":0,"change":{"status":"knocked_out","str":{"now":0,"max":9}}}`),
		`"Goblin: `:                              c.says(referee, `{"do":"correct","seat":0,"change":{"hp":{"now":10,"max":9}}}`),
	} {
		assert.Contains(t, said, want)
		assert.NotRegexp(t, `_|(?i)invalid`, said)
	}
}

// A start with 10,000 tables, each some rounds into a fight of two against two.
func BenchmarkStartWithTenThousand(b *testing.B) {
	dir := b.TempDir()
	h := testkit.Must(openHall(dir, 1, 1))
	var o order
	require.NoError(b, json.Unmarshal([]byte(strings.Replace(ogres, "computer", "referee", 1)), &o))
	key := testkit.Must(h.create(o))[match.Referee]
	p := testkit.Must(h.find(key))
	for v := testkit.Must(p.now()); v.Rounds < 6; v = testkit.Must(p.now()) {
		require.NoError(b, p.match.Answer(match.Referee, v.Questions[0].ID, v.Questions[0].Offers[0].Text))
	}
	require.NoError(b, h.close())
	log := string(testkit.Must(os.ReadFile(p.path)))
	for i := range 9999 {
		require.NoError(b, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".jsonl")), []byte(strings.Replace(log, key, fmt.Sprint(i), 1)), 0o600))
	}
	for b.Loop() {
		h = testkit.Must(openHall(dir, 100, 10_000))
		require.Len(b, h.logs, 10_000)
		require.NoError(b, h.close())
	}
}
