package match

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
)

// A Store keeps one match's log: a file, or the rows of a table. Each entry is one
// line of JSON.
type Store interface {
	// Entries returns all that were appended, in order.
	Entries() ([][]byte, error)
	// Append adds entry n, counting from 1, and returns once it is safe from a
	// crash. It must fail if the store already has an entry n.
	Append(n int, entry []byte) error
}

// Open goes on with a saved match. The rules are the saved ones: g only names the
// game and supplies what JSON cannot hold, such as functions. A fault in the log is
// an [*EntryError].
func Open[S, C, O any](g Game[S, C, O], store Store) (*Match[S, C, O], error) {
	m, err := load(g, store, nil)
	if err != nil {
		return nil, err
	}
	m.store = store
	return m, nil
}

// GameOf returns the name of the game that a log is of, for a host that has several.
func GameOf(store Store) (string, error) {
	_, h, err := fetch(store)
	return h.Game, err
}

// A header is the part of the first entry that every format will have.
type header struct {
	Format int             `json:"format"`
	Game   string          `json:"game"`
	Rules  json.RawMessage `json:"rules"`
}

func fetch(store Store) (log [][]byte, h header, err error) {
	if store == nil {
		return nil, h, fmt.Errorf("%w: nil", ErrStore)
	}
	if log, err = store.Entries(); err != nil {
		return nil, h, fmt.Errorf("%w: %w", ErrStore, err)
	}
	size := 0
	for i, line := range log {
		if err := fits(size, line); err != nil {
			return nil, h, &EntryError{i + 1, err}
		}
		size += len(line) + 1
	}
	if len(log) == 0 {
		return nil, h, &EntryError{1, fmt.Errorf("%w: it is empty", ErrCorrupt)}
	}
	switch err := json.Unmarshal(log[0], &h); {
	case h.Format > Format:
		return nil, header{}, &EntryError{1, fmt.Errorf("%w: format %d, and this program reads up to %d", ErrNewer, h.Format, Format)}
	case err != nil || h.Format < 1:
		return nil, header{}, &EntryError{1, fmt.Errorf("%w: it is not the start of a match", ErrCorrupt)}
	}
	return log, h, nil
}

func fits(size int, line []byte) error {
	if len(line) > MaxEntry || size+len(line)+1 > MaxLog {
		return fmt.Errorf("%w of %d bytes for an entry or %d for a log", ruleset.ErrLimit, MaxEntry, MaxLog)
	}
	return nil
}

// load applies each entry of a log, if audit has nothing against it.
func load[S, C, O any](g Game[S, C, O], store Store, audit func(*Match[S, C, O], *Entry[S, C, O]) error) (*Match[S, C, O], error) {
	if err := checkGame(g); err != nil {
		return nil, err
	}
	log, h, err := fetch(store)
	if err != nil {
		return nil, err
	}
	if h.Game != g.Name() {
		return nil, &EntryError{1, fmt.Errorf("%w: the log is of %.40q, not %q", ErrGame, h.Game, g.Name())}
	}
	m := &Match[S, C, O]{asked: map[string]asked{}}
	if m.game, err = withRules(g, h.Rules); err != nil {
		return nil, &EntryError{1, fmt.Errorf("%w: rules: %w", ErrCorrupt, err)}
	}
	for i, line := range log {
		e, err := m.read(line)
		if err != nil {
			return nil, &EntryError{i + 1, fmt.Errorf("%w: %w", ErrCorrupt, err)}
		}
		if audit != nil {
			if err := audit(m, e); err != nil {
				return nil, &EntryError{i + 1, fmt.Errorf("%w: %w", ErrDisagrees, err)}
			}
		}
		m.apply(e, slices.Clone(line))
	}
	return m, nil
}

func (m *Match[S, C, O]) decode(n int) (e Entry[S, C, O], err error) {
	err = e.UnmarshalJSON(m.log[n-1])
	return e, err
}

func clone[T any](v T) (copied T, err error) {
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &copied)
	}
	return copied, err
}
