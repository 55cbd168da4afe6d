package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"example.com/riposte/ruleset"
)

// Entries returns the entries of a store, if they are within the limits of a log.
func Entries(store Store) ([][]byte, error) {
	if !reflect.Indirect(reflect.ValueOf(store)).IsValid() {
		return nil, fmt.Errorf("%w: nil", ErrStore)
	}
	log, err := store.Entries()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStore, err)
	}
	size := 0
	for i, line := range log {
		size += len(line) + 1
		if len(line) > MaxEntry || size > MaxLog {
			return nil, &EntryError{i + 1, fmt.Errorf("%w of %d bytes for an entry or %d for a log", ruleset.ErrLimit, MaxEntry, MaxLog)}
		}
	}
	return log, nil
}

// GameOf returns the name of a log's game and its rules as they were saved, which every format will have.
func GameOf(log [][]byte) (name string, rules json.RawMessage, err error) {
	if len(log) == 0 {
		return "", nil, &EntryError{1, fmt.Errorf("%w: it is empty", ErrCorrupt)}
	}
	var start struct {
		Format int
		Game   string
		Rules  json.RawMessage
	}
	err = json.Unmarshal(log[0], &start)
	if err != nil || start.Format < 1 || start.Format > Format {
		return "", nil, Unreadable(1, log[0], errors.New("it is not the start of a match"))
	}
	return start.Game, start.Rules, nil
}

// Unreadable returns the error for entry n. One of a later format, which may be any entry of a log
// that a later release has gone on with, is an [ErrNewer], and any other an [ErrCorrupt].
func Unreadable(n int, line []byte, cause error) error {
	var version struct{ Format float64 }
	_ = json.Unmarshal(line, &version) // if it has none, it is not newer
	if version.Format > Format {
		return &EntryError{n, fmt.Errorf("%w: format %v, and this program reads up to %d", ErrNewer, version.Format, Format)}
	}
	return &EntryError{n, fmt.Errorf("%w: %w", ErrCorrupt, cause)}
}
