package computer

import (
	"iter"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A game is a match.Game as the computer calls it: by its shortcuts if it has them, and otherwise by its methods.
type game[S, C any] struct {
	shortcut.Game[S, C]
	result  func(S) ruleset.Result
	opening func(S) bool
	allows  func(s S, id int, c C) error
	opaque  bool // its fighters may differ in ways that the computer cannot see

	// store returns a state with the characters of a list of its fighters.
	store func(S, []shortcut.Fighter) S
}

func gameOf[S, C, O any](g match.Game[S, C, O]) *game[S, C] {
	all := &game[S, C]{result: g.Result}
	opener, opens := g.(match.Opener[S])
	all.opening = func(s S) bool { return opens && opener.Opening(s) }
	all.store = func(s S, _ []shortcut.Fighter) S { return s }
	all.allows = func(s S, id int, c C) error {
		if positionOf(all.Fighters(nil, s), id) < 0 {
			return fight.Unknown(id)
		}
		return g.Check(s, id, c)
	}
	quick, ok := g.(interface {
		Shortcuts(g any) shortcut.Game[S, C]
	})
	if ok {
		all.Game = quick.Shortcuts(g)
	} else {
		useRoster(all, g)
	}
	if all.Play == nil {
		useRules(all, g)
	}
	return all
}

// useRoster has the computer see a game's fighters through Roster, and change them through Correct.
func useRoster[S, C, O any](all *game[S, C], g match.Game[S, C, O]) {
	all.Check = func(S) error { return nil } // Play will
	all.opaque = true
	all.Only = func(s S, _ []bool) S { return s }
	all.Copy = func(_, s S) S { return s }
	all.Fighters = func(list []shortcut.Fighter, s S) []shortcut.Fighter {
		for _, m := range g.Roster(s) {
			list = append(list, shortcut.Fighter{Fighter: &ruleset.Fighter{ID: m.ID, Character: m.Character, Merciful: m.Merciful}, Side: m.Side})
		}
		return list
	}
	all.store = func(s S, fighters []shortcut.Fighter) S {
		for _, f := range fighters {
			next, err := g.Correct(s, f.ID, f.Character)
			if err == nil { // or else they stay as they are
				s = next
			}
		}
		return s
	}
}

// A sheet is all that tells one fighter from another, but for their name and side.
type sheet = ruleset.Fighter

// sheets yields each fighter's id and sheet.
func (g *game[S, C]) sheets(s S) iter.Seq2[int, sheet] {
	return func(yield func(int, sheet) bool) {
		for _, f := range g.Fighters(nil, s) {
			own := *f.Fighter
			own.Name = ""
			if !g.opaque {
				own.ID = 0
			}
			if !yield(f.ID, own) {
				return
			}
		}
	}
}

// freeSlots returns a fighter's, or 0 if that has no bearing on the fight.
func (g *game[S, C]) freeSlots(f shortcut.Fighter) int {
	if !g.Slots && f.Specials.IsZero() {
		return 0
	}
	return f.FreeSlots()
}
