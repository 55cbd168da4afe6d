package riposte_test

import (
	"context"
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
)

// One function both plays a round and gives its exact odds.
func Example() {
	f := duel.Fighter{Character: ruleset.New("", 6, 12, 10, 10), Weapon: ruleset.Weapon{Dice: dice.D(6)}}
	feint := func(r dice.Roller) (int, error) {
		out, err := duel.Rules{}.Resolve(r, duel.New(f, f), duel.Feint, duel.Parry)
		return out.Blows[0].Harm.Damage, err
	}
	once, err := feint(dice.NewSeeded(7))
	if err != nil {
		log.Fatal(err)
	}
	always, err := odds.Of(context.Background(), feint)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("this time:", once)
	fmt.Println(always)
	// Output:
	// this time: 1
	// 0  11.11% ###########
	// 1  13.89% ##############
	// 2  19.44% ###################
	// 3  25.00% #########################
	// 4  30.56% ##############################
}
