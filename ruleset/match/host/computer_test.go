package host_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/story"
)

func TestTheComputerOfAnOutsideGameTriesItsChoicesOut(t *testing.T) {
	game := duel.House{
		Called: "dawdling", Actions: []string{"yawn", "stretch", "strike", "hum"},
		Exchange: func(r dice.Roller, rules duel.Rules, s duel.State, chosen [2]string, _ *story.Teller) (_ duel.State, err error) {
			for seat, choice := range chosen {
				if choice == "strike" && err == nil && !s.Result.Over() {
					s, _, err = rules.Strike(r, s, seat, duel.Push, duel.Feint)
				}
			}
			return s, err
		},
	}
	m := testkit.Must(host.New(game, duelists(1, 12, 12), match.Options{}))
	for seed := range uint64(10) {
		assert.Equal(t, "strike", testkit.Must(m.Suggest(dice.NewSeeded(seed), open(m)[0].ID, host.Best)))
	}
}

func TestALearnerPunishesAHabit(t *testing.T) {
	m := begin(t, host.Setup{Game: "duel", Entrants: entrants("A: 12 HP, 12 STR, sword (d6)", "B: 12 HP, 12 STR, sword (d6)")})
	parries := func(style host.Style) (n int) {
		for seed := range uint64(100) {
			if testkit.Must(m.Suggest(dice.NewSeeded(seed), open(m)[1].ID, style)) == "parry" {
				n++
			}
		}
		return n
	}
	for range 12 {
		say(m, "push", "parry")
		for id := range 2 {
			require.NoError(t, m.Correct(id, func(c *ruleset.Character) { c.HP.Now = 12 }))
		}
	}
	assert.Greater(t, parries(host.Learner), parries(host.Best)+15)
}
