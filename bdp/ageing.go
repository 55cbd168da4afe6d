package bdp

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// ageConditions ages those that are due at the end of the round. Any morale saves follow.
func (x *round) ageConditions() error {
	var due []int
	for i := range x.cast {
		f := x.fighter(i)
		if f.has(Reeling) {
			f.setCount(Reeling, f.count(Reeling)-1)
		}
		if f.due() {
			due = append(due, i)
		}
	}
	if due == nil {
		return nil
	}
	before := x.muster()
	if err := each(due, x.age); err != nil {
		return err
	}
	return x.aftermath(before)
}

func (f *Fighter) due() bool {
	for d := range f.Conditions.All() {
		if d.Due {
			return true
		}
	}
	return false
}

// age ages one combatant's conditions, unless the fight has ended.
func (x *round) age(i int) error {
	if x.over() {
		return nil
	}
	f, was := x.fighter(i), x.cast[i]
	var befallen []Affected
	var impacts []ruleset.Impact
	befall := func(bearer ruleset.Character, _, _ int, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error) {
		f.Character = bearer
		a, err := x.affect(i, i, e, delivery{})
		befallen = append(befallen, a)
		return f.Character, a.Impact, err
	}
	if err := fight.EndTurn(x.rollerOf(i), &f.Character, f.ID, !x.pair, &impacts, befall); err != nil {
		x.cast[i] = was
		return err
	}
	for _, impact := range impacts {
		var a Affected
		if !impact.Aged {
			a = befallen[0]
			befallen = befallen[1:]
		}
		a.Impact = impact
		x.log.affected(a)
	}
	return x.settleTraits()
}
