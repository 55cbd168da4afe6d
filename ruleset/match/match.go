package match

import (
	"cmp"
	"fmt"
	"sync"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Limits of a match. Past one, the error is a [ruleset.ErrLimit].
const (
	MaxFighters = 100
	MaxEntry    = 4 << 20  // bytes
	MaxLog      = 64 << 20 // bytes, counting a line end for each entry
)

// Options are the settings of a new match. All may be left zero.
type Options struct {
	// Seats says who runs which fighters. If none names any, seat 0 runs the first
	// side and seat 1 the second.
	Seats []Seat
	// Seed makes the dice repeatable. Without it nobody can predict them.
	Seed *dice.Seeded
	// Store keeps the log, and must be empty. Without it the match is in memory only.
	Store Store
	// Note is text that the host wants back after a restart.
	Note string
	// Hidden lists the fighters whose numbers are hidden: see [Match.Hide].
	Hidden []int
}

// A Match is a fight in progress, or over. It is safe for concurrent use. Each
// method that changes it returns the new entry, as the caller's seat may see it.
type Match[S, C, O any] struct {
	writing sync.Mutex   // held for a whole change, through its write to the store
	mu      sync.RWMutex // held to read the rest, or by that writer to alter it

	game  Game[S, C, O]
	store Store
	log   [][]byte // kept as written, so that no caller shares memory with the match
	size  int

	// What the log adds up to.
	seats   []Seat
	seed    *dice.Seeded
	note    string
	state   S
	stateAt int // the entry that holds it
	result  ruleset.Result
	rounds  int
	moved   int // the last entry that gave a state or began a round
	undos   []undo
	open    []Question
	asked   map[string]asked
	round   round[C]
	format  int
	hidden  []int
	names   map[int]string // of all who have been in the roster
	whats   map[int]string // by entry: what an Undo of it takes back
	undone  map[int]bool
	memo    *memo[C]
}

func blank[S, C, O any](g Game[S, C, O]) *Match[S, C, O] {
	return &Match[S, C, O]{game: g, asked: map[string]asked{}, names: map[int]string{}, whats: map[int]string{}, undone: map[int]bool{}}
}

// New starts a match.
func New[S, C, O any](g Game[S, C, O], start S, o Options) (*Match[S, C, O], error) {
	if err := checkGame(g); err != nil {
		return nil, err
	}
	m := blank(g)
	m.store = o.Store
	e, err := m.begin(start, o)
	if err != nil {
		return nil, err
	}
	if o.Store != nil {
		log, err := entriesOf(o.Store)
		if err != nil {
			return nil, err
		}
		if len(log) > 0 {
			return nil, fmt.Errorf("%w: it holds another fight", ErrStore)
		}
	}
	if _, err := m.commit(e); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Match[S, C, O]) begin(start S, o Options) (*Entry[S, C, O], error) {
	roster := m.game.Roster(start)
	e := m.entry(Start, Referee)
	e.Game = m.game.Name()
	e.Seats = seatSides(o.Seats, roster)
	e.Seed = o.Seed
	e.Note = o.Note
	var err error
	if len(o.Hidden) > 0 {
		e.Hidden, err = m.hiding(roster, o.Hidden, true)
	}
	if err != nil {
		return nil, err
	}
	e.Rules, err = saveRules(m.game)
	if err := cmp.Or(err, checkSeats(e.Seats, roster)); err != nil {
		return nil, err
	}
	for _, member := range roster {
		if err := member.Character.Validate(); err != nil {
			return nil, err
		}
	}
	switch {
	case !utf8.ValidString(o.Note):
		return nil, fmt.Errorf("%w: the note is not UTF-8", ruleset.ErrState)
	case m.game.Result(start).Over():
		return nil, ruleset.ErrOver
	}
	m.arrive(e, start, ruleset.Result{})
	return e, m.rehearse(start, e.Asks)
}

// Game returns the game, with the rules that the match is played by.
func (m *Match[S, C, O]) Game() Game[S, C, O] {
	if m == nil {
		return nil
	}
	return m.game
}

func (m *Match[S, C, O]) entry(kind Kind, by int) *Entry[S, C, O] {
	return &Entry[S, C, O]{N: len(m.log) + 1, Kind: kind, By: by, Rounds: m.rounds}
}
