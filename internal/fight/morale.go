package fight

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Headcount is how one side stands.
type Headcount struct {
	Size       int
	Up         int
	casualties int
	guarded    bool // someone who is Up has HP
}

// Counts returns the headcounts of two sides, with only those who have been removed.
func Counts(removed [2]ruleset.Removed) (sides [2]Headcount) {
	for seat, r := range removed {
		sides[seat] = Headcount{Size: r.Fallen + r.Others, casualties: r.Fallen}
	}
	return sides
}

// Count adds a member. One who has Fled is a casualty only if they were beaten: a
// duelist who yielded, or a routed detachment.
func (h *Headcount) Count(c *ruleset.Character, beaten bool) {
	h.Size++
	switch {
	case c.Status == ruleset.Up:
		h.Up++
		h.guarded = h.guarded || c.HP.Now > 0
	case c.Status != ruleset.Fled || beaten:
		h.casualties++
	}
}

func (h Headcount) halved() bool { return 2*(h.Size-h.Up) >= h.Size }

// MoraleDue reports whether a side must save for morale: at its first casualty, on
// losing half its number, and, if it is a lone foe, on reaching 0 HP.
func MoraleDue(was, is Headcount, lone bool) bool {
	first := was.casualties == 0 && is.casualties > 0
	half := !was.halved() && is.halved()
	spent := lone && was.guarded && !is.guarded
	return first || half || spent
}

// Shakable reports whether c makes morale saves and follows a leader who flees.
// Player characters do not, nor the fearless, nor a creature printed with 0 WIL.
func Shakable(c *ruleset.Character, fearless bool) bool {
	return c.Status == ruleset.Up && c.NPC && !fearless && c.WIL.Max > 0
}

// Rout makes a side's morale saves. Its leader, if it has one who is Up, saves for all of the
// shakable, who follow if the leader flees. Otherwise each saves for themself. A leader who is
// not shakable holds the side. The functions get positions.
func (f Field) Rout(side dice.Side, save func(at int) (passed bool, err error), follow func(at int)) error {
	present := func(p Place) bool { return p.Side == side && !*p.Aside && p.Character.Status == ruleset.Up }
	leader := slices.IndexFunc(f, func(p Place) bool { return present(p) && p.Leader && p.Character.NPC })
	var shakable []int
	for at, p := range f {
		if present(p) && Shakable(p.Character, p.Fearless) {
			shakable = append(shakable, at)
		}
	}
	for _, at := range shakable {
		if leader >= 0 && at != leader {
			continue
		}
		passed, err := save(at)
		if err != nil {
			return err
		}
		if !passed {
			f[at].Character.Status = ruleset.Fled
		}
	}
	if leader < 0 || f[leader].Character.Status != ruleset.Fled {
		return nil
	}
	for _, at := range shakable {
		if at != leader {
			f[at].Character.Status = ruleset.Fled
			follow(at)
		}
	}
	return nil
}
