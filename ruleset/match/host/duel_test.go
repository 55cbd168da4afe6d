package host_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// brawl starts a fight of four, in which the first two step aside for a duel.
func brawl(t *testing.T, game, duel string, store *memory) *host.Match {
	cast := entrants("A: 30 HP, axe (d8)", "B: 30 HP, axe (d8)", "C: 90 HP", "D: 90 HP")
	m := begin(t, host.Setup{Game: game, Entrants: cast, Options: match.Options{Store: store}})
	require.NoError(t, m.Duel(0, 1, duel, nil))
	return m
}

func untilTheDuelIsNext(m *host.Match) {
	playUntil(m, func(v host.View) bool { return v.Duel.Next })
}

func TestADuelKeepsPaceWithItsFightAndGoesOnFromAnyCut(t *testing.T) {
	for _, game := range testkit.Some(t, 1, sides) {
		for _, duel := range games {
			store := new(memory)
			m := brawl(t, game, duel.Name, store)
			playUntil(m, func(v host.View) bool { return v.Duel == nil || v.Duel.Rounds == 3 })
			if d := now(m).Duel; d != nil && game != "fight" {
				assert.Equal(t, 2, now(m).Rounds, "%s in %s", duel.Name, game)
			}
			for n := range store.log {
				cut := reopen(&memory{log: slices.Clone(store.log[:n+1])})
				require.NotEmpty(t, open(cut))
				assert.Equal(t, now(cut).Duel != nil, now(cut).Fighters[0].Aside)
			}
			require.NoError(t, m.Verify())
		}
	}
}

func TestUndoGoesBackIntoADuel(t *testing.T) {
	for _, game := range sides {
		m := brawl(t, game, "duel", new(memory))
		say(m, "push", "push")
		untilTheDuelIsNext(m)
		before := now(m)
		say(m, "push", "yield")
		assert.Nil(t, now(m).Duel)
		assert.Equal(t, ruleset.Fled, now(m).Fighters[1].Status)
		assert.Equal(t, before.Fighters[1].Character.HP, now(m).Fighters[1].Character.HP)
		require.NoError(t, errors.Join(undo(m), undo(m)))
		assert.Equal(t, before.Duel, now(m).Duel)
		assert.Equal(t, before.Fighters, now(m).Fighters)
	}
}

func TestADuelEndsWhenADuelistIsRemovedOrSomeoneInterferes(t *testing.T) {
	for _, game := range testkit.Some(t, 1, sides) {
		m := brawl(t, game, "duel", new(memory))
		require.NoError(t, m.Leave(1))
		assert.Nil(t, now(m).Duel)
		assert.False(t, now(m).Fighters[0].Aside)

		m = brawl(t, game, "duel", new(memory))
		say(m, "parry", "parry", "interfere")
		assert.Nil(t, now(m).Duel)
		assert.Contains(t, told(m, 0), "C interferes")
		require.NoError(t, m.Play(0, 1))
	}
}

func TestAnAllyBleedsOnceForEachRoundOfADuel(t *testing.T) {
	for _, game := range sides {
		m := begin(t, host.Setup{Game: game, Entrants: entrants("A: 90 HP", "B: 90 HP", "C: 20 HP")})
		require.NoError(t, m.Affect(spell("Wound: action, helpless, each round 1 damage"), 2))
		require.NoError(t, m.Duel(0, 1, "duel", nil))
		say(m, "parry", "parry")
		untilTheDuelIsNext(m)
		before := hpOf(m)[2]
		say(m, "parry", "parry", "parry", "parry")
		assert.GreaterOrEqual(t, before, 19, game)
		assert.Equal(t, before-2, hpOf(m)[2], game)
	}
}

func TestACallFromAnEarlierDuelIsRefused(t *testing.T) {
	m := brawl(t, "fight", "duel", new(memory))
	first, click := now(m).Duel.ID, open(m)[0].ID
	require.NoError(t, m.EndDuel(first, ruleset.BrokeAway, dice.First))
	require.NoError(t, m.Duel(0, 1, "duel", nil))
	assert.ErrorIs(t, m.Answer(0, click, "push"), match.ErrStale)
	assert.ErrorIs(t, m.EndDuel(first, ruleset.Yielded, dice.First), match.ErrStale)
	assert.ErrorIs(t, m.Duel(2, 3, "duel", nil), ruleset.ErrAside)
}

func TestWhatBefallsADuelistHoldsAfterwards(t *testing.T) {
	m := brawl(t, "fight", "bdp", new(memory))
	require.NoError(t, m.Correct(0, func(c *ruleset.Character) { c.Injuries = 2 }))
	require.NoError(t, errors.Join(m.Hide(1, true), m.SetRealDice(0, true), m.Affect(spell("Rock: action, 5 damage"), 1)))
	require.NoError(t, m.EndDuel(now(m).Duel.ID, ruleset.BrokeAway, dice.Second))
	assert.Equal(t, 2, testkit.Must(m.Sheets(dice.First))[0].Injuries)
	assert.Equal(t, 25, hpOf(m)[1])
	assert.Nil(t, view(m, 0).Fighters[1].Character)
	assert.True(t, now(m).Seats[0].RealDice)
}

func TestALogOpensByItsGamesOwnType(t *testing.T) {
	store := new(memory)
	m := begin(t, host.Setup{Game: "oddduel", Entrants: entrants("9 HP, [Tonic: action, self, heal d6 HP]", "9 HP"), Options: match.Options{Store: store}})
	texts := allowed(open(m)[0])
	say(m, texts[slices.IndexFunc(texts, func(s string) bool { return strings.Contains(s, "Tonic") })], "block")
	assert.Equal(t, 1, now(testkit.Must(host.Open(oddduel.MeleeGame{}, store))).Rounds)
}
