package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Strike is one fighter's attack. Only Attacker is needed for one at Close.
type Strike struct {
	Attacker    Fighter `json:"attacker"`
	Range       Range   `json:"range,omitzero"`
	Hands       Hands   `json:"hands,omitzero"`
	Approaching bool    `json:"approaching,omitzero"` // came to Close this turn; for Rules.OldReach
	Unaware     bool    `json:"unaware,omitzero"`     // the target is: no reaction, and damage skips HP
	NonLethal   bool    `json:"non_lethal,omitzero"`  // Critical Damage knocks out
	Special     bool    `json:"special,omitzero"`     // not a mundane blow; see Gear
	Break       bool    `json:"break,omitzero"`       // drop to 0 HP and destroy the weapon, to be Enhanced

	// Effect is set only by a round, when it asks whether the target of a damaging
	// effect will make a Sacrifice. No reaction is allowed.
	Effect ruleset.Effect `json:"effect,omitzero"`
	// Gambit is set only by a round of edition 2, when it asks whether one who has resisted this
	// gambit will answer it. FightBack does, and NoReaction does not.
	Gambit Gambit `json:"gambit,omitzero"`
	// Spell is set only by a round, when it asks whether someone will try a counterspell: see Response.Counter.
	Spell Spell `json:"spell,omitzero"`
}

// isAttack reports whether it is one, and no question about something else.
func (s *Strike) isAttack() bool {
	return s.Effect.Name == "" && s.Gambit == Gambit{} && s.Spell == Spell{}
}

func (s *Strike) check() error {
	f := &s.Attacker
	switch {
	case !s.isAttack():
		return nil
	case !rangeWords.Valid(s.Range):
		return rangeWords.Check(s.Range, ErrRange)
	case !f.loaded():
		return f.notLoaded()
	case !f.reaches(s.Range):
		return fmt.Errorf("%w: %q cannot attack at %v with %v", ErrRange, f.Name, s.Range, Grip{Weapon: *f.wielded(BothHands).first.Weapon})
	case s.Break && f.NPC:
		return errNPCBreaks
	case s.Hands == SecondOnly && !f.held().both(), s.Break && !f.wielded(s.Hands).first.loose():
		return fmt.Errorf("%w: %q holds no such weapon", ruleset.ErrChoice, f.Name)
	}
	return enum.OneOf(ruleset.ErrChoice, cmp.Or(s.Hands, BothHands), BothHands, FirstOnly, SecondOnly)
}

func (s *Strike) made(by int) strike {
	return strike{
		by: by, at: s.Range, hands: s.Hands, approaching: s.Approaching, unaware: s.Unaware,
		nonLethal: s.NonLethal, special: s.Special, breaks: s.Break, effect: s.Effect.Name != "",
	}
}

func (s *strike) public(attacker *Fighter) Strike {
	return Strike{
		Attacker: *attacker, Range: s.at, Hands: s.hands, Approaching: s.approaching, Unaware: s.unaware,
		NonLethal: s.nonLethal, Special: s.special, Break: s.breaks,
	}
}

func checkStrikes(target *Fighter, strikes []Strike) error {
	if len(strikes) == 0 {
		return fmt.Errorf("%w: no one attacks", ruleset.ErrChoice)
	}
	for i := range strikes {
		s := &strikes[i]
		if err := cmp.Or(s.Attacker.ready(), fight.Busy(&s.Attacker.Character)); err != nil {
			return err
		}
		if err := s.check(); err != nil {
			return err
		}
		if s.Unaware != strikes[0].Unaware {
			return fmt.Errorf("%w: the target is unaware of all strikes of a moment, or of none", ruleset.ErrChoice)
		}
	}
	if fight.Helpless(target.Status) {
		return target.Validate()
	}
	return target.ready()
}

// attackOf returns some strikes as an attack, in a scene of the attackers and then the target.
func (r *Rules) attackOf(roller dice.Roller, target Fighter, strikes []Strike) *attack {
	a := &attack{target: len(strikes), strikes: make([]strike, len(strikes)), record: new(Exchange)}
	cast := make([]Combatant, len(strikes)+1)
	cast[a.target] = Combatant{Fighter: target, Side: dice.Second}
	for i := range strikes {
		cast[i] = Combatant{Fighter: strikes[i].Attacker, Side: dice.First}
	}
	a.scene = kept(r.newScene(roller, cast))
	for i := range strikes {
		a.strikes[i] = strikes[i].made(i)
		a.strikes[i].helpless = !target.up()
		if strikes[i].Range != Close {
			a.place(i, a.target, strikes[i].Range)
		}
	}
	return a
}

// A strike is one fighter's attack, with the attacker named by position. Its fields
// are those of Strike.
type strike struct {
	by    int
	at    Range
	hands Hands

	approaching, unaware, nonLethal, special, breaks, effect bool

	extraAttack bool // it is not the one that was declared
	oneOfMany   bool // a roll of a Blast, after which the weapon is still needed
	helpless    bool // the target was down when it was declared
}
