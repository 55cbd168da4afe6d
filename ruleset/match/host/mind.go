package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

// A Style is how the computer plays. Any other is the text of a choice to make whenever
// it is allowed, such as "parry".
type Style string

// The styles.
const (
	Best    Style = "optimal" // the best that it has: see [Solved]
	Learner Style = "learner" // where it has solved the fight, it also punishes habits
	Quick   Style = "quick"   // the best that it has without stopping to solve
	Random  Style = "random"
)

// A Moment is a fight as the computer sees it. It has no sealed choice. It shares memory with the match, so change
// none of it.
type Moment[S any] struct {
	State    S                 // as it stands
	Decision *ruleset.Decision // if a round is waiting for one
	SoFar    ruleset.Account
	Style    Style // in which a decision is wanted
}

// A Chooser makes the choice of any fighter in one state.
type Chooser[C any] func(r dice.Roller, fighter int, style Style) (C, error)

// A Mind is the computer of one match. Any of its functions may be nil.
type Mind[S, C any] struct {
	// Choose is called once for a state, so what a whole side needs is worked out only once.
	Choose  func(s S) Chooser[C]
	Decide  func(r dice.Roller, at Moment[S]) (option string, err error)
	Observe func(revealed map[int]C)

	// Odds is for a fight that can be solved. For any other it returns an errors.ErrUnsupported, and the
	// fight is simulated with the function that Replay returns, which must be safe for concurrent use.
	Odds   func(ctx context.Context, at Moment[S], style Style, b solve.Budget) (Odds, error)
	Replay func(s S) func(dice.Roller) (end S, rounds int, err error)

	// Risks gives a line on each option of a decision, by its text.
	Risks func(at Moment[S]) (map[string]string, error)
}

func (m Mind[S, C]) erase() *Mind[any, any] {
	var erased Mind[any, any]
	typed := func(at Moment[any]) Moment[S] { return Moment[S]{at.State.(S), at.Decision, at.SoFar, at.Style} }
	if m.Choose != nil {
		erased.Choose = func(s any) Chooser[any] {
			choose := m.Choose(s.(S))
			return func(r dice.Roller, fighter int, style Style) (any, error) { return choose(r, fighter, style) }
		}
	}
	if m.Decide != nil {
		erased.Decide = func(r dice.Roller, at Moment[any]) (string, error) { return m.Decide(r, typed(at)) }
	}
	if m.Observe != nil {
		erased.Observe = func(revealed map[int]any) { m.Observe(typedChoices[C](revealed)) }
	}
	if m.Odds != nil {
		erased.Odds = func(ctx context.Context, at Moment[any], style Style, b solve.Budget) (Odds, error) {
			return m.Odds(ctx, typed(at), style, b)
		}
	}
	if m.Replay != nil {
		erased.Replay = func(s any) func(dice.Roller) (any, int, error) {
			play := m.Replay(s.(S))
			return func(r dice.Roller) (any, int, error) { return play(r) }
		}
	}
	if m.Risks != nil {
		erased.Risks = func(at Moment[any]) (map[string]string, error) { return m.Risks(typed(at)) }
	}
	return &erased
}

// smallFight is what the computer spends on solving a fight when it is asked for a move.
var smallFight = solve.Budget{Time: 2 * time.Second, Memory: 32 << 20, Error: 1e-3}

// isSmall reports whether a fight between two is likely to be solved in the time that a move may take.
func isSmall(roster []ruleset.Member) bool {
	const most = 36 * 36
	states := 1
	for _, m := range roster {
		states *= m.Character.HP.Now + m.Character.STR.Now
	}
	return states <= most
}

