package computer

import (
	"math"

	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// A run is the computer at work on one fight. Its slices are by position.
type run[S, C any] struct {
	*Player[S, C]
	kinds []int
	plain bool // no Extra move is made

	fighters []shortcut.Fighter
	sketches []sketch
	able     [2]int // by side
	least    [2]int // the HP and STR of its weakest
	choices  []*C
	chosen   []C   // the memory of the choices
	targets  []int // of the choices
}

// look takes in a state.
func (r *run[S, C]) look(s S) {
	r.fighters = r.game.Fighters(r.fighters[:0], s)
	r.sketches = r.sketches[:0]
	r.able = [2]int{}
	r.least = [2]int{math.MaxInt, math.MaxInt}
	for i := range r.fighters {
		if i == len(r.kinds) {
			r.kinds = append(r.kinds, r.kindByID[r.fighters[i].ID])
		}
		r.sketches = append(r.sketches, sketch{})
		if canAct(&r.fighters[i]) {
			r.able[r.seat(i)]++
		}
		c := &r.fighters[i].Character
		if c.Status == ruleset.Up {
			r.least[r.seat(i)] = min(r.least[r.seat(i)], c.HP.Now+c.STR.Now)
		}
	}
}

// sketch returns that of a fighter, and makes it when it is first needed.
func (r *run[S, C]) sketch(i int) *sketch {
	if r.sketches[i].kind == 0 {
		r.sketches[i] = sketchOf(&r.fighters[i], r.kinds[i], r.game.freeSlots(r.fighters[i]))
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
	if m.Target < 0 && len(attackers) > 0 {
		s.move.Target = attackers[0]
	}
	if at := s.move.Target; at >= 0 {
		c := &r.fighters[at].Character
		s.target = r.sketch(at)
		s.weakest = c.HP.Now+c.STR.Now == r.least[r.seat(at)]
	}
	if len(attackers) == 0 {
		s.allies = r.alliesAiming(who, m.Target)
	}
	return s.cells()
}

// alliesAiming returns how many of a fighter's allies have chosen a move on a target.
func (r *run[S, C]) alliesAiming(who, target int) (n int) {
	for i, other := range r.targets {
		if other == target && target >= 0 && i != who && r.seat(i) == r.seat(who) {
			n++
		}
	}
	return n
}

// useless reports whether a move is left out of this fight, or is meant to help allies when there are none to help.
func (r *run[S, C]) useless(who int, m shortcut.Move) bool {
	return m.Extra && r.plain || m.Helps && r.alliesAiming(who, m.Target) == 0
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
// For learning, alter may return another move than the best of so many.
func (r *run[S, C]) choose(s S, alter func(best, of int) int) {
	var who, offered, best int
	var most float32
	weigh := func(c *C, m shortcut.Move) {
		if r.useless(who, m) {
			return
		}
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
		if alter == nil || offered < 2 {
			continue
		}
		wanted := alter(best, offered)
		if wanted != best {
			r.take(s, who, wanted)
		}
	}
}

// take gives a fighter their nth move.
func (r *run[S, C]) take(s S, who, n int) {
	offered := 0
	r.game.Moves(s, who, func(c *C, m shortcut.Move) {
		if r.useless(who, m) {
			return
		}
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
