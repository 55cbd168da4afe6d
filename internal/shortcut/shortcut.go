// Package shortcut is how Riposte's own games let the computer play them faster than through
// match.Game: by the same rules, but with no checks, no copies and no story.
package shortcut

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Game is the shortcuts of a game with states S and choices C. Fighters go by their position in the roster.
type Game[S, C any] struct {
	// Check reports a faulty state. The rest are called only for one that has passed.
	Check func(s S) error
	// Fighters appends each fighter to a list. Their characters are those of s, and no copies.
	Fighters func(list []Fighter, s S) []Fighter
	// Kit returns a comparable value that is the same for two who fight alike, if their characters are.
	Kit func(s S, i int) any
	// Only returns a copy that can be fought to the end, with only some fighters. If any are left
	// out, the rest may get new ids.
	Only func(s S, keep []bool) S
	// Copy returns a copy of s, which may use the memory of an earlier one.
	Copy func(earlier, s S) S

	// Moves offers each choice of a fighter's that is worth weighing. It may change c afterwards.
	Moves func(s S, i int, offer func(c *C, m Move))
	// Play plays a round, and may change s. A fighter with no choice has nil.
	Play func(r dice.Roller, decide Decide[S], s S, choices []*C) (S, error)

	// Acting gives the side whose turn it is, in a game where Play is only half a round. In any other it is nil.
	Acting func(s S) dice.Side

	// How long Play and a Question's Try take for each fighter, roughly in microseconds. The computer counts
	// its work by them, and not by a clock.
	Cost, QuestionCost float64
}

// A Fighter is one as the computer sees them.
type Fighter struct {
	ID        int
	Side      dice.Side
	Character *ruleset.Character
	Merciful  bool
	Free      int    // inventory slots, in a game that has them
	Harms     uint64 // the Bits of those that the game keeps outside the character, such as a dropped weapon
}

// A Move is a choice as the computer tells it from others.
type Move struct {
	Action uint64 // the Key of what is done
	With   uint64 // and of the weapon
	Target int    // -1 unless it is on one fighter
	Helps  bool   // it is only for one whose allies are aiming at the target
}

// A Question is a decision within a round, such as a reaction.
type Question[S any] struct {
	Now       S // as things stand
	Who       int
	Attackers []int
	Moves     []Move

	// Try returns a state that a move leads to, which holds until the next call. It changes nothing in the round.
	Try func(r dice.Roller, decide Decide[S], move int) (S, error)
}

// Decide returns which of a question's moves is made.
type Decide[S any] func(q *Question[S]) (int, error)

// Bits returns a number with a bit set for each that is true.
func Bits(each ...bool) (bits uint64) {
	for i, set := range each {
		if set {
			bits |= 1 << i
		}
	}
	return bits
}

// Key turns a name and some numbers into one number, which others are all but sure not to have.
func Key(name string, numbers ...int) uint64 {
	const prime = 0x100000001b3 // of the FNV hash
	key := uint64(len(name))
	for i := range len(name) {
		key = (key ^ uint64(name[i])) * prime
	}
	for _, n := range numbers {
		key = (key ^ uint64(n)) * prime
	}
	return key
}

// Use returns the move of an action that is on the fighters at some positions.
func Use(e *ruleset.Effect, targets []int, position func(id int) int) Move {
	m := Move{Action: Key(e.Name, 0), Target: -1}
	if len(targets) == 1 {
		m.Target = position(targets[0])
	}
	return m
}

// Kept returns those of a list who are to be kept. If any are not, it numbers their ids afresh from 0.
func Kept[T any](list []T, keep []bool, id func(*T) *int) []T {
	kept := make([]T, 0, min(len(list), 16))
	for i := range list {
		if keep[i] {
			kept = append(kept, list[i])
		}
	}
	for i := range kept {
		if len(kept) < len(list) {
			*id(&kept[i]) = i
		}
	}
	return kept
}
