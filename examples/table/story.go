package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// maxLines is how much of a fight's story a page is sent.
const maxLines = 300

// A story is the entries of a match as one seat may see them. It is kept so that a view
// reads only the news.
type story struct {
	seen  int
	lines []line

	stateAt, rewroteAt int      // the last entries that changed the state, and did so by no round
	declared           bool     // the fight was ended by a word, not by a round
	acts               []act    // what people have done that Undo can take back, the latest last
	blow               []string // what the seat's fighter did with their last attack

	view    host.View
	version int64 // of the table, at that view
}

// A line is one entry.
type line struct {
	N       int           `json:"n"`
	Round   int           `json:"round,omitempty"` // that it completed
	Part    int           `json:"part,omitempty"`  // the round that it is a part of
	Duel    bool          `json:"duel,omitempty"`  // that round is of a duel in the midst of the fight
	Undoes  int           `json:"undoes,omitempty"`
	Undone  bool          `json:"undone,omitempty"`
	Cards   []string      `json:"cards,omitempty"` // that it turned over, in the order of the fighters
	Throws  []dice.Record `json:"throws,omitempty"`
	Account []string      `json:"account"`
}

// catchUp returns a seat's view and story. The table must be locked.
func (t *table) catchUp(seat int) (host.View, *story, error) {
	s := t.stories[seat]
	if s == nil {
		s = new(story)
	}
	if s.seen > 0 && s.version == t.version {
		return s.view, s, nil
	}
	v, err := t.match.Brief(seat, s.seen)
	retold := slices.ContainsFunc(v.History, func(e host.Entry) bool { return e.Kind == match.Undo || e.Kind == match.Hiding })
	if retold && s.seen > 0 {
		s = new(story)
		v, err = t.match.Brief(seat, 0)
	}
	if err != nil {
		return v, s, err
	}
	t.stories[seat] = s
	for _, e := range v.History {
		ownMonster := e.Fighter != nil && t.refereeRuns(v, *e.Fighter)
		s.note(e)
		s.noteActs(v, e, t.note.Computer && e.By == t.note.band())
		s.noteBlow(e, func(id int) bool { return seat >= 0 && seatOf(v, id) == seat })
		s.tell(e, ownMonster)
	}
	v.History = nil
	s.view = v
	s.version = t.version
	return v, s, nil
}

// refereeRuns reports whether a fighter has neither a player nor the computer.
func (t *table) refereeRuns(v host.View, fighter int) bool {
	band := t.note.band()
	return !t.note.Computer && t.note.Keys[band] == "" && slices.Contains(v.Seats[band].Fighters, fighter)
}

func (s *story) note(e host.Entry) {
	s.seen = e.N
	rewrites := slices.Contains([]match.Kind{match.Start, match.Ruling, match.Correction, match.Undo}, e.Kind)
	if rewrites {
		s.rewroteAt = e.N
	}
	if rewrites || e.Completes || e.Kind == match.Ending || e.Kind == match.RealThrow {
		s.stateAt = e.N
		s.declared = e.Kind == match.Ending
	}
}

func (s *story) tell(e host.Entry, ownMonster bool) {
	l := line{N: e.N, Duel: e.InDuel, Undoes: e.Undoes, Undone: e.Undone, Throws: e.Throws}
	l.Account = texts(slices.DeleteFunc(e.Story, func(e ruleset.Event) bool {
		forOwnMonster := e.Kind == "referee_answers" && ownMonster
		return e.Kind == "chosen" || e.Kind == "decided" || forOwnMonster
	}))
	switch {
	case e.Completes && e.InDuel:
		l.Round = e.Rounds + 1
		l.Part = l.Round
	case e.Completes:
		l.Round = e.Rounds
		l.Part = e.Rounds
	case e.Revealed != nil || e.Kind == match.Decision || e.Kind == match.RealThrow:
		l.Part = e.Rounds + 1
	}
	for _, id := range slices.Sorted(maps.Keys(e.Revealed)) {
		l.Cards = append(l.Cards, e.Revealed[id])
	}
	if len(l.Account) > 0 || l.Cards != nil {
		s.lines = append(s.lines[max(0, len(s.lines)+1-maxLines):], l)
	}
}

var attackKinds = regexp.MustCompile(`^(attack_roll|damage_roll|blow|(wins|ties|loses)_(hit|miss|push))$`)

// noteBlow keeps the last attack of one of the seat's own, since the round that follows can push it out of view.
func (s *story) noteBlow(e host.Entry, own func(id int) bool) {
	for _, event := range e.Story {
		by, named := event.IDs["name"]
		attacker, struck := event.IDs["attacker"]
		switch {
		case e.Undone:
		case attackKinds.MatchString(event.Kind) && named && own(by):
			s.blow = []string{event.Text}
		case strings.HasPrefix(event.Kind, "damage") && struck && own(attacker):
			s.blow = append(s.blow, event.Text)
		}
	}
}
