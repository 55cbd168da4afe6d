package computer

import (
	"example.com/riposte/internal/shortcut"
)

// A run is the computer at work on one fight. Its slices are by position.
type run[S, C any] struct {
	*Player[S, C]
	kinds []int

	fighters []shortcut.Fighter
	sketches []sketch
	able     [2]int // by side
	choices  []*C
	chosen   []C   // the memory of the choices
	targets  []int // of the choices

	// alter may return another move than the best, of so many. It is for learning.
	alter func(best, of int) int
}

// look takes in a state.
func (r *run[S, C]) look(s S) {
	r.fighters = r.game.Fighters(r.fighters[:0], s)
	r.sketches = r.sketches[:0]
	r.able = [2]int{}
	for i := range r.fighters {
		if i == len(r.kinds) {
			r.kinds = append(r.kinds, r.kindByID[r.fighters[i].ID])
		}
		r.sketches = append(r.sketches, sketch{})
		if canAct(&r.fighters[i]) {
			r.able[r.seat(i)]++
		}
	}
}

// sketch returns that of a fighter, and makes it when it is first needed.
func (r *run[S, C]) sketch(i int) *sketch {
	if r.sketches[i].kind == 0 {
		r.sketches[i] = sketchOf(&r.fighters[i], r.kinds[i])
	}
	return &r.sketches[i]
}

func (r *run[S, C]) seat(i int) int { return seatOf(&r.fighters[i]) }

var nobody sketch

// cellsOf returns the cells of a fighter's move, which may be in answer to some attackers.
func (r *run[S, C]) cellsOf(who int, attackers []int, m shortcut.Move) cells {
	seat := r.seat(who)
	s := situation{move: m, me: r.sketch(who), target: &nobody, allies: len(attackers)}
	s.numbers = uint64(seat<<8 | min(r.able[seat], 3)<<4 | min(r.able[1-seat], 4))
	for _, i := range attackers {
		s.attackers += r.sketch(i).kind
	}
	switch {
	case m.Target >= 0:
		s.target = r.sketch(m.Target)
	case len(attackers) > 0:
		s.target = r.sketch(attackers[0])
	}
	if len(attackers) > 0 || m.Target < 0 {
		return s.cells()
	}
	for i, target := range r.targets {
		if target == m.Target && i != who && r.seat(i) == seat {
			s.allies++
		}
	}
	return s.cells()
}

// beginRound takes in a state in which nobody has chosen yet.
func (r *run[S, C]) beginRound(s S) {
	r.look(s)
	r.choices = r.choices[:0]
	r.targets = r.targets[:0]
	for range r.fighters {
		r.choices = append(r.choices, nil)
		r.targets = append(r.targets, -1)
	}
	if len(r.chosen) < len(r.fighters) {
		r.chosen = make([]C, len(r.fighters))
	}
}

func (r *run[S, C]) set(who int, c *C, m shortcut.Move) {
	r.chosen[who] = *c
	r.choices[who] = &r.chosen[who]
	r.targets[who] = m.Target
}

// margin keeps a difference in rounding from deciding between equal moves.
const margin = 1e-6

// choose makes the choices that are still to be made. Each fighter allows for those of their allies so far.
func (r *run[S, C]) choose(s S) {
	var who, offered, best int
	var most float32
	weigh := func(c *C, m shortcut.Move) {
		cells := r.cellsOf(who, nil, m)
		worth := r.memory.worth(&cells)
		if offered == 0 || worth > most+margin {
			r.set(who, c, m)
			most = worth
			best = offered
		}
		offered++
	}
	for i := range r.fighters {
		if !canAct(&r.fighters[i]) || r.choices[i] != nil {
			continue
		}
		who = i
		offered = 0
		r.game.Moves(s, who, weigh)
		if r.alter == nil || offered < 2 {
			continue
		}
		wanted := r.alter(best, offered)
		if wanted != best {
			r.take(s, who, wanted)
		}
	}
}

// take gives a fighter their nth move.
func (r *run[S, C]) take(s S, who, n int) {
	offered := 0
	r.game.Moves(s, who, func(c *C, m shortcut.Move) {
		if offered == n {
			r.set(who, c, m)
		}
		offered++
	})
}

// decide is a shortcut.Decide.
func (r *run[S, C]) decide(q *shortcut.Question[S]) (best int, _ error) {
	r.look(q.Now)
	var most float32
	for i, m := range q.Moves {
		cells := r.cellsOf(q.Who, q.Attackers, m)
		worth := r.memory.worth(&cells)
		if i == 0 || worth > most+margin {
			best = i
			most = worth
		}
	}
	return best, nil
}
