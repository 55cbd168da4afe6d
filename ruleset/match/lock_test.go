//go:build linux

package match_test

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
)

func TestALogReopensWhileSubprocessesStart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	file := testkit.Must(match.CreateFile(path))
	testkit.Must(start(file))
	// A child that holds the descriptor is what a fork looks like until it execs.
	var held []*os.File
	for _, entry := range testkit.Must(os.ReadDir("/proc/self/fd")) {
		target, _ := os.Readlink("/proc/self/fd/" + entry.Name())
		if target == path && held == nil {
			held = append(held, os.NewFile(uintptr(testkit.Must(syscall.Dup(testkit.Must(strconv.Atoi(entry.Name()))))), path))
		}
	}
	require.Len(t, held, 1)
	require.NoError(t, file.Close())
	again, err := match.OpenFile(path)
	require.NoError(t, err)
	require.NoError(t, errors.Join(again.Close(), held[0].Close()))
}

func TestALogThatWasReplacedRefusesEntries(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	file := testkit.Must(match.CreateFile(path))
	m := testkit.Must(start(file))
	require.NoError(t, os.WriteFile(path+".new", testkit.Must(os.ReadFile(path)), 0o600))
	require.NoError(t, os.Rename(path+".new", path))
	err := m.Answer(0, "1.0", "push")
	assert.ErrorIs(t, err, match.ErrStore)
	assert.ErrorContains(t, err, "replaced")
	require.NoError(t, file.Close())
}
