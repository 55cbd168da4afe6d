package solve

import "math"

// findLoops fills l.loops by Tarjan's algorithm.
func (l *layout) findLoops() {
	const done = math.MaxInt32
	order := make([]int32, len(l.nodes))
	members := make([]int32, 0, len(l.nodes))
	var stack []int32
	var visited int32

	var visit func(at int32) int32
	follow := func(edges []edge, low int32) int32 {
		for _, e := range edges {
			if order[e.to] == 0 {
				low = min(low, visit(e.to))
			} else {
				low = min(low, order[e.to])
			}
		}
		return low
	}
	visit = func(at int32) int32 {
		visited++
		order[at] = visited
		low, base := visited, len(stack)
		stack = append(stack, at)
		for _, edges := range l.nodes[at].cells {
			low = follow(edges, low)
		}
		for _, s := range l.nodes[at].steps {
			low = follow(s.edges, low)
		}
		if low == order[at] {
			from := len(members)
			members = append(members, stack[base:]...)
			stack = stack[:base]
			l.loops = append(l.loops, members[from:])
			for _, m := range members[from:] {
				order[m] = done
			}
		}
		return low
	}
	visit(0)
}
