package oddduel

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Game is a fight between two as package solve needs it. It is a fight to the finish: dodgers pick
// advantage, and a Misc action does nothing. For a match, use [MeleeGame].
type Game struct {
	Rules Rules `json:"rules"`
}

// Choices implements solve.Game.
func (Game) Choices(State, int) []Card { return []Card{Attack, Block, Dodge, Feint, Misc} }

// Play implements solve.Game.
func (g Game) Play(r dice.Roller, _ ruleset.Ask, s State, cards map[int]Card) (_ State, out Outcome, err error) {
	ids := s.ids()
	out.Next, err = g.toTheFinish(r, s, cards[ids[0]], cards[ids[1]], false, &out.Exchange)
	return out.Next, out, err
}

// Simplify implements solve.Simplifier.
func (Game) Simplify(s State) State {
	fight.Simplify(&s.Fighters[0].Character, &s.Fighters[1].Character, false)
	return s
}

func (g *Game) toTheFinish(r dice.Roller, s State, a, b Card, withhold bool, out *Exchange) (State, error) {
	x := exchange{rules: &g.Rules, withhold: withhold}
	err := x.between(r, &s, &Choice{Card: a, Pick: PickAdvantage}, &Choice{Card: b, Pick: PickAdvantage}, out)
	return s, err
}

// Size implements solve.Sizer.
func (g Game) Size(s State) int {
	footings := 5 // a contest spends all advantage, so at most one of the two has any
	if g.Rules.UnopposedDodge {
		footings = 8
	}
	a, b := &s.Fighters[0], &s.Fighters[1]
	return fight.Product(a.HP.Now+a.STR.Now, b.HP.Now+b.STR.Now, footings)
}

// The bits of a step, which is one blow.
const (
	stepSecond = 1 << iota // struck by seat 1
	stepDrawnOut
	stepBlow
)

// Begin implements solve.Stepper. It resolves all but the blows, which are steps.
func (g Game) Begin(r dice.Roller, s State, a, b Card) (next State, steps [4]byte, err error) {
	if !s.steady() {
		next, err = g.toTheFinish(r, s, a, b, false, new(Exchange)) // one blow may change how the other would be struck
		return next, steps, err
	}
	var out Exchange
	next, err = g.toTheFinish(r, s, a, b, true, &out)
	n := 0
	for seat := range out.Plays {
		if out.Plays[seat].Struck {
			steps[n] = stepBlow | byte(seat)
			if out.Plays[1-seat].DrawnOut {
				steps[n] |= stepDrawnOut
			}
			n++
		}
	}
	return next, steps, err
}

func (s *State) steady() bool {
	return fight.Steady(&s.Fighters[0].Character) && fight.Steady(&s.Fighters[1].Character)
}

// StepsFit tells package solve not to use Begin and Step for a type that embeds
// Game, whose Play may be another.
func (Game) StepsFit(g any) bool { return fight.Is[Game](g) }

// Step implements solve.Stepper.
func (g Game) Step(r dice.Roller, s State, step byte) (State, error) {
	seat := int(step & stepSecond)
	x := exchange{rules: &g.Rules}
	by := player{id: seat, now: s.Fighters[seat]}
	on := player{id: 1 - seat, now: s.Fighters[1-seat], drawnOut: step&stepDrawnOut != 0}
	var b Blow
	if err := x.swing(r, &by, &on, &b); err != nil {
		return s, err
	}
	err := x.land(r, &by, &on, &b)
	s.Fighters[seat] = by.now
	s.Fighters[1-seat] = on.now
	s.judge()
	return s, err
}

// Roster implements solve.Game.
func (Game) Roster(s State) []ruleset.Member {
	return fight.Pair(s.ids(), (*ruleset.Fighter)(&s.Fighters[0]), (*ruleset.Fighter)(&s.Fighters[1]))
}

// Result implements solve.Game.
func (Game) Result(s State) ruleset.Result { return s.Result }
