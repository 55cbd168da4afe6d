package combat

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Attack resolves an attack by any number of fighters on one target. Each rolls
// their Weapon, in order, and the highest roll lands: of equal ones, the first. Then
// the target makes any Critical Damage save.
func (r Rules) Attack(roller dice.Roller, target Fighter, attackers ...Fighter) (AttackOutcome, error) {
	if err := r.checkAttack(roller, &target, attackers); err != nil {
		return AttackOutcome{}, err
	}
	out := AttackOutcome{Target: target}
	var best swing
	for i := range attackers {
		by := &attackers[i]
		if err := r.swing(roller, by, by.Weapon, &out.Target, &best, &out.Blow); err != nil {
			return AttackOutcome{}, err
		}
	}
	if err := r.land(roller, &best, &out.Target, &out.Blow); err != nil {
		return AttackOutcome{}, err
	}
	if slices.ContainsFunc(attackers, func(f Fighter) bool { return f.NextImpaired || f.NextEnhanced }) {
		out.Attackers = slices.Clone(attackers)
		for i := range out.Attackers {
			fight.SpendPower(&out.Attackers[i].Character, false, false)
		}
	}
	return out, nil
}

func (r *Rules) checkAttack(roller dice.Roller, target *Fighter, attackers []Fighter) error {
	if len(attackers) == 0 {
		return fmt.Errorf("%w: no one attacks", ruleset.ErrChoice)
	}
	if err := cmp.Or(r.check(roller), tooMany(len(attackers)), target.ready()); err != nil {
		return err
	}
	for i := range attackers {
		if err := attackers[i].ready(); err != nil {
			return err
		}
	}
	return nil
}

// A swing is what the highest roll so far brings with it.
type swing struct {
	weapon     Weapon
	onCritical ruleset.List[ruleset.Effect]
}

// swing adds one attacker's roll to a blow.
func (r *Rules) swing(roller dice.Roller, by *Fighter, w Weapon, on *Fighter, best *swing, b *Blow) error {
	scale := fight.ScaleOf(by.Detachment, on.Detachment, w.Blast)
	attacker := by.Character // a copy, since a Blast has one power for all of its rolls
	power := fight.SpendPower(&attacker, scale.Impaired, scale.Enhanced)
	pool := power.Replace(w.plain().Pool())
	if r.EnhancedJoins {
		pool = power.Join(w.plain().Pool())
	}
	thrown, err := pool.Highest(roller, dice.Label{Who: by.ID, For: "damage"})
	if err != nil {
		return err
	}
	roll := Roll{By: by.ID, Name: by.Name, Weapon: w.Name, Power: power, Roll: thrown}
	if thrown.Value > b.Roll.Roll.Value {
		roll, b.Roll = b.Roll, roll
		*best = swing{w, by.OnCritical}
	}
	if roll.Roll.Value > 0 {
		b.Others = append(b.Others, roll)
	}
	return nil
}

// land takes the highest roll through Armor, HP, STR and Critical Damage.
func (r *Rules) land(roller dice.Roller, best *swing, on *Fighter, b *Blow) (err error) {
	d := r.damageTo(on)
	d.Roll = fight.Modified(b.Roll.Roll.Value, best.weapon.Modifier)
	d.Ability = best.weapon.Hurts
	if best.weapon.IgnoresArmor {
		d.Armor = 0
	}
	b.On = on.ID
	b.Modifier = best.weapon.Modifier
	b.Armor = d.Armor
	on.Character, b.Harm, err = on.Take(roller, on.ID, d)
	if err != nil || !b.Harm.Critical {
		return err
	}
	r.critical(on, &b.Harm)
	return fight.FollowCritical(roller, b.Roll.By, on.ID, best.onCritical, &on.Character, &b.Harm)
}
