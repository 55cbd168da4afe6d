//go:build !js

package match_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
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

func write(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "fight.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func content(path string) string { return string(testkit.Must(os.ReadFile(path))) }

func TestOneWriterAndNoOverwriting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "fight.jsonl")
	require.NoError(t, testkit.Must(match.CreateFile(path)).Close())
	assert.ErrorIs(t, testkit.Err(match.OpenFile(path)), fs.ErrNotExist, "an unused file is removed")

	f := testkit.Must(match.CreateFile(path))
	m := testkit.Must(start(f))
	saved := content(path)
	assert.ErrorIs(t, testkit.Err(match.CreateFile(path)), fs.ErrExist)
	assert.ErrorIs(t, testkit.Err(match.OpenFile(path)), match.ErrLocked)
	assert.Error(t, f.Append(1, []byte("{}")))

	reader := testkit.Must(match.ReadFile(path))
	assert.ErrorIs(t, testkit.Must(games.Open(reader)).Answer(0, "1.0", "push"), match.ErrStore)
	require.NoError(t, reader.Close())

	require.NoError(t, f.Close())
	assert.ErrorIs(t, m.Answer(0, "1.0", "push"), match.ErrStore)
	assert.ErrorIs(t, testkit.Err(games.Open(f)), match.ErrStore)
	assert.ErrorIs(t, testkit.Err(start(f)), match.ErrStore)
	assert.Equal(t, saved, content(path))
	assert.NoError(t, testkit.Must(match.OpenFile(path)).Close())
}

func TestFilesThatOpen(t *testing.T) {
	whole := sevenEntries(t)
	torn := map[string]bool{
		whole + `{`: true, whole + `{"n":8,"kind":"cho`: true, whole + "\x00\x00\x00": true,
		whole + "\x00\x00" + `"kind":"choice"}`: true, whole + "\x00\x00" + `"rounds":3}` + "\n": true, whole + "old data": true, whole + `{"n":8,` + strings.Repeat(" ", 9000): true,
		whole: false, strings.TrimSpace(whole): false, "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n") + "\r\n": false,
	}
	for data, want := range torn {
		path := write(t, data)
		f := testkit.Must(match.OpenFile(path))
		m := testkit.Must(games.Open(f))
		assert.Equal(t, want, f.Torn())
		assert.Equal(t, data, content(path), "opening changes nothing")
		assert.Equal(t, 8, step(m))
		require.NoError(t, f.Close())

		f = testkit.Must(match.ReadFile(path))
		assert.False(t, f.Torn())
		assert.Len(t, testkit.Must(f.Entries()), 8)
		assert.NoError(t, testkit.Must(games.Open(f)).Verify())
		require.NoError(t, f.Close())
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	first := strings.SplitAfter(sevenEntries(t), "\n")[0]
	for data, n := range map[string]int{"": 1, "my notes": 1, first + "my notes\n": 2, first + `{"n":2,` + "\n": 2} {
		path := write(t, data)
		f := testkit.Must(match.OpenFile(path))
		var place *match.EntryError
		require.ErrorAs(t, testkit.Err(games.Open(f)), &place)
		assert.ErrorIs(t, place, match.ErrCorrupt)
		assert.Equal(t, n, place.N)
		require.NoError(t, f.Close())
		assert.Equal(t, data, content(path))
	}
	huge := write(t, first)
	require.NoError(t, os.Truncate(huge, match.MaxLog+1))
	assert.ErrorIs(t, testkit.Err(match.OpenFile(huge)), ruleset.ErrLimit)
	assert.ErrorIs(t, testkit.Err(match.ReadFile(write(t, strings.Repeat("1\n", 2<<20)))), ruleset.ErrLimit)
	assert.ErrorIs(t, testkit.Err(match.ReadFile(t.TempDir())), match.ErrCorrupt)
}

