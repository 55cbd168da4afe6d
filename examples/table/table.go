package main

import (
	"context"
	"fmt"
	"log"
	"sync"

	"example.com/riposte/ruleset/match"
)

const maxWatchers = 50

// A table is a fight and the pages that are watching it.
type table struct {
	fight
	file *match.File
	path string
	ctx  context.Context // done once the table is closed
	stop context.CancelFunc
	wake chan struct{}

	mu       sync.Mutex
	watchers map[chan struct{}]bool
}

// nudge sends a signal unless one is already waiting.
func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (t *table) run(s *solver) {
	for {
		select {
		case <-t.ctx.Done():
			return
		case <-t.wake:
		}
		if err := t.think(t.ctx, s, t.changed); err != nil && t.ctx.Err() == nil {
			log.Printf("%s: %v", t.path, err)
		}
	}
}

func (t *table) changed() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for c := range t.watchers {
		nudge(c)
	}
}

// watch returns a channel that signals now and after each change, until leave is called.
func (t *table) watch() (changes chan struct{}, leave func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.watchers) >= maxWatchers {
		return nil, nil, fmt.Errorf("%w: %d pages are watching this table", errFull, maxWatchers)
	}
	changes = make(chan struct{}, 1)
	t.watchers[changes] = true
	nudge(changes)
	nudge(t.wake)
	return changes, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.watchers, changes)
	}, nil
}
