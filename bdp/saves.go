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
	For    string         `json:"for"` // "initiative", "retreat" or "morale"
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
	return r.initiative(roller, &f)
}

func (r *Rules) initiative(roller dice.Roller, f *Fighter) (SaveOutcome, error) {
	limp := dice.NoEdge
	switch max(f.Legs[0], f.Legs[1]) {
	case 0:
	case 1:
		limp = dice.Disadvantage
	default:
		return SaveOutcome{For: forInitiative, Who: f.who()}, nil
	}
	traits := r.adjust(StrikingFirst, f, BothHands, nil)
	up, down := traits.edges()
	save, err := f.save(roller, ruleset.DEX, "initiative", limp, up, down)
	out, err := f.saved(forInitiative, save, false, err)
	out.Traits = traits.uses
	return out, err
}

// Retreat makes the DEX save to get away from the fight.
func Retreat(r dice.Roller, f Fighter) (SaveOutcome, error) {
	if err := cmp.Or(new(Rules).check(r), f.ready()); err != nil {
		return SaveOutcome{}, err
	}
	return f.retreat(r)
}

func (f *Fighter) retreat(r dice.Roller) (SaveOutcome, error) {
	save, err := f.save(r, ruleset.DEX, "the retreat")
	return f.saved(forRetreat, save, save.Passed, err)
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
	return f.morale(r)
}

func (f *Fighter) morale(r dice.Roller) (SaveOutcome, error) {
	if !fight.Shakable(&f.Character, f.Fearless) {
		return SaveOutcome{For: forMorale, Who: f.who(), Passed: true}, nil
	}
	save, err := f.save(r, ruleset.WIL, "morale")
	return f.saved(forMorale, save, !save.Passed, err)
}

func (f *Fighter) saved(p string, save dice.SaveRoll, flees bool, err error) (SaveOutcome, error) {
	if err != nil {
		return SaveOutcome{}, err
	}
	out := SaveOutcome{For: p, Who: f.who(), Save: save, Passed: save.Passed, Reeling: !save.Rolled()}
	if flees {
		out.Status = ruleset.Fled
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
