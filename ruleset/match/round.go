package match

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/internal/seam"
	"example.com/riposte/ruleset"
)

// A round is what is known of the round in progress.
type round[C any] struct {
	choices   map[int]C
	began     int // the entry that revealed them, or 0
	throws    []Throw
	decisions []decision
	told      ruleset.Account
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
	decision ruleset.Decision // if that is the question
}

func (r *rerun) Roll(t dice.Throw) (dice.Faces, error) {
	at := slices.IndexFunc(r.throws, func(k Throw) bool { return k.Throw.Who == t.Who && k.Throw.Dice == t.Dice })
	if at >= 0 {
		faces := r.throws[at].Faces
		r.throws = slices.Delete(r.throws, at, at+1)
		return faces, nil
	}
	seat := seatOf(r.seats, t.Who)
	realDice := seat >= 0 && r.seats[seat].RealDice
	if realDice || r.question != nil || r.roller == nil {
		return dice.Faces{}, r.stop(Question{Kind: RealThrow, Fighter: t.Who, Throw: t})
	}
	faces, err := r.roller.Roll(t)
	r.rolled = append(r.rolled, Throw{Throw: t, Faces: faces})
	return faces, err
}

func (r *rerun) ask(d ruleset.Decision) (string, error) {
	at := slices.IndexFunc(r.decisions, func(k decision) bool { return k.fighter == d.Who && slices.Contains(d.Options, k.option) })
	if at >= 0 {
		option := r.decisions[at].option
		r.decisions = slices.Delete(r.decisions, at, at+1)
		return option, nil
	}
	if r.question == nil {
		r.decision = d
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
	r := rerun{roller: roller, seats: m.seatsAfter(e), throws: slices.Concat(m.round.throws, e.Throws), decisions: slices.Clone(m.round.decisions)}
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
		var pause *ruleset.PauseError[S]
		if errors.As(err, &pause) {
			e.Events = m.round.untold(pause.Account)
		}
		m.ask(e, *r.question, m.names)
	case err != nil && e.By == Referee:
		return err
	case err != nil:
		return roundError{err}
	default:
		if len(m.round.told) > 0 {
			e.Events = m.round.untold(accountOf(&outcome))
		}
		e.Outcome = &outcome
		e.Rounds++
		m.arrive(e, next, m.game.Result(next))
	}
	return nil
}

// untold returns the events that no earlier entry of the round has told.
func (r *round[C]) untold(a ruleset.Account) ruleset.Account {
	told := map[string]int{}
	for _, e := range r.told {
		told[e.Text]++
	}
	news := ruleset.Account{}
	for _, e := range a {
		if told[e.Text] > 0 {
			told[e.Text]--
		} else {
			news = append(news, e)
		}
	}
	return news
}

// paused is a round that is waiting for an answer.
type paused[S any] struct {
	state    S // as it stands
	decision ruleset.Decision
}

// rerun plays the round that is waiting, as far as it has got.
func (m *Match[S, C, O]) rerun() paused[S] {
	r := rerun{throws: slices.Clone(m.round.throws), decisions: slices.Clone(m.round.decisions)}
	_, _, err := m.game.Play(&r, r.ask, m.state, maps.Clone(m.round.choices))
	now := paused[S]{m.state, r.decision}
	var pause *ruleset.PauseError[S]
	if errors.As(err, &pause) {
		now.state = pause.State
	}
	return now
}

// arrive puts a new state into e, and asks for the choices of the round to come.
func (m *Match[S, C, O]) arrive(e *Entry[S, C, O], s S, result ruleset.Result) {
	e.State = &s
	e.Result = result
	if result.Over() {
		return
	}
	roster := m.game.Roster(s)
	names := ruleset.Names(roster)
	acts, offered := seam.Of[seam.Acts[S]](m.game)
	if !offered {
		acts = func(s S, fighter int) bool { return len(m.game.Choices(s, fighter)) > 0 }
	}
	for _, member := range roster {
		if member.Character.Status == ruleset.Up && acts(s, member.ID) {
			m.ask(e, Question{Kind: Choice, Fighter: member.ID}, names)
		}
	}
}

func (m *Match[S, C, O]) ask(e *Entry[S, C, O], q Question, names map[int]string) {
	q.ID = questionID(e.N, q.Fighter)
	q.Seat = seatOf(m.seatsAfter(e), q.Fighter)
	name := names[q.Fighter]
	switch q.Kind {
	case Choice:
		q.Prompt = fmt.Sprintf("%s %d: what does %s choose?", m.roundName(), e.Rounds+1, name)
	case RealThrow:
		q.Prompt = fmt.Sprintf("%s throws %v.", name, q.Throw)
	default:
	}
	e.Asks = append(e.Asks, q)
}

func questionID(entry, fighter int) string { return strconv.Itoa(entry) + "." + strconv.Itoa(fighter) }

// rehearse refuses a start that the game would refuse, before anyone has chosen.
func (m *Match[S, C, O]) rehearse(s S, questions []Question) error {
	choices := map[int]C{}
	for _, q := range questions {
		offered := m.game.Choices(s, q.Fighter)
		if len(offered) > 0 { // with none, the state is faulty, and Play says how
			choices[q.Fighter] = offered[0]
		}
	}
	roster := m.game.Roster(s)
	if ruleset.ResultAmong(roster).Over() {
		for _, member := range roster {
			if err := member.Character.CanAct(); err != nil {
				return err
			}
		}
	}
	r := rerun{question: new(Question)} // stops at the first throw
	if _, _, err := m.game.Play(&r, r.ask, s, choices); !errors.Is(err, errWaiting) {
		return err
	}
	return nil
}
