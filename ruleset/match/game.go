package match

import (
	"encoding/json"
	"fmt"
	"reflect"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Game is a ruleset with states S, choices C and outcomes O. Its methods must be
// pure. The game itself, which holds the optional rules, is saved as JSON, as are
// S, C and O. A choice is shown as [fmt.Sprint] prints it, and an outcome is told
// by its method Account() ruleset.Account, if it has one.
type Game[S, C, O any] interface {
	// Name identifies the game in a log.
	Name() string
	// Roster lists the fighters, who stay the same throughout.
	Roster(s S) []ruleset.Member
	// Result tells how the fight stands.
	Result(s S) ruleset.Result
	// Choices lists what to offer a fighter who is Up. With none, they sit the round out.
	Choices(s S, fighter int) []C
	// Check reports why a choice, offered or not, is not allowed.
	Check(s S, fighter int, c C) error
	// Play plays a round, and must return any error from r or ask. It is run
	// again from the start after each answer within the round.
	Play(r dice.Roller, ask ruleset.Ask, s S, choices map[int]C) (S, O, error)
	// Correct returns the state with one fighter's character replaced.
	Correct(s S, fighter int, c ruleset.Character) (S, error)
}

func checkGame(g any) error {
	if !reflect.Indirect(reflect.ValueOf(g)).IsValid() {
		return fmt.Errorf("%w: nil", ErrGame)
	}
	return nil
}

// withRules returns a copy of g that has the saved rules.
func withRules[S, C, O any](g Game[S, C, O], rules []byte) (Game[S, C, O], error) {
	from := reflect.ValueOf(g)
	value := reflect.Indirect(from)
	to := reflect.New(value.Type())
	to.Elem().Set(value)
	if err := json.Unmarshal(rules, to.Interface()); err != nil {
		return nil, err
	}
	if from.Kind() != reflect.Pointer {
		to = to.Elem()
	}
	return to.Interface().(Game[S, C, O]), nil
}
