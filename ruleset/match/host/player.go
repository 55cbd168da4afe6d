package host

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/computer"
)

// A player is a computer.Player with its types erased.
type player struct {
	choices   func(s any) (map[int]any, error)
	ask       func(s any) ruleset.Ask
	playAfter func(r dice.Roller, s any, given map[int]any) (end any, rounds int, err error)
	forOthers func(s any) *player
	hurried   bool // its time ran out as it learned
}

func erasePlayer[S, C any](p *computer.Player[S, C], hurried bool) *player {
	e := &player{hurried: hurried}
	e.choices = func(s any) (map[int]any, error) {
		typed, err := p.Choices(s.(S))
		choices := make(map[int]any, len(typed))
		for id, choice := range typed {
			choices[id] = choice
		}
		return choices, err
	}
	e.ask = func(s any) ruleset.Ask { return p.Ask(s.(S)) }
	e.playAfter = func(r dice.Roller, s any, given map[int]any) (any, int, error) {
		return p.PlayAfter(r, s.(S), typedChoices[C](given))
	}
	e.forOthers = func(s any) *player { return erasePlayer(p.For(s.(S)), hurried) }
	return e
}

func (spec *Spec[S, C, O]) eraseComputer(e *engine) {
	e.newMind = Mind[S, C]{}.erase
	if spec.Mind != nil {
		e.newMind = func() *Mind[any, any] { return spec.Mind(spec.Game).erase() }
	}
	e.learn = func(ctx context.Context, s any) (*player, error) {
		ctx, cancel := share(ctx, 2) // the other half is for what the player is wanted for
		defer cancel()
		p, err := computer.New(ctx, spec.Game, s.(S))
		if p == nil {
			return nil, err
		}
		return erasePlayer(p, err != nil), nil
	}
}

// recentPlayers keeps the last few players of a game, so that a server which opens a match afresh for each
// request does not learn its fight each time.
type recentPlayers struct {
	mu   sync.Mutex
	kept []keptPlayer // the latest last
}

type keptPlayer struct {
	fight  string // its rules and its state, as JSON
	player *player
}

func (r *recentPlayers) find(fight string) *player {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, k := range r.kept {
		if k.fight == fight {
			return k.player
		}
	}
	return nil
}

func (r *recentPlayers) keep(fight string, p *player) {
	const most = 64 // of about 300 kB each
	r.mu.Lock()
	defer r.mu.Unlock()
	r.kept = slices.DeleteFunc(r.kept, func(k keptPlayer) bool { return k.fight == fight })
	r.kept = append(r.kept, keptPlayer{fight, p})
	if len(r.kept) > most {
		r.kept = slices.Delete(r.kept, 0, 1)
	}
}

// playerOf returns the player that learns from a state.
func (g *engine) playerOf(ctx context.Context, state any) (*player, error) {
	data, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	fight := string(g.rules) + string(data)
	p := g.about.players.find(fight)
	if p == nil {
		p, err = g.learn(ctx, state)
	}
	if err == nil && !p.hurried {
		g.about.players.keep(fight, p)
	}
	return p, err
}

// player returns the computer for the fight, or for the duel in its midst. It has learned from the last state
// that the referee made, and so is the same whenever it is asked for, and after a restart.
func (o *outlook) player(ctx context.Context, g *engine) (*player, error) {
	origin, err := o.position.origin.scene()
	if err != nil {
		return nil, err
	}
	state := origin.state
	if g != origin.game {
		state = origin.duel.state
	}
	err = g.learning.Lock(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		return g.playerOf(ctx, state)
	}
	if err != nil {
		return nil, err
	}
	defer g.learning.Unlock()
	if g.origin == origin {
		return g.learned, nil
	}
	p, err := g.playerOf(ctx, state)
	if err == nil && !p.hurried {
		g.learned = p
		g.origin = origin
	}
	return p, err
}
