package host_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

func TestASecondUndoGoesToWhatCameBeforeTheRound(t *testing.T) {
	store := new(memory)
	m := start(duelists(40, 6), match.Options{Store: store})
	say(m, "push", "push", "feint", "parry")
	for _, round := range []string{"round 2", "round 1"} {
		assert.Equal(t, round, now(m).Undo)
		require.NoError(t, undo(m))
		m = reopen(store)
		assert.Len(t, open(m), 2)
		assert.Empty(t, now(m).Fighters[0].Chosen)
	}
	assert.Equal(t, []int{40, 40}, hpOf(m))
	assert.ErrorIs(t, undo(m), match.ErrNoUndo)
}

func TestUndoNamesAThrowThatWasMadeForASeat(t *testing.T) {
	m := start(duelists(40, 6), match.Options{Seats: []match.Seat{{RealDice: true}}})
	say(m, "push", "push")
	waiting := open(m)[0].Prompt
	require.NoError(t, m.SetRealDice(0, false))
	assert.Equal(t, "the throw that was made for Mara", now(m).Undo)
	require.NoError(t, undo(m))
	assert.Equal(t, waiting, open(m)[0].Prompt)
}

// A card is sealed if the referee sees it, and a spectator does not.
func TestUndoNeverSealsACardThatHasBeenShown(t *testing.T) {
	undone := 0
	rapid.Check(t, func(t *rapid.T) {
		pick := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "pick") }
		game := rapid.SampledFrom(games).Draw(t, "game")
		setup := host.Setup{Game: game.Name, Entrants: entrants("A: 9 HP", "B: 9 HP", "C: 9 HP")}
		if game.Pair {
			setup.Entrants = setup.Entrants[:2]
		}
		store := new(memory)
		setup.Options = match.Options{Store: store, Seed: dice.NewSeeded(uint64(pick(1000))), Seats: []match.Seat{{RealDice: pick(2) == 1}, {}}}
		m, _, err := games.Start(setup)
		require.NoError(t, err)
		for range 30 {
			switch n := pick(12); {
			case n < 6 && len(open(m)) > 0:
				q := open(m)[pick(len(open(m)))]
				require.NoError(t, m.Answer(q.Seat, q.ID, anyAnswer(q, pick)))
			case n == 6:
				_ = m.Correct(0, func(c *ruleset.Character) { c.HP.Now = 5 }) // each may be refused in mid-round
			case n == 7:
				_ = m.Affect(dart, 0)
			case n == 8:
				_ = m.Duel(0, 1, "duel", nil)
			case n == 9:
				m = reopen(store)
			case undo(m) == nil:
				undone++
			}
			v := view(m, match.Spectator)
			for i, f := range v.Fighters {
				sealed := f.Chosen == "" && now(m).Fighters[i].Chosen != ""
				require.False(t, sealed && wasShown(v.History, f.ID), "%s's card", f.Name)
			}
		}
	})
	assert.Greater(t, undone, 20)
}

// wasShown reports whether the last card that a fighter gave, of those which stand, was ever turned over.
func wasShown(history []host.Entry, id int) bool {
	gives := func(e host.Entry) bool { return e.Kind == match.Choice && *e.Fighter == id }
	for i, e := range slices.Backward(history) {
		if !gives(e) || e.Undone {
			continue
		}
		held := i + 1 // from here on, until they give another, it is the card that a round would show
		for held < len(history) && !gives(history[held]) {
			held++
		}
		return slices.ContainsFunc(history[i:held], func(e host.Entry) bool { return e.Revealed[id] != "" })
	}
	return false
}
