package auto_test

import (
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/combat/auto"
)

func ExamplePlay() {
	mara := combat.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: ruleset.Weapon{Name: "spear", Dice: dice.D(8)}}
	goblin := combat.Fighter{Character: ruleset.New("Goblin", 4, 8, 12, 8), Weapon: ruleset.Weapon{Name: "knife", Dice: dice.D(6)}}
	goblin.NPC = true
	start := combat.New([]combat.Fighter{mara}, []combat.Fighter{goblin, goblin})

	end, rounds, err := auto.Play(dice.NewSeeded(7), combat.Rules{}, start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The %v side wins in round %d.\n", end.Result().Winner, rounds)
	// Output: The second side wins in round 3.
}
