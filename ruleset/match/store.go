package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// A Store keeps one match's log: a file, or the rows of a table. Each entry is one
// line of JSON. Several matches, in several programs, may share one.
type Store interface {
	// Entries returns all that were appended, in order and byte for byte.
	Entries() ([][]byte, error)
	// Append adds entry n, counting from 1, and returns once it is safe from a
	// crash. It must fail if the store already has an entry n. It may fail after
	// writing, as on a time-out.
	Append(n int, entry []byte) error
}

func entriesOf(store Store) ([][]byte, error) {
	if store == nil || reflect.ValueOf(store).Kind() == reflect.Pointer && reflect.ValueOf(store).IsNil() {
		return nil, fmt.Errorf("%w: nil", ErrStore)
	}
	log, err := store.Entries()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStore, err)
	}
	return log, nil
}

// change makes an entry and commits it, with no other change in between. Views go on
// meanwhile.
func (m *Match[S, C, O]) change(propose func() (*Entry[S, C, O], error)) (Entry[S, C, O], error) {
	if err := m.ready(); err != nil {
		return Entry[S, C, O]{}, err
	}
	m.writing.Lock()
	defer m.writing.Unlock()
	e, err := propose()
	if errors.Is(err, ErrQuestion) && m.catchUp() == nil {
		e, err = propose() // another writer may have asked it
	}
	if err != nil {
		return Entry[S, C, O]{}, err
	}
	shown, err := m.commit(e)
	if err == nil {
		// The call has taken effect whatever comes of this, and Refresh tries again.
		_ = m.playIfAllChosen()
	}
	return shown, err
}

func (m *Match[S, C, O]) ready() error {
	if m == nil || m.game == nil {
		return fmt.Errorf("%w: this Match did not come from New or Open", ErrGame)
	}
	return nil
}

func (m *Match[S, C, O]) playIfAllChosen() error {
	if !m.allChosen() {
		return nil
	}
	e, err := m.reveal(m.dice())
	if err == nil {
		_, err = m.commit(e)
	}
	return err
}

// commit applies an entry as it reads back, so that a match goes on the same
// whether or not it was reopened.
func (m *Match[S, C, O]) commit(proposed *Entry[S, C, O]) (Entry[S, C, O], error) {
	if m.format < Format {
		proposed.Format = Format
	}
	line, err := json.Marshal(proposed)
	if err != nil {
		return Entry[S, C, O]{}, err
	}
	e, err := m.read(line)
	if err != nil {
		return Entry[S, C, O]{}, err
	}
	if m.store != nil {
		err = m.store.Append(e.N, slices.Clone(line))
	}
	if err == nil {
		m.apply(e, line)
	} else if err := m.afterFailure(e.N, line, err); err != nil {
		return Entry[S, C, O]{}, err
	}
	return m.show(e.N, e.By)
}

// afterFailure looks at what the store holds after a failed write, and catches up. If
// the entry is there after all, the write has succeeded.
func (m *Match[S, C, O]) afterFailure(n int, line []byte, failure error) error {
	err := m.catchUp()
	switch {
	case len(m.log) >= n && bytes.Equal(m.log[n-1], line):
		return nil
	case errors.As(err, new(*EntryError)):
		return err
	case len(m.log) >= n:
		return fmt.Errorf("%w: entry %d", ErrConflict, n)
	}
	return fmt.Errorf("%w: %w", ErrStore, failure)
}

// Refresh takes in what other writers have added to the store. Calls that change the
// match do so by themselves when they find out, but views do not.
func (m *Match[S, C, O]) Refresh() error {
	if err := m.ready(); err != nil {
		return err
	}
	m.writing.Lock()
	defer m.writing.Unlock()
	if err := m.catchUp(); err != nil {
		return err
	}
	return m.playIfAllChosen()
}

func (m *Match[S, C, O]) catchUp() error {
	if m.store == nil {
		return nil
	}
	log, err := entriesOf(m.store)
	if err != nil {
		return err
	}
	known := len(m.log)
	if len(log) < known || known > 0 && !bytes.Equal(log[known-1], m.log[known-1]) {
		return &EntryError{known, fmt.Errorf("%w: the store no longer has it", ErrCorrupt)}
	}
	return m.take(log[known:], nil)
}
