package main

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/ruleset/match"
)

// The test binary stands in for the program, in the processes that a test starts.
func TestMain(m *testing.M) {
	if os.Getenv("BE_SQLSTORE") != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func TestSQLite(t *testing.T) { share(t, filepath.Join(t.TempDir(), "matches.db")) }

func TestPostgreSQL(t *testing.T) {
	source := os.Getenv("RIPOSTE_POSTGRES")
	if source == "" {
		t.Skip("RIPOSTE_POSTGRES does not name a database")
	}
	share(t, source)
}

func share(t *testing.T, source string) {
	key := "'; --" + rand.Text()
	require.NoError(t, run([]string{source, "new", key}))
	require.Error(t, run([]string{source, "new", key}), "a key is used once")
	db, err := connect(source)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })

	ahead, err := riposte.Games().Open(store{db, key})
	require.NoError(t, err)
	behind, err := riposte.Games().Open(store{db, key})
	require.NoError(t, err)
	require.NoError(t, ahead.Answer(0, "1.0", "push"))
	require.ErrorIs(t, behind.SetRealDice(1, false), match.ErrConflict)
	require.NoError(t, behind.Answer(1, "1.1", "parry"), "it has caught up")

	var players []*exec.Cmd
	for _, seat := range []string{"0", "1"} {
		player := exec.CommandContext(t.Context(), os.Args[0], source, "play", key, seat)
		player.Env = append(os.Environ(), "BE_SQLSTORE=1")
		player.Stderr = os.Stderr
		require.NoError(t, player.Start())
		players = append(players, player)
	}
	for _, player := range players {
		require.NoError(t, player.Wait())
	}
	all, err := list(db)
	require.NoError(t, err)
	ours := all[slices.IndexFunc(all, func(l listing) bool { return l.key == key })]
	assert.True(t, ours.Result.Over())
	assert.Equal(t, 1+2*ours.Rounds, ours.Latest)
	assert.NoError(t, ahead.Verify())
}
