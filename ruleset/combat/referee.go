package combat

import (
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
	if err := fight.Aims(e, targets); err != nil {
		return err
	}
	struck := make([]*Combatant, len(targets))
	for i, id := range targets {
		c, err := t.find(id)
		if err != nil {
			return err
		}
		if err := fight.Reachable(&c.Fighter.Character, c.Aside); err != nil {
			return err
		}
		struck[i] = c
	}
	before := t.muster()
	for _, c := range struck {
		if err := t.affect(nil, c, e); err != nil {
			return err
		}
	}
	return t.morale(before)
}

// StepAside takes two enemies out of the fight for a duel, by any ruleset. They still
// count for their sides, but take no turn and cannot be targeted.
func (f Fight) StepAside(a, b int) (Fight, error) {
	next, err := f.copied()
	if err != nil {
		return f, err
	}
	pair, err := next.duelists([2]int{a, b}, false)
	if err != nil {
		return f, err
	}
	for _, c := range pair {
		c.Aside = true
	}
	return next.Fight, nil
}

// Rejoin brings two duelists back with their wounds. One who yielded has Fled. A
// fall or a yield is a casualty, and any morale saves are made now.
func (r Rules) Rejoin(roller dice.Roller, f Fight, d ruleset.Duelists) (Outcome, error) {
	t, err := r.start(roller, f)
	if err != nil {
		return Outcome{}, err
	}
	return t.finish(t.rejoin(d))
}

func (t *turn) rejoin(d ruleset.Duelists) error {
	pair, err := t.duelists(d.IDs, true)
	if err != nil {
		return err
	}
	back, yielded, err := fight.Return(d)
	if err != nil {
		return err
	}
	before := t.muster()
	for seat, c := range pair {
		c.Fighter.Character = back[seat]
		c.Aside = false
		c.Beaten = yielded[seat]
		t.out.Returned = append(t.out.Returned, Returned{Who: c.Fighter.ID, Status: back[seat].Status})
	}
	return t.morale(before)
}

// duelists finds two enemies who can step aside or, if aside is set, who have.
func (f *field) duelists(ids [2]int, aside bool) (pair [2]*Combatant, err error) {
	for seat, id := range ids {
		pair[seat], err = f.find(id)
		if err != nil {
			return pair, err
		}
	}
	members := [2]ruleset.Member{pair[0].member(), pair[1].member()}
	return pair, fight.Duel(members, [2]bool{pair[0].Aside, pair[1].Aside}, aside)
}
