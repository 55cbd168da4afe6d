// Package walk runs a function of a Roller once for each way its dice can fall.
package walk

import (
	"errors"
	"fmt"

	"example.com/riposte/dice"
)

// MaxThrows is published as odds.MaxThrows.
const MaxThrows = 1000

// ErrImpure is published as odds.ErrImpure.
var ErrImpure = errors.New("the function does not depend on its dice alone")

// A Walker is a Roller that takes one path through the tree of throws on each
// run of a function. Call Next between runs.
type Walker struct {
	ByReading bool // deal one example of each reading, not every face

	path  []level
	depth int
	err   error // kept, in case the function drops it
	cache map[dice.Throw][]branch
}

// A level is one throw on the current path.
type level struct {
	dice     dice.Pool
	branches []branch // nil when every face is walked
	at, of   uint64   // the branch taken, and how many there are
	branch
	chance float64 // of the path down to here
}

// A branch stands for ways out of total equally likely falls.
type branch struct {
	faces       dice.Faces
	rival       dice.Faces // for the second throw of a contest
	ways, total uint64
}

// Roll implements dice.Roller.
func (w *Walker) Roll(t dice.Throw) (dice.Faces, error) {
	if w.err == nil && w.depth == len(w.path) {
		w.err = w.descend(&t)
	}
	if w.err == nil && w.path[w.depth].dice != t.Dice {
		w.err = fmt.Errorf("%w: it threw %v, and then %v in the same place", ErrImpure, w.path[w.depth].dice, t.Dice)
	}
	if w.err != nil {
		return dice.Faces{}, w.err
	}
	w.depth++
	return w.path[w.depth-1].faces, nil
}

func (w *Walker) descend(t *dice.Throw) error {
	if w.depth == MaxThrows {
		return fmt.Errorf("%w of %d throws in one run: does it ever stop rolling?", dice.ErrLimit, MaxThrows)
	}
	if err := t.Dice.Validate(); err != nil {
		return err
	}
	l := level{dice: t.Dice, of: falls(t.Dice)}
	switch {
	case !w.ByReading || t.Read == dice.EachFace:
	case t.Read == dice.ContestSecond:
		if w.depth == 0 || w.path[w.depth-1].rival.Len() == 0 {
			return fmt.Errorf("%w: the second throw of a contest without the first", dice.ErrSave)
		}
		l.branch = branch{faces: w.path[w.depth-1].rival, ways: 1, total: 1}
		l.of = 1
		l.chance = w.Chance()
		w.path = append(w.path, l)
		return nil
	default:
		var err error
		l.branches, err = w.readings(*t)
		if err != nil {
			return err
		}
		l.of = uint64(len(l.branches))
	}
	w.path = append(w.path, l)
	w.take()
	return nil
}

// take points the deepest level at the branch that its counter names.
func (w *Walker) take() {
	n := len(w.path) - 1
	l := &w.path[n]
	if l.branches != nil {
		l.branch = l.branches[l.at]
	} else {
		l.branch = branch{faces: nth(l.dice, l.at), ways: 1, total: l.of}
	}
	l.chance = float64(l.ways) / float64(l.total)
	if n > 0 {
		l.chance *= w.path[n-1].chance
	}
}

// Err reports what went wrong in the run just finished.
func (w *Walker) Err() error {
	if w.err == nil && w.depth < len(w.path) {
		return fmt.Errorf("%w: it threw fewer dice than before on the same faces", ErrImpure)
	}
	return w.err
}

// Next moves to the next path. After the last it returns false, and the Walker
// is ready for another function.
func (w *Walker) Next() bool {
	for w.depth = 0; len(w.path) > 0; w.path = w.path[:len(w.path)-1] {
		l := &w.path[len(w.path)-1]
		if l.at+1 < l.of {
			l.at++
			w.take()
			return true
		}
	}
	return false
}

// Chance returns the probability of the current path.
func (w *Walker) Chance() float64 {
	if len(w.path) == 0 {
		return 1
	}
	return w.path[len(w.path)-1].chance
}

// Factors yields the fractions whose product is the exact Chance.
func (w *Walker) Factors(yield func(ways, total uint64) bool) {
	for i := range w.path {
		if !yield(w.path[i].ways, w.path[i].total) {
			return
		}
	}
}

// Widest returns the most branches of any throw on the current path.
func (w *Walker) Widest() uint64 {
	var widest uint64
	for i := range w.path {
		widest = max(widest, w.path[i].of)
	}
	return widest
}

// falls counts the ways that a pool can fall. The largest pool has 10^16.
func falls(p dice.Pool) uint64 {
	n := uint64(1)
	for i := range p.Len() {
		n *= uint64(p.Sides(i))
	}
	return n
}

// nth returns fall number n of a pool.
func nth(p dice.Pool, n uint64) dice.Faces {
	var faces [dice.MaxDice]int
	for i := p.Len() - 1; i >= 0; i-- {
		sides := uint64(p.Sides(i))
		faces[i] = int(n%sides) + 1
		n /= sides
	}
	return dice.Showing(faces[:p.Len()]...)
}
