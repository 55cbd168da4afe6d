package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

func (x *round) hasMorale() bool { return !x.pair && !x.rules.NoMorale }

// muster counts both sides, by seat.
func (x *round) muster() (sides [2]fight.Headcount) {
	if !x.hasMorale() {
		return sides
	}
	return x.roster().Muster(x.removed)
}

// aftermath is what follows any harm: the specials that are for a whole side, the end of conditions whose givers have
// fallen, and morale.
func (x *round) aftermath(before [2]fight.Headcount) error {
	befall := func(by, on int, e ruleset.Effect) error {
		a, err := x.affect(by, on, e, delivery{})
		if err == nil {
			x.log.affected(a)
		}
		return err
	}
	ended := func(impact ruleset.Impact) { x.log.affected(Affected{Impact: impact}) }
	if x.anyBorne() {
		if err := x.roster().Settle(befall, ended); err != nil {
			return err
		}
	}
	return x.morale(before)
}

// anyBorne reports whether anyone has a condition or a special.
func (x *round) anyBorne() bool {
	for i := range x.cast {
		f := x.fighter(i)
		if !f.Conditions.IsZero() || !f.Specials.IsZero() {
			return true
		}
	}
	return false
}

// morale makes the saves that have come due since the sides were counted: one round of them for a
// side, however many reasons there are.
func (x *round) morale(before [2]fight.Headcount) error {
	shaken := x.shaken
	x.shaken = [2]bool{}
	if !x.hasMorale() {
		return nil
	}
	for seat, is := range x.muster() {
		was := before[seat]
		due := shaken[seat] || fight.MoraleDue(was, is, was.Up == 1)
		if !due || x.over() {
			continue
		}
		if err := x.rout(dice.SideOf(seat)); err != nil {
			return err
		}
	}
	return nil
}

func (x *round) rout(side dice.Side) error {
	save := func(i int) (bool, error) {
		out, err := x.moraleSave(i)
		if err == nil {
			x.log.save(out)
		}
		return out.Passed, err
	}
	follow := func(i int) { x.log.add(Incident{Follows: kept(x.fighter(i).who())}) }
	return x.roster().Rout(side, save, follow)
}
