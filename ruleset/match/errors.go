package match

import (
	"errors"
	"fmt"
)

// Errors to test for with [errors.Is], besides those of the ruleset.
var (
	ErrAnswered  = errors.New("already answered")
	ErrStale     = errors.New("overtaken by events")
	ErrQuestion  = errors.New("no such question")
	ErrSeat      = errors.New("wrong seat")
	ErrMidRound  = errors.New("a round is being played")
	ErrNoUndo    = errors.New("nothing to undo")
	ErrGame      = errors.New("wrong game")
	ErrStore     = errors.New("the log's store failed")
	ErrConflict  = errors.New("another writer got there first; nothing was played, and the match has caught up")
	ErrLocked    = errors.New("the log is in use by another writer")
	ErrCorrupt   = errors.New("corrupt log")
	ErrNewer     = errors.New("the log is from a newer version")
	ErrDisagrees = errors.New("the log disagrees with the rules")
)

// An EntryError is a fault in one entry of a log.
type EntryError struct {
	N   int // from 1; in a File, the line
	Err error
}

// Error implements error.
func (e *EntryError) Error() string { return fmt.Sprintf("entry %d: %v", e.N, e.Err) }

// Unwrap returns the cause.
func (e *EntryError) Unwrap() error { return e.Err }
