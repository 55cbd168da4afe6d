package bdp

import (
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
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
}

// UnmarshalJSON reads and checks a strike.
func (s *Strike) UnmarshalJSON(data []byte) error { return strict.Decode(data, s) }

func (s *Strike) check() error {
	f := &s.Attacker
	switch {
	case !rangeWords.Valid(s.Range):
		return rangeWords.Check(s.Range, ErrRange)
	case !f.reaches(s.Range):
		return fmt.Errorf("%w: %q cannot attack at %v with %v", ErrRange, f.Name, s.Range, *f.wielded(BothHands)[0])
	case !handsWords.Valid(s.Hands):
		return handsWords.Check(s.Hands, ruleset.ErrChoice)
	case s.Hands == SecondOnly && !f.Second.held(), s.Break && !f.wielded(s.Hands)[0].held():
		return fmt.Errorf("%w: %q holds no such weapon", ruleset.ErrChoice, f.Name)
	}
	return nil
}

// An Exchange is what came of the attacks of one moment on one target. What did
// not happen is zero.
type Exchange struct {
	Target   Who      `json:"target"`
	Reaction Reaction `json:"reaction"`
	Fatigue  bool     `json:"fatigue,omitzero"` // the reaction filled a slot

	ParryRolls [2]DamageRoll `json:"parry_rolls,omitzero"` // the attacker's and the target's
	Parry      Blow          `json:"parry,omitzero"`       // on whoever rolled lower

	Others    []DamageRoll `json:"others,omitzero"` // the rolls of several attackers that did not land
	Blow      Blow         `json:"blow,omitzero"`
	FightBack Blow         `json:"fight_back,omitzero"`
	Forestall bool         `json:"forestall,omitzero"` // FightBack came before Blow, by the old Reach
}

// An AttackOutcome is an attack, and the two fighters after it.
type AttackOutcome struct {
	Exchange Exchange `json:"exchange"`
	Attacker Fighter  `json:"attacker"`
	Target   Fighter  `json:"target"`
}

// A GangOutcome is several attacks at one moment, and the fighters after them.
type GangOutcome struct {
	Exchange  Exchange  `json:"exchange"`
	Attackers []Fighter `json:"attackers"`
	Target    Fighter   `json:"target"`
}

// Attack resolves one attack and the target's response.
//
// The throws are the damage pool and any Eversharp rerolls, and for a Parry the
// target's; the Critical Damage save and the dice of its table; the save against
// Shock; and then the same for a Fight Back.
func (r Rules) Attack(roller dice.Roller, s Strike, target Fighter, response Response) (out AttackOutcome, err error) {
	strikes := [1]Strike{s}
	out.Target = target
	m := moment{rules: &r, strikes: strikes[:], target: &out.Target, response: response}
	if err := m.resolve(roller, &out.Exchange); err != nil {
		return AttackOutcome{}, err
	}
	out.Attacker = strikes[0].Attacker
	return out, nil
}

// GangUp resolves the attacks of one moment on one target. All roll, in order, and
// only the highest lands. A Parry is settled first, and takes its attacker out of
// that count. The fighters' ids must differ.
func (r Rules) GangUp(roller dice.Roller, strikes []Strike, target Fighter, response Response) (GangOutcome, error) {
	if len(strikes) > ruleset.MaxFighters {
		return GangOutcome{}, fmt.Errorf("%d attackers are %w of %d", len(strikes), ruleset.ErrLimit, ruleset.MaxFighters)
	}
	seen := map[int]bool{target.ID: true}
	for i := range strikes {
		id := strikes[i].Attacker.ID
		if seen[id] {
			return GangOutcome{}, fmt.Errorf("%w: id %d", ruleset.ErrDuplicate, id)
		}
		seen[id] = true
	}
	out := GangOutcome{Target: target, Attackers: make([]Fighter, len(strikes))}
	m := moment{rules: &r, strikes: slices.Clone(strikes), target: &out.Target, response: response}
	if err := m.resolve(roller, &out.Exchange); err != nil {
		return GangOutcome{}, err
	}
	for i := range m.strikes {
		out.Attackers[i] = m.strikes[i].Attacker
	}
	return out, nil
}

// Account tells the attack in plain English.
func (o AttackOutcome) Account() ruleset.Account { return o.Exchange.Account() }

// MarshalJSON writes the fields and "account".
func (o AttackOutcome) MarshalJSON() ([]byte, error) {
	type fields AttackOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *AttackOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Account tells the attacks in plain English.
func (o GangOutcome) Account() ruleset.Account { return o.Exchange.Account() }

// MarshalJSON writes the fields and "account".
func (o GangOutcome) MarshalJSON() ([]byte, error) {
	type fields GangOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *GangOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
