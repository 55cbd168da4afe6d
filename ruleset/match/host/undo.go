package host

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Undo is the referee's call to take back one thing, which View.Undo names: the last answer, whether a
// choice, a reaction or a typed die, or the last change. All that followed from it goes too. The
// log keeps what was undone, and the dice go on from where they were.
//
// A choice that has been turned over is never sealed again. If enemies had chosen against each other,
// their whole round is one thing, and all are asked again. If only one side had chosen, the others'
// choices stand in the open.
//
// Pass the View.Latest that the referee saw: if anything has happened since, it is a match.ErrStale.
// With nothing left it is a match.ErrNoUndo.
func (m *Match) Undo(seen int) error {
	return m.insist(func(*scene) (*entry, error) {
		last, found := m.lastStep()
		if !found {
			return nil, match.ErrNoUndo
		}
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
		e.what = func() ruleset.Event { return m.describeUndo(last) }
		if !sameFighters(before.seats, m.seats) {
			e.Seats = cloneSeats(before.seats)
			for i := range min(len(e.Seats), len(m.seats)) {
				e.Seats[i].RealDice = m.seats[i].RealDice
			}
		}
		for _, q := range reopened(&before) {
			m.ask(e, sc, q)
		}
		return e, nil
	})
}

// lastStep returns the step that Undo would take back. It passes over the choices of a round that has been undone.
func (m *Match) lastStep() (step, bool) {
	for _, s := range slices.Backward(m.steps) {
		if !m.log[s.entry-1].undone {
			return s, true
		}
	}
	return step{}, false
}

// reopened returns the questions that are open once the match is back at a position.
func reopened(p *position) []asking {
	questions := slices.Clone(p.open)
	if p.waiting() {
		return questions
	}
	for id, choice := range p.choices {
		if choice.spoiled() {
			questions = append(questions, asking{Kind: match.Choice, Fighter: id})
		}
	}
	slices.SortFunc(questions, func(a, b asking) int { return cmp.Compare(a.Fighter, b.Fighter) })
	return questions
}

// describeUndo says all that goes with the last step: it, and any rounds that have played themselves since.
func (m *Match) describeUndo(s step) ruleset.Event {
	what := m.describeStep(s, match.Format)
	if slices.ContainsFunc(m.log[s.entry:], func(e *entry) bool { return e.Kind == match.Reveal && !e.undone }) {
		return ruleset.Phrase("{what}, and the play since", what)
	}
	return what
}

// describeStep names a step, as an Undo of a format takes it back.
func (m *Match) describeStep(s step, format int) ruleset.Event {
	sc, err := s.before.at.scene()
	if err != nil {
		return ruleset.Phrase("the last ruling")
	}
	e := m.log[s.entry-1]
	if format < formatOfStories && s.before.waiting() {
		e = s.before.parts[0]
	}
	switch {
	case e.Kind == match.Correction:
		return ruleset.Phrase("the correction of {name}", sc.names[*e.Fighter])
	case e.Kind == match.Ending:
		return ruleset.Phrase("the ending")
	case e.Kind == match.Withdrawal:
		return ruleset.Phrase("the withdrawal of {name}'s choice", sc.names[*e.Fighter])
	case e.Kind == match.DiceSwitch:
		return ruleset.Phrase("the throw that was made for {name}", sc.names[s.before.open[0].Fighter])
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
func (m *Match) Withdraw(fighter int) error { return m.withdraw(fighter, "the referee took it back") }

func (m *Match) withdraw(fighter int, why string) error {
	return m.insist(func(sc *scene) (*entry, error) {
		if m.waiting() {
			return nil, errMidRound
		}
		if !m.sealed(fighter) {
			return nil, fmt.Errorf("fighter %d has no sealed choice, so there is %w", fighter, match.ErrNoUndo)
		}
		e := m.entry(match.Withdrawal, match.Referee)
		e.Fighter = &fighter
		e.Lost = []loss{{fighter, why}}
		m.ask(e, sc, asking{Kind: match.Choice, Fighter: fighter})
		return e, nil
	})
}
