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
func (s State) Validate() error { return s.validate() }

func (s *State) validate() error {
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

func (s *State) roster() []ruleset.Member {
	return Encounter{Combatants: []Combatant{{Fighter: s.Fighters[0], Side: dice.First}, {Fighter: s.Fighters[1], Side: dice.Second}}}.roster()
}

// An Outcome is all that happened in a round between two.
type Outcome struct {
	Incidents []Incident `json:"events"`
	Next      State      `json:"next"`
}

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	t := tell(o.Next.roster(), o.Incidents)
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
	var j journal
	if err := r.resolve(roller, &s, [2]Reaction{a, b}, &j); err != nil {
		return Outcome{}, err
	}
	return Outcome{j.events, s}, nil
}

// resolve plays the round. If the dice stop it, s is as things stand.
func (r *Rules) resolve(roller dice.Roller, s *State, reactions [2]Reaction, j *journal) error {
	if err := r.checkRound(roller, s, reactions); err != nil {
		return err
	}
	p := pairOfState(s)
	for seat, reaction := range reactions {
		p.cast[seat].Always = s.taken(seat, reaction)
	}
	work := r.open(&p)
	work.round.log = j
	err := work.round.run(roller)
	work.close(&p)
	*s = p.state()
	return err
}

func (r *Rules) checkState(roller dice.Roller, s *State) error {
	return cmp.Or(fight.Going(s.Result), r.check(roller, &s.Fighters[0], &s.Fighters[1]), s.validate())
}

func (r *Rules) checkRound(roller dice.Roller, s *State, reactions [2]Reaction) error {
	if err := r.checkState(roller, s); err != nil {
		return err
	}
	return cmp.Or(r.checkReaction(s, 0, reactions[0]), r.checkReaction(s, 1, reactions[1]))
}

// taken returns the reaction of a seat. That of a fighter who is idle is ignored.
func (s *State) taken(seat int, reaction Reaction) Reaction {
	if s.Fighters[seat].idle() {
		return NoReaction
	}
	return reaction
}

func (r *Rules) checkReaction(s *State, seat int, reaction Reaction) error {
	reaction = s.taken(seat, reaction)
	if err := reactionWords.Check(reaction, ruleset.ErrChoice); err != nil {
		return err
	}
	why := r.forbidsIn(s, seat, reaction)
	if why != nil {
		return fmt.Errorf("%w: %v by seat %d: %w", ErrReaction, reaction, seat, why)
	}
	return nil
}

// forbidsIn returns why a seat cannot declare a reaction for the coming round.
func (r *Rules) forbidsIn(s *State, seat int, reaction Reaction) error {
	st := strike{by: 1 - seat}
	if s.Fighters[st.by].ranged() {
		st.at = s.Range
	}
	both := scene{r, []Combatant{{Fighter: s.Fighters[0]}, {Fighter: s.Fighters[1]}}}
	return both.forbids(seat, reaction, &st)
}

// Duelists returns the two for the Rejoin of the larger fight that they stepped
// aside from, where seat 0 has the id a and seat 1 the id b.
func (s State) Duelists(a, b int) ruleset.Duelists {
	return fight.Duelists(s.Fighters[0].Whole(), s.Fighters[1].Whole(), a, b, s.Result)
}
