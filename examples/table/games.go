package main

import (
	"encoding/json"
	"fmt"

	"example.com/riposte/bdp"
	"example.com/riposte/duel"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

// An order is what the page sends to make a table.
type order struct {
	Game     string          `json:"game"`
	Rules    json.RawMessage `json:"rules"` // the ruleset's own JSON
	Blocks   [2]string       `json:"blocks"`
	NPC      [2]bool         `json:"npc"`
	Computer bool            `json:"computer"` // has seat 1
}

// A game starts and reopens the fights of one ruleset.
type game struct {
	start func(o order, n note, log match.Store) (fight, error)
	open  func(log match.Store) (fight, error)
}

var games = map[string]game{
	duel.Game{}.Name(): gameOf(duel.New,
		func(r duel.Rules) match.Game[duel.State, duel.Action, duel.Outcome] { return duel.Game{Rules: r} }),
	oddduel.Game{}.Name(): gameOf(oddduel.New,
		func(r oddduel.Rules) match.Game[oddduel.State, oddduel.Card, oddduel.Outcome] {
			return oddduel.Game{Rules: r}
		}),
	bdp.Game{}.Name(): gameOf(bdp.New,
		func(r bdp.Rules) match.Game[bdp.State, bdp.Reaction, bdp.Outcome] { return bdp.Game{Rules: r} }),
}

// rules is what the three rulesets have in common, with fighters of type F.
type rules[F any] interface {
	FromBlock(statblock.Block, statblock.Options) (F, ruleset.Account, error)
}

func gameOf[R rules[F], F any, S, C comparable, O any](pair func(a, b F) S, with func(R) match.Game[S, C, O]) game {
	return game{
		start: func(o order, n note, log match.Store) (fight, error) {
			var r R
			if len(o.Rules) > 0 {
				if err := json.Unmarshal(o.Rules, &r); err != nil {
					return nil, err
				}
			}
			var fighters [2]F
			for seat, text := range o.Blocks {
				block, err := statblock.Parse(text)
				var assumed ruleset.Account
				if err == nil {
					fighters[seat], assumed, err = r.FromBlock(block, statblock.Options{NPC: o.NPC[seat]})
				}
				if err != nil {
					return nil, fmt.Errorf("stat block %d: %w", seat+1, err)
				}
				n.Blocks[seat], n.Assumed[seat] = block.String(), texts(assumed)
			}
			saved, err := json.Marshal(n)
			if err != nil {
				return nil, err
			}
			m, err := match.New(with(r), pair(fighters[0], fighters[1]), match.Options{Store: log, Note: string(saved)})
			if err != nil {
				return nil, err
			}
			return newFight(m)
		},
		open: func(log match.Store) (fight, error) {
			m, err := match.Open(with(*new(R)), log)
			if err != nil {
				return nil, err
			}
			return newFight(m)
		},
	}
}

func texts(a ruleset.Account) []string {
	lines := make([]string, len(a))
	for i, e := range a {
		lines[i] = e.Text
	}
	return lines
}
