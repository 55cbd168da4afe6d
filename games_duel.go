package riposte

import (
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

type duelRules = match.Game[duel.State, duel.Action, duel.Outcome]

func duelGame() host.Game {
	about := host.Game{
		Title: "Push, Parry, Feint", Pair: true,
		About:   "Each round both duelists secretly choose an action, and then both strike. Real armor is set aside: each has Armor 2.",
		Choices: terms(duel.Game{}.Options(duel.State{}, 0)),
		Rules: []host.Rule{
			{
				Key: "mode", Title: "Armor", Values: []string{"standard", "dex", "str", "relative", "fast"},
				Help: "Where Armor comes from. Standard: 2 each. DEX or STR: 1 to 3, by that score. Relative: 3 for whoever wears more. Fast: as worn, and both bonuses are 3.",
			},
			{Key: "parry_bonus", Title: "Parry bonus", Number: true, Help: "The Armor that a Parry adds, in place of 2."},
			{Key: "push_bonus", Title: "Push bonus", Number: true, Help: "The damage that a Push adds, in place of 5."},
		},
	}
	rulesOf := func(g duelRules) duel.Rules { return g.(duel.Game).Rules }
	return host.Define(about, host.Spec[duel.State, duel.Action, duel.Outcome]{
		Game: duel.Game{},
		Join: func(g duelRules, s duel.State, seat int, e host.Entrant, b statblock.Block) (duel.State, ruleset.Account, error) {
			f, assumed, err := enter(rulesOf(g).FromBlock, e, b, func(f *duel.Fighter) *ruleset.Character { return &f.Character })
			f.OffHand = e.OffHand
			s.Fighters[seat] = f
			return s, assumed, err
		},
		Facts: func(g duelRules, s duel.State, seat int) []host.Term {
			var list facts
			f := &s.Fighters[seat]
			list.add("Weapon", f.Weapon)
			list.add("Armor", rulesOf(g).ArmorOf(s, seat))
			list.when(f.OffHand, "Off hand", "attacks roll a d4")
			list.conditions(&f.Character)
			return list
		},
		Affect: func(g duelRules, r dice.Roller, s duel.State, e ruleset.Effect, targets []int) (duel.State, ruleset.Account, error) {
			return affectPair(g, r, s, e, targets, ruleset.Damage{Scars: true, ScarTable: rulesOf(g).ScarTable})
		},
		Mind: func(g duelRules) host.Mind[duel.State, duel.Action] { return host.Solved(g.(duel.Game), nil) },
	})
}
