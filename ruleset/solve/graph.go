package solve

import (
	"context"
	"fmt"

	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// A graph is every state of a fight and the chances of going between them.
type graph[S, C comparable] struct {
	index   map[S]int32
	states  []*S
	choices [][2][]C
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
	status     [2]ruleset.Status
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

// An explorer builds a graph.
type explorer[S, C comparable] struct {
	*graph[S, C]
	game   Stepper[S, C]
	walker walk.Walker
	planID map[[4]byte]int32
	queue  []edge
	spare  []edge // edge lists are cut from this, to save allocations
	found  []edge
	calls  int
}

func explore[S, C comparable](ctx context.Context, g Game[S, C], start S) (*graph[S, C], error) {
	size := max(1, g.Size(start))
	if size > MaxStates {
		return nil, fmt.Errorf("a fight of %d states or more is %w of %d states", size, ruleset.ErrLimit, MaxStates)
	}
	x := explorer[S, C]{
		graph:  &graph[S, C]{index: make(map[S]int32, 2*size), layout: layout{plans: []plan{{}}, tasks: [][]int32{nil}}},
		game:   stepsOf(g),
		walker: walk.Walker{ByReading: true},
		planID: map[[4]byte]int32{{}: 0},
	}
	x.reach(x.intern(&start), 0)
	for i := 0; i < len(x.queue); i++ { //nolint:intrange // the queue grows meanwhile
		err := x.visit(ctx, x.queue[i].to, x.queue[i].plan)
		switch {
		case err != nil:
			return nil, err
		case i == 0 && x.calls > MaxCalls/size:
			return nil, fmt.Errorf("%d states of %d branches each are %w of %d rule calls", size, x.calls, ruleset.ErrLimit, MaxCalls)
		}
	}
	x.findLoops()
	return x.graph, nil
}

func (x *explorer[S, C]) intern(s *S) int32 {
	id, ok := x.index[*s]
	if !ok {
		kept := *s
		id = int32(len(x.nodes))
		x.index[kept] = id
		x.states, x.choices = append(x.states, &kept), append(x.choices, [2][]C{})
		x.nodes = append(x.nodes, node{status: x.game.Status(kept)})
	}
	return id
}

func (x *explorer[S, C]) plan(steps [4]byte) int32 {
	if steps[0] == 0 {
		return 0
	}
	id, ok := x.planID[steps]
	if !ok {
		rest := x.plan([4]byte{steps[1], steps[2], steps[3]})
		id = int32(len(x.plans))
		x.planID[steps] = id
		x.plans, x.tasks = append(x.plans, plan{steps[0], rest}), append(x.tasks, nil)
	}
	return id
}

// reach queues a node with steps left to take, the first time it is met.
func (x *explorer[S, C]) reach(to, plan int32) {
	tasks := &x.tasks[plan]
	for int(to) >= len(*tasks) {
		*tasks = append(*tasks, 0)
	}
	if (*tasks)[to] == 0 {
		x.count++
		(*tasks)[to] = x.count
		x.queue = append(x.queue, edge{to: to, plan: plan})
	}
}

func (x *explorer[S, C]) visit(ctx context.Context, at, planID int32) (err error) {
	s := x.states[at]
	if planID == 0 {
		return x.begin(ctx, at)
	}
	p := x.plans[planID]
	edges := x.nodes[at].step(p.first)
	if edges == nil {
		var next S
		for more := true; more; more = x.walker.Next() {
			next, err = x.game.Step(&x.walker, *s, p.first)
			if err = x.record(ctx, at, &next, 0, err); err != nil {
				return err
			}
		}
		edges = x.collect()
		x.nodes[at].steps = append(x.nodes[at].steps, step{p.first, edges})
	}
	for _, e := range edges {
		x.reach(e.to, p.rest)
	}
	return nil
}

// begin follows every pair of choices from a node where a round can start.
func (x *explorer[S, C]) begin(ctx context.Context, at int32) error {
	if over(x.nodes[at].status) {
		return nil
	}
	s := x.states[at]
	choices := [2][]C{x.game.Choices(*s, 0), x.game.Choices(*s, 1)}
	for seat, list := range choices {
		if len(list) == 0 {
			return fmt.Errorf("%w: seat %d has no choices in a fight that is not over", ErrGame, seat)
		} else if len(list) > MaxChoices {
			return fmt.Errorf("%d choices are %w of %d", len(list), ruleset.ErrLimit, MaxChoices)
		}
	}
	cells := make([][]edge, 0, len(choices[0])*len(choices[1]))
	for _, a := range choices[0] {
		for _, b := range choices[1] {
			for more := true; more; more = x.walker.Next() {
				next, steps, err := x.game.Begin(&x.walker, *s, a, b)
				if err = x.record(ctx, at, &next, x.plan(steps), err); err != nil {
					return err
				}
			}
			for _, e := range x.found {
				x.reach(e.to, e.plan)
			}
			cells = append(cells, x.collect())
		}
	}
	n := &x.nodes[at]
	x.choices[at], n.cells, n.rows, n.cols = choices, cells, len(choices[0]), len(choices[1])
	return nil
}

// record notes where the walker's current path led.
func (x *explorer[S, C]) record(ctx context.Context, from int32, next *S, plan int32, err error) error {
	if err == nil {
		err = x.walker.Err()
	}
	if err == nil && x.calls%1024 == 0 {
		err = x.withinLimits(ctx)
	}
	if err != nil {
		return err
	}
	x.calls++
	e := edge{from, plan, x.walker.Chance()}
	if *next != *x.states[from] { // a miss is common, and cheaper to compare than to hash
		e.to = x.intern(next)
	}
	// Like paths come together, so a short look back merges most of them.
	for i := len(x.found) - 1; i >= max(0, len(x.found)-64); i-- {
		if f := &x.found[i]; f.to == e.to && f.plan == e.plan {
			f.chance += e.chance
			return nil
		}
	}
	x.found = append(x.found, e)
	return nil
}

func (x *explorer[S, C]) withinLimits(ctx context.Context) error {
	// Size leaves out the states between steps and those of a finished fight.
	const slack = 8
	switch {
	case x.calls > MaxCalls || x.walker.Widest() > MaxCalls:
		return fmt.Errorf("the fight is %w of %d rule calls", ruleset.ErrLimit, MaxCalls)
	case len(x.nodes) > slack*MaxStates:
		return fmt.Errorf("the fight is %w of %d states", ruleset.ErrLimit, MaxStates)
	}
	return walk.Expired(ctx)
}

func (x *explorer[S, C]) collect() []edge {
	n := len(x.found)
	if len(x.spare) < n {
		x.spare = make([]edge, max(n, 2048))
	}
	edges := x.spare[:n:n]
	copy(edges, x.found)
	x.spare, x.found = x.spare[n:], x.found[:0]
	return edges
}
