package oddduel

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A State is a fight between two, between rounds. It is comparable. Its arrays
// are by seat.
type State struct {
	Fighters [2]Fighter     `json:"fighters"`
	Footing  [2]Footing     `json:"footing" read:"optional"`
	DrawnOut [2]bool        `json:"drawn_out,omitzero"` // by someone outside this fight, for the coming round
	Result   ruleset.Result `json:"result" read:"optional"`
}

// New returns two engaged fighters, with a in seat 0 and b in seat 1. Events, throws and effects
// name them by their IDs, or by their seats if those are the same.
func New(a, b Fighter) State { return State{Fighters: [2]Fighter{a, b}} }

// UnmarshalJSON reads and checks a state.
func (s *State) UnmarshalJSON(data []byte) error { return strict.Decode(data, s) }

// Pick makes the pick that the fighter in a seat is owed. To disengage ends the
// fight, until [State.Engage].
func (s State) Pick(seat int, p Pick) (State, error) {
	if err := fight.Seat(seat); err != nil {
		return s, err
	}
	disengage, err := s.Footing[seat].pick(p)
	if disengage {
		s.end(ruleset.Result{Ending: ruleset.Disengaged, By: dice.SideOf(seat)})
	}
	return s, err
}

// Engage brings two fighters who disengaged together again.
func (s State) Engage() (State, error) {
	switch s.Result.Ending {
	case ruleset.Disengaged:
		s.Result = ruleset.Result{}
		return s, nil
	case ruleset.Ongoing:
		return s, fmt.Errorf("already %w", ErrEngaged)
	default:
		return s, fight.Going(s.Result)
	}
}

func (s *State) end(r ruleset.Result) {
	s.Result = r
	if r.Over() {
		s.Footing = [2]Footing{}
	}
}

func (s *State) playable() error {
	if s.Result.Ending == ruleset.Disengaged {
		return fmt.Errorf("%w: %w", ErrNotEngaged, fight.Going(s.Result))
	}
	if err := fight.Going(s.Result); err != nil {
		return err
	}
	for i := range s.Fighters {
		if err := s.Fighters[i].ready(); err != nil {
			return err
		}
	}
	return checkFooting(s.Footing)
}

// Resolve plays a round of one exchange, in which seat 0 played a and seat 1
// played b. A dodger who wins is owed a pick: see [State.Pick].
//
// The throws are the WIL save to notice; the contest, seat 0 first, or the DEX
// save of a Misc action; the damage pools; and the Critical Damage saves.
func (r Rules) Resolve(roller dice.Roller, s State, a, b Card) (Outcome, error) {
	return r.Exchange(roller, s, Choice{Card: a}, Choice{Card: b}, nil)
}

// Exchange is [Rules.Resolve] with picks declared beforehand, and with what a Misc
// action does: the Choice's Effect, the caller's Act, or both.
func (r Rules) Exchange(roller dice.Roller, s State, a, b Choice, act Act) (out Outcome, err error) {
	out.Next = s
	x := exchange{rules: &r, act: act}
	if err := x.between(roller, &out.Next, &a, &b, &out.Exchange); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

// between plays the whole round of a State. If the dice stop it, s is as things stand.
func (x exchange) between(roller dice.Roller, s *State, a, b *Choice, out *Exchange) error {
	if roller == nil {
		return dice.ErrNoRoller
	}
	for _, err := range [...]error{x.rules.Validate(), s.check(0, a), s.check(1, b), s.playable()} {
		if err != nil {
			return err
		}
	}
	ids := s.ids()
	players := [2]player{
		{id: ids[0], choice: *a, now: s.Fighters[0], drawnOut: s.DrawnOut[0]},
		{id: ids[1], choice: *b, now: s.Fighters[1], drawnOut: s.DrawnOut[1]},
	}
	players[0].choice.Target = ids[1]
	players[1].choice.Target = ids[0]
	pair := [2]*player{&players[0], &players[1]}
	players[0].begin()
	players[1].begin()
	for seat, p := range pair {
		p.threatenedBy(pair[1-seat])
	}
	x.players = players[:]
	x.ids = fight.Seats(ids)
	drawOut(pair, out)
	err := x.resolve(roller, pair, &s.Footing, out)
	if err == nil && !x.withhold {
		err = x.age(roller, func() bool { return fight.Judge(&players[0].now.Character, &players[1].now.Character).Over() }, &out.Aged)
	}
	s.Fighters[0] = players[0].now
	s.Fighters[1] = players[1].now
	if err != nil {
		return err
	}
	s.DrawnOut = [2]bool{}
	s.judge()
	for seat := range out.Plays {
		if !s.Result.Over() && out.Plays[seat].Pick == PickDisengage {
			s.end(ruleset.Result{Ending: ruleset.Disengaged, By: dice.SideOf(seat)})
		}
	}
	return nil
}

func (s *State) ids() [2]int { return fight.PairIDs(s.Fighters[0].ID, s.Fighters[1].ID) }

func (s *State) judge() { s.end(fight.Judge(&s.Fighters[0].Character, &s.Fighters[1].Character)) }

// Duelists returns the two for the Rejoin of the larger fight that they stepped
// aside from, where seat 0 has the id a and seat 1 the id b.
func (s State) Duelists(a, b int) ruleset.Duelists {
	return fight.Duelists(s.Fighters[0].Whole(), s.Fighters[1].Whole(), a, b, s.Result)
}

// check reports why the fighter in a seat cannot make a choice. That of one who is idle is ignored.
func (s *State) check(seat int, c *Choice) error {
	f := &s.Fighters[seat]
	if fight.Idle(&f.Character) {
		return nil
	}
	if err := c.Validate(); err != nil || c.Targets.IsZero() {
		return err
	}
	seats := fight.Seats(s.ids())
	for target := range c.Targets.All() {
		if _, err := seats.Find(target); err != nil {
			return err
		}
	}
	_, err := f.Use(c.Effect)
	return err
}
