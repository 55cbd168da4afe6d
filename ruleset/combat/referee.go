package combat

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Affect applies an effect between turns, such as a trap, to the targets with the
// given ids. Any morale saves follow.
func (r Rules) Affect(roller dice.Roller, f Fight, e ruleset.Effect, targets ...int) (Outcome, error) {
	t, err := r.start(roller, f)
	if err != nil {
		return Outcome{}, err
	}
	return t.finish(t.trap(e, targets))
}

func (t *turn) trap(e ruleset.Effect, targets []int) error {
	before := t.muster()
	err := t.roster().Affect(e, targets, func(i int) error { return t.affect(nil, &t.Combatants[i], e) })
	if err == nil {
		err = t.settle()
	}
	if err != nil {
		return err
	}
	return t.morale(before)
}

// Join adds a combatant.
func (f Fight) Join(c Combatant) (Fight, error) {
	next := f
	next.Combatants = append(slices.Clip(f.Combatants), c)
	return fight.Checked(f, next, nil)
}

// Leave removes a combatant for good, though they still count for morale. For a duel, use
// [Fight.StepAside].
func (f Fight) Leave(id int) (next Fight, err error) {
	next = f
	next.Combatants, err = f.roster().Without(id, &next.Removed)
	return fight.Checked(f, next, err)
}

// StepAside takes two enemies out of the fight for a duel, by any ruleset. They still
// count for their sides, but take no turn and cannot be targeted.
func (f Fight) StepAside(a, b int) (Fight, error) {
	next := f.clone()
	return fight.Checked(f, next, next.roster().StepAside(a, b))
}

// Rejoin brings two duelists back with their wounds. One who yielded has Fled. A
// fall or a yield is a casualty, and any morale saves are made now.
func (r Rules) Rejoin(roller dice.Roller, f Fight, d ruleset.Duelists) (Outcome, error) {
	t, err := r.start(roller, f)
	if err != nil {
		return Outcome{}, err
	}
	before := t.muster()
	err = t.roster().Rejoin(d, func(at int) error {
		back := &t.Combatants[at].Fighter
		t.Combatants[at].Holds = 0
		t.out.Returned = append(t.out.Returned, Returned{Who: back.ID, Status: back.Status})
		return nil
	})
	if err != nil {
		return Outcome{}, err
	}
	return t.finish(t.morale(before))
}
