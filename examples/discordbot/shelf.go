package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/riposte/ruleset/match"
)

const (
	maxChallenges  = 5  // that one member may have waiting
	maxDuels       = 20 // past which a member can make no challenge
	challengeLasts = 24 * time.Hour
	quiet          = 24 * time.Hour // with no move, after which a duel can be claimed
)

var errNoDuel = errors.New("that duel is not open")

// A shelf keeps each duel as a match log, named by the id of its challenge. A log is open
// only while a press is handled. It moves from folder to folder as the duel goes on.
type shelf struct {
	challenges, duels, finished string
	characters                  string
	keeping                     sync.Mutex // held to change a character
	locks                       [61]sync.Mutex

	mu   sync.Mutex
	open map[string]listing // by key
}

// A listing is a challenge or a duel that is not finished.
type listing struct {
	users    [2]string
	server   string // empty if it is not known
	accepted bool
	made     time.Time
}

func newShelf(dir string) (*shelf, error) {
	s := &shelf{duels: dir, challenges: filepath.Join(dir, "challenges"), finished: filepath.Join(dir, "finished"), open: map[string]listing{}}
	s.characters = filepath.Join(dir, "characters")
	err := errors.Join(os.MkdirAll(s.characters, 0o700), os.MkdirAll(s.challenges, 0o700), os.MkdirAll(s.finished, 0o700))
	for _, folder := range []string{s.challenges, s.duels} {
		files, failed := os.ReadDir(folder)
		err = errors.Join(err, failed)
		for _, file := range files {
			key, isLog := strings.CutSuffix(file.Name(), ".jsonl")
			if !isLog {
				continue
			}
			if err := s.index(folder, key); err != nil {
				log.Printf("%s is left alone: %v", file.Name(), err)
			}
		}
	}
	return s, err
}

func pathOf(folder, key string) string { return filepath.Join(folder, key+".jsonl") }

// index lists a saved log, or clears it away if its duel is over.
func (s *shelf) index(folder, key string) error {
	info, err := os.Stat(pathOf(folder, key))
	if err != nil {
		return err
	}
	file, err := match.ReadFile(pathOf(folder, key))
	if err != nil {
		return err
	}
	summary, err := match.Summarize(file)
	err = errors.Join(err, file.Close())
	switch {
	case err != nil:
		return err
	case len(summary.Seats) != 2:
		return errNoDuel
	case summary.Result.Over():
		return s.finish(folder, key)
	}
	users := [2]string{summary.Seats[0].Name, summary.Seats[1].Name}
	s.open[key] = listing{users, noteOf(summary.Note).Server, folder == s.duels, info.ModTime()}
	return nil
}

func move(key, from, to string) error { return stored(rename(pathOf(from, key), pathOf(to, key))) }

