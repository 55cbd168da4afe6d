package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// checkAttack is all that must hold before strikes are rolled, but for the response.
func (r *Rules) checkAttack(roller dice.Roller, target *Fighter, strikes []Strike) error {
	if err := cmp.Or(r.check(roller), checkStrikes(target, strikes), r.knows(target)); err != nil {
		return err
	}
	for i := range strikes {
		if strikes[i].Effect.Name != "" || strikes[i].Gambit != (Gambit{}) {
			return fmt.Errorf("%w: an effect or a gambit is not an attack; use Rules.Affect or Rules.Gambit", ruleset.ErrChoice)
		}
		if err := cmp.Or(r.knows(&strikes[i].Attacker), r.checkBreak(strikes[i].Break)); err != nil {
			return err
		}
	}
	return nil
}

// resolve plays the strikes on the last fighter of the scene.
func (s *scene) resolve(roller dice.Roller, strikes []strike, response Response, record *Exchange) error {
	target := len(s.cast) - 1
	if err := s.checkResponse(target, strikes, response); err != nil {
		return err
	}
	x := s.beginExchange(target, response, record)
	return x.run(roller, s, strikes, record)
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
	if err := r.checkAttack(roller, &target, []Strike{s}); err != nil {
		return AttackOutcome{}, err
	}
	pair := scene{&r, []Combatant{{Fighter: s.Attacker}, {Fighter: target}}}
	made := s.made(0)
	made.helpless = !target.up()
	if err := pair.resolve(roller, []strike{made}, response, &out.Exchange); err != nil {
		return AttackOutcome{}, err
	}
	out.Attacker = pair.cast[0].Fighter
	out.Target = pair.cast[1].Fighter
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
	if err := r.checkAttack(roller, &target, strikes); err != nil {
		return GangOutcome{}, err
	}
	s, made := r.sceneOf(target, strikes)
	out := GangOutcome{Attackers: make([]Fighter, len(strikes))}
	if err := s.resolve(roller, made, response, &out.Exchange); err != nil {
		return GangOutcome{}, err
	}
	for i := range strikes {
		out.Attackers[i] = s.cast[i].Fighter
	}
	out.Target = s.cast[len(strikes)].Fighter
	return out, nil
}

// Account tells the attack in plain English.
func (o AttackOutcome) Account() ruleset.Account { return o.Exchange.account() }

// MarshalJSON writes the fields and "account".
func (o AttackOutcome) MarshalJSON() ([]byte, error) {
	type fields AttackOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *AttackOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Account tells the attacks in plain English.
func (o GangOutcome) Account() ruleset.Account { return o.Exchange.account() }

// MarshalJSON writes the fields and "account".
func (o GangOutcome) MarshalJSON() ([]byte, error) {
	type fields GangOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *GangOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
