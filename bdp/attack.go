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
		if !strikes[i].isAttack() {
			return fmt.Errorf("%w: an effect, a gambit or a spell is not an attack; use Rules.Affect, Rules.Gambit or Rules.Cast", ruleset.ErrChoice)
		}
		if err := cmp.Or(r.knows(&strikes[i].Attacker), r.edition().checkBreak(strikes[i].Break)); err != nil {
			return err
		}
	}
	return nil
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
func (r Rules) Attack(roller dice.Roller, s Strike, target Fighter, response Response) (AttackOutcome, error) {
	a, err := r.attack(roller, []Strike{s}, target, response)
	if err != nil {
		return AttackOutcome{}, err
	}
	return AttackOutcome{Exchange: *a.record, Attacker: *a.fighter(0), Target: *a.fighter(1)}, nil
}

func (r *Rules) attack(roller dice.Roller, strikes []Strike, target Fighter, response Response) (*attack, error) {
	if err := r.checkAttack(roller, &target, strikes); err != nil {
		return nil, err
	}
	a := r.attackOf(roller, target, strikes)
	if err := a.check(response); err != nil {
		return nil, err
	}
	a.response = response
	return a, a.resolve()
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
	a, err := r.attack(roller, strikes, target, response)
	if err != nil {
		return GangOutcome{}, err
	}
	out := GangOutcome{Exchange: *a.record, Target: *a.fighter(a.target)}
	for i := range strikes {
		out.Attackers = append(out.Attackers, *a.fighter(i))
	}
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
