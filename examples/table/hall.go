package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
)

var (
	errFull   = errors.New("no room")
	errNoSeat = errors.New("this link is for no open table, or its character has left the party")
)

// A hall is all the open tables. Those that have been used most lately are awake, in memory. The
// rest sleep on disk until one of their links is used.
type hall struct {
	dir         string
	awake, most int          // the limits on tables in memory, and in all
	host        string       // the only name to answer to, if it is not empty
	seed        *dice.Seeded // for tests; without it nobody can predict the dice
	thinker     *thinker
	previews    chan struct{} // held while the odds of a fight to come are worked out
	working     sync.WaitGroup
	lock        *match.File // keeps other servers out of the folder

	mu     sync.Mutex
	logs   map[string]*berth // by path
	seats  map[string]link   // by key
	visits int
}

// A berth is where the hall keeps a table.
type berth struct {
	path  string
	keys  map[int]string
	fight int // as in its note

	table     *table // nil while it sleeps
	users     int    // the requests that are using it
	lastVisit int
}

type link struct {
	*berth
	seat int
}

// A place is a seat at a table that is awake.
type place struct {
	*table
	seat int
}

func openHall(dir string, awake, most int) (*hall, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	h := &hall{
		dir: dir, awake: awake, most: most, thinker: &thinker{turn: make(chan struct{}, 1)}, previews: make(chan struct{}, 1),
		logs: map[string]*berth{}, seats: map[string]link{},
	}
	h.lock, err = lockFolder(dir)
	if errors.Is(err, match.ErrLocked) {
		return nil, fmt.Errorf("another server is using %s: %w", dir, err)
	}
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), ".jsonl") {
			continue
		}
		if err := h.list(filepath.Join(dir, file.Name())); err != nil {
			log.Printf("%s is left alone: %v", file.Name(), err)
		}
	}
	return h, nil
}

// lockFolder holds an empty log. Where that cannot be made, each table's own log is still held while it is awake.
func lockFolder(dir string) (*match.File, error) {
	path := filepath.Join(dir, "lock")
	made, err := os.OpenFile(path, os.O_CREATE|os.O_RDONLY, 0o600)
	if err != nil {
		return nil, err
	}
	if err := made.Close(); err != nil {
		return nil, err
	}
	return match.OpenFile(path)
}

// list takes in a log that an earlier run has left, as a table that sleeps.
func (h *hall) list(path string) error {
	n, err := readListing(path)
	if err != nil {
		return err
	}
	// The server may have died between starting a party's next fight and closing their last.
	other := h.seats[n.Keys[match.Referee]].berth
	if other != nil && other.fight > n.Fight {
		return os.Rename(path, path+".closed")
	}
	if other != nil {
		err = h.shelve(other)
		h.unlist(other)
	}
	h.add(&berth{path: path, keys: n.Keys, fight: n.Fight})
	return err
}

// add makes a table's links lead to it. The hall must be locked.
func (h *hall) add(b *berth) {
	h.visits++
	b.lastVisit = h.visits
	h.logs[b.path] = b
	for seat, key := range b.keys {
		h.seats[key] = link{b, seat}
	}
}

func (h *hall) unlist(b *berth) {
	delete(h.logs, b.path)
	for _, key := range b.keys {
		delete(h.seats, key)
	}
}

// dice returns those of a rest.
func (h *hall) dice() dice.Roller {
	if h.seed == nil {
		return dice.Crypto()
	}
	return h.seed.Fork(0)
}

// makeRoom puts to sleep the tables that have gone longest unused, until few enough are awake.
func (h *hall) makeRoom() (err error) {
	awake := slices.DeleteFunc(slices.Collect(maps.Values(h.logs)), func(b *berth) bool { return b.table == nil })
	slices.SortFunc(awake, func(a, b *berth) int { return a.lastVisit - b.lastVisit })
	for _, b := range awake[:max(0, len(awake)-max(1, h.awake))] {
		if b.users == 0 {
			err = errors.Join(err, b.sleep())
		}
	}
	return err
}

func (b *berth) sleep() error {
	t := b.table
	b.table = nil
	if t == nil {
		return nil
	}
	return t.close()
}

// visit calls use with the place that a link leads to. The table stays awake meanwhile.
func (h *hall) visit(key string, use func(place) error) error {
	l, p, err := h.enter(key)
	if err != nil {
		return err
	}
	defer func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		l.users--
	}()
	return use(p)
}

func (h *hall) enter(key string) (link, place, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	l, known := h.seats[key]
	if !known {
		return l, place{}, errNoSeat
	}
	h.visits++
	l.lastVisit = h.visits
	if l.table == nil {
		t, err := h.open(l.path)
		if err != nil {
			return l, place{}, fmt.Errorf("%w: %w", match.ErrStore, err)
		}
		l.table = t
		if err := h.makeRoom(); err != nil {
			log.Print(err)
		}
	}
	l.users++
	return l, place{l.table, l.seat}, nil
}

// create makes a table, and returns the keys of its seats.
func (h *hall) create(o order) (map[int]string, error) { return h.replace(nil, o, nil) }

// replace makes a table in the place of an old one, if there is one. Its seats have the keys that are
// kept, and new ones for the rest.
func (h *hall) replace(old *table, o order, kept map[int]string) (map[int]string, error) {
	o, err := o.expanded()
	if err != nil {
		return nil, err
	}
	_, assumed, err := games.Start(o.setup()) // so that a bad order makes no file, and closes no table
	if err != nil {
		return nil, err
	}
	n := newNote(o, assumed, kept)

	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case old == nil && len(h.logs) >= h.most:
		return nil, fmt.Errorf("%w: this server has its limit of %d tables, and one must be closed first", errFull, h.most)
	case old != nil && h.logs[old.path] == nil:
		return nil, match.ErrStale
	case old != nil:
		n.Fight = old.note.Fight + 1
		n.Earlier = append(slices.Clone(old.note.Earlier), filepath.Base(old.path))
	}
	t, err := h.start(o.setup(), n)
	if err != nil {
		return nil, err
	}
	if old != nil {
		last := h.logs[old.path]
		err = h.shelve(last)
		h.unlist(last) // whatever became of its log, the next start knows which is the later
	}
	h.add(&berth{path: t.path, keys: n.Keys, fight: n.Fight, table: t})
	if err := errors.Join(err, h.makeRoom()); err != nil {
		log.Print(err) // the new table is there all the same
	}
	return n.Keys, nil
}

// retire closes a table for good.
func (h *hall) retire(t *table) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.logs[t.path] == nil {
		return errNoSeat
	}
	return h.shelve(h.logs[t.path])
}

// shelve closes a table. Its log and its party's rests stay, the log under a name that is not reopened.
// If it cannot be renamed, the table only sleeps.
func (h *hall) shelve(b *berth) error {
	if err := errors.Join(b.sleep(), os.Rename(b.path, b.path+".closed")); err != nil {
		return fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	h.unlist(b)
	_ = os.Remove(b.path + ".chart") // there may be none
	return nil
}

func (h *hall) close() (err error) {
	h.mu.Lock()
	for _, b := range h.logs {
		err = errors.Join(err, b.sleep())
	}
	if h.lock != nil {
		err = errors.Join(err, h.lock.Close())
		h.lock = nil
	}
	clear(h.logs)
	clear(h.seats)
	h.mu.Unlock()
	h.working.Wait()
	return err
}
