package dense

import (
	"slices"
	"unsafe"
)

// A point is a state with both Conditions taken out.
type point[S, C comparable] struct {
	Point
	stop bool  // fates are remembered here
	over *Fate // if the fight has ended

	throws *move[S, C]    // if there is no Subject
	rows   [][]*row[S, C] // by the Subject's Fatigue, and then body
	roomy  []*row[S, C]   // by body: one that holds for any Fatigue that leaves room

	// At a stop.
	tables []table // by layer
	across int     // the seat whose bodies lie side by side in those, and so are quick to read

	next  []*point[S, C] // those that a step has led to, which saves hashing them again
	state S
}

// intern returns the point of a state that a step from another has led to.
func (s *Solver[S, C]) intern(from *point[S, C], state *S) *point[S, C] {
	const nearby = 16
	for _, p := range slices.Backward(from.next) {
		if p.state == *state {
			return p
		}
	}
	p, known := s.points[*state]
	if !known {
		p = s.newPoint(state)
	}
	if len(from.next) < nearby {
		from.next = append(from.next, p)
	}
	return p
}

func (s *Solver[S, C]) newPoint(state *S) *point[S, C] {
	p := &point[S, C]{state: *state, Point: s.game.Peek(state)}
	p.stop = p.Chooses || p.Opens || p.Junction
	if p.Opens {
		p.over = ended(s.game.Roster(*state))
	}
	s.points[*state] = p
	s.memory += 2 * int(unsafe.Sizeof(*p))
	return p
}

// bodies numbers those of one seat.
type bodies struct {
	list  []Body
	index map[Body]int32
}

func (bs *bodies) number(b Body) int32 {
	n, known := bs.index[b]
	if !known {
		n = int32(len(bs.list))
		bs.index[b] = n
		bs.list = append(bs.list, b)
	}
	return n
}

// Grown returns the list, long enough to have an item i.
func Grown[T any](list []T, i int) []T {
	if i < len(list) {
		return list
	}
	return append(list, make([]T, i+1-len(list))...)
}
