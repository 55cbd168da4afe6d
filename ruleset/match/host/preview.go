package host

import (
	"fmt"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Preview describes a choice that a player is putting together, and plays nothing. Start from the Value of an
// offer that has a Form, and pass it as JSON. The result has the Fields that they may change in that JSON, and
// the Label, Help and Why of the choice as it now is. When they are done, pass the JSON to [Match.Answer].
//
// It fails as that does. A game that is no match.Previewer is an errors.ErrUnsupported.
func (m *Match) Preview(seat int, question, choice string) (ruleset.Option, error) {
	return look(m, func(now *pause) (ruleset.Option, error) {
		q, err := m.openQuestion(seat, question)
		if err != nil {
			return ruleset.Option{}, err
		}
		g, state := now.inPlay()
		if g.preview == nil || q.Kind != match.Choice {
			return ruleset.Option{}, g.unsupported("choice to put together here")
		}
		value, err := now.readVaried(choice, q.Fighter, seat)
		if err != nil {
			return ruleset.Option{}, err
		}
		return g.preview(state, now.own(q.Fighter), value), nil
	})
}

// readVaried reads a choice that a seat has given as JSON.
func (sc *scene) readVaried(text string, fighter, seat int) (any, error) {
	choice, err := sc.readChoice([]byte(text), match.Format, fighter)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ruleset.ErrChoice, err)
	}
	if seat != match.Referee && !sc.isOffered(fighter, choice) {
		return nil, fmt.Errorf("%w: it is none of the offers", ruleset.ErrChoice)
	}
	return choice, nil
}