// rename renames a file, and syncs its new folder so that a crash cannot undo that.
func rename(from, to string) error {
	err := os.Rename(from, to)
	if err != nil || runtime.GOOS == "windows" { // which cannot sync a folder
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}

func stored(err error) error {
	if err != nil {
		return fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	return nil
}

// locked calls use, and no other call for that key meanwhile.
func (s *shelf) locked(key string, use func() error) error {
	id, err := strconv.ParseUint(key, 10, 64) // so that no key is a path
	if err != nil {
		return errNoDuel
	}
	lock := &s.locks[id%uint64(len(s.locks))]
	lock.Lock()
	defer lock.Unlock()
	return use()
}

func (s *shelf) find(key string) (listing, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lapse()
	l, known := s.open[key]
	return l, known
}

// lapse drops the challenges that have waited too long.
func (s *shelf) lapse() {
	for key, l := range s.open {
		if !l.accepted && time.Since(l.made) > challengeLasts {
			delete(s.open, key)
			_ = os.Remove(pathOf(s.challenges, key)) // if it stays, it lapses again after a restart
		}
	}
}

func (s *shelf) list(key string, l *listing) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if l == nil {
		delete(s.open, key)
	} else {
		s.open[key] = *l
	}
}

// of returns the keys of a member's duels and challenges in a server.
func (s *shelf) of(user, server string) (keys []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lapse()
	for key, l := range s.open {
		if slices.Contains(l.users[:], user) && (l.server == server || l.server == "") {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// reserve lists a challenge, if its maker is within their limits.
func (s *shelf) reserve(key string, l listing) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lapse()
	var waiting, fought int
	for _, other := range s.open {
		if other.accepted && slices.Contains(other.users[:], l.users[0]) {
			fought++
		} else if !other.accepted && other.users[0] == l.users[0] {
			waiting++
		}
	}
	_, taken := s.open[key]
	switch {
	case taken:
		return errors.New("that challenge has been made")
	case waiting >= maxChallenges || fought >= maxDuels:
		return fmt.Errorf("you may have %d challenges waiting and %d duels open; /duels lists yours", maxChallenges, maxDuels)
	}
	l.made = time.Now()
	s.open[key] = l
	return nil
}

// propose files a challenge.
func (s *shelf) propose(key string, l listing, start func(match.Store) error) error {
	return s.locked(key, func() error {
		if err := s.reserve(key, l); err != nil {
			return err
		}
		err := create(pathOf(s.challenges, key), start)
		if err != nil {
			s.list(key, nil)
		}
		return err
	})
}

func create(path string, start func(match.Store) error) error {
	file, err := match.CreateFile(path)
	if err != nil {
		return stored(err)
	}
	return errors.Join(start(file), stored(file.Close()))
}

// accept makes a challenge a duel, if allow agrees. It may give a function that starts
// the duel afresh.
func (s *shelf) accept(key string, allow func(*duel) (restart func(match.Store) error, err error)) error {
	return s.locked(key, func() error {
		l, known := s.find(key)
		if !known || l.accepted {
			return errNoDuel
		}
		var restart func(match.Store) error
		err := withDuel(pathOf(s.challenges, key), func(d *duel) (err error) {
			restart, err = allow(d)
			return err
		})
		if err == nil && restart == nil {
			err = move(key, s.challenges, s.duels)
		} else if err == nil {
			err = create(pathOf(s.duels, key), restart)
		}
		if err != nil {
			return err
		}
		_ = os.Remove(pathOf(s.challenges, key)) // it may have moved; if it stays, it is never listed
		l.accepted = true
		s.list(key, &l)
		return nil
	})
}

// drop removes a challenge, for either of its two members.
func (s *shelf) drop(key, user string) error {
	return s.locked(key, func() error {
		l, known := s.find(key)
		switch {
		case !known || l.accepted:
			return errNoDuel
		case !slices.Contains(l.users[:], user):
			return errBystander
		}
		s.list(key, nil)
		return stored(os.Remove(pathOf(s.challenges, key)))
	})
}

// use opens a duel, and clears it away if it is then over. A finished one can still be looked at.
func (s *shelf) use(key string, use func(*duel) error) error {
	return s.locked(key, func() error {
		over := false
		err := withDuel(pathOf(s.duels, key), func(d *duel) error {
			defer func() { over = d.Result.Over() }()
			return use(d)
		})
		if errors.Is(err, errNoDuel) {
			return withDuel(pathOf(s.finished, key), use)
		}
		if over {
			s.list(key, nil)
			if err := s.finish(s.duels, key); err != nil {
				log.Print(err) // the result is saved all the same
			}
		}
		return err
	})
}

func withDuel(path string, use func(*duel) error) (err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return errNoDuel
	}
	if err != nil {
		return stored(err)
	}
	file, err := match.OpenFile(path)
	if err != nil {
		return stored(err)
	}
	defer func() { err = errors.Join(err, stored(file.Close())) }()
	d := duel{moved: info.ModTime()}
	d.match, err = games.Open(file)
	if err == nil {
		err = d.look()
	}
	if err != nil {
		return stored(err)
	}
	return use(&d)
}

// finish keeps the characters of a duel that is over, and clears its log away.
func (s *shelf) finish(folder, key string) error {
	if err := withDuel(pathOf(folder, key), s.keepDuelists); err != nil {
		return err
	}
	return move(key, folder, s.finished)
}
