package strict

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
)

var upgrades = map[reflect.Type]func(*Object){}

// Upgrade has every object that is read as a T changed first, from an earlier format into today's.
// Call it from an init function.
func Upgrade[T any](upgrade func(*Object)) { upgrades[reflect.TypeFor[T]()] = upgrade }

// An Object is the keys of a JSON object that is about to be read. It keeps the first error.
type Object struct {
	keys map[string]json.RawMessage
	err  error
}

func objectOf(data []byte) (*Object, error) {
	if data[0] != '{' {
		return nil, errors.New("want an object")
	}
	o := &Object{keys: map[string]json.RawMessage{}}
	d := json.NewDecoder(bytes.NewReader(data))
	_, err := d.Token()
	for err == nil && d.More() {
		var token json.Token
		token, err = d.Token()
		key, _ := token.(string)
		if o.Has(key) {
			return nil, fmt.Errorf("key %.40q given twice", key)
		}
		var raw json.RawMessage
		err = cmp.Or(err, d.Decode(&raw))
		o.keys[key] = raw
	}
	return o, err
}

// Has reports whether there is a key.
func (o *Object) Has(key string) bool { return o.keys[key] != nil }

// Mentions reports whether any value holds a text, such as the key of an object within it.
func (o *Object) Mentions(text string) bool {
	for _, raw := range o.keys {
		if bytes.Contains(raw, []byte(text)) {
			return true
		}
	}
	return false
}

// IsList reports whether a key holds an array.
func (o *Object) IsList(key string) bool { return bytes.HasPrefix(o.keys[key], []byte("[")) }

// Take removes a key and reads it into dst. It reports whether there was one.
func (o *Object) Take(key string, dst any) bool {
	if !o.Has(key) {
		return false
	}
	if err := value(o.keys[key], reflect.ValueOf(dst).Elem()); err != nil {
		o.Fail(fmt.Errorf("%s: %w", key, err))
	}
	delete(o.keys, key)
	return true
}

// Set gives a key a value.
func (o *Object) Set(key string, v any) {
	data, err := json.Marshal(v)
	o.Fail(err)
	o.keys[key] = data
}

// Fail refuses the object, unless err is nil.
func (o *Object) Fail(err error) { o.err = cmp.Or(o.err, err) }
