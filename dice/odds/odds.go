// Package odds gives the exact distribution of any function of a [dice.Roller].
//
// Write the question as a function that rolls dice, with Riposte's rules or your
// own, and returns what you want to know. [Of] calls it once for each way the
// dice can fall and adds up the chances as fractions. Nothing is sampled.
//
// The function must depend on its dice alone: given the same faces, it makes the
// same throws and returns the same value.
//
// Walking every face gets slow when many dice are thrown. [ByReading] walks only
// what the rules tell apart, such as the highest die of a pool, and answers a
// question about the state after a round far sooner.
package odds

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/bits"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
)

// Limits of a walk. Past one, the error is a [dice.ErrLimit].
const (
	MaxBranches = 5_000_000      // runs of the function
	MaxThrows   = walk.MaxThrows // throws in one run
	MaxValues   = 600_000        // distinct results
)

// Errors to test for with [errors.Is].
var (
	ErrImpure = walk.ErrImpure
	ErrNoFunc = errors.New("no function")
)

// Of returns the distribution of f's result over every face of every die. The
// first error from f, or from ctx, ends the walk.
func Of[T comparable](ctx context.Context, f func(dice.Roller) (T, error)) (Distribution[T], error) {
	return distribution(ctx, &walk.Walker{}, f)
}

// ByReading is like [Of], but deals a single example of each [dice.Reading]: one
// fall for each highest face, for each sum, for a pass and a fail, and for each
// winner of a contest. It is exact if f's result depends on nothing finer, as is
// true of the next state, the damage and the ending in every Riposte ruleset. It
// is wrong for a result that holds the faces themselves.
func ByReading[T comparable](ctx context.Context, f func(dice.Roller) (T, error)) (Distribution[T], error) {
	return distribution(ctx, &walk.Walker{ByReading: true}, f)
}

func distribution[T comparable](ctx context.Context, w *walk.Walker, f func(dice.Roller) (T, error)) (Distribution[T], error) {
	if f == nil {
		return nil, ErrNoFunc
	}
	var d Distribution[T]
	index := map[T]int{}
	sums := tally{small: map[share]uint64{}}
	for runs, more := 0, true; more; runs, more = runs+1, w.Next() {
		if runs%256 == 0 && walk.Expired(ctx) != nil {
			return nil, walk.Expired(ctx)
		}
		v, err := f(w)
		if err == nil {
			err = w.Err()
		}
		switch {
		case err != nil:
			return nil, err
		case runs == MaxBranches || w.Widest() > MaxBranches:
			return nil, fmt.Errorf("%w of %d branches", dice.ErrLimit, MaxBranches)
		}
		i, seen := index[v]
		if !seen {
			if len(d) == MaxValues {
				return nil, fmt.Errorf("%w of %d distinct results", dice.ErrLimit, MaxValues)
			}
			i = len(d)
			index[v] = len(d)
			d = append(d, Result[T]{Value: v})
			sums.exact = append(sums.exact, new(big.Rat))
		}
		sums.add(i, w)
	}
	for i, sum := range sums.finish() {
		d[i].Chance = Fraction{sum}
	}
	d.sort()
	return d, nil
}

// A tally adds up the chances of paths, in machine words while they fit.
type tally struct {
	small map[share]uint64
	exact []*big.Rat
}

type share struct {
	result int
	total  uint64
}

func (t *tally) add(result int, w *walk.Walker) {
	ways, total, overflow := uint64(1), uint64(1), uint64(0)
	for n, of := range w.Factors {
		overflow, total = bits.Mul64(total, of)
		if overflow != 0 {
			break
		}
		ways *= n
	}
	if overflow == 0 {
		t.small[share{result, total}] += ways
		return
	}
	p := big.NewRat(1, 1)
	for n, of := range w.Factors {
		p.Mul(p, ratio(n, of))
	}
	t.exact[result].Add(t.exact[result], p)
}

func (t *tally) finish() []*big.Rat {
	for s, ways := range t.small {
		t.exact[s.result].Add(t.exact[s.result], ratio(ways, s.total))
	}
	return t.exact
}

func ratio(a, b uint64) *big.Rat {
	return new(big.Rat).SetFrac(new(big.Int).SetUint64(a), new(big.Int).SetUint64(b))
}
