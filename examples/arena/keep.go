package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A partyFile is where a party is to be kept.
type partyFile struct {
	path string
	was  []byte // what it held when it was reserved
	mode fs.FileMode
}

// reserve refuses, before the fight, a file that could not be written, that is the fight's log, or that holds
// anything but a party. With no path it returns nil.
func reserve(path, log string) (*partyFile, error) {
	if path == "" {
		return nil, nil //nolint:nilnil // there is nothing to keep
	}
	f := &partyFile{path: resolved(path), mode: 0o600}
	if log != "" && f.path == resolved(log) {
		return nil, misuse("%s cannot be both the party's file and the fight's log", path)
	}
	info, err := os.Stat(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	default:
		f.mode = info.Mode().Perm()
		if err := f.read(); err != nil {
			return nil, err
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(f.path), ".party-*")
	if err != nil {
		return nil, fmt.Errorf("%s cannot be written: %w", path, errors.Unwrap(err))
	}
	return f, errors.Join(draft.Close(), os.Remove(draft.Name()))
}

// resolved returns a path with no links in it, as far as it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path) // if this fails, so does opening it
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		return target
	}
	folder, err := filepath.EvalSymlinks(filepath.Dir(path))
	if err != nil {
		return path
	}
	return filepath.Join(folder, filepath.Base(path))
}

func (f *partyFile) read() error {
	file, err := os.OpenFile(f.path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	f.was, err = io.ReadAll(io.LimitReader(file, statblock.MaxFile+1))
	if err := errors.Join(err, file.Close()); err != nil || len(f.was) == 0 {
		return err
	}
	_, err = readParty(f.path)
	return err
}

// keep writes the first side of a fight that has ended.
func (f *partyFile) keep(c *console, m *host.Match) error {
	if f == nil {
		return nil
	}
	v, err := m.Brief(match.Referee, math.MaxInt)
	if err != nil {
		return err
	}
	if !v.Result.Over() {
		c.warn("The fight has not ended, so %s is left as it was.", f.path)
		return nil
	}
	party, err := m.Sheets(dice.First)
	if err != nil {
		return err
	}
	return f.write(party)
}

// write replaces the file in one step, so that a crash leaves either the old party or the new. If another
// run has changed the file meanwhile, the party stays beside it under another name, which the error gives.
func (f *partyFile) write(party []host.Sheet) error {
	folder, name := filepath.Split(f.path)
	extension := filepath.Ext(name)
	draft, err := os.CreateTemp(folder, strings.TrimSuffix(name, extension)+"-*"+extension)
	if err != nil {
		return err
	}
	err = errors.Join(host.WriteParty(draft, party), draft.Chmod(f.mode), draft.Sync(), draft.Close())
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	defer syncFolder(folder)

	if err := f.replaceWith(draft.Name()); err != nil {
		return fmt.Errorf("%w; this party is in %s", err, draft.Name())
	}
	return nil
}

// replaceWith puts a draft in the file's place, unless the file has changed. A lock file keeps another
// run from coming between the look and the change.
func (f *partyFile) replaceWith(draft string) error {
	lock, err := os.OpenFile(f.path+".lock", os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("another run is changing %[1]s (if none is, remove %[1]s.lock)", f.path)
	}
	if err != nil {
		return err
	}
	defer func() { _, _ = lock.Close(), os.Remove(lock.Name()) }() // the next run says so if it is left

	now, _ := os.ReadFile(f.path) // one that is not there holds nothing
	if !bytes.Equal(now, f.was) {
		return fmt.Errorf("%s has been changed meanwhile, and is left so", f.path)
	}
	return os.Rename(draft, f.path)
}

// syncFolder makes a new name outlast a crash, where the system can.
func syncFolder(path string) {
	folder, err := os.Open(path)
	if err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
