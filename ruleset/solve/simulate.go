package solve

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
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
func Fight[S, C comparable, O any](r dice.Roller, g Game[S, C, O], s S, a, b Strategy[S, C]) (Trial, error) {
	if isNil(g) {
		return Trial{}, errNoGame
	}
	_, trial, err := rulesOf(g).playOut(r, s, a, b)
	return trial, err
}

// playOut is Fight, and also returns the last state.
func (g *rules[S, C]) playOut(r dice.Roller, s S, a, b Strategy[S, C]) (S, Trial, error) {
	s = g.simplify(s)
	round, err := g.rounds(s)
	if err != nil {
		return s, Trial{}, err
	}
	for rounds := range MaxRounds {
		result := g.result(s)
		if result.Over() {
			return s, Trial{result, rounds}, nil
		}
		first, errA := a.Choose(r, s, 0)
		second, errB := b.Choose(r, s, 1)
		if err := cmp.Or(errA, errB); err != nil {
			return s, Trial{}, err
		}
		s, err = round(r, s, first, second)
		if err != nil {
			return s, Trial{}, err
		}
	}
	return s, Trial{ruleset.Result{Ending: ruleset.Stalemate}, MaxRounds}, nil
}

// A Simulation says how many fights to play.
type Simulation struct {
	Trials   int
	Seed     uint64
	Progress func(done int) // optional; called from one goroutine at a time

	// For Forecast.
	Error     float64 // if above 0, it stops before Trials once the chance to win is known this well, and that of a death half as well
	Work      int64   // with an Error, it also stops after about so many rounds times fighters
	Prisoners bool    // the winners spare those who are down or helpless, who otherwise die with no ally left Up
	Dead      []int   // the ids of those who are dead already, and are not counted as dying

	first int // the number of the first trial
}

// An Interval is an observed share, with its 95% Wilson confidence interval.
type Interval struct {
	Share float64 `json:"share"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// HalfWidth returns how far the interval reaches from its Share, on its longer side.
func (i Interval) HalfWidth() float64 { return max(i.Share-i.Low, i.High-i.Share) }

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

// count adds a trial, and reports whether it came to an end.
func (c *counts) count(t Trial) bool {
	if !t.Result.Over() || t.Result.Ending == ruleset.Stalemate {
		c.fates[endless]++
		return false
	}
	c.fates[fateOf[t.Result.Winner]]++
	c.rounds += int64(t.Rounds)
	return true
}

func (c *counts) estimate(trials int) Estimate {
	share := func(fate int) Interval { return wilson(c.fates[fate], trials) }
	ended := max(1, trials-c.fates[endless])
	return Estimate{trials, share(win), share(lose), share(draw), share(endless), float64(c.rounds) / float64(ended)}
}

// Simulate calls fight many times, on all cores, so fight must be safe for
// concurrent use. Each call gets dice of its own, made from the seed and the
// trial's number: the estimate does not depend on the number of cores. If fight or
// Progress panics, Simulate panics with the same value, in the caller's goroutine.
func Simulate(ctx context.Context, sim Simulation, fight func(dice.Roller) (Trial, error)) (Estimate, error) {
	if fight == nil {
		return Estimate{}, errNoGame
	}
	if sim.Trials < 1 || sim.Trials > MaxTrials {
		return Estimate{}, fmt.Errorf("%d trials are %w of 1 to %d", sim.Trials, ruleset.ErrLimit, MaxTrials)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	c := crew{sim: sim, fight: fight, cancel: cancel}
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			c.work(ctx)
		}()
	}
	workers.Wait()
	if c.panicked != nil {
		panic(c.panicked)
	}
	if c.done < sim.Trials {
		return Estimate{}, context.Cause(ctx)
	}
	return c.total.estimate(c.done), nil
}

// A crew shares out the trials of a simulation.
type crew struct {
	sim     Simulation
	fight   func(dice.Roller) (Trial, error)
	cancel  context.CancelCauseFunc
	claimed atomic.Int64

	mu       sync.Mutex
	total    counts
	done     int
	panicked any
}

func (c *crew) work(ctx context.Context) {
	defer c.catch()
	batch := max(1, min(c.sim.Trials/100, 1000))
	for {
		from := int(c.claimed.Add(int64(batch))) - batch
		if from >= c.sim.Trials {
			return
		}
		to := min(from+batch, c.sim.Trials)
		counted, err := c.sim.run(ctx, from, to, c.fight)
		if err != nil {
			c.cancel(err)
			return
		}
		c.report(counted, to-from)
	}
}

// catch keeps a worker's panic for the caller, and stops the others.
func (c *crew) catch() {
	value := recover()
	if value == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.panicked = value
	c.cancel(nil)
}

func (c *crew) report(counted counts, trials int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, n := range counted.fates {
		c.total.fates[i] += n
	}
	c.total.rounds += counted.rounds
	c.done += trials
	if c.sim.Progress != nil {
		c.sim.Progress(c.done)
	}
}

func (sim Simulation) run(ctx context.Context, from, to int, fight func(dice.Roller) (Trial, error)) (c counts, err error) {
	root, own := dice.NewSeeded(sim.Seed), new(dice.Seeded)
	for i := from; i < to; i++ {
		if err := walk.Expired(ctx); err != nil {
			return c, err
		}
		*own = *root.Fork(uint64(sim.first + i))
		t, err := fight(own)
		if err == nil {
			err = t.Result.Validate()
		}
		if err != nil {
			return c, fmt.Errorf("trial %d: %w", i, err)
		}
		c.count(t)
	}
	return c, nil
}

// z95 is how many standard deviations hold 95% of a normal distribution.
const z95 = 1.959963984540054

func wilson(hits, trials int) Interval {
	const z = z95
	n, p := float64(trials), float64(hits)/float64(trials)
	centre := (p + z*z/(2*n)) / (1 + z*z/n)
	half := z * math.Sqrt(p*(1-p)/n+z*z/(4*n*n)) / (1 + z*z/n)
	return Interval{p, max(0, min(p, centre-half)), min(1, max(p, centre+half))}
}
