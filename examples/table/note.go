package main

import (
	"cmp"
	"crypto/rand"
	"encoding/json"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A note is what the match keeps for the server across a restart.
type note struct {
	Keys     map[int]string `json:"keys"` // by seat: the secret part of its link
	Computer bool           `json:"computer"`
	Blocks   []string       `json:"blocks"`  // by fighter
	Assumed  [][]string     `json:"assumed"` // by fighter
	Order    *order         `json:"order,omitzero"`
	Fight    int            `json:"fight,omitzero"`   // how many the party has had before this one, with the same links
	Earlier  []string       `json:"earlier,omitzero"` // the names of their logs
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

func newNote(o order, assumed []ruleset.Account, kept map[int]string) note {
	n := note{Keys: map[int]string{}, Computer: o.Computer, Order: &o}
	last := n.band()
	if o.Computer || o.Referee {
		last--
	}
	for seat := match.Spectator; seat <= last; seat++ {
		n.Keys[seat] = cmp.Or(kept[seat], rand.Text())
	}
	for id, e := range o.Entrants {
		n.Blocks = append(n.Blocks, blockOf(e))
		n.Assumed = append(n.Assumed, texts(assumed[id]))
	}
	return n
}
