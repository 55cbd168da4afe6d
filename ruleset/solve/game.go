package solve

import (
	"errors"
	"fmt"
	"reflect"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Limits of [Solve]. Past one, the error is a [ruleset.ErrLimit].
const (
	MaxStates  = 60_000 // as a Sizer counts them
	MaxChoices = 8      // for one seat in one state
	MaxLoop    = 200    // states that can all lead back to each other
	MaxCalls   = 30_000_000
)

// Errors to test for with [errors.Is].
var (
	ErrGame      = errors.New("invalid game")
	ErrStrategy  = errors.New("invalid strategy")
	ErrUnreached = errors.New("not a state of the solved fight")
)

// A Game is a ruleset for two, with states S, choices C and outcomes O. These are methods of
// match.Game too, so the solver plays the very round that a match does. They must be pure. A state
// should hold no history, which would multiply the states.
type Game[S, C comparable, O any] interface {
	// Roster lists the two fighters, by seat.
	Roster(s S) []ruleset.Member
	// Result tells how the fight stands.
	Result(s S) ruleset.Result
	// Choices lists what seat 0 or 1 may choose.
	Choices(s S, seat int) []C
	// Play plays a round, with each fighter's choice under their id. The next state may depend
	// only on the dice.Reading of each throw. A decision within the round gets its first option.
	Play(r dice.Roller, ask ruleset.Ask, s S, choices map[int]C) (S, O, error)
}

// A Sizer is a [Game] that estimates how many states can follow from one, so that a fight too
// large is refused at once. For any other, that is the product of the two's HP and STR together.
type Sizer[S any] interface {
	Size(s S) int
}

// A Simplifier is a [Game] that can drop from a state what has no bearing on the rest of the fight,
// such as Scars.
type Simplifier[S any] interface {
	Simplify(s S) S
}

// A Stepper is a [Game] that is solved faster by taking its rounds in steps, so
// that the branches of one blow are added to those of the next, not multiplied.
// Begin and then each Step must give the same odds as Play, which ruletest.TestSolver checks.
type Stepper[S, C comparable] interface {
	// StepsFit reports whether the steps are those of g, the game being solved. A type that embeds a
	// Stepper gets its Begin and Step, which know nothing of a new Play. So Riposte's games say true
	// only of their own type. An embedding type that changes no round opts in by saying true itself.
	StepsFit(g any) bool
	// Begin starts a round and names the steps left in it, ending at the first zero.
	Begin(r dice.Roller, s S, a, b C) (S, [4]byte, error)
	// Step takes one of them.
	Step(r dice.Roller, s S, step byte) (S, error)
}

// rules is a game with its outcome left out, and its optional methods filled in.
type rules[S, C comparable] struct {
	game     any
	roster   func(S) []ruleset.Member
	result   func(S) ruleset.Result
	choices  func(S, int) []C
	play     func(r dice.Roller, s S, choices map[int]C) (S, error)
	simplify func(S) S
}

func rulesOf[S, C comparable, O any](g Game[S, C, O]) *rules[S, C] {
	first := func(d ruleset.Decision) (string, error) { return d.Options[0], nil }
	all := &rules[S, C]{game: g, roster: g.Roster, result: g.Result, choices: g.Choices, simplify: func(s S) S { return s }}
	all.play = func(r dice.Roller, s S, choices map[int]C) (S, error) {
		next, _, err := g.Play(r, first, s, choices)
		return next, err
	}
	simplifier, ok := g.(Simplifier[S])
	if ok {
		all.simplify = simplifier.Simplify
	}
	return all
}

// rounds returns a function that plays a round of a fight, and is not for concurrent use.
func (g *rules[S, C]) rounds(start S) (func(r dice.Roller, s S, a, b C) (S, error), error) {
	roster := g.roster(start)
	if len(roster) != 2 {
		return nil, fmt.Errorf("%w: it has %d fighters, not two", ErrGame, len(roster))
	}
	choices := map[int]C{}
	return func(r dice.Roller, s S, a, b C) (S, error) {
		choices[roster[0].ID] = a
		choices[roster[1].ID] = b
		return g.play(r, s, choices)
	}, nil
}

func (g *rules[S, C]) size(s S) int {
	sizer, ok := g.game.(Sizer[S])
	if ok {
		return max(1, sizer.Size(s))
	}
	size := 1
	for _, m := range g.roster(s) {
		size = fight.Product(size, m.Character.HP.Now+m.Character.STR.Now)
	}
	return size
}

var errNoGame = fmt.Errorf("%w: nil", ErrGame)

// isNil reports whether a game is nil, or a nil pointer.
func isNil(g any) bool { return !reflect.Indirect(reflect.ValueOf(g)).IsValid() }
