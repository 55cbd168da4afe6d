package computer

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A Player is the computer of one fight, in a game with states S and choices C. It plays either side. It
// never changes, so it is safe for concurrent use, and it always makes the same choice in the same state.
type Player[S, C any] struct {
	game     *game[S, C]
	memory   *memory
	kindOf   map[sheet]int // a number from 1, which those who fight alike share
	kindByID map[int]int
}

// New learns to play a fight, which takes a few tenths of a second. Keep the player for all the rounds that
// follow, and make another if someone joins, or gets a new weapon or power.
//
// It learns with dice of its own and counts its work, so a fight gets the same player on any machine. Its
// errors are those of the game and of ctx. If ctx's deadline comes first, it returns both that error and a
// player who has learned less.
func New[S, C, O any](ctx context.Context, g match.Game[S, C, O], s S) (*Player[S, C], error) {
	if !reflect.Indirect(reflect.ValueOf(g)).IsValid() {
		return nil, fmt.Errorf("%w: nil", match.ErrGame)
	}
	p := &Player[S, C]{game: gameOf(g), memory: new(memory), kindOf: map[sheet]int{}}
	if err := p.game.Check(s); err != nil {
		return nil, err
	}
	for _, own := range p.game.sheets(s) {
		if p.kindOf[own] == 0 {
			p.kindOf[own] = len(p.kindOf) + 1
		}
	}
	p = p.For(s)
	err := newLearner(p, s).learn(ctx)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return nil, err
	}
	return p, err
}

// For returns the player of another fight that begins with the same fighters in other numbers, such as
// three goblins in place of ten. It learns nothing new, and so takes no time.
func (p *Player[S, C]) For(s S) *Player[S, C] {
	if p == nil || p.game == nil {
		return p
	}
	other := *p
	other.kindByID = map[int]int{}
	for id, own := range p.game.sheets(s) {
		other.kindByID[id] = p.kindOf[own]
	}
	return &other
}

func (p *Player[S, C]) begin(s S) (*run[S, C], error) {
	if p == nil || p.game == nil {
		return nil, fmt.Errorf("%w: a Player comes from New", match.ErrGame)
	}
	if err := p.game.Check(s); err != nil {
		return nil, err
	}
	r := &run[S, C]{Player: p}
	r.beginRound(s)
	return r, nil
}

// Choices returns the choice of each fighter who has one to make in the coming round, by id.
func (p *Player[S, C]) Choices(s S) (map[int]C, error) {
	r, err := p.begin(s)
	if err != nil {
		return nil, err
	}
	r.choose(s, nil)
	return byID(r.fighters, r.choices), nil
}

// Ask returns the computer's way to answer the decisions within a round, such as reactions. It goes by a
// state, which is best the fight as it stands, and otherwise as the round began.
func (p *Player[S, C]) Ask(s S) ruleset.Ask {
	return func(d ruleset.Decision) (string, error) {
		r, err := p.begin(s)
		if err != nil {
			return "", err
		}
		q, err := questionOf(s, r.fighters, d)
		if err != nil {
			return "", err
		}
		best, err := r.decide(q)
		return d.Options[best], err
	}
}

// Play fights to the end with the computer on both sides, and returns the last state and the number of
// rounds. Any who are away at a duel come back first. It stops after 200 rounds, and the state's Result
// then says that the fight goes on.
func (p *Player[S, C]) Play(roller dice.Roller, s S) (end S, rounds int, err error) {
	return p.PlayAfter(roller, s, nil)
}

// PlayAfter is [Player.Play] with the choices of some fighters given for the first round, by id. Their allies
// allow for them, and their enemies do not see them.
func (p *Player[S, C]) PlayAfter(roller dice.Roller, s S, given map[int]C) (end S, rounds int, err error) {
	r, err := p.begin(s)
	if err != nil {
		return s, 0, err
	}
	if roller == nil {
		return s, 0, dice.ErrNoRoller
	}
	g := p.game
	for id, c := range given {
		if err := g.allows(s, id, c); err != nil {
			return s, 0, err
		}
	}
	everyone := slices.Repeat([]bool{true}, len(r.fighters))
	if len(given) == 0 {
		end = g.Only(s, everyone)
	} else {
		end = g.Copy(end, s) // nobody comes back before those choices are played
	}
	turns := 1 // in a round
	if g.Acting != nil {
		turns = 2
	}
	decide := r.decide
	played := 0
	for !g.result(end).Over() && played < turns*fight.Patience {
		if !g.opening(end) {
			played++
		}
		r.beginRound(end)
		for id, c := range given {
			r.set(positionOf(r.fighters, id), &c, moveOf(fmt.Sprint(c), r.fighters))
		}
		r.choose(end, nil)
		end, err = g.Play(roller, decide, end, r.choices)
		if err != nil {
			return s, 0, err
		}
		if len(given) > 0 {
			end = g.Only(end, everyone)
			given = nil
		}
	}
	return end, (played + turns - 1) / turns, nil
}
