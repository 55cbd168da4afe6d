package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/enum"
	"example.com/riposte/ruleset"
)

func (f *Fighter) wounds(s Severity) *uint8 {
	return map[Severity]*uint8{Light: &f.Wounds.Light, Severe: &f.Wounds.Severe, Permanent: &f.Wounds.Permanent}[s]
}

// Severity is how bad a wound is. Each fills a slot.
type Severity string

// The severities.
const (
	Light     Severity = "light"
	Severe    Severity = "severe"
	Permanent Severity = "permanent"
)

// Wound returns the fighter with a wound in a new slot. A permanent one costs 1
// from the given ability, for good; the others ignore it.
func (f Fighter) Wound(s Severity, ability ruleset.Stat) (Fighter, error) {
	if err := cmp.Or(f.Validate(), enum.OneOf(ruleset.ErrChoice, s, Light, Severe, Permanent)); err != nil {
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
	*f.wounds(s)++
	return f, nil
}

// Worsen returns the fighter with a light or a severe wound one step worse, which
// a second wound of the same kind may do in place of taking a slot.
func (f Fighter) Worsen(s Severity, ability ruleset.Stat) (Fighter, error) {
	if s != Light && s != Severe || *f.wounds(s) == 0 {
		return f, fmt.Errorf("%w: %q has no %v wound to worsen", ruleset.ErrChoice, f.Name, s)
	}
	next := f
	*next.wounds(s)--
	next, err := next.Wound(map[Severity]Severity{Light: Severe, Severe: Permanent}[s], ability)
	if err != nil {
		return f, err
	}
	return next, nil
}

func isAbility(s ruleset.Stat) bool { return s >= ruleset.STR && s <= ruleset.WIL }

func errAbility(s ruleset.Stat) error {
	return fmt.Errorf("%w: name STR, DEX or WIL, not %v", ruleset.ErrChoice, s)
}

// makeRoom frees a slot for a wound in a full inventory: that of a Fatigue, or else of a piece of gear. With neither,
// the wound is one with those already there.
func (f *Fighter) makeRoom() (room, droppedGear bool) {
	switch {
	case !f.laden():
	case f.Fatigue > 0:
		f.Fatigue--
	case f.Gear > 0:
		f.Gear--
		return true, true
	default:
		return false, false
	}
	return true, false
}

// injure adds an Injury, or else a severe wound.
func (f *Fighter) injure(severe bool) (droppedGear bool) {
	room, droppedGear := f.makeRoom()
	if room && severe {
		f.Wounds.Severe++
	} else if room {
		f.Injuries++
	}
	return droppedGear
}