// The test runs itself as a child, which prints each entry that was acknowledged.
func TestKilledWhileSaving(t *testing.T) {
	const variable = "RIPOSTE_TEST_LOG"
	if path := os.Getenv(variable); path != "" {
		m := testkit.Must(games.Open(testkit.Must(match.OpenFile(path))))
		for {
			_ = m.Duel(0, 1, "duel", nil) // unless they are at one
			v := testkit.Must(m.Brief(match.Referee, math.MaxInt))
			if v.Duel != nil && v.Duel.Rounds > 1 {
				_ = m.EndDuel(v.Duel.ID, ruleset.Interference, dice.Neither) // unless a round is being played
			}
			fmt.Println(step(m))
		}
	}
	path := filepath.Join(t.TempDir(), "fight.jsonl")
	f := testkit.Must(match.CreateFile(path))
	giants := []host.Entrant{{Block: "999 HP", Side: dice.First}, {Block: "999 HP", Side: dice.Second}, {Block: "999 HP", Side: dice.First}, {Block: "999 HP", Side: dice.Second}}
	_, _, err := games.Start(host.Setup{Game: "fight", Entrants: giants, Options: match.Options{Store: f, Seats: []match.Seat{{RealDice: true}}}})
	require.NoError(t, err)
	require.NoError(t, f.Close())

	for round := range 5 {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKilledWhileSaving$")
		child.Env = append(os.Environ(), variable+"="+path)
		out := bufio.NewReader(testkit.Must(child.StdoutPipe()))
		require.NoError(t, child.Start())
		for range 3 + round {
			testkit.Must(out.ReadString('\n'))
		}
		assert.ErrorIs(t, testkit.Err(match.OpenFile(path)), match.ErrLocked)
		last := testkit.Must(out.ReadString('\n'))
		require.NoError(t, child.Process.Kill())
		printed := strings.Fields(last + string(testkit.Must(io.ReadAll(out))))
		require.Error(t, child.Wait())

		f := testkit.Must(match.OpenFile(path))
		require.NoError(t, testkit.Must(games.Open(f)).Verify())
		assert.GreaterOrEqual(t, len(testkit.Must(f.Entries())), testkit.Must(strconv.Atoi(printed[len(printed)-1])))
		require.NoError(t, f.Close())
	}
}

var games = riposte.Games()

func start(store match.Store) (*host.Match, error) {
	m, _, err := games.Start(host.Setup{Game: "duel", Entrants: two, Options: match.Options{Store: store}})
	return m, err
}

// step answers one question, and returns the number of the latest entry.
func step(m *host.Match) int {
	v := testkit.Must(m.Brief(match.Referee, math.MaxInt))
	q, style := v.Questions[0], host.Style("parry")
	if v.Game == "fight" && (v.Duel == nil || !v.Duel.Next) {
		style = "wait" // to retreat would end it
	}
	text := strings.Repeat("1 ", q.Throw.Dice.Len())
	if q.Kind != match.RealThrow {
		text = testkit.Must(m.Suggest(dice.Crypto(), q.ID, style))
	}
	testkit.Must(0, m.Answer(q.Seat, q.ID, text))
	return testkit.Must(m.Brief(0, math.MaxInt)).Latest
}

func sevenEntries(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "log")
	file := testkit.Must(match.CreateFile(path))
	m := testkit.Must(start(file))
	for range 6 {
		step(m)
	}
	require.NoError(t, file.Close())
	return content(path)
}

func TestAReaderSeesWhatAnotherProcessWrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	file := testkit.Must(match.CreateFile(path))
	writer := testkit.Must(start(file))
	read := testkit.Must(match.ReadFile(path))
	reader := testkit.Must(games.Open(read))
	step(writer)
	step(writer)
	require.NoError(t, reader.Refresh())
	assert.Equal(t, 1, testkit.Must(reader.View(0, 0)).Rounds)
	require.NoError(t, errors.Join(file.Close(), read.Close()))
}
