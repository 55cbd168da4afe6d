package match

import (
	"encoding/json"
	"fmt"
	"reflect"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Game is a ruleset with states S, choices C and outcomes O. Its methods must be
// pure. The game itself, which holds the optional rules, is saved as JSON, as are
// S, C and O. A choice is shown as [fmt.Sprint] prints it, and an outcome is told
// by its method Account() ruleset.Account, if it has one.
type Game[S, C, O any] interface {
	// Name identifies the game in a log.
	Name() string
	// Roster lists the fighters. Only a [Change] adds or removes any.
	Roster(s S) []ruleset.Member
	// Result tells how the fight stands.
	Result(s S) ruleset.Result
	// Choices lists what to offer a fighter who is Up. With none, they sit the round out.
	Choices(s S, fighter int) []C
	// Check reports why a choice, offered or not, is not allowed.
	Check(s S, fighter int, c C) error
	// Play plays a round, and must return any error from r or ask. It is run
	// again from the start after each answer within the round. If its error is a
	// [ruleset.PauseError], views show how things stand meanwhile.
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
	read, err := strict.Into(g, rules)
	return read.(Game[S, C, O]), err
}

// saveRules returns g as JSON, if that would open again as the same game.
func saveRules[S, C, O any](g Game[S, C, O]) ([]byte, error) {
	rules, err := json.Marshal(g)
	if err != nil {
		return nil, err
	}
	if _, err := withRules(g, rules); err != nil {
		return nil, fmt.Errorf("%w: a %T would not open again: %w", ErrGame, g, err)
	}
	return rules, nil
}

// roundName returns what the game calls a round.
func (m *Match[S, C, O]) roundName() string {
	named, ok := m.game.(interface{ RoundName() string })
	if ok {
		return named.RoundName()
	}
	return "Round"
}
