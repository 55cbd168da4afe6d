package bdp

import (
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
)

// A pair is a round between two who attack each other, held in arrays so that it is
// comparable. A round is a view of it.
type pair struct {
	cast     [2]Combatant
	apart    Range
	advances [2]bool // by seat: they began the round out of reach
	loads    [2]bool // by seat: they began it with a weapon that was not ready
	mayFlee  bool    // an NPC saves for morale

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
		p.loads[seat] = !s.Fighters[seat].loaded()
		p.advances[seat] = s.Range > s.Fighters[seat].reach()
	}
	return p
}

func (p *pair) state() State {
	return State{Fighters: [2]Fighter{p.cast[0].Fighter, p.cast[1].Fighter}, Range: p.apart, Result: resultOf(p.cast[:])}
}

// A workspace is a copy of a pair, and a round whose slices point into that copy.
type workspace struct {
	pair       pair
	round      round
	rules      Rules
	intentions [2]Intention
	scratch    Exchange // the record, when there is no journal
}

// workspaces saves the solver from making one for each call.
var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// open returns a round that goes on from a pair. Call close when done with it.
func (r *Rules) open(from *pair) *workspace {
	s := workspaces.Get().(*workspace)
	s.pair = *from
	s.rules = *r
	p := &s.pair
	ids := [2]int{p.cast[0].Fighter.ID, p.cast[1].Fighter.ID}
	for seat := range s.intentions {
		in := &s.intentions[seat]
		in.Action = Attack
		in.Target = ids[1-seat]
		in.Before = Stay
		if p.loads[seat] {
			in.Action = Load
		}
		if p.advances[seat] {
			in.Before = Advance
		}
	}
	s.round = round{
		field:      field{scene: scene{&s.rules, p.cast[:]}, ids: fight.Seats(ids), usual: p.apart, alone: true},
		progress:   p.progress,
		intentions: s.intentions[:],
		turns:      p.turns[:],
		sequence:   p.sequence[:p.lengths.sequence],
		aims:       p.aims[:p.lengths.aims],
		strikes:    p.strikes[:p.lengths.strikes],
		record:     &s.scratch,
		mayFlee:    p.mayFlee && !r.NoMorale,
	}
	return s
}

// close writes the round into p. It leaves out what is over and done with, so that
// rounds which will go on alike are equal.
func (s *workspace) close(p *pair) {
	x := &s.round
	*p = pair{cast: s.pair.cast, mayFlee: s.pair.mayFlee, apart: x.usual, progress: x.progress}
	p.lengths.sequence = uint8(copy(p.sequence[:], x.sequence))
	p.lengths.aims = uint8(copy(p.aims[:], x.aims))
	p.lengths.strikes = uint8(copy(p.strikes[:], x.strikes))
	for _, seat := range x.sequence {
		t := x.turns[seat]
		p.turns[seat] = turn{target: t.target, acting: t.acting, moved: t.moved, approaching: t.approaching, pushed: t.pushed}
		p.advances[seat] = s.pair.advances[seat]
		p.loads[seat] = s.pair.loads[seat]
	}
	s.scratch.Others = nil
	workspaces.Put(s)
}
