package host_test

import (
	"fmt"
	"log"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

var two = []host.Entrant{
	{Side: dice.First, Block: "Mara: 6 HP, 12 STR, sword (d6)"},
	{Side: dice.Second, Block: "Ogre: 9 HP, 16 STR, club (d10)", Hidden: true},
}

func Example() {
	m, _, err := riposte.Games().Start(host.Setup{Game: "duel", Entrants: two})
	if err != nil {
		log.Fatal(err)
	}
	if err := m.Play(1); err != nil { // the computer seals the ogre's choice
		log.Fatal(err)
	}
	v, err := m.View(0, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v.Fighters[1].Name, "is", v.Fighters[1].Hurt)
	for _, q := range v.Questions {
		fmt.Println(q.Prompt)
		for _, offer := range q.Offers {
			fmt.Println("-", offer.Label)
		}
	}
	// Output:
	// Ogre is unhurt
	// Round 1: what does Mara choose?
	// - Push
	// - Parry
	// - Feint
}

// A game of your own needs only a way to seat a fighter.
func ExampleDefine() {
	type game = match.Game[duel.State, duel.Action, duel.Outcome]
	brawl := host.Define(host.Game{Title: "Bare hands", Pair: true}, host.Spec[duel.State, duel.Action, duel.Outcome]{
		Game: duel.Game{},
		Join: func(_ game, s duel.State, seat int, _ host.Entrant, b statblock.Block) (_ duel.State, assumed ruleset.Account, err error) {
			b.Attacks = nil
			s.Fighters[seat], assumed, err = duel.Rules{}.FromBlock(b, statblock.Options{})
			return s, assumed, err
		},
	})
	_, assumed, err := host.Games{brawl}.Start(host.Setup{Game: brawl.Name, Entrants: two})
	fmt.Println(assumed[0][0].Text, err)
	// Output: No attack is given, so fights unarmed. <nil>
}
