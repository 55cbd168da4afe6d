package bdp

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// The ways to spend a night, for [Rules.Rest]. A normal night is ruleset.NightRest.
const (
	SleeplessNight   ruleset.Care = "sleepless"   // makes deprived
	PerilousNight    ruleset.Care = "perilous"    // a night's rest that clears no Fatigue
	ComfortableNight ruleset.Care = "comfortable" // a night's rest that also restores d6 of one ability, or 1 in edition 2
)

// A RestOutcome is a rest, and the fighter after it.
type RestOutcome struct {
	Respite  ruleset.Care `json:"respite"`
	HP       int          `json:"hp"`               // regained
	Fatigue  int          `json:"fatigue"`          // cleared
	Wearied  bool         `json:"wearied,omitzero"` // a further day of deprivation has added a Fatigue
	Roll     dice.Roll    `json:"roll,omitzero"`
	Ability  ruleset.Stat `json:"ability,omitzero"`
	Restored int          `json:"restored,omitzero"`
	Next     Fighter      `json:"next"`

	Events ruleset.Account `json:"account" read:"optional"`
}

// Rest is ruleset.Rest for one fighter, with the game's ways to spend a night. The ability
// matters only for a [ComfortableNight].
func (r Rules) Rest(roller dice.Roller, f Fighter, care ruleset.Care, ability ruleset.Stat) (RestOutcome, error) {
	if care == ComfortableNight && !isAbility(ability) {
		return RestOutcome{}, errAbility(ability)
	}
	if err := cmp.Or(r.check(roller), f.Validate()); err != nil {
		return RestOutcome{}, err
	}
	out := RestOutcome{Respite: care, Next: f}
	if err := out.rest(roller, r.ScarTable); err != nil {
		return RestOutcome{}, err
	}
	next := &out.Next
	t := story.Teller{Account: out.Events}
	isNight := slices.Contains([]ruleset.Care{SleeplessNight, PerilousNight, ruleset.NightRest, ComfortableNight}, care)
	switch {
	case next.Status == ruleset.Dead || next.Status == ruleset.Out:
	case care == SleeplessNight && !f.Deprived:
		next.Deprived = true
		t.Say("deprived", f.who())
	case isNight && next.Deprived && !f.laden():
		next.Fatigue++
		out.Wearied = true
		t.Say("fatigue", f.who())
	case care == ComfortableNight && !next.Deprived:
		if err := out.recover(roller, r.second(), ability, &t); err != nil {
			return RestOutcome{}, err
		}
	}
	out.HP = max(0, next.HP.Now-f.HP.Now)
	out.Fatigue = max(0, f.Fatigue-next.Fatigue)
	out.Events = t.Account
	return out, nil
}

// rest does all that the care has in common with other games.
func (o *RestOutcome) rest(roller dice.Roller, table *ruleset.ScarTable) error {
	f := &o.Next
	f.Bleeding = 0
	f.Shocked = false
	f.Tripped = false
	f.Disarmed = false
	f.Reeling = 0
	f.Unloaded = false
	f.Drawn = false
	whole := ruleset.Fighter{ID: f.ID, Character: f.Character}
	care, kept := o.Respite, 0
	switch care {
	case SleeplessNight:
		f.Character = f.AfterFight()
		return nil
	case PerilousNight:
		care = ruleset.NightRest
		kept = f.Fatigue
		whole.Fatigue = 0
	case ComfortableNight:
		care = ruleset.NightRest
	}
	rested, told, err := ruleset.Rest(roller, []ruleset.Fighter{whole}, care, table)
	if err != nil {
		return err
	}
	f.Character = rested[0].Character
	f.Fatigue += kept
	o.Events = told
	return nil
}

// recover restores d6 of an ability, or only one point.
func (o *RestOutcome) recover(r dice.Roller, onePoint bool, ability ruleset.Stat, t *story.Teller) (err error) {
	if !onePoint {
		o.Roll, err = dice.D(6).Sum(r, dice.Label{Who: o.Next.ID, For: "recovery"})
	}
	if err != nil {
		return err
	}
	before := o.Next.Score(ability).Now
	o.Next.Character, err = o.Next.Adjust(ability, max(1, o.Roll.Value))
	o.Ability = ability
	o.Restored = o.Next.Score(ability).Now - before
	if onePoint {
		t.Say("ability_regained", o.Next.who(), o.Restored, ability)
	} else {
		t.Say("ability_restored", o.Next.who(), o.Restored, ability, o.Roll)
	}
	return err
}

// Account tells the rest in plain English.
func (o RestOutcome) Account() ruleset.Account { return o.Events }

// UnmarshalJSON reads and checks an outcome.
func (o *RestOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
