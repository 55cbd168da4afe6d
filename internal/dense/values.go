package dense

import (
	"fmt"
	"unsafe"

	"example.com/riposte/ruleset"
)

// tireless stands for the Fatigue of one who never gains any.
const tireless = 15

// A pair is the conditions of both seats.
type pair struct {
	bodies  [2]int32
	fatigue [2]int
}

// A spread is the pairs that a fight may be in at one point. The bodies of the two seats
// are independent of each other.
type spread struct {
	bodies  [2][]share
	fatigue [2]int
}

// A table is the fates of a stop with one Fatigue for each seat, by their bodies.
type table [][]Fate

func layer(fatigue [2]int) int { return fatigue[0]*(tireless+1) + fatigue[1] }

// cell returns the fate of a stop, which may be unsolved.
func (s *Solver[S, C]) cell(p *point[S, C], at pair) *Fate {
	n, row, column := layer(at.fatigue), int(at.bodies[1-p.across]), int(at.bodies[p.across])
	if n >= len(p.tables) || row >= len(p.tables[n]) || column >= len(p.tables[n][row]) {
		s.widen(p, n, row)
	}
	return &p.tables[n][row][column]
}

// widen makes a row of a table long enough for every body so far, and some more.
func (s *Solver[S, C]) widen(p *point[S, C], layer, row int) {
	p.tables = Grown(p.tables, layer)
	p.tables[layer] = Grown(p.tables[layer], row)
	wider := make([]Fate, len(s.bodies[p.across].list)*9/8+1)
	kept := copy(wider, p.tables[layer][row])
	p.tables[layer][row] = wider
	s.memory += (len(wider) - kept + 1) * int(unsafe.Sizeof(Fate{}))
}

// A frame is a stop and a pair whose fate is being worked out.
type frame[S, C comparable] struct {
	point   *point[S, C]
	pair    pair
	certain [2][1]share // its bodies, as a spread has them
	options []option
	links   []link
	low     int32 // the lowest place on the stack that it leads to

	// While its loop is being settled.
	fate  Fate
	back  float64 // the chance to come to the loop's opener, which fate then leaves out
	sweep int     // in which those were last worked out
}

// An option is one choice at a frame.
type option struct {
	settled Fate // by way of solved fates
	end     int  // of its links, which begin where those of the option before end
}

// A link leads to a frame on the stack.
type link struct {
	place  int32
	chance float64
}

func (f *frame[S, C]) spread() spread {
	f.certain[0][0] = share{f.pair.bodies[0], 1}
	f.certain[1][0] = share{f.pair.bodies[1], 1}
	return spread{[2][]share{f.certain[0][:], f.certain[1][:]}, f.pair.fatigue}
}

// visit solves a stop by Tarjan's algorithm: those that lead back to each other are
// solved together, after all else that they lead to. It returns the lowest place on the
// stack that the stop leads to.
func (s *Solver[S, C]) visit(p *point[S, C], at pair) int32 {
	const deepest = 1 << 16
	place := s.depth
	if int(place) == len(s.stack) {
		s.stack = append(s.stack, new(frame[S, C]))
	}
	f := s.stack[place]
	*f = frame[S, C]{point: p, pair: at, options: f.options[:0], links: f.links[:0], low: place}
	s.depth++
	s.cell(p, at).mark = place + 1
	if place == deepest {
		s.spend(fmt.Errorf("the fight is %w of %d steps deep", ruleset.ErrLimit, deepest))
	}
	s.spend(nil)
	s.expand(f, false)
	if f.low < place || s.err != nil {
		return f.low
	}
	loop := s.stack[place:s.depth]
	s.settle(loop)
	if s.err != nil {
		return place
	}
	for _, member := range loop {
		member.fate.mark = solved
		*s.cell(member.point, member.pair) = member.fate
	}
	s.depth = place
	return place
}

// expand lists a frame's options: all of them, or those that could be the best.
func (s *Solver[S, C]) expand(f *frame[S, C], all bool) {
	at, seat := f.spread(), f.point.Subject
	if seat < 0 {
		s.addOption(f, s.throws(f.point), &at)
		return
	}
	moves := s.row(f.point, f.pair.bodies[seat], at.fatigue[seat]).moves
	for i := range moves {
		if all || !moves[i].idle {
			s.addOption(f, &moves[i], &at)
		}
	}
}

func (s *Solver[S, C]) addOption(f *frame[S, C], m *move[S, C], at *spread) {
	f.options = append(f.options, option{})
	s.follow(f, m, f.point.Subject, at, 1)
	f.options[len(f.options)-1].end = len(f.links)
}

// follow adds to a frame's last option all that a seat's move leads to.
func (s *Solver[S, C]) follow(f *frame[S, C], m *move[S, C], seat int, from *spread, chance float64) {
	f.options[len(f.options)-1].settled.add(chance, &m.ends)
	at := *from
	for i := range m.branches {
		branch := &m.branches[i]
		if seat >= 0 {
			at.bodies[seat] = branch.bodies
		}
		if seat >= 0 && from.fatigue[seat] != tireless {
			at.fatigue[seat] = from.fatigue[seat] + branch.tires
		}
		if branch.to.stop {
			s.gather(f, branch.to, &at, chance*branch.chance)
			continue
		}
		next := branch.to.Subject
		for _, b := range at.bodies[next] {
			r := s.row(branch.to, b.body, at.fatigue[next])
			s.follow(f, &r.moves[0], next, &at, chance*branch.chance*b.chance)
		}
	}
}

// gather adds the fates of a stop to a frame's last option. It is the solver's innermost loop.
func (s *Solver[S, C]) gather(f *frame[S, C], p *point[S, C], at *spread, chance float64) {
	var fates table
	n := layer(at.fatigue)
	if n < len(p.tables) {
		fates = p.tables[n]
	}
	sum := &f.options[len(f.options)-1].settled
	for _, a := range at.bodies[1-p.across] {
		var row []Fate
		if int(a.body) < len(fates) {
			row = fates[a.body]
		}
		for _, b := range at.bodies[p.across] {
			both := chance * a.chance * b.chance
			if int(b.body) < len(row) && row[b.body].mark == solved {
				sum.add(both, &row[b.body])
				continue
			}
			unsolved := pair{fatigue: at.fatigue}
			unsolved.bodies[1-p.across] = a.body
			unsolved.bodies[p.across] = b.body
			s.meet(f, p, unsolved, both)
		}
	}
}

// meet is gather for one pair that may be unsolved. It solves that, or else links to it.
func (s *Solver[S, C]) meet(f *frame[S, C], p *point[S, C], at pair, chance float64) {
	fate := s.cell(p, at)
	if fate.mark == 0 && s.err == nil {
		f.low = min(f.low, s.visit(p, at))
		fate = s.cell(p, at)
	}
	switch {
	case fate.mark == solved:
		f.options[len(f.options)-1].settled.add(chance, fate)
	case fate.mark > 0:
		f.links = append(f.links, link{fate.mark - 1, chance})
		f.low = min(f.low, fate.mark-1)
	}
}
