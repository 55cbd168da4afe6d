package auto_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/oddduel/auto"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func fighter(band []string, id int) oddduel.Fighter {
	f, _, err := oddduel.Rules{}.FromBlock(testkit.Must(statblock.Parse(band[id%len(band)])), statblock.Options{})
	return testkit.Must(f, err)
}

func TestItBeatsAttackingAtRandom(t *testing.T) {
	wins, losses := testkit.AgainstRandom(against)
	t.Logf("it wins %.1f%% and loses %.1f%%", 100*wins, 100*losses)
	assert.Greater(t, wins, 1.2*losses)
}

func mirror(band []string) oddduel.Melee {
	var m oddduel.Melee
	for id := range 2 * len(band) {
		f := fighter(band, id)
		f.ID = id
		m.Combatants = append(m.Combatants, oddduel.Combatant{Side: dice.SideOf(id / len(band)), Fighter: f})
		for foe := len(band); id < len(band) && foe < 2*len(band); foe++ {
			m.Engagements = append(m.Engagements, oddduel.Engagement{IDs: [2]int{id, foe}})
		}
	}
	return m
}

// against plays one side by the computer. The other attacks at random.
func against(band []string, mine dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result {
	m := mirror(band)
	for round := 0; round < 100 && !m.Result().Over(); round++ {
		choices := auto.Choices(oddduel.Rules{}, m)
		for id, c := range m.Combatants {
			if foes := m.Opponents(id); foes != nil && c.Side != mine {
				choices[id] = oddduel.Choice{Card: oddduel.Attack, Target: foes[rng.IntN(len(foes))]}
			}
		}
		m = testkit.Must(oddduel.Rules{}.Round(r, m, choices, nil)).Next
	}
	return m.Result()
}
