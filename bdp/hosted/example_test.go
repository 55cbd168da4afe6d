package hosted_test

import (
	"fmt"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/hosted"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match/host"
)

func ExampleEncounter() {
	hide := bdp.Trait{Name: "thick hide", Help: "1 more Armor.", OnBlow: func(_ *bdp.Context, in *bdp.Incoming) { in.Armor++ }}
	m, _, _ := host.Games{hosted.Encounter(hide)}.Start(host.Setup{Game: "bdp.encounter", Entrants: []host.Entrant{
		{Block: "Mara: 6 HP", Side: dice.First},
		{Block: "Boar: 4 HP, tusks (d6)", Side: dice.Second, NPC: true, Traits: []string{"thick hide"}},
	}})
	v, _ := m.View(0, 0)
	fmt.Println(v.Fighters[1].Facts[:3])
	// Output: [Weapon: tusks (d6), Fast Armor: 1 thick hide: 1 more Armor.]
}
