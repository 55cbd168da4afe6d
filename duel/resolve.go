package duel

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Resolve plays one round, in which seat 0 chose a and seat 1 chose b.
//
// The throws are seat 0's damage pool, seat 1's, and then any Critical Damage
// saves in the same order. A pool is the weapon's dice, then an Enhanced d12,
// then a Feint's Bonus die.
func (r Rules) Resolve(roller dice.Roller, s State, a, b Action) (out Outcome, err error) {
	out.Next = s
	if err := r.play(roller, &out.Next, a, b, &out.Blows); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

func (r *Rules) play(roller dice.Roller, s *State, a, b Action, blows *[2]Blow) error {
	if err := r.check(roller, s, a, b); err != nil {
		return err
	}
	// Both blows are worked out before either lands.
	first, second := a.earns(b), b.earns(a)
	blows[0].Action = a
	blows[0].Bonus = first == a
	blows[1].Action = b
	blows[1].Bonus = second == b
	if err := r.swing(roller, s, 0, first, second, &blows[0]); err != nil {
		return err
	}
	if err := r.swing(roller, s, 1, second, first, &blows[1]); err != nil {
		return err
	}
	if err := r.land(roller, s, 0, &blows[1]); err != nil {
		return err
	}
	return r.land(roller, s, 1, &blows[0])
}

func (r *Rules) check(roller dice.Roller, s *State, a, b Action) error {
	if roller == nil {
		return dice.ErrNoRoller
	}
	if !actionWords.Valid(a) || !actionWords.Valid(b) {
		return cmp.Or(actionWords.Check(a, ruleset.ErrChoice), actionWords.Check(b, ruleset.ErrChoice))
	}
	if err := r.validate(); err != nil {
		return err
	}
	return s.playable()
}

// earns returns the action if it gets its bonus against another, or else zero.
func (v Action) earns(other Action) Action {
	if other.Beats(v) {
		return 0
	}
	return v
}

// swing rolls the blow of the duelist in a seat, given the bonus that each earned.
func (r *Rules) swing(roller dice.Roller, s *State, seat int, bonus, theirs Action, b *Blow) (err error) {
	f := &s.Fighters[seat]
	b.OffHand = f.OffHand
	b.Power = fight.SpendPower(&f.Character, f.OffHand, false)
	pool := b.Power.Join(f.Weapon.Pool())
	if bonus == Feint {
		// Never the d12, so that a Feint cannot raise the highest damage.
		b.FeintDie = f.Weapon.Pool().Largest()
		if b.Power == ruleset.Impaired {
			b.FeintDie = pool.Largest()
		}
		pool = pool.With(b.FeintDie)
	}
	b.Roll, err = pool.Highest(roller, dice.Label{Who: seat, For: "damage"})
	if err != nil {
		return err
	}

	parry, push := r.bonuses()
	b.Armor = r.armor(s, 1-seat)
	b.Mode = r.Mode
	b.House = r.Armor[1-seat].set
	if theirs == Parry {
		b.ParryBonus = parry
	}
	b.Hit = b.Roll.Value > b.Armor+b.ParryBonus
	if b.Hit && bonus == Push {
		b.PushBonus = push
	}
	return nil
}

// land applies a blow to the duelist in a seat.
func (r *Rules) land(roller dice.Roller, s *State, seat int, b *Blow) (err error) {
	if !b.Hit {
		return nil
	}
	f := &s.Fighters[seat]
	f.Character, b.Harm, err = f.Take(roller, seat, ruleset.Damage{
		Roll: b.Roll.Value + b.PushBonus, Armor: b.Armor + b.ParryBonus, Scars: true, ScarTable: r.ScarTable,
	})
	if err == nil && b.Harm.Critical {
		err = fight.FollowCritical(roller, 1-seat, seat, s.Fighters[1-seat].OnCritical, &f.Character, &b.Harm)
	}
	s.judge()
	return err
}
