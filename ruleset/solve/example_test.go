package solve_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/computer"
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

// A computer opponent answers at once, and plays better once it has thought.
func ExampleOpponent() {
	corvin := solve.NewOpponent(duel.Game{}, nil)
	verdict, err := corvin.Think(context.Background(), start, solve.Budget{Time: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Mara wins %.1f%% (%v).\n", 100*verdict.Win, verdict.Method)

	choice, err := corvin.Strategy().Choose(dice.NewSeeded(1), start, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("Corvin chooses", choice)
	// Output:
	// Mara wins 45.3% (exact).
	// Corvin chooses parry
}

// How deadly are two wolves for Mara?
func ExampleForecast() {
	mara := combat.Fighter{Character: ruleset.New("Mara", 6, 12, 14, 10), Weapon: ruleset.Weapon{Dice: dice.D(8)}}
	wolf := combat.Fighter{Character: ruleset.New("Wolf", 3, 8, 12, 8), Weapon: ruleset.Weapon{Dice: dice.D(6)}}
	wolf.NPC = true
	fight := combat.New([]combat.Fighter{mara}, []combat.Fighter{wolf, wolf})

	player, err := computer.New(context.Background(), combat.FightGame{}, fight)
	if err != nil {
		log.Fatal(err)
	}
	peril, err := solve.Forecast(context.Background(), solve.Simulation{Trials: 2000, Seed: 1}, func(r dice.Roller) (solve.Aftermath, error) {
		end, rounds, err := player.Play(r, fight)
		trial := solve.Trial{Result: end.Result(), Rounds: rounds}
		return solve.Aftermath{Trial: trial, Roster: combat.FightGame{}.Roster(end)}, err
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("She wins from %.0f%% to %.0f%% of the time.\n", 100*peril.Win.Low, 100*peril.Win.High)
	// Output: She wins from 69% to 73% of the time.
}
