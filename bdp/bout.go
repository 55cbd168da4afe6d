package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A round of a State is taken in steps, which the solver can treat one at a time.
// The bits of a step:
const (
	stepSecond      = 1 << iota // it is seat 1's turn
	stepAdvances                // they are the one to close the range
	stepApproaching             // they began the round at Near
	stepAnswer                  // no turn, but any Fight Back that is due
	stepReaction    = iota      // the target's, from this bit up
)

func (r *Rules) bout(roller dice.Roller, s *State, a, b Reaction, j *journal) error {
	steps, err := r.open(roller, s, [2]Reaction{a, b}, j)
	var x *Exchange
	for _, step := range steps {
		if err != nil || step == 0 {
			break
		}
		if step != stepAnswer {
			x = new(Exchange)
		}
		err = r.step(roller, s, step, x, j)
	}
	return err
}

// forbidsIn returns why a seat cannot declare a reaction for the coming round.
func (r *Rules) forbidsIn(s *State, seat int, reaction Reaction) error {
	strike := Strike{Attacker: s.Fighters[1-seat]}
	if strike.Attacker.ranged() {
		strike.Range = s.Range
	}
	return r.forbids(&s.Fighters[seat], reaction, &strike)
}

func (r *Rules) checkReaction(s *State, seat int, reaction Reaction) error {
	if err := reactionWords.Check(reaction, ruleset.ErrChoice); err != nil {
		return err
	}
	if why := r.forbidsIn(s, seat, reaction); why != nil {
		return fmt.Errorf("%w: %v by seat %d: %w", ErrReaction, reaction, seat, why)
	}
	return nil
}

// open checks a round, puts its two turns in order, and returns its steps.
func (r *Rules) open(roller dice.Roller, s *State, reactions [2]Reaction, j *journal) (steps [4]byte, err error) {
	for _, err := range [...]error{fight.Going(s.Result), r.check(roller, &s.Fighters[0], &s.Fighters[1]), s.validate()} {
		if err != nil {
			return steps, err
		}
	}
	var turns [2]turn
	melee := true
	for seat := range turns {
		if err := r.checkReaction(s, seat, reactions[seat]); err != nil {
			return steps, err
		}
		f := &s.Fighters[seat]
		turns[seat] = turn{fighter: f, side: dice.SideOf(seat), idle: f.Shocked}
		if !f.reaches(s.Range) {
			turns[seat].kind = full
		}
		melee = melee && !f.Shocked && !f.ranged()
	}
	if melee && !r.NoClashes {
		err = r.orderClash(roller, [2]*turn{&turns[0], &turns[1]}, Clash{Approaching: s.Range != Close}, j)
	} else {
		err = orderRest(roller, turns[:], j)
	}
	seats := [2]int{0, 1}
	if turns[1].beat < turns[0].beat {
		seats = [2]int{1, 0}
	}
	n, closed := 0, false
	for _, seat := range seats {
		steps[n] = byte(seat) | byte(reactions[1-seat])<<stepReaction
		if t := turns[seat]; t.kind == full && !t.idle {
			if steps[n] |= stepApproaching; !closed {
				steps[n] |= stepAdvances
			}
			closed = true
		}
		if n++; reactions[1-seat] == FightBack {
			steps[n] = stepAnswer
			n++
		}
	}
	return steps, err
}

func (r *Rules) step(roller dice.Roller, s *State, step byte, x *Exchange, j *journal) (err error) {
	seat := int(step & stepSecond)
	reaction := Reaction(min(step>>stepReaction, byte(FightBack)))
	switch {
	case step == stepAnswer && s.answering != dice.Neither:
		seat, reaction = s.answering.Other().Seat(), FightBack
	case step == stepAnswer || s.Result.Over():
		return nil
	default:
		if attacks, err := s.approach(roller, seat, step&stepAdvances != 0, j); err != nil || !attacks {
			s.judge()
			return err
		}
	}
	strikes := [1]Strike{{Attacker: s.Fighters[seat], Range: s.Range, Approaching: step&stepApproaching != 0}}
	m := moment{rules: r, strikes: strikes[:], target: &s.Fighters[1-seat], response: Response{Reaction: reaction}}
	answers := false
	if step == stepAnswer {
		err = m.fightBack(roller, x)
	} else {
		if r.forbids(m.target, reaction, &strikes[0]) != nil {
			m.response.Reaction = NoReaction
		}
		answers, err = m.strike(roller, x)
	}
	if s.answering = dice.Neither; answers {
		s.answering = dice.SideOf(1 - seat)
	} else if m.tire(x); j != nil {
		kept := *x
		j.add(Event{Attack: &kept})
	}
	if s.Fighters[seat] = strikes[0].Attacker; x.Blow.Pushed || x.FightBack.Pushed {
		s.Range = Near
	}
	s.judge()
	return err
}

// approach begins a seat's turn, and reports whether it comes to an attack.
func (s *State) approach(roller dice.Roller, seat int, advances bool, j *journal) (bool, error) {
	f := &s.Fighters[seat]
	stopped, err := f.beginTurn(roller, j)
	switch {
	case err != nil:
		return false, err
	case stopped != 0:
	case advances:
		if s.Range = Close; j != nil {
			j.add(Event{Move: &Move{f.who(), s.Fighters[1-seat].who(), Close}})
		}
	case !f.reaches(s.Range) && j.pushed(f):
		stopped = WasPushed
	case !f.reaches(s.Range):
		stopped = OutOfRange
	}
	if stopped != 0 {
		j.lapse(f, stopped)
	}
	return stopped == 0, nil
}

func (s *State) judge() { s.Result = ruleset.ResultOf(s.Fighters[0].Status, s.Fighters[1].Status) }
