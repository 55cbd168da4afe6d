package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Play has the computer answer for some seats until none of them is awaited. It plays the best that it
// has, and solves a small fight between two when it is first asked. For a seat with real dice, the match
// rolls. If the computer has every seat it stops after 200 rounds, so that a stalemate does not go on for ever.
func (m *Match) Play(seats ...int) error {
	for rounds := 0; rounds < tactics.Patience; {
		var before *entry
		q, err := look(m, func(*pause) (asking, error) {
			before = m.at
			at := slices.IndexFunc(m.open, func(q asking) bool { return slices.Contains(seats, q.Seat) })
			if at < 0 {
				return asking{}, nil
			}
			return m.open[at], nil
		})
		if err != nil || q.ID == "" {
			return err
		}
		err = m.answerFor(q)
		overtaken := errors.Is(err, match.ErrAnswered) || errors.Is(err, match.ErrStale) || errors.Is(err, match.ErrConflict)
		if err != nil && !overtaken {
			return err
		}
		moved, _ := look(m, func(*pause) (bool, error) { return m.at != before, nil }) // the next look has any error
		if moved {
			rounds++
		}
	}
	return nil
}

func (m *Match) answerFor(q asking) error {
	if q.Kind != match.RealThrow {
		text, err := m.Suggest(dice.Crypto(), q.ID, Best)
		if err != nil {
			return err
		}
		return m.Answer(q.Seat, q.ID, text)
	}
	return m.reply(q.Seat, q.ID, func(_ *scene, e *entry, q asking) error {
		r := m.dice()
		faces, err := r.Roll(q.Throw)
		e.Throws = []dice.Record{{Throw: q.Throw, Faces: faces}}
		return cmp.Or(err, m.play(e, r, nil))
	})
}

// Suggest returns what the computer would answer, in a style and with dice of its own, as text for
// [Match.Answer]. It changes nothing. It fails as that does for the referee, and a throw of real dice
// is a ruleset.ErrChoice.
func (m *Match) Suggest(r dice.Roller, question string, style Style) (string, error) {
	var q asking
	now, err := look(m, func(now *pause) (_ *pause, err error) {
		q, err = m.openQuestion(match.Referee, question)
		if err == nil && style == Learner {
			err = m.observe(now.scene)
		}
		return now, err
	})
	switch {
	case err != nil:
		return "", err
	case q.Kind == match.Decision:
		return now.decide(r, q, style)
	case q.Kind == match.RealThrow:
		return "", fmt.Errorf("%w: the computer throws no real dice", ruleset.ErrChoice)
	}
	var choice any
	if style.thinks() {
		choice, err = now.chooser()(r, now.own(q.Fighter), style)
	} else {
		choice, err = plain(func(any, int) []any { return now.choices(q.Fighter) }, style).Choose(r, nil, q.Fighter)
	}
	if err != nil {
		return "", err
	}
	data, err := json.Marshal(choice)
	if err != nil || data[0] != '{' {
		return fmt.Sprint(choice), err
	}
	return string(data), nil
}

func (s Style) thinks() bool { return s == Best || s == Learner || s == Quick }

// styleFor returns the style in which the computer plays when it is asked for one.
func (g *engine) styleFor(asked Style) Style {
	if asked == Best && g.frugal.Load() {
		return Quick
	}
	return asked
}

// Forget frees the memory of what the computer has solved. From then on only [Match.Odds] solves the
// fight, so that on a busy server no move waits for that.
func (m *Match) Forget() {
	_, _ = look(m, func(now *pause) (bool, error) {
		g, _ := now.inPlay()
		g.mind.Store(nil)
		g.frugal.Store(true)
		return true, nil
	})
}

func (g *engine) thinker() *Mind[any, any] {
	for {
		mind := g.mind.Load()
		if mind != nil {
			return mind
		}
		g.mind.CompareAndSwap(nil, g.newMind())
	}
}

