package solve

import (
	"context"
	"fmt"
	"math"
	"slices"

	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// stall is the share of its value that a fight loses for each round spent in a
// loop. Without it, stalling for ever would look as good as winning.
const stall = 1e-13

// A flow is where a round leads: out of the loop, or to one of its states.
type flow struct {
	fate  fate // of leaving, weighted by its chance
	leave float64
	stay  []float64
}

func (f *flow) reset(states int) {
	*f = flow{stay: resize(f.stay, states)}
	clear(f.stay)
}

func (f *flow) add(p float64, g *flow) {
	f.fate.add(p, &g.fate)
	f.leave += p * g.leave
	for j, q := range g.stay {
		f.stay[j] += p * q
	}
}

// A round is one state of a loop.
type round struct {
	rows, cols int
	cells      []flow
	given      [2]*mix
	mixes      [2]mix
	value      float64
}

func (r *round) reset(rows, cols, states int) {
	*r = round{rows: rows, cols: cols, cells: resize(r.cells, rows*cols)}
	for c := range r.cells {
		r.cells[c].reset(states)
	}
}

// guess starts the value at the mean of the ways out of the loop, which saves an iteration.
func (r *round) guess() {
	var value, leave float64
	for c := range r.cells {
		value += r.cells[c].fate.value()
		leave += r.cells[c].leave
	}
	if leave > 0 {
		r.value = value / leave
	}
}

// A loop is states that can lead back to each other, so that they must be solved
// together. Its memory is used again for the next.
type loop struct {
	rounds  []round
	flows   []flow
	fates   []fate
	matrix  matrix
	support support
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (l *loop) reset(states int) {
	l.rounds = resize(l.rounds, states)
	l.flows = resize(l.flows, states)
	l.fates = resize(l.fates, states)
}

// solve picks the mixes that are not given, and returns the fate of each state.
func (l *loop) solve(ctx context.Context) ([]fate, error) {
	if err := l.converge(ctx); err != nil {
		return nil, err
	}
	l.chain(0, false)
	l.chain(0, true)
	return l.fates, nil
}

// converge alternates between picking mixes and valuing them. That is Newton's
// method, which is quick but can cycle. If it does, letting seat 1 find its best
// reply between seat 0's turns (Hoffman and Karp) is slower but sure.
func (l *loop) converge(ctx context.Context) error {
	const quick, slow, settled = 60, 20_000, 1e-14
	for i := range l.rounds {
		l.rounds[i].guess()
	}
	var earlier []float64
	for turn := range slow {
		if turn >= quick && walk.Expired(ctx) != nil {
			return walk.Expired(ctx)
		}
		// The slower method improves the values at every turn. If they come back to
		// what they were, only rounding is still changing them.
		if slices.EqualFunc(l.rounds, earlier, func(r round, value float64) bool { return r.value == value }) {
			return nil
		}
		if turn > quick && turn%quick == 1 {
			earlier = earlier[:0]
			for i := range l.rounds {
				earlier = append(earlier, l.rounds[i].value)
			}
		}
		l.pick(true)
		if l.revalue() <= settled {
			return nil
		}
		for reply := 0; turn >= quick && reply < quick; reply++ {
			l.pick(false)
			if l.revalue() <= settled {
				break
			}
		}
	}
	return fmt.Errorf("a loop of states is unsettled %w of %d iterations", ruleset.ErrLimit, slow)
}

// pick gives each state its best mixes under the current values. Unless both is
// set, seat 0 keeps the mix that it has.
func (l *loop) pick(both bool) {
	for i := range l.rounds {
		r, m := &l.rounds[i], &l.matrix
		m.rows = r.rows
		m.cols = r.cols
		for c := range r.cells {
			// As a change from the state's own value, so that rounding cannot
			// swallow the small cost of stalling.
			f := &r.cells[c]
			gain := f.fate.value() - f.leave*r.value
			for j, p := range f.stay {
				gain += p * (l.rounds[j].value - r.value - stall*l.rounds[j].value)
			}
			m.at[c/r.cols][c%r.cols] = gain
		}
		given := r.given
		if !both {
			given[0] = &r.mixes[0]
		}
		if given == [2]*mix{} {
			r.mixes = m.solve(&l.support)
			continue
		}
		for seat := range given {
			if given[seat] != nil {
				r.mixes[seat] = *given[seat]
			} else {
				choice, _ := m.best(seat, given[1-seat])
				r.mixes[seat] = mix{}
				r.mixes[seat][choice] = 1
			}
		}
	}
}

// revalue values the current mixes and returns the largest change.
func (l *loop) revalue() (change float64) {
	l.chain(stall, false)
	for i := range l.rounds {
		r, value := &l.rounds[i], l.fates[i].value()
		change = max(change, math.Abs(value-r.value))
		r.value = value
	}
	return change
}

// chain fills l.fates from the current mixes, by eliminating one state after
// another. It never subtracts (Grassmann, Taksar and Heyman), so it stays exact
// for a loop that is rarely left, and finds one that never is. Counting rounds
// needs the fates from a pass before.
func (l *loop) chain(discount float64, countRounds bool) {
	for i := range l.rounds {
		r, f := &l.rounds[i], &l.flows[i]
		f.reset(len(l.rounds))
		for c := range r.cells {
			if p := r.mixes[0][c/r.cols] * r.mixes[1][c%r.cols]; p > 0 {
				f.add(p, &r.cells[c])
			}
		}
		for j, p := range f.stay {
			f.leave += p * discount
			f.stay[j] = p * (1 - discount)
		}
		before := &l.fates[i]
		if countRounds {
			f.fate[rounds] += before[win] + before[lose] + before[draw]
		}
	}
	for i := range l.flows {
		f := &l.flows[i]
		f.stay[i] = 0
		onward := f.leave
		for _, p := range f.stay {
			onward += p
		}
		if onward == 0 {
			f.fate = fate{endless: 1}
			f.leave = 1
			onward = 1
		}
		f.leave /= onward
		for k := range f.fate {
			f.fate[k] /= onward
		}
		for j := range f.stay {
			f.stay[j] /= onward
		}
		for k := i + 1; k < len(l.flows); k++ {
			g := &l.flows[k]
			if g.stay[i] > 0 {
				g.add(g.stay[i], f)
				g.stay[i] = 0
			}
		}
	}
	for i := len(l.flows) - 1; i >= 0; i-- {
		l.fates[i] = l.flows[i].fate
		for j := i + 1; j < len(l.flows); j++ {
			l.fates[i].add(l.flows[i].stay[j], &l.fates[j])
		}
	}
}
