package solve

import (
	"context"
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Odds are the chances of a fight, as seat 0 sees them.
type Odds struct {
	Win     float64 `json:"win"`
	Lose    float64 `json:"lose"`
	Draw    float64 `json:"draw"`    // both fall
	Endless float64 `json:"endless"` // neither ever does

	Rounds float64 `json:"rounds"` // the mean length of the fights that end
	// How the fight leaves seat 0. See [Odds.Dies].
	Dead  float64 `json:"-"`
	Dying float64 `json:"-"` // down or helpless, and left to a foe who is not merciful
}

// Dies returns the chance that seat 0 dies: in the fight, or by being left down, unless the foe takes prisoners.
func (o Odds) Dies(prisoners bool) float64 {
	if prisoners {
		return o.Dead
	}
	return o.Dead + o.Dying
}

// Value returns Win less Lose.
func (o Odds) Value() float64 { return o.Win - o.Lose }

// A Position is one state of a solved fight. Once the fight is over it has only
// Odds.
type Position[C any] struct {
	Odds
	Mix   [2]Mix[C]    `json:"mix"`   // by seat: every choice, and how often it is made
	Worth [2][]float64 `json:"worth"` // to that seat, of each choice against the other's mix
	Table [][]float64  `json:"table"` // to seat 0, of each of its choices against each of seat 1's
}

// A Solution is every state of a fight under one pair of strategies. It is safe
// for concurrent use.
type Solution[S, C comparable] struct {
	graph    *graph[S, C]
	verdicts []verdict
}

// Solve returns the fight from start with both seats playing optimally.
func Solve[S, C comparable, O any](ctx context.Context, g Game[S, C, O], start S) (*Solution[S, C], error) {
	if isNil(g) {
		return nil, errNoGame
	}
	return rulesOf(g).solve(ctx, start, MaxCalls)
}

func (g *rules[S, C]) solve(ctx context.Context, start S, mostCalls int) (*Solution[S, C], error) {
	graph, err := explore(ctx, g, start, mostCalls)
	if err != nil {
		return nil, err
	}
	return graph.solve(ctx, [2]Strategy[S, C]{})
}

// Play returns the same fight with seat 0 following a and seat 1 following b.
// It calls no rule again.
func (s *Solution[S, C]) Play(ctx context.Context, a, b Strategy[S, C]) (*Solution[S, C], error) {
	if a == nil || b == nil {
		return nil, errNoStrategy
	}
	if s.unsolved() {
		return nil, errUnsolved
	}
	return s.graph.solve(ctx, [2]Strategy[S, C]{a, b})
}

// Reply returns the same fight with seat making the best reply to a strategy.
func (s *Solution[S, C]) Reply(ctx context.Context, seat int, to Strategy[S, C]) (*Solution[S, C], error) {
	if err := fight.Seat(seat); err != nil {
		return nil, err
	}
	if to == nil {
		return nil, errNoStrategy
	}
	if s.unsolved() {
		return nil, errUnsolved
	}
	var given [2]Strategy[S, C]
	given[1-seat] = to
	return s.graph.solve(ctx, given)
}

func (g *graph[S, C]) solve(ctx context.Context, given [2]Strategy[S, C]) (*Solution[S, C], error) {
	verdicts, err := g.evaluate(ctx, func(at int32, seat int) (*mix, error) {
		if given[seat] == nil {
			return nil, nil
		}
		chances, err := given[seat].mix(g.states[at], seat)
		if err != nil {
			return nil, err
		}
		var m mix
		for _, c := range chances {
			i := slices.Index(g.choices[at][seat], c.Choice)
			if i >= 0 {
				m[i] += c.Chance
			} else if c.Chance > 0 {
				return nil, fmt.Errorf("%w: seat %d cannot always choose %v", ErrStrategy, seat, c.Choice)
			}
		}
		return &m, nil
	})
	if err != nil {
		return nil, err
	}
	return &Solution[S, C]{g, verdicts}, nil
}

// Odds returns the odds at the start of the fight.
func (s *Solution[S, C]) Odds() Odds {
	if s.unsolved() {
		return Odds{}
	}
	return s.verdicts[0].fate.odds()
}

var errUnsolved = fmt.Errorf("%w: this Solution did not come from Solve", ErrUnreached)

func (s *Solution[S, C]) unsolved() bool { return s == nil || s.graph == nil }

func (f *fate) odds() Odds {
	o := Odds{
		Win: f[win], Lose: f[lose], Draw: f[draw], Endless: f[endless],
		Dead: f[dead], Dying: f[dying],
	}
	ends := o.Win + o.Lose + o.Draw
	if ends > 0 {
		o.Rounds = f[rounds] / ends
	}
	return o
}

// At looks up a state. For one that the rules cannot reach from the start, as
// after a referee's correction, it returns [ErrUnreached]: solve from there.
func (s *Solution[S, C]) At(state S) (Position[C], error) {
	if s.unsolved() {
		return Position[C]{}, errUnsolved
	}
	at, ok := s.graph.numbers[s.graph.rules.simplify(state)]
	n, v := &s.graph.nodes[at], &s.verdicts[at]
	if !ok || n.cells == nil && n.end == nil {
		return Position[C]{}, ErrUnreached
	}
	p := Position[C]{Odds: v.fate.odds()}
	if n.cells == nil {
		return p, nil
	}
	m := matrix{rows: n.rows, cols: n.cols}
	for i := range n.rows {
		p.Table = append(p.Table, slices.Clone(v.table[i*n.cols:][:n.cols]))
		copy(m.at[i][:], p.Table[i])
	}
	for seat, choices := range s.graph.choices[at] {
		var against mix
		copy(against[:], v.mixes[1-seat])
		worth := m.worth(seat, &against)
		for i, c := range choices {
			p.Mix[seat] = append(p.Mix[seat], Share[C]{c, v.mixes[seat][i]})
			p.Worth[seat] = append(p.Worth[seat], worth[i])
		}
	}
	return p, nil
}

// Strategy returns how the solution plays either seat. That of [Solve] is the
// opponent whom nobody can exploit.
func (s *Solution[S, C]) Strategy() Strategy[S, C] {
	return func(state S, seat int) (Mix[C], error) {
		p, err := s.open(state, seat)
		if err != nil {
			return nil, err
		}
		return p.Mix[seat], nil
	}
}

// open is At for a seat that is about to choose.
func (s *Solution[S, C]) open(state S, seat int) (Position[C], error) {
	p, err := s.At(state)
	switch {
	case err != nil:
		return p, err
	case p.Table == nil:
		return p, ruleset.ErrOver
	}
	return p, fight.Seat(seat)
}
