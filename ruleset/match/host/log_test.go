package host_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

func requireEntry(t *testing.T, err, cause error, n int) {
	t.Helper()
	var place *match.EntryError
	require.ErrorIs(t, err, cause)
	require.ErrorAs(t, err, &place)
	require.Equal(t, n, place.N, err.Error())
}

// typed is a log in which Mara typed a 5 for her d6, in entry 4.
func typed() *memory {
	store := new(memory)
	m := start(duelists(20, 6), match.Options{Seats: []match.Seat{{RealDice: true}}, Seed: dice.NewSeeded(1), Store: store})
	say(m, "push", "push", "5")
	last(m, m.Correct(0, func(c *ruleset.Character) { c.HP.Now = 3 }))
	last(m, m.Undo(5))
	last(m, m.SetRealDice(1, true))
	return store
}

func TestCorruptLogsNameTheEntry(t *testing.T) {
	for _, c := range []struct {
		n        int
		from, to string
		cause    error
	}{
		{4, `"faces":[5]`, `"faces":[7]`, dice.ErrFace},
		{1, `"format":5`, `"format":6,"novelty":1`, match.ErrNewer},
		{4, `"n":4`, `"n":4,"format":6,"novelty":1`, match.ErrNewer},
		{1, `"format":5,`, ``, match.ErrCorrupt},

		{1, `"rules":{}`, `"rules":{"mode":"slow"}`, dice.ErrWord},
		{1, `"id":"1.0"`, `"id":"0.0"`, match.ErrCorrupt},
		{2, `{`, `[`, match.ErrCorrupt},
		{2, `"n":2`, `"n":3`, match.ErrCorrupt},
		{2, `"kind":"choice"`, `"kind":"start"`, match.ErrCorrupt},
		{2, `"by":0`, `"by":1`, match.ErrSeat},
		{2, `"choice":"push",`, ``, match.ErrCorrupt},
		{2, `"rounds":0`, `"rounds":-1`, match.ErrCorrupt},
		{2, `"n":2`, `"n":2` + string(bytes.Repeat([]byte(" "), match.MaxEntry)), ruleset.ErrLimit},
		{5, `"by":-1`, `"by":0`, match.ErrCorrupt},
		{5, `"fighter":0`, `"fighter":3`, match.ErrCorrupt},
		{6, `"undoes":5`, `"undoes":6`, match.ErrCorrupt},
		{7, `"fighters":[0]`, `"fighters":[1]`, match.ErrCorrupt},
	} {
		store := typed().edited(c.n, c.from, c.to)
		requireEntry(t, testkit.Err(host.Open(duel.Game{}, store)), c.cause, c.n)
	}
	requireEntry(t, testkit.Err(games.Open(new(memory))), match.ErrCorrupt, 1)
	assert.ErrorIs(t, testkit.Err(host.Open(duel.Game{}, nil)), match.ErrStore)
	assert.ErrorIs(t, testkit.Err(host.Open((*duel.Game)(nil), typed())), match.ErrGame)
	assert.ErrorIs(t, testkit.Err(host.Open(bdp.EncounterGame{}, typed())), match.ErrGame)
}

func TestLogLoadsFromResultsAndVerifyNamesTheFirstFault(t *testing.T) {
	require.NoError(t, verify(typed()))
	for _, c := range []struct {
		edit, fault int
		from, to    string
	}{
		{1, 4, `"rules":{}`, `"rules":{"push_bonus":4}`}, // as if a release had fixed a rule
		{1, 4, `0000000000000001`, `0000000000000003`},
		{2, 4, `"choice":"push"`, `"choice":"feint"`},
		{4, 4, `"faces":[5]`, `"faces":[6]`},
	} {
		store := typed().edited(c.edit, c.from, c.to)
		requireEntry(t, verify(store), match.ErrDisagrees, c.fault)
		assert.Equal(t, 12, hpOf(reopen(store))[1])
	}
	assert.NoError(t, verify(typed().edited(3, "Mara throws", "Other words")))
}

func lines(data []byte) *memory {
	return &memory{log: bytes.Split(bytes.TrimSpace(data), []byte("\n"))}
}

// The files in testdata/logs are what users have stored. Never rewrite them.
func TestLogsOfEarlierFormatsOpenAndGoOnFromAnyEntry(t *testing.T) {
	paths := testkit.Must(filepath.Glob("testdata/logs/format*/*.jsonl"))
	require.Len(t, paths, 17)
	for _, path := range testkit.Some(t, 2, paths) {
		t.Run(path, func(t *testing.T) {
			stored := lines(testkit.Must(os.ReadFile(path))).log
			for n := range stored {
				store := &memory{log: slices.Clone(stored[:n+1])}
				m := reopen(store)
				if len(open(m)) == 0 {
					continue
				}
				say(m, anyAnswer(open(m)[0], func(int) int { return 0 }))
				assert.Contains(t, string(store.log[n+1]), `"format":5`, "so that the release before says that it is newer")
			}
			m := reopen(&memory{log: stored})
			require.Len(t, view(m, match.Referee).History, len(stored))
			require.NoError(t, errors.Join(m.Verify(), m.Play(0, 1), m.Verify()))
			assert.True(t, now(m).Result.Over())
		})
	}
}

func FuzzLog(f *testing.F) {
	for _, path := range testkit.Must(filepath.Glob("testdata/logs/format1/*.jsonl")) {
		log := lines(testkit.Must(os.ReadFile(path))).log
		f.Add(bytes.Join(log[:5], []byte("\n")))
	}
	f.Add(bytes.Join(typed().log, []byte("\n")))
	f.Fuzz(func(t *testing.T, data []byte) {
		store := lines(slices.Clone(data))
		m, err := games.Open(store)
		if err != nil {
			require.True(t, errors.As(err, new(*match.EntryError)) || errors.Is(err, match.ErrGame), err)
			return
		}
		_ = m.Verify()
		_ = m.Play(0)
		require.NotErrorIs(t, m.Undo(len(store.log)), match.ErrStale)
		v, err := m.View(0, 0)
		if err == nil { // a story is decoded only when it is shown
			require.Equal(t, v, view(reopen(store), 0))
		}
	})
}
