// Package enum gives the library's enumerations their words.
package enum

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// ErrWord is published as dice.ErrWord.
var ErrWord = errors.New("unknown word")

// Words names the values of one enumeration, by index. A value whose word is
// empty is not valid.
type Words[T ~uint8] []string

// Valid reports whether v has a word.
func (w Words[T]) Valid(v T) bool { return int(v) < len(w) && w[v] != "" }

// Check returns an error that wraps cause unless v has a word.
func (w Words[T]) Check(v T, cause error) error {
	if w.Valid(v) {
		return nil
	}
	return fmt.Errorf("%w: %s is none of %s", cause, w.String(v), w.list())
}

// String returns v's word, or its kind and number if it has none.
func (w Words[T]) String(v T) string {
	if w.Valid(v) {
		return w[v]
	}
	return fmt.Sprintf("%s(%d)", reflect.TypeFor[T]().Name(), uint8(v))
}

// Marshal returns v's word.
func (w Words[T]) Marshal(v T) ([]byte, error) {
	if err := w.Check(v, ErrWord); err != nil {
		return nil, err
	}
	return []byte(w[v]), nil
}

// Unmarshal sets v to the value that text names, in any letter case.
func (w Words[T]) Unmarshal(v *T, text []byte) error {
	s := strings.TrimSpace(string(text))
	for i, word := range w {
		if word != "" && strings.EqualFold(word, s) {
			*v = T(i)
			return nil
		}
	}
	return fmt.Errorf("%w: %s %.40q is none of %s", ErrWord, reflect.TypeFor[T]().Name(), s, w.list())
}

func (w Words[T]) list() string {
	return strings.Join(strings.Fields(strings.Join(w, " ")), ", ")
}

// OneOf is Check for an enumeration that is a string.
func OneOf[T ~string](cause error, word T, words ...T) error {
	if slices.Contains(words, word) {
		return nil
	}
	known := make(Words[uint8], len(words))
	for i := range words {
		known[i] = string(words[i])
	}
	return fmt.Errorf("%w: %w %.40q is none of %s", cause, ErrWord, string(word), known.list())
}
