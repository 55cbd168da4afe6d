package main

import (
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A command is a request to change the fight. Do says which of the rest count.
type command struct {
	Do       string         `json:"do"`
	Question string         `json:"question"` // answer, use
	Text     string         `json:"text"`     // answer
	Effect   ruleset.Effect `json:"effect"`   // use, affect
	Targets  []int          `json:"targets"`  // use, affect
	Seat     int            `json:"seat"`     // dice: a seat; correct, hide, remove, withdraw: a fighter
	Change   correction     `json:"change"`   // correct
	On       bool           `json:"on"`       // dice, hide
	Seen     int            `json:"seen"`     // undo
	Ending   ruleset.Ending `json:"ending"`   // end
	By       dice.Side      `json:"by"`       // end
	Entrants []host.Entrant `json:"entrants"` // join
}

// A correction holds only what the referee changed.
type correction struct {
	HP, STR, DEX, WIL  *ruleset.Score
	Armor              *int
	Status             *ruleset.Status
	Impaired, Enhanced *bool
}

func (x correction) apply(c *ruleset.Character) {
	// A status that came from a score goes with it.
	asIfUp := *c
	asIfUp.Status = ruleset.Up
	if asIfUp.Settle().Status == c.Status {
		c.Status = ruleset.Up
	}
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

// do carries out a command, and returns anything that its sender should be told.
func (t *table) do(seat int, c command) (told []string, err error) {
	t.commands.Lock()
	defer t.commands.Unlock()
	m := t.match
	switch {
	case c.Do == "answer":
		return nil, m.Answer(seat, c.Question, c.Text)
	case c.Do == "use":
		return nil, m.Use(seat, c.Question, c.Effect, c.Targets...)
	case c.Do == "yield" && seat == t.note.band():
		return nil, m.End(ruleset.Yielded, dice.Second)
	case c.Do == "yield" && seat >= 0:
		return nil, m.End(ruleset.Yielded, dice.First)
	case seat != match.Referee:
		return nil, fmt.Errorf("%w: this link cannot %.20q", match.ErrSeat, c.Do)
	}
	switch c.Do {
	case "correct":
		err = t.correct(c.Seat, c.Change)
	case "undo":
		err = t.undo(c.Seen)
	case "withdraw":
		err = m.Withdraw(c.Seat)
	case "dice":
		if t.note.Computer && c.Seat == t.note.band() && c.On {
			return nil, errors.New("the computer throws no real dice")
		}
		err = m.SetRealDice(c.Seat, c.On)
	case "hide":
		err = m.Hide(c.Seat, c.On)
	case "remove":
		err = m.Leave(c.Seat)
	case "affect":
		err = m.Affect(c.Effect, c.Targets...)
	case "join":
		return t.join(c.Entrants)
	case "end":
		err = m.End(c.Ending, c.By)
	default:
		err = fmt.Errorf("no such command: %.20q", c.Do)
	}
	return nil, err
}

func (t *table) correct(fighter int, x correction) error {
	v, err := t.now()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(v.Fighters, func(f host.Fighter) bool { return f.ID == fighter })
	if at >= 0 && x.Status != nil {
		c := *v.Fighters[at].Character
		x.apply(&c)
		settled := c.Settle().Status
		if settled != *x.Status {
			return fmt.Errorf("with these scores the status is %v, not %v: change the scores too", settled, *x.Status)
		}
	}
	return t.match.Correct(fighter, x.apply)
}

// undo takes back the referee's answer for someone, if that came last, and otherwise
// what the match would.
func (t *table) undo(seen int) error {
	t.mu.Lock()
	v, s, err := t.catchUp(match.Referee)
	answered := s.answeredFor
	t.mu.Unlock()
	switch {
	case err != nil:
		return err
	case answered == nil:
		return t.match.Undo(seen)
	case seen < s.answeredAt || seen > v.Latest:
		return match.ErrStale
	}
	return t.match.Withdraw(*answered)
}

// join brings in reinforcements for the second side.
func (t *table) join(entrants []host.Entrant) (told []string, err error) {
	v, err := t.now()
	if err != nil {
		return nil, err
	}
	if len(v.Fighters)+len(entrants) > maxFighters {
		return nil, fmt.Errorf("the table is %w of %d fighters", ruleset.ErrLimit, maxFighters)
	}
	for i := range entrants {
		entrants[i].Side = dice.Second
	}
	assumed, err := t.match.Join(t.note.band(), entrants...)
	for _, account := range assumed {
		told = append(told, texts(account)...)
	}
	slices.Sort(told)
	return slices.Compact(told), err
}
