package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

type client struct {
	*testing.T
	*hall
}

func newClient(t *testing.T, dir string, most int) client {
	h := testkit.Must(openHall(dir, most, 1000))
	h.seed = dice.NewSeeded(1)
	t.Cleanup(func() { assert.NoError(t, h.close()) })
	return client{t, h}
}

func (c client) call(method, path, body string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	c.routes().ServeHTTP(w, r)
	return w
}

func (h *hall) find(key string) (found place, _ error) {
	err := h.visit(key, func(p place) error {
		found = p
		return nil
	})
	return found, err
}

const friends = `{"game":"duel","blocks":["Mara: 8 HP, 6 STR","Corvin: 8 HP, 6 STR"]}`

func (c client) table(order string) (keys map[int]string) {
	w := c.call("POST", "/api/tables", order)
	require.Equal(c, http.StatusOK, w.Code, w.Body)
	require.NoError(c, json.Unmarshal(w.Body.Bytes(), &keys))
	return keys
}

func (c client) send(key, command string) int { return c.call("POST", "/api/seats/"+key, command).Code }

func (c client) answer(key, question, text string) int {
	return c.send(key, fmt.Sprintf(`{"do":"answer","question":%q,"text":%q}`, question, text))
}

// view waits until the server has nothing left to work out.
func (c client) view(key string) (v view) {
	require.Eventually(c, func() bool {
		v = view{}
		assert.NoError(c, json.Unmarshal(c.call("GET", "/api/seats/"+key, "").Body.Bytes(), &v))
		thinking := slices.ContainsFunc(v.Questions, func(q question) bool {
			return q.Seat == v.Fighters[len(v.Fighters)-1].Seat && v.Fighters[len(v.Fighters)-1].Computer || forced(q.Question)
		})
		return !v.Solving && !thinking
	}, time.Minute, time.Millisecond)
	return v
}

func TestNoOtherLinkLearnsASealedCard(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	seen := func(card string) (views []view) {
		keys := c.table(friends)
		require.Equal(t, http.StatusOK, c.answer(keys[0], "1.0", card))
		assert.Equal(t, card, c.view(keys[0]).Fighters[0].Answer)
		for _, seat := range []int{1, match.Spectator, match.Referee} {
			v := c.view(keys[seat])
			assert.Equal(t, seat == match.Referee, v.Keys != nil)
			v.Keys = nil
			v.Stage = ""
			views = append(views, v)
		}
		return views
	}
	assert.Equal(t, seen("push"), seen("feint"))
}

func TestEachLinkDoesOnlyItsOwnPart(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	keys := c.table(friends)
	for _, command := range []string{"correct", "undo", "dice", "end", "close"} {
		assert.Equal(t, http.StatusForbidden, c.send(keys[0], `{"do":"`+command+`"}`))
	}
	assert.Equal(t, http.StatusForbidden, c.send(keys[match.Spectator], `{"do":"yield"}`))
	assert.Equal(t, http.StatusForbidden, c.answer(keys[1], "1.0", "push"))
	assert.Equal(t, http.StatusForbidden, c.answer(keys[match.Spectator], "1.0", "push"))
	assert.Equal(t, http.StatusNotFound, c.answer("guess", "1.0", "push"))
	assert.Equal(t, http.StatusNotFound, c.call("GET", "/api/seats/guess/events", "").Code)
	assert.Equal(t, 1, c.view(keys[0]).Latest)

	assert.Equal(t, http.StatusOK, c.answer(keys[match.Referee], "1.0", "push"))
	assert.Equal(t, http.StatusConflict, c.answer(keys[0], "1.0", "feint"))
	assert.Equal(t, http.StatusOK, c.send(keys[1], `{"do":"yield"}`))
	v := c.view(keys[0])
	assert.Equal(t, []string{"Corvin yields.", "Mara wins."}, v.Log[len(v.Log)-1].Account)
	assert.Equal(t, &chance{Win: 1}, v.Chart[1], "the chart ends on the result")
}

func TestARestartKeepsTheTablesAndLeavesOtherFilesAlone(t *testing.T) {
	dir := t.TempDir()
	c := newClient(t, dir, 9)
	keys := c.table(friends)
	c.answer(keys[0], "1.0", "parry")
	c.answer(keys[1], "1.1", "parry")
	require.Equal(t, http.StatusOK, c.send(keys[match.Referee], `{"do":"correct","seat":1,"change":{"hp":{"now":0,"max":8},"str":{"now":1,"max":6}}}`))
	before := c.view(keys[1])
	assert.Greater(t, before.Chart[1].Win, 0.8, "the chart follows a correction")
	assert.ErrorIs(t, testkit.Err(openHall(dir, 9, 1000)), match.ErrLocked)
	require.NoError(t, c.close())

	junk := filepath.Join(dir, "junk.jsonl")
	require.NoError(t, os.WriteFile(junk, []byte("junk\n"), 0o600))
	assert.Equal(t, before, newClient(t, dir, 9).view(keys[1]))
	assert.Equal(t, "junk\n", string(testkit.Must(os.ReadFile(junk))))
}

