package host

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Undo is the referee's call to take back one thing, which View.Undo names: the last answer, whether a
// choice, a reaction or a typed die, or the last change. All that followed from it goes too. If that
// answer turned over the choices of both sides, they have been seen, so everyone is asked again. The
// log keeps what was undone, and the dice go on from where they were.
//
// Pass the View.Latest that the referee saw: if anything has happened since, it is a match.ErrStale.
// With nothing left it is a match.ErrNoUndo.
func (m *Match) Undo(seen int) error {
	return m.insist(func(*scene) (*entry, error) {
		if len(m.steps) == 0 {
			return nil, match.ErrNoUndo
		}
		last := m.steps[len(m.steps)-1]
		if seen < max(m.moved, last.entry) || seen > len(m.log) {
			return nil, fmt.Errorf("an undo at entry %d is %w", seen, match.ErrStale)
		}
		before := last.before
		sc, err := before.at.scene()
		if err != nil {
			return nil, err
		}
		e := m.entry(match.Undo, match.Referee)
		e.Undoes = last.entry
		e.Rounds = before.rounds
		e.Result = before.result
		e.what = func() ruleset.Event { return m.describeStep(last, match.Format) }
		if !sameFighters(before.seats, m.seats) {
			e.Seats = cloneSeats(before.seats)
			for i := range min(len(e.Seats), len(m.seats)) {
				e.Seats[i].RealDice = m.seats[i].RealDice
			}
		}
		for _, q := range m.reopened(last, sc) {
			m.ask(e, sc, q)
		}
		return e, nil
	})
}

// reopened returns the questions that are open once a step is taken back.
func (m *Match) reopened(last step, sc *scene) []asking {
	questions := slices.Clone(last.before.open)
	if !m.showedBothSides(last, sc) {
		return questions
	}
	for id := range last.before.choices {
		questions = append(questions, asking{Kind: match.Choice, Fighter: id})
	}
	slices.SortFunc(questions, func(a, b asking) int { return cmp.Compare(a.Fighter, b.Fighter) })
	return questions
}

// showedBothSides reports whether a step turned over choices that enemies had sealed against each other.
func (m *Match) showedBothSides(last step, sc *scene) bool {
	sides := map[dice.Side]bool{}
	for _, e := range m.log[last.entry-1:] {
		for id := range e.Revealed {
			if e.before == last.before.at && !e.undone {
				sides[sc.member(id).Side] = true
			}
		}
	}
	return len(sides) > 1
}

// describeStep says what an Undo of a format takes back.
func (m *Match) describeStep(s step, format int) ruleset.Event {
	sc, err := s.before.at.scene()
	if err != nil {
		return ruleset.Phrase("the last ruling")
	}
	e := m.log[s.entry-1]
	if format < match.Format && s.before.waiting() {
		e = s.before.parts[0]
	}
	switch {
	case e.Kind == match.Correction:
		return ruleset.Phrase("the correction of {name}", sc.names[*e.Fighter])
	case e.Kind == match.Ending:
		return ruleset.Phrase("the ending")
	case e.Kind == match.Withdrawal:
		return ruleset.Phrase("the withdrawal of {name}'s choice", sc.names[*e.Fighter])
	case e.Revealed != nil:
		return sc.roundPhrase(s.before.rounds)
	case e.Question != "":
		return ruleset.Phrase("{name}'s answer", sc.names[*e.Fighter])
	case e.What == "":
		return ruleset.Phrase("the last ruling")
	}
	return ruleset.Phrase(`the ruling "{what}"`, e.ruled(60))
}

// Withdraw is the referee's call to take back a fighter's sealed choice unseen, and ask them again.
// If they have none it is a match.ErrNoUndo, and once all are revealed a match.ErrMidRound.
func (m *Match) Withdraw(fighter int) error {
	return m.insist(func(sc *scene) (*entry, error) {
		if m.waiting() {
			return nil, errMidRound
		}
		if !m.sealed(fighter) {
			return nil, fmt.Errorf("fighter %d has no sealed choice, so there is %w", fighter, match.ErrNoUndo)
		}
		e := m.entry(match.Withdrawal, match.Referee)
		e.Fighter = &fighter
		e.Lost = []loss{{fighter, "the referee took it back"}}
		m.ask(e, sc, asking{Kind: match.Choice, Fighter: fighter})
		return e, nil
	})
}
