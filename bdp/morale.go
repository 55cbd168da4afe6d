package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
)

func (x *round) hasMorale() bool { return !x.alone && !x.rules.NoMorale }

// muster counts both sides, by seat.
func (x *round) muster() (sides [2]fight.Headcount) {
	if !x.hasMorale() {
		return sides
	}
	sides = fight.Counts(x.removed)
	for i := range x.cast {
		c := &x.cast[i]
		sides[c.Side.Seat()].Count(&c.Fighter.Character, c.Beaten)
	}
	return sides
}

// noteMorale notes the side of anyone whom a blow has felled in a way that shakes it.
func (x *round) noteMorale(record *Exchange) {
	if !x.hasMorale() {
		return
	}
	for _, b := range [...]*Blow{&record.Parry, &record.Blow, &record.FightBack} {
		if b.Critical.Brutal || b.Morale {
			x.shaken[x.cast[x.ids.Of(b.On.ID)].Side.Seat()] = true
		}
	}
}

// morale makes the saves that a moment has called for: one round of them for a
// side, however many reasons there are.
func (x *round) morale(roller dice.Roller) error {
	if !x.hasMorale() && !x.mayFlee {
		return nil
	}
	for seat, is := range x.muster() {
		was := x.before[seat]
		due := x.shaken[seat] || fight.MoraleDue(was, is, was.Up == 1)
		if !due || x.over() {
			continue
		}
		if err := x.rout(roller, dice.SideOf(seat)); err != nil {
			return err
		}
	}
	return nil
}

func (x *round) rout(roller dice.Roller, side dice.Side) error {
	save := func(i int) (bool, error) {
		out, err := x.fighter(i).morale(roller)
		if err == nil {
			x.log.save(out)
		}
		return out.Passed, err
	}
	follow := func(i int) { x.log.add(Incident{Follows: kept(x.fighter(i).who())}) }
	return x.places().Rout(side, save, follow)
}

// stepAlone is a step of a round between two. It notes an NPC whom the step takes to 0 HP, since to
// count heads would read both fighters at once.
func (x *round) stepAlone(roller dice.Roller) error {
	at := x.subject()
	if at < 0 || !x.mayFlee {
		return x.step(roller)
	}
	f := x.fighter(at)
	hadHP := f.HP.Now > 0
	ages := x.stage == ageing
	err := x.step(roller)
	x.shaken[at] = f.NPC && f.HP.Now == 0 && (hadHP || x.shaken[at])
	if err == nil && ages && x.stage == roundOver {
		return x.morale(roller)
	}
	return err
}
