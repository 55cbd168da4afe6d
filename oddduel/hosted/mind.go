package hosted

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/oddduel/auto"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

// pairOf returns a melee as the solver takes it, if it is between two. The solver knows no actions.
func pairOf(m oddduel.Melee) (oddduel.State, bool) {
	if len(m.Combatants) != 2 || len(m.Engagements) != 1 || m.Combatants[0].Side != dice.First {
		return oddduel.State{}, false
	}
	s := oddduel.New(m.Combatants[0].Fighter, m.Combatants[1].Fighter)
	e := m.Engagements[0]
	for seat, f := range s.Fighters {
		s.Footing[seat] = e.Footing[slices.Index(e.IDs[:], f.ID)]
		if s.Footing[seat].OwedPick {
			s, _ = s.Pick(seat, oddduel.PickAdvantage) // it is owed
		}
	}
	return s, s.Fighters[0].Actions() == nil && s.Fighters[1].Actions() == nil
}

// mind solves a fight between two, and otherwise is the computer of package auto.
func mind(g game) host.Mind[oddduel.Melee, oddduel.Choice] {
	rules := rulesOf(g)
	solved := host.Solved(oddduel.Game{Rules: rules}, solve.Always[oddduel.State](oddduel.Attack))
	return host.Mind[oddduel.Melee, oddduel.Choice]{
		Choose: func(m oddduel.Melee) host.Chooser[oddduel.Choice] {
			s, isPair := pairOf(m)
			choices := auto.Choices(rules, m)
			return func(r dice.Roller, id int, style host.Style) (_ oddduel.Choice, err error) {
				choice := cmp.Or(choices[id], oddduel.Choice{Card: oddduel.Misc, Target: id})
				if isPair {
					choice.Card, err = solved.Choose(s)(r, id, style)
				}
				return choice, err
			}
		},
		Observe: func(revealed map[int]oddduel.Choice) {
			cards := map[int]oddduel.Card{}
			for id, choice := range revealed {
				cards[id] = choice.Card
			}
			solved.Observe(cards)
		},
		Odds: func(ctx context.Context, at host.Moment[oddduel.Melee], style host.Style, b solve.Budget) (host.Odds, error) {
			s, isPair := pairOf(at.State)
			if !isPair {
				return host.Odds{}, errors.ErrUnsupported
			}
			odds, err := solved.Odds(ctx, host.Moment[oddduel.State]{State: s}, style, b)
			odds.Basis = "It is a fight to the finish, in which nobody disengages."
			return odds, err
		},
		Replay: func(m oddduel.Melee) func(dice.Roller) (oddduel.Melee, int, error) { return auto.Replay(rules, m) },
	}
}
