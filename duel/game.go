package duel

import (
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// Game is the duel as packages solve and match need it. Pass it to them; there is
// no need to call its methods.
type Game struct {
	Rules Rules `json:"rules"`
}

// InForce returns the Rules. A game that embeds this one gets the method, and so can be hosted.
func (g Game) InForce() Rules { return g.Rules }

// Simplify implements solve.Simplifier.
func (Game) Simplify(s State) State {
	fight.Simplify(&s.Fighters[0].Character, &s.Fighters[1].Character, false)
	return s
}

// Choices implements match.Game.
func (Game) Choices(State, int) []Action { return []Action{Push, Parry, Feint} }

// Begin implements solve.Stepper. Each blow is a step: it depends only on the one
// who takes it, so their order does not matter.
func (g Game) Begin(r dice.Roller, s State, a, b Action) (State, [4]byte, error) {
	if !s.steady() {
		out, err := g.Rules.Resolve(r, s, a, b) // one blow may change how the other would be struck
		return out.Next, [4]byte{}, err
	}
	err := g.Rules.check(r, &s, a, b)
	a = s.taken(0, a)
	b = s.taken(1, b)
	first, second := a.earns(b), b.earns(a)
	return s, [4]byte{blowStep(0, first, second), blowStep(1, second, first)}, err
}

func (s *State) steady() bool {
	return fight.Steady(&s.Fighters[0].Character) && fight.Steady(&s.Fighters[1].Character)
}

// A step is one blow. Its bits say who strikes, and which bonuses touch the blow.
const (
	stepSecond = 1 << iota // struck by seat 1
	stepPush
	stepFeint
	stepParried
	stepBlow // always set, since a zero ends the steps
)

func blowStep(seat byte, bonus, theirs Action) byte {
	step := stepBlow | seat
	if bonus == Push {
		step |= stepPush
	}
	if bonus == Feint {
		step |= stepFeint
	}
	if theirs == Parry {
		step |= stepParried
	}
	return step
}

// StepsFit tells package solve not to use Begin and Step for a type that embeds
// Game, whose Play may be another.
func (Game) StepsFit(g any) bool { return fight.Is[Game](g) }

// Step implements solve.Stepper.
func (g Game) Step(r dice.Roller, s State, step byte) (State, error) {
	var bonus, theirs Action
	if step&stepPush != 0 {
		bonus = Push
	}
	if step&stepFeint != 0 {
		bonus = Feint
	}
	if step&stepParried != 0 {
		theirs = Parry
	}
	err := g.Rules.strike(r, &s, int(step&stepSecond), bonus, theirs, new(Blow))
	return s, err
}

// Name implements match.Game.
func (Game) Name() string { return "duel" }

// Roster implements match.Game.
func (Game) Roster(s State) []ruleset.Member {
	return fight.Pair(s.ids(), (*ruleset.Fighter)(&s.Fighters[0]), (*ruleset.Fighter)(&s.Fighters[1]))
}

// Result implements match.Game.
func (Game) Result(s State) ruleset.Result { return s.Result }

// Check implements match.Game.
func (Game) Check(_ State, _ int, a Action) error { return actionWords.Check(a, ruleset.ErrChoice) }

// Play implements match.Game.
func (g Game) Play(r dice.Roller, _ ruleset.Ask, s State, choices map[int]Action) (State, Outcome, error) {
	ids := s.ids()
	out, err := g.Rules.Resolve(r, s, choices[ids[0]], choices[ids[1]])
	return out.Next, out, err
}

// Correct implements match.Game.
func (Game) Correct(s State, id int, c ruleset.Character) (State, error) {
	seat, err := s.seatOf(id)
	if err != nil {
		return s, err
	}
	s.Fighters[seat].Character = c
	s.judge()
	return s, nil
}

// Options implements match.Describer.
func (g Game) Options(s State, seat int) []ruleset.Option {
	parry, push := g.Rules.bonuses()
	bonus := map[Action]string{Push: strconv.Itoa(push), Parry: strconv.Itoa(parry)}
	var options []ruleset.Option
	for _, a := range g.Choices(s, seat) {
		options = append(options, fight.Offer(a, ruleset.Option{Key: "duel." + a.String(), With: bonus[a]}))
	}
	return options
}

// Affect implements match.Affecter.
func (g Game) Affect(r dice.Roller, s State, e ruleset.Effect, targets []int) (State, ruleset.Account, error) {
	t := story.Teller{Roster: g.Roster(s)}
	next := s
	for _, id := range targets {
		seat, err := s.seatOf(id)
		if err != nil {
			return s, nil, err
		}
		c, impact, err := g.Rules.apply(r)(next.Fighters[seat].Character, id, id, e)
		if err != nil {
			return s, t.Account, &ruleset.PauseError[State]{State: next, Account: t.Account, Err: err}
		}
		next.Fighters[seat].Character = c
		t.Impact(impact)
	}
	next.judge()
	return next, t.Account, nil
}
