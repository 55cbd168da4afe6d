package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A State is a fight to the finish between two, between rounds. It is comparable.
// The fighters' ids are their seats.
type State struct {
	Fighters [2]Fighter     `json:"fighters"`
	Range    Range          `json:"range" read:"optional"` // Close or Near
	Result   ruleset.Result `json:"result" read:"optional"`

	answering dice.Side // within a round: who is about to Fight Back
}

// New returns two fighters at Close, with a in seat 0 and b in seat 1.
func New(a, b Fighter) State {
	a.ID, b.ID = 0, 1
	return State{Fighters: [2]Fighter{a, b}}
}

// Validate reports a range past Near, or ids that are not the seats.
func (s State) Validate() error { return s.validate() }

func (s *State) validate() error {
	switch {
	case s.Range > Near:
		return fmt.Errorf("%w: two fighters start at Close or Near; use an Encounter for more", ErrRange)
	case s.Fighters[0].ID != 0 || s.Fighters[1].ID != 1:
		return fmt.Errorf("%w: the fighters' ids must be 0 and 1, as New sets them", ruleset.ErrState)
	}
	return nil
}

// UnmarshalJSON reads and checks a state.
func (s *State) UnmarshalJSON(data []byte) error { return strict.Decode(data, s) }

// An Outcome is all that happened in a round between two.
type Outcome struct {
	Events []Event `json:"events"`
	Next   State   `json:"next"`
}

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	return append(tell(o.Events), o.Next.Result.Account(o.Next.Fighters[0].Called(0), o.Next.Fighters[1].Called(1))...)
}

// MarshalJSON writes the fields and "account".
func (o Outcome) MarshalJSON() ([]byte, error) {
	type fields Outcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *Outcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Resolve plays a round in which each fighter attacks the other, advancing first if
// need be. Seat 0 meets the attack with reaction a, and seat 1 with b, if that is
// still allowed when it comes. It is [Rules.Round] with those standing orders, less
// morale, and it takes the same dice.
func (r Rules) Resolve(roller dice.Roller, s State, a, b Reaction) (Outcome, error) {
	var j journal
	if err := r.bout(roller, &s, a, b, &j); err != nil {
		return Outcome{}, err
	}
	return Outcome{j.events, s}, nil
}
