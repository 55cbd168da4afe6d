package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/story"
)

// An engine is a game with its optional rules set and its types erased. States and choices are any,
// and only these functions look inside them. One that the game lacks is nil.
type engine struct {
	about     Game
	title     string          // with the edition
	rules     json.RawMessage // the game as a log saves it
	usual     any             // the game with its default rules
	roundName string
	empty     any

	readState  func(data []byte, format int) (any, error)
	readChoice func(data []byte, format int, s any, id int) (any, error)

	roster  func(s any) []ruleset.Member
	result  func(s any) ruleset.Result
	opening func(s any) bool
	choices func(s any, id int) []any
	offered func(choice any) []any
	options func(s any, id int) []ruleset.Option
	preview func(s any, id int, choice any) ruleset.Option
	check   func(s any, id int, choice any) error
	play    func(r dice.Roller, ask ruleset.Ask, s any, choices map[int]any) (callResult, error)
	affect  func(r dice.Roller, s any, e ruleset.Effect, targets []int) (callResult, error)
	correct func(s any, id int, c ruleset.Character) (any, error)

	join      func(s any, f ruleset.Fighter, side dice.Side, leader bool) (any, ruleset.Account, error)
	whole     func(s any, id int) ruleset.Fighter
	ready     func(s any) (any, error)
	facts     func(s any, id int) []Term
	unable    func(s any, id int) string
	use       func(s any, id int, e ruleset.Effect, targets []int) any
	leave     func(s any, id int) (any, error)
	stepAside func(s any, a, b int) (any, error)
	rejoin    func(r dice.Roller, s any, d ruleset.Duelists) (callResult, error)
	pass      func(s any, id int) (any, bool)
	acting    func(s any) dice.Side

	newMind  func() *Mind[any, any]
	mind     atomic.Pointer[Mind[any, any]]
	frugal   atomic.Bool  // after Forget, no move waits for a solution
	observed atomic.Int64 // the entries that it has seen

	learn    func(ctx context.Context, s any) (*player, error)
	learning walk.Mutex // held for the next two
	learned  *player
	origin   *scene // that it learned from
}

// A callResult is what a call of the rules has led to. After an error it is as things stand, if the game says.
type callResult struct {
	state   any
	outcome any
	told    ruleset.Account
}

// resultOfCall returns what a call from one state has led to.
func resultOfCall[S any](from any, next S, told ruleset.Account, err error) (callResult, error) {
	var pause *ruleset.PauseError[S]
	switch {
	case errors.As(err, &pause):
		return callResult{state: pause.State, told: pause.Account}, err
	case err != nil:
		return callResult{state: from}, err
	}
	return callResult{state: next, told: told}, nil
}

func (g *engine) unsupported(what string) error {
	return fmt.Errorf("%w: %s has no %s", errors.ErrUnsupported, g.about.Title, what)
}

// erase returns the game with some rules set, or with those that a log has saved.
func (spec Spec[S, C, O]) erase(rules object, saved []byte, earlier bool) (_ *engine, err error) {
	if earlier && spec.Earlier == nil {
		return nil, fmt.Errorf("%w: the log is not of %q", match.ErrGame, spec.Game.Name())
	}
	if earlier {
		err = json.Unmarshal([]byte(cmp.Or(spec.Earlier.Rules, "{}")), &rules)
	} else {
		spec.Earlier = nil
	}
	g, failed := withRules(spec.Game, saved, rules)
	if err := cmp.Or(err, failed); err != nil {
		return nil, err
	}
	e := &engine{usual: spec.Game, empty: spec.Empty, roundName: "Round", learning: walk.NewMutex()}
	spec.Game = g.(match.Game[S, C, O])
	spec.eraseJSON(e)
	spec.eraseGame(e)
	spec.eraseOptional(e)
	spec.eraseHosting(e)
	spec.eraseComputer(e)
	e.rules, err = json.Marshal(g)
	if _, failed := strict.Into(g, e.rules); err == nil && failed != nil {
		err = fmt.Errorf("%w: a %T would not open again: %w", match.ErrGame, g, failed)
	}
	return e, err
}

func (spec *Spec[S, C, O]) eraseJSON(e *engine) {
	e.readState = func(data []byte, format int) (any, error) {
		if spec.Earlier != nil && format < formatOfStories {
			return spec.Earlier.State(data)
		}
		return decode[S](data)
	}
	e.readChoice = func(data []byte, format int, s any, id int) (any, error) {
		if spec.Earlier != nil && format < formatOfStories {
			return spec.Earlier.Choice(data, s.(S), id)
		}
		return decode[C](data)
	}
}

func decode[T any](data []byte) (v T, err error) {
	err = json.Unmarshal(data, &v)
	return v, strict.Wrap(err)
}

func (spec *Spec[S, C, O]) eraseGame(e *engine) {
	g := spec.Game
	e.roster = func(s any) []ruleset.Member { return g.Roster(s.(S)) }
	e.result = func(s any) ruleset.Result { return g.Result(s.(S)) }
	e.check = func(s any, id int, choice any) error { return g.Check(s.(S), id, choice.(C)) }
	e.correct = func(s any, id int, c ruleset.Character) (any, error) { return g.Correct(s.(S), id, c) }
	e.choices = func(s any, id int) []any { return erased(g.Choices(s.(S), id)) }
	e.play = func(r dice.Roller, ask ruleset.Ask, s any, choices map[int]any) (callResult, error) {
		next, outcome, err := g.Play(r, ask, s.(S), typedChoices[C](choices))
		t, err := resultOfCall(s, next, nil, err)
		if err == nil {
			t.outcome = outcome
		}
		return t, err
	}
}

