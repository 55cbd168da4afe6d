package ruletest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// How much is played to check a game.
const fights, rounds = 4, 12

// TestGame checks a game from a starting state, and returns the first fault that it
// finds. It plays a few seeded fights with random choices, and checks that:
//
//   - the game, and each state, choice and outcome, comes back whole from JSON;
//   - each of Choices passes Check;
//   - Play changes none of its arguments;
//   - the same dice and answers give the same round;
//   - Play returns an error from the dice;
//   - a round keeps the same fighters on the same sides, and leaves each a valid character;
//   - the dead stay dead.
//
// It needs no rapid, but goes well with a drawn state.
func TestGame[S, C, O any](g match.Game[S, C, O], start S) error {
	if _, err := host.New(g, start, match.Options{}); err != nil {
		return fmt.Errorf("no match can start: %w", err)
	}
	for seed := range uint64(fights) {
		s := start
		for round := 1; round <= rounds && !g.Result(s).Over(); round++ {
			next, err := testRound(g, s, dice.NewSeeded(seed).Fork(uint64(round)))
			if err != nil {
				return fmt.Errorf("seed %d, round %d, from %s: %w", seed, round, text(s), err)
			}
			s = next
		}
	}
	return nil
}

func testRound[S, C, O any](g match.Game[S, C, O], s S, seed *dice.Seeded) (S, error) {
	before := text(s)
	choices, err := choose(g, s, rand.New(seed.Fork(0)))
	if err != nil {
		return s, err
	}
	chosen := text(choices)
	play := func(r dice.Roller, from S) (S, O, error) {
		answers := rand.New(seed.Fork(1))
		ask := func(d ruleset.Decision) (string, error) { return d.Options[answers.IntN(len(d.Options))], nil }
		return g.Play(r, ask, from, choices)
	}
	thrown := &dice.Recorder{Roller: seed.Fork(2)}
	next, outcome, err := play(thrown, s)
	if err != nil {
		return s, fmt.Errorf("choices %s: %w", chosen, err)
	}
	if text(s) != before || text(choices) != chosen {
		return s, fmt.Errorf("the round is not pure: it changed its arguments to %s and %s", text(s), text(choices))
	}
	if err := invariants(g.Roster(s), g.Roster(next)); err != nil {
		return s, err
	}
	saved, errState := roundTrip(s)
	_, errOutcome := roundTrip(outcome)
	if err := cmp.Or(errState, errOutcome); err != nil {
		return s, err
	}
	for _, from := range []S{s, saved} {
		again, outcomeAgain, err := play(seed.Fork(2), from)
		if err != nil || text(again) != text(next) || text(outcomeAgain) != text(outcome) {
			return s, errors.Join(fmt.Errorf("the round is not repeatable: the same dice gave %s and then %s", text(next), text(again)), err)
		}
	}
	_, _, err = play(dice.NewScript(), s)
	if len(thrown.Records) > 0 && !errors.Is(err, dice.ErrOutOfFaces) {
		return s, errors.Join(errors.New("the round does not return the error of its dice"), err)
	}
	return next, nil
}

func choose[S, C, O any](g match.Game[S, C, O], s S, rng *rand.Rand) (map[int]C, error) {
	choices := map[int]C{}
	for _, m := range g.Roster(s) {
		offered := offersTo(g, s, m)
		if len(offered) == 0 {
			continue
		}

		choice := offered[rng.IntN(len(offered))]
		if err := g.Check(s, m.ID, choice); err != nil {
			return nil, fmt.Errorf("%v is offered to fighter %d, and refused: %w", choice, m.ID, err)
		}
		if _, err := roundTrip(choice); err != nil {
			return nil, err
		}
		choices[m.ID] = choice
	}
	return choices, nil
}

// roundTrip returns v as it comes back from JSON, if it comes back whole.
func roundTrip[T any](v T) (back T, err error) {
	data, err := json.Marshal(v)
	if err == nil {
		err = json.Unmarshal(data, &back)
	}
	if err == nil && !same(reflect.ValueOf(&v).Elem(), reflect.ValueOf(&back).Elem()) {
		err = fmt.Errorf("%+v comes back as %+v", v, back)
	}
	if err != nil {
		return back, fmt.Errorf("a %T does not survive JSON: %w", v, err)
	}
	return back, nil
}

// same is reflect.DeepEqual, but takes an empty list or map to be a nil one.
func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if !same(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Pointer, reflect.Interface:
		if a.IsNil() || b.IsNil() {
			return a.IsNil() == b.IsNil()
		}
		return a.Elem().Type() == b.Elem().Type() && same(a.Elem(), b.Elem())
	case reflect.Map:
		for key, value := range a.Seq2() {
			if !b.MapIndex(key).IsValid() || !same(value, b.MapIndex(key)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Func:
		return a.IsNil() && b.IsNil()
	default:
		return a.Equal(b)
	}
}

func text(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		return fmt.Sprintf("%+v", v)
	}
	return string(data)
}

// invariants checks what holds of any round in any game of the family.
func invariants(before, after []ruleset.Member) error {
	if len(before) != len(after) {
		return fmt.Errorf("the round changed the roster from %d fighters to %d", len(before), len(after))
	}
	for i, was := range before {
		is := after[i]
		if is.ID != was.ID || is.Side != was.Side {
			return fmt.Errorf("the round changed the id or the side of fighter %d", was.ID)
		}
		if was.Character.Status == ruleset.Dead && is.Character.Status != ruleset.Dead {
			return fmt.Errorf("the round raised fighter %d from the dead", was.ID)
		}
		if err := is.Character.Validate(); err != nil {
			return fmt.Errorf("the round left fighter %d impossible: %w", was.ID, err)
		}
	}
	return nil
}

// offersTo returns the choices that a match would offer a member.
func offersTo[S, C, O any](g match.Game[S, C, O], s S, m ruleset.Member) []C {
	if m.Character.Status != ruleset.Up || m.Character.Idle() {
		return nil
	}
	return g.Choices(s, m.ID)
}
