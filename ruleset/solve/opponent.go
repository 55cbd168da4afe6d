package solve

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// A Budget is what one answer may cost. A field left zero has its default. With no Time, no clock is read,
// and the answer is the same on any machine.
type Budget struct {
	Time   time.Duration // no limit
	Memory int           // in bytes, roughly: 256 MiB
	Calls  int           // of the rules, to solve a fight: MaxCalls
}

func (b Budget) orDefault() Budget {
	b.Memory = cmp.Or(b.Memory, 256<<20)
	b.Calls = min(cmp.Or(b.Calls, MaxCalls), MaxCalls)
	return b
}

// A Method is how a [Verdict] was reached.
type Method string

// The methods.
const (
	Exact     Method = "exact"     // best play, to within rounding
	Simulated Method = "simulated" // the opponent's quick play, and Error is the 95% half-width
)

// rounding is the most that an exact answer is off through arithmetic alone.
const rounding = 1e-9

// A Verdict is the odds of a state, and how far to trust them. Mix, Worth and Table
// are empty unless both seats seal a choice there and the fight was solved.
type Verdict[C any] struct {
	Position[C]
	Error  float64 `json:"error"` // the most that Win, or the chance to die, can be off
	Method Method  `json:"method"`
}

// An Opponent plays one fight between two, and gives its odds. Its Strategy answers at
// once with the best that it has, and plays better after Think. It is safe for
// concurrent use.
type Opponent[S, C comparable] struct {
	game  *rules[S, C]
	quick Strategy[S, C]

	solution atomic.Pointer[Solution[S, C]]
	thinking walk.Mutex
}

// NewOpponent returns an opponent who has not thought yet. Until then, and in a fight
// too large to solve, it plays quick, or at random if that is nil.
func NewOpponent[S, C comparable, O any](g Game[S, C, O], quick Strategy[S, C]) *Opponent[S, C] {
	if isNil(g) {
		return new(Opponent[S, C])
	}
	o := &Opponent[S, C]{game: rulesOf(g), quick: quick, thinking: walk.NewMutex()}
	if quick == nil {
		o.quick = Random(g)
	}
	return o
}

// Study solves the fight from a state if that can be done within a budget, and reports whether it
// was. It is [Opponent.Think] for one who wants only the better play.
func (o *Opponent[S, C]) Study(ctx context.Context, s S, b Budget) bool {
	if o == nil || o.game == nil {
		return false
	}
	ctx, cancel := walk.Within(ctx, b.Time)
	defer cancel()
	_, err := o.solve(ctx, s, b.orDefault())
	return err == nil
}

// Think returns the odds of a state within a budget. It solves the fight if it can,
// which makes later states cheap, and otherwise simulates it. It never refuses a
// fight for its size.
func (o *Opponent[S, C]) Think(ctx context.Context, s S, b Budget) (Verdict[C], error) {
	if o == nil || o.game == nil {
		return Verdict[C]{}, errNoGame
	}
	simulating, cancel := walk.Within(ctx, b.Time)
	defer cancel()
	solving, cancel := walk.Within(ctx, b.Time-b.Time/4)
	defer cancel()
	v, err := o.solve(solving, s, b.orDefault())
	if err := walk.Expired(ctx); err != nil {
		return Verdict[C]{}, err
	}
	if !errors.Is(err, ruleset.ErrLimit) && !errors.Is(err, context.DeadlineExceeded) {
		return v, err
	}
	v, err = o.game.sample(simulating, s, o.quick, o.quick)
	return v, cmp.Or(ctx.Err(), err)
}

func (o *Opponent[S, C]) solve(ctx context.Context, s S, b Budget) (Verdict[C], error) {
	if err := o.thinking.Lock(ctx); err != nil {
		return Verdict[C]{}, err
	}
	defer o.thinking.Unlock()
	p, err := o.solution.Load().At(s)
	if err == nil {
		return Verdict[C]{Position: p, Error: rounding, Method: Exact}, nil
	}
	const bytesPerState = 9 << 10 // as measured for the duel
	if !o.game.result(s).Over() && o.game.size(s) > b.Memory/bytesPerState {
		return Verdict[C]{}, ruleset.ErrLimit
	}
	solution, err := o.game.solve(ctx, s, b.Calls)
	if err != nil {
		return Verdict[C]{}, err
	}
	o.solution.Store(solution)
	p, err = solution.At(s)
	return Verdict[C]{Position: p, Error: rounding, Method: Exact}, err
}

// Solution returns what Think last solved, for [Solution.Play] or a [Learner]. It is
// nil before that.
func (o *Opponent[S, C]) Solution() *Solution[S, C] { return o.solution.Load() }

// Strategy returns the opponent's play: the best there is in a state that Think has
// covered, and otherwise its quick play. It never waits for Think.
func (o *Opponent[S, C]) Strategy() Strategy[S, C] {
	return func(s S, seat int) (Mix[C], error) {
		if o == nil || o.game == nil {
			return nil, errNoGame
		}
		p, err := o.solution.Load().open(s, seat)
		if err == nil {
			return p.Mix[seat], nil
		}
		return o.quick(s, seat)
	}
}