func erased[C any](choices []C) (all []any) {
	for _, choice := range choices {
		all = append(all, choice)
	}
	return all
}

func typedChoices[C any](choices map[int]any) map[int]C {
	typed := make(map[int]C, len(choices))
	for id, choice := range choices {
		typed[id] = choice.(C)
	}
	return typed
}

// eraseOptional takes the optional interfaces of a match.Game.
func (spec *Spec[S, C, O]) eraseOptional(e *engine) {
	opener, opens := spec.Game.(match.Opener[S])
	e.opening = func(s any) bool { return opens && opener.Opening(s.(S)) }
	describer, describes := spec.Game.(match.Describer[S])
	e.options = func(s any, id int) []ruleset.Option {
		if !describes {
			return nil
		}
		return describer.Options(s.(S), id)
	}
	e.offered = func(choice any) []any { return []any{choice} }
	varier, varies := spec.Game.(match.Varier[C])
	if varies {
		e.offered = func(choice any) []any { return erased(varier.Offered(choice.(C))) }
	}
	previewer, previews := spec.Game.(match.Previewer[S, C])
	if previews {
		e.preview = func(s any, id int, choice any) ruleset.Option { return previewer.Preview(s.(S), id, choice.(C)) }
	}
	e.affect = e.affectPlainly
	affecter, ok := spec.Game.(match.Affecter[S])
	if ok {
		e.affect = func(r dice.Roller, s any, effect ruleset.Effect, targets []int) (callResult, error) {
			next, told, err := affecter.Affect(r, s.(S), effect, targets)
			return resultOfCall(s, next, told, err)
		}
	}
	namer, ok := spec.Game.(match.RoundNamer)
	if ok {
		e.roundName = namer.RoundName()
	}
}

// affectPlainly is affect for a game that has none.
func (g *engine) affectPlainly(r dice.Roller, s any, e ruleset.Effect, targets []int) (callResult, error) {
	t := story.Teller{Roster: g.roster(s)}
	for _, id := range targets {
		c := memberOf(t.Roster, id).Character
		c, impact, err := e.Resolve(r, id, id, c, ruleset.Damage{Armor: c.Worn()})
		if err != nil {
			return callResult{state: s, told: t.Account}, err
		}
		s, err = g.correct(s, id, c)
		if err != nil {
			return callResult{}, err
		}
		t.Impact(impact)
	}
	return callResult{state: s, told: t.Account}, nil
}

func (spec *Spec[S, C, O]) eraseHosting(e *engine) {
	g := spec.Game
	e.ready = func(s any) (any, error) { return s, nil }
	e.facts = func(any, int) []Term { return nil }
	e.unable = func(any, int) string { return "" }
	e.pass = func(any, int) (any, bool) { return nil, false }
	if spec.Join != nil {
		e.join = func(s any, f ruleset.Fighter, side dice.Side, leader bool) (any, ruleset.Account, error) {
			return spec.Join(g, s.(S), f, side, leader)
		}
	}
	if spec.Whole != nil {
		e.whole = func(s any, id int) ruleset.Fighter { return spec.Whole(s.(S), id) }
	}
	if spec.Ready != nil {
		e.ready = func(s any) (any, error) { return spec.Ready(g, s.(S)) }
	}
	if spec.Facts != nil {
		e.facts = func(s any, id int) []Term { return spec.Facts(g, s.(S), id) }
	}
	if spec.Unable != nil {
		e.unable = func(s any, id int) string { return spec.Unable(g, s.(S), id) }
	}
	if spec.Use != nil {
		e.use = func(s any, id int, effect ruleset.Effect, targets []int) any {
			return spec.Use(s.(S), id, effect, targets)
		}
	}
	if spec.Leave != nil {
		e.leave = func(s any, id int) (any, error) { return spec.Leave(s.(S), id) }
	}
	if spec.StepAside != nil && spec.Rejoin != nil && spec.Whole != nil {
		e.stepAside = func(s any, a, b int) (any, error) { return spec.StepAside(s.(S), a, b) }
		e.rejoin = func(r dice.Roller, s any, d ruleset.Duelists) (callResult, error) {
			next, told, err := spec.Rejoin(g, r, s.(S), d)
			return resultOfCall(s, next, told, err)
		}
	}
	if spec.Pass != nil {
		e.pass = func(s any, id int) (any, bool) { return spec.Pass(s.(S), id) }
	}
	if spec.Acting != nil {
		e.acting = func(s any) dice.Side { return spec.Acting(s.(S)) }
	}
}

// memberOf returns the member with an id, or one who is on neither side.
func memberOf(roster []ruleset.Member, id int) ruleset.Member {
	for i := range roster {
		if roster[i].ID == id {
			return roster[i]
		}
	}
	return ruleset.Member{}
}
