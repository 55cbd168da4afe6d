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
	return x.outcome(x.trap(effect, targets))
}

func (x *round) trap(effect ruleset.Effect, targets []int) error {
	before := x.muster()
	cast := &Cast{Effect: effect}
	x.log.add(Incident{Cast: cast})
	err := x.roster().Affect(effect, targets, func(i int) error {
		affected, err := x.affect(i, i, effect, delivery{})
		if err == nil {
			cast.Targets = append(cast.Targets, affected)
		}
		return err
	})
	if err != nil {
		return err
	}
	return x.aftermath(before)
}

// StepAside takes two enemies out of the encounter for a duel, by any ruleset. They
// still count for their sides, but take no turn and cannot be targeted.
func (e Encounter) StepAside(a, b int) (Encounter, error) {
	next := e.clone()
	return fight.Checked(e, next, next.roster().StepAside(a, b))
}

// Rejoin brings two duelists back with their wounds. One who yielded has Fled. A
// fall or a yield is a casualty, and any morale saves are made now.
func (r Rules) Rejoin(roller dice.Roller, e Encounter, d ruleset.Duelists) (RoundOutcome, error) {
	x, err := r.begin(roller, e)
	if err != nil {
		return RoundOutcome{}, err
	}
	before := x.muster()
	err = x.roster().Rejoin(d, func(at int) (err error) {
		f := x.fighter(at)
		*f, _, err = r.From(*f.shared())
		x.log.add(Incident{Returned: &Particulars{Who: f.who(), Status: f.Status}})
		return err
	})
	if err == nil {
		err = x.aftermath(before)
	}
	return x.outcome(err)
}
