package fight

import (
	"slices"

	"example.com/riposte/ruleset"
)

// Settle does what the blows so far have left owing to the whole fight. It passes apply each special that is for all of a
// side, with the positions of its bearer and of a target. Then it ends the conditions whose givers have fallen.
// It passes note the record of each such end, and of any Fatigue.
func (r Roster[C]) Settle(apply func(by, on int, e ruleset.Effect) error, note func(ruleset.Impact)) error {
	for i := 0; i < len(r.All); i++ {
		p := r.At(i)
		if p.Specials.IsZero() {
			continue
		}
		paid, owed := p.Owed()
		for _, cost := range Tired(p.ID, &p.Character, &paid) {
			note(cost)
		}
		p.Character = paid
		for _, s := range owed {
			for _, id := range slices.Concat(aims(s, p.Member(), r.Members())...) {
				if err := apply(i, r.Index(id), s.Effect); err != nil {
					return err
				}
			}
		}
		if owed != nil {
			i = -1 // it may have killed another who has the like
		}
	}
	for i := range r.All {
		if !r.At(i).Conditions.IsZero() {
			r.release(r.At(i), note)
		}
	}
	return nil
}

func (r Roster[C]) release(p Place, ended func(ruleset.Impact)) {
	for d := range p.Conditions.All() {
		if !d.UntilFall || d.Nature || Gone(p.Status) {
			continue
		}
		giver := r.Index(d.Other)
		if giver < 0 || r.At(giver).Status != ruleset.Up {
			p.Conditions = ruleset.ListOf(slices.DeleteFunc(slices.Collect(p.Conditions.All()), func(borne ruleset.Condition) bool { return borne == d })...)
			ended(ruleset.Impact{Effect: ruleset.Effect{Name: d.Name}, On: p.ID, Name: p.Name, Aged: true, Ended: []string{d.Name}, Status: p.Status})
		}
	}
}
