package dense

import (
	"cmp"
	"slices"
	"unsafe"

	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// A point is a state with both Conditions taken out.
type point[S, C comparable] struct {
	state S
	Point
	over *Fate // if the fight has ended

	next   []*point[S, C] // those that a step has led to, which saves hashing them again
	throws []edge[S, C]   // if there is no Subject
	rows   []*row[S, C]   // by the Subject's condition
	nodes  [][]node       // at a stop; see address
}

// stop reports whether values are remembered here.
func (p *point[S, C]) stop() bool { return p.over != nil || p.Chooses || p.Opens || p.Junction }

// A row is where a point leads, for one condition of its Subject.
type row[S, C comparable] struct {
	choices []C
	edges   [][]edge[S, C] // by choice; one list if there is nothing to choose
}

// An edge leads to a stop, or to a step of the other seat.
type edge[S, C comparable] struct {
	to        *point[S, C]
	condition int32
	chance    float64
}

// A condition that is tireless never gains Fatigue.
type condition struct {
	Condition
	tireless bool
}

// conditions numbers those of one seat. The tireless have the odd ids.
type conditions struct {
	lists [2][]condition
	index map[condition]int32
}

func (cs *conditions) id(c condition) int32 {
	if c.tireless {
		c.Fatigue = 0
	}
	id, known := cs.index[c]
	if !known {
		odd := 0
		if c.tireless {
			odd = 1
		}
		id = int32(2*len(cs.lists[odd]) + odd)
		cs.index[c] = id
		cs.lists[odd] = append(cs.lists[odd], c)
	}
	return id
}

func (cs *conditions) at(id int32) condition { return cs.lists[id&1][id>>1] }

// intern returns the point of a state that a step from another has led to.
func (s *Solver[S, C]) intern(from *point[S, C], state *S) *point[S, C] {
	const nearby = 16
	for _, p := range slices.Backward(from.next) {
		if p.state == *state {
			return s.merged(p)
		}
	}
	p, known := s.points[*state]
	if !known {
		p = &point[S, C]{state: *state, Point: s.game.Peek(state)}
		s.points[*state] = p
		s.memory += 2 * int(unsafe.Sizeof(*p))
		status := s.game.Status(*state)
		if p.Opens && ruleset.ResultOf(status[0], status[1]).Over() {
			p.over = ended(status)
		}
	}
	if len(from.next) < nearby {
		from.next = append(from.next, p)
	}
	return s.merged(p)
}

// merged returns one point for all that end a fight in the same way.
func (s *Solver[S, C]) merged(p *point[S, C]) *point[S, C] {
	if p.over == nil {
		return p
	}
	if s.endings[*p.over] == nil {
		s.endings[*p.over] = p
	}
	return s.endings[*p.over]
}

// walk takes one step with every reading of the dice. The seat is -1 if it reads no
// condition.
func (s *Solver[S, C]) walk(p *point[S, C], seat int, id int32, choice C) []edge[S, C] {
	var edges []edge[S, C]
	for more := s.err == nil; more; more = s.walker.Next() {
		state, after := &s.scratch, int32(0)
		*state = p.state
		if seat >= 0 {
			s.game.Put(state, seat, s.conditions[seat].at(id).Condition)
		}
		s.spend(cmp.Or(s.game.Step(s.walker, state, choice), s.walker.Err()))
		if s.err != nil {
			s.walker = &walk.Walker{ByReading: true}
			return nil
		}
		if seat >= 0 {
			cs := &s.conditions[seat]
			after = cs.id(condition{s.game.Take(state, seat), cs.at(id).tireless})
		}
		edges = join(edges, edge[S, C]{s.intern(p, state), after, s.walker.Chance()})
	}
	return edges
}

// join adds an edge to a list, or its chance to an equal one there.
func join[S, C comparable](edges []edge[S, C], e edge[S, C]) []edge[S, C] {
	if e.to.over != nil {
		e.condition = 0
	}
	for i := range edges {
		if edges[i].to == e.to && edges[i].condition == e.condition {
			edges[i].chance += e.chance
			return edges
		}
	}
	return append(edges, e)
}

// throws returns where a point with no Subject leads, past any more of its kind.
func (s *Solver[S, C]) throws(p *point[S, C]) []edge[S, C] {
	if p.throws != nil {
		return p.throws
	}
	var none C
	edges := s.onward(s.walk(p, -1, 0, none), -1)
	if s.err == nil {
		p.throws = edges
	}
	return edges
}

// onward follows edges through the throws and the steps of one seat.
func (s *Solver[S, C]) onward(from []edge[S, C], seat int) []edge[S, C] {
	var edges []edge[S, C]
	var follow func(e edge[S, C])
	follow = func(e edge[S, C]) {
		switch {
		case e.to.stop() || e.to.Subject >= 0 && e.to.Subject != seat:
			edges = join(edges, e)
		case e.to.Subject < 0:
			for _, next := range s.throws(e.to) {
				follow(edge[S, C]{next.to, e.condition, e.chance * next.chance})
			}
		default:
			for _, next := range s.row(e.to, e.condition).edges[0] {
				edges = join(edges, edge[S, C]{next.to, next.condition, e.chance * next.chance})
			}
		}
	}
	for _, e := range from {
		follow(e)
	}
	s.memory += cap(edges) * int(unsafe.Sizeof(edge[S, C]{}))
	return edges
}

// row returns where a point leads when its Subject is in a condition.
func (s *Solver[S, C]) row(p *point[S, C], id int32) *row[S, C] {
	if int(id) < len(p.rows) && p.rows[id] != nil {
		return p.rows[id]
	}
	seat := p.Subject
	r := &row[S, C]{choices: make([]C, 1)}
	if p.Chooses {
		state := p.state
		s.game.Put(&state, seat, s.conditions[seat].at(id).Condition)
		r.choices = s.game.Choices(state, seat)
	}
	for _, choice := range r.choices {
		r.edges = append(r.edges, s.onward(s.walk(p, seat, id, choice), seat))
	}
	if s.err == nil {
		p.rows = grown(p.rows, id)
		p.rows[id] = r
		s.memory += 2 * int(unsafe.Sizeof(*r))
	}
	return r
}

// grown returns the list, long enough to have an item i.
func grown[T any](list []T, i int32) []T {
	if int(i) < len(list) {
		return list
	}
	return append(list, make([]T, int(i)+1-len(list))...)
}
