package combat

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// muster counts both sides, by seat.
func (t *turn) muster() [2]fight.Headcount { return t.roster().Muster(t.Removed) }

// morale makes the saves that have come due: once for a side, however many reasons
// there are.
func (t *turn) morale(before [2]fight.Headcount) error {
	now := t.muster()
	for seat, is := range now {
		due := fight.MoraleDue(before[seat], is, is.Size == 1)
		if !due || t.rules.NoMorale || t.Result().Over() {
			continue
		}
		if err := t.rout(dice.SideOf(seat)); err != nil {
			return err
		}
	}
	return nil
}

func (t *turn) rout(side dice.Side) error {
	save := func(i int) (bool, error) { return t.save(&t.Combatants[i], forMorale, ruleset.WIL, "morale") }
	follow := func(i int) {
		t.out.Saves = append(t.out.Saves, Save{For: forMorale, Who: t.Combatants[i].Fighter.ID, Flees: true})
	}
	return t.roster().Rout(side, save, follow)
}
