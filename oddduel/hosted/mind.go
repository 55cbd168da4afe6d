package hosted

import (
	"context"
	"errors"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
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

// mind solves a fight between two, if it can.
func mind(g game) host.Mind[oddduel.Melee, oddduel.Choice] {
	solved := host.Solved(oddduel.Game{Rules: rulesOf(g)}, func(oddduel.State, int) (solve.Mix[oddduel.Card], error) {
		return nil, errors.ErrUnsupported
	})
	return host.Mind[oddduel.Melee, oddduel.Choice]{
		Choose: func(m oddduel.Melee) host.Chooser[oddduel.Choice] {
			s, isPair := pairOf(m)
			if !isPair {
				return nil
			}
			return func(r dice.Roller, id int, style host.Style) (oddduel.Choice, error) {
				card, err := solved.Choose(s)(r, id, style)
				choice := oddduel.Choice{Card: card, Target: facing(m, id)}
				if card == oddduel.Dodge {
					choice.Pick = oddduel.PickAdvantage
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
	}
}
