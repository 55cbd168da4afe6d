package duel

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A State is a duel between rounds. It is comparable.
type State struct {
	Fighters [2]Fighter     `json:"fighters"`
	Result   ruleset.Result `json:"result" read:"optional"`
}

// New returns the start of a duel, with a in seat 0 and b in seat 1. Events and throws name them by
// their IDs, or by their seats if those are the same.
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

func (s *State) ids() [2]int { return fight.PairIDs(s.Fighters[0].ID, s.Fighters[1].ID) }

func (s *State) seatOf(id int) (int, error) {
	seats := fight.Seats(s.ids())
	return seats.Find(id)
}

func (s *State) judge() {
	s.Result = fight.Rejudge(s.Result, &s.Fighters[0].Character, &s.Fighters[1].Character)
}

// Duelists returns the two for the Rejoin of the larger fight that they stepped
// aside from, where seat 0 has the id a and seat 1 the id b.
func (s State) Duelists(a, b int) ruleset.Duelists {
	return fight.Duelists(s.Fighters[0].Whole(), s.Fighters[1].Whole(), a, b, s.Result)
}
