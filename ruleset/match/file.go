package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"example.com/riposte/ruleset"
)

// A File is a [Store] with one entry on each line. It is safe for concurrent use.
type File struct {
	mu      sync.Mutex
	file    *os.File
	path    string // absolute, since the program may change its folder
	created bool
	locked  bool
	count   int
	size    int64 // of the whole entries
	unended bool  // the last of them lacks its line end
	torn    bool  // an entry cut short follows them
	failed  bool  // a failed write may have left something there
}

// CreateFile makes a log, and holds it against other writers until it is closed. Only
// its owner can read it, except on Windows, where it has the permissions of its folder.
// If the path exists, the error is an [fs.ErrExist].
func CreateFile(path string) (*File, error) {
	file, err := openLocked(path, true)
	if err != nil {
		return nil, err
	}
	return &File{file: file, path: absolute(path), created: true, locked: true}, nil
}

// OpenFile opens a log to go on with, and holds it against other writers until it
// is closed or the program ends. If one holds it already, the error is [ErrLocked].
//
// Files cannot be locked under js/wasm, wasip1, Plan 9, Solaris or AIX. There, this and
// [CreateFile] return an [errors.ErrUnsupported].
func OpenFile(path string) (*File, error) {
	return scan(path, true)
}

// ReadFile opens a log only to read it, even while another program writes it.
// A match's Refresh then takes in what is new.
func ReadFile(path string) (*File, error) { return scan(path, false) }

func scan(path string, lock bool) (*File, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("%w: not a file", ErrCorrupt)}
	case info.Size() > MaxLog:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("%w of %d bytes for a log", ruleset.ErrLimit, MaxLog)}
	}
	open := os.Open
	if lock {
		open = func(path string) (*os.File, error) { return openLocked(path, false) }
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, path: absolute(path), locked: lock}
	if _, err := f.measure(); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// measure reads the file as it is now, and returns its whole entries.
func (f *File) measure() ([][]byte, error) {
	info, err := f.file.Stat()
	if err != nil {
		return nil, err
	}
	data := make([]byte, min(info.Size(), MaxLog))
	n, err := f.file.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) { // a writer may have cut a torn entry off meanwhile
		return nil, err
	}
	data = data[:n]
	last := bytes.LastIndexByte(data, '\n') + 1
	f.torn = isTorn(data[last:], last > 0)
	if last > 0 && last == len(data) { // the line end may have reached the disk before the rest
		start := bytes.LastIndexByte(data[:last-1], '\n') + 1
		if start > 0 && bytes.IndexByte(data[start:], 0) >= 0 {
			f.torn = true
			last = start
		}
	}
	if f.torn {
		data = data[:last]
	}
	entries, err := split(data)
	f.count = len(entries)
	f.size = int64(len(data))
	f.unended = len(data) > last
	return entries, err
}

func absolute(path string) string {
	whole, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return whole
}

// isTorn reports whether what follows the last line end is an entry cut short. After a whole entry
// that may be any bytes, since a crash can leave zeros or old data. A file with no whole entry must
// begin as a log does, so that no other text is ever cut off.
func isTorn(tail []byte, follows bool) bool {
	const opening = `{"n":`
	text := bytes.Trim(tail, "\x00")
	begun := bytes.HasPrefix([]byte(opening), text[:min(len(text), len(opening))])
	return len(bytes.TrimSpace(tail)) > 0 && !json.Valid(tail) && (follows || begun)
}

func split(data []byte) (entries [][]byte, err error) {
	if bytes.Count(data, []byte("\n")) > maxEntries {
		return nil, fmt.Errorf("the file is %w of %d lines for a log", ruleset.ErrLimit, maxEntries)
	}
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			entries = append(entries, line)
		}
	}
	return entries, nil
}

// Torn reports whether the file ends in an entry that a crash cut short. That entry
// was never acknowledged. It is left out of Entries, and the next Append replaces it.
func (f *File) Torn() bool {
	if f.unopened() {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.torn
}

// Entries implements [Store].
func (f *File) Entries() ([][]byte, error) {
	if f.unopened() {
		return nil, errNoFile
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.locked {
		return f.measure() // another program may have written more
	}

	data := make([]byte, f.size)
	if _, err := f.file.ReadAt(data, 0); err != nil {
		return nil, err
	}
	return split(data)
}

// Append implements [Store]. It syncs the file before it returns.
func (f *File) Append(n int, entry []byte) error {
	if f.unopened() {
		return errNoFile
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if n != f.count+1 || bytes.ContainsRune(entry, '\n') {
		return fmt.Errorf("entry %d is not one line that follows the %d in the file", n, f.count)
	}
	line := fmt.Appendf(nil, "%s\n", entry)
	if f.unended {
		line = append([]byte("\n"), line...)
	}
	if err := f.write(line); err != nil {
		f.failed = f.file.Truncate(f.size) != nil
		return err
	}
	f.count = n
	f.size += int64(len(line))
	f.unended = false
	f.torn = false
	f.failed = false
	return nil
}

func (f *File) write(line []byte) error {
	if f.torn || f.failed {
		if err := f.file.Truncate(f.size); err != nil {
			return err
		}
	}
	if _, err := f.file.WriteAt(line, f.size); err != nil {
		return err
	}
	if err := f.file.Sync(); err != nil {
		return err
	}
	return f.inPlace()
}

// inPlace returns an error if the log's path no longer leads to the open file, as after
// a sync tool has put a copy there. What is written then would be lost.
func (f *File) inPlace() error {
	open, err := f.file.Stat()
	if err != nil {
		return err
	}
	named, err := os.Stat(f.path)
	if err != nil || !os.SameFile(open, named) {
		return &fs.PathError{Op: "write", Path: f.path, Err: errReplaced}
	}
	return nil
}

var (
	errReplaced = errors.New("the log was replaced, moved or removed while it was open")
	errNoFile   = fmt.Errorf("%w: this File was never opened", fs.ErrInvalid)
)

func (f *File) unopened() bool { return f == nil || f.file == nil }

// Close lets others write the log. A new file that got no entry is removed.
func (f *File) Close() error {
	if f.unopened() {
		return errNoFile
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	unused := f.created && f.count == 0 && f.inPlace() == nil
	if f.locked {
		unlock(f.file)
	}
	err := f.file.Close()
	if err != nil || !unused {
		return err
	}
	return os.Remove(f.path)
}
