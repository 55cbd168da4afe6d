package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

const maxFighters = 30

var games = riposte.Games()

// An order is what the page sends to make a table.
type order struct {
	Game     string          `json:"game"`
	Rules    json.RawMessage `json:"rules,omitzero"`
	Entrants []host.Entrant  `json:"entrants,omitzero"` // the party first

	// Who runs the second side, if it is not a player.
	Computer bool `json:"computer,omitzero"`
	Referee  bool `json:"referee,omitzero"`

	// The short form of two entrants.
	Blocks [2]string `json:"blocks,omitzero"`
	NPC    [2]bool   `json:"npc,omitzero"`
}

// setup returns the fight. Each of the party has a seat, and the second side has the last.
func (o order) setup() (host.Setup, error) {
	entrants := o.Entrants
	if entrants == nil {
		for seat, block := range o.Blocks {
			entrants = append(entrants, host.Entrant{Block: block, Side: dice.SideOf(seat), NPC: o.NPC[seat]})
		}
	}
	if len(entrants) > maxFighters {
		return host.Setup{}, fmt.Errorf("the table is %w of %d fighters", ruleset.ErrLimit, maxFighters)
	}
	if o.Computer && o.Referee {
		return host.Setup{}, errors.New("the computer and the referee cannot both run the second side")
	}
	var seats []match.Seat
	var band match.Seat
	for id, e := range entrants {
		if e.Side == dice.First {
			seats = append(seats, match.Seat{Fighters: []int{id}})
		} else {
			band.Fighters = append(band.Fighters, id)
		}
	}
	return host.Setup{Game: o.Game, Rules: o.Rules, Entrants: entrants, Options: match.Options{Seats: append(seats, band)}}, nil
}

// A note is what the match keeps for the server across a restart.
type note struct {
	Keys     map[int]string `json:"keys"` // by seat: the secret part of its link
	Computer bool           `json:"computer"`
	Blocks   []string       `json:"blocks"`  // by fighter
	Assumed  [][]string     `json:"assumed"` // by fighter
	Order    *order         `json:"order,omitzero"`
}

// band returns the seat of the second side.
func (n *note) band() int {
	if n.Order == nil || n.Order.Entrants == nil {
		return 1
	}
	party := 0
	for i := range n.Order.Entrants {
		if n.Order.Entrants[i].Side == dice.First {
			party++
		}
	}
	return party
}

// again returns the order for a rematch. A note with none is of a fight between two.
func (n *note) again(v host.View) (order, error) {
	if n.Order != nil {
		return *n.Order, nil
	}
	o := order{Game: v.Game, Computer: n.Computer}
	copy(o.Blocks[:], n.Blocks)
	for seat := range o.NPC {
		o.NPC[seat] = v.Fighters[seat].Character.NPC
	}
	rules := map[string]any{}
	for _, on := range v.Rules {
		rules[on.Rule.Key] = json.RawMessage(on.Value)
		if on.Rule.Values != nil {
			rules[on.Rule.Key] = on.Value
		}
	}
	var err error
	o.Rules, err = json.Marshal(rules)
	return o, err
}

func texts(a ruleset.Account) []string {
	lines := make([]string, len(a))
	for i, e := range a {
		lines[i] = e.Text
	}
	return lines
}
