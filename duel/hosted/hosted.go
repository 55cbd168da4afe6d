// Package hosted offers the Push, Parry, Feint duel to package host, as it is printed or with
// house rules of your own.
package hosted

import (
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A Variant is a duel with choices C and outcomes O: a duel.Game with other default rules, a
// duel.House, or a type of yours that embeds duel.Game and overrides some of its methods.
type Variant[C comparable, O any] interface {
	match.Game[duel.State, C, O]

	InForce() duel.Rules
}

// Duel returns a variant of the duel as a game, under the variant's own Name: duel.Game{} gives the
// game "duel". It has the duel's optional rules, stat blocks and panel, and the computer solves it.
// Change its Title, About and Choices to suit.
func Duel[C comparable, O any](v Variant[C, O]) host.Game {
	type game = match.Game[duel.State, C, O]
	return host.Define(about(v.InForce()), host.Spec[duel.State, C, O]{
		Game: v,
		Join: func(g game, s duel.State, whole ruleset.Fighter, _ dice.Side, _ bool) (duel.State, ruleset.Account, error) {
			f, unused, err := g.(Variant[C, O]).InForce().From(whole)
			s.Fighters[whole.ID] = f
			return s, unused, err
		},
		Whole: func(s duel.State, seat int) ruleset.Fighter { return s.Fighters[seat].Whole() },
		Facts: func(g game, s duel.State, seat int) []host.Term {
			var facts host.Terms
			facts.Add("Weapon", s.Fighters[seat].Weapon)
			rules := g.(Variant[C, O]).InForce()
			facts.Add("Armor", rules.ArmorOf(s, seat))
			if rules.Mode == duel.Relative {
				facts[1].Kind = host.RelativeFact
			}
			facts.When(s.Fighters[seat].OffHand, "Off hand", "attacks roll a d4")
			return facts
		},

		Mind: func(g game) host.Mind[duel.State, C] { return host.Solved[duel.State, C, O](g, nil) },
	})
}

func about(rules duel.Rules) host.Game {
	return host.Game{
		Title: "Push, Parry, Feint", Pair: true,
		About:   "Each round both duelists secretly choose an action, and then both strike. Real armor is set aside: each has Armor 2.",
		Choices: host.TermsOf(duel.Game{Rules: rules}.Options(duel.State{}, 0)),
		Rules: []host.Rule{
			{
				Key: "mode", Title: "Armor", Values: []string{"standard", "dex", "str", "relative", "fast"},
				Help: "Where Armor comes from. Standard: 2 each. DEX or STR: 1 to 3, by that score. Relative: 3 for whoever wears more. Fast: as worn, and both bonuses are 3.",
			},
			{Key: "scars", Title: "Scars", Default: true, Help: "A blow that takes a player character to exactly 0 HP leaves a Scar."},
			{Key: "parry_bonus", Title: "Parry bonus", Number: true, Help: "The Armor that a Parry adds, in place of 2."},
			{Key: "push_bonus", Title: "Push bonus", Number: true, Help: "The damage that a Push adds, in place of 5."},
		},
	}
}
