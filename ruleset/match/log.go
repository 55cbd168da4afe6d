package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
)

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
	Seats  []Seat          `json:"seats"`
	Note   string          `json:"note"`
}

func fetch(store Store) (log [][]byte, h header, err error) {
	log, err = entriesOf(store)
	if err != nil {
		return nil, h, err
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
	err = json.Unmarshal(log[0], &h)
	if err != nil || h.Format < 1 || h.Format > Format {
		return nil, header{}, &EntryError{1, unreadable(log[0], errors.New("it is not the start of a match"))}
	}
	return log, h, nil
}

// unreadable words the fault of an entry. One of a later format, which may be any
// entry of a log that a later release has gone on with, is not corrupt.
func unreadable(line []byte, cause error) error {
	var version struct{ Format float64 }
	_ = json.Unmarshal(line, &version) // if it has none, it is not newer
	if version.Format > Format {
		return fmt.Errorf("%w: format %v, and this program reads up to %d", ErrNewer, version.Format, Format)
	}
	return fmt.Errorf("%w: %w", ErrCorrupt, cause)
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
	g, err = withRules(g, h.Rules)
	if err != nil {
		return nil, &EntryError{1, fmt.Errorf("%w: rules: %w", ErrCorrupt, err)}
	}
	m := blank(g)
	if err := m.take(log, audit); err != nil {
		return nil, err
	}
	return m, nil
}

// take applies the next entries.
func (m *Match[S, C, O]) take(lines [][]byte, audit func(*Match[S, C, O], *Entry[S, C, O]) error) error {
	for _, line := range lines {
		n := len(m.log) + 1
		e, err := m.read(line)
		if err != nil {
			return &EntryError{n, unreadable(line, err)}
		}
		if audit != nil {
			err = audit(m, e)
		}
		if err != nil {
			return &EntryError{n, fmt.Errorf("%w: %w", ErrDisagrees, err)}
		}
		m.apply(e, slices.Clone(line))
	}
	return nil
}
func (m *Match[S, C, O]) decode(n int) (e Entry[S, C, O], err error) {
	err = e.UnmarshalJSON(m.log[n-1])
	return e, err
}

func clone[T any](v T) (copied T, err error) {
	data, err := json.Marshal(v)
	if err != nil {
		return copied, err
	}
	return parse[T](data)
}

// parse reads JSON that the match has written, and so knows to be well formed.
func parse[T any](data []byte) (v T, err error) {
	own, ok := any(&v).(json.Unmarshaler)
	if ok {
		err = own.UnmarshalJSON(data)
	} else {
		err = json.Unmarshal(data, &v)
	}
	return v, err
}
