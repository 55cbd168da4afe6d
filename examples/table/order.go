package main

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var games = riposte.Games()

// sides is what the page and the account call the two sides.
var sides = [2]string{"The party", "The enemy"}

// An order is what the page sends to make a table.
type order struct {
	Game     string          `json:"game"`
	Rules    json.RawMessage `json:"rules,omitzero"`
	Entrants []host.Entrant  `json:"entrants,omitzero"` // the party first

	// Who runs the second side, if it is not a player.
	Computer bool `json:"computer,omitzero"`
	Referee  bool `json:"referee,omitzero"`

	OwnEffects bool     `json:"own_effects,omitzero"` // as in a camp
	Told       []string `json:"told,omitzero"`        // the party's account so far

	// The short form of two entrants.
	Blocks [2]string `json:"blocks,omitzero"`
	NPC    [2]bool   `json:"npc,omitzero"`
}

// setup returns the fight of an expanded order. Each of the party has a seat, and the second side has the last.
func (o order) setup() host.Setup {
	setup := host.Setup{Game: o.Game, Rules: o.Rules, Options: match.Options{Sides: sides}}
	var band match.Seat
	for id, e := range o.Entrants {
		setup.Entrants = append(setup.Entrants, e)
		if e.Side == dice.First {
			setup.Options.Seats = append(setup.Options.Seats, match.Seat{Fighters: []int{id}})
		} else {
			band.Fighters = append(band.Fighters, id)
		}
	}
	setup.Options.Seats = append(setup.Options.Seats, band)
	return setup
}

// blockOf returns a fighter as a stat block.
func blockOf(e host.Entrant) string {
	if e.Sheet == nil {
		return e.Block
	}
	return e.Sheet.String()
}

// texts words an account. A log of format 2 has no names for its sides.
func texts(a ruleset.Account) []string {
	lines := make([]string, len(a))
	for i, e := range a {
		lines[i] = sideNames.Replace(e.Text)
	}
	return lines
}

var sideNames = strings.NewReplacer("The first side", sides[0], "The second side", sides[1])

// expanded returns the order with one entrant for each fighter.
func (o order) expanded() (order, error) {
	if o.Computer && o.Referee {
		return o, errors.New("the computer and the referee cannot both run the second side")
	}
	setup, err := host.Setup{Entrants: o.given()}.Expand()
	o.Entrants = setup.Entrants
	if slices.ContainsFunc(o.Entrants, func(e host.Entrant) bool { return e.Hidden && e.Side == dice.First }) {
		o.Told = nil // or it would tell of them to all, if they were removed
	}
	if len(o.Entrants) == 2 && !o.Computer && !o.Referee { // two people play each other
		o.Entrants[1].Player = !o.Entrants[1].NPC
	}
	return o, err
}

// given returns the entrants, from either form.
func (o order) given() []host.Entrant {
	if o.Entrants == nil {
		for seat, block := range o.Blocks {
			o.Entrants = append(o.Entrants, host.Entrant{Block: block, Side: dice.SideOf(seat), NPC: o.NPC[seat]})
		}
	}
	return o.Entrants
}
