package dense

import (
	"cmp"
	"slices"
	"unsafe"

	"example.com/riposte/internal/walk"
)

// A row is where a point leads, for one condition of its Subject.
type row[S, C comparable] struct {
	moves   []move[S, C] // by choice; just one if there is nothing to choose
	choices []C
	spends  int // the most room that any move takes up
}

// A move goes on until the fight ends, or reaches a stop or a step of the other seat.
type move[S, C comparable] struct {
	ends     Fate // of the ways that end the fight, weighted by their chance
	branches []branch[S, C]
	idle     bool // an earlier choice does the same for no more Fatigue
}

// A branch is all the results of a move that lead to the same point and add the same Fatigue.
type branch[S, C comparable] struct {
	to     *point[S, C]
	tires  int
	chance float64
	bodies []share // of the Subject, afterwards
}

// A share is one Body, by its number, and its chance. Those of a list add up to 1.
type share struct {
	body   int32
	chance float64
}

// An edge is one way through one step.
type edge[S, C comparable] struct {
	to     *point[S, C]
	body   int32
	tires  int
	chance float64
}

// row returns where a point leads when its Subject has a body and so much Fatigue.
func (s *Solver[S, C]) row(p *point[S, C], body int32, fatigue int) *row[S, C] {
	if fatigue < len(p.rows) && int(body) < len(p.rows[fatigue]) && p.rows[fatigue][body] != nil {
		return p.rows[fatigue][body]
	}
	return s.findRow(p, body, fatigue)
}

// findRow calls the rules, unless they were called for this body with other Fatigue and
// in neither case does the room run out.
func (s *Solver[S, C]) findRow(p *point[S, C], body int32, fatigue int) *row[S, C] {
	c := Condition{Body: s.bodies[p.Subject].list[body]}
	if fatigue != tireless {
		c.Fatigue = fatigue
	}
	s.game.Put(&p.state, p.Subject, c)
	room := s.game.Room(&p.state, p.Subject)
	s.game.Take(&p.state, p.Subject)

	p.roomy = Grown(p.roomy, int(body))
	r := p.roomy[body]
	if r == nil || room <= r.spends {
		r = s.newRow(p, c)
	}
	if s.err != nil {
		return r
	}
	if room > r.spends {
		p.roomy[body] = r
	}
	p.rows = Grown(p.rows, fatigue)
	p.rows[fatigue] = Grown(p.rows[fatigue], int(body))
	p.rows[fatigue][body] = r
	s.memory += 2 * int(unsafe.Sizeof(r))
	return r
}

func (s *Solver[S, C]) newRow(p *point[S, C], c Condition) *row[S, C] {
	r := &row[S, C]{choices: s.nothing}
	if p.Chooses {
		s.scratch = p.state
		s.game.Put(&s.scratch, p.Subject, c)
		r.choices = s.game.Choices(s.scratch, p.Subject)
	}
	r.moves = make([]move[S, C], len(r.choices))
	for i, choice := range r.choices {
		edges, spent := s.walk(p, c, choice)
		for _, e := range edges {
			further := s.onward(&r.moves[i], e, p.Subject, c.Fatigue)
			r.spends = max(r.spends, spent+further)
		}
		s.finish(&r.moves[i], p.Subject)
		r.moves[i].idle = slices.ContainsFunc(r.moves[:i], r.moves[i].repeats)
	}
	s.memory += int(unsafe.Sizeof(*r))
	return r
}

// throws returns where a point with no Subject leads, past any more of its kind.
func (s *Solver[S, C]) throws(p *point[S, C]) *move[S, C] {
	if p.throws != nil {
		return p.throws
	}
	m := new(move[S, C])
	edges, _ := s.walk(p, Condition{}, s.nothing[0])
	for _, e := range edges {
		s.onward(m, e, -1, 0)
	}
	s.finish(m, -1)
	if s.err == nil {
		p.throws = m
	}
	return m
}

