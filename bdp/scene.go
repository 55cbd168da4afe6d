package bdp

import (
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A scene is the fighters whom a rule can change, by position, and the ranges between them.
type scene struct {
	rules   *Rules
	edition *edition
	roller  dice.Roller
	cast    []Combatant

	usual    Range            // between two enemies who have no gap
	gaps     map[[2]int]Range // nil while there are none
	placed   [][2]int         // the keys of gaps, oldest first
	borrowed bool             // those two are another scene's

	intentions []Intention // in a round
	shaken     [2]bool     // by side: a blow has called for a morale save

	gang []strike // those of the attack in hand

	skilled bool       // someone has a trait
	acted   []*Context // the traits that have, and are not yet settled
	depth   int        // of effects that traits have set off
}

func (r *Rules) newScene(roller dice.Roller, cast []Combatant) scene {
	s := scene{rules: r, edition: r.edition(), roller: roller, cast: cast}
	for i := range cast {
		s.skilled = s.skilled || cast[i].Fighter.skilled()
	}
	return s
}

// facing returns the scene of one fighter, or of two who are enemies, at Close.
func (r *Rules) facing(roller dice.Roller, fighters ...Fighter) *scene {
	cast := make([]Combatant, len(fighters))
	for seat, f := range fighters {
		cast[seat] = Combatant{Fighter: f, Side: dice.SideOf(seat)}
	}
	return kept(r.newScene(roller, cast))
}

func (s *scene) fighter(i int) *Fighter { return &s.cast[i].Fighter }

func (s *scene) roster() fight.Roster[Combatant] { return Encounter{Combatants: s.cast}.roster() }

func (s *scene) over() bool { return Encounter{Combatants: s.cast}.Result().Over() }

// between returns the range between two. Allies have none, and a Blast can always catch them.
func (s *scene) between(i, j int) Range {
	if s.cast[i].Side == s.cast[j].Side {
		return Close
	}
	at, placed := s.gaps[pairOf(i, j)]
	if !placed {
		return s.usual
	}
	return at
}

func (s *scene) place(i, j int, at Range) {
	if s.cast[i].Side == s.cast[j].Side {
		return
	}
	if s.borrowed {
		s.gaps = maps.Clone(s.gaps)
		s.placed = slices.Clip(s.placed)
		s.borrowed = false
	}
	if s.gaps == nil {
		s.gaps = map[[2]int]Range{}
	}
	pair := pairOf(i, j)
	_, known := s.gaps[pair]
	if !known {
		s.placed = append(s.placed, pair)
	}
	s.gaps[pair] = at
}

// threatens reports whether j is an enemy of i who is in the fight, and no farther than most.
func (s *scene) threatens(j, i int, most Range) bool {
	return s.cast[j].Side != s.cast[i].Side && s.cast[j].present() && s.between(i, j) <= most
}

// nextEnemy returns an enemy of i within a range, other than skip, or -1. It is the next
// in the list after skip or, if the sides began farther apart, the first who came near.
func (s *scene) nextEnemy(i int, most Range, skip int) int {
	if s.usual > most {
		for _, pair := range s.placed {
			other := pair[0] + pair[1] - i
			if slices.Contains(pair[:], i) && other != skip && s.threatens(other, i, most) {
				return other
			}
		}
		return -1
	}
	for n := range s.cast {
		j := (skip + 1 + n) % len(s.cast)
		if j != skip && s.threatens(j, i, most) {
			return j
		}
	}
	return -1
}

// damageTo returns how damage meets a fighter, but for their Armor.
func (s *scene) damageTo(f *Fighter) ruleset.Damage {
	return ruleset.Damage{
		Edge: f.Edge, ByWIL: s.edition.detachmentsHaveWIL && f.Detachment,
		Scars: s.rules.Scars.Or(false) && !f.Detachment, ScarTable: s.rules.ScarTable,
	}
}