// observe shows a learner the choices that have been revealed since it last looked.
func (m *Match) observe(now *scene) error {
	g, _ := now.inPlay()
	mind := g.thinker()
	for _, e := range m.log[min(int(g.observed.Swap(int64(len(m.log)))), len(m.log)):] {
		if e.Revealed == nil || mind.Observe == nil {
			continue
		}
		sc, err := e.before.scene()
		if err != nil {
			return err
		}
		revealed := map[int]any{}
		for id, data := range e.Revealed {
			revealed[sc.own(id)], err = sc.readChoice(data, e.format, id)
		}
		played, _ := sc.inPlay()
		if err == nil && played == g {
			mind.Observe(revealed)
		}
	}
	return nil
}

// moment returns the fight as the game in play sees it.
func (p *pause) moment() (*engine, Moment[any]) {
	g, state := p.inPlay()
	at := Moment[any]{State: state, SoFar: p.told}
	if p.decision.Options != nil {
		d := p.decision
		d.Who = p.own(d.Who)
		at.Decision = &d
	}
	return g, at
}

// decide answers a question within a round. Whatever its style, the computer fights to
// the finish and keeps its gear.
func (p *pause) decide(r dice.Roller, q asking, style Style) (string, error) {
	g, at := p.moment()
	at.Style = g.styleFor(style)
	named := slices.IndexFunc(q.Options, func(o string) bool { return strings.EqualFold(o, string(style)) })
	switch mind := g.thinker(); {
	case named >= 0:
		return q.Options[named], nil
	case mind.Decide != nil && at.Decision != nil:
		text, err := mind.Decide(r, at)
		if err != nil || slices.Contains(q.Options, text) {
			return text, err
		}
	}
	return q.Options[0], nil
}

// chooser returns the computer's way to choose in a state.
func (g *engine) chooser(state any) Chooser[any] {
	mind := g.thinker()
	if mind.Choose != nil {
		choose := mind.Choose(state)
		return func(r dice.Roller, id int, style Style) (any, error) { return choose(r, id, g.styleFor(style)) }
	}
	return func(r dice.Roller, id int, _ Style) (any, error) { return g.tryOut(r, state, id) }
}

// tryOut is the computer of a game that has none. It plays each of a fighter's choices, and then the rest of
// the fight at random, many times over, and returns the one that wins most.
func (g *engine) tryOut(r dice.Roller, state any, id int) (best any, err error) {
	const fights = 2000 // among two, and shared by all the choices
	faces, err := dice.D(100, 100).Each(r, dice.Label{Who: id, For: "a choice"})
	if err != nil {
		return nil, err
	}
	seed := dice.NewSeeded(uint64(100*faces.At(0) + faces.At(1)))
	roster := g.roster(state)
	side := memberOf(roster, id).Side
	choices := g.choices(state, id)
	most := math.MinInt
	for _, choice := range choices {
		lead := 0
		for n := range max(1, 4*fights/len(choices)/len(roster)/len(roster)) {
			end, _, err := g.playAtRandom(seed.Fork(uint64(n)), state, map[int]any{id: choice})
			if err != nil {
				return nil, err
			}
			lead += map[dice.Side]int{side: 1, side.Other(): -1}[g.result(end).Winner]
		}
		if lead > most {
			best = choice
			most = lead
		}
	}
	return best, nil
}

// playAtRandom fights to the end, with some choices given for the first round.
func (g *engine) playAtRandom(r *dice.Seeded, state any, choices map[int]any) (end any, rounds int, err error) {
	random := rand.New(r.Fork(0))
	ask := func(d ruleset.Decision) (string, error) { return d.Options[random.IntN(len(d.Options))], nil }
	for ; rounds < tactics.Patience && !g.result(state).Over(); rounds++ {
		for _, m := range g.roster(state) {
			if choices[m.ID] != nil || m.Character.Status != ruleset.Up || m.Character.Idle() {
				continue
			}
			offered := g.choices(state, m.ID)
			if len(offered) > 0 {
				choices[m.ID] = offered[random.IntN(len(offered))]
			}
		}
		t, err := g.play(r, ask, state, choices)
		if err != nil {
			return nil, 0, err
		}
		state = t.state
		clear(choices)
	}
	return state, rounds, nil
}
