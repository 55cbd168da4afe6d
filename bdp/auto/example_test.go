package auto_test

import (
	"fmt"
	"log"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/auto"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

func ExamplePlay() {
	mara := bdp.Fighter{ID: 0, Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: bdp.Spear}
	goblin := bdp.Fighter{ID: 1, Character: ruleset.New("Goblin", 4, 8, 12, 8), Weapon: bdp.Dagger}
	goblin.NPC = true
	start := bdp.Encounter{
		Range:      bdp.Near,
		Combatants: []bdp.Combatant{{Fighter: mara, Side: dice.First}, {Fighter: goblin, Side: dice.Second}},
	}

	end, rounds, err := auto.Play(dice.NewSeeded(7), bdp.Rules{}, start)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The %v side wins in round %d.\n", end.Result().Winner, rounds)
	// Output: The first side wins in round 1.
}
