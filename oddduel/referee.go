package oddduel

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Disengage parts two combatants by the referee's word, with no Dodge.
func (m Melee) Disengage(a, b int) (Melee, error) {
	x, err := m.index()
	if err != nil {
		return m, err
	}
	at, err := x.engaged(a, b)
	if err != nil {
		return m, err
	}
	return Melee{m.Combatants, slices.Delete(slices.Clone(m.Engagements), at, at+1)}, nil
}

// StepAside takes two enemies out of the melee for a duel, by any ruleset. Their
// engagements end. They still count for their sides, but play no card and cannot be
// engaged.
func (m Melee) StepAside(a, b int) (Melee, error) {
	next := m.clone()
	next.release(a)
	next.release(b)
	return fight.Checked(m, next, next.roster().StepAside(a, b))
}

// Rejoin brings two duelists back with their wounds. One who yielded has Fled. If both
// are Up, they are engaged with each other.
func (m Melee) Rejoin(d ruleset.Duelists) (Melee, error) {
	next := m.clone()
	err := next.roster().Rejoin(d, func(int) error { return nil })
	again := Engagement{IDs: [2]int{d.Fighters[0].ID, d.Fighters[1].ID}}
	if next.counts(again) {
		next.Engagements = append(next.Engagements, again)
	}
	return fight.Checked(m, next, err)
}

// Affect applies an effect between rounds, such as a trap, to the targets with the
// given ids.
func (r Rules) Affect(roller dice.Roller, m Melee, e ruleset.Effect, targets ...int) (RoundOutcome, error) {
	out, err := r.trap(roller, m, e, targets)
	if err != nil {
		return RoundOutcome{}, err
	}
	return out, nil
}

// trap applies the referee's effect. If the dice stop it, the outcome is as things stand.
func (r Rules) trap(roller dice.Roller, m Melee, e ruleset.Effect, targets []int) (RoundOutcome, error) {
	out := RoundOutcome{Next: m.clone()}
	if err := cmp.Or(m.Validate(), r.Validate()); err != nil {
		return out, err
	}
	err := out.Next.roster().Affect(e, targets, func(i int) error {
		p := &out.Next.Combatants[i].Fighter
		next, impact, err := effectRules{rules: r, roller: roller}.apply(p.Character, p.ID, p.ID, e)
		if err == nil {
			p.Character = next
			out.Impacts = append(out.Impacts, impact)
		}
		return err
	})
	if err == nil {
		err = r.settle(roller, out.Next, &out.Impacts)
	}
	out.Result = out.Next.Result()
	return out, err
}

// settle changes a melee by what is owing to all of it, and adds that to a record.
func (r *Rules) settle(roller dice.Roller, m Melee, record *[]ruleset.Impact) error {
	note := func(impact ruleset.Impact) { *record = append(*record, impact) }
	return m.roster().Settle(func(by, on int, e ruleset.Effect) error {
		f := &m.Combatants[on].Fighter
		next, impact, err := effectRules{rules: *r, roller: roller}.apply(f.Character, m.Combatants[by].Fighter.ID, f.ID, e)
		if err == nil {
			f.Character = next
			note(impact)
		}
		return err
	}, note)
}

// Regroup returns the melee with everyone who is Up and has no opponent engaged to
// the enemy who has the fewest. It leaves out those with the given ids. Use it to
// start a melee, or to bring newcomers into one.
func (m Melee) Regroup(except ...int) (Melee, error) {
	x, err := m.index()
	if err != nil {
		return m, err
	}
	x.Melee = m.clone()
	return x.regroup(except), nil
}

// regroup is Regroup, in the memory of the melee.
func (x *index) regroup(except []int) Melee {
	m := x.Melee
	opponents := x.opponentCounts()
	free := func(i int) bool {
		return m.Combatants[i].present() && !slices.Contains(except, m.Combatants[i].Fighter.ID)
	}
	for i := range m.Combatants {
		if !free(i) || opponents[i] > 0 {
			continue
		}
		enemy := -1
		for j := range m.Combatants {
			opposed := m.Combatants[j].Side != m.Combatants[i].Side
			lessBusy := enemy < 0 || opponents[j] < opponents[enemy]
			if opposed && lessBusy && free(j) {
				enemy = j
			}
		}
		if enemy >= 0 {
			m.Engagements = append(m.Engagements, Engagement{IDs: [2]int{m.Combatants[i].Fighter.ID, m.Combatants[enemy].Fighter.ID}})
			opponents[i]++
			opponents[enemy]++
		}
	}
	return m
}
