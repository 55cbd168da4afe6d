package fight

import (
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

// Muster counts both sides, by seat, with those who have been removed.
func (r Roster[C]) Muster(removed [2]ruleset.Removed) (sides [2]Headcount) {
	for seat, gone := range removed {
		sides[seat] = Headcount{Size: gone.Fallen + gone.Others, casualties: gone.Fallen}
	}
	for i := range r.All {
		p := r.At(i)
		sides[p.Side.Seat()].count(p)
	}
	return sides
}

// count adds a member. One who has Fled is a casualty only if they were beaten: a
// duelist who yielded, or a routed detachment.
func (h *Headcount) count(p Place) {
	h.Size++
	switch {
	case p.Status == ruleset.Up:
		h.Up++
		h.guarded = h.guarded || p.HP.Now > 0
	case p.Status != ruleset.Fled || p.Beaten != nil && *p.Beaten:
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
func (r Roster[C]) Rout(side dice.Side, save func(at int) (passed bool, err error), follow func(at int)) error {
	leader := -1
	var shakable []int
	for at := range r.All {
		p := r.At(at)
		present := p.Side == side && !*p.Aside && p.Status == ruleset.Up
		if present && p.Leader && p.NPC && leader < 0 {
			leader = at
		}
		if present && Shakable(&p.Character, p.Fearless) {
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
			r.At(at).Status = ruleset.Fled
		}
	}
	if leader < 0 || r.At(leader).Status != ruleset.Fled {
		return nil
	}
	for _, at := range shakable {
		if at != leader {
			r.At(at).Status = ruleset.Fled
			follow(at)
		}
	}
	return nil
}
