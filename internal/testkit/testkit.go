// Package testkit has what the library's own tests share.
package testkit

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// T is the part of testing.T that rapid.T has too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// Must returns v, for a call that a test does not expect to fail.
func Must[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

// Err returns the error of a call and drops its value.
func Err[V any](_ V, err error) error { return err }

// Scripted calls a rule with the given faces, and fails unless it uses them all.
func Scripted[V any](t T, faces []int, rule func(dice.Roller) (V, error)) V {
	t.Helper()
	script := dice.NewScript(faces...)
	v, err := rule(script)
	if err != nil || script.Left() > 0 {
		t.Fatalf("faces %v: %d left over, error: %v", faces, script.Left(), err)
	}
	return v
}

// Kinds lists the kinds of an account's events, with spaces between.
func Kinds(a ruleset.Account) string {
	kinds := make([]string, len(a))
	for i, e := range a {
		kinds[i] = e.Kind
	}
	return strings.Join(kinds, " ")
}

// RoundTrip fails unless v comes back whole from JSON.
func RoundTrip[V any](t T, v V) {
	t.Helper()
	data, err := json.Marshal(v)
	var back V
	if err == nil {
		err = json.Unmarshal(data, &back)
	}
	if err != nil || !reflect.DeepEqual(v, back) {
		t.Fatalf("%s\ncame back as %+v\nnot %+v\nerror: %v", data, back, v, err)
	}
}

// FuzzJSON checks that whatever is read as a V is either refused as a
// dice.ErrJSON or can be written, read again and used.
func FuzzJSON[V any](f *testing.F, use func(V), seeds ...V) {
	for _, seed := range seeds {
		f.Add(Must(json.Marshal(seed)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var v, again V
		if err := json.Unmarshal(data, &v); err != nil {
			if json.Valid(data) && !errors.Is(err, dice.ErrJSON) {
				t.Fatalf("not an ErrJSON: %v", err)
			}
			return
		}
		written, err := json.Marshal(v)
		if err == nil {
			err = json.Unmarshal(written, &again)
		}
		if err != nil || string(Must(json.Marshal(again))) != string(written) {
			t.Fatalf("%s does not come back: %v", written, err)
		}
		use(v)
	})
}

// Pair returns the roster of two characters.
func Pair(a, b ruleset.Character) []ruleset.Member {
	return fight.Pair([2]int{0, 1}, &ruleset.Fighter{Character: a}, &ruleset.Fighter{Character: b})
}

// Rested returns a character after some care, with seeded dice.
func Rested(c ruleset.Character, care ruleset.Care) ruleset.Character {
	party, _, err := ruleset.Rest(dice.NewSeeded(1), []ruleset.Fighter{{Character: c}}, care, nil)
	return Must(party, err)[0].Character
}

// Special returns the special that some words describe.
func Special(words string) ruleset.Special { return Must(ruleset.ParseSpecial(words)) }
