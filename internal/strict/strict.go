// Package strict reads JSON without the guesses that encoding/json makes: it
// refuses unknown, repeated and missing keys and arrays of the wrong length,
// and calls Validate on every struct that has it.
//
// A key may be absent if its field is tagged omitzero, omitempty or
// read:"optional". The keys "account" and "over" are written from the methods
// of those names, and are skipped.
package strict

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// ErrJSON is published as dice.ErrJSON and ruleset.ErrJSON.
var ErrJSON = errors.New("invalid JSON")

// Decode replaces the struct or array *dst with data, or leaves it alone and
// says why not. It does not call dst's UnmarshalJSON, so that can call it.
func Decode[T any](data []byte, dst *T) error {
	var v T
	dec := json.NewDecoder(bytes.NewReader(data))
	read := object
	if reflect.TypeFor[T]().Kind() == reflect.Array {
		read = list
	}
	err := read(dec, reflect.ValueOf(&v).Elem())
	if err == nil {
		if _, end := dec.Token(); !errors.Is(end, io.EOF) {
			err = errors.New("text after the value")
		}
	}
	if err != nil {
		return Wrap(err)
	}
	*dst = v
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

type field struct {
	key      string
	index    []int
	required bool
}

var fieldCache sync.Map // reflect.Type to []field

func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	var fields []field
	for i := range t.NumField() {
		f := t.Field(i)
		key, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case f.Anonymous && key == "" && f.Type.Kind() == reflect.Struct:
			for _, inner := range fieldsOf(f.Type) {
				inner.index = append([]int{i}, inner.index...)
				fields = append(fields, inner)
			}
		case f.IsExported() && key != "-":
			if key == "" {
				key = f.Name
			}
			fields = append(fields, field{key, []int{i}, !strings.Contains(options, "omit") && f.Tag.Get("read") == ""})
		}
	}
	fieldCache.Store(t, fields)
	return fields
}

func object(dec *json.Decoder, v reflect.Value) error {
	if tok, err := dec.Token(); err != nil {
		return err
	} else if tok != json.Delim('{') {
		return errors.New("want an object")
	}
	fields := fieldsOf(v.Type())
	seen := make([]bool, len(fields))
	for dec.More() {
		tok, err := dec.Token()
		if err != nil {
			return err
		}
		key, _ := tok.(string)
		switch i := slices.IndexFunc(fields, func(f field) bool { return f.key == key }); {
		case i < 0 && derived(v.Type(), key):
			err = dec.Decode(new(json.RawMessage))
		case i < 0:
			return fmt.Errorf("unknown key %.40q", key)
		case seen[i]:
			return fmt.Errorf("key %q given twice", key)
		default:
			seen[i] = true
			err = value(dec, v.FieldByIndex(fields[i].index))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	if _, err := dec.Token(); err != nil {
		return err
	}
	for i, f := range fields {
		if f.required && !seen[i] {
			return fmt.Errorf("key %q is missing", f.key)
		}
	}
	if checked, ok := v.Addr().Interface().(interface{ Validate() error }); ok {
		return checked.Validate()
	}
	return nil
}

func derived(t reflect.Type, key string) bool {
	_, ok := t.MethodByName(map[string]string{"account": "Account", "over": "Over"}[key])
	return ok
}

func value(dec *json.Decoder, v reflect.Value) error {
	switch v.Addr().Interface().(type) {
	case json.Unmarshaler:
		return dec.Decode(v.Addr().Interface())
	case encoding.TextUnmarshaler:
		return scalar(dec, v)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		return object(dec, v)
	case kind == reflect.Array, kind == reflect.Slice && v.Type().Elem().Kind() != reflect.Uint8:
		return list(dec, v)
	case kind == reflect.Pointer, kind == reflect.Map, kind == reflect.Slice, kind == reflect.Interface:
		return dec.Decode(v.Addr().Interface())
	default:
		return scalar(dec, v)
	}
}

// scalar reads through a pointer, which is the only way to notice a null.
func scalar(dec *json.Decoder, v reflect.Value) error {
	p := reflect.New(reflect.PointerTo(v.Type()))
	if err := dec.Decode(p.Interface()); err != nil {
		return err
	}
	if p.Elem().IsNil() {
		return errors.New("want a value, not null")
	}
	v.Set(p.Elem().Elem())
	return nil
}

func list(dec *json.Decoder, v reflect.Value) error {
	grows := v.Kind() == reflect.Slice
	switch tok, err := dec.Token(); {
	case err != nil:
		return err
	case tok == nil && grows:
		return nil
	case tok != json.Delim('['):
		return errors.New("want a list")
	case grows:
		v.Set(reflect.MakeSlice(v.Type(), 0, 0))
	}
	n := 0
	for ; dec.More(); n++ {
		if grows {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
		} else if n == v.Len() {
			return fmt.Errorf("want %d items, not more", n)
		}
		if err := value(dec, v.Index(n)); err != nil {
			return fmt.Errorf("item %d: %w", n, err)
		}
	}
	if n < v.Len() {
		return fmt.Errorf("want %d items, not %d", v.Len(), n)
	}
	_, err := dec.Token()
	return err
}
