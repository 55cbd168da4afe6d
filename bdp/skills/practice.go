package skills

import (
	"fmt"
	"maps"

	"example.com/riposte/bdp"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// KillsToLearn is the number of killing blows that earn a proficiency.
const KillsToLearn = 5

// Practice counts a character's killing blows, for a game that tracks proficiency.
// It is kept beside the bdp.Fighter, whose weapons say only what was learned. For a
// proficiency that the character starts with, set the count to [KillsToLearn].
type Practice struct {
	Types   map[ruleset.DamageType]int `json:"types,omitzero"`
	Weapons map[string]int             `json:"weapons,omitzero"` // by name
}

// Kill returns the practice after one more killing blow with w.
func (p Practice) Kill(w bdp.Weapon) Practice {
	return Practice{tally(p.Types, w.Type), tally(p.Weapons, w.Name)}
}

func tally[K comparable](counts map[K]int, key K) map[K]int {
	next := map[K]int{}
	maps.Copy(next, counts)
	next[key]++
	return next
}

// Wield returns w as it works in this character's hands.
func (p Practice) Wield(w bdp.Weapon) bdp.Weapon {
	if w.Dice.Len() > 0 {
		w.UntrainedType = p.Types[w.Type] < KillsToLearn
		w.UntrainedTags = p.Weapons[w.Name] < KillsToLearn
	}
	return w
}

// Validate reports a negative count.
func (p Practice) Validate() error {
	least := 0
	for _, n := range p.Types {
		least = min(least, n)
	}
	for _, n := range p.Weapons {
		least = min(least, n)
	}
	if least < 0 {
		return fmt.Errorf("%w: %d killing blows", ruleset.ErrCharacter, least)
	}
	return nil
}

// UnmarshalJSON reads and checks practice.
func (p *Practice) UnmarshalJSON(data []byte) error { return strict.Decode(data, p) }
