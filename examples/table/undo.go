package main

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// An act is an entry that a person made. The referee's Undo goes back to before the last of them,
// since the computer would only give its own answers again.
type act struct {
	N      int
	what   string
	sealed bool // it is a choice that has yet to be turned over

	followed bool   // the table has played on since,
	upTo     string // as far as this round, if it has begun another
}

// noteActs takes in an entry of the referee's view.
func (s *story) noteActs(v host.View, e host.Entry, byComputer bool) {
	if e.Undone || !e.Step && e.Revealed == nil {
		return
	}
	if e.Step && !byComputer {
		s.acts = append(s.acts, act{N: e.N, what: nameOfAct(v, e), sealed: e.Kind == match.Choice})
	}
	if e.Completes && e.Rounds == 0 && !e.InDuel { // the opening saves, in which nobody had a choice
		s.acts = slices.DeleteFunc(s.acts, func(a act) bool { return a.what != aChange })
	}
	if len(s.acts) == 0 {
		return
	}
	last := &s.acts[len(s.acts)-1]
	ownRound := e.Revealed != nil && last.sealed
	switch {
	case ownRound:
		last.what = nameOfRound(v, e)
		last.sealed = false
	case e.Revealed != nil:
		last.upTo = nameOfRound(v, e)
	}
	last.followed = e.N != last.N && !ownRound
}

const aChange = "your last change"

func nameOfAct(v host.View, e host.Entry) string {
	for _, f := range v.Fighters {
		if e.Fighter != nil && f.ID == *e.Fighter && e.Kind != match.Correction && e.Kind != match.Withdrawal {
			return ruleset.Printable(f.Name) + "'s answer"
		}
	}
	return aChange
}

// nameOfRound names the round whose choices an entry has turned over.
func nameOfRound(v host.View, e host.Entry) string {
	switch {
	case e.InDuel:
		return "a round of the duel"
	case e.Completes && e.Rounds == 0:
		return "the opening saves"
	case e.Completes:
		return fmt.Sprint(strings.ToLower(v.RoundName), " ", e.Rounds)
	}
	return fmt.Sprint(strings.ToLower(v.RoundName), " ", e.Rounds+1)
}

// undoable says all that the referee's Undo would take back.
func (t *table) undoable(v host.View, s *story) string {
	if len(s.acts) == 0 || t.camp.Sheets != nil {
		return ""
	}
	last := s.acts[len(s.acts)-1]
	switch {
	case last.upTo != "":
		return last.what + ", and the play since, up to " + last.upTo
	case last.followed:
		return last.what + ", and the computer's answers since"
	}
	return v.Undo
}

// undo takes back the last thing that a person did, and with it all that has been played since.
func (t *table) undo(seen int) error {
	t.mu.Lock()
	v, s, err := t.catchUp(match.Referee)
	acts := slices.Clone(s.acts)
	t.mu.Unlock()
	switch {
	case err != nil:
		return err
	case len(acts) == 0:
		return match.ErrNoUndo
	}
	last := acts[len(acts)-1].N
	if seen < last || seen > v.Latest { // otherwise only the computer has moved meanwhile
		return match.ErrStale
	}
	for {
		v, err := t.match.Brief(match.Referee, last-1)
		if err != nil || v.History[0].Undone {
			return err
		}
		if err := t.match.Undo(v.Latest); err != nil {
			return err
		}
	}
}
