package main

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"path/filepath"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// maxWatchers is how many streams each link may have open.
const maxWatchers = 50

// A table is a match and the pages that are watching it.
type table struct {
	match       *host.Match
	note        note
	file        *match.File
	path        string
	ctx         context.Context // done once the table is closed or asleep
	stop        context.CancelFunc
	move, think chan struct{} // wake the computer, and the odds
	commands    sync.Mutex    // held by a command, and by the computer while it plays

	earlier []string // the paths of logs that can still be read

	mu      sync.Mutex
	version int64 // changes with anything that a page shows

	stories  map[int]*story // by seat
	chart    []*chance      // by round
	odds     weighing
	camp     camp
	watchers map[chan struct{}]int // to their seats
}

// now returns the referee's view, with no history.
func (t *table) now() (host.View, error) { return t.match.Brief(match.Referee, math.MaxInt) }

// name tells this fight from any other that a link has led to.
func (t *table) name() string {
	v := fnv.New64a()
	_, _ = fmt.Fprint(v, filepath.Base(t.path))
	return fmt.Sprintf("%x", v.Sum64())
}

func (t *table) close() error {
	t.stop()
	return t.file.Close()
}

func seatOf(v host.View, fighter int) int {
	return slices.IndexFunc(v.Seats, func(s match.Seat) bool { return slices.Contains(s.Fighters, fighter) })
}

// forced reports whether a question has only one answer.
func forced(q host.Question) bool { return q.Kind == match.Choice && len(q.Offers) == 1 }

// allForced reports whether nobody who is awaited has a choice. Until then the table answers for none of
// them, so that Undo takes such answers back with their round.
func (t *table) allForced(v host.View) bool {
	hasChoice := func(q host.Question) bool {
		described, _ := t.match.Describe(match.Referee, q.ID) // if it has gone, there is nothing to answer
		return !forced(described)
	}
	return len(v.Questions) > 0 && !slices.ContainsFunc(v.Questions, hasChoice)
}

func (t *table) tag() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return fmt.Sprintf(`"%x"`, t.version)
}

// nudge sends a signal unless one is already waiting.
func nudge(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// playForced makes the computer's moves, and any for which there is no other choice.
func (t *table) playForced() error {
	defer nudge(t.think)
	t.warmUp()
	t.commands.Lock()
	defer t.commands.Unlock()
	start, err := t.now()
	if err != nil || t.ctx.Err() != nil {
		return err
	}
	for seen := start.Latest; ; {
		if t.note.Computer {
			err = t.match.Play(t.note.band())
		}
		v, failed := t.now()
		if v.Latest != seen {
			seen = v.Latest
			t.changed()
		}
		if err := errors.Join(err, failed); err != nil {
			return err
		}
		if !t.allForced(v) || v.Rounds > start.Rounds+1 {
			return nil
		}
		q := v.Questions[0]
		if err := t.match.Answer(q.Seat, q.ID, q.Offers[0].Text); err != nil {
			return err
		}
	}
}

// warmUp has the computer learn the fight, if it has yet to, while people can still answer.
func (t *table) warmUp() {
	v, _ := t.now() // playForced meets any error again
	for _, q := range v.Questions {
		if t.note.Computer && q.Seat == t.note.band() {
			_, _ = t.match.Suggest(dice.NewSeeded(0), q.ID, host.Best)
			return
		}
	}
}

// overtaken reports whether a call failed because someone else got there first.
func overtaken(err error) bool {
	return errors.Is(err, match.ErrAnswered) || errors.Is(err, match.ErrStale)
}

// played notes that a person has done something.
func (t *table) played() {
	t.changed()
	nudge(t.move)
}

func (t *table) changed() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.version++
	for c := range t.watchers {
		nudge(c)
	}
}

// watch returns a channel that signals now and after each change, until leave is called.
func (t *table) watch(seat int) (changes chan struct{}, leave func(), err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	alike := 0
	for _, other := range t.watchers {
		if other == seat {
			alike++
		}
	}
	if alike >= maxWatchers {
		return nil, nil, fmt.Errorf("%w: this link has %d streams open", errFull, maxWatchers)
	}
	changes = make(chan struct{}, 1)
	t.watchers[changes] = seat
	nudge(changes)
	nudge(t.move)
	return changes, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.watchers, changes)
	}, nil
}
