package bdp

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A headcount is how one side stands.
type headcount struct {
	casualties, up int
	guarded        bool // someone who is Up has HP
}

func (x *round) muster() (sides [3]headcount) {
	for i := range x.Combatants {
		switch f, count := x.fighter(i), &sides[x.Combatants[i].Side]; f.Status {
		case ruleset.Up:
			count.up++
			count.guarded = count.guarded || f.HP.Now > 0
		case ruleset.Fled:
		default:
			count.casualties++
		}
	}
	return sides
}

// morale makes the saves that a moment has called for: one round of them for a
// side, however many reasons there are.
func (x *round) morale(before [3]headcount) error {
	now := x.muster()
	for _, side := range [...]dice.Side{dice.First, dice.Second} {
		was, is, size := before[side], now[side], len(x.sides[side])
		due := x.brutal[side] ||
			was.casualties == 0 && is.casualties > 0 ||
			2*was.casualties < size && 2*is.casualties >= size ||
			was.up == 1 && was.guarded && !is.guarded
		x.brutal[side] = false
		if due && x.standing(side.Other()) {
			if err := x.rout(side); err != nil {
				return err
			}
		}
	}
	return nil
}

// rout has the side's leader save for all its NPCs, or else each for themself.
func (x *round) rout(side dice.Side) error {
	npcs := slices.DeleteFunc(slices.Clone(x.sides[side]), func(i int) bool { return !x.fighter(i).up() || !x.fighter(i).NPC })
	savers := npcs
	leader := slices.IndexFunc(npcs, func(i int) bool { return x.Combatants[i].Leader })
	if leader >= 0 {
		savers = npcs[leader : leader+1]
	}
	for _, i := range savers {
		out, err := Morale(x.roller, *x.fighter(i))
		if err != nil {
			return err
		}
		x.fighter(i).Status = out.Status
		x.add(Event{Save: &out})
	}
	if leader < 0 || x.fighter(npcs[leader]).up() {
		return nil
	}
	for _, i := range npcs {
		if f := x.fighter(i); f.up() {
			who := f.who()
			f.Status = ruleset.Fled
			x.add(Event{Follows: &who})
		}
	}
	return nil
}
