package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A fight is a match with its types hidden from the server.
type fight interface {
	about() note
	view(seat int) (view, error)
	do(seat int, c command) error
	// think makes the computer's moves and works out the chart. It calls changed
	// after each step, and is called from one goroutine at a time.
	think(ctx context.Context, s *solver, changed func()) error
}

// A note is what the match keeps for the server across a restart.
type note struct {
	Keys     map[int]string `json:"keys"` // by seat: the secret part of its link
	Computer bool           `json:"computer"`
	Blocks   [2]string      `json:"blocks"`
	Assumed  [2][]string    `json:"assumed"`
}

type typedFight[S, C comparable, O any] struct {
	match *match.Match[S, C, O]
	note  note

	mu      sync.Mutex
	seen    int // the last entry that log and states account for
	log     []line
	states  []S           // after each round that was not undone, from the start
	chances map[S]*chance // nil for a state that cannot be solved
}

func newFight[S, C comparable, O any](m *match.Match[S, C, O]) (fight, error) {
	f := &typedFight[S, C, O]{match: m, chances: map[S]*chance{}}
	v, err := m.View(match.Referee, match.MaxLog)
	if err == nil {
		err = json.Unmarshal([]byte(v.Note), &f.note)
	}
	if err != nil || len(f.note.Keys) == 0 || len(v.Seats) != 2 {
		return nil, errors.Join(errors.New("not the log of a table"), err)
	}
	return f, nil
}

func (f *typedFight[S, C, O]) about() note { return f.note }

// A command is a request to change the fight. Do says which of the rest count.
type command struct {
	Do       string         `json:"do"`
	Question string         `json:"question"` // answer
	Text     string         `json:"text"`
	Seat     int            `json:"seat"`   // correct, dice
	Change   correction     `json:"change"` // correct
	On       bool           `json:"on"`     // dice
	Seen     int            `json:"seen"`   // undo
	Ending   ruleset.Ending `json:"ending"` // end
	By       dice.Side      `json:"by"`
}

// A correction holds only what the referee changed.
type correction struct {
	HP, STR, DEX, WIL  *ruleset.Score
	Armor              *int
	Status             *ruleset.Status
	Impaired, Enhanced *bool
}

func (x correction) apply(c *ruleset.Character) {
	set(&c.HP, x.HP)
	set(&c.STR, x.STR)
	set(&c.DEX, x.DEX)
	set(&c.WIL, x.WIL)
	set(&c.Armor, x.Armor)
	set(&c.Status, x.Status)
	set(&c.Impaired, x.Impaired)
	set(&c.Enhanced, x.Enhanced)
}

func set[T any](field, to *T) {
	if to != nil {
		*field = *to
	}
}

func (f *typedFight[S, C, O]) do(seat int, c command) (err error) {
	switch {
	case c.Do == "answer":
		_, err = f.match.Answer(seat, c.Question, c.Text)
	case c.Do == "yield" && seat >= 0:
		_, err = f.match.End(ruleset.Yielded, dice.SideOf(seat))
	case seat != match.Referee:
		err = fmt.Errorf("%w: this link cannot %.20q", match.ErrSeat, c.Do)
	case c.Do == "correct":
		_, err = f.match.Correct(c.Seat, c.Change.apply)
	case c.Do == "undo":
		_, err = f.match.Undo(c.Seen)
	case c.Do == "dice":
		_, err = f.match.SetRealDice(c.Seat, c.On)
	case c.Do == "end":
		_, err = f.match.End(c.Ending, c.By)
	default:
		err = fmt.Errorf("no such command: %.20q", c.Do)
	}
	return err
}
