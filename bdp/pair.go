package bdp

import (
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A pair is a round between two who attack each other, held in arrays so that it is
// comparable. A round is a view of it.
type pair struct {
	cast     [2]Combatant
	apart    Range
	advances [2]bool // by seat: they began the round out of reach

	progress progress
	turns    [2]turn
	sequence [2]int
	aims     [1]fight.Aimed
	strikes  [1]strike
	lengths  struct{ sequence, aims, strikes uint8 }
}

// pairOfState returns the start of a round.
func pairOfState(s *State) pair {
	p := pair{apart: s.Range}
	for seat := range p.cast {
		p.cast[seat] = Combatant{Fighter: s.Fighters[seat], Side: dice.SideOf(seat)}
		p.advances[seat] = !s.Fighters[seat].reaches(s.Range)
	}
	return p
}

func (p *pair) state() State {
	s := State{Fighters: [2]Fighter{p.cast[0].Fighter, p.cast[1].Fighter}, Range: p.apart}
	s.Result = ruleset.ResultOf(s.Fighters[0].Status, s.Fighters[1].Status)
	return s
}

// A stand is a pair and the round that works on it.
type stand struct {
	pair       pair
	round      round
	rules      Rules
	intentions [2]Intention
	scratch    Exchange // the record, when there is no journal
}

// stands saves the solver from making one for each call.
var stands = sync.Pool{New: func() any { return new(stand) }}

// open returns a round that goes on from a pair. Call close when done with it.
func (r *Rules) open(from *pair) *stand {
	s := stands.Get().(*stand)
	s.pair = *from
	s.rules = *r
	p := &s.pair
	for seat := range s.intentions {
		in := &s.intentions[seat]
		in.Action = Attack
		in.Target = 1 - seat
		in.Before = Stay
		if p.advances[seat] {
			in.Before = Advance
		}
	}
	s.round = round{
		field:      field{scene: scene{&s.rules, p.cast[:]}, ids: fight.Seats(), usual: p.apart, alone: true},
		progress:   p.progress,
		intentions: s.intentions[:],
		turns:      p.turns[:],
		sequence:   p.sequence[:p.lengths.sequence],
		aims:       p.aims[:p.lengths.aims],
		strikes:    p.strikes[:p.lengths.strikes],
		record:     &s.scratch,
	}
	return s
}

// close writes the round into p. It leaves out what is over and done with, so that
// rounds which will go on alike are equal.
func (s *stand) close(p *pair) {
	x := &s.round
	*p = pair{cast: s.pair.cast, apart: x.usual, progress: x.progress}
	p.lengths.sequence = uint8(copy(p.sequence[:], x.sequence))
	p.lengths.aims = uint8(copy(p.aims[:], x.aims))
	p.lengths.strikes = uint8(copy(p.strikes[:], x.strikes))
	for _, seat := range x.sequence {
		t := x.turns[seat]
		p.turns[seat] = turn{target: t.target, acting: t.acting, moved: t.moved, approaching: t.approaching, pushed: t.pushed}
		p.advances[seat] = s.pair.advances[seat]
	}
	s.scratch.Others = nil
	stands.Put(s)
}
