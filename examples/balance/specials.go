package main

import (
	"context"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match/host"
)

// The monsters are invented, and have the specials of Cairn's that are most like them.
var monsters = []struct{ stats, special string }{
	{"Wailer: 8 HP, 8 STR, 12 DEX, 14 WIL, touch (d6)", "Wail: action, all foes, WIL save, knocked out"},
	{"Stone lizard: 10 HP, 1 Armor, 13 STR, 10 DEX, 12 WIL, bite (d10)", "Gaze: action, one foe, 3 rounds, then paralysed"},
	{"Blinker: 6 HP, 11 STR, 14 DEX, 9 WIL, bite (d8)", "Blinking: melee attacks on it impaired"},
	{"Wraith: 8 HP, 12 STR, 12 DEX, 15 WIL, drain (d6)", "Incorporeal: attacks on it harmless unless magic"},
	{"Singer: 6 HP, 9 STR, 13 DEX, 12 WIL, talons (d6+d6)", "Song: action, all foes, WIL save, idle"},
	{"Great wasp: 8 HP, 12 STR, 14 DEX, 12 WIL, sting (d10)", "Stingers: on wound, each round d4 damage"},
	{"Bog troll: 12 HP, 1 Armor, 15 STR, 10 DEX, 12 WIL, club (d10)", "Troll flesh: fights on"},
	{"Night lord: 10 HP, 1 Armor, 14 STR, 12 DEX, 16 WIL, bite (d10)", "Blood: on hit, self, heal 6 HP"},
	{"Wolf-man: 8 HP, 15 STR, 14 DEX, 10 WIL, claws (d8+d8)", "Lycanthrope: attacks on it impaired unless silver or magic"},
	{"Drake: 11 HP, 15 STR, 14 DEX, 13 WIL, bite (d12)", "Beheading: on critical, dies"},
}

func specials() string {
	hero := host.Entrant{Block: "4 HP, 1 Armor, 11 STR, 11 DEX, 10 WIL, sword (d8)", Side: dice.First}
	against := func(block string) host.Odds {
		return simulated(host.Setup{Game: "fight", Entrants: []host.Entrant{hero, hero, hero, {Block: block, Side: dice.Second}}})
	}
	t := newTable("Monster", "Special", "The party wins ±", "With it ±", "A death ±", "With it ±")
	for _, m := range monsters {
		plain := against(m.stats)
		whole := against(m.stats + " [" + m.special + "]")
		t.row(m.stats, m.special, percent(plain.Win), percent(whole.Win), percent(plain.AnyDies.Share), percent(whole.AnyDies.Share))
	}
	return t.String()
}

func simulated(setup host.Setup) host.Odds { return simulatedTimes(setup, 10_000) }

func simulatedTimes(setup host.Setup, trials int) host.Odds {
	inquiry := host.Inquiry{Trials: trials}
	return must(riposte.Games().Odds(context.Background(), setup, inquiry))
}
