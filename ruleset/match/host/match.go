package host

import (
	"context"
	"encoding/json"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A Match is a fight in progress, or over. It is safe for concurrent use. A method that
// changes it returns only an error: [Match.View] then has the news.
type Match struct{ game untyped }

// untyped is a match.Match with its types hidden.
type untyped interface {
	view(seat, since int) (View, error)
	answer(seat int, question, text string) error
	choose(seat int, question string, choice json.RawMessage) error
	use(seat int, question string, e ruleset.Effect, targets []int) error

	join(seat int, entrants []Entrant) ([]ruleset.Account, error)
	leave(fighter int) error
	stepAside(a, b int) error
	rejoin(d ruleset.Duelists) error
	affect(e ruleset.Effect, targets []int) error
	edit(what string, keys json.RawMessage) error
	referee() referee

	play(r dice.Roller, question string, style Style) error
	odds(ctx context.Context, seat int, in Inquiry) (Odds, error)
	forget()
}

// referee is the referee's calls that need no type.
type referee struct {
	correct  func(fighter int, edit func(*ruleset.Character)) error
	end      func(how ruleset.Ending, by dice.Side) error
	undo     func(seen int) error
	withdraw func(fighter int) error
	hide     func(fighter int, hidden bool) error
	realDice func(seat int, on bool) error
	refresh  func() error
	verify   func() error
}

var errNoMatch = fmt.Errorf("%w: this Match did not come from Start or Open", match.ErrGame)

// do makes a call on a match that exists.
func (m *Match) do(call func(untyped) error) error {
	if m == nil || m.game == nil {
		return errNoMatch
	}
	return call(m.game)
}

// View returns the match as a seat, match.Referee or match.Spectator may see it, with
// the entries after number since: pass 0 for all, or the last Latest for the news.
func (m *Match) View(seat, since int) (v View, err error) {
	err = m.do(func(g untyped) error {
		v, err = g.view(seat, since)
		return err
	})
	return v, err
}

// Answer answers a question with the Text of one of its offers, or the faces of real dice.
func (m *Match) Answer(seat int, question, text string) error {
	return m.do(func(g untyped) error { return g.answer(seat, question, text) })
}

// Choose answers with a choice in the game's own JSON, which need not be on offer.
func (m *Match) Choose(seat int, question string, choice json.RawMessage) error {
	return m.do(func(g untyped) error { return g.choose(seat, question, choice) })
}

// Use answers with an effect, such as a spell or a potion, on the fighters with the given ids.
func (m *Match) Use(seat int, question string, e ruleset.Effect, targets ...int) error {
	return m.do(func(g untyped) error { return g.use(seat, question, e, targets) })
}

// Join brings in reinforcements, whom a seat will run, and returns what was assumed of
// each. The number after the last seat makes a new one.
func (m *Match) Join(seat int, entrants ...Entrant) (assumed []ruleset.Account, err error) {
	err = m.do(func(g untyped) error {
		assumed, err = g.join(seat, entrants)
		return err
	})
	return assumed, err
}

// Leave removes a fighter.
func (m *Match) Leave(fighter int) error {
	return m.do(func(g untyped) error { return g.leave(fighter) })
}

// StepAside sets two enemies aside for a duel, which may be another match.
func (m *Match) StepAside(a, b int) error {
	return m.do(func(g untyped) error { return g.stepAside(a, b) })
}

// Rejoin brings two duelists back.
func (m *Match) Rejoin(d ruleset.Duelists) error {
	return m.do(func(g untyped) error { return g.rejoin(d) })
}

// Affect applies an effect by the rules, with its save and any Scar.
func (m *Match) Affect(e ruleset.Effect, targets ...int) error {
	return m.do(func(g untyped) error { return g.affect(e, targets) })
}

// Edit changes any part of the state. The object's keys replace those of the referee's
// View.State, and what says what was done.
func (m *Match) Edit(what string, keys json.RawMessage) error {
	return m.do(func(g untyped) error { return g.edit(what, keys) })
}

// Correct is match.Match.Correct.
func (m *Match) Correct(fighter int, edit func(*ruleset.Character)) error {
	return m.do(func(g untyped) error { return g.referee().correct(fighter, edit) })
}

// End is match.Match.End.
func (m *Match) End(how ruleset.Ending, by dice.Side) error {
	return m.do(func(g untyped) error { return g.referee().end(how, by) })
}

// Undo is match.Match.Undo.
func (m *Match) Undo(seen int) error {
	return m.do(func(g untyped) error { return g.referee().undo(seen) })
}

// Withdraw is match.Match.Withdraw.
func (m *Match) Withdraw(fighter int) error {
	return m.do(func(g untyped) error { return g.referee().withdraw(fighter) })
}

// Hide is match.Match.Hide.
func (m *Match) Hide(fighter int, hidden bool) error {
	return m.do(func(g untyped) error { return g.referee().hide(fighter, hidden) })
}

// SetRealDice is match.Match.SetRealDice.
func (m *Match) SetRealDice(seat int, on bool) error {
	return m.do(func(g untyped) error { return g.referee().realDice(seat, on) })
}

// Refresh is match.Match.Refresh.
func (m *Match) Refresh() error {
	return m.do(func(g untyped) error { return g.referee().refresh() })
}

// Verify is match.Verify for the match's store.
func (m *Match) Verify() error {
	return m.do(func(g untyped) error { return g.referee().verify() })
}
