//go:build !js

package match_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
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
	m := start(duelists(6, 6), match.Options{Store: f})
	saved := content(path)
	assert.ErrorIs(t, testkit.Err(match.CreateFile(path)), fs.ErrExist)
	assert.ErrorIs(t, testkit.Err(match.OpenFile(path)), match.ErrLocked)
	assert.Error(t, f.Append(1, []byte("{}")))

	reader := testkit.Must(match.ReadFile(path))
	assert.ErrorIs(t, testkit.Err(testkit.Must(match.Open(duel.Game{}, reader)).Answer(0, "1.0", "push")), match.ErrStore)
	require.NoError(t, reader.Close())

	require.NoError(t, f.Close())
	assert.ErrorIs(t, testkit.Err(m.Answer(0, "1.0", "push")), match.ErrStore)
	assert.ErrorIs(t, testkit.Err(match.Open(duel.Game{}, f)), match.ErrStore)
	assert.ErrorIs(t, testkit.Err(match.New(duel.Game{}, duelists(6, 6), match.Options{Store: f})), match.ErrStore)
	assert.Equal(t, saved, content(path))
	assert.NoError(t, testkit.Must(match.OpenFile(path)).Close())
}

func TestFilesThatOpen(t *testing.T) {
	whole := string(bytes.Join(typed().log, []byte("\n"))) + "\n"
	torn := map[string]bool{
		whole + `{`: true, whole + `{"n":8,"kind":"cho`: true, whole + "\x00\x00\x00": true, whole + `{"n":8,` + strings.Repeat(" ", 9000): true,
		whole: false, strings.TrimSpace(whole): false, "\ufeff" + strings.ReplaceAll(whole, "\n", "\r\n") + "\r\n": false,
	}
	for data, want := range torn {
		path := write(t, data)
		f := testkit.Must(match.OpenFile(path))
		m := testkit.Must(match.Open(duel.Game{}, f))
		assert.Equal(t, want, f.Torn())
		assert.Equal(t, data, content(path), "opening changes nothing")
		assert.Equal(t, 8, say(m, "push").N)
		require.NoError(t, f.Close())

		f = testkit.Must(match.ReadFile(path))
		assert.False(t, f.Torn())
		assert.Len(t, testkit.Must(f.Entries()), 8)
		assert.NoError(t, match.Verify(duel.Game{}, f))
		require.NoError(t, f.Close())
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	first := string(typed().log[0]) + "\n"
	for data, n := range map[string]int{"": 1, "my notes": 1, first + "my notes": 2, first + `{"n":2,` + "\n": 2} {
		path := write(t, data)
		f := testkit.Must(match.OpenFile(path))
		requireEntry(t, testkit.Err(match.Open(duel.Game{}, f)), match.ErrCorrupt, n)
		require.NoError(t, f.Close())
		assert.Equal(t, data, content(path))
	}
	huge := write(t, first)
	require.NoError(t, os.Truncate(huge, match.MaxLog+1))
	assert.ErrorIs(t, testkit.Err(match.OpenFile(huge)), ruleset.ErrLimit)
	assert.ErrorIs(t, testkit.Err(match.ReadFile(t.TempDir())), match.ErrCorrupt)
}

// The test runs itself as a child, which prints each entry that was acknowledged.
func TestKilledWhileSaving(t *testing.T) {
	const variable = "RIPOSTE_TEST_LOG"
	if path := os.Getenv(variable); path != "" {
		m := testkit.Must(match.Open(duel.Game{}, testkit.Must(match.OpenFile(path))))
		for {
			fmt.Println(say(m, anyAnswer(open(m)[0], func(int) int { return 1 })).N)
		}
	}
	path := filepath.Join(t.TempDir(), "fight.jsonl")
	f := testkit.Must(match.CreateFile(path))
	start(duelists(6, 4), match.Options{Store: f, Seats: []match.Seat{{RealDice: true}}})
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
		require.NoError(t, match.Verify(duel.Game{}, f))
		assert.GreaterOrEqual(t, len(testkit.Must(f.Entries())), testkit.Must(strconv.Atoi(printed[len(printed)-1])))
		require.NoError(t, f.Close())
	}
}
