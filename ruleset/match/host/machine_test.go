package host_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// The same calls are made on two matches. One is never disturbed. The other is run by two servers on one
// store, is reopened, and has writes fail before and after they land.
func TestSavedMatchGoesOnAsTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := rapid.SampledFrom(games).Draw(t, "game")
		setup := host.Setup{Game: game.Name, Entrants: entrants("A: 6 HP, axe (d8)", "B: 6 HP, [Venom: on hit, each round 1 damage, 2 rounds]", "C: 4 HP, [Daze: action, stunned]", "D: 3 HP")}
		if game.Pair {
			setup.Entrants = setup.Entrants[:2]
		}
		setup.Options.Seed = dice.NewSeeded(rapid.Uint64().Draw(t, "seed"))
		s := servers{t: t, store: new(memory)}
		s.original, _, _ = games.Start(setup)
		setup.Options.Store = s.store
		s.saved, _, _ = games.Start(setup)
		s.standby = reopen(s.store)
		t.Repeat(map[string]func(*rapid.T){"answer": s.answer, "answer again": s.answer, "other": s.other, "": s.agree})
		require.NoError(t, s.saved.Verify())
	})
}

type servers struct {
	t                        *rapid.T
	store                    *memory
	original, saved, standby *host.Match
	answered                 []string
}

func (s *servers) pick(n int) int { return rapid.IntRange(0, n-1).Draw(s.t, "pick") }

func (s *servers) both(do func(*host.Match) error) error {
	before := now(s.original)
	s.store.fail = s.pick(4) == 3
	if s.store.fail {
		require.Error(s.t, do(s.saved))
		require.Equal(s.t, before, now(s.saved))
		s.store.fail = false
	}
	want := do(s.original)
	s.store.late = s.pick(4) == 3
	require.Equal(s.t, fmt.Sprint(want), fmt.Sprint(do(s.saved)))
	s.store.late = false
	require.Equal(s.t, text(testkit.Must(s.original.View(0, before.Latest))), text(testkit.Must(s.saved.View(0, before.Latest))))
	return want
}

func (s *servers) answer(t *rapid.T) {
	before := now(s.original)
	if len(before.Questions) == 0 {
		t.Skip()
	}
	q := before.Questions[s.pick(len(before.Questions))]
	reply := anyAnswer(q, s.pick)
	require.NotContains(t, s.answered, q.ID)
	require.NoError(t, s.both(func(m *host.Match) error { return m.Answer(q.Seat, q.ID, reply) }))
	s.answered = append(s.answered, q.ID)
	if s.pick(5) == 4 {
		require.NoError(t, s.both(undo))
		require.Equal(t, string(before.State), string(now(s.original).State))
		require.Equal(t, before.Duel, now(s.original).Duel)
	}
}

func undo(m *host.Match) error { return m.Undo(now(m).Latest) }

func (s *servers) other(t *rapid.T) {
	who, on, str := s.pick(2), s.pick(2) == 0, 9-s.pick(10)
	duel := games[s.pick(len(games))].Name
	calls := []func(*host.Match) error{
		undo,
		func(m *host.Match) error { return m.Withdraw(who) },
		func(m *host.Match) error { return m.Hide(who, on) },
		func(m *host.Match) error { return m.Affect(dart, who) },
		func(m *host.Match) error { return m.SetRealDice(who, on) },
		func(m *host.Match) error { return m.Duel(0, 1, duel, nil) },
		func(m *host.Match) error { return m.Duel(2, 1, duel, nil) },
		func(m *host.Match) error { return m.Leave(str) },
		func(m *host.Match) error { return m.End(ruleset.Yielded, dice.First) },
		func(m *host.Match) error {
			return m.Correct(who, func(c *ruleset.Character) { c.STR.Now, c.Status = str, ruleset.Up })
		},
	}
	switch n := s.pick(len(calls) + 3); {
	case n < len(calls):
		_ = s.both(calls[n])
	case n == len(calls):
		s.saved = reopen(s.store)
	case n == len(calls)+1:
		s.saved, s.standby = s.standby, s.saved
		require.NoError(t, s.saved.Refresh())
	case len(s.answered) > 0:
		require.ErrorIs(t, s.saved.Answer(match.Referee, s.answered[s.pick(len(s.answered))], ""), match.ErrAnswered)
	}
}

func (s *servers) agree(t *rapid.T) {
	v := now(s.original)
	require.Equal(t, text(v), text(now(s.saved)))
	require.True(t, v.Result.Over() || len(v.Questions) > 0, "it is stuck")
	summary, awaited := testkit.Must(match.Summarize(s.store)), []int{}
	for _, q := range v.Questions {
		awaited = append(awaited, q.Seat)
	}
	slices.Sort(awaited)
	require.Equal(t, match.Summary{Game: summary.Game, Seats: v.Seats, Awaited: slices.Compact(awaited), Result: v.Result, Rounds: v.Rounds, Latest: v.Latest}, summary)
}
