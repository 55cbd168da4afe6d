package roll

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/walk"
)

// Odds returns the exact chance of each Value that [Text] can give for the text.
// Keep and drop go up to [MaxKeeping].
func Odds(ctx context.Context, text string) (odds.Distribution[int], error) {
	q, err := parse(text)
	if err != nil {
		return nil, err
	}
	if len(q.saves) > 0 {
		return odds.ByReading(ctx, func(r dice.Roller) (int, error) {
			result, err := Text(r, text)
			return result.Value, err
		})
	}
	if err := q.checkKeeping(); err != nil {
		return nil, err
	}
	// A hundred dice fall in too many ways to walk, so the ways are counted.
	sum := tally{ways: []*big.Int{big.NewInt(1)}}
	for _, t := range q.terms {
		sum, err = t.addTo(ctx, sum)
		if err != nil {
			return nil, err
		}
	}
	return sum.distribution(q.floor), nil
}

func (q *request) checkKeeping() error {
	work := new(big.Int)
	for _, t := range q.terms {
		if t.keep == len(t.sides) {
			continue
		}
		sides := slices.Max(t.sides)
		sets := new(big.Int).Binomial(int64(sides+t.keep-1), int64(t.keep))
		work.Add(work, sets.Mul(sets, big.NewInt(int64(sides*len(t.sides)))))
	}
	if work.Cmp(big.NewInt(MaxKeeping)) > 0 {
		return fmt.Errorf("the odds of keeping so many dice are %w of %d steps", dice.ErrLimit, MaxKeeping)
	}
	return nil
}

// A tally counts the ways to roll each total, from the least up.
type tally struct {
	least int
	ways  []*big.Int
}

func zeros(n int) []*big.Int {
	ways := make([]*big.Int, n)
	for i := range ways {
		ways[i] = new(big.Int)
	}
	return ways
}

func (t *term) addTo(ctx context.Context, sum tally) (tally, error) {
	sum.least += t.signed(t.number)
	if t.keep < len(t.sides) {
		kept, err := t.keptTotals(ctx)
		return sum.plus(kept), err
	}
	for _, sides := range t.sides {
		if err := walk.Expired(ctx); err != nil {
			return sum, err
		}
		sum = sum.plusDie(min(t.signed(1), t.signed(sides)), sides)
	}
	return sum, nil
}

// plusDie adds a die whose faces run up from least. Each new count is the sum of a
// window of the old ones.
func (a tally) plusDie(least, sides int) tally {
	sum := tally{a.least + least, zeros(len(a.ways) + sides - 1)}
	window := new(big.Int)
	for i, ways := range sum.ways {
		if i < len(a.ways) {
			window.Add(window, a.ways[i])
		}
		if i >= sides {
			window.Sub(window, a.ways[i-sides])
		}
		ways.Set(window)
	}
	return sum
}

func (a tally) plus(totals map[int]*big.Int) tally {
	if len(totals) == 0 {
		return a
	}
	values := slices.Sorted(maps.Keys(totals))
	least, most := values[0], values[len(values)-1]
	sum := tally{a.least + least, zeros(len(a.ways) + most - least)}
	product := new(big.Int)
	for total, n := range totals {
		for i, ways := range a.ways {
			into := sum.ways[i+total-least]
			into.Add(into, product.Mul(ways, n))
		}
	}
	return sum
}

// keptTotals throws one die after another, and counts the ways to each set of kept
// faces. A set is a string with a byte for each face.
func (t *term) keptTotals(ctx context.Context) (map[int]*big.Int, error) {
	sets := map[string]*big.Int{"": big.NewInt(1)}
	var faces []int
	var key []byte
	for _, sides := range t.sides {
		if err := walk.Expired(ctx); err != nil {
			return nil, err
		}
		next := map[string]*big.Int{}
		for set, ways := range sets {
			for face := 1; face <= sides; face++ {
				faces = append(faces[:0], face)
				for _, b := range []byte(set) {
					faces = append(faces, int(b))
				}
				key = key[:0]
				for _, kept := range t.kept(faces) {
					key = append(key, byte(kept))
				}
				count(next, string(key), ways)
			}
		}
		sets = next
	}
	totals := map[int]*big.Int{}
	for set, ways := range sets {
		total := 0
		for _, b := range []byte(set) {
			total += int(b)
		}
		count(totals, t.signed(total), ways)
	}
	return totals, nil
}

func count[K comparable](counts map[K]*big.Int, key K, ways *big.Int) {
	if counts[key] == nil {
		counts[key] = new(big.Int)
	}
	counts[key].Add(counts[key], ways)
}

func (a tally) distribution(floor func(int) int) odds.Distribution[int] {
	counts, all := map[int]*big.Int{}, new(big.Int)
	for i, ways := range a.ways {
		if ways.Sign() > 0 {
			count(counts, floor(a.least+i), ways)
			all.Add(all, ways)
		}
	}
	var d odds.Distribution[int]
	for _, value := range slices.Sorted(maps.Keys(counts)) {
		chance := odds.NewFraction(new(big.Rat).SetFrac(counts[value], all))
		d = append(d, odds.Result[int]{Value: value, Chance: chance})
	}
	return d
}
