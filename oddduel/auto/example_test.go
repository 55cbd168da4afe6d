package auto_test

import (
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/oddduel/auto"
	"example.com/riposte/ruleset"
)

func ExamplePlay() {
	mara := oddduel.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: ruleset.Weapon{Dice: dice.D(8)}}
	goblin := oddduel.Enemy("Goblin", 2, ruleset.Weapon{Dice: dice.D(6)})
	start := oddduel.NewMelee([]oddduel.Fighter{mara}, []oddduel.Fighter{goblin, goblin})

	end, rounds, err := auto.Play(dice.NewSeeded(3), oddduel.Rules{}, start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The %v side wins in round %d.\n", end.Result().Winner, rounds)
	// Output: The second side wins in round 3.
}
