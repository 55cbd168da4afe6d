package computer_test

import (
	"context"
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/computer"
)

// The computer finds that a sword cannot hurt a wraith, and that a silver knife can.
func Example() {
	mara := combat.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: ruleset.Weapon{Name: "sword", Dice: dice.D(8)}}
	mara.Spares = ruleset.ListOf(ruleset.Weapon{Name: "silver knife", Dice: dice.D(6)})
	wraith := combat.Fighter{Character: ruleset.New("Wraith", 3, 8, 12, 8), Weapon: ruleset.Weapon{Dice: dice.D(6)}}
	nature, err := ruleset.ParseSpecial("Incorporeal: attacks on it harmless unless silver")
	if err == nil {
		wraith.Character, err = wraith.Gain(nature)
	}
	if err != nil {
		log.Fatal(err)
	}
	fight := combat.New([]combat.Fighter{mara}, []combat.Fighter{wraith})
	fight.Turn = dice.First

	player, err := computer.New(context.Background(), combat.FightGame{}, fight)
	if err != nil {
		log.Fatal(err)
	}
	orders, err := player.Choices(fight)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Mara draws her", mara.Whole().Weapons()[orders[0].Weapon].Name)

	end, _, err := player.Play(dice.NewSeeded(1), fight)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(end.Result().Account("Mara", "The wraith"))
	// Output:
	// Mara draws her silver knife
	// Mara wins.
}
