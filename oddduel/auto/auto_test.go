package auto_test

import (
	"fmt"
	"log"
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

// Both sides are these four.
var band = []string{
	"6 HP, 1 Armor, 12 STR, spear (d8)", "4 HP, 9 STR, short bow (d6) or dagger (d6)",
	"3 HP, 10 STR, flare (d6, blast)", "8 HP, 2 Armor, 14 STR, mace (d8)",
}

func fighter(id int) oddduel.Fighter {
	f, _, err := oddduel.Rules{}.FromBlock(testkit.Must(statblock.Parse(band[id%len(band)])), statblock.Options{})
	return testkit.Must(f, err)
}

func TestItBeatsAttackingAtRandom(t *testing.T) {
	const fights = 1000
	var wins, losses float64
	for seed := range fights {
		mine := dice.SideOf(seed % 2)
		switch against(mine, dice.NewSeeded(uint64(seed)), rand.New(rand.NewPCG(uint64(seed), 1))).Winner {
		case mine:
			wins++
		case mine.Other():
			losses++
		}
	}
	t.Logf("it wins %.1f%% and loses %.1f%%", 100*wins/fights, 100*losses/fights)
	assert.Greater(t, wins, 1.2*losses)
}

func ExamplePlay() {
	end, _, err := auto.Play(dice.NewSeeded(7), oddduel.Rules{}, mirror())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Result().Ending)
	// Output: defeat
}

func mirror() oddduel.Melee {
	var m oddduel.Melee
	for id := range 2 * len(band) {
		m.Combatants = append(m.Combatants, oddduel.Combatant{ID: id, Side: dice.SideOf(id / len(band)), Fighter: fighter(id)})
		for foe := len(band); id < len(band) && foe < 2*len(band); foe++ {
			m.Engagements = append(m.Engagements, oddduel.Engagement{IDs: [2]int{id, foe}})
		}
	}
	return m
}

// against plays one side by the computer. The other attacks at random.
func against(mine dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result {
	m := mirror()
	for round := 0; round < 100 && !m.Result().Over(); round++ {
		choices := map[int]oddduel.Choice{}
		for _, c := range m.Combatants {
			choice, plays := auto.Choice(oddduel.Rules{}, m, c.ID)
			if foes := m.Opponents(c.ID); plays && c.Side != mine {
				choice = oddduel.Choice{Card: oddduel.Attack, Target: foes[rng.IntN(len(foes))]}
			}
			if plays {
				choices[c.ID] = choice
			}
		}
		m = testkit.Must(oddduel.Rules{}.Round(r, m, choices, nil)).Next
	}
	return m.Result()
}