// walk takes one step with every reading of the dice. It also returns the most room that
// the step takes up.
func (s *Solver[S, C]) walk(p *point[S, C], c Condition, choice C) (edges []edge[S, C], spent int) {
	state, seat := &s.scratch, p.Subject
	for more := s.err == nil; more; more = s.walker.Next() {
		*state = p.state
		room := 0
		if seat >= 0 {
			s.game.Put(state, seat, c)
			room = s.game.Room(state, seat)
		}
		err := s.game.Step(s.walker, state, choice)
		s.spend(cmp.Or(err, s.walker.Err()))
		if s.err != nil {
			s.walker = &walk.Walker{ByReading: true}
			return nil, 0
		}
		e := edge[S, C]{chance: s.walker.Chance()}
		if seat >= 0 {
			spent = max(spent, room-s.game.Room(state, seat))
			after := s.game.Take(state, seat)
			e.body = s.bodies[seat].number(after.Body)
			e.tires = after.Fatigue - c.Fatigue
		}
		e.to = s.intern(p, state)
		edges = append(edges, e)
	}
	return edges, spent
}

// onward adds an edge to a move, through any throws and steps of the same seat, who began
// with so much Fatigue. It returns the most room that those take up.
func (s *Solver[S, C]) onward(m *move[S, C], e edge[S, C], seat, fatigue int) (spends int) {
	switch {
	case e.to.over != nil:
		m.ends.add(e.chance, e.to.over)
	case e.to.stop || e.to.Subject >= 0 && e.to.Subject != seat:
		m.join(e)
	case e.to.Subject < 0:
		throws := s.throws(e.to)
		m.ends.add(e.chance, &throws.ends)
		for _, f := range throws.branches {
			next := edge[S, C]{f.to, e.body, e.tires, e.chance * f.chance}
			spends = max(spends, s.onward(m, next, seat, fatigue))
		}
	default:
		r := s.row(e.to, e.body, fatigue+e.tires)
		m.ends.add(e.chance, &r.moves[0].ends)
		for _, f := range r.moves[0].branches {
			for _, b := range f.bodies {
				m.join(edge[S, C]{f.to, b.body, e.tires + f.tires, e.chance * f.chance * b.chance})
			}
		}
		spends = r.spends
	}
	return spends
}

// join adds an edge to a move, or its chance to an equal one there.
func (m *move[S, C]) join(e edge[S, C]) {
	at := slices.IndexFunc(m.branches, func(f branch[S, C]) bool { return f.to == e.to && f.tires == e.tires })
	if at < 0 {
		at = len(m.branches)
		m.branches = append(m.branches, branch[S, C]{to: e.to, tires: e.tires})
	}
	f := &m.branches[at]
	f.chance += e.chance
	for i := range f.bodies {
		if f.bodies[i].body == e.body {
			f.bodies[i].chance += e.chance
			return
		}
	}
	f.bodies = append(f.bodies, share{e.body, e.chance})
}

// repeats reports whether a move does what another does, with at least as much Fatigue.
func (m *move[S, C]) repeats(other move[S, C]) bool {
	return m.ends == other.ends && slices.EqualFunc(m.branches, other.branches, func(a, b branch[S, C]) bool {
		return a.to == b.to && a.tires >= b.tires && a.chance == b.chance && slices.Equal(a.bodies, b.bodies)
	})
}

// finish readies a seat's move for use. It makes the shares of each branch add up to 1.
func (s *Solver[S, C]) finish(m *move[S, C], seat int) {
	s.memory += int(unsafe.Sizeof(*m))
	for _, f := range m.branches {
		if seat >= 0 && len(f.bodies) > 1 && f.to.tables == nil {
			f.to.across = seat
		}
		for i := range f.bodies {
			f.bodies[i].chance /= f.chance
		}
		s.memory += int(unsafe.Sizeof(f)) + cap(f.bodies)*int(unsafe.Sizeof(share{}))
	}
}
