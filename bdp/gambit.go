package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Gambit is a manoeuvre at Close that deals no damage and allows no reaction.
type Gambit struct {
	Effect   Manoeuvre    `json:"effect"`
	Ability  ruleset.Stat `json:"ability"`            // that the target saves with
	Text     string       `json:"text,omitzero"`      // what a FreeEffect is
	NoAnswer bool         `json:"no_answer,omitzero"` // a target who passes neither attacks back nor tries one of their own
}

// A Manoeuvre is what a gambit does if it works.
type Manoeuvre string

// The manoeuvres.
const (
	Disarm     Manoeuvre = "disarm"
	Trip       Manoeuvre = "trip"  // the next attack on the target is Enhanced
	Shove      Manoeuvre = "shove" // to Near
	Stun       Manoeuvre = "stun"  // the target loses their next turn
	FreeEffect Manoeuvre = "free"  // the referee's to apply
)

func (g Gambit) validate() error {
	switch {
	case !isAbility(g.Ability):
		return errAbility(g.Ability)
	case len(g.Text) > ruleset.MaxName:
		return fmt.Errorf("%w: the gambit's text is %w of %d bytes", ruleset.ErrChoice, ruleset.ErrLimit, ruleset.MaxName)
	}
	return enum.OneOf(ruleset.ErrChoice, g.Effect, Disarm, Trip, Shove, Stun, FreeEffect)
}

// inVain reports whether the gambit would disarm someone who has no weapon to drop.
func (g Gambit) inVain(on *Fighter) bool { return g.Effect == Disarm && !on.held().first.loose() }

// An Attempt is a gambit as it fell.
type Attempt struct {
	By     story.Who     `json:"by"`
	On     story.Who     `json:"on"`
	Gambit Gambit        `json:"gambit"`
	Roll   dice.Roll     `json:"roll"`          // for the Difficulty, which is in Save
	Save   dice.SaveRoll `json:"save,omitzero"` // zero if Shock made them fail it
	Works  bool          `json:"works"`
	Immune bool          `json:"immune,omitzero"` // to a trick, so that there was no save
	Answer Blow          `json:"answer,omitzero"`

	Traits []TraitUse `json:"traits,omitzero"` // that bore on the save, or kept it from working
}

// answered reports whether the target may answer.
func (a *Attempt) answered() bool { return a.Save.Passed && !a.Gambit.NoAnswer }

// A GambitOutcome is a gambit, and the two fighters after it.
type GambitOutcome struct {
	Attempt  Attempt   `json:"attempt"`
	Answers  []Attempt `json:"answers,omitzero"` // in edition 2, by each in turn
	Attacker Fighter   `json:"attacker"`
	Target   Fighter   `json:"target"`
}

// Gambit resolves a gambit. The attacker rolls their weapon's dice, and a highest
// of 1, 2 or 3 is the Difficulty of the target's save. If the target fails, the
// gambit works; if not, they attack back at once. In edition 2 they try the same gambit instead, and
// so on until one works or 20 have been tried. To let each choose, set NoAnswer and call it again.
func (r Rules) Gambit(roller dice.Roller, attacker, target Fighter, g Gambit) (GambitOutcome, error) {
	if err := cmp.Or(r.check(roller, &attacker, &target), g.validate(), target.gambitProof()); err != nil {
		return GambitOutcome{}, err
	}
	s := r.facing(roller, attacker, target)
	var out GambitOutcome
	var err error
	out.Attempt, err = s.attempt(0, 1, BothHands, g)
	if err == nil && s.attacksBack(&out.Attempt, 1) {
		_, err = s.answerGambit(0, 1, &out.Attempt)
	}
	last := out.Attempt
	for by := 1; err == nil && s.mayAnswer(&last, by, 1-by, 1+len(out.Answers)); by = 1 - by {
		last, err = s.attempt(by, 1-by, BothHands, g)
		out.Answers = append(out.Answers, last)
	}
	if err != nil {
		return GambitOutcome{}, err
	}
	out.Attacker = *s.fighter(0)
	out.Target = *s.fighter(1)
	return out, nil
}

// attacksBack reports whether the target of a gambit answers it with an attack.
func (s *scene) attacksBack(a *Attempt, target int) bool {
	return !s.edition.gambitsAnswer && a.answered() && !s.fighter(target).idle()
}

// mayAnswer reports whether one who has resisted the last of so many gambits may try one in return.
func (s *scene) mayAnswer(last *Attempt, by, on, tried int) bool {
	const longestChain = 20
	able := !s.fighter(by).idle() && !s.fighter(on).Detachment
	return s.edition.gambitsAnswer && last.answered() && able && tried < longestChain
}

var errDetachment = fmt.Errorf("%w: no gambit works on a detachment", ruleset.ErrChoice)

// gambitProof returns an error if no gambit can work on the fighter.
func (f *Fighter) gambitProof() error {
	if f.Detachment {
		return errDetachment
	}
	return nil
}

// answerGambit resolves the attack of j, who has passed the save against i's gambit.
func (s *scene) answerGambit(i, j int, record *Attempt) ([2]earned, error) {
	a := attack{scene: s, target: j, strikes: []strike{{by: i}}, record: new(Exchange)}
	err := a.answer()
	record.Answer = a.record.FightBack
	return a.earned, err
}

// attempt rolls the Difficulty and the save, and applies a gambit that works.
func (s *scene) attempt(by, on int, h Hands, g Gambit) (a Attempt, err error) {
	a = Attempt{By: s.fighter(by).who(), On: s.fighter(on).who(), Gambit: g}
	pool := s.fighter(by).wielded(h).pool()
	if s.edition.plainDifficulty {
		pool = dice.D(6)
	}
	a.Roll, err = pool.Highest(s.roller, dice.Label{Who: a.By.ID, For: "the gambit's Difficulty"})
	if err != nil {
		return a, err
	}
	save := s.fighter(on).saveOf(OtherSave, g.Ability)
	if a.Roll.Value <= 3 || s.edition.plainDifficulty {
		save.Difficulty = a.Roll.Value
	}
	err = s.resist(on, save, "the save against the gambit", &a)
	return a, err
}

// resist has the fighter at on make the save against an attempt, and applies its manoeuvre if they fail.
func (s *scene) resist(on int, save Save, what string, a *Attempt) (err error) {
	g := a.Gambit
	a.Save, err = s.save(on, save, what)
	switch {
	case err != nil:
		return err
	case a.Save.Passed:
	case g.Effect == Disarm:
		a.Works = s.disarm(on)
	case g.Effect == Trip:
		a.Works = s.inflict(on, Tripped)
	case g.Effect == Stun:
		a.Works = s.inflict(on, Shocked)
	default: // the round's to apply, or the referee's
		a.Works = true
	}
	return s.settle(&a.Traits)
}

// Account tells the gambit in plain English.
func (o GambitOutcome) Account() ruleset.Account {
	var t story.Teller
	for _, a := range append([]Attempt{o.Attempt}, o.Answers...) {
		a.tell(&t)
		a.Answer.tellSweep(&t)
	}
	return t.Account
}

// MarshalJSON writes the fields and "account".
func (o GambitOutcome) MarshalJSON() ([]byte, error) {
	type fields GambitOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *GambitOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
