package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Answer answers a question with the Text of one of its offers, in any letter case, or with the faces
// of real dice, such as "3 5". A choice may also be given in the game's own JSON. A player's must still be
// one of their offers, varied only as a match.Varier allows. The referee's need not.
//
// The seat is the one that it is put to, or match.Referee. It fails, with nothing played, as:
//
//	match.ErrSeat      the question is another seat's
//	match.ErrAnswered  a double click, or a retry
//	match.ErrStale     an old button; once the fight has ended, also a ruleset.ErrOver
//	match.ErrConflict  another server wrote first; draw the view again
//	ruleset.ErrChoice  the text is none of the offers, and the question is still open
func (m *Match) Answer(seat int, question, text string) error {
	text = strings.TrimSpace(text)
	return m.reply(seat, question, func(sc *scene, e *entry, q asking) error {
		if q.Kind == match.Choice {
			return m.choose(sc, e, text)
		}
		if q.Kind == match.RealThrow {
			faces, err := readFaces(q.Throw.Dice, text)
			e.Throws = []dice.Record{{Throw: q.Throw, Faces: faces, Typed: true}}
			return cmp.Or(err, m.play(e, m.dice(), nil))
		}
		at, err := pick(q.Options, text)
		if err != nil {
			return err
		}
		e.Option = q.Options[at]
		return m.play(e, m.dice(), nil)
	})
}

// Use answers with an effect, such as a spell or a potion, on the fighters with the given ids.
//
// It is for the same callers as [Match.Answer]. The effect can be anything, so let the referee say
// what a player has; a fighter's own specials are offers, and need no Use. Unless View.Effects
// is set, it is an errors.ErrUnsupported.
func (m *Match) Use(seat int, question string, effect ruleset.Effect, targets ...int) error {
	return m.reply(seat, question, func(sc *scene, e *entry, q asking) error {
		g, state := sc.inPlay()
		if g.use == nil || q.Kind != match.Choice {
			return g.unsupported("effects here")
		}
		if err := fight.Aims(effect, targets); err != nil {
			return err
		}
		own := make([]int, len(targets))
		for i, id := range targets {
			own[i] = sc.own(id)
		}
		return m.seal(sc, e, g.use(state, sc.own(q.Fighter), effect, own))
	})
}

// reply makes the entry that answers a question.
func (m *Match) reply(seat int, question string, answer func(*scene, *entry, asking) error) error {
	return m.change(func(sc *scene) (*entry, error) {
		q, err := m.openQuestion(seat, question)
		if err != nil {
			return nil, err
		}
		e := m.entry(q.Kind, seat)
		e.Question = question
		e.Fighter = &q.Fighter
		return e, answer(sc, e, q)
	})
}

func (m *Match) choose(sc *scene, e *entry, text string) error {
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, `"`) {
		choice, err := sc.readVaried(text, *e.Fighter, e.By)
		if err != nil {
			return err
		}
		return m.seal(sc, e, choice)
	}
	choices := sc.choices(*e.Fighter)
	texts := append(textsOf(choices), sc.waysOut()...)
	at, err := pick(texts, text)
	switch {
	case err != nil:
		return err
	case at >= len(choices):
		return m.leaveDuel(sc, e, duelEndings[texts[at]])
	}
	return m.seal(sc, e, choices[at])
}

func textsOf(choices []any) []string {
	texts := make([]string, len(choices))
	for i, choice := range choices {
		texts[i] = fmt.Sprint(choice)
	}
	return texts
}

// pick returns the position of a text among some. The target may be left out of one that has only one.
func pick(texts []string, text string) (int, error) {
	var aimed []int
	for i, option := range texts {
		action, target, _ := strings.Cut(option, " #")
		switch {
		case strings.EqualFold(option, text):
			return i, nil
		case strings.EqualFold(strings.TrimSuffix(action, " on"), strings.TrimSuffix(text, " on")) && !strings.Contains(target, " "):
			aimed = append(aimed, i)
		}
	}
	if len(aimed) != 1 {
		return 0, fmt.Errorf("%w: %.40q is none of %.400s", ruleset.ErrChoice, text, strings.Join(texts, ", "))
	}
	return aimed[0], nil
}

func (m *Match) seal(sc *scene, e *entry, choice any) (err error) {
	if err := sc.check(*e.Fighter, choice); err != nil {
		return err
	}
	e.Choice, err = json.Marshal(choice)
	if err != nil || len(m.open) > 1 {
		return err
	}
	m.reveal(e)
	e.Revealed[*e.Fighter] = e.Choice
	return m.play(e, m.dice(), choice)
}

// reveal turns the sealed choices over, in today's format.
func (m *Match) reveal(e *entry) {
	e.Revealed = map[int]json.RawMessage{}
	for id, choice := range m.choices {
		value, _ := choice.value()              // if it is faulty, play says so
		e.Revealed[id], _ = json.Marshal(value) // it was read from JSON
	}
}

