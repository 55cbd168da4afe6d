package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A moment is the attacks made at one time on one target. It changes the fighters
// in place.
type moment struct {
	rules    *Rules
	strikes  []Strike
	target   *Fighter
	response Response
}

func (m *moment) checkStrikes() error {
	if len(m.strikes) == 0 {
		return fmt.Errorf("%w: no one attacks", ruleset.ErrChoice)
	}
	for i := range m.strikes {
		s := &m.strikes[i]
		if err := s.Attacker.ready(); err != nil {
			return err
		}
		if err := s.check(); err != nil {
			return err
		}
		if s.Unaware != m.strikes[0].Unaware {
			return fmt.Errorf("%w: the target is unaware of all strikes of a moment, or of none", ruleset.ErrChoice)
		}
	}
	return m.target.ready()
}

func (m *moment) resolve(roller dice.Roller, x *Exchange) error {
	if err := m.rules.check(roller); err != nil {
		return err
	}
	if err := m.checkStrikes(); err != nil {
		return err
	}
	if err := m.checkResponse(); err != nil {
		return err
	}
	return m.play(roller, x)
}

// play resolves a moment that has been checked.
func (m *moment) play(roller dice.Roller, x *Exchange) error {
	answers, err := m.strike(roller, x)
	if err == nil && answers {
		err = m.fightBack(roller, x)
	}
	m.tire(x)
	return err
}

// strike resolves the incoming attacks, and reports whether a Fight Back follows.
func (m *moment) strike(roller dice.Roller, x *Exchange) (answers bool, err error) {
	x.Target, x.Reaction = m.target.who(), m.response.Reaction
	tripped, parried := m.target.Tripped, -1
	if x.Reaction == Parry {
		parried = m.response.Against
		if err := m.parry(roller, x); err != nil {
			return false, err
		}
	}
	var best, next swing
	lands := -1
	for i := range m.strikes {
		if i == parried || !m.target.up() {
			continue
		}
		if err := m.swing(roller, &m.strikes[i], &next); err != nil {
			return false, err
		}
		higher := lands < 0 || next.Value > best.Value
		if higher {
			best, next = next, best
		}
		if lands >= 0 {
			x.Others = append(x.Others, next.DamageRoll)
		}
		if higher {
			lands = i
		}
	}
	m.target.Tripped = m.target.Tripped && !tripped
	if lands >= 0 {
		if err := m.land(roller, lands, &best, x); err != nil {
			return false, err
		}
	}
	return x.Reaction == FightBack && !x.Forestall && !x.Blow.Pushed && m.canAnswer(), nil
}

// swing makes one attacker's damage roll, unless the reaction negates it.
func (m *moment) swing(roller dice.Roller, s *Strike, out *swing) (err error) {
	by, reaction := &s.Attacker, m.response.Reaction
	c, speed := causes(by, m.target), by.speed(s.Hands)
	c.Blocked, c.Dodged, c.BreakingPoint = reaction == Block && speed != Slow, reaction == Dodge && speed != Fast, s.Break
	if (c.Blocked || c.Dodged) && m.rules.Defence == Negation && m.target.equipped(reaction) {
		*out = swing{DamageRoll: DamageRoll{By: by.who(), Weapon: by.wielded(s.Hands)[0].Name, Causes: c, Negated: true}}
	} else {
		err = m.rules.roll(roller, by, s.Hands, c, out)
	}
	out.melee = !by.ranged()
	if out.Broke = by.wear(s.Hands, s.Break); s.Break {
		by.HP.Now = 0
	}
	return err
}

func (m *moment) land(roller dice.Roller, i int, best *swing, x *Exchange) error {
	s := &m.strikes[i]
	if best.Negated {
		x.Blow = Blow{Fate: Negated, Roll: best.DamageRoll, On: x.Target}
		return nil
	}
	if x.Forestall = m.forestalls(i, best); x.Forestall {
		if err := m.fightBack(roller, x); err != nil || !s.Attacker.up() || !m.target.up() {
			x.Others = append(x.Others, best.DamageRoll)
			return err
		}
	}
	how := landing{nonLethal: s.NonLethal, sacrifice: m.response.Sacrifice, special: s.Special}
	if s.Unaware {
		how.direct = WasUnaware
	}
	return m.rules.hit(roller, &s.Attacker, m.target, best, how, &x.Blow)
}

// forestalls reports whether the old Reach lets a Fight Back come first.
func (m *moment) forestalls(i int, best *swing) bool {
	if !m.rules.OldReach || m.response.Reaction != FightBack || m.response.Against != i || !m.strikes[i].Approaching || !best.melee {
		return false
	}
	for _, w := range m.target.wielded(BothHands) {
		if w != nil && best.Value < int(w.OldReach) && best.length < m.rules.length(w) {
			return true
		}
	}
	return false
}

func (m *moment) parry(roller dice.Roller, x *Exchange) error {
	s := &m.strikes[m.response.Against]
	var swings [2]swing
	if err := m.swing(roller, s, &swings[0]); err != nil {
		return err
	}
	if err := m.rules.answer(roller, m.target, &s.Attacker, &swings[1]); err != nil {
		return err
	}
	x.ParryRolls = [2]DamageRoll{swings[0].DamageRoll, swings[1].DamageRoll}
	winner, by, on, how := &swings[0], &s.Attacker, m.target, landing{direct: LostParry, nonLethal: s.NonLethal}
	switch lead := swings[0].Value - swings[1].Value; {
	case lead == 0:
		return nil
	case lead < 0:
		winner, by, on, how.nonLethal = &swings[1], on, by, false
	}
	winner.tags = Tags{}
	return m.rules.wound(roller, on, winner, by.ExtraDamage, how, &x.Parry)
}

// answer makes the damage roll of an attack that nobody can react to.
func (r *Rules) answer(roller dice.Roller, by, on *Fighter, s *swing) error {
	err := r.roll(roller, by, BothHands, causes(by, on), s)
	s.melee, on.Tripped = !by.ranged(), false
	s.Broke = by.wear(BothHands, false)
	return err
}

// strikeBack resolves a Fight Back, or the attack that answers a gambit.
func (r *Rules) strikeBack(roller dice.Roller, by, on *Fighter, b *Blow) error {
	var s swing
	if err := r.answer(roller, by, on, &s); err != nil {
		return err
	}
	return r.hit(roller, by, on, &s, landing{}, b)
}

func (m *moment) canAnswer() bool {
	s := &m.strikes[m.response.Against]
	return m.target.up() && s.Attacker.up() && m.target.reaches(s.Range)
}

func (m *moment) fightBack(roller dice.Roller, x *Exchange) error {
	return m.rules.strikeBack(roller, m.target, &m.strikes[m.response.Against].Attacker, &x.FightBack)
}

// tire adds the reaction's Fatigue, once all else is over. An Injury may have taken
// the last slot meanwhile.
func (m *moment) tire(x *Exchange) {
	r := m.response.Reaction
	if x.Fatigue = r != NoReaction && r != Parry && !m.rules.NoFatigue && m.target.up() && !m.target.full(); x.Fatigue {
		m.target.Fatigue++
	}
}
