package duel

import (
	"cmp"
	"errors"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Resolve plays one round, in which seat 0 chose a and seat 1 chose b.
//
// The throws are seat 0's damage pool, seat 1's, and then any Critical Damage
// saves in the same order. A pool is the weapon's dice, then an Enhanced d12,
// then a Feint's Bonus die.
//
// An idle duelist strikes no blow, their action is ignored, and the other's counts as
// beating it. Conditions age at the end of the round.
func (r Rules) Resolve(roller dice.Roller, s State, a, b Action) (out Outcome, err error) {
	out.Next = s
	if err := r.play(roller, &out.Next, a, b, &out.Blows, &out.Aged); err != nil {
		return Outcome{}, err
	}
	return out, nil
}

func (r *Rules) play(roller dice.Roller, s *State, a, b Action, blows *[2]Blow, aged *[]ruleset.Impact) error {
	if err := r.check(roller, s, a, b); err != nil {
		return err
	}
	if !fight.Borne(&s.Fighters[0].Character, &s.Fighters[1].Character) {
		return r.exchange(roller, s, a, b, blows)
	}
	s.beginRound()
	if err := r.exchange(roller, s, s.taken(0, a), s.taken(1, b), blows); err != nil {
		return err
	}
	return r.endRound(roller, s, aged)
}

func (s *State) beginRound() {
	for seat := range s.Fighters {
		fight.BeginTurn(&s.Fighters[seat].Character)
	}
}

// endRound ages the conditions of both, until the duel is over.
func (r *Rules) endRound(roller dice.Roller, s *State, aged *[]ruleset.Impact) error {
	s.judge()
	for seat := 0; seat < 2 && !s.Result.Over(); seat++ {
		if err := fight.EndTurn(roller, &s.Fighters[seat].Character, s.ids()[seat], false, aged, r.apply(roller)); err != nil {
			return err
		}
		s.judge()
	}
	return nil
}

// taken returns the action that the duelist in a seat takes, which is zero if they are idle.
func (s *State) taken(seat int, a Action) Action {
	if fight.Idle(&s.Fighters[seat].Character) {
		return 0
	}
	return a
}

// exchange works out both blows before either lands.
func (r *Rules) exchange(roller dice.Roller, s *State, a, b Action, blows *[2]Blow) error {
	first, second := a.earns(b), b.earns(a)
	blows[0].choose(a, first)
	blows[1].choose(b, second)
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

func (b *Blow) choose(a, bonus Action) {
	b.Action = a
	b.Bonus = bonus != 0
}

func (r *Rules) check(roller dice.Roller, s *State, a, b Action) error {
	if roller == nil {
		return dice.ErrNoRoller
	}
	if !actionWords.Valid(a) || !actionWords.Valid(b) {
		if err := cmp.Or(s.checkAction(0, a), s.checkAction(1, b)); err != nil {
			return cmp.Or(s.playable(), err) // one who is down has no action to give
		}
	}
	if err := r.validate(); err != nil {
		return err
	}
	return s.playable()
}

func (s *State) checkAction(seat int, a Action) error {
	if fight.Idle(&s.Fighters[seat].Character) {
		return nil
	}
	return actionWords.Check(a, ruleset.ErrChoice)
}

// earns returns the action if it gets its bonus against another, or else zero.
func (v Action) earns(other Action) Action {
	if other.beats(v) {
		return 0
	}
	return v
}

// swing rolls the blow of the duelist in a seat, given the bonus that each earned.
func (r *Rules) swing(roller dice.Roller, s *State, seat int, bonus, theirs Action, b *Blow) (err error) {
	f := &s.Fighters[seat]
	if fight.Idle(&f.Character) {
		return nil
	}
	b.OffHand = f.OffHand
	w := fight.InHand((*ruleset.Fighter)(f))
	b.Power, b.Harmless = fight.Power(&f.Character, &s.Fighters[1-seat].Character, *w, f.OffHand, false)
	f.Wear(w)
	if b.Harmless {
		return nil
	}
	pool := b.Power.Join(w.Pool())
	if bonus == Feint {
		// Never the d12, so that a Feint cannot raise the highest damage.
		b.FeintDie = w.Pool().Largest()
		if b.Power == ruleset.Impaired {
			b.FeintDie = pool.Largest()
		}
		pool = pool.With(b.FeintDie)
	}
	b.Roll, err = pool.Highest(roller, dice.Label{Who: s.ids()[seat], For: "damage"})
	if err != nil {
		return err
	}

	parry, push := r.bonuses()
	b.Armor = r.armor(s, 1-seat)
	b.Mode = cmp.Or(r.Mode, Standard)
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
	f, striker := &s.Fighters[seat], &s.Fighters[1-seat]
	ids := s.ids()
	damage := ruleset.Damage{
		Roll: b.Roll.Value + b.PushBonus, Armor: b.Armor + b.ParryBonus, Scars: r.Scars.Or(true), ScarTable: r.ScarTable, Down: true,
	}
	f.Character, b.Harm, err = f.Take(roller, ids[seat], damage)
	if errors.Is(err, ruleset.ErrDown) { // what followed their own blow has put them beyond reach
		b.Harm = ruleset.Harm{Damage: damage.Roll - damage.Armor, Status: f.Status}
		return nil
	}
	if err == nil && fight.Sequels(&striker.Character, &f.Character, &b.Harm) {
		blow := fight.Blow{By: &striker.Character, On: &f.Character, ByID: ids[1-seat], OnID: ids[seat], Melee: striker.Weapon.Is("melee"), Alone: true}
		err = blow.Follow(&b.Harm, r.apply(roller))
	}
	s.judge()
	return err
}

// apply returns how an effect meets a duelist. It is no blow, so their real Armor counts.
func (r *Rules) apply(roller dice.Roller) fight.Apply {
	scars, table := r.Scars.Or(true), r.ScarTable
	return func(c ruleset.Character, by, on int, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error) {
		return fight.Resolve(roller, e, by, on, c, ruleset.Damage{Armor: c.Worn(), Scars: scars, ScarTable: table})
	}
}