// Solved returns the mind of a game for two, which a solve.Opponent plays. It solves a small fight when
// it is first asked. In a larger one it plays quick, or at random if that is nil, until [Match.Odds] has solved it.
func Solved[S, C comparable, O any](g solve.Game[S, C, O], quick solve.Strategy[S, C]) Mind[S, C] {
	opponent := solve.NewOpponent(g, quick)
	var learners [2]solve.Learner[S, C]
	var tooSlow atomic.Bool
	choose := func(r dice.Roller, s S, seat int, style Style) (C, error) {
		if style != Quick && !tooSlow.Load() && isSmall(g.Roster(s)) {
			start := time.Now()
			solved := opponent.Study(context.Background(), s, smallFight)
			tooSlow.Store(!solved && time.Since(start) > smallFight.Time/10)
		}
		_, unsolved := opponent.Solution().At(s)
		if style == Learner && unsolved == nil {
			return learners[seat].Strategy(opponent.Solution()).Choose(r, s, seat)
		}
		return opponent.Strategy().Choose(r, s, seat)
	}
	return Mind[S, C]{
		Choose: func(s S) Chooser[C] {
			return func(r dice.Roller, id int, style Style) (C, error) {
				seat := slices.IndexFunc(g.Roster(s), func(m ruleset.Member) bool { return m.ID == id })
				return choose(r, s, max(0, seat), style)
			}
		},
		Observe: func(revealed map[int]C) {
			if len(revealed) == 2 {
				learners[0].Observe(revealed[1])
				learners[1].Observe(revealed[0])
			}
		},
		Odds: func(ctx context.Context, at Moment[S], style Style, b solve.Budget) (Odds, error) {
			if !style.thinks() {
				return oddsBy(ctx, g, opponent, at.State, plain(g.Choices, style), b)
			}
			v, err := opponent.Think(ctx, at.State, b)
			return Odds{Verdict: inWords(v)}, err
		},
	}
}

// plain returns the strategy of a style that needs no thought.
func plain[S, C any](choices func(S, int) []C, style Style) solve.Strategy[S, C] {
	return func(s S, fighter int) (solve.Mix[C], error) {
		allowed := choices(s, fighter)
		at := slices.IndexFunc(allowed, func(c C) bool {
			action, _, _ := strings.Cut(fmt.Sprint(c), " #")
			return strings.EqualFold(action, string(style)) || strings.EqualFold(fmt.Sprint(c), string(style))
		})
		if at >= 0 {
			allowed = allowed[at : at+1]
		}
		mix := make(solve.Mix[C], len(allowed))
		for i, c := range allowed {
			mix[i] = solve.Share[C]{Choice: c, Chance: 1 / float64(len(allowed))}
		}
		return mix, nil
	}
}

// oddsBy returns the odds when both seats follow a strategy.
func oddsBy[S, C comparable, O any](ctx context.Context, g solve.Game[S, C, O], o *solve.Opponent[S, C], s S, both solve.Strategy[S, C], b solve.Budget) (Odds, error) {
	v, err := o.Think(ctx, s, b)
	if err != nil {
		return Odds{}, err
	}
	if _, err := o.Solution().At(s); err != nil {
		sampling, cancel := context.WithTimeout(ctx, cmp.Or(b.Time, defaultTime))
		defer cancel()
		v, err = solve.Sample(sampling, g, s, both, both)
		return Odds{Verdict: inWords(v)}, err
	}
	played, err := o.Solution().Play(ctx, both, both)
	if err != nil {
		return Odds{}, err
	}
	v.Position, err = played.At(s)
	return Odds{Verdict: inWords(v)}, err
}

func inWords[C any](v solve.Verdict[C]) solve.Verdict[string] {
	words := solve.Verdict[string]{Error: v.Error, Method: v.Method}
	words.Odds = v.Odds
	words.Worth = v.Worth
	words.Table = v.Table
	for seat, mix := range v.Mix {
		for _, share := range mix {
			words.Mix[seat] = append(words.Mix[seat], solve.Share[string]{Choice: fmt.Sprint(share.Choice), Chance: share.Chance})
		}
	}
	for _, p := range v.Prospects {
		words.Prospects = append(words.Prospects, solve.Prospect[string]{Choice: fmt.Sprint(p.Choice), Win: p.Win, Lose: p.Lose})
	}
	return words
}
