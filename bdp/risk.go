package bdp

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
)

// A Risk is what the attacks of one moment are likely to do to a target who makes a
// response. It is exact, to the precision of a float64.
type Risk struct {
	Response Response `json:"response"`
	Fall     float64  `json:"fall"`   // the chance to end up out of the fight
	Damage   float64  `json:"damage"` // the mean, after Armor
}

// Risks returns the risk of each legal response to the strikes of one moment, in the
// order of [Rules.Reactions]. It looks no further than those attacks and the
// target's own Fight Back, and so not at Bleed, bonus attacks or the cost of Fatigue.
func (r Rules) Risks(target Fighter, strikes ...Strike) ([]Risk, error) {
	if err := r.checkAttack(dice.NewScript(), &target, strikes); err != nil {
		return nil, err
	}
	var risks []Risk
	f := forecast{walker: walk.Walker{ByReading: true}}
	for _, option := range r.Reactions(target, strikes...) {
		if !option.Legal {
			continue
		}
		f.attack = r.attackOf(nil, target, strikes)
		risk, err := f.risk(option.Choice)
		if err != nil {
			return nil, err
		}
		risks = append(risks, risk)
	}
	return risks, nil
}

// A forecast follows an attack with every reading of the dice, a part at a time. Courses that have come to the same
// point are merged, so the work grows with the attackers and not with their product.
type forecast struct {
	*attack
	walker  walk.Walker
	start   []Combatant
	courses []course
	spare   []course // memory for the next
	damage  float64
}

// A course is one way that an attack may have gone so far, with the two fighters on whom the rest of it can depend.
type course struct {
	progress
	target, rival Combatant
	chance        float64
}

func (f *forecast) risk(response Response) (Risk, error) {
	f.response = response
	f.roller = &f.walker
	f.tripped = f.fighter(f.target).has(Tripped)
	f.start = slices.Clone(f.cast)
	f.damage = 0
	f.courses = append(f.courses[:0], f.course(1))
	err := f.follow(f.parry)
	for i := range f.strikes {
		err = cmp.Or(err, f.follow(func() error { return f.swing(i) }))
	}
	err = cmp.Or(err, f.follow(f.strike), f.follow(f.fightBack))
	risk := Risk{Response: response, Damage: f.damage}
	for _, c := range f.courses {
		if !c.target.Fighter.up() {
			risk.Fall += c.chance
		}
	}
	return risk, err
}

func (f *forecast) course(chance float64) course {
	return course{f.progress, f.cast[f.target], f.cast[f.against().by], chance}
}

// follow takes each course through the next part of the attack.
func (f *forecast) follow(part func() error) error {
	next := f.spare[:0]
	alike := map[[4]int][]int{} // by a rough key, which is far cheaper to hash
	for _, from := range f.courses {
		for more := true; more; more = f.walker.Next() {
			copy(f.cast, f.start)
			f.progress = from.progress
			f.cast[f.target] = from.target
			f.cast[f.against().by] = from.rival
			f.taken = 0
			f.record.Others = f.record.Others[:0]
			if err := cmp.Or(part(), f.walker.Err()); err != nil {
				return err
			}
			to := f.course(from.chance * f.walker.Chance())
			f.damage += to.chance * float64(f.taken)
			key := [...]int{to.highest.value, to.target.Fighter.HP.Now, to.target.Fighter.STR.Now, to.rival.Fighter.HP.Now + to.rival.Fighter.STR.Now}
			at := slices.IndexFunc(alike[key], func(i int) bool {
				return next[i].progress == to.progress && next[i].target == to.target && next[i].rival == to.rival
			})
			if at >= 0 {
				next[alike[key][at]].chance += to.chance
				continue
			}
			alike[key] = append(alike[key], len(next))
			next = append(next, to)
		}
	}
	f.spare = f.courses
	f.courses = next
	return nil
}