func TestTheComputerPlaysEveryGame(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	for _, game := range games {
		key := c.table(fmt.Sprintf(`{"game":%q,"blocks":["2 HP, 3 STR","1 HP, 3 STR"],"computer":true}`, game.Name))[0]
		v := c.view(key)
		for ; !v.Result.Over(); v = c.view(key) {
			require.Equal(t, http.StatusOK, c.answer(key, v.Questions[0].ID, v.Questions[0].Options[0]))
		}
		last := v.Chart[len(v.Chart)-1]
		assert.Equal(t, 1.0, max(last.Win, last.Lose, last.Draw), game.Name)
	}
}

func TestTablesOfEarlierFormatsGoOn(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/earlier")))
	c := newClient(t, dir, 19)
	require.Len(t, c.logs, 6)
	for _, old := range slices.Collect(maps.Values(c.logs)) {
		keys := old.keys
		before := c.view(keys[1])
		v := c.view(keys[match.Referee])
		for ; v.Rounds == before.Rounds; v = c.view(keys[match.Referee]) {
			require.Equal(t, http.StatusOK, c.answer(keys[match.Referee], v.Questions[0].ID, v.Questions[0].Options[0]))
		}
		c.send(keys[0], `{"do":"yield"}`)
		assert.NotContains(t, fmt.Sprint(c.view(keys[0]).Log), " side ")
		require.Equal(t, http.StatusOK, c.send(keys[match.Referee], `{"do":"rematch"}`))
		assert.Equal(t, v.Rules, c.view(c.view(keys[1]).Rematch).Rules, old.path)
	}
}

func TestCorrectionsTakeOrSayWhyNot(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	keys := c.table(friends)
	correct := func(change string) string {
		return c.call("POST", "/api/seats/"+keys[match.Referee], `{"do":"correct","seat":1,"change":`+change+`}`).Body.String()
	}
	c.answer(keys[0], "1.0", "push")
	assert.Contains(t, correct(`{"status":"paralysed"}`), "change the scores too")
	correct(`{"str":{"now":0,"max":6}}`)
	assert.Contains(t, fmt.Sprint(c.view(keys[0]).Log), "withdrawn")
	correct(`{"str":{"now":5,"max":6}}`)
	assert.Equal(t, ruleset.Up, c.view(keys[0]).Fighters[1].Status)
}

func TestUndoTakesBackTheRefereesAnswerAlone(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	keys := c.table(friends)
	c.answer(keys[0], "1.0", "parry")
	c.answer(keys[1], "1.1", "parry")
	c.answer(keys[match.Referee], c.view(keys[0]).Questions[0].ID, "push")
	v := c.view(keys[match.Referee])
	assert.Equal(t, "Mara's answer", v.Undo)
	require.Equal(t, http.StatusOK, c.send(keys[match.Referee], fmt.Sprintf(`{"do":"undo","seen":%d}`, v.Latest)))
	v = c.view(keys[match.Referee])
	assert.Equal(t, []int{1, 2}, []int{v.Rounds, len(v.Questions)})
}

func TestErrorsAreInAPlayersWords(t *testing.T) {
	dir := t.TempDir()
	c := newClient(t, dir, 9)
	assert.JSONEq(t, `{"error":"Check line 1, near character 9. HP 5 contradicts HP 4.","faults":{
"0":"Check line 1, near character 9. HP 5 contradicts HP 4.","1":"Check line 1, near character 9. HP 2 contradicts HP 1."}}`,
		c.call("POST", "/api/preview", `{"game":"duel","blocks":["4 HP, 5 HP","1 HP, 2 HP"]}`).Body.String())
	require.NoError(t, os.RemoveAll(dir))
	failed := c.call("POST", "/api/tables", friends).Body.String()
	assert.Contains(t, failed, "could not save")
	assert.NotContains(t, failed, dir)
}

func TestOtherHostsAreRefused(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	c.host = "Table.example"
	assert.Equal(t, http.StatusOK, c.call("GET", "http://table.example:8080/", "").Code)
	assert.Equal(t, http.StatusMisdirectedRequest, c.call("GET", "http://other.example/", "").Code)
}

