// Package strict reads JSON without the guesses that encoding/json makes: it
// refuses unknown, repeated and missing keys and arrays of the wrong length,
// and calls Validate on every struct that has it.
//
// A key may be absent if its field is tagged omitzero, omitempty or
// read:"optional". A field tagged read:"foreign" holds a caller's type, and is read
// as encoding/json reads it. The keys "account" and "over" are written from the
// methods of those names, and are skipped.
package strict

import (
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
	err := whole(data, reflect.ValueOf(&v).Elem())
	if err != nil {
		return err
	}
	*dst = v
	return nil
}

// fields reads data into the fields of the struct v, and keeps those that JSON
// does not hold, such as functions. It serves a struct whose UnmarshalJSON comes
// from an embedded type, and so knows only some of its keys.
func fields(data []byte, v reflect.Value) error {
	for _, f := range shapeOf(v.Type()).fields {
		field := v.FieldByIndex(f.index)
		if shapeOf(field.Type()).way != byMethod {
			field.SetZero()
		}
	}
	return whole(data, v)
}

func whole(data []byte, v reflect.Value) error {
	s := scanner{data: data}
	err := s.byKind(v, shapeOf(v.Type()))
	if err != nil {
		return Wrap(err)
	}
	s.peek()
	if s.at < len(data) {
		return Wrap(errors.New("text after the value"))
	}
	return nil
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
	value := reflect.Indirect(from)
	to := reflect.New(value.Type())
	to.Elem().Set(value)
	err := json.Unmarshal(data, to.Interface())
	if err != nil && embeds(value.Type()) {
		to.Elem().Set(value)
		err = fields(data, to.Elem())
	}
	if from.Kind() != reflect.Pointer {
		to = to.Elem()
	}
	return to.Interface(), err
}

// embeds reports whether a type may have got its UnmarshalJSON from an embedded one.
func embeds(t reflect.Type) bool {
	if t.Kind() != reflect.Struct {
		return false
	}
	return slices.ContainsFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Anonymous && shapeOf(f.Type).way == byMethod
	})
}
