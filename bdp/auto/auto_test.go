package auto_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/auto"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// Both sides are these four.
var band = []string{
	"6 HP, 1 Armor, 12 STR, spear (d8)", "4 HP, 9 STR, short bow (d6) or dagger (d6)",
	"3 HP, 10 STR, flare (d6, blast)", "8 HP, 2 Armor, 14 STR, mace (d8)",
}

func fighter(id int) bdp.Fighter {
	f, _, err := bdp.Rules{}.FromBlock(testkit.Must(statblock.Parse(band[id%len(band)])), statblock.Options{})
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
	end, _, err := auto.Play(dice.NewSeeded(7), bdp.Rules{}, mirror())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Result().Ending)
	// Output: defeat
}

func mirror() bdp.Encounter {
	e := bdp.Encounter{Range: bdp.Near}
	for id := range 2 * len(band) {
		f := fighter(id)
		f.ID = id
		e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: f, Side: dice.SideOf(id / len(band))})
	}
	return e
}

var sensible = auto.React(bdp.Rules{})

// against plays one side by the computer. The other attacks at random, and reacts as the computer does.
func against(mine dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result {
	e := mirror()
	for round := 0; round < 100 && !e.Result().Over(); round++ {
		intentions := auto.Intentions(e, mine)
		for id, sound := range auto.Intentions(e, mine.Other()) {
			attacks := slices.DeleteFunc(bdp.EncounterGame{}.Choices(e, id), func(in bdp.Intention) bool {
				return in.Action != bdp.Attack || in.After != bdp.Stay || in.Before == bdp.Brace
			})
			intentions[id] = sound
			if len(attacks) > 0 {
				intentions[id] = attacks[rng.IntN(len(attacks))]
			}
		}
		e = testkit.Must(bdp.Rules{}.Round(r, e, intentions, sensible)).Next
	}
	return e.Result()
}
