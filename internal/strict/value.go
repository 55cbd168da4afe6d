package strict

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

func value(data []byte, v reflect.Value) error {
	switch dst := v.Addr().Interface().(type) {
	case json.Unmarshaler:
		return dst.UnmarshalJSON(data)
	case encoding.TextUnmarshaler:
		return scalar(data, v)
	}
	return byKind(data, v)
}

func byKind(data []byte, v reflect.Value) error {
	kind := v.Kind()
	nullable := kind == reflect.Pointer || kind == reflect.Map || kind == reflect.Slice || kind == reflect.Interface
	switch {
	case nullable && string(data) == "null":
		v.SetZero()
		return nil
	case kind == reflect.Struct:
		return object(data, v)
	case data[0] == '[' && (kind == reflect.Array || kind == reflect.Slice):
		return list(data, v)
	case kind == reflect.Map:
		return table(data, v)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return value(data, v.Elem())
	}
	return scalar(data, v)
}

func scalar(data []byte, v reflect.Value) error {
	if string(data) == "null" {
		return errors.New("want a value, not null")
	}
	return json.Unmarshal(data, v.Addr().Interface())
}

func list(data []byte, v reflect.Value) error {
	var items []json.RawMessage
	if err := json.Unmarshal(data, &items); err != nil {
		return err
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	}
	if len(items) != v.Len() {
		return fmt.Errorf("want %d items, not %d", v.Len(), len(items))
	}
	for i, item := range items {
		if err := value(item, v.Index(i)); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

func table(data []byte, v reflect.Value) error {
	if _, err := objectOf(data); err != nil {
		return err
	}
	raw := reflect.New(reflect.MapOf(v.Type().Key(), reflect.TypeFor[json.RawMessage]()))
	if err := json.Unmarshal(data, raw.Interface()); err != nil {
		return err
	}
	v.Set(reflect.MakeMap(v.Type()))
	for key, text := range raw.Elem().Seq2() {
		item := reflect.New(v.Type().Elem()).Elem()
		if err := value(text.Bytes(), item); err != nil {
			return fmt.Errorf("%.40s: %w", fmt.Sprint(key), err)
		}
		v.SetMapIndex(key, item)
	}
	return nil
}

func object(data []byte, v reflect.Value) error {
	o, err := objectOf(data)
	if err != nil {
		return err
	}
	s := shapeOf(v.Type())
	for _, upgrade := range s.upgrades {
		upgrade(o)
	}
	if o.err != nil {
		return o.err
	}
	for key := range o.keys {
		if !s.known[key] {
			return s.unknown(key, v.Type())
		}
	}
	for _, f := range s.fields {
		data, given := o.keys[f.key]
		switch {
		case given:
			err = value(data, v.FieldByIndex(f.index))
		case f.required:
			return fmt.Errorf("key %q is missing", f.key)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.key, err)
		}
	}
	checker, checks := v.Addr().Interface().(interface{ Validate() error })
	if checks {
		return checker.Validate()
	}
	return nil
}
