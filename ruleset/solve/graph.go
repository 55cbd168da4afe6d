package solve

// A graph is every state of a fight and the chances of going between them.
type graph[S, C comparable] struct {
	rules   *rules[S, C]
	states  []S         // by node
	numbers map[S]int32 // the node of each
	choices []*[2][]C   // by node: nil unless a round can begin there
	layout
}

// A layout is the part of a graph that does not depend on the game's types.
type layout struct {
	nodes []node
	plans []plan    // plans[0] is the empty plan: the round is over
	tasks [][]int32 // by plan and node: one more than a serial number, or 0 if never reached
	count int32     // of tasks
	loops [][]int32 // strongly connected nodes, each after all that it leads to
}

type node struct {
	end        *fate    // if the fight is over
	rows, cols int      // the number of choices, if a round can begin here
	cells      [][]edge // for each pair of choices
	steps      []step
}

type step struct {
	id    byte
	edges []edge
}

type edge struct {
	to, plan int32
	chance   float64
}

// A plan is the steps left in a round.
type plan struct {
	first byte
	rest  int32
}

func (n *node) step(id byte) []edge {
	for i := range n.steps {
		if n.steps[i].id == id {
			return n.steps[i].edges
		}
	}
	return nil
}
