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
	if !target.Specials.IsZero() || slices.ContainsFunc(attackers, Fighter.changesByAttacking) {
		out.Attackers = slices.Clone(attackers)
		attackers = out.Attackers
	}
	var best swing
	for i := range attackers {
		if err := r.swing(roller, i, &attackers[i], *fight.InHand((*ruleset.Fighter)(&attackers[i])), &out.Target, &best, &out.Blow); err != nil {
			return AttackOutcome{}, err
		}
	}
	for i := range out.Attackers {
		fight.SpendPower(&out.Attackers[i].Character)
		out.Attackers[i].Wear(fight.InHand((*ruleset.Fighter)(&out.Attackers[i])))
	}
	striker := attackers[best.by]
	if err := r.land(roller, &striker, &best.weapon, &out.Target, true, &out.Blow); err != nil {
		return AttackOutcome{}, err
	}
	if out.Attackers != nil {
		out.Attackers[best.by] = striker
	}
	return out, nil
}

func (f Fighter) changesByAttacking() bool {
	return f.NextImpaired || f.NextEnhanced || !f.Specials.IsZero() || f.Weapon.Uses.Max > 0
}

func (r *Rules) checkAttack(roller dice.Roller, target *Fighter, attackers []Fighter) error {
	if len(attackers) == 0 {
		return fmt.Errorf("%w: no one attacks", ruleset.ErrChoice)
	}
	targetFault := target.ready()
	if fight.Helpless(target.Status) {
		targetFault = target.Validate()
	}
	if err := cmp.Or(r.check(roller), tooMany(len(attackers)), targetFault); err != nil {
		return err
	}
	for i := range attackers {
		if err := cmp.Or(attackers[i].ready(), fight.Busy(&attackers[i].Character)); err != nil {
			return err
		}
	}
	return nil
}

// A swing is the highest roll so far.
type swing struct {
	weapon ruleset.Weapon
	by     int // the attacker's position
}

// swing adds the roll of the attacker at a position to a blow.
func (r *Rules) swing(roller dice.Roller, at int, by *Fighter, w ruleset.Weapon, on *Fighter, best *swing, b *Blow) error {
	scale := fight.ScaleOf(by.Detachment, on.Detachment, w.Blast)
	attacker := by.Character // a copy, since a Blast has one power for all of its rolls

	power, harmless := fight.Power(&attacker, &on.Character, w, scale.Impaired, scale.Enhanced)
	if harmless {
		b.Harmless = append(b.Harmless, by.ID)
		return nil
	}
	pool := power.Replace(w.Pool())
	if r.EnhancedJoins {
		pool = power.Join(w.Pool())
	}
	thrown, err := pool.Highest(roller, dice.Label{Who: by.ID, For: "damage"})
	if err != nil {
		return err
	}
	roll := Roll{By: by.ID, Name: by.Name, Weapon: w.Name, Power: power, Roll: thrown}
	if thrown.Value > b.Roll.Roll.Value {
		roll, b.Roll = b.Roll, roll
		*best = swing{w, at}
	}
	if roll.Roll.Value > 0 {
		b.Others = append(b.Others, roll)
	}
	return nil
}

// land takes the highest roll through Armor, HP, STR and Critical Damage, and applies what follows.
func (r *Rules) land(roller dice.Roller, by *Fighter, w *ruleset.Weapon, on *Fighter, alone bool, b *Blow) (err error) {
	b.On = on.ID
	if b.Roll.Roll.Value == 0 {
		return nil
	}
	d := r.damageTo(on)
	d.Roll = fight.Modified(b.Roll.Roll.Value, w.Modifier)
	d.Ability = w.Hurts
	d.Down = true
	if w.IgnoresArmor {
		d.Armor = 0
	}
	b.Modifier = w.Modifier
	b.Armor = d.Armor
	b.SlotsFull = d.Direct
	on.Character, b.Harm, err = on.Take(roller, on.ID, d)
	if err != nil {
		return err
	}
	r.critical(on, &b.Harm)
	if !fight.Sequels(&by.Character, &on.Character, &b.Harm) {
		return nil
	}
	blow := fight.Blow{By: &by.Character, On: &on.Character, ByID: by.ID, OnID: on.ID, Melee: w.Is("melee"), Laden: by.Whole().FreeSlots() == 0, Alone: alone}
	return blow.Follow(&b.Harm, r.apply(roller, *on, *by))
}

// apply returns how an effect meets any of some fighters.
func (r Rules) apply(roller dice.Roller, fighters ...Fighter) fight.Apply {
	return func(c ruleset.Character, by, on int, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error) {
		f := fighters[slices.IndexFunc(fighters, func(f Fighter) bool { return f.ID == on })]
		f.Character = c
		next, impact, err := fight.Resolve(roller, e, by, on, c, r.damageTo(&f))
		f.Character = next
		r.critical(&f, &impact.Harm)
		impact.Status = f.Status
		return f.Character, impact, err
	}
}
