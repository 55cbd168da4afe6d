package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset/match"
)

// read decodes the next entry and checks that it can follow those before. It asks
// nothing of the rules.
func (m *Match) read(line []byte) (*entry, error) {
	const missing = math.MinInt
	e := &entry{record: record{By: missing, Rounds: missing}, line: line}
	d := json.NewDecoder(bytes.NewReader(line))
	d.DisallowUnknownFields()
	err := d.Decode(&e.record)
	switch {
	case err != nil:
		return nil, strict.Wrap(err)
	case d.InputOffset() < int64(len(bytes.TrimRight(line, " \r\n"))):
		return nil, strict.Wrap(errors.New("text after the entry"))
	case e.Format > match.Format:
		return nil, match.ErrNewer
	case e.By == missing || e.Rounds < 0 || e.Kind == "":
		return nil, strict.Wrap(errors.New(`"kind", "by" or "rounds" is missing`))
	case e.N != len(m.log)+1:
		return nil, fmt.Errorf("it is numbered %d", e.N)
	case (e.Kind == match.Start) != (e.N == 1):
		return nil, errors.New("a match starts in its first entry, and only there")
	}
	for _, t := range e.Throws {
		err = cmp.Or(err, t.Validate())
	}
	return e, cmp.Or(err, m.checkCall(e), m.checkQuestions(e))
}

// goesOn reports whether an entry has led to a new state or a new question.
func (e *entry) goesOn() bool { return e.State != nil || e.Asks != nil }

// checkCall reports an entry whose call could not have been made.
func (m *Match) checkCall(e *entry) error {
	switch {
	case e.Kind == match.Choice || e.Kind == match.Decision || e.Kind == match.RealThrow:
		q, err := m.openQuestion(e.By, e.Question)
		if err == nil && !m.answers(e, q) {
			return fmt.Errorf("it does not answer question %s", q.ID)
		}
		return err
	case e.By != match.Referee && e.Question == "":
		return fmt.Errorf("a %.40s is the referee's", e.Kind)
	case !m.refereeCan(e):
		return fmt.Errorf("it is no %.40s that can be made here", e.Kind)
	}
	return nil
}

func (m *Match) refereeCan(e *entry) bool {
	switch e.Kind {
	case match.Start, match.Ending:
		return e.State != nil
	case match.Correction:
		return e.State != nil && e.Fighter != nil && seatOf(m.seats, *e.Fighter) >= 0
	case match.Undo:
		return len(m.steps) > 0 && m.steps[0].entry <= e.Undoes && e.Undoes < e.N
	case match.DiceSwitch:
		return sameFighters(e.Seats, m.seats)
	case match.Ruling:
		return !m.waiting() && e.goesOn()
	case match.Withdrawal:
		return e.Fighter != nil && m.sealed(*e.Fighter) && len(e.Asks) == 1 && e.Asks[0].Fighter == *e.Fighter
	case match.Reveal:
		return len(m.open) == 0 && e.Revealed != nil && e.goesOn()
	}
	return e.Kind == match.Hiding && e.Hidden != nil
}

func (m *Match) answers(e *entry, q asking) bool {
	if e.Kind != q.Kind || e.Fighter == nil || *e.Fighter != q.Fighter {
		return false
	}
	switch e.Kind {
	case match.Choice:
		isLast := len(m.open) == 1
		return e.Choice != nil && (e.Revealed != nil) == isLast && e.goesOn() == isLast
	case match.Decision:
		return slices.Contains(q.Options, e.Option) && e.goesOn()
	}
	return len(e.Throws) > 0 && e.Throws[0].Throw.Dice == q.Throw.Dice && e.goesOn()
}

// checkQuestions reports questions that cannot follow from an entry.
func (m *Match) checkQuestions(e *entry) error {
	// Once the fight is over, only the referee's effect can still ask for a throw.
	if e.Result.Over() && len(e.Asks) > 0 && e.Asks[0].Kind != match.RealThrow || e.Outcome != nil && e.State == nil {
		return errors.New("its state, outcome and questions do not agree")
	}
	asked := map[int]bool{}
	for _, q := range e.Asks {
		addressed := q.ID == questionID(e.N, q.Fighter) && q.Seat >= 0 && q.Seat == seatOf(m.seatsAfter(e), q.Fighter)
		if !addressed || asked[q.Fighter] || !e.canAsk(q) {
			return fmt.Errorf("question %.40q cannot be asked here", q.ID)
		}
		asked[q.Fighter] = true
	}
	return nil
}

// canAsk reports whether a question is whole, and of a kind that can come next. An Undo can lead back to any.
func (e *entry) canAsk(q asking) bool {
	betweenRounds := e.State != nil || e.Kind == match.Withdrawal
	if q.Kind == match.Choice {
		return betweenRounds || e.Kind == match.Undo
	}
	if len(e.Asks) > 1 || betweenRounds && e.Kind != match.Undo {
		return false
	}
	if q.Kind == match.Decision {
		return len(q.Options) > 0
	}
	return q.Kind == match.RealThrow && q.Throw.Dice.Len() > 0
}
