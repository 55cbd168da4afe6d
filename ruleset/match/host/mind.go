package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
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

// A Moment is a fight between rounds, as the computer sees it. It has no sealed choice. It shares memory with the
// match, so change none of it.
type Moment[S any] struct {
	State S
}

// A Chooser makes the choice of any fighter in one state.
type Chooser[C any] func(r dice.Roller, fighter int, style Style) (C, error)

// A Mind plays some fights of one match in place of package computer. Any of its functions may be nil. They
// leave a fight to that package by returning an errors.ErrUnsupported. They must be safe for concurrent use.
type Mind[S, C any] struct {
	// Choose is called once for a state, so what a whole side needs is worked out only once. It may return nil.
	Choose  func(s S) Chooser[C]
	Observe func(revealed map[int]C)
	Odds    func(ctx context.Context, at Moment[S], style Style, b solve.Budget) (Odds, error)
}

func (m Mind[S, C]) erase() *Mind[any, any] {
	var erased Mind[any, any]
	erased.Choose = func(s any) Chooser[any] {
		var choose Chooser[C]
		if m.Choose != nil {
			choose = m.Choose(s.(S))
		}
		return func(r dice.Roller, fighter int, style Style) (any, error) {
			if choose == nil {
				return nil, errors.ErrUnsupported
			}
			return choose(r, fighter, style)
		}
	}
	erased.Odds = func(ctx context.Context, at Moment[any], style Style, b solve.Budget) (Odds, error) {
		if m.Odds == nil {
			return Odds{}, errors.ErrUnsupported
		}
		return m.Odds(ctx, Moment[S]{at.State.(S)}, style, b)
	}
	if m.Observe != nil {
		erased.Observe = func(revealed map[int]any) { m.Observe(typedChoices[C](revealed)) }
	}
	return &erased
}

// smallFight is what the computer spends on solving a fight when it is asked for a move.
var smallFight = solve.Budget{Calls: 2_000_000, Memory: 32 << 20}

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
// To leave those to package computer, have quick return an errors.ErrUnsupported.
func Solved[S, C comparable, O any](g solve.Game[S, C, O], quick solve.Strategy[S, C]) Mind[S, C] {
	opponent := solve.NewOpponent(g, quick)
	var learners [2]solve.Learner[S, C]
	var tooLarge atomic.Bool
	choose := func(r dice.Roller, s S, seat int, style Style) (C, error) {
		_, unsolved := opponent.Solution().At(s)
		if style != Quick && unsolved != nil && !tooLarge.Load() && isSmall(g.Roster(s)) {
			tooLarge.Store(!opponent.Study(context.Background(), s, smallFight))
			_, unsolved = opponent.Solution().At(s)
		}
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

// decide answers a decision in a style that needs no thought. Unless the style says so, it keeps its gear and
// stays in the fight.
func (s Style) decide(r dice.Roller, d ruleset.Decision) (string, error) {
	var allowed []string
	for i, option := range d.Options {
		action, _, _ := strings.Cut(option, " #")
		isReaction := d.Threats != nil && !strings.Contains(action, " ")
		if i == 0 || isReaction || strings.EqualFold(option, string(s)) {
			allowed = append(allowed, option)
		}
	}
	return plain(func(any, int) []string { return allowed }, s).Choose(r, nil, d.Who)
}

// oddsBy returns the odds when both seats follow a strategy.
func oddsBy[S, C comparable, O any](ctx context.Context, g solve.Game[S, C, O], o *solve.Opponent[S, C], s S, both solve.Strategy[S, C], b solve.Budget) (Odds, error) {
	sampling, cancel := walk.Within(ctx, b.Time)
	defer cancel()
	b.Time -= b.Time / 4
	if !o.Study(ctx, s, b) {
		v, err := solve.Sample(sampling, g, s, both, both)
		return Odds{Verdict: inWords(v)}, cmp.Or(ctx.Err(), err)
	}
	v, err := o.Think(ctx, s, b)
	if err != nil {
		return Odds{}, err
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
	return words
}