func TestTheStreamAsksNotToBeBuffered(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	server := httptest.NewServer(c.routes())
	defer server.Close()
	response, err := server.Client().Get(server.URL + "/api/seats/" + c.table(friends)[0] + "/events")
	require.NoError(t, err)
	assert.Equal(t, "no", response.Header.Get("X-Accel-Buffering"))
	assert.Contains(t, testkit.Must(bufio.NewReader(response.Body).ReadString('\n')), `data: {"game":"duel"`)
	require.NoError(t, response.Body.Close())
}

// One move at each of 100 tables, against the computer, while their odds are worked out.
// It reports the slowest, and the memory that the process has taken.
func BenchmarkHundredTables(b *testing.B) {
	h := testkit.Must(openHall(b.TempDir(), 100, 1000))
	defer func() { assert.NoError(b, h.close()) }()
	var seats []place
	for i := range 100 {
		o := order{Game: games[i%len(games)].Name, Computer: true, Blocks: [2]string{"60 HP, 18 STR, claws (d10+d10)", "60 HP, 18 STR, claws (d8+d8)"}}
		seats = append(seats, testkit.Must(h.find(testkit.Must(h.create(o))[0])))
	}
	var slowest time.Duration
	for b.Loop() {
		for _, p := range seats {
			start := time.Now()
			for moved := false; ; time.Sleep(time.Millisecond) {
				p.played()
				v := testkit.Must(p.view(0))
				mine := !slices.ContainsFunc(v.Questions, func(q question) bool { return len(q.Options) < 2 })
				if v.Result.Over() || mine && moved {
					break
				}
				if mine {
					testkit.Must(h.command(p, command{Do: "answer", Question: v.Questions[0].ID, Text: v.Questions[0].Options[0]}))
					moved = true
				}
			}
			slowest = max(slowest, time.Since(start))
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(slowest.Seconds(), "s/slowest")
	b.ReportMetric(float64(memory.Sys>>20), "MiB")
}

func TestLimitsAndBadOrders(t *testing.T) {
	dir := t.TempDir()
	c := newClient(t, dir, 1)
	c.most = 1
	for order, want := range map[string]int{
		`{"game":"chess"}`:                                                http.StatusBadRequest,
		`{"game":"duel","blocks":["4 HP",""]}`:                            http.StatusBadRequest,
		`{"game":"bdp","rules":{"mode":"fast"},"blocks":["4 HP","4 HP"]}`: http.StatusBadRequest,
		`{"game":"duel","blocks":["4 HP, 0 STR","4 HP"]}`:                 http.StatusBadRequest,
		`{"game":"` + strings.Repeat("x", maxRequest) + `"}`:              http.StatusRequestEntityTooLarge,
	} {
		assert.Equal(t, want, c.call("POST", "/api/tables", order).Code)
	}
	form := httptest.NewRecorder()
	c.routes().ServeHTTP(form, httptest.NewRequest(http.MethodPost, "/api/tables", strings.NewReader(friends)))
	assert.Equal(t, http.StatusBadRequest, form.Code)
	assert.Empty(t, testkit.Must(filepath.Glob(filepath.Join(dir, "*.jsonl*"))))

	keys := c.table(friends)
	assert.Equal(t, http.StatusServiceUnavailable, c.call("POST", "/api/tables", friends).Code)
	for range maxWatchers {
		_, _, err := testkit.Must(c.find(keys[0])).watch(0)
		require.NoError(t, err)
	}
	assert.Equal(t, http.StatusServiceUnavailable, c.call("GET", "/api/seats/"+keys[0]+"/events", "").Code)
	_, _, err := testkit.Must(c.find(keys[0])).watch(match.Referee)
	require.NoError(t, err, "others cannot crowd the referee out")
	assert.Equal(t, http.StatusOK, c.send(keys[match.Referee], `{"do":"close"}`))
	assert.Len(t, testkit.Must(filepath.Glob(filepath.Join(dir, "*.closed"))), 1)

	c.table(friends)
}

func TestThePageIsEmbedded(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	for path, want := range map[string]string{"/": "new.js", "/t/any": "table.js", "/t/any/": "table.js", "/page/news.js": "fetch"} {
		assert.Contains(t, c.call("GET", path, "").Body.String(), want)
	}
}

// Most tests wait for the odds after each move, and need them only roughly.
func TestMain(m *testing.M) {
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() == "" {
		precision = 0.1
	}
	os.Exit(m.Run())
}
