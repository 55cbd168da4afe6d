package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A SaveOutcome is a save for initiative, to retreat or for morale.
type SaveOutcome struct {
	For    string         `json:"for"` // "initiative", "retreat" or "morale"; or the ability of one that an Aim called for
	Who    story.Who      `json:"who"`
	Save   dice.SaveRoll  `json:"save,omitzero"` // zero if a twice-hit leg lost the initiative, or for the fearless
	Passed bool           `json:"passed"`
	Status ruleset.Status `json:"status"` // theirs afterwards: Up, or Fled

	Reeling bool       `json:"reeling,omitzero"` // Shock made them fail, with no roll
	Traits  []TraitUse `json:"traits,omitzero"`
}

// What a [SaveOutcome] was For.
const (
	forInitiative = "initiative"
	forRetreat    = "retreat"
	forMorale     = "morale"
)

// Initiative makes a player character's DEX save to act before the enemy. A hit
// to a leg gives disadvantage, and a second to the same leg loses it unrolled.
func (r Rules) Initiative(roller dice.Roller, f Fighter) (SaveOutcome, error) {
	if err := r.check(roller, &f); err != nil {
		return SaveOutcome{}, err
	}
	return r.facing(roller, f).initiative(0)
}

func (s *scene) initiative(i int) (SaveOutcome, error) {
	f := s.fighter(i)
	save := f.saveOf(OrderSave, ruleset.DEX)
	hits := max(f.Legs[0], f.Legs[1])
	if hits > 1 {
		return SaveOutcome{For: forInitiative, Who: f.who()}, nil
	}
	save.Disadvantage = save.Disadvantage || hits == 1
	return s.saveOutcome(i, save, forInitiative, "initiative")
}

// Retreat makes the DEX save to get away from the fight.
func Retreat(r dice.Roller, f Fighter) (SaveOutcome, error) {
	if err := cmp.Or(new(Rules).check(r), f.ready()); err != nil {
		return SaveOutcome{}, err
	}
	return new(Rules).facing(r, f).retreat(0)
}

func (s *scene) retreat(i int) (SaveOutcome, error) {
	out, err := s.saveOutcome(i, s.fighter(i).saveOf(OtherSave, ruleset.DEX), forRetreat, "the retreat")
	if out.Passed {
		out.Status = ruleset.Fled
	}
	return out, err
}

// Morale makes an NPC's WIL save not to flee. For a group with a leader, make it
// once, for the leader. It is due at the first casualty, at half their number,
// after a Brutal kill, and when a lone foe reaches 0 HP. The fearless pass unrolled.
func Morale(r dice.Roller, f Fighter) (SaveOutcome, error) {
	if err := cmp.Or(new(Rules).check(r), f.ready()); err != nil {
		return SaveOutcome{}, err
	}
	if !f.NPC {
		return SaveOutcome{}, fmt.Errorf("%w: %q is a player character, and makes no morale save", ruleset.ErrChoice, f.Name)
	}
	return new(Rules).facing(r, f).moraleSave(0)
}

func (s *scene) moraleSave(i int) (SaveOutcome, error) {
	f := s.fighter(i)
	if !fight.Shakable(&f.Character, f.Fearless) {
		return SaveOutcome{For: forMorale, Who: f.who(), Passed: true}, nil
	}
	out, err := s.saveOutcome(i, f.saveOf(MoraleSave, ruleset.WIL), forMorale, "morale")
	if err == nil && !out.Passed {
		out.Status = ruleset.Fled
	}
	return out, err
}

func (s *scene) saveOutcome(i int, save Save, purpose, what string) (SaveOutcome, error) {
	roll, err := s.save(i, save, what)
	out := SaveOutcome{For: purpose, Who: save.Who.who(), Save: roll, Passed: roll.Passed, Reeling: roll == dice.SaveRoll{}}
	if err == nil && s.skilled {
		err = s.settle(&out.Traits)
	}
	if err != nil {
		return SaveOutcome{}, err
	}
	return out, nil
}

// Account tells the save in plain English.
func (o SaveOutcome) Account() ruleset.Account { return told(o.tell) }

// MarshalJSON writes the fields and "account".
func (o SaveOutcome) MarshalJSON() ([]byte, error) {
	type fields SaveOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *SaveOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
