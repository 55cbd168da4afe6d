package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Affect applies an effect between rounds, such as a trap, to the targets with the
// given ids. Any morale saves follow.
func (r Rules) Affect(roller dice.Roller, e Encounter, effect ruleset.Effect, targets ...int) (RoundOutcome, error) {
	x, err := r.begin(roller, e)
	if err != nil {
		return RoundOutcome{}, err
	}
	return x.outcome(x.trap(roller, effect, targets))
}

func (x *round) trap(roller dice.Roller, effect ruleset.Effect, targets []int) error {
	if err := x.checkEffect(effect, targets); err != nil {
		return err
	}
	x.before = x.muster()
	cast := &Cast{Effect: effect}
	x.log.add(Event{Cast: cast})
	for _, id := range targets {
		affected, err := x.rules.affect(roller, id, &x.cast[x.ids.Of(id)], effect, NoGear)
		if err != nil {
			return err
		}
		cast.Targets = append(cast.Targets, affected)
	}
	return x.morale(roller)
}

// StepAside takes two enemies out of the encounter for a duel, by any ruleset. They
// still count for their sides, but take no turn and cannot be targeted.
func (e Encounter) StepAside(a, b int) (Encounter, error) {
	f, err := e.field()
	if err != nil {
		return e, err
	}
	pair, err := f.duelists([2]int{a, b}, false)
	if err != nil {
		return e, err
	}
	return e.change(func(next *Encounter) {
		for _, i := range pair {
			next.Combatants[i].Aside = true
		}
	})
}

// Rejoin brings two duelists back with their wounds. One who yielded has Fled. A
// fall or a yield is a casualty, and any morale saves are made now.
func (r Rules) Rejoin(roller dice.Roller, e Encounter, d ruleset.Duelists) (RoundOutcome, error) {
	x, err := r.begin(roller, e)
	if err != nil {
		return RoundOutcome{}, err
	}
	return x.outcome(x.rejoin(roller, d))
}

func (x *round) rejoin(roller dice.Roller, d ruleset.Duelists) error {
	pair, err := x.duelists(d.IDs, true)
	if err != nil {
		return err
	}
	back, yielded, err := fight.Return(d)
	if err != nil {
		return err
	}
	x.before = x.muster()
	for seat, i := range pair {
		c := &x.cast[i]
		c.Fighter.Character = back[seat]
		c.Aside = false
		c.Beaten = yielded[seat]
		if err := c.Fighter.validate(); err != nil {
			return err
		}
		x.log.add(Event{Returned: &Returned{c.Fighter.who(), c.Fighter.Status}})
	}
	return x.morale(roller)
}

// duelists finds two enemies who can step aside or, if aside is set, who have.
func (f *field) duelists(ids [2]int, aside bool) (pair [2]int, err error) {
	pair[0], pair[1], err = f.enemies(ids[0], ids[1])
	if err != nil {
		return pair, err
	}
	a, b := &f.cast[pair[0]], &f.cast[pair[1]]
	return pair, fight.Duel([2]ruleset.Member{a.member(), b.member()}, [2]bool{a.Aside, b.Aside}, aside)
}
