// Package plain is an ordinary Into the Odd fight between two. It is the worked
// example of adding a ruleset, and uses only Riposte's public API.
//
// Seat 0 makes a DEX save to go first. From then on they take turns: every attack
// hits, and worn Armor comes off the damage.
package plain

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A State is the fight between rounds. It is comparable, as the solver needs.
type State struct {
	Characters [2]ruleset.Character `json:"characters"`
	Weapons    [2]ruleset.Weapon    `json:"weapons"`
	First      dice.Side            `json:"first"` // Neither until the save is made
}

// Attack is the only choice.
const Attack = "attack"

// Game is the ruleset. Optional rules would be its fields.
type Game struct{}

// Play is the rules, written once. Its outcome is simply the account.
func (g Game) Play(r dice.Roller, _ ruleset.Ask, s State, _ map[int]string) (State, ruleset.Account, error) {
	var told ruleset.Account
	if g.Result(s).Over() {
		return s, nil, ruleset.ErrOver
	}
	if s.First == dice.Neither {
		save, err := dice.Save{Score: s.Characters[0].DEX.Now}.Roll(r, dice.Label{Who: 0, For: "going first"})
		if err != nil {
			return State{}, nil, err
		}
		if s.First = dice.Second; save.Passed {
			s.First = dice.First
		}
		told.Save(s.Characters[0].Called(0), "DEX", save)
	}
	for _, seat := range []int{s.First.Seat(), s.First.Other().Seat()} {
		by, on := &s.Characters[seat], &s.Characters[1-seat]
		if by.Status != ruleset.Up {
			break
		}
		pool := ruleset.PowerOf(by.Impaired, by.Enhanced).Replace(s.Weapons[seat].Pool())
		roll, err := pool.Highest(r, dice.Label{Who: seat, For: "damage"})
		if err != nil {
			return State{}, nil, err
		}
		var harm ruleset.Harm
		if *on, harm, err = on.Take(r, 1-seat, ruleset.Damage{Roll: roll.Value, Armor: on.Worn()}); err != nil {
			return State{}, nil, err
		}
		told.Add("attack", "{name} attacks ({dice}).", by.Called(seat), roll)
		told = append(told, harm.Account(on.Called(1-seat))...)
	}
	return s, told, nil
}

// Choices implements solve.Game and match.Game.
func (Game) Choices(State, int) []string { return []string{Attack} }

// Next implements solve.Game.
func (g Game) Next(r dice.Roller, s State, _, _ string) (State, error) {
	next, _, err := g.Play(r, nil, s, nil)
	return next, err
}

// Status implements solve.Game.
func (Game) Status(s State) [2]ruleset.Status {
	return [2]ruleset.Status{s.Characters[0].Status, s.Characters[1].Status}
}

// Size implements solve.Game.
func (Game) Size(s State) int {
	a, b := s.Characters[0], s.Characters[1]
	return 2 * (a.HP.Now + a.STR.Now) * (b.HP.Now + b.STR.Now)
}

// Name implements match.Game.
func (Game) Name() string { return "plain" }

// Roster implements match.Game.
func (Game) Roster(s State) []ruleset.Member { return ruleset.Pair(s.Characters[0], s.Characters[1]) }

// Result implements match.Game.
func (g Game) Result(s State) ruleset.Result { return ruleset.ResultAmong(g.Roster(s)) }

// Check implements match.Game.
func (Game) Check(_ State, _ int, choice string) error {
	if choice != Attack {
		return fmt.Errorf("%w: %q", ruleset.ErrChoice, choice)
	}
	return nil
}

// Correct implements match.Game.
func (Game) Correct(s State, seat int, c ruleset.Character) (State, error) {
	s.Characters[seat] = c // a match passes only the ids of the Roster
	return s, nil
}
