package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A duel is a match that is open for one press.
type duel struct {
	match     *host.Match
	host.View // the referee's, for both seats' options. It is never shown whole.
	moved     time.Time
	pressed   string // the label of the button
}

func (d *duel) seatOf(user string) int {
	return slices.IndexFunc(d.Seats, func(s match.Seat) bool { return s.Name == user })
}

func (d *duel) awaits(seat int) bool {
	return slices.ContainsFunc(d.Questions, func(q host.Question) bool { return q.Seat == seat })
}

func (d *duel) look() (err error) {
	d.View, err = d.match.View(match.Referee, math.MaxInt)
	return err
}

// advance goes on to the next thing that a person must choose, and returns what has been
// revealed since the duel was opened. In Block, Dodge, Parry whoever can only attack
// does so, and chooses only their reactions.
func (d *duel) advance() (ruleset.Account, error) {
	const mostMoves = 100
	since := d.Latest
	err := d.look()
	for range mostMoves {
		at := slices.IndexFunc(d.Questions, onlyAttacks)
		if err != nil || !declaring(d.View) || at < 0 {
			break
		}
		q := d.Questions[at]
		var text string
		text, err = d.match.Suggest(dice.Crypto(), q.ID, host.Best)
		if err == nil {
			err = cmp.Or(d.match.Answer(q.Seat, q.ID, text), d.look())
		}
	}
	if err != nil {
		return nil, err
	}
	v, err := d.match.View(match.Spectator, since)
	var told ruleset.Account
	for _, e := range v.History {
		told = append(told, revealed(e)...)
	}
	return told, err
}

func revealed(e host.Entry) ruleset.Account {
	return slices.DeleteFunc(e.Story, func(e ruleset.Event) bool { return e.Kind == "chosen" || e.Kind == "decided" })
}

func (d *duel) lastRevealed() (last ruleset.Account, err error) {
	v, err := d.match.View(match.Spectator, max(0, d.Latest-4))
	for _, e := range v.History {
		told := revealed(e)
		if len(told) > 0 {
			last = told
		}
	}
	return last, err
}

// standing tells the scores, who is awaited, and what their cards do.
func (d *duel) standing() (told ruleset.Account) {
	for _, f := range d.Fighters {
		facts := []string{fmt.Sprintf("%v HP, %v STR", f.Character.HP, f.Character.STR)}
		for _, fact := range f.Facts {
			if fact.Name != "Close" {
				facts = append(facts, fact.Name+": "+fact.Help)
			}
		}
		told.Add("scores", "{name} has {scores}.", f.Name, strings.Join(facts, "; "))
	}
	if len(d.Questions) == 0 {
		return told
	}
	if d.Game == "bdp" {
		told.Add("title", "{title}.", d.Title)
	}
	q := d.Questions[0]
	if q.Kind == match.Choice {
		told.Add("round", "Round {n}. Choose in secret. {waiting}", d.Rounds+1, d.waiting())
	} else {
		told.Add("prompt", "{prompt} {waiting}", q.Prompt, d.waiting())
	}
	if declaring(d.View) {
		return told
	}
	for _, o := range offersOf(d.View) {
		if o.Why == "" {
			told.Add("card", "{card}: {help}", o.Label, o.Help)
		} else {
			told.Add("card", "{card} is not allowed: {why}", o.Label, o.Why)
		}
	}
	return told
}

func (d *duel) waiting() string {
	var names []string
	for _, q := range d.Questions {
		names = append(names, d.Fighters[q.Seat].Name)
	}
	return "Waiting for " + strings.Join(names, " and ") + "."
}

// endQuiet ends a duel in which only the other seat is awaited, and has been for long.
func (d *duel) endQuiet(seat int, how ruleset.Ending) error {
	left := quiet - time.Since(d.moved)
	switch {
	case d.Result.Over():
		return ruleset.ErrOver
	case d.awaits(seat):
		return errors.New("it is you who is awaited")
	case left > 0:
		return fmt.Errorf("your opponent has %.0f more hours to answer", math.Ceil(left.Hours()))
	case how == ruleset.Forfeit:
		return d.match.End(how, dice.SideOf(1-seat))
	}
	return d.match.End(how, dice.Neither)
}
