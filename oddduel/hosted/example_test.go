package hosted_test

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/oddduel/hosted"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

func Example() {
	game := hosted.Melee(oddduel.MeleeGame{Rules: oddduel.Rules{Regroup: true, Scars: ruleset.On}})
	m, _, _ := host.Games{game}.Start(host.Setup{Game: "oddduel", Entrants: []host.Entrant{
		{Block: "Mara: 6 HP, axe (d8)", Side: dice.First},
		{Block: "2 Goblins: 4 HP, spear (d6)", Side: dice.Second},
	}})
	view, _ := m.View(0, 0)
	fmt.Println(view.Title, "with", view.Rules[0].Rule.Title, "for", len(view.Fighters))
	// Output: Odd Duel with Scars for 3
}
