package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
)

type client struct {
	*testing.T
	*hall
}

func newClient(t *testing.T, dir string, most int) client {
	h := testkit.Must(openHall(dir, most))
	t.Cleanup(func() { assert.NoError(t, h.close()) })
	return client{t, h}
}

func (c client) call(method, path, body string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(method, path, strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	c.routes().ServeHTTP(w, r)
	return w
}

const friends = `{"game":"duel","blocks":["Mara: 30 HP, 12 STR","Corvin: 30 HP, 12 STR"]}`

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
		thinking := v.Fighters[1].Computer && len(v.Questions) > 0 && v.Questions[len(v.Questions)-1].Seat == 1
		return !v.Solving && !thinking
	}, time.Minute, time.Millisecond)
	return v
}

func TestNoOtherLinkLearnsASealedCard(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	seen := func(card string) (views []view) {
		keys := c.table(friends)
		require.Equal(t, http.StatusOK, c.answer(keys[0], "1.0", card))
		assert.Equal(t, card, c.view(keys[0]).Fighters[0].Chosen)
		for _, seat := range []int{1, match.Spectator, match.Referee} {
			v := c.view(keys[seat])
			assert.Equal(t, seat == match.Referee, v.Keys != nil)
			v.Keys = nil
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
	assert.Equal(t, []string{"Corvin yields.", "Mara wins."}, c.view(keys[0]).Log[1].Account)
}

func TestARestartKeepsTheTablesAndLeavesOtherFilesAlone(t *testing.T) {
	dir := t.TempDir()
	c := newClient(t, dir, 9)
	keys := c.table(friends)
	c.answer(keys[0], "1.0", "parry")
	c.answer(keys[1], "1.1", "parry")
	require.Equal(t, http.StatusOK, c.send(keys[match.Referee], `{"do":"correct","seat":1,"change":{"hp":{"now":1,"max":30}}}`))
	before := c.view(keys[1])
	assert.Greater(t, before.Chart[1].Win, 0.9, "the chart follows a correction")
	assert.ErrorIs(t, testkit.Err(openHall(dir, 9)), match.ErrLocked)
	require.NoError(t, c.close())

	junk := filepath.Join(dir, "junk.jsonl")
	require.NoError(t, os.WriteFile(junk, []byte("junk\n"), 0o600))
	assert.Equal(t, before, newClient(t, dir, 9).view(keys[1]))
	assert.Equal(t, "junk\n", string(testkit.Must(os.ReadFile(junk))))
}

func TestTheComputerPlaysFightsOfAnySize(t *testing.T) {
	c := newClient(t, t.TempDir(), 9)
	for game := range games {
		for block, solved := range map[string]bool{"2 HP, 4 STR": true, "150 HP, 90 STR": false} {
			key := c.table(fmt.Sprintf(`{"game":%q,"blocks":[%q,%[2]q],"computer":true}`, game, block))[0]
			v := c.view(key)
			for ; solved && !v.Result.Over(); v = c.view(key) {
				require.Equal(t, http.StatusOK, c.answer(key, v.Questions[0].ID, v.Questions[0].Options[0]))
			}
			assert.Equal(t, solved, v.Chart[0] != nil)
			assert.Len(t, v.Chart, v.Rounds+1)
			assert.Greater(t, v.Latest, 1)
		}
	}
}

func TestLimitsAndBadOrders(t *testing.T) {
	dir := t.TempDir()
	c := newClient(t, dir, 1)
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
	assert.Empty(t, testkit.Must(os.ReadDir(dir)))

	keys := c.table(friends)
	assert.Equal(t, http.StatusServiceUnavailable, c.call("POST", "/api/tables", friends).Code)
	for range maxWatchers {
		_, _, err := testkit.Must(c.find(keys[0])).watch()
		require.NoError(t, err)
	}
	assert.Equal(t, http.StatusServiceUnavailable, c.call("GET", "/api/seats/"+keys[0]+"/events", "").Code)
	assert.Equal(t, http.StatusOK, c.send(keys[match.Referee], `{"do":"close"}`))
	assert.Len(t, testkit.Must(filepath.Glob(filepath.Join(dir, "*.closed"))), 1)
	c.table(friends)
}

func TestThePageIsEmbedded(t *testing.T) {
	c := newClient(t, t.TempDir(), 1)
	for path, want := range map[string]string{"/": "new.js", "/t/any": "table.js", "/page/table.js": "EventSource"} {
		assert.Contains(t, c.call("GET", path, "").Body.String(), want)
	}
}