func readFaces(pool dice.Pool, text string) (dice.Faces, error) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) != pool.Len() {
		return dice.Faces{}, fmt.Errorf("%w: give one number for each die of %v, and not %.40q", dice.ErrFace, pool, text)
	}
	numbers := make([]int, len(words))
	for i, word := range words {
		numbers[i], _ = strconv.Atoi(word) // 0 is no face either
		which := "the"
		if len(words) > 1 {
			which = fmt.Sprintf("as die %d, a", i+1)
		}
		if numbers[i] < 1 || numbers[i] > pool.Sides(i) {
			return dice.Faces{}, fmt.Errorf("%w: %s d%d shows 1 to %[3]d, and not %.20s", dice.ErrFace, which, pool.Sides(i), ruleset.Printable(word))
		}
	}
	return dice.Showing(numbers...), nil
}

// dice returns the dice for the next entry. A seed's stream moves on only when an
// entry is applied, and never back: that is why an undo deals nothing again.
func (m *Match) dice() dice.Roller {
	if m.seed == nil {
		return dice.Crypto()
	}
	stream := *m.seed
	return &stream
}

// play takes a round or a ruling as far as it can go after what e has brought, which may be the last choice.
func (m *Match) play(e *entry, roller dice.Roller, last any) error {
	choices, errChoices := m.chosen()
	told, errTold := m.toldSoFar()
	sc, errScene := m.at.scene()
	if err := cmp.Or(errScene, errChoices, errTold); err != nil {
		return err
	}
	if last != nil {
		choices[*e.Fighter] = last
	}
	r := rerun{roller: roller, seats: m.seatsAfter(e), throws: slices.Concat(m.throws, e.Throws), decisions: slices.Clone(m.decisions)}
	if e.Kind == match.Decision {
		r.decisions = append(r.decisions, decision{*e.Fighter, e.Option})
	}
	decisions := slices.Clone(r.decisions) // the run uses its own up
	began := e
	if m.waiting() {
		began = m.parts[0]
	}
	next, t, err := m.run(began, &r, choices)
	e.Throws = append(e.Throws, r.rolled...)
	known := t.told
	if r.question != nil && r.question.isSave() {
		known = merged(known, m.beforeSave(began, slices.Concat(m.throws, e.Throws), decisions, choices))
	}
	e.news = untold(told, known)
	switch {
	case r.question != nil:
		e.paused = &pause{next, r.decision, t.told}
		m.ask(e, sc, *r.question)
		return nil
	case err != nil && e.By != match.Referee:
		return roundError{err}
	case err != nil:
		return err
	case began.Revealed == nil:
		return m.settle(e, sc, next)
	}
	if !sc.dueling() && !sc.game.opening(sc.state) {
		e.Rounds++
		e.news = append(sc.lostTurns(t.told), e.news...)
	}
	e.Outcome, err = json.Marshal(t.outcome)
	m.arrive(e, next, next.result())
	return err
}

// A roundError is a fault in playing a round, worded for a player. Its cause could
// give a sealed choice away.
type roundError struct{ cause error }

func (roundError) Error() string {
	return "the round cannot be played; the referee can answer for you to see why"
}

func (e roundError) Unwrap() error { return e.cause }

// arrive puts a new scene into e, and asks for the choices of the round to come.
func (m *Match) arrive(e *entry, next *scene, result ruleset.Result) {
	e.next = next
	e.Result = result
	if result.Over() {
		e.next, e.ended = next.afterFight()
		return
	}
	for _, id := range next.askers() {
		m.ask(e, next, asking{Kind: match.Choice, Fighter: id})
	}
}

func (m *Match) ask(e *entry, sc *scene, q asking) {
	q.ID = questionID(e.N, q.Fighter)
	q.Seat = seatOf(m.seatsAfter(e), q.Fighter)
	if q.Kind != match.Decision {
		q.Prompt = sc.prompt(q, e.Rounds).Text
	}
	e.Asks = append(e.Asks, q)
}

// playDue plays all that waits for nobody.
func (m *Match) playDue() error {
	for len(m.open) == 0 && !m.result.Over() {
		e, err := m.propose(m.due)
		if e == nil {
			return err
		}
		if err == nil {
			err = m.commit(e)
		}
		if err != nil && !errors.Is(err, match.ErrConflict) {
			return err
		}
	}
	return nil
}

// due returns the entry that follows when nobody is asked anything, or nil while two are at a duel that
// is settled elsewhere.
func (m *Match) due(sc *scene) (*entry, error) {
	stuck := m.unasked > 0 && fight.ResultAmong(sc.roster).Ending == ruleset.Stalemate
	e := m.entry(match.Reveal, match.Referee)
	switch {
	case sc.returning():
		e.Kind = match.Ruling
		e.Returns = true
	case len(m.choices) > 0:
		m.reveal(e)
	case sc.awaitsDuelists():
		return nil, nil
	case stuck || m.unasked >= fight.Patience:
		return m.end(sc, ruleset.Result{Ending: ruleset.Stalemate})
	default:
		m.reveal(e)
	}
	return e, m.play(e, m.dice(), nil)
}
