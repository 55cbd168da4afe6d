// Package seam lets a ruleset show packages solve and match its short cuts, with no
// exported name. It goes by a game's exact type, so one that embeds the game, and may
// play by other rules, gets none.
package seam

import (
	"reflect"

	"example.com/riposte/ruleset"
)

var offers = map[reflect.Type]func(g any) any{}

// Offer notes the parts of games of type G. Call it from init.
func Offer[G, P any](parts func(G) P) {
	offers[reflect.TypeFor[G]()] = func(g any) any { return parts(g.(G)) }
	offers[reflect.TypeFor[*G]()] = func(g any) any { return parts(*g.(*G)) }
}

// Of returns the parts of a game, if it has offered any of type P.
func Of[P any](g any) (parts P, ok bool) {
	offer := offers[reflect.TypeOf(g)]
	if offer != nil {
		parts, ok = offer(g).(P)
	}
	return parts, ok
}

// Blows is the parts of a solve.Stepper whose steps are blows. A step reads and changes
// the HP and STR of its victim alone. The game's other methods change neither score, read
// no HP, and read STR only to throw a save.
type Blows[S any] struct {
	Character func(s *S, seat int) *ruleset.Character
	// Victim returns a seat, or Either. The HP and STR in s are blank.
	Victim func(s *S, step byte) int
	// Fits, unless it is nil, reports whether all this holds for a fight from s.
	Fits func(s *S) bool
}

// Acts tells package match whether a fighter has any choices, without listing them.
type Acts[S any] func(s S, fighter int) bool

// Either is the victim of a step that may hurt either fighter.
const Either = 2
