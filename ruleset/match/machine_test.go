package match_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

func TestSavedMatchGoesOnAsTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		switch rapid.IntRange(0, 4).Draw(t, "game") {
		case 0:
			machine(t, bdp.EncounterGame{}, encounter())
		case 1:
			machine(t, oddduel.MeleeGame{}, melee())
		case 2:
			machine(t, duel.Game{Rules: duel.Rules{Mode: duel.Fast}}, duelists(6, 6))
		case 3:
			machine(t, oddduel.Game{}, oddDuelists())
		default:
			machine(t, bdp.Game{Rules: bdp.OldEdition()}, bout())
		}
	})
}

// machine makes the same calls on two matches. One is never disturbed; the other is
// reopened, and has writes fail.
func machine[S, C, O any](t *rapid.T, g match.Game[S, C, O], s S) {
	type call = func(*match.Match[S, C, O]) (match.Entry[S, C, O], error)
	store, seed := new(memory), dice.NewSeeded(rapid.Uint64().Draw(t, "seed"))
	original := testkit.Must(match.New(g, s, match.Options{Seed: seed}))
	saved := testkit.Must(match.New(g, s, match.Options{Seed: seed, Store: store}))
	now := func(m *match.Match[S, C, O]) match.View[S, C, O] { return testkit.Must(m.View(match.Referee, 1<<30)) }
	pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "pick") }
	var answered []string
	var states []string // before each change that can be undone
	midRound := func(v match.View[S, C, O]) bool { return len(v.Questions) > 0 && v.Questions[0].Kind != match.Choice }

	both := func(do call) error {
		before := now(original)
		if store.fail = pick(4) == 3; store.fail {
			require.Error(t, testkit.Err(do(saved)))
			require.Equal(t, before, now(saved))
			store.fail = false
		}
		want, wantErr := do(original)
		got, err := do(saved)
		require.Equal(t, wantErr, err)
		require.Equal(t, want, got)
		switch {
		case got.Kind == match.Undo && midRound(before):
			require.Equal(t, text(before.State), text(got.State))
		case got.Kind == match.Undo:
			require.Equal(t, states[len(states)-1], text(got.State))
			states = states[:len(states)-1]
		case got.State != nil:
			states = append(states, text(before.State))
		}
		return err
	}
	answer := func(t *rapid.T) {
		questions := now(original).Questions
		if len(questions) == 0 {
			t.Skip()
		}
		q := questions[pick(len(questions))]
		reply := anyAnswer(q, pick)
		require.NotContains(t, answered, q.ID)
		require.NoError(t, both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.Answer(q.Seat, q.ID, reply) }))
		answered = append(answered, q.ID)
	}
	others := []func(){
		func() { saved = testkit.Must(match.Open(g, store)) },
		func() {
			if len(answered) > 0 {
				require.ErrorIs(t, testkit.Err(saved.Answer(match.Referee, answered[pick(len(answered))], "")), match.ErrAnswered)
			}
		},
		func() {
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.Undo(now(m).Latest) })
		},
		func() {
			fighter, str := pick(2), 9-pick(10)
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) {
				return m.Correct(fighter, func(c *ruleset.Character) { c.STR.Now, c.Status = str, ruleset.Up })
			})
		},
		func() {
			seat, on := pick(2), pick(2) == 0
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.SetRealDice(seat, on) })
		},
		func() {
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.End(ruleset.Yielded, dice.First) })
		},
	}
	t.Repeat(map[string]func(*rapid.T){
		"answer": answer, "answer again": answer,
		"other": func(*rapid.T) { others[pick(len(others))]() },
		"":      func(t *rapid.T) { require.Equal(t, now(original), now(saved)) },
	})
	require.NoError(t, match.Verify(g, store))
}
