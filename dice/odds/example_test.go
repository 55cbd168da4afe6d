package odds_test

import (
	"context"
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
)

func ExampleOf() {
	d, err := odds.Of(context.Background(), func(r dice.Roller) (int, error) {
		roll, err := dice.D(6, 6).Highest(r, dice.Label{})
		return roll.Value, err
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d)
	fmt.Println("over 2:", d.Chance(func(n int) bool { return n > 2 }))
	fmt.Printf("mean: %.2f\n", d.Mean(func(n int) int { return n }).Float())
	// Output:
	// 1   2.78% ###
	// 2   8.33% ########
	// 3  13.89% ##############
	// 4  19.44% ###################
	// 5  25.00% #########################
	// 6  30.56% ##############################
	// over 2: 8/9
	// mean: 4.47
}

// How is a duel likely to stand after one more round of Feint against Feint?
func ExampleByReading() {
	f := duel.Fighter{Character: ruleset.New("Mara", 1, 9, 10, 10), Weapon: ruleset.Weapon{Name: "sabre", Dice: dice.D(8)}}
	d, err := odds.ByReading(context.Background(), func(r dice.Roller) (ruleset.Result, error) {
		out, err := duel.Rules{}.Resolve(r, duel.New(f, f), duel.Feint, duel.Feint)
		return out.Next.Result, err
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("over:", d.Chance(ruleset.Result.Over))
	// Output:
	// over: 13983/16384
}
