package main

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A fight is a match with its types hidden from the bot. A move returns what it
// revealed, or nil if it only sealed a choice.
type fight interface {
	seatOf(user string) int // or -1
	answer(seat int, question, option string) (ruleset.Account, error)
	yield(seat int) (ruleset.Account, error)
	standing() (standing, error)
	lastRevealed() (ruleset.Account, error)
}

// A standing is how a fight stands, with nothing that is sealed.
type standing struct {
	told      ruleset.Account // the scores, and what is asked
	questions []match.Question
}

type typedFight[S, C, O any] struct{ *match.Match[S, C, O] }

func (f typedFight[S, C, O]) seatOf(user string) int {
	v, _ := f.View(match.Spectator, match.MaxLog) // without a view, there are no seats
	return slices.IndexFunc(v.Seats, func(s match.Seat) bool { return s.Name == user })
}

func (f typedFight[S, C, O]) answer(seat int, question, option string) (ruleset.Account, error) {
	e, err := f.Answer(seat, question, option)
	return revealed(e), err
}

func (f typedFight[S, C, O]) yield(seat int) (ruleset.Account, error) {
	e, err := f.End(ruleset.Yielded, dice.SideOf(seat))
	return revealed(e), err
}

func revealed[S, C, O any](e match.Entry[S, C, O]) ruleset.Account {
	if e.Revealed == nil && e.State == nil {
		return nil
	}
	return slices.DeleteFunc(e.Account, func(e ruleset.Event) bool { return e.Kind == "chosen" })
}

func (f typedFight[S, C, O]) lastRevealed() (last ruleset.Account, err error) {
	v, err := f.View(match.Spectator, 0)
	for _, e := range v.History {
		if told := revealed(e); told != nil {
			last = told
		}
	}
	return last, err
}

func (f typedFight[S, C, O]) standing() (s standing, err error) {
	v, err := f.View(match.Referee, match.MaxLog) // for both seats' options, and no history
	for seat, m := range v.Roster {
		c := m.Character
		s.told.Add("scores", "{name} has {hp} HP and {str} STR.", c.Called(seat), c.HP, c.STR)
	}
	if s.questions = v.Questions; len(s.questions) > 1 {
		s.told.Add("round", "Round {n}. Choose in secret.", v.Rounds+1)
	} else if len(s.questions) == 1 {
		s.told.Add("prompt", "{prompt}", s.questions[0].Prompt)
	}
	return s, err
}
