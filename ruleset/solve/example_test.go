package solve_test

import (
	"context"
	"fmt"
	"log"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

var start = duel.New(
	duel.Fighter{Character: ruleset.New("Mara", 6, 12, 10, 10), Weapon: ruleset.Weapon{Dice: dice.D(6)}},
	duel.Fighter{Character: ruleset.New("Corvin", 3, 10, 10, 10), Weapon: ruleset.Weapon{Dice: dice.D(8)}},
)

// The odds of a duel, and how Mara should open it.
func ExampleSolve() {
	best, err := solve.Solve(context.Background(), duel.Game{}, start)
	if err != nil {
		log.Fatal(err)
	}
	p, err := best.At(start) // or any later state
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("win %.3f, lose %.3f, both fall %.3f\n", p.Win, p.Lose, p.Draw)
	for _, share := range p.Mix[0] {
		fmt.Printf("%v %.2f\n", share.Choice, share.Chance)
	}
	// Output:
	// win 0.453, lose 0.355, both fall 0.192
	// push 0.08
	// parry 0.66
	// feint 0.26
}

// What it is worth to know that Corvin always Pushes.
func ExampleSolution_Reply() {
	ctx := context.Background()
	best, err := solve.Solve(ctx, duel.Game{}, start)
	if err != nil {
		log.Fatal(err)
	}
	reply, err := best.Reply(ctx, 0, solve.Always[duel.State](duel.Push))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f, up from %.2f\n", reply.Odds().Win, best.Odds().Win)
	// Output:
	// 0.82, up from 0.45
}

// A computer opponent in seat 1, against a player who keeps Feinting.
func ExampleLearner() {
	best, err := solve.Solve(context.Background(), duel.Game{}, start)
	if err != nil {
		log.Fatal(err)
	}
	var computer solve.Learner[duel.State, duel.Action]
	for range 5 {
		computer.Observe(duel.Feint)
	}
	fmt.Println(computer.Strategy(best).Choose(dice.NewSeeded(1), start, 1))
	// Output:
	// push <nil>
}

// Any function that plays a fight will do, whatever the number of fighters.
func ExampleSimulate() {
	random := solve.Random(duel.Game{})
	estimate, err := solve.Simulate(context.Background(), solve.Simulation{Trials: 10_000, Seed: 1},
		func(r dice.Roller) (solve.Trial, error) { return solve.Fight(r, duel.Game{}, start, random, random) })
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Mara wins %.3f to %.3f of the time\n", estimate.Win.Low, estimate.Win.High)
	// Output:
	// Mara wins 0.453 to 0.473 of the time
}
