package solve

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
	"time"

	"example.com/riposte/internal/dense"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// A Budget is what one answer may cost. A field left zero has its default. With no Time, no clock is read,
// and the answer is the same on any machine.
type Budget struct {
	Time   time.Duration // no limit
	Memory int           // in bytes, roughly: 256 MiB
	Error  float64       // small enough to stop at: 1e-4
	Calls  int           // of the rules, to solve a fight: MaxCalls
}

func (b Budget) orDefault() Budget {
	b.Memory = cmp.Or(b.Memory, 256<<20)
	b.Error = cmp.Or(b.Error, 1e-4)
	b.Calls = min(cmp.Or(b.Calls, MaxCalls), MaxCalls)
	return b
}

// A Method is how a [Verdict] was reached.
type Method string

// The methods.
const (
	Exact     Method = "exact"     // best play, to within rounding
	Bounded   Method = "bounded"   // best play, and the truth is within Error
	Simulated Method = "simulated" // the opponent's quick play, and Error is the 95% half-width
)

// A Verdict is the odds of a state, and how far to trust them. Mix, Worth and Table
// are empty unless both seats seal a choice there and the fight was solved.
type Verdict[C any] struct {
	Position[C]
	Error  float64 `json:"error"` // the most that Win, or the chance to die, can be off
	Method Method  `json:"method"`

	// Prospects is for a state in which one seat chooses in the open, as a target in
	// bdp chooses a reaction. The best comes first.
	Prospects []Prospect[C] `json:"prospects,omitzero"`
}

// A Prospect is a choice, and the chances of the seat that makes it.
type Prospect[C any] struct {
	Choice C       `json:"choice"`
	Win    float64 `json:"win"`
	Lose   float64 `json:"lose"`
}

// An Opponent plays one fight between two, and gives its odds. Its Strategy answers at
// once with the best that it has, and plays better after Think. It is safe for
// concurrent use.
type Opponent[S, C comparable] struct {
	game  *rules[S, C]
	quick Strategy[S, C]

	solution atomic.Pointer[Solution[S, C]]
	thinking walk.Mutex
	stepwise *dense.Solver[S, C] // for a game that offers its steps
	spent    Budget              // on the last Think with it that finished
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
	taker, ok := g.(TurnTaker[S, C])
	if ok && taker.Turns(g) != nil {
		o.stepwise = dense.New(taker.Turns(g))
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
	if o.stepwise != nil {
		a, err := o.stepwise.Solve(ctx, o.game.simplify(s), b.Error, b.Memory)
		if err == nil {
			o.spent = Budget{Memory: b.Memory, Error: max(b.Error, a.Error)}
		}
		return verdictOf(a), err
	}
	p, err := o.solution.Load().At(s)
	if err == nil {
		return Verdict[C]{Position: p, Error: dense.Rounding, Method: Exact}, nil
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
	return Verdict[C]{Position: p, Error: dense.Rounding, Method: Exact}, err
}

func verdictOf[C any](a dense.Answer[C]) Verdict[C] {
	v := Verdict[C]{Error: a.Error, Method: Bounded}
	if a.Exact {
		v.Method = Exact
	}
	v.Odds = Odds{Win: a.Win, Lose: a.Lose, Dead: float64(a.Dead), Dying: float64(a.Dying)}
	ends := a.Win + a.Lose
	if ends > 0 {
		v.Rounds = float64(a.RoundsLeft) / ends
	}
	if ends < 1-dense.Rounding {
		v.Endless = 1 - ends
	}
	for i, f := range a.Fates {
		if a.Seat == 1 {
			f.Win, f.Lose = f.Lose, f.Win
		}
		v.Prospects = append(v.Prospects, Prospect[C]{a.Choices[i], f.Win, f.Lose})
	}
	slices.SortStableFunc(v.Prospects, func(a, b Prospect[C]) int {
		gap := (b.Win - b.Lose) - (a.Win - a.Lose)
		if math.Abs(gap) < dense.Rounding {
			return 0
		}
		return cmp.Compare(gap, 0)
	})
	return v
}

// Solution returns what Think last solved, for [Solution.Play] or a [Learner]. It is
// nil before that, and for a game in which no choice is sealed.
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
		best, known := o.recall(s, seat)
		if known {
			return Mix[C]{{best, 1}}, nil
		}
		return o.quick(s, seat)
	}
}

// recall returns a seat's best choice, if little work is left to find it.
func (o *Opponent[S, C]) recall(s S, seat int) (best C, known bool) {
	const glance = 50 * time.Millisecond
	if o.stepwise == nil {
		return best, false
	}
	ctx, cancel := context.WithTimeout(context.Background(), glance)
	defer cancel()
	if o.thinking.Lock(ctx) != nil {
		return best, false
	}
	defer o.thinking.Unlock()
	if o.spent.Memory == 0 {
		return best, false
	}
	a, err := o.stepwise.Solve(ctx, o.game.simplify(s), o.spent.Error, o.spent.Memory)
	if err != nil || a.Seat != seat {
		return best, false
	}
	return verdictOf(a).Prospects[0].Choice, true
}
