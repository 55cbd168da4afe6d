package solve

import (
	"fmt"
	"math"
	"sync"

	"example.com/riposte/dice"
)

// A Share is a choice and how often it is made.
type Share[C any] struct {
	Choice C       `json:"choice"`
	Chance float64 `json:"chance"`
}

// A Mix is shares that add up to 1.
type Mix[C any] []Share[C]

// A Strategy says how a seat chooses in a state.
type Strategy[S, C any] func(s S, seat int) (Mix[C], error)

var errNoStrategy = fmt.Errorf("%w: nil", ErrStrategy)

// Random returns the strategy that makes each of g's choices equally often.
func Random[S, C any](g interface{ Choices(s S, seat int) []C }) Strategy[S, C] {
	return func(s S, seat int) (Mix[C], error) {
		if isNil(g) {
			return nil, errNoGame
		}
		choices := g.Choices(s, seat)
		m := make(Mix[C], len(choices))
		for i, c := range choices {
			m[i] = Share[C]{c, 1 / float64(len(choices))}
		}
		return m, nil
	}
}

// Always returns the strategy that makes one choice: Always[duel.State](duel.Parry).
func Always[S, C any](choice C) Strategy[S, C] {
	return func(S, int) (Mix[C], error) { return Mix[C]{{choice, 1}}, nil }
}

func (st Strategy[S, C]) mix(s S, seat int) (Mix[C], error) {
	if st == nil {
		return nil, errNoStrategy
	}
	m, err := st(s, seat)
	if err != nil {
		return nil, err
	}
	sum := 0.0
	for _, share := range m {
		if share.Chance < 0 {
			return nil, fmt.Errorf("%w: a chance of %v", ErrStrategy, share.Chance)
		}
		sum += share.Chance
	}
	if math.IsNaN(sum) || math.Abs(sum-1) > 1e-9 {
		return nil, fmt.Errorf("%w: the chances add up to %v", ErrStrategy, sum)
	}
	return m, nil
}

// Choose draws a choice, to one part in 10^8, with one throw of four d100. Give
// it a Roller apart from the fight's, so that neither tells of the other.
func (st Strategy[S, C]) Choose(r dice.Roller, s S, seat int) (choice C, err error) {
	m, err := st.mix(s, seat)
	if err != nil {
		return choice, err
	}
	faces, err := dice.D(100, 100, 100, 100).Each(r, dice.Label{Who: seat, For: "a choice"})
	if err != nil {
		return choice, err
	}
	n := 0
	for i := range faces.Len() {
		n = n*100 + faces.At(i) - 1
	}
	left := (float64(n) + 0.5) / 1e8
	for _, share := range m {
		choice = share.Choice
		left -= share.Chance
		if left < 0 {
			break
		}
	}
	return choice, nil
}

// A Learner is an opponent that learns one player's habits and punishes them. It
// starts out optimal. The more it has seen, the more often it makes the best reply
// to what the player tends to choose, overall and after their last choice. That
// leaves it open to a player who changes habits on purpose.
//
// The zero value is ready, is safe for concurrent use, and may be kept from one
// fight to the next.
type Learner[S, C comparable] struct {
	mu      sync.Mutex
	seen    float64
	overall map[C]float64
	after   map[[2]C]float64
	last    C
}

// Observe tells the learner what the player chose, once it has been revealed.
func (l *Learner[S, C]) Observe(choice C) {
	const memory = 0.95 // old habits fade
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.overall == nil {
		l.overall = map[C]float64{}
		l.after = map[[2]C]float64{}
	} else {
		l.after[[2]C{l.last, choice}]++
	}
	l.overall[choice]++
	l.seen = (l.seen + 1) * memory
	l.last = choice
	for c := range l.overall {
		l.overall[c] *= memory
	}
	for pair := range l.after {
		l.after[pair] *= memory
	}
}

// Strategy returns the learner's play in a fight that [Solve] has solved.
func (l *Learner[S, C]) Strategy(optimal *Solution[S, C]) Strategy[S, C] {
	// What followed the last choice says more than the overall count does.
	const sequel, caution = 3, 2
	return func(s S, seat int) (Mix[C], error) {
		p, err := optimal.open(s, seat)
		if err != nil {
			return nil, err
		}
		l.mu.Lock()
		defer l.mu.Unlock()
		var habit mix
		for i, share := range p.Mix[1-seat] {
			habit[i] = share.Chance + l.overall[share.Choice] + sequel*l.after[[2]C{l.last, share.Choice}]
		}
		m := matrix{rows: len(p.Table), cols: len(p.Table[0])}
		for i, row := range p.Table {
			copy(m.at[i][:], row)
		}
		best, _ := m.best(seat, &habit)
		trust := l.seen / (l.seen + caution)
		for i := range p.Mix[seat] {
			p.Mix[seat][i].Chance *= 1 - trust
		}
		p.Mix[seat][best].Chance += trust
		return p.Mix[seat], nil
	}
}
