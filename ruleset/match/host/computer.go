package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// Play has the computer answer for some seats until none of them is awaited. Its first move takes a few
// tenths of a second, in which it solves a small fight between two, or learns any other as package computer does. With
// a seed, the match gets the same moves each time. For a seat with real dice, the match
// rolls. If the computer has every seat it stops after 200 rounds, so that a stalemate does not go on for ever.
func (m *Match) Play(seats ...int) error {
	for rounds := 0; rounds < fight.Patience; {
		var before *entry
		var own dice.Roller
		q, err := look(m, func(*pause) (asking, error) {
			before = m.at
			own = m.choiceDice()
			at := slices.IndexFunc(m.open, func(q asking) bool { return slices.Contains(seats, q.Seat) })
			if at < 0 {
				return asking{}, nil
			}
			return m.open[at], nil
		})
		if err != nil || q.ID == "" {
			return err
		}
		err = m.answerFor(q, own)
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

// choiceDice returns the computer's own dice for the next entry. A match's seed gives them too, but they
// are not the match's dice.
func (m *Match) choiceDice() dice.Roller {
	if m.seed == nil {
		return dice.Crypto()
	}
	return m.seed.Fork(uint64(len(m.log)))
}

func (m *Match) answerFor(q asking, own dice.Roller) error {
	if q.Kind != match.RealThrow {
		text, err := m.Suggest(own, q.ID, Best)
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

var errNoDice = fmt.Errorf("%w: a throw of real dice leaves nothing to choose", ruleset.ErrChoice)

// Suggest returns what the computer would answer, in a style and with dice of its own, as text for
// [Match.Answer]. It changes nothing. It fails as that does for the referee, and a throw of real dice
// is a ruleset.ErrChoice.
func (m *Match) Suggest(r dice.Roller, question string, style Style) (string, error) {
	var q asking
	now, err := look(m, func(now *pause) (_ *outlook, err error) {
		q, err = m.openQuestion(match.Referee, question)
		if err == nil && style == Learner {
			err = m.observe(now.scene)
		}
		return m.outlook(now), err
	})
	switch {
	case err != nil:
		return "", err
	case q.Kind == match.Decision:
		return now.decide(r, q, style)
	case q.Kind == match.RealThrow:
		return "", errNoDice
	}
	choice, err := now.choose(r, q.Fighter, style)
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

// choose makes a fighter's choice: by the game's Mind if that takes the fight, and otherwise as the player does.
func (o *outlook) choose(r dice.Roller, id int, style Style) (any, error) {
	if !style.thinks() {
		return plain(func(any, int) []any { return o.choices(id) }, style).Choose(r, nil, id)
	}
	g, state := o.inPlay()
	choice, err := o.chooser()(r, o.own(id), g.styleFor(style))
	if !errors.Is(err, errors.ErrUnsupported) {
		return choice, err
	}
	if o.moves.Load() == nil {
		p, err := o.player(context.Background(), g)
		if err != nil {
			return nil, err
		}
		moves, err := p.choices(state)
		if err != nil {
			return nil, err
		}
		o.moves.Store(&moves)
	}
	choice, chosen := (*o.moves.Load())[o.own(id)]
	if !chosen { // the computer sees nothing for them to do, and yet they are asked
		choice = o.choices(id)[0]
	}
	return choice, nil
}

// decide answers a question within a round.
func (o *outlook) decide(r dice.Roller, q asking, style Style) (string, error) {
	d := o.decision
	d.Who = o.own(q.Fighter)
	d.Options = q.Options // the rules may have changed since it was asked
	if !style.thinks() {
		return style.decide(r, d)
	}
	g, state := o.inPlay()
	p, err := o.player(context.Background(), g)
	if err != nil {
		return "", err
	}
	return p.ask(state)(d)
}
