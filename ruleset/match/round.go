package match

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A round is what is known of the round in progress.
type round[C any] struct {
	choices   map[int]C
	began     int // the entry that revealed them, or 0
	throws    []Throw
	decisions []decision
}

type decision struct {
	fighter int
	option  string
}

var errWaiting = errors.New("waiting for a player")

// A rerun plays a round with the throws and decisions that are known, and stops at
// the first question. Each is matched to its fighter, not to its position, so that
// a round saved halfway survives a fix to the rules.
type rerun struct {
	roller    dice.Roller
	seats     []Seat
	throws    []Throw
	decisions []decision

	rolled   []Throw
	question *Question
}

func (r *rerun) Roll(t dice.Throw) (dice.Faces, error) {
	if at := slices.IndexFunc(r.throws, func(k Throw) bool { return k.Throw.Who == t.Who && k.Throw.Dice == t.Dice }); at >= 0 {
		faces := r.throws[at].Faces
		r.throws = slices.Delete(r.throws, at, at+1)
		return faces, nil
	}
	if seat := seatOf(r.seats, t.Who); r.question != nil || seat >= 0 && r.seats[seat].RealDice {
		return dice.Faces{}, r.stop(Question{Kind: RealThrow, Fighter: t.Who, Throw: t})
	}
	faces, err := r.roller.Roll(t)
	r.rolled = append(r.rolled, Throw{Throw: t, Faces: faces})
	return faces, err
}

func (r *rerun) ask(d ruleset.Decision) (string, error) {
	if at := slices.IndexFunc(r.decisions, func(k decision) bool { return k.fighter == d.Who && slices.Contains(d.Options, k.option) }); at >= 0 {
		option := r.decisions[at].option
		r.decisions = slices.Delete(r.decisions, at, at+1)
		return option, nil
	}
	return "", r.stop(Question{Kind: Decision, Fighter: d.Who, Prompt: d.Prompt, Options: d.Options})
}

func (r *rerun) stop(q Question) error {
	if r.question == nil {
		r.question = &q
	}
	return errWaiting
}

// dice returns the dice for the next entry. A seed's stream moves on only when an
// entry is applied, and never back: that is why an undo deals nothing again.
func (m *Match[S, C, O]) dice() dice.Roller {
	if m.seed == nil {
		return dice.Crypto()
	}
	stream := *m.seed
	return &stream
}

// play takes the round as far as it can go after what e has brought.
func (m *Match[S, C, O]) play(e *Entry[S, C, O], roller dice.Roller) error {
	r := rerun{roller: roller, seats: m.seats, throws: slices.Concat(m.round.throws, e.Throws), decisions: slices.Clone(m.round.decisions)}
	if e.Seats != nil {
		r.seats = e.Seats
	}
	if e.Kind == Decision {
		r.decisions = append(r.decisions, decision{*e.Fighter, e.Option})
	}
	choices := e.Revealed
	if choices == nil {
		choices = m.round.choices
	}
	next, outcome, err := m.game.Play(&r, r.ask, m.state, maps.Clone(choices))
	e.Throws = append(e.Throws, r.rolled...)
	switch {
	case r.question != nil:
		m.ask(e, *r.question, m.state)
	case err != nil:
		return err
	default:
		e.Outcome, e.Rounds = &outcome, e.Rounds+1
		m.arrive(e, next, m.game.Result(next))
	}
	return nil
}

// arrive puts a new state into e, and asks for the choices of the round to come.
func (m *Match[S, C, O]) arrive(e *Entry[S, C, O], s S, result ruleset.Result) {
	if e.State, e.Result = &s, result; result.Over() {
		return
	}
	for _, member := range m.game.Roster(s) {
		if member.Character.Status == ruleset.Up && len(m.game.Choices(s, member.ID)) > 0 {
			m.ask(e, Question{Kind: Choice, Fighter: member.ID}, s)
		}
	}
}

func (m *Match[S, C, O]) ask(e *Entry[S, C, O], q Question, s S) {
	q.ID, q.Seat = questionID(e.N, q.Fighter), seatOf(m.seats, q.Fighter)
	switch name := ruleset.Printable(m.called(s, q.Fighter)); q.Kind {
	case Choice:
		q.Prompt = fmt.Sprintf("Round %d: what does %s choose?", e.Rounds+1, name)
	case RealThrow:
		q.Prompt = fmt.Sprintf("%s throws %v.", name, q.Throw)
	default:
	}
	e.Asks = append(e.Asks, q)
}

func questionID(entry, fighter int) string { return fmt.Sprintf("%d.%d", entry, fighter) }

// rehearse refuses a start that the game would refuse, before anyone has chosen.
func (m *Match[S, C, O]) rehearse(s S, questions []Question) error {
	choices := map[int]C{}
	for _, q := range questions {
		choices[q.Fighter] = m.game.Choices(s, q.Fighter)[0]
	}
	for _, member := range m.game.Roster(s) {
		if err := member.Character.CanAct(); err != nil && ruleset.ResultAmong(m.game.Roster(s)).Over() {
			return err
		}
	}
	r := rerun{question: new(Question)} // stops at the first throw
	if _, _, err := m.game.Play(&r, r.ask, s, choices); !errors.Is(err, errWaiting) {
		return err
	}
	return nil
}
