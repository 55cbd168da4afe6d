package duel

import "example.com/riposte/internal/enum"

// An Action is a duelist's secret choice. The zero value is not one.
type Action uint8

// The actions.
const (
	Push  Action = iota + 1 // beats Feint
	Parry                   // beats Push
	Feint                   // beats Parry
)

var actionWords = enum.Words[Action]{Push: "push", Parry: "parry", Feint: "feint"}

// String returns the value's word.
func (v Action) String() string { return actionWords.String(v) }

// MarshalText writes the value's word.
func (v Action) MarshalText() ([]byte, error) { return actionWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Action) UnmarshalText(text []byte) error { return actionWords.Unmarshal(v, text) }

// beats reports whether the action wins against another.
func (v Action) beats(other Action) bool {
	switch v {
	case Parry:
		return other == Push
	case Push:
		return other == Feint
	case Feint:
		return other == Parry
	}
	return false
}
