// Package enum gives the library's enumerations their words.
package enum

import (
	"errors"
	"fmt"
	"strings"
)

// ErrWord is published as dice.ErrWord.
var ErrWord = errors.New("unknown word")

// Words names the values of one enumeration, by index. A value whose word is
// empty is not valid.
type Words[T ~uint8] struct {
	Kind  string
	Words []string
}

// Valid reports whether v has a word.
func (w *Words[T]) Valid(v T) bool { return int(v) < len(w.Words) && w.Words[v] != "" }

// Check returns an error that wraps cause unless v has a word.
func (w *Words[T]) Check(v T, cause error) error {
	if w.Valid(v) {
		return nil
	}
	return fmt.Errorf("%w: %s is none of %s", cause, w.String(v), w.list())
}

// String returns v's word, or its kind and number if it has none.
func (w *Words[T]) String(v T) string {
	if w.Valid(v) {
		return w.Words[v]
	}
	return fmt.Sprintf("%s(%d)", w.Kind, uint8(v))
}

// Marshal returns v's word.
func (w *Words[T]) Marshal(v T) ([]byte, error) {
	if err := w.Check(v, ErrWord); err != nil {
		return nil, err
	}
	return []byte(w.Words[v]), nil
}

// Unmarshal sets v to the value that text names, in any letter case.
func (w *Words[T]) Unmarshal(v *T, text []byte) error {
	for i, word := range w.Words {
		if word != "" && word == string(text) { // as it was written, which needs no copy
			*v = T(i)
			return nil
		}
	}
	s := strings.TrimSpace(string(text))
	for i, word := range w.Words {
		if word != "" && strings.EqualFold(word, s) {
			*v = T(i)
			return nil
		}
	}
	return fmt.Errorf("%w: %s %.40q is none of %s", ErrWord, w.Kind, s, w.list())
}

func (w *Words[T]) list() string {
	return strings.Join(strings.Fields(strings.Join(w.Words, " ")), ", ")
}
