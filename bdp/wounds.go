package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/ruleset"
)

// Wounds counts a fighter's wounds. Each fills a slot.
type Wounds struct {
	Light     uint8 `json:"light,omitzero"`
	Severe    uint8 `json:"severe,omitzero"`
	Permanent uint8 `json:"permanent,omitzero"`
}

func (w *Wounds) count() int { return int(w.Light) + int(w.Severe) + int(w.Permanent) }

func (w *Wounds) of(s Severity) *uint8 {
	return [...]*uint8{Light: &w.Light, Severe: &w.Severe, Permanent: &w.Permanent}[s]
}

// Severity is how bad a wound is. The zero value is not one.
type Severity uint8

// The severities.
const (
	Light     Severity = iota + 1 // "light"
	Severe                        // "severe"
	Permanent                     // "permanent"
)

// Wound returns the fighter with a wound in a new slot. A permanent one costs 1
// from the given ability, for good; the others ignore it.
func (f Fighter) Wound(s Severity, ability ruleset.Stat) (Fighter, error) {
	if err := cmp.Or(f.Validate(), severityWords.Check(s, ruleset.ErrChoice)); err != nil {
		return f, err
	}
	if f.laden() {
		return f, fmt.Errorf("%w: %q must drop something to take a wound", ErrSlots, f.Name)
	}
	if s == Permanent {
		score, ok := map[ruleset.Stat]*ruleset.Score{ruleset.STR: &f.STR, ruleset.DEX: &f.DEX, ruleset.WIL: &f.WIL}[ability]
		if !ok {
			return f, errAbility(ability)
		}
		// A maximum of 0 would read as a score printed that way, which does not disable.
		*score = ruleset.Score{Now: max(score.Now-1, 0), Max: max(score.Max-1, min(score.Max, 1))}
		f.Character = f.Settle()
	}
	*f.Wounds.of(s)++
	return f, nil
}

// Worsen returns the fighter with a light or a severe wound one step worse, which
// a second wound of the same kind may do in place of taking a slot.
func (f Fighter) Worsen(s Severity, ability ruleset.Stat) (Fighter, error) {
	if s != Light && s != Severe || *f.Wounds.of(s) == 0 {
		return f, fmt.Errorf("%w: %q has no %v wound to worsen", ruleset.ErrChoice, f.Name, s)
	}
	next := f
	*next.Wounds.of(s)--
	next, err := next.Wound(s+1, ability)
	if err != nil {
		return f, err
	}
	return next, nil
}

func isAbility(s ruleset.Stat) bool { return s >= ruleset.STR && s <= ruleset.WIL }

func errAbility(s ruleset.Stat) error {
	return fmt.Errorf("%w: name STR, DEX or WIL, not %v", ruleset.ErrChoice, s)
}

// injure adds an Injury. In a full inventory it takes the place of a Fatigue, or
// else of a piece of gear, or else it is one with those already there.
func (f *Fighter) injure() (droppedGear bool) {
	switch {
	case !f.laden():
	case f.Fatigue > 0:
		f.Fatigue--
	case f.Gear > 0:
		f.Gear--
		droppedGear = true
	default:
		return false
	}
	f.Injuries++
	return droppedGear
}
