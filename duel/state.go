package duel

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Fighter is a duelist. Impaired, Enhanced and OffHand may be changed between
// rounds.
type Fighter struct {
	ruleset.Character
	Weapon  ruleset.Weapon `json:"weapon,omitzero"`
	OffHand bool           `json:"off_hand,omitzero"` // fighting with the wrong hand, which is Impaired
}

// Validate reports an invalid character or weapon.
func (f Fighter) Validate() error { return cmp.Or(f.Character.Validate(), f.Weapon.Validate()) }

// UnmarshalJSON reads and checks a fighter.
func (f *Fighter) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }

// A State is a duel between rounds. It is comparable.
type State struct {
	Fighters [2]Fighter     `json:"fighters"`
	Result   ruleset.Result `json:"result" read:"optional"`
}

// New returns the start of a duel, with a in seat 0 and b in seat 1.
func New(a, b Fighter) State { return State{Fighters: [2]Fighter{a, b}} }

// UnmarshalJSON reads and checks a state.
func (s *State) UnmarshalJSON(data []byte) error { return strict.Decode(data, s) }

// Yield ends the duel with the duelist in a seat admitting defeat.
func (s State) Yield(seat int) (State, error) { return s.end(ruleset.Yielded, dice.SideOf(seat)) }

// BreakAway ends the duel, with no winner, as the duelist in a seat leaves it.
func (s State) BreakAway(seat int) (State, error) { return s.end(ruleset.BrokeAway, dice.SideOf(seat)) }

// Interfere ends the duel, with no winner, as a third party steps in.
func (s State) Interfere() (State, error) { return s.end(ruleset.Interference, dice.Neither) }

func (s State) end(how ruleset.Ending, by dice.Side) (State, error) {
	result, err := ruleset.End(how, by)
	if err := cmp.Or(s.playable(), err); err != nil {
		return s, err
	}
	s.Result = result
	return s, nil
}

func (s *State) playable() error {
	if s.Result.Over() {
		return fight.Going(s.Result)
	}
	for i := range s.Fighters {
		if err := s.Fighters[i].CanAct(); err != nil {
			return err
		}
		if err := s.Fighters[i].Weapon.Validate(); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) judge() { s.Result = ruleset.ResultOf(s.Fighters[0].Status, s.Fighters[1].Status) }

// Duelists returns the two for the Rejoin of the larger fight that they stepped
// aside from, where seat 0 has the id a and seat 1 the id b.
func (s State) Duelists(a, b int) ruleset.Duelists {
	characters := [2]ruleset.Character{s.Fighters[0].Character, s.Fighters[1].Character}
	return ruleset.Duelists{IDs: [2]int{a, b}, Characters: characters, Result: s.Result}
}
