package auto_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/combat/auto"
	"example.com/riposte/ruleset/statblock"
)

func fighter(band []string, id int) combat.Fighter {
	f, _, err := combat.Rules{}.FromBlock(testkit.Must(statblock.Parse(band[id%len(band)])), statblock.Options{})
	return testkit.Must(f, err)
}

func TestItBeatsAttackingAtRandom(t *testing.T) {
	wins, losses := testkit.AgainstRandom(against)
	t.Logf("it wins %.1f%% and loses %.1f%%", 100*wins, 100*losses)
	assert.Greater(t, wins, 1.2*losses)
}

func mirror(band []string) combat.Fight {
	var all []combat.Fighter
	for id := range 2 * len(band) {
		f := fighter(band, id)
		f.ID = id
		all = append(all, f)
	}
	return combat.New(all[:len(band)], all[len(band):])
}

// against plays one side by the computer. The other attacks at random.
func against(band []string, mine dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result {
	f := testkit.Must(combat.Rules{}.Begin(r, mirror(band))).Next
	for !f.Result().Over() {
		orders := auto.Orders(combat.Rules{}, f)
		for _, id := range f.Actors() {
			attacks := slices.DeleteFunc(combat.FightGame{}.Choices(f, id), func(o combat.Order) bool { return o.Action != combat.Attack })
			if f.Acting() != mine {
				orders[id] = attacks[rng.IntN(len(attacks))]
			}
		}
		f = testkit.Must(combat.Rules{}.Turn(r, f, orders)).Next
	}
	return f.Result()
}
