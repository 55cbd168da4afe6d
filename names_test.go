package riposte_test

import (
	"encoding"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match/host"
)

var add = flag.Bool("add", false, "add new JSON keys and words to testdata/names.txt")

// sentTypes are those that a host sends on, beside the ones that it stores.
var sentTypes = []any{host.View{}, host.Sheet{}, host.Setup{}, host.Game{}, host.Odds{}, host.Advice{}}

// Users store these keys and words. One may go only with a new format, whose migration is tested in stored_test.go.
func TestJSONNamesAreStable(t *testing.T) {
	const list = "testdata/names.txt"
	w := written{names: map[string]bool{}, open: map[reflect.Type]bool{}}
	for _, zero := range slices.Concat(storedTypes, sentTypes) {
		var decoded any
		require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(w.full(reflect.TypeOf(zero)).Interface())), &decoded))
		w.noteKeys("", decoded)
	}
	if *add {
		require.NoError(t, os.WriteFile(list, []byte(strings.Join(slices.Sorted(maps.Keys(w.names)), "\n")+"\n"), 0o600))
	}
	pinned := strings.Fields(string(testkit.Must(os.ReadFile(list))))
	for _, name := range pinned {
		assert.True(t, w.names[name], "%s is gone", name)
	}
	assert.Equal(t, len(w.names), len(pinned), "run: go test . -run Names -add")
}

// written collects each key of some JSON under that of its object, and each word of an enumeration.
type written struct {
	names map[string]bool
	open  map[reflect.Type]bool // those that are being filled, so that a type which holds itself comes to an end
}

func (w written) noteKeys(under string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			w.names[under+"."+key] = true
			w.noteKeys(key, item)
		}
	case []any:
		for _, item := range value {
			w.noteKeys(under, item)
		}
	}
}

// full returns a value with nothing in it zero, so that no key is left out.
func (w written) full(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	if w.open[t] {
		return v
	}
	w.open[t] = true
	defer delete(w.open, t)
	for _, own := range []any{dice.D(6), dice.Showing(1), json.RawMessage("1")} {
		if t == reflect.TypeOf(own) {
			return reflect.ValueOf(own)
		}
	}
	with, isList := t.MethodByName("With")
	if isList && strings.HasPrefix(t.Name(), "List[") {
		return with.Func.Call([]reflect.Value{v, w.full(with.Type.In(1))})[0]
	}
	w.fill(v)
	return v
}

func (w written) fill(v reflect.Value) {
	switch t := v.Type(); {
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).IsExported() {
				v.Field(i).Set(w.full(t.Field(i).Type))
			}
		}
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			v.Index(i).Set(w.full(t.Elem()))
		}
	case t.Kind() == reflect.Slice:
		v.Set(reflect.Append(v, w.full(t.Elem())))
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		v.Elem().Set(w.full(t.Elem()))
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(w.full(t.Key()), w.full(t.Elem()))
	case t.Kind() == reflect.Bool:
		v.SetBool(true)
	case t.Kind() == reflect.String:
		v.SetString("x")
	case v.CanInt():
		v.SetInt(1)
	case v.CanFloat():
		v.SetFloat(1)
	case v.CanUint():
		w.noteWords(v)
		v.SetUint(1)
	}
}

func (w written) noteWords(v reflect.Value) {
	for n := range uint64(20) {
		v.SetUint(n)
		if enum, ok := v.Interface().(encoding.TextMarshaler); ok {
			word, err := enum.MarshalText()
			if err == nil {
				w.names["="+string(word)] = true
			}
		}
	}
}
