package strict

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A shape is what the reader needs to know of a struct.
type shape struct {
	fields   []field
	known    map[string]bool // their keys, and those that are written from methods
	upgrades []func(*Object) // its own, and those of the structs that it embeds
}

type field struct {
	key      string
	index    []int
	required bool
}

var shapes sync.Map // reflect.Type to *shape

func shapeOf(t reflect.Type) *shape {
	known, ok := shapes.Load(t)
	if ok {
		return known.(*shape)
	}
	_, account := t.MethodByName("Account")
	_, over := t.MethodByName("Over")
	s := &shape{known: map[string]bool{"account": account, "over": over}}
	s.add(t, nil)
	shapes.Store(t, s)
	return s
}

// add lists the fields of a struct that is at an index.
func (s *shape) add(t reflect.Type, at []int) {
	if upgrades[t] != nil {
		s.upgrades = append(s.upgrades, upgrades[t])
	}
	for i := range t.NumField() {
		f := t.Field(i)
		index := append(slices.Clip(at), i)
		key, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case f.Anonymous && key == "" && f.Type.Kind() == reflect.Struct:
			s.add(f.Type, index)
		case f.IsExported() && key != "-":
			key = cmp.Or(key, f.Name)
			s.known[key] = true
			s.fields = append(s.fields, field{key, index, !strings.Contains(options, "omit") && f.Tag.Get("read") == ""})
		}
	}
}

func (*shape) unknown(key string, t reflect.Type) error {
	if !reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return fmt.Errorf("unknown key %.40q", key)
	}
	return fmt.Errorf("unknown key %.40q (to save fields of your own beside a %v, hold it in a named field: embedded, it reads the whole struct)", key, t)
}
