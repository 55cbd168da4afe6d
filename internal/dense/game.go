// Package dense solves a fight between two who choose in turn, and whose rules come
// in steps that each read the condition of at most one of them.
//
// It calls the rules once for each point of a round and each condition of that one
// fighter. The pairs of conditions, which are far more, cost only arithmetic.
//
// The files, in the order that the work flows:
//
//	game     what a ruleset supplies
//	points   the points of a round
//	rows     where each leads, by calling the rules
//	values   the fate of each point, for each pair of conditions
//	loops    the same for those that lead back to each other
//	solver   bounds on the truth, from fights with less Fatigue to count
package dense

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Body is the part of a fighter that blows change.
type Body struct{ HP, STR, Bleeding int }

// A Condition is the part of a fighter that changes most.
type Condition struct {
	Body
	Fatigue int // at most 14
}

// A Point describes the next step from a state.
type Point struct {
	Subject  int  // the seat whose Condition it reads, or -1
	Chooses  bool // the Subject makes a choice
	Opens    bool // a round begins
	Junction bool // many ways lead here and many on, so it is worth remembering
}

// A Game has states S and choices C.
type Game[S, C comparable] interface {
	// Check reports why the rules cannot be played from s.
	Check(s *S) error
	// Take returns a seat's Condition, and blanks it in s. Put writes it back.
	Take(s *S, seat int) Condition
	Put(s *S, seat int, c Condition)
	// Room returns how much more Fatigue a seat can come to have. More is never worse,
	// and a step can tell only whether there is any.
	Room(s *S, seat int) int

	Peek(s *S) Point
	Choices(s S, seat int) []C
	Step(r dice.Roller, s *S, choice C) error
	Roster(s S) []ruleset.Member
}
