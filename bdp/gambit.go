package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Gambit is a manoeuvre at Close that deals no damage and allows no reaction.
type Gambit struct {
	Effect   Effect       `json:"effect"`
	Ability  ruleset.Stat `json:"ability"`            // that the target saves with
	Text     string       `json:"text,omitzero"`      // what a FreeEffect is
	NoAnswer bool         `json:"no_answer,omitzero"` // a target who passes does not attack back
}

// An Effect is what a gambit does if it works. The zero value is not one.
type Effect uint8

// The effects.
const (
	Disarm     Effect = iota + 1 // "disarm"
	Trip                         // "trip": the next attack on the target is Enhanced
	Shove                        // "shove": to Near
	Stun                         // "stun": the target loses their next turn
	FreeEffect                   // "free": the referee's to apply
)

// Validate reports an unknown effect or ability.
func (g Gambit) Validate() error {
	switch {
	case !isAbility(g.Ability):
		return errAbility(g.Ability)
	case len(g.Text) > ruleset.MaxName:
		return fmt.Errorf("%w: the gambit's text is %w of %d bytes", ruleset.ErrChoice, ruleset.ErrLimit, ruleset.MaxName)
	}
	return effectWords.Check(g.Effect, ruleset.ErrChoice)
}

// UnmarshalJSON reads and checks a gambit.
func (g *Gambit) UnmarshalJSON(data []byte) error { return strict.Decode(data, g) }

// An Attempt is a gambit as it fell.
type Attempt struct {
	By     Who           `json:"by"`
	On     Who           `json:"on"`
	Gambit Gambit        `json:"gambit"`
	Roll   dice.Roll     `json:"roll"` // for the Difficulty, which is in Save
	Save   dice.SaveRoll `json:"save"`
	Works  bool          `json:"works"`
	Answer Blow          `json:"answer,omitzero"`
}

// A GambitOutcome is a gambit, and the two fighters after it.
type GambitOutcome struct {
	Attempt  Attempt `json:"attempt"`
	Attacker Fighter `json:"attacker"`
	Target   Fighter `json:"target"`
}

// Gambit resolves a gambit. The attacker rolls their weapon's dice, and a highest
// of 1, 2 or 3 is the Difficulty of the target's save. If the target fails, the
// gambit works; if not, they attack back at once.
func (r Rules) Gambit(roller dice.Roller, attacker, target Fighter, g Gambit) (GambitOutcome, error) {
	out := GambitOutcome{Attacker: attacker, Target: target}
	if err := cmp.Or(r.check(roller, &attacker, &target), g.Validate()); err != nil {
		return GambitOutcome{}, err
	}
	if err := r.gambit(roller, &out.Attacker, &out.Target, BothHands, g, &out.Attempt); err != nil {
		return GambitOutcome{}, err
	}
	return out, nil
}

func (r *Rules) gambit(roller dice.Roller, by, on *Fighter, h Hands, g Gambit, a *Attempt) (err error) {
	*a = Attempt{By: by.who(), On: on.who(), Gambit: g}
	pool := poolOf(by.wielded(h))
	if r.OldGambit {
		pool = dice.D(6)
	}
	if a.Roll, err = pool.Highest(roller, dice.Label{Who: by.ID, For: "the gambit's Difficulty"}); err != nil {
		return err
	}
	save := dice.Save{Score: on.Score(g.Ability).Now, Edge: on.Edge}
	if a.Roll.Value <= 3 || r.OldGambit {
		save.Difficulty = a.Roll.Value
	}
	if a.Save, err = save.Roll(roller, dice.Label{Who: on.ID, For: "the save against the gambit"}); err != nil {
		return err
	}
	switch a.Works = !a.Save.Passed; {
	case !a.Works && !g.NoAnswer:
		return r.strikeBack(roller, on, by, &a.Answer)
	case !a.Works:
	case g.Effect == Disarm:
		on.Disarmed = on.Weapon.held()
	case g.Effect == Trip:
		on.Tripped = true
	case g.Effect == Stun:
		on.Shocked = true
	}
	return nil
}

// Account tells the gambit in plain English.
func (t Attempt) Account() ruleset.Account {
	var a ruleset.Account
	what := cmp.Or(t.Gambit.Text, t.Gambit.Effect.String())
	a.Add("gambit", "{name} tries a gambit on {other}: {effect} ({dice}).", t.By, t.On, what, t.Roll)
	if a.Save(t.On.String(), t.Gambit.Ability.String(), t.Save); t.Works {
		a.Add("gambit_works", "The gambit works.")
	}
	t.Answer.tell(&a)
	return a
}

// Account tells the gambit in plain English.
func (o GambitOutcome) Account() ruleset.Account { return o.Attempt.Account() }

// MarshalJSON writes the fields and "account".
func (o GambitOutcome) MarshalJSON() ([]byte, error) {
	type fields GambitOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *GambitOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
