package duel

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Game is the duel as packages solve and match need it. Pass it to them; there is
// no need to call its methods.
type Game struct {
	Rules Rules `json:"rules"`
}

// UnmarshalJSON reads and checks a game.
func (g *Game) UnmarshalJSON(data []byte) error { return strict.Decode(data, g) }

// Choices implements solve.Game and match.Game.
func (Game) Choices(State, int) []Action { return []Action{Push, Parry, Feint} }

// Next implements solve.Game.
func (g Game) Next(r dice.Roller, s State, a, b Action) (next State, err error) {
	next = s
	if err := g.Rules.play(r, &next, a, b, new([2]Blow)); err != nil {
		return s, err
	}
	return next, nil
}

// Status implements solve.Game.
func (Game) Status(s State) [2]ruleset.Status {
	return [2]ruleset.Status{s.Fighters[0].Status, s.Fighters[1].Status}
}

// Size implements solve.Game.
func (Game) Size(s State) int {
	a, b := &s.Fighters[0], &s.Fighters[1]
	return fight.Product(a.HP.Now+a.STR.Now, b.HP.Now+b.STR.Now)
}

// Begin implements solve.Stepper. Each blow is a step: it depends only on the one
// who takes it, so their order does not matter.
func (g Game) Begin(r dice.Roller, s State, a, b Action) (State, [4]byte, error) {
	first, second := a.earns(b), b.earns(a)
	return s, [4]byte{blowStep(0, first, second), blowStep(1, second, first)}, g.Rules.check(r, &s, a, b)
}

// blowStep drops the bonuses that do not touch the blow, so that equal blows are
// one step.
func blowStep(seat byte, bonus, theirs Action) byte {
	if bonus == Parry {
		bonus = 0
	}
	if theirs != Parry {
		theirs = 0
	}
	return 1<<5 | byte(theirs)<<3 | byte(bonus)<<1 | seat
}

// Step implements solve.Stepper.
func (g Game) Step(r dice.Roller, s State, step byte) (State, error) {
	var b Blow
	seat := int(step & 1)
	err := g.Rules.swing(r, &s, seat, Action(step>>1&3), Action(step>>3&3), &b)
	if err == nil {
		err = g.Rules.land(r, &s, 1-seat, &b)
	}
	return s, err
}

// Name implements match.Game.
func (Game) Name() string { return "duel" }

// Roster implements match.Game.
func (Game) Roster(s State) []ruleset.Member {
	return ruleset.Pair(s.Fighters[0].Character, s.Fighters[1].Character)
}

// Result implements match.Game.
func (Game) Result(s State) ruleset.Result { return s.Result }

// Check implements match.Game.
func (Game) Check(_ State, _ int, a Action) error { return actionWords.Check(a, ruleset.ErrChoice) }

// Play implements match.Game.
func (g Game) Play(r dice.Roller, _ ruleset.Ask, s State, choices map[int]Action) (State, Outcome, error) {
	out, err := g.Rules.Resolve(r, s, choices[0], choices[1])
	return out.Next, out, err
}

// Correct implements match.Game.
func (g Game) Correct(s State, seat int, c ruleset.Character) (State, error) {
	if err := fight.Seat(seat); err != nil {
		return s, err
	}
	s.Fighters[seat].Character = c
	s.Result = fight.Rejudge(s.Result, g.Status(s))
	return s, nil
}
