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
	pair, err := m.duelists([2]int{a, b}, false)
	if err != nil {
		return m, err
	}
	next := m.clone()
	for _, i := range pair {
		next.Combatants[i].Aside = true
		next.release(next.Combatants[i].ID)
	}
	return next, nil
}

// Rejoin brings two duelists back with their wounds. One who yielded has Fled. If both
// are Up, they are engaged with each other.
func (m Melee) Rejoin(d ruleset.Duelists) (Melee, error) {
	pair, err := m.duelists(d.IDs, true)
	if err != nil {
		return m, err
	}
	back, _, err := fight.Return(d)
	if err != nil {
		return m, err
	}
	next := m.clone()
	for seat, i := range pair {
		next.Combatants[i].Fighter.Character = back[seat]
		next.Combatants[i].Aside = false
	}
	if back[0].Status == ruleset.Up && back[1].Status == ruleset.Up {
		return next.Engage(d.IDs[0], d.IDs[1])
	}
	return next, nil
}

// duelists finds two enemies who can step aside or, if aside is set, who have.
func (m Melee) duelists(ids [2]int, aside bool) (pair [2]int, err error) {
	x, err := m.index()
	if err != nil {
		return pair, err
	}
	var members [2]ruleset.Member
	var are [2]bool
	for seat, id := range ids {
		pair[seat], err = x.ids.Find(id)
		if err != nil {
			return pair, err
		}
		c := &m.Combatants[pair[seat]]
		members[seat] = c.member()
		are[seat] = c.Aside
	}
	return pair, fight.Duel(members, are, aside)
}

// Affect applies an effect between rounds, such as a trap, to the targets with the
// given ids.
func (r Rules) Affect(roller dice.Roller, m Melee, e ruleset.Effect, targets ...int) (RoundOutcome, error) {
	x, err := m.index()
	if err := cmp.Or(err, r.Validate(), fight.Aims(e, targets)); err != nil {
		return RoundOutcome{}, err
	}
	if err := x.checkTargets(ruleset.ListOf(targets...)); err != nil {
		return RoundOutcome{}, err
	}
	out := RoundOutcome{Next: m.clone()}
	for _, id := range targets {
		f := &out.Next.Combatants[x.ids.Of(id)].Fighter
		target := player{id: id, now: *f}
		impact, err := r.affect(roller, id, &target, e)
		if err != nil {
			return RoundOutcome{}, err
		}
		*f = target.now
		out.Impacts = append(out.Impacts, impact)
	}
	out.Result = out.Next.Result()
	return out, nil
}

// Regroup returns the melee with everyone who is Up and has no opponent engaged to
// the enemy who has the fewest. It leaves out those with the given ids. Use it to
// start a melee, or to bring newcomers into one.
func (m Melee) Regroup(except ...int) (Melee, error) {
	x, err := m.index()
	if err != nil {
		return m, err
	}
	next := m.clone()
	opponents := x.opponentCounts()
	free := func(i int) bool { return m.Combatants[i].present() && !slices.Contains(except, m.Combatants[i].ID) }
	for i := range m.Combatants {
		if !free(i) || opponents[i] > 0 {
			continue
		}
		enemy := -1
		for j := range m.Combatants {
			opposed := m.Combatants[j].Side != m.Combatants[i].Side
			if opposed && free(j) && (enemy < 0 || opponents[j] < opponents[enemy]) {
				enemy = j
			}
		}
		if enemy >= 0 {
			next.Engagements = append(next.Engagements, Engagement{IDs: [2]int{m.Combatants[i].ID, m.Combatants[enemy].ID}})
			opponents[i]++
			opponents[enemy]++
		}
	}
	return next, nil
}
