package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"example.com/riposte/duel"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

// entrants are two stat blocks, and the names for those that have none.
type entrants struct{ blocks, names [2]string }

// A game is a ruleset with its types hidden from the bot.
type game interface {
	title() string
	// introduce checks the stat blocks, and tells them and what was assumed.
	introduce(e entrants) (ruleset.Account, error)
	start(e entrants, o match.Options) error
	open(log match.Store) (fight, error)
	odds(ctx context.Context, e entrants) (ruleset.Account, error)
}

var games = map[string]game{
	"duel": typedGame[duel.Fighter, duel.State, duel.Action, duel.Outcome]{
		"Push, Parry, Feint", duel.Game{}, duel.Rules{}.FromBlock, duel.New,
	},
	"oddduel": typedGame[oddduel.Fighter, oddduel.State, oddduel.Card, oddduel.Outcome]{
		"Odd Duel", oddduel.Game{}, oddduel.Rules{}.FromBlock, oddduel.New,
	},
}

type typedGame[F any, S, C comparable, O any] struct {
	name string
	game interface {
		match.Game[S, C, O]
		solve.Game[S, C]
	}
	from func(statblock.Block, statblock.Options) (F, ruleset.Account, error)
	pair func(a, b F) S
}

func (g typedGame[F, S, C, O]) title() string { return g.name }

func (g typedGame[F, S, C, O]) state(e entrants) (s S, told ruleset.Account, err error) {
	var fighters [2]F
	for seat, text := range e.blocks {
		block, err := statblock.Parse(text)
		block.Name = cmp.Or(block.Name, e.names[seat])
		var assumed ruleset.Account
		if err == nil {
			fighters[seat], assumed, err = g.from(block, statblock.Options{})
		}
		if err != nil {
			return s, nil, fmt.Errorf("stat block %d: %w", seat+1, err)
		}
		told.Add("block", "{block}. {assumed}", block, assumed)
	}
	return g.pair(fighters[0], fighters[1]), told, nil
}

func (g typedGame[F, S, C, O]) introduce(e entrants) (ruleset.Account, error) {
	_, told, err := g.state(e)
	return told, err
}

func (g typedGame[F, S, C, O]) start(e entrants, o match.Options) error {
	s, _, err := g.state(e)
	if err == nil {
		_, err = match.New(g.game, s, o)
	}
	return err
}

func (g typedGame[F, S, C, O]) open(log match.Store) (fight, error) {
	m, err := match.Open(g.game, log)
	return typedFight[S, C, O]{m}, err
}

func (g typedGame[F, S, C, O]) odds(ctx context.Context, e entrants) (told ruleset.Account, err error) {
	s, _, err := g.state(e)
	if err != nil {
		return nil, err
	}
	best, err := solve.Solve(ctx, g.game, s)
	if err != nil {
		return nil, err
	}
	p, err := best.At(s)
	percent := func(chance float64) string { return fmt.Sprintf("%.1f%%", 100*chance) }
	for seat, m := range g.game.Roster(s) {
		var opening []string
		for _, share := range p.Mix[seat] {
			opening = append(opening, fmt.Sprint(share.Choice, " ", percent(share.Chance)))
		}
		told.Add("odds", "{name} wins {chance} of the time, opening with {mix}.",
			m.Character.Called(seat), percent([]float64{p.Win, p.Lose}[seat]), strings.Join(opening, ", "))
	}
	told.Add("draw", "No one wins {chance} of the time. This is {game}, with both playing their best.", percent(p.Draw+p.Endless), g.name)
	return told, err
}
