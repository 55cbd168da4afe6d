package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/riposte/ruleset/match"
)

var (
	errFull   = errors.New("no room")
	errNoSeat = errors.New("this link is for no open table")
)

// A hall is all the open tables.
type hall struct {
	dir    string
	most   int
	solver solver

	mu     sync.Mutex
	tables map[*table]bool
	seats  map[string]place // by key
}

type place struct {
	*table
	seat int
}

func openHall(dir string, most int) (*hall, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	h := &hall{dir: dir, most: most, tables: map[*table]bool{}, seats: map[string]place{}}
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), ".jsonl") {
			continue
		}
		if err := h.reopen(filepath.Join(dir, file.Name())); errors.Is(err, match.ErrLocked) {
			return nil, errors.Join(fmt.Errorf("another server is using %s: %w", dir, err), h.close())
		} else if err != nil {
			log.Printf("%s is left alone: %v", file.Name(), err)
		}
	}
	return h, nil
}

func (h *hall) reopen(path string) error {
	file, err := match.OpenFile(path)
	if err != nil {
		return err
	}
	name, err := match.GameOf(file)
	var f fight
	if g, ok := games[name]; ok {
		f, err = g.open(file)
	} else if err == nil {
		err = match.ErrGame
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	if file.Torn() {
		log.Printf("%s: the last entry was cut short, and is left out", path)
	}
	h.add(f, file, path)
	return nil
}

func (h *hall) add(f fight, file *match.File, path string) {
	t := &table{fight: f, file: file, path: path, wake: make(chan struct{}, 1), watchers: map[chan struct{}]bool{}}
	t.ctx, t.stop = context.WithCancel(context.Background())
	go t.run(&h.solver)
	h.tables[t] = true
	for seat, key := range f.about().Keys {
		h.seats[key] = place{t, seat}
	}
}

// create makes a table, and returns the keys of its seats.
func (h *hall) create(o order) (map[int]string, error) {
	g, ok := games[o.Game]
	if !ok {
		return nil, fmt.Errorf("%w: %.20q", match.ErrGame, o.Game)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.tables) >= h.most {
		return nil, fmt.Errorf("%w: all %d tables are in use, until a referee closes one", errFull, h.most)
	}
	keys := map[int]string{0: rand.Text(), match.Referee: rand.Text(), match.Spectator: rand.Text()}
	if !o.Computer {
		keys[1] = rand.Text()
	}
	path := filepath.Join(h.dir, rand.Text()+".jsonl")
	file, err := match.CreateFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	f, err := g.start(o, note{Keys: keys, Computer: o.Computer}, file)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	h.add(f, file, path)
	return keys, nil
}

func (h *hall) find(key string) (place, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p, ok := h.seats[key]
	if !ok {
		return p, errNoSeat
	}
	return p, nil
}

// retire closes a table for good. Its log stays, under a name that is not reopened.
func (h *hall) retire(t *table) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.tables[t] {
		return errNoSeat
	}
	if err := errors.Join(h.remove(t), os.Rename(t.path, t.path+".closed")); err != nil {
		return fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	return nil
}

func (h *hall) remove(t *table) error {
	delete(h.tables, t)
	for _, key := range t.about().Keys {
		delete(h.seats, key)
	}
	t.stop()
	return t.file.Close()
}

func (h *hall) close() (err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for t := range h.tables {
		err = errors.Join(err, h.remove(t))
	}
	return err
}
