package host

import (
	"fmt"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// New starts a match of one game from a state of its own type, with no stat blocks. Such a match has
// what a match.Game gives, and none of the rest of a [Spec].
func New[S, C, O any](g match.Game[S, C, O], start S, o match.Options) (*Match, error) {
	games := only(g)
	e, err := games.engine(games[0].Name, nil, nil)
	if err != nil {
		return nil, err
	}
	for _, m := range g.Roster(start) {
		if err := m.Character.Validate(); err != nil { // JSON would change a name that is not UTF-8
			return nil, err
		}
	}
	state, err := e.patched(start, nil) // so that it is checked, and shares no memory with the caller
	if err != nil {
		return nil, err
	}
	return games.begin(newScene(e, state, nil), o, new(intake))
}

// Open is [Games.Open] for one game. The rules are the saved ones: g only names the game and supplies
// what JSON cannot hold, such as functions.
func Open[S, C, O any](g match.Game[S, C, O], store match.Store) (*Match, error) {
	return only(g).Open(store)
}

func only[S, C, O any](g match.Game[S, C, O]) Games {
	about := Define(Game{}, Spec[S, C, O]{Game: g})
	about.Title = about.Name
	return Games{about}
}

// State returns a copy of a match's state as it stands, with every secret. If it is not an S, the
// error is a match.ErrGame.
func State[S any](m *Match) (S, error) {
	return look(m, func(now *pause) (S, error) { return copyOf[S](m.game, now.state) })
}

func copyOf[S any](g *engine, state any) (s S, err error) {
	if _, ok := state.(S); !ok {
		return s, fmt.Errorf("%w: its state is a %T, not a %T", match.ErrGame, state, s)
	}
	state, err = g.patched(state, nil)
	s, _ = state.(S)
	return s, err
}

// Change is [Match.Edit] with the state's own type. The edit gets a copy, and must not call the match.
func Change[S any](m *Match, what string, edit func(S) (S, error)) error {
	if edit == nil {
		return fmt.Errorf("%w: a nil edit", ruleset.ErrChoice)
	}
	return m.edit(what, func(state any) (any, error) {
		s, err := copyOf[S](m.game, state)
		if err == nil {
			s, err = edit(s)
		}
		if err != nil {
			return nil, err
		}
		return m.game.patched(s, nil)
	})
}
