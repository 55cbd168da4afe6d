package solve

import (
	"errors"
	"fmt"
	"reflect"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Limits of [Solve]. Past one, the error is a [ruleset.ErrLimit].
const (
	MaxStates  = 60_000 // as Game.Size counts them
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

// A Game is a ruleset for two, with states S and choices C. Its methods must be
// pure. A state should hold no history, which would multiply the states.
type Game[S, C comparable] interface {
	// Choices lists what seat 0 or 1 may choose.
	Choices(s S, seat int) []C
	// Next plays a round. The next state may depend only on the dice.Reading of
	// each throw.
	Next(r dice.Roller, s S, a, b C) (S, error)
	// Status tells who is still Up. The fight is over once either is not.
	Status(s S) [2]ruleset.Status
	// Size estimates how many states can follow from s, so that a fight too
	// large is refused at once.
	Size(s S) int
}

// A Stepper is a [Game] that is solved faster by taking its rounds in steps, so
// that the branches of one blow are added to those of the next, not multiplied.
// Begin and then each Step must give the same odds as Next.
//
// A type that embeds a Stepper gets its Begin and Step, which know nothing of a new
// Next. So a Stepper should also have the method
//
//	StepsFit(g any) bool
//
// and report whether g is of its own type, as Riposte's do. If it is not, [Solve]
// calls Next. An embedding type that changes no round can say true itself.
type Stepper[S, C comparable] interface {
	Game[S, C]
	// Begin starts a round and names the steps left in it, ending at the first zero.
	Begin(r dice.Roller, s S, a, b C) (S, [4]byte, error)
	// Step takes one of them.
	Step(r dice.Roller, s S, step byte) (S, error)
}

// stepsOf returns g's own steps if it has any that fit it.
func stepsOf[S, C comparable](g Game[S, C]) Stepper[S, C] {
	stepper, ok := g.(Stepper[S, C])
	if !ok {
		return whole[S, C]{g}
	}
	careful, ok := g.(interface{ StepsFit(g any) bool })
	if ok && !careful.StepsFit(g) {
		return whole[S, C]{g}
	}
	return stepper
}

// whole takes a round in one go.
type whole[S, C comparable] struct{ Game[S, C] }

func (w whole[S, C]) Begin(r dice.Roller, s S, a, b C) (S, [4]byte, error) {
	next, err := w.Next(r, s, a, b)
	return next, [4]byte{}, err
}

func (whole[S, C]) Step(_ dice.Roller, s S, _ byte) (S, error) { return s, nil }

func over(status [2]ruleset.Status) bool { return ruleset.ResultOf(status[0], status[1]).Over() }

var errNoGame = fmt.Errorf("%w: nil", ErrGame)

// isNil reports whether a game is nil, or a nil pointer.
func isNil(g any) bool { return !reflect.Indirect(reflect.ValueOf(g)).IsValid() }
