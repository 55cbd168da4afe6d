package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// start makes the log of a new table.
func (h *hall) start(setup host.Setup, n note) (*table, error) {
	saved, err := json.Marshal(n)
	if err != nil {
		return nil, err
	}
	path := filepath.Join(h.dir, rand.Text()+".jsonl")
	file, err := match.CreateFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	setup.Options.Seed = h.seed
	setup.Options.Store = file
	setup.Options.Note = string(saved)
	m, _, err := games.Start(setup)
	if err != nil {
		return nil, errors.Join(err, file.Close(), os.Remove(path))
	}
	return h.lay(m, file, path)
}

// open goes on with the table in a log.
func (h *hall) open(path string) (*table, error) {
	file, err := match.OpenFile(path)
	if err != nil {
		return nil, err
	}
	if file.Torn() {
		log.Printf("%s: the last entry was cut short, and is left out", path)
	}
	m, err := games.Open(file)
	if err == nil {
		err = takeInDuel(m, path)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return h.lay(m, file, path)
}

var errNoTable = errors.New("not the log of a table")

// A listing is the part of a note that the hall needs while its table sleeps.
type listing struct {
	Keys  map[int]string
	Fight int
}

// readListing returns that of a table's log, and does not open its match.
func readListing(path string) (n listing, err error) {
	file, err := match.ReadFile(path)
	if err != nil {
		return n, err
	}
	summary, err := match.Summarize(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return n, err
	}
	if json.Unmarshal([]byte(summary.Note), &n) != nil || len(n.Keys) == 0 {
		return n, errNoTable
	}
	return n, nil
}

// readLog opens a log only to look at it.
func readLog(path string) (*host.Match, error) {
	file, err := match.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := games.Open(file)
	return m, errors.Join(err, file.Close())
}

// takeInDuel moves a duel that format 3 kept in a file of its own into its fight. If the server died
// before that duel had begun, the stepping aside is undone.
func takeInDuel(m *host.Match, path string) error {
	info, err := os.Stat(path + ".duel")
	if err != nil {
		return nil //nolint:nilerr // there is none
	}
	v, err := m.Brief(match.Referee, math.MaxInt)
	waiting := v.Duel == nil && slices.ContainsFunc(v.Fighters, func(f host.Fighter) bool { return f.Aside })
	switch {
	case err != nil || !waiting:
	case info.Size() == 0:
		err = m.Undo(v.Latest)
	default:
		var duel *host.Match
		duel, err = readLog(path + ".duel")
		if err == nil {
			err = m.TakeIn(duel)
		}
	}
	if err != nil {
		return err
	}
	return os.Rename(path+".duel", path+".duel.closed")
}

// lay makes the table of a match, and sets its computer and its odds to work. If it fails, it closes the file.
func (h *hall) lay(m *host.Match, file *match.File, path string) (*table, error) {
	t := &table{
		match: m, file: file, path: path, version: time.Now().UnixNano(),
		move: make(chan struct{}, 1), think: make(chan struct{}, 1),
		stories: map[int]*story{}, watchers: map[chan struct{}]int{},
	}
	v, err := t.now()
	if err == nil {
		err = json.Unmarshal([]byte(v.Note), &t.note)
	}
	if err != nil || len(t.note.Keys) == 0 || len(v.Seats) <= t.note.band() {
		return nil, errors.Join(errNoTable, err, file.Close())
	}
	if err := t.loadCamp(); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	t.loadChart()
	t.listEarlier()
	t.ctx, t.stop = context.WithCancel(context.Background())
	h.thinker.keep(t)
	h.work(t, t.move, t.playForced)
	h.work(t, t.think, func() error { return h.thinker.weigh(t) })
	return t, nil
}

// work does a job each time it is woken, until the table closes or sleeps.
func (h *hall) work(t *table, wake chan struct{}, job func() error) {
	h.working.Add(1)
	go func() {
		defer h.working.Done()
		for {
			select {
			case <-t.ctx.Done():
				return
			case <-wake:
			}
			err := job()
			if err != nil && t.ctx.Err() == nil {
				log.Printf("%s: %v", t.path, err)
			}
		}
	}()
}
