package main

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match/host"
)

func inEdition(edition string, entrants ...host.Entrant) host.Odds {
	return simulated(host.Setup{Game: "bdp", Rules: fmt.Appendf(nil, `{"edition":%q,"range":"close"}`, edition), Entrants: entrants})
}

// freeReactions sets one fighter against two. They are an NPC, so that Critical Damage is the same in both editions.
func freeReactions() string {
	t := newTable("Fighter", "Gear", "Wins in 1.32 ±", "In version 2 ±")
	bandits := host.Entrant{Block: "2 Bandits: 3 HP, 10 STR, 10 DEX, 10 WIL, blade (d8), fearless", Side: dice.Second}
	for _, kit := range []string{"1 Armor, knife (d6)", "2 Armor, blade (d8)", "4 Armor, blade (d8), shield"} {
		for _, gear := range []int{2, 7} {
			hero := host.Entrant{
				Block: "6 HP, 12 STR, 10 DEX, 10 WIL, " + kit + ", fearless", Side: dice.First,
				NPC: true, Gear: gear, Knows: []string{"block", "dodge"},
			}
			t.row(kit, gear, percent(inEdition("1.32", hero, bandits).Win), percent(inEdition("2", hero, bandits).Win))
		}
	}
	return t.String()
}

func deadliness() string {
	t := newTable("Foes", "The party wins in 1.32 ±", "In version 2 ±", "A death in 1.32 ±", "In version 2 ±")
	party := host.Entrant{Block: "4 HP, 1 Armor, 11 STR, 11 DEX, 10 WIL, blade (d8)", Side: dice.First, Count: 3, Gear: 4}
	for _, block := range []string{
		"6 Bandits: 3 HP, 10 STR, 10 DEX, 10 WIL, blade (d8)",
		"2 Ogres: 8 HP, 1 Armor, 16 STR, 8 DEX, 10 WIL, tree (d12)",
		"4 Ogres: 8 HP, 1 Armor, 16 STR, 8 DEX, 10 WIL, tree (d12), fearless",
	} {
		foes := host.Entrant{Block: block, Side: dice.Second}
		earlier := inEdition("1.32", party, foes)
		later := inEdition("2", party, foes)
		t.row(block, percent(earlier.Win), percent(later.Win), percent(earlier.AnyDies.Share), percent(later.AnyDies.Share))
	}
	return t.String()
}
