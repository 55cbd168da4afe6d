package main

import (
	"context"
	"crypto/rand"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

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

func TestSQLite(t *testing.T) {
	source := filepath.Join(t.TempDir(), "matches.db") + "?_pragma=cache_size(77)"
	startTogether(t, source)
	share(t, source)
	db, err := connect(source)
	require.NoError(t, err)
	for pragma, want := range map[string]string{"synchronous": "3", "journal_mode": "delete", "cache_size": "77"} {
		got, err := column[string](db, "PRAGMA "+pragma)
		require.NoError(t, err)
		assert.Equal(t, []string{want}, got, pragma)
	}
	require.NoError(t, db.Close())
}

// startTogether starts several servers at once.
func startTogether(t *testing.T, source string) {
	ended := make(chan error)
	for range 8 {
		go func() { ended <- run([]string{source, "list"}) }()
	}
	for range 8 {
		assert.NoError(t, <-ended)
	}
}

func TestACallEndsWhenPostgreSQLStopsAnswering(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { assert.NoError(t, silent.Close()) }()
	defer func(was time.Duration) { patience = was }(patience)
	patience = 50 * time.Millisecond
	assert.ErrorIs(t, run([]string{"postgresql://riposte@" + silent.Addr().String() + "/fights", "list"}), context.DeadlineExceeded)
}

func TestPostgreSQL(t *testing.T) {
	source := os.Getenv("RIPOSTE_POSTGRES")
	if source == "" {
		t.Skip("RIPOSTE_POSTGRES does not name a database")
	}
	db, err := connect(source)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	for range 5 { // each in an empty schema of its own
		space := "riposte_" + strings.ToLower(rand.Text())
		_, err = db.Exec("CREATE SCHEMA " + space)
		require.NoError(t, err)
		address, options, _ := strings.Cut(source, "?")
		startTogether(t, address+"?"+options+"&search_path="+space)
		_, err = db.Exec("DROP SCHEMA " + space + " CASCADE")
		require.NoError(t, err)
	}
	share(t, strings.Replace(source, "postgres://", "postgresql://", 1))

	defer func(was time.Duration) { patience = was }(patience)
	patience = 200 * time.Millisecond
	_, err = column[string](db, "SELECT pg_sleep(600)")
	assert.ErrorIs(t, err, context.DeadlineExceeded)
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

func TestTheUsersOwnPragmasHold(t *testing.T) {
	file := filepath.Join(t.TempDir(), "matches.db")
	db, err := connect(file + "?_pragma=busy_timeout(5)&_pragma=SYNCHRONOUS=off")
	require.NoError(t, err)
	for pragma, want := range map[string]string{"synchronous": "0", "busy_timeout": "5"} {
		got, err := column[string](db, "PRAGMA "+pragma)
		require.NoError(t, err)
		assert.Equal(t, []string{want}, got, pragma)
	}
	require.NoError(t, db.Close())
	assert.ErrorContains(t, run([]string{file + "?_busy_timeout=5", "list"}), "_pragma=busy_timeout")
}
