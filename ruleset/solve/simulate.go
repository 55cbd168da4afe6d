package solve

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Limits of automatic play.
const (
	MaxRounds = 10_000 // after which Fight calls a stalemate
	MaxTrials = 1_000_000_000
)

// A Trial is how one fight went.
type Trial struct {
	Result ruleset.Result `json:"result"`
	Rounds int            `json:"rounds"`
}

// Fight plays from s to the end, with seat 0 following a and seat 1 following b.
// After [MaxRounds] it stops and reports a [ruleset.Stalemate].
func Fight[S, C comparable](r dice.Roller, g Game[S, C], s S, a, b Strategy[S, C]) (Trial, error) {
	if g == nil {
		return Trial{}, fmt.Errorf("%w: nil", ErrGame)
	}
	for n := 0; ; n++ {
		if status := g.Status(s); over(status) {
			return Trial{ruleset.ResultOf(status[0], status[1]), n}, nil
		} else if n == MaxRounds {
			return Trial{ruleset.Result{Ending: ruleset.Stalemate}, n}, nil
		}
		first, err := a.Choose(r, s, 0)
		if err != nil {
			return Trial{}, err
		}
		second, err := b.Choose(r, s, 1)
		if err != nil {
			return Trial{}, err
		}
		if s, err = g.Next(r, s, first, second); err != nil {
			return Trial{}, err
		}
	}
}

// A Simulation says how many fights to play.
type Simulation struct {
	Trials   int
	Seed     uint64
	Progress func(done int) // optional; called from one goroutine at a time
}

// An Interval is an observed share, with its 95% Wilson confidence interval.
type Interval struct {
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// An Estimate is the result of a simulation, as the first side sees it.
type Estimate struct {
	Trials  int      `json:"trials"`
	Win     Interval `json:"win"`
	Lose    Interval `json:"lose"`
	Draw    Interval `json:"draw"`    // ended with no winner
	Endless Interval `json:"endless"` // a stalemate, or left unfinished
	Rounds  float64  `json:"rounds"`  // the mean length of the fights that ended
}

type counts struct {
	fates  [endless + 1]int
	rounds int64
}

// Simulate calls fight many times, on all cores, so fight must be safe for
// concurrent use. Each call gets dice of its own, made from the seed and the
// trial's number: the estimate does not depend on the number of cores.
func Simulate(ctx context.Context, sim Simulation, fight func(dice.Roller) (Trial, error)) (Estimate, error) {
	if fight == nil {
		return Estimate{}, fmt.Errorf("%w: nil", ErrGame)
	}
	if sim.Trials < 1 || sim.Trials > MaxTrials {
		return Estimate{}, fmt.Errorf("%d trials are %w of 1 to %d", sim.Trials, ruleset.ErrLimit, MaxTrials)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	batch := max(1, min(sim.Trials/100, 1000))
	var (
		claimed atomic.Int64
		mu      sync.Mutex
		total   counts
		done    int
		workers sync.WaitGroup
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for {
				from := int(claimed.Add(int64(batch))) - batch
				if from >= sim.Trials {
					return
				}
				to := min(from+batch, sim.Trials)
				c, err := sim.run(ctx, from, to, fight)
				if err != nil {
					cancel(err)
					return
				}
				mu.Lock()
				for i, n := range c.fates {
					total.fates[i] += n
				}
				total.rounds += c.rounds
				if done += to - from; sim.Progress != nil {
					sim.Progress(done)
				}
				mu.Unlock()
			}
		}()
	}
	workers.Wait()
	if done < sim.Trials {
		return Estimate{}, context.Cause(ctx)
	}
	share := func(fate int) Interval { return wilson(total.fates[fate], done) }
	return Estimate{
		done, share(win), share(lose), share(draw), share(endless),
		float64(total.rounds) / float64(max(1, done-total.fates[endless])),
	}, nil
}

func (sim Simulation) run(ctx context.Context, from, to int, fight func(dice.Roller) (Trial, error)) (c counts, err error) {
	root, own := dice.NewSeeded(sim.Seed), new(dice.Seeded)
	for i := from; i < to; i++ {
		if err := ctx.Err(); err != nil {
			return c, err
		}
		*own = *root.Fork(uint64(i))
		t, err := fight(own)
		if err == nil {
			err = t.Result.Validate()
		}
		switch {
		case err != nil:
			return c, fmt.Errorf("trial %d: %w", i, err)
		case !t.Result.Over() || t.Result.Ending == ruleset.Stalemate:
			c.fates[endless]++
		default:
			c.fates[fateOf[t.Result.Winner]]++
			c.rounds += int64(t.Rounds)
		}
	}
	return c, nil
}

func wilson(hits, trials int) Interval {
	const z = 1.959963984540054
	n, p := float64(trials), float64(hits)/float64(trials)
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Interval{p, max(0, min(p, centre-half)), min(1, max(p, centre+half))}
}
