// Package shortcut is how Riposte's own games let the computer play them faster than through
// match.Game: by the same rules, but with no checks, no copies and no story.
package shortcut

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Game is the shortcuts of a game with states S and choices C. Fighters go by their position in the roster.
type Game[S, C any] struct {
	// Check reports a faulty state. The rest are called only for one that has passed.
	Check func(s S) error
	// Fighters appends each fighter to a list. They are those of s, and no copies.
	Fighters func(list []Fighter, s S) []Fighter
	// Only returns a copy that can be fought to the end, with only some fighters. If any are left
	// out, the rest may get new ids.
	Only func(s S, keep []bool) S
	// Copy returns a copy of s, which may use the memory of an earlier one.
	Copy func(earlier, s S) S

	// Slots is set in a game where anyone may run short of inventory slots. In any other, only a special fills one.
	Slots bool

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
	*ruleset.Fighter
	Side dice.Side
}

// A Move is a choice as the computer tells it from others.
type Move struct {
	Action uint64 // the Key of what is done
	With   uint64 // and of the weapon
	Target int    // -1 unless it is on one fighter
	Helps  bool   // it is only for one whose allies are aiming at the target
	Extra  bool   // it is a skill's, and the fighter has other moves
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

// Of returns the shortcuts that follow from a game's roster. The first function gives that of a state. The second
// returns a copy of a state with other combatants, of whom some may have been left out.
func Of[S, C, K any](rosterOf func(S) fight.Roster[K], with func(s S, all []K) S) Game[S, C] {
	var g Game[S, C]
	g.Fighters = func(list []Fighter, s S) []Fighter {
		roster := rosterOf(s)
		for i := range roster.All {
			p := roster.At(i)
			list = append(list, Fighter{Fighter: p.Fighter, Side: p.Side})
		}
		return list
	}
	g.Copy = func(earlier, s S) S { return with(s, append(rosterOf(earlier).All[:0], rosterOf(s).All...)) }
	g.Only = func(s S, keep []bool) S {
		roster := rosterOf(s)
		everyone := roster.All
		roster.All = make([]K, 0, min(len(everyone), 16))
		for i := range everyone {
			if keep[i] {
				roster.All = append(roster.All, everyone[i])
			}
		}
		for i := range roster.All {
			*roster.At(i).Aside = false
			if len(roster.All) < len(everyone) {
				roster.At(i).ID = i
			}
		}
		return with(s, roster.All)
	}
	return g
}
