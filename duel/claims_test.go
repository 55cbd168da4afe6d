package duel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/solve"
)

// These are the claims of the source's analysis.

func hits(t *testing.T, a, b duel.Action) string {
	return testkit.Chance(t, func(r dice.Roller) (bool, error) {
		out, err := duel.Rules{}.Resolve(r, sturdy(), a, b)
		return out.Blows[0].Hit, err
	})
}

func TestChancesToHit(t *testing.T) {
	assert.Equal(t, "2/3", hits(t, parry, push), "a d6 against Armor 2")
	assert.Equal(t, "1/3", hits(t, parry, parry), "a Parry makes that Armor 4")
	assert.Equal(t, "2/3", hits(t, push, feint), "a Push changes nothing")
	assert.Equal(t, "1/3", hits(t, push, parry))
	assert.Equal(t, "8/9", hits(t, feint, parry), "a Feint raises it")
}

func TestAFeintNeverRaisesTheHighestDamage(t *testing.T) {
	highest := func(a, b duel.Action) (most int) {
		testkit.Must(odds.Of(t.Context(), func(r dice.Roller) (bool, error) {
			out, err := duel.Rules{}.Resolve(r, sturdy(), a, b)
			most = max(most, out.Blows[0].Harm.Damage)
			return true, err
		}))
		return most
	}
	assert.Equal(t, [3]int{4, 4, 9}, [3]int{highest(feint, push), highest(feint, parry), highest(push, feint)})
}

func TestAWeakerDuelistWhoReadsTheOpponentWins(t *testing.T) {
	best := testkit.Must(solve.Solve(t.Context(), duel.Game{}, duel.New(duelist("weak", 4, 9, 6), duelist("strong", 6, 13, 6))))
	assert.Negative(t, best.Odds().Value())
	assert.Positive(t, testkit.Must(best.Reply(t.Context(), 0, solve.Always[duel.State](feint))).Odds().Value())
}
