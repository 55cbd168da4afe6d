package riposte

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/combat/auto"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

type fightRules = match.Game[combat.Fight, combat.Order, combat.Outcome]

func combatRules(g fightRules) combat.Rules { return g.(combat.FightGame).Rules }

func fightGame() host.Game {
	about := host.Game{
		Title: "The ordinary fight",
		About: "Sides take turns, the players' first. Every attack hits, but of several on one target only the highest lands.",
		Choices: []host.Term{
			{Name: "Attack", Help: "Roll the weapon's die. Less Armor, it comes off HP and then STR."},
			{Name: "Retreat", Help: "Make a DEX save to get away."},
		},
		Rules: []host.Rule{
			noMoraleRule,
			{Key: "no_scars", Title: "No Scars", Help: "A blow that takes a player character to exactly 0 HP leaves no Scar."},
			{Key: "npcs_survive", Title: "NPCs survive", Help: "Critical Damage puts an NPC out of the fight, and does not kill them."},
			{Key: "enhanced_joins", Title: "Enhanced joins", Help: "An Enhanced attack rolls a d12 as well as the weapon's dice, not in their place."},
			{Key: "turn", Title: "Ambush", Values: []string{"neither", "first", "second"}, OfState: true, Help: "The side that starts, with no opening save."},
		},
	}
	return host.Define(about, host.Spec[combat.Fight, combat.Order, combat.Outcome]{
		Game: combat.FightGame{},
		Join: func(g fightRules, f combat.Fight, id int, e host.Entrant, b statblock.Block) (combat.Fight, ruleset.Account, error) {
			fighter, assumed, err := enter(combatRules(g).FromBlock, e, b, func(f *combat.Fighter) *ruleset.Character { return &f.Character })
			fighter.ID = id
			f.Combatants = append(slices.Clip(f.Combatants), combat.Combatant{Fighter: fighter, Side: e.Side, Leader: e.Leader})
			return f, assumed, cmp.Or(err, f.Validate())
		},
		Facts: combatFacts,
		Use: func(_ combat.Fight, _ int, e ruleset.Effect, targets []int) combat.Order {
			return combat.Order{Action: combat.Use, Effect: e, Target: targets[0], Others: ruleset.ListOf(targets[1:]...)}
		},
		Leave: func(f combat.Fight, id int) (combat.Fight, error) {
			at := findCombatant(f, id)
			if at < 0 {
				return f, fight.Unknown(id)
			}
			f.Combatants = slices.Delete(slices.Clone(f.Combatants), at, at+1)
			return f, nil
		},
		StepAside: combat.Fight.StepAside,
		Rejoin: func(g fightRules, r dice.Roller, f combat.Fight, d ruleset.Duelists) (combat.Fight, ruleset.Account, error) {
			out, err := combatRules(g).Rejoin(r, f, d)
			return out.Next, out.Account(), err
		},
		Affect: func(g fightRules, r dice.Roller, f combat.Fight, e ruleset.Effect, targets []int) (combat.Fight, ruleset.Account, error) {
			out, err := combatRules(g).Affect(r, f, e, targets...)
			return out.Next, out.Account(), err
		},
		Mind: combatMind,
	})
}

func findCombatant(f combat.Fight, id int) int {
	return slices.IndexFunc(f.Combatants, func(c combat.Combatant) bool { return c.Fighter.ID == id })
}

func combatFacts(_ fightRules, f combat.Fight, id int) []host.Term {
	c := &f.Combatants[findCombatant(f, id)]
	var list facts
	for _, w := range c.Fighter.Weapons() {
		list.add("Weapon", w.String()+qualities(w.Modifier, w.Blast, w.IgnoresArmor, w.Hurts))
	}
	list.add("Armor", c.Fighter.Worn())
	list.when(c.Fighter.Detachment, "Detachment", detachmentHelp)
	list.when(c.Late, "Late", "loses the first turn")
	list.when(c.Aside, "Aside", "away at a duel")
	list.conditions(&c.Fighter.Character)
	return list
}

func combatMind(g fightRules) host.Mind[combat.Fight, combat.Order] {
	rules := combatRules(g)
	pair := host.Solved(combat.Game{Rules: rules}, nil)
	return host.Mind[combat.Fight, combat.Order]{
		Choose: func(_ dice.Roller, f combat.Fight, id int, _ host.Style) (combat.Order, error) {
			if f.Acting() == dice.Neither {
				return combat.Order{Action: combat.Wait}, nil
			}
			return auto.Orders(f)[id], nil
		},
		PlayOut: func(r dice.Roller, f combat.Fight) (combat.Fight, int, error) { return auto.Play(r, rules, f) },
		Odds: func(ctx context.Context, at host.Moment[combat.Fight], style host.Style, b solve.Budget) (host.Odds, error) {
			both := at.State.Combatants
			if len(both) != 2 || both[0].Side != dice.First || both[0].Aside {
				return host.Odds{}, errors.ErrUnsupported
			}
			s := combat.State{Fighters: [2]combat.Fighter{both[0].Fighter, both[1].Fighter}, Turn: at.State.Turn}
			if both[0].Late {
				s.Turn = dice.Second
			}
			odds, err := pair.Odds(ctx, host.Moment[combat.State]{State: s}, style, b)
			odds.Position = solve.Position[string]{Odds: odds.Odds} // no choice is sealed
			odds.Rounds /= 2                                        // the solver counts turns
			odds.Basis = "Both attack on every turn."
			return odds, err
		},
	}
}
