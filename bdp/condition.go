package bdp

import (
	"slices"

	"example.com/riposte/ruleset"
)

// A Condition names one that this game has a rule for. A fighter bears it among their Conditions, where it is shown
// and cured like any other, and ends with the fight.
type Condition string

// The conditions.
const (
	Bleeding Condition = "Bleeding" // loses d4 STR for each such wound when their turn starts
	Shocked  Condition = "Shocked"  // loses their next turn, and can still react
	Reeling  Condition = "Reeling"  // fails their next DEX save, if it comes before the end of the next round
	Tripped  Condition = "Tripped"  // the next attack on them is Enhanced
	Disarmed Condition = "Disarmed" // their weapons lie on the ground
	Unloaded Condition = "Unloaded" // they have shot a weapon that Loads
	Drawn    Condition = "Drawn"    // they have drawn a weapon that Draws
	Pinned   Condition = "Pinned"   // they take no step, and cannot retreat
	Invoking Condition = "Invoking" // they have declared a miracle, and have no reaction in this round
)

// Has reports whether the fighter has a condition.
func (f Fighter) Has(c Condition) bool { return f.has(c) }

// With returns the fighter with a condition. With Bleeding, that is one more wound.
func (f Fighter) With(c Condition) Fighter {
	f.give(c)
	return f
}

func (f *Fighter) has(c Condition) bool { return !f.Conditions.IsZero() && f.count(c) > 0 }

func (f *Fighter) give(c Condition) {
	switch c {
	case Bleeding:
		f.setCount(c, f.count(c)+1)
	case Reeling:
		f.setCount(c, 2) // the end of this round, and of the next
	default:
		f.setCount(c, 1)
	}
}

// end ends a condition, and reports whether the fighter had it.
func (f *Fighter) end(c Condition) bool {
	had := f.has(c)
	if had {
		f.setCount(c, 0)
	}
	return had
}

func (c Condition) is(d ruleset.Condition) bool { return d.Rule == string(c) && d.Name == string(c) }

func (f *Fighter) count(c Condition) int {
	for d := range f.Conditions.All() {
		if c.is(d) {
			return max(1, d.Count)
		}
	}
	return 0
}

func (f *Fighter) setCount(c Condition, n int) {
	f.drop(c.is)
	if n > 0 {
		f.Conditions = f.Conditions.With(ruleset.Condition{Name: string(c), Rule: string(c), Count: n})
	}
}

// drop ends the first condition that passes a test, and returns it.
func (f *Fighter) drop(test func(ruleset.Condition) bool) (d ruleset.Condition, had bool) {
	all := slices.Collect(f.Conditions.All())
	at := slices.IndexFunc(all, test)
	if at >= 0 {
		d = all[at]
		f.Conditions = ruleset.ListOf(slices.Delete(all, at, at+1)...)
	}
	return d, at >= 0
}

// inflict gives the fighter at i a condition, unless they are immune, and reports whether it has.
func (s *scene) inflict(i int, c Condition) bool {
	f := s.fighter(i)
	if s.callOn(i, func(t *Trait) bool { return t.Immune == c }) || f.Resists(ruleset.Effect{Name: string(c)}) {
		return false
	}
	f.give(c)
	return true
}
