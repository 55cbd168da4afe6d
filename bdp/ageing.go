package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// beginAgeing ends the round, after the ageing of any conditions that are due.
func (x *round) beginAgeing() {
	for i := range x.cast {
		f := x.fighter(i)
		f.Reeling = max(f.Reeling, 1) - 1
	}
	x.actor = -1
	x.nextToAge()
	if x.stage == ageing {
		x.before = x.muster()
	}
}

// nextToAge moves on to the next combatant who has a condition that is due.
func (x *round) nextToAge() {
	for x.actor++; x.actor < len(x.cast); x.actor++ {
		if x.fighter(x.actor).due() && !x.over() {
			x.stage = ageing
			return
		}
	}
	x.actor = 0
	x.stage = roundOver
}

// due reports whether any of the fighter's conditions ages at the end of this round.
func (f *Fighter) due() bool {
	for d := range f.Conditions.All() {
		if d.Due {
			return true
		}
	}
	return false
}

// age ends one combatant's turn. After the last come any morale saves.
func (x *round) age(roller dice.Roller) error {
	c := x.cast[x.actor]
	id := c.Fighter.ID
	var befallen []Affected
	next, impacts, err := c.Fighter.EndTurn(roller, id, !x.alone, func(bearer ruleset.Character, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error) {
		c.Fighter.Character = bearer
		a, err := x.rules.affect(roller, id, &c, e, NoGear)
		befallen = append(befallen, a)
		return c.Fighter.Character, a.Impact, err
	})
	if err != nil {
		return err
	}
	c.Fighter.Character = next
	x.cast[x.actor] = c
	for _, impact := range impacts {
		var a Affected
		if !impact.Aged {
			a = befallen[0]
			befallen = befallen[1:]
		}
		a.Impact = impact
		x.log.add(Incident{Cast: &Cast{Effect: impact.Effect, Targets: []Affected{a}}})
	}
	x.nextToAge()
	if x.stage == ageing || x.alone {
		return nil
	}
	return x.morale(roller)
}
