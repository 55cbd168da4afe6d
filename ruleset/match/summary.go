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
// bear on it, and checks far less than opening it does.
func Summarize(store Store) (Summary, error) {
	log, err := Entries(store)
	if err != nil {
		return Summary{}, err
	}
	game, _, err := GameOf(log)
	if err != nil {
		return Summary{}, err
	}
	s := Summary{Game: game, Latest: len(log), Awaited: []int{}}
	var asked, settled, seated bool // the entries so far tell all that is open, the result, and the seats
	answered := map[string]bool{}
	for n := len(log); n > 0; n-- {
		line := log[n-1]
		if settled && n > 1 && (seated || !bytes.Contains(line, []byte(`"seats"`))) {
			continue
		}
		var e glance
		if err := json.Unmarshal(line, &e); err != nil {
			return Summary{}, Unreadable(n, line, err)
		}
		if n == len(log) {
			s.Rounds = e.Rounds
		}
		s.Note = e.Note // the first entry's, which is read last
		if !asked {
			asked = s.await(&e, answered)
		}
		if !settled && (e.State != nil || e.Kind == Undo) {
			s.Result = e.Result
			settled = true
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
	Note     string
	Question string
	State    json.RawMessage
	Result   ruleset.Result
	Rounds   int
	Asks     []struct {
		ID   string
		Seat int
	}
}

// await takes in an entry, going backward, and reports whether earlier ones can have
// no question that is still open.
func (s *Summary) await(e *glance, answered map[string]bool) bool {
	for _, q := range e.Asks {
		if !answered[q.ID] {
			s.Awaited = append(s.Awaited, q.Seat)
		}
	}
	answered[e.Question] = true
	return e.State != nil || e.Kind == Undo || e.Asks != nil && e.Kind != Withdrawal
}
