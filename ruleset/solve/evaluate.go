package solve

import (
	"context"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// A fate is the chances of each way that a fight can go.
type fate [7]float64

// The parts of a fate.
const (
	win = iota
	lose
	draw
	endless
	dead   // seat 0
	dying  // seat 0 is left to die
	rounds // the mean length, with endless fights counted as 0
)

var fateOf = [...]int{dice.Neither: draw, dice.First: win, dice.Second: lose}

func (f *fate) add(p float64, g *fate) {
	// Written out, since this is the innermost loop and the compiler does not unroll it.
	f[win] += p * g[win]
	f[lose] += p * g[lose]
	f[draw] += p * g[draw]
	f[endless] += p * g[endless]
	f[dead] += p * g[dead]
	f[dying] += p * g[dying]
	f[rounds] += p * g[rounds]
}

func (f *fate) value() float64 { return f[win] - f[lose] }

// ended returns the fate of a fight that is over.
func ended(result ruleset.Result, roster []ruleset.Member) *fate {
	var f fate
	if result.Ending == ruleset.Stalemate {
		f[endless] = 1
	} else {
		f[fateOf[result.Winner]] = 1
	}
	if roster[0].Character.Status == ruleset.Dead {
		f[dead] = 1
	}
	if fight.Forsaken(&roster[0], roster) {
		f[dying] = 1
	}
	return &f
}

// A verdict is how a round is played from one node.
type verdict struct {
	fate  fate
	mixes [2][]float64
	table []float64 // the value of each pair of choices, row by row
}

// An evaluator works back from the end of a fight, one loop at a time.
type evaluator struct {
	*layout
	given    func(at int32, seat int) (*mix, error) // nil where the best mix is wanted
	verdicts []verdict
	memo     []fate  // by task
	known    []bool  // by task
	place    []int32 // by node: 0, or within the current loop, -1 or one more than its position
	loop     loop
}

func (l *layout) evaluate(ctx context.Context, given func(int32, int) (*mix, error)) ([]verdict, error) {
	e := evaluator{
		layout: l, given: given, verdicts: make([]verdict, len(l.nodes)),
		memo: make([]fate, l.count+1), known: make([]bool, l.count+1), place: make([]int32, len(l.nodes)),
	}
	var starts []int32
	for i, members := range l.loops {
		if i%64 == 0 && walk.Expired(ctx) != nil {
			return nil, walk.Expired(ctx)
		}
		starts = starts[:0]
		for _, at := range members {
			e.place[at] = -1
			n := &l.nodes[at]
			if n.cells != nil {
				starts = append(starts, at)
				e.place[at] = int32(len(starts))
			} else if n.end != nil {
				e.verdicts[at].fate = *n.end
			}
		}
		if len(starts) > 0 {
			if err := e.judge(ctx, starts); err != nil {
				return nil, err
			}
		}
		for _, at := range members {
			e.place[at] = 0
		}
	}
	return e.verdicts, nil
}

// judge gives verdicts on the nodes of a loop where a round can begin.
func (e *evaluator) judge(ctx context.Context, starts []int32) (err error) {
	if len(starts) > MaxLoop {
		return fmt.Errorf("a loop of %d states is %w of %d", len(starts), ruleset.ErrLimit, MaxLoop)
	}
	e.loop.reset(len(starts))
	for i, at := range starts {
		n, r := &e.nodes[at], &e.loop.rounds[i]
		r.reset(n.rows, n.cols, len(starts))
		for c, edges := range n.cells {
			for _, edge := range edges {
				e.follow(&r.cells[c], edge.to, edge.plan, edge.chance)
			}
		}
		for seat := range r.given {
			r.given[seat], err = e.given(at, seat)
			if err != nil {
				return err
			}
		}
	}
	fates, err := e.loop.solve(ctx)
	if err != nil {
		return err
	}
	for i, at := range starts {
		r := &e.loop.rounds[i]
		numbers := make([]float64, 0, r.rows+r.cols+len(r.cells))
		numbers = append(append(numbers, r.mixes[0][:r.rows]...), r.mixes[1][:r.cols]...)
		for c := range r.cells {
			value := r.cells[c].fate.value()
			for j, p := range r.cells[c].stay {
				value += p * fates[j].value()
			}
			numbers = append(numbers, value)
		}
		e.verdicts[at] = verdict{fates[i], [2][]float64{numbers[:r.rows], numbers[r.rows : r.rows+r.cols]}, numbers[r.rows+r.cols:]}
	}
	return nil
}

// follow adds to f where a node leads, with a plan's steps left to take.
func (e *evaluator) follow(f *flow, at, planID int32, p float64) {
	place := e.place[at]
	switch {
	case planID == 0 && place > 0:
		f.stay[place-1] += p
	case planID == 0 || place == 0:
		f.fate.add(p, e.settled(at, planID))
		f.leave += p
	default:
		plan := e.plans[planID]
		for _, edge := range e.nodes[at].step(plan.first) {
			e.follow(f, edge.to, plan.rest, p*edge.chance)
		}
	}
}

// settled is follow for a node beyond the current loop.
func (e *evaluator) settled(at, planID int32) *fate {
	if planID == 0 {
		return &e.verdicts[at].fate
	}
	task := e.tasks[planID][at]
	f := &e.memo[task]
	if !e.known[task] {
		e.known[task] = true
		plan := e.plans[planID]
		for _, edge := range e.nodes[at].step(plan.first) {
			f.add(edge.chance, e.settled(edge.to, plan.rest))
		}
	}
	return f
}
