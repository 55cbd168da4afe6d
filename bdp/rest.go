package bdp

import (
	"cmp"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// The ways to spend a night, for [Rules.Rest] or any other rest. A normal night is ruleset.NightRest.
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

// Comfort returns what a [ComfortableNight] restores of an ability in the edition, for ruleset.Rest.
func (r Rules) Comfort(ability ruleset.Stat) ruleset.Comfort {
	return ruleset.Comfort{Ability: ability, Points: r.edition().comfortPoints}
}

// Rest is ruleset.Rest for one fighter. The ability matters only for a [ComfortableNight]. With
// none, that restores the one that has lost most.
func (r Rules) Rest(roller dice.Roller, f Fighter, care ruleset.Care, ability ruleset.Stat) (RestOutcome, error) {
	if err := cmp.Or(r.check(roller), f.Validate()); err != nil {
		return RestOutcome{}, err
	}
	if care != ComfortableNight {
		ability = 0
	}
	rested, told, err := ruleset.Rest(roller, []ruleset.Fighter{ruleset.Fighter(f)}, care, r.ScarTable, r.Comfort(ability))
	if err != nil {
		return RestOutcome{}, err
	}
	out := RestOutcome{Respite: care, Next: Fighter(rested[0]), Events: told}
	out.HP = max(0, out.Next.HP.Now-f.HP.Now)
	out.Fatigue = max(0, f.Fatigue-out.Next.Fatigue)
	out.Wearied = out.Next.Fatigue > f.Fatigue
	prayed := false
	for _, e := range told {
		prayed = prayed || e.Kind == "prayed"
		if care == ComfortableNight && strings.HasPrefix(e.Kind, "ability_") && out.Ability == 0 && !prayed {
			out.Roll = cmp.Or(e.Throws...)
			out.Restored = e.Numbers["points"]
			err = out.Ability.UnmarshalText([]byte(e.Values["ability"]))
		}
	}
	return out, err
}

// Account tells the rest in plain English.
func (o RestOutcome) Account() ruleset.Account { return o.Events }

// UnmarshalJSON reads and checks an outcome.
func (o *RestOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
