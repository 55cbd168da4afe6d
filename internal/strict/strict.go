// Package strict reads JSON with encoding/json, but without its guesses: it refuses unknown,
// repeated and missing keys and arrays of the wrong length, and calls Validate on every struct
// that has it.
//
// A key may be absent if its field is tagged omitzero, omitempty or read:"optional". The keys
// "account" and "over" are written from the methods of those names, and are skipped.
package strict

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// ErrJSON is published as dice.ErrJSON and ruleset.ErrJSON.
var ErrJSON = errors.New("invalid JSON")

// Decode replaces *dst with data, or leaves it alone and says why not. It does not
// call dst's UnmarshalJSON, so that can call it.
func Decode[T any](data []byte, dst *T) error {
	var v T
	if err := whole(data, reflect.ValueOf(&v).Elem()); err != nil {
		return err
	}
	*dst = v
	return nil
}

func whole(data []byte, v reflect.Value) error {
	if !json.Valid(data) {
		return Wrap(json.Unmarshal(data, new(any)))
	}
	if tooDeep(data) {
		return Wrap(errors.New("it is nested too deeply"))
	}
	return Wrap(byKind(bytes.TrimSpace(data), v))
}

// tooDeep bounds the work, since each level of nesting reads again all that is within it.
func tooDeep(data []byte) bool {
	const deepest = 40
	depth := 0
	quoted := false
	for i := 0; i < len(data) && depth <= deepest; i++ {
		switch b := data[i]; {
		case b == '\\':
			i++
		case b == '"':
			quoted = !quoted
		case quoted:
		case b == '{' || b == '[':
			depth++
		case b == '}' || b == ']':
			depth--
		}
	}
	return depth > deepest
}

// WithAccount writes the object v with one more key, "account". The type of v
// must have no MarshalJSON that leads back here.
func WithAccount(v, account any) ([]byte, error) {
	object, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	events, err := json.Marshal(account)
	return slices.Concat(object[:len(object)-1], []byte(`,"account":`), events, []byte("}")), err
}

// Wrap marks a non-nil err as an ErrJSON, once.
func Wrap(err error) error {
	if err == nil || errors.Is(err, ErrJSON) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrJSON, err)
}

// Into returns a copy of v, which may be a pointer, with data read into it. What JSON
// does not hold, such as a function, is kept.
func Into(v any, data []byte) (any, error) {
	from := reflect.ValueOf(v)
	original := reflect.Indirect(from)
	to := reflect.New(original.Type())
	to.Elem().Set(original)
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	err := d.Decode(to.Interface())
	if err != nil && original.Kind() == reflect.Struct {
		// Its UnmarshalJSON may be that of an embedded type, which knows only some of its keys.
		to.Elem().Set(original)
		err = whole(data, to.Elem())
	}
	if from.Kind() != reflect.Pointer {
		to = to.Elem()
	}
	return to.Interface(), err
}
