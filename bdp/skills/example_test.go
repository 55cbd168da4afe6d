package skills_test

import (
	"fmt"
	"log"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

func Example() {
	archer := bdp.Fighter{Character: ruleset.New("Ysolde", 4, 9, 15, 11), Weapon: bdp.Bow, Traits: ruleset.ListOf("marksman")}
	bandit := bdp.Fighter{ID: 1, Character: ruleset.New("Bandit", 6, 10, 10, 10)}
	out, err := bdp.Rules{Book: skills.Book()}.Attack(dice.NewScript(3), bdp.Strike{Attacker: archer}, bandit, bdp.Response{Reaction: bdp.NoReaction})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(out.Account())
	// Output:
	// Ysolde's trait acts: Marksman.
	// Ysolde's Bow rolls 3 (d6: 3).
	// Bandit takes 4 damage (3 + 1 extra).
	// Bandit loses 4 HP.
}
