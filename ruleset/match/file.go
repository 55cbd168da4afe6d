package match

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"example.com/riposte/ruleset"
)

// A File is a [Store] with one entry on each line. It is safe for concurrent use.
type File struct {
	mu      sync.Mutex
	file    *os.File
	created bool
	count   int
	size    int64 // of the whole entries
	unended bool  // the last of them lacks its line end
	torn    bool  // an entry cut short follows them
	failed  bool  // a failed write may have left something there
}

// CreateFile makes a log that only its owner can read, and holds it against other
// writers until it is closed. If the path exists, the error is an [fs.ErrExist].
func CreateFile(path string) (*File, error) {
	file, err := openLocked(path, true)
	if err != nil {
		return nil, err
	}
	return &File{file: file, created: true}, nil
}

// OpenFile opens a log to go on with, and holds it against other writers until it
// is closed or the program ends. If one holds it already, the error is [ErrLocked].
// Where files cannot be locked, as under js/wasm, it is [errors.ErrUnsupported].
func OpenFile(path string) (*File, error) {
	return scan(path, func(path string) (*os.File, error) { return openLocked(path, false) })
}

// ReadFile opens a log only to read it, even while another program writes it.
func ReadFile(path string) (*File, error) { return scan(path, os.Open) }

func scan(path string, open func(string) (*os.File, error)) (*File, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("%w: not a file", ErrCorrupt)}
	case info.Size() > MaxLog:
		return nil, &fs.PathError{Op: "open", Path: path, Err: fmt.Errorf("%w of %d bytes for a log", ruleset.ErrLimit, MaxLog)}
	}
	file, err := open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxLog))
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	f := &File{file: file}
	last := bytes.LastIndexByte(data, '\n') + 1
	if f.torn = isTorn(data[last:]); f.torn {
		data = data[:last]
	}
	f.count, f.size, f.unended = len(split(data)), int64(len(data)), len(data) > last
	return f, nil
}

// isTorn reports whether what follows the last line end is an entry cut short.
// Anything else is left to be refused, so that no other text is ever cut off.
func isTorn(tail []byte) bool {
	const opening = `{"n":`
	text := bytes.TrimRight(tail, "\x00") // some file systems leave zeros
	return len(tail) > 0 && !json.Valid(tail) && bytes.HasPrefix([]byte(opening), text[:min(len(text), len(opening))])
}

func split(data []byte) (entries [][]byte) {
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			entries = append(entries, line)
		}
	}
	return entries
}

// Torn reports whether the file ends in an entry that a crash cut short. That entry
// was never acknowledged. It is left out of Entries, and the next Append replaces it.
func (f *File) Torn() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.torn
}

// Entries implements [Store].
func (f *File) Entries() ([][]byte, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	data := make([]byte, f.size)
	if _, err := f.file.ReadAt(data, 0); err != nil {
		return nil, err
	}
	return split(data), nil
}

// Append implements [Store]. It syncs the file before it returns.
func (f *File) Append(n int, entry []byte) error {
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
	f.count, f.size, f.unended, f.torn, f.failed = n, f.size+int64(len(line)), false, false, false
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
	return f.file.Sync()
}

// Close lets others write the log. A new file that got no entry is removed.
func (f *File) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.file.Close(); err != nil || !f.created || f.count > 0 {
		return err
	}
	return os.Remove(f.file.Name())
}
