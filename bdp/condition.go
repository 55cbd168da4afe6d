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

func (f *Fighter) count(c Condition) int { return f.countOf(string(c), string(c)) }

func (f *Fighter) setCount(c Condition, n int) {
	f.bear(ruleset.Condition{Name: string(c), Rule: string(c), Count: n})
}

func (f *Fighter) countOf(name, rule string) int {
	for d := range f.Conditions.All() {
		if d.Rule == rule && d.Name == name {
			return max(1, d.Count)
		}
	}
	return 0
}

// bear puts a condition in place of any with its name and rule. With a Count of 0, it only ends those.
func (f *Fighter) bear(d ruleset.Condition) {
	all := slices.DeleteFunc(slices.Collect(f.Conditions.All()), func(old ruleset.Condition) bool {
		return old.Rule == d.Rule && old.Name == d.Name
	})
	if d.Count > 0 {
		all = append(all, d)
	}
	f.Conditions = ruleset.ListOf(all...)
}

// inflict gives the fighter at i a condition, unless a trait makes them immune, and reports whether it has.
func (s *scene) inflict(i int, c Condition) bool {
	for t := range s.traitsOf(i) {
		if t.Immune == c {
			s.acted = append(s.acted, s.contextOf(i, t))
			return false
		}
	}
	s.fighter(i).give(c)
	return true
}
