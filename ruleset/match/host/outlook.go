package host

import (
	"context"
	"slices"
	"time"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

// An outlook is the fight as it stands, with what the computer needs to play on from there.
type outlook struct {
	*pause
	position position
}

func (m *Match) outlook(now *pause) *outlook { return &outlook{now, m.position} }

// A playOut fights to the end, with the computer on both sides.
type playOut = func(dice.Roller) (solve.Aftermath, error)

// playOut returns the way to play from a state, with some choices given for the first round.
func (p *player) playOut(g *engine, state any, given map[int]any) playOut {
	return func(r dice.Roller) (solve.Aftermath, error) {
		end, rounds, err := p.playAfter(r, state, given)
		if err != nil {
			return solve.Aftermath{}, err
		}
		return g.aftermath(end, rounds), nil
	}
}

func (g *engine) aftermath(end any, rounds int) solve.Aftermath {
	return solve.Aftermath{Trial: solve.Trial{Result: g.result(end), Rounds: rounds}, Roster: g.roster(end)}
}

// playSlowly is playOut for other play than the player's own. It goes through the game's Play, with all of its checks.
func (g *engine) playSlowly(start any, plan func(r dice.Roller, state any, round int) (map[int]any, ruleset.Ask, error)) playOut {
	return func(r dice.Roller) (solve.Aftermath, error) {
		state, round := start, 0
		for ; round < fight.Patience && !g.result(state).Over(); round++ {
			choices, ask, err := plan(r, state, round)
			if err != nil {
				return solve.Aftermath{}, err
			}
			t, err := g.play(r, ask, state, choices)
			if err != nil {
				return solve.Aftermath{}, err
			}
			state = t.state
		}
		return g.aftermath(state, round), nil
	}
}

// playInStyle is playOut with a style for the decisions within each round.
func (p *player) playInStyle(g *engine, start any, style Style) playOut {
	return g.playSlowly(start, func(r dice.Roller, state any, _ int) (map[int]any, ruleset.Ask, error) {
		choices, err := p.choices(state)
		return choices, func(d ruleset.Decision) (string, error) { return style.decide(r, d) }, err
	})
}

// playOn returns the way to play the fight from where it stands. A round that is waiting is played on from
// its throws and decisions so far, and then those given. After that any duel stops.
func (o *outlook) playOn(ctx context.Context, p *player, given ...decision) (playOut, error) {
	choices, err := o.position.chosen()
	if err != nil {
		return nil, err
	}
	g, state := o.inPlay()
	decider := p
	if g != o.game && o.position.waiting() {
		decider, err = o.player(ctx, g)
	}
	ask := func(d ruleset.Decision) (string, error) {
		d.Who = o.own(d.Who)
		return decider.ask(state)(d)
	}
	return func(r dice.Roller) (_ solve.Aftermath, err error) {
		sc := o.scene
		if o.position.waiting() {
			again := rerun{roller: r, throws: slices.Clone(o.position.throws), decisions: slices.Concat(o.position.decisions, given), otherwise: ask}
			sc, _, err = o.position.run(o.position.parts[0], &again, choices)
		}
		if err == nil {
			sc, err = sc.breakOff(r)
		}
		if err != nil {
			return solve.Aftermath{}, err
		}
		a, err := p.playOut(sc.game, sc.state, nil)(r)
		if o.position.revealed() {
			a.Rounds++
		}
		return a, err
	}, err
}

// timed returns a context that ends with an inquiry's time, if it has any.
func (in Inquiry) timed(ctx context.Context) (context.Context, context.CancelFunc) {
	return walk.Within(ctx, in.Budget.Time)
}

// share returns a context for the first of some jobs that share whatever time ctx has left.
func share(ctx context.Context, jobs int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(jobs))
}
