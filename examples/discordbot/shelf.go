package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"example.com/riposte/ruleset/match"
)

const maxChallenges, challengeLasts = 1000, 24 * time.Hour

var errNoDuel = errors.New("that duel is not open")

// A shelf keeps each duel as a match log, named by the id of its challenge. A log
// is open only while a press is handled, so a restart has nothing to restore.
type shelf struct {
	duels, challenges string // folders: accepting a challenge moves its log
	locks             [61]sync.Mutex
}

func newShelf(dir string) (*shelf, error) {
	s := &shelf{duels: dir, challenges: filepath.Join(dir, "challenges")}
	return s, os.MkdirAll(s.challenges, 0o700)
}

// locked calls use with a key's file name, and no other call for that key meanwhile.
func (s *shelf) locked(key string, use func(name string) error) error {
	id, err := strconv.ParseUint(key, 10, 64) // so that no key is a path
	if err != nil {
		return errNoDuel
	}
	lock := &s.locks[id%uint64(len(s.locks))]
	lock.Lock()
	defer lock.Unlock()
	return use(key + ".jsonl")
}

func stored(err error) error {
	if err != nil {
		return fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	return nil
}

// propose files a challenge, and drops those that have lapsed.
func (s *shelf) propose(key string, start func(match.Store) error) error {
	waiting, err := os.ReadDir(s.challenges)
	open := len(waiting)
	for _, file := range waiting {
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > challengeLasts && os.Remove(filepath.Join(s.challenges, file.Name())) == nil {
			open--
		}
	}
	if err != nil {
		return stored(err)
	} else if open >= maxChallenges {
		return fmt.Errorf("%d challenges are waiting already", open)
	}
	return s.locked(key, func(name string) error {
		log, err := match.CreateFile(filepath.Join(s.challenges, name))
		if err != nil {
			return stored(err)
		}
		return errors.Join(start(log), stored(log.Close()))
	})
}

// settle accepts or drops a challenge, if allow agrees.
func (s *shelf) settle(key string, accept bool, allow func(fight) error) error {
	return s.locked(key, func(name string) error {
		path := filepath.Join(s.challenges, name)
		if err := withFight(path, allow); err != nil {
			return err
		}
		if accept {
			return stored(os.Rename(path, filepath.Join(s.duels, name)))
		}
		return stored(os.Remove(path))
	})
}

func (s *shelf) use(key string, use func(fight) error) error {
	return s.locked(key, func(name string) error { return withFight(filepath.Join(s.duels, name), use) })
}

func withFight(path string, use func(fight) error) (err error) {
	log, err := match.OpenFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return errNoDuel
	} else if err != nil {
		return stored(err)
	}
	defer func() { err = errors.Join(err, stored(log.Close())) }()
	name, err := match.GameOf(log)
	g, known := games[name]
	if !known {
		return stored(errors.Join(err, match.ErrGame))
	}
	f, err := g.open(log)
	if err != nil {
		return err
	}
	return use(f)
}
