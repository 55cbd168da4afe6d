// Package hosted offers the ordinary fight to package host.
package hosted

import (
	"context"
	"errors"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

type game = match.Game[combat.Fight, combat.Order, combat.Outcome]

func rulesOf(g game) combat.Rules { return g.(combat.FightGame).Rules }

// Fight returns the game "fight". The rules hold unless a setup says otherwise.
func Fight(rules combat.Rules) host.Game {
	return host.Define(about(), host.Spec[combat.Fight, combat.Order, combat.Outcome]{
		Game:  combat.FightGame{Rules: rules},
		Join:  join,
		Facts: facts,
		Whole: func(f combat.Fight, id int) ruleset.Fighter { return find(f, id).Fighter.Whole() },
		Use: func(_ combat.Fight, _ int, e ruleset.Effect, targets []int) combat.Order {
			return combat.Order{Action: combat.Use, Effect: e, Targets: ruleset.ListOf(targets...)}
		},
		Unable: func(_ game, f combat.Fight, id int) string {
			if find(f, id).Late {
				return "has failed the opening save, and misses their side's first turn"
			}
			return ""
		},
		Leave:     combat.Fight.Leave,
		StepAside: combat.Fight.StepAside,
		Rejoin: func(g game, r dice.Roller, f combat.Fight, d ruleset.Duelists) (combat.Fight, ruleset.Account, error) {
			out, err := rulesOf(g).Rejoin(r, f, d)
			return out.Next, out.Account(), err
		},
		Pass: func(f combat.Fight, id int) (combat.Order, bool) {
			return combat.Order{Action: combat.Wait}, slices.Contains(f.Actors(), id)
		},
		Acting: combat.Fight.Acting,
		Mind:   mind,
	})
}

func about() host.Game {
	return host.Game{
		Title: "The ordinary fight", Slots: true,
		About: "Sides take turns, the players' first. Every attack hits, but of several on one target only the highest lands.",
		Choices: []host.Term{
			{Name: "Attack", Help: "Roll the weapon's die. Less Armor, it comes off HP and then STR."},
			{Name: "Retreat", Help: "Make a DEX save to get away."},
		},
		Rules: []host.Rule{
			{Key: "no_morale", Title: "No morale", Help: "NPCs make no WIL save to keep from fleeing when they take losses."},
			{Key: "scars", Title: "Scars", Default: true, Help: "A blow that takes a player character to exactly 0 HP leaves a Scar."},
			{Key: "npcs_survive", Title: "NPCs survive", Help: "Critical Damage puts an NPC out of the fight, and does not kill them."},
			{Key: "enhanced_joins", Title: "Enhanced joins", Help: "An Enhanced attack rolls a d12 as well as the weapon's dice, not in their place."},
			{Key: "turn", Title: "Ambush", Values: []string{"neither", "first", "second"}, OfState: true, Help: "The side that starts, with no opening save."},
		},
	}
}

func join(g game, f combat.Fight, whole ruleset.Fighter, side dice.Side, leader bool) (combat.Fight, ruleset.Account, error) {
	fighter, unused, err := rulesOf(g).From(whole)
	if err != nil {
		return f, nil, err
	}
	f, err = f.Join(combat.Combatant{Fighter: fighter, Side: side, Leader: leader})
	return f, unused, err
}

func find(f combat.Fight, id int) *combat.Combatant {
	at := slices.IndexFunc(f.Combatants, func(c combat.Combatant) bool { return c.Fighter.ID == id })
	return &f.Combatants[at]
}

func facts(_ game, f combat.Fight, id int) []host.Term {
	c := find(f, id)
	var list host.Terms
	for _, w := range c.Fighter.Whole().Weapons() {
		list.Add("Weapon", w)
	}
	armed := c.Armed()
	list.Add("Armor", armed.Worn())
	list.When(armed.Worn() < armed.Character.Worn(), "Shield", "gives no Armor while both hands are taken")
	free := armed.FreeSlots()
	list.When(!armed.NPC && free > 0, "Free slots", free)
	if !armed.NPC && free == 0 {
		list = append(list, host.Term{Name: "No free slot", Help: "damage skips HP", Kind: host.HarmFact})
	}
	list.When(c.Fighter.Detachment, "Detachment", "a large group: its attacks are Enhanced and Blast, and those on it Impaired")
	list.When(c.Late, "Late", "loses the first turn")
	return list
}

// pairOf returns a fight as the solver takes it, if it is between two.
func pairOf(f combat.Fight) (combat.State, bool) {
	both := f.Combatants
	if len(both) != 2 || both[0].Side != dice.First || both[0].Aside || f.Removed != [2]ruleset.Removed{} {
		return combat.State{}, false
	}
	s := combat.State{Fighters: [2]combat.Fighter{both[0].Fighter, both[1].Fighter}, Turn: f.Turn, Holds: [2]int{both[0].Holds, both[1].Holds}}
	if both[0].Late {
		s.Turn = dice.Second
	}
	return s, true
}

// mind solves a fight between two, if it can.
func mind(g game) host.Mind[combat.Fight, combat.Order] {
	pair := host.Solved(combat.Game{Rules: rulesOf(g)}, func(combat.State, int) (solve.Mix[combat.Order], error) {
		return nil, errors.ErrUnsupported
	})
	return host.Mind[combat.Fight, combat.Order]{
		Odds: func(ctx context.Context, at host.Moment[combat.Fight], style host.Style, b solve.Budget) (host.Odds, error) {
			s, isPair := pairOf(at.State)
			if !isPair {
				return host.Odds{}, errors.ErrUnsupported
			}
			odds, err := pair.Odds(ctx, host.Moment[combat.State]{State: s}, style, b)
			odds.Position = solve.Position[string]{Odds: odds.Odds} // no choice is sealed
			odds.Rounds /= 2                                        // the solver counts turns
			odds.Basis = "Both attack, or use an action, on every turn."
			return odds, err
		},
	}
}
