package dense

import (
	"fmt"
	"math"
	"slices"
	"unsafe"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// A Fate is the chances of a fight, as seat 0 sees them.
type Fate struct {
	Win, Lose  float64
	Dead0      float32
	Dead1      float32
	RoundsLeft float32 // the mean, with fights that never end counted as 0
}

func (f *Fate) add(p float64, g *Fate) {
	f.Win += p * g.Win
	f.Lose += p * g.Lose
	rough := float32(p)
	f.Dead0 += rough * g.Dead0
	f.Dead1 += rough * g.Dead1
	f.RoundsLeft += rough * g.RoundsLeft
}

// Value returns Win less Lose.
func (f *Fate) Value() float64 { return f.Win - f.Lose }

func ended(status [2]ruleset.Status) *Fate {
	one := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	winner := ruleset.ResultOf(status[0], status[1]).Winner
	return &Fate{
		Win: one(winner == dice.First), Lose: one(winner == dice.Second),
		Dead0: float32(one(status[0] == ruleset.Dead)), Dead1: float32(one(status[1] == ruleset.Dead)),
	}
}

// A node is a stop with a condition for each seat. The zero value is one not yet met.
type node struct {
	Fate
	solved bool
	open   bool   // it is being solved,
	place  uint16 // at this place on the stack
}

// A frame is a node that may lead back to itself, and so is not yet solved.
type frame[S, C comparable] struct {
	at      *point[S, C]
	pair    [2]int32
	options []option
	links   []link
	fate    Fate
	low     int32 // the lowest place on the stack that it leads to
}

// An option is one choice at a node.
type option struct {
	settled Fate // by way of solved nodes
	end     int  // of its links, which begin where those of the option before end
}

// A link leads to a node on the stack.
type link struct {
	place  int32
	chance float64
}

// address returns the row and the column of a node. A row has only the tireless
// conditions of seat 1, or only the others, since a fight never mixes the two.
func address(pair [2]int32) (row, column int) { return int(2*pair[0] + pair[1]&1), int(pair[1] >> 1) }

// solved returns a node if it is solved. It is the innermost loop of the solver.
func (p *point[S, C]) solved(pair [2]int32) *node {
	row, column := address(pair)
	if row < len(p.nodes) && column < len(p.nodes[row]) && p.nodes[row][column].solved {
		return &p.nodes[row][column]
	}
	return nil
}

func (s *Solver[S, C]) cell(p *point[S, C], pair [2]int32) *node {
	row, column := address(pair)
	p.nodes = grown(p.nodes, int32(row))
	if column >= len(p.nodes[row]) {
		wider := make([]node, len(s.conditions[1].lists[pair[1]&1])*5/4+1)
		s.memory += (len(wider) - copy(wider, p.nodes[row])) * int(unsafe.Sizeof(node{}))
		p.nodes[row] = wider
	}
	return &p.nodes[row][column]
}

// follow adds to a frame's last option what lies beyond a point.
func (s *Solver[S, C]) follow(f *frame[S, C], sum *Fate, p *point[S, C], pair [2]int32, chance float64) {
	if p.over != nil {
		sum.add(chance, p.over)
		return
	}
	if !p.stop() {
		for _, e := range s.row(p, pair[p.Subject]).edges[0] {
			pair[p.Subject] = e.condition
			s.follow(f, sum, e.to, pair, chance*e.chance)
		}
		return
	}
	n := s.cell(p, pair)
	if !n.solved && !n.open && s.err == nil {
		f.low = min(f.low, s.visit(p, pair))
		n = s.cell(p, pair)
	}
	switch {
	case n.solved:
		sum.add(chance, &n.Fate)
	case n.open:
		f.links = append(f.links, link{int32(n.place), chance})
		f.low = min(f.low, int32(n.place))
	}
}

// expand lists a frame's options.
func (s *Solver[S, C]) expand(f *frame[S, C]) {
	p := f.at
	var throws [1][]edge[S, C]
	choices := throws[:]
	if p.Subject < 0 {
		throws[0] = s.throws(p)
	} else {
		choices = s.row(p, f.pair[p.Subject]).edges
	}
	for _, edges := range choices {
		var settled Fate
		pair := f.pair
		for _, e := range edges {
			if p.Subject >= 0 {
				pair[p.Subject] = e.condition
			}
			if n := e.to.solved(pair); n != nil {
				settled.add(e.chance, &n.Fate)
			} else {
				s.follow(f, &settled, e.to, pair, e.chance)
			}
		}
		f.options = append(f.options, option{settled, len(f.links)})
	}
}

// visit solves a node by Tarjan's algorithm: nodes that lead back to each other are
// solved together, after all else that they lead to. It returns the lowest place on the
// stack that the node leads to.
func (s *Solver[S, C]) visit(p *point[S, C], pair [2]int32) int32 {
	place := s.depth
	if int(place) == len(s.stack) {
		s.stack = append(s.stack, new(frame[S, C]))
	}
	f := s.stack[place]
	*f = frame[S, C]{at: p, pair: pair, options: f.options[:0], links: f.links[:0], low: place}
	s.depth++
	*s.cell(p, pair) = node{open: true, place: uint16(place)}
	if place == math.MaxUint16 {
		s.spend(fmt.Errorf("the fight is %w of %d steps deep", ruleset.ErrLimit, math.MaxUint16))
	}
	s.spend(nil)
	s.expand(f)
	if f.low < place || s.err != nil {
		return f.low
	}
	loop := s.stack[place:s.depth]
	s.settle(loop)
	if s.err != nil {
		return place
	}
	for _, member := range loop {
		*s.cell(member.at, member.pair) = node{Fate: member.fate, solved: true}
	}
	s.depth = place
	return place
}

// settle values a loop by playing it ever longer, until that changes nothing.
func (s *Solver[S, C]) settle(loop []*frame[S, C]) {
	const settled = 1e-12
	for sweep := 1; s.err == nil; sweep++ {
		change := 0.0
		for _, f := range slices.Backward(loop) {
			if sweep > 1 && len(f.links) == 0 {
				continue
			}
			best := s.best(f)
			change += math.Abs(best.Win-f.fate.Win) + math.Abs(best.Lose-f.fate.Lose)
			f.fate = best
		}
		if change < settled {
			return
		}
		if sweep%64 == 0 {
			s.spend(walk.Expired(s.ctx))
		}
	}
}

// best returns the fate of a frame's best option, given the fates on the stack.
func (s *Solver[S, C]) best(f *frame[S, C]) Fate {
	sign := 1.0
	if f.at.Subject == 1 {
		sign = -1
	}
	var chosen *option
	var links []link
	most, start := math.Inf(-1), 0
	for i := range f.options {
		o := &f.options[i]
		value := o.settled.Value()
		for _, l := range f.links[start:o.end] {
			value += l.chance * s.stack[l.place].fate.Value()
		}
		if sign*value > most+tie {
			most, chosen, links = sign*value, o, f.links[start:o.end]
		}
		start = o.end
	}
	fate := chosen.settled
	for _, l := range links {
		fate.add(l.chance, &s.stack[l.place].fate)
	}
	if f.at.Opens {
		fate.RoundsLeft += float32(fate.Win + fate.Lose)
	}
	return fate
}

// tie is how much better a later choice must be, so that rounding does not decide.
const tie = 1e-13
