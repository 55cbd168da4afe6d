package match

import (
	"bytes"
	"encoding/json"
	"slices"

	"example.com/riposte/ruleset"
)

// A Summary is how a saved match stands, for a list of them.
type Summary struct {
	Game    string         `json:"game"`
	Seats   []Seat         `json:"seats"`
	Note    string         `json:"-"`       // the host's, and not for players
	Awaited []int          `json:"awaited"` // the seats that have a question open
	Result  ruleset.Result `json:"result"`
	Rounds  int            `json:"rounds"`
	Latest  int            `json:"latest"`
}

// Summarize returns the summary of a log. It needs no game, reads only the entries that
// bear on it, and checks far less than [Open].
func Summarize(store Store) (Summary, error) {
	log, h, err := fetch(store)
	if err != nil {
		return Summary{}, err
	}
	s := Summary{Game: h.Game, Note: h.Note, Seats: h.Seats, Latest: len(log), Awaited: []int{}}
	answered := map[string]bool{}
	var settled, seated bool // the entries so far tell all that is open, and the seats
	for n := len(log); n > 0 && (!settled || !seated); n-- {
		line := log[n-1]
		if settled && (n == 1 || !bytes.Contains(line, []byte(`"seats"`))) {
			continue
		}
		e, err := glanceAt(line)
		if err != nil {
			return Summary{}, &EntryError{n, err}
		}
		if n == len(log) {
			s.Rounds = e.Rounds
		}
		if !settled {
			settled = s.note(&e, answered)
		}
		if e.Seats != nil && !seated {
			s.Seats = e.Seats
			seated = true
		}
	}
	slices.Sort(s.Awaited)
	s.Awaited = slices.Compact(s.Awaited)
	return s, nil
}

// A glance is the part of an entry that a summary needs.
type glance struct {
	Kind     Kind
	Seats    []Seat
	Question string
	State    json.RawMessage
	Result   ruleset.Result
	Rounds   int
	Asks     []Question
}

func glanceAt(line []byte) (e glance, err error) {
	if err := json.Unmarshal(line, &e); err != nil {
		return e, unreadable(line, err)
	}
	return e, nil
}

// note takes in an entry, going backward, and reports whether earlier ones can have
// no question that is still open.
func (s *Summary) note(e *glance, answered map[string]bool) bool {
	for _, q := range e.Asks {
		if !answered[q.ID] {
			s.Awaited = append(s.Awaited, q.Seat)
		}
	}
	answered[e.Question] = true
	s.Result = e.Result
	return e.State != nil || e.Asks != nil && e.Kind != Withdrawal
}
