package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A State is a fight to the finish between two, between rounds. It is comparable.
type State struct {
	Fighters [2]Fighter     `json:"fighters"`
	Range    Range          `json:"range" read:"optional"` // Close or Near
	Result   ruleset.Result `json:"result" read:"optional"`
}

// New returns two fighters at Close, with a in seat 0 and b in seat 1. They keep their IDs, unless
// those are the same: then they get 0 and 1.
func New(a, b Fighter) State {
	ids := fight.PairIDs(a.ID, b.ID)
	a.ID = ids[0]
	b.ID = ids[1]
	return State{Fighters: [2]Fighter{a, b}}
}

// Validate reports a range past Near, or two fighters with one id.
func (s State) Validate() error {
	switch {
	case s.Range > Near:
		return fmt.Errorf("%w: two fighters start at Close or Near; use an Encounter for more", ErrRange)
	case s.Fighters[0].ID == s.Fighters[1].ID:
		return fmt.Errorf("%w: the fighters' ids must differ, as New makes them", ruleset.ErrState)
	}
	return nil
}

// UnmarshalJSON reads and checks a state.
func (s *State) UnmarshalJSON(data []byte) error { return strict.Decode(data, s) }

func (s *State) encounter() Encounter {
	return Encounter{Range: s.Range, Combatants: []Combatant{{Fighter: s.Fighters[0], Side: dice.First}, {Fighter: s.Fighters[1], Side: dice.Second}}}
}

// An Outcome is all that happened in a round between two.
type Outcome struct {
	Incidents []Incident `json:"events"`
	Next      State      `json:"next"`
}

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	t := tell(o.Next.encounter(), o.Incidents)
	fight.TellPair(t, o.Next.Result)
	return t.Account
}

// Hits lists all the harm of the round.
func (o Outcome) Hits() []ruleset.Hit { return hitsOf(o.Incidents) }

// MarshalJSON writes the fields and "account".
func (o Outcome) MarshalJSON() ([]byte, error) {
	type fields Outcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *Outcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Resolve plays a round in which each fighter attacks the other, advancing first if
// need be, or else loads. Seat 0 meets the attack with reaction a, and seat 1 with b, if that is
// still allowed when it comes. It is [Rules.Round] with those standing orders, less
// morale, and it takes the same dice.
func (r Rules) Resolve(roller dice.Roller, s State, a, b Reaction) (Outcome, error) {
	if err := cmp.Or(fight.Going(s.Result), r.check(roller, &s.Fighters[0], &s.Fighters[1]), s.Validate()); err != nil {
		return Outcome{}, err
	}
	x := r.newRound(roller, s.encounter())
	defer x.release()
	x.pair = true
	x.log = new(journal)
	if err := cmp.Or(x.declareAttack(0, a), x.declareAttack(1, b)); err != nil {
		return Outcome{}, err
	}
	if err := x.carryOut(); err != nil {
		return Outcome{}, err
	}
	next := State{Fighters: [2]Fighter{*x.fighter(0), *x.fighter(1)}, Range: x.between(0, 1), Result: Encounter{Combatants: x.cast}.Result()}
	return Outcome{x.log.events, next}, nil
}

// declareAttack has one of two attack the other, with a standing order. That of a fighter who is idle is ignored.
func (x *round) declareAttack(seat int, reaction Reaction) error {
	f, foe, in := x.fighter(seat), x.fighter(1-seat), &x.intentions[seat]
	*in = Intention{Action: Attack, Target: foe.ID, Always: reaction}
	if !f.loaded() {
		in.Action = Load
	}
	if x.usual > f.reach() {
		in.Before = Advance
	}
	if f.idle() {
		in.Always = NoReaction
	}
	if err := reactionWords.Check(in.Always, ruleset.ErrChoice); err != nil {
		return err
	}
	coming := attack{scene: &x.scene, target: seat, strikes: []strike{{by: 1 - seat}}}
	if foe.ranged() {
		coming.strikes[0].at = x.usual
	}
	why := coming.forbids(Response{Reaction: in.Always})
	if why != nil {
		return fmt.Errorf("%w: %v by seat %d: %w", ErrReaction, in.Always, seat, why)
	}
	return nil
}

// Duelists returns the two for the Rejoin of the larger fight that they stepped
// aside from, where seat 0 has the id a and seat 1 the id b.
func (s State) Duelists(a, b int) ruleset.Duelists {
	return fight.Duelists(s.Fighters[0].Whole(), s.Fighters[1].Whole(), a, b, s.Result)
}
