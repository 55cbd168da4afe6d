package auto_test

import (
	"fmt"
	"log"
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

// Both sides are these four.
var band = []string{
	"6 HP, 1 Armor, 12 STR, spear (d8)", "4 HP, 9 STR, short bow (d6) or dagger (d6)",
	"3 HP, 10 STR, flare (d6, blast)", "8 HP, 2 Armor, 14 STR, mace (d8)",
}

func fighter(id int) combat.Fighter {
	f, _, err := combat.Rules{}.FromBlock(testkit.Must(statblock.Parse(band[id%len(band)])), statblock.Options{})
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
	end, _, err := auto.Play(dice.NewSeeded(7), combat.Rules{}, mirror())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Result().Ending)
	// Output: defeat
}

func mirror() combat.Fight {
	var all []combat.Fighter
	for id := range 2 * len(band) {
		f := fighter(id)
		f.ID = id
		all = append(all, f)
	}
	return combat.New(all[:len(band)], all[len(band):])
}

// against plays one side by the computer. The other attacks at random.
func against(mine dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result {
	f := testkit.Must(combat.Rules{}.Begin(r, mirror())).Next
	for !f.Result().Over() {
		orders := auto.Orders(f)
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
