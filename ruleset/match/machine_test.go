package match_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
)

func TestSavedMatchGoesOnAsTheOriginal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		switch rapid.IntRange(0, 5).Draw(t, "game") {
		case 5:
			machine(t, combat.FightGame{}, skirmish())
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

// machine makes the same calls on two matches. One is never disturbed. The other is
// run by two servers on one store, is reopened, and has writes fail before and after
// they land.
func machine[S, C, O any](t *rapid.T, g match.Game[S, C, O], s S) {
	type call = func(*match.Match[S, C, O]) (match.Entry[S, C, O], error)
	store, seed := new(memory), dice.NewSeeded(rapid.Uint64().Draw(t, "seed"))
	original := testkit.Must(match.New(g, s, match.Options{Seed: seed}))
	saved := testkit.Must(match.New(g, s, match.Options{Seed: seed, Store: store}))
	standby := testkit.Must(match.Open(g, store))
	now := func(m *match.Match[S, C, O]) match.View[S, C, O] { return testkit.Must(m.View(match.Referee, 1<<30)) }
	pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "pick") }
	var answered []string
	var states []string // before each change that can be undone
	between := text(s)  // the state when no round is being played
	midRound := func(v match.View[S, C, O]) bool { return len(v.Questions) > 0 && v.Questions[0].Kind != match.Choice }

	both := func(do call) error {
		before := now(original)
		if store.fail = pick(4) == 3; store.fail {
			require.Error(t, testkit.Err(do(saved)))
			require.Equal(t, before, now(saved))
			store.fail = false
		}
		want, wantErr := do(original)
		store.late = pick(4) == 3
		got, err := do(saved)
		store.late = false
		require.Equal(t, wantErr, err)
		require.Equal(t, want, got)
		for _, e := range testkit.Must(original.View(match.Referee, before.Latest)).History {
			switch {
			case e.Kind == match.Undo && midRound(before):
				require.Equal(t, between, text(e.State))
			case e.Kind == match.Undo:
				require.Equal(t, states[len(states)-1], text(e.State))
				states = states[:len(states)-1]
			case e.State != nil:
				states = append(states, between)
			}
			if e.State != nil {
				between = text(e.State)
			}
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
			saved, standby = standby, saved
			// An entry just like the one that was missed counts as a write that landed.
			missed := testkit.Must(standby.View(match.Referee, now(saved).Latest)).History
			if len(missed) > 0 && missed[0].Kind != match.DiceSwitch && pick(2) == 0 {
				require.ErrorIs(t, testkit.Err(saved.SetRealDice(0, false)), match.ErrConflict)
			} else {
				require.NoError(t, saved.Refresh())
			}
		},
		func() {
			fighter := pick(2)
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.Withdraw(fighter) })
		},
		func() {
			fighter, hidden := pick(2), pick(2) == 0
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.Hide(fighter, hidden) })
		},
		func() {
			fighter := pick(2)
			trap := match.Change[S]{What: "a trap", Edit: func(r dice.Roller, s S) (S, ruleset.Account, error) {
				c, impact, err := ruleset.Effect{Name: "dart", Kind: ruleset.Damages, Dice: dice.D(20)}.Apply(r, g.Roster(s)[fighter].Character)
				require.NoError(t, err)
				s, err = g.Correct(s, fighter, c)
				return s, impact.Account(c.Name), err
			}}
			_ = both(func(m *match.Match[S, C, O]) (match.Entry[S, C, O], error) { return m.Rule(trap) })
		},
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
		"": func(t *rapid.T) {
			v := now(original)
			require.Equal(t, v, now(saved))
			summary, awaited := testkit.Must(match.Summarize(store)), []int{}
			for _, q := range v.Questions {
				awaited = append(awaited, q.Seat)
			}
			slices.Sort(awaited)
			require.Equal(t, match.Summary{Game: g.Name(), Seats: v.Seats, Awaited: slices.Compact(awaited), Result: v.Result, Rounds: v.Rounds, Latest: v.Latest}, summary)
		},
	})
	require.NoError(t, match.Verify(g, store))
}
