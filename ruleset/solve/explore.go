package solve

import (
	"context"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// An explorer builds a graph.
type explorer[S, C comparable] struct {
	*graph[S, C]
	round     func(r dice.Roller, s S, a, b C) (S, error)
	stepper   Stepper[S, C] // nil if rounds are played whole
	walker    walk.Walker
	planID    map[[4]byte]int32
	queue     []task
	found     []edge
	calls     int
	mostCalls int
}

// A task is a node, and the steps left to take from it.
type task struct{ node, plan int32 }

func explore[S, C comparable](ctx context.Context, g *rules[S, C], start S, mostCalls int) (*graph[S, C], error) {
	start = g.simplify(start)
	size := g.size(start)
	if size > MaxStates {
		return nil, fmt.Errorf("a fight of %d states or more is %w of %d states", size, ruleset.ErrLimit, MaxStates)
	}
	round, err := g.rounds(start)
	if err != nil {
		return nil, err
	}
	x := &explorer[S, C]{
		graph:     &graph[S, C]{rules: g, numbers: make(map[S]int32, 2*size), states: make([]S, 0, 2*size)},
		round:     round,
		mostCalls: mostCalls,
		walker:    walk.Walker{ByReading: true},
		planID:    map[[4]byte]int32{{}: 0},
	}
	x.layout = layout{nodes: make([]node, 0, 2*size), plans: []plan{{}}, tasks: [][]int32{nil}}
	stepper, ok := g.game.(Stepper[S, C])
	if ok && stepper.StepsFit(g.game) {
		x.stepper = stepper
	}
	x.reach(x.nodeOf(&start), 0)
	for i := 0; i < len(x.queue); i++ { //nolint:intrange // the queue grows meanwhile
		err := x.visit(ctx, x.queue[i])
		switch {
		case err != nil:
			return nil, err
		case i == 0 && x.calls > mostCalls/size:
			return nil, fmt.Errorf("%d states of %d branches each are %w of %d rule calls", size, x.calls, ruleset.ErrLimit, mostCalls)
		}
	}
	x.findLoops()
	return x.graph, nil
}

// nodeOf returns the node of a state, which may be new.
func (x *explorer[S, C]) nodeOf(s *S) int32 {
	id, known := x.numbers[*s]
	if known {
		return id
	}
	id = int32(len(x.nodes))
	x.numbers[*s] = id
	x.states = append(x.states, *s)
	x.choices = append(x.choices, nil)
	var n node
	result := x.rules.result(*s)
	if result.Over() {
		n.end = ended(result, x.rules.roster(*s))
	}
	x.nodes = append(x.nodes, n)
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
		x.plans = append(x.plans, plan{steps[0], rest})
		x.tasks = append(x.tasks, nil)
	}
	return id
}

// reach queues a node with steps left to take, the first time it is met.
func (x *explorer[S, C]) reach(to, plan int32) {
	tasks := x.tasks[plan]
	if int(to) < len(tasks) && tasks[to] != 0 {
		return
	}
	x.count++
	x.tasks[plan] = append(tasks, make([]int32, max(0, int(to)+1-len(tasks)))...)
	x.tasks[plan][to] = x.count
	x.queue = append(x.queue, task{to, plan})
}

func (x *explorer[S, C]) visit(ctx context.Context, t task) (err error) {
	if t.plan == 0 {
		return x.begin(ctx, t.node)
	}
	p := x.plans[t.plan]
	edges := x.nodes[t.node].step(p.first)
	if edges == nil {
		edges, err = x.walk(ctx, t.node, func(s S) (next S, none [4]byte, err error) {
			next, err = x.stepper.Step(&x.walker, s, p.first)
			return next, none, err
		})
		x.nodes[t.node].steps = append(x.nodes[t.node].steps, step{p.first, edges})
	}
	for _, e := range edges {
		x.reach(e.to, p.rest)
	}
	return err
}

// begin follows every pair of choices from a node where a round can start.
func (x *explorer[S, C]) begin(ctx context.Context, at int32) error {
	if x.nodes[at].end != nil {
		return nil
	}
	choices := [2][]C{x.rules.choices(x.states[at], 0), x.rules.choices(x.states[at], 1)}
	if err := checkChoices(choices); err != nil {
		return err
	}
	cells := make([][]edge, 0, len(choices[0])*len(choices[1]))
	for _, a := range choices[0] {
		for _, b := range choices[1] {
			edges, err := x.walk(ctx, at, func(s S) (next S, steps [4]byte, err error) {
				if x.stepper != nil {
					return x.stepper.Begin(&x.walker, s, a, b)
				}
				next, err = x.round(&x.walker, s, a, b)
				return next, steps, err
			})
			if err != nil {
				return err
			}
			for _, e := range edges {
				x.reach(e.to, e.plan)
			}
			cells = append(cells, edges)
		}
	}
	x.choices[at] = &choices
	n := &x.nodes[at]
	n.cells = cells
	n.rows = len(choices[0])
	n.cols = len(choices[1])
	return nil
}

func checkChoices[C any](choices [2][]C) error {
	for seat, list := range choices {
		if len(list) == 0 {
			return fmt.Errorf("%w: seat %d has no choices in a fight that is not over", ErrGame, seat)
		}
		if len(list) > MaxChoices {
			return fmt.Errorf("%d choices are %w of %d", len(list), ruleset.ErrLimit, MaxChoices)
		}
	}
	return nil
}

// walk makes a call from a node with every reading of the dice, and returns where they lead.
func (x *explorer[S, C]) walk(ctx context.Context, from int32, call func(S) (S, [4]byte, error)) ([]edge, error) {
	x.found = x.found[:0]
	to := from
	for more := true; more; more = x.walker.Next() {
		next, steps, err := call(x.states[from])
		if err == nil {
			err = x.walker.Err()
		}
		if err == nil && x.calls%1024 == 0 {
			err = x.withinLimits(ctx)
		}
		if err != nil {
			return nil, err
		}
		x.calls++
		if next != x.states[to] { // it often is the same, and to compare is cheaper than to hash
			next = x.rules.simplify(next)
			to = x.nodeOf(&next)
		}
		x.merge(edge{to, x.plan(steps), x.walker.Chance()})
	}
	return slices.Clone(x.found), nil
}

// merge adds an edge to those found. Like ones come together, so it looks only a short
// way back for one to add its chance to.
func (x *explorer[S, C]) merge(e edge) {
	for i := len(x.found) - 1; i >= max(0, len(x.found)-64); i-- {
		earlier := &x.found[i]
		if earlier.to == e.to && earlier.plan == e.plan {
			earlier.chance += e.chance
			return
		}
	}
	x.found = append(x.found, e)
}

func (x *explorer[S, C]) withinLimits(ctx context.Context) error {
	// A size leaves out the states between steps and those of a finished fight.
	const slack = 8
	switch {
	case x.calls > x.mostCalls || x.walker.Widest() > uint64(x.mostCalls):
		return fmt.Errorf("the fight is %w of %d rule calls", ruleset.ErrLimit, x.mostCalls)
	case len(x.nodes) > slack*MaxStates:
		return fmt.Errorf("the fight is %w of %d states", ruleset.ErrLimit, MaxStates)
	}
	return walk.Expired(ctx)
}
