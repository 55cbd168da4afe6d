package bdp

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Respite is a kind of rest. The zero value is not one.
type Respite uint8

// The kinds of rest. Each night also does what those above it do, from Perilous on.
const (
	ShortRest        Respite = iota + 1 // "short": restores HP, unless deprived
	SleeplessNight                      // "sleepless": makes deprived
	PerilousNight                       // "perilous": ends deprivation, and restores HP
	NormalNight                         // "normal": clears Fatigue
	ComfortableNight                    // "comfortable": restores d6 of one ability
)

// A RestOutcome is a rest, and the fighter after it.
type RestOutcome struct {
	Respite  Respite      `json:"respite"`
	HP       int          `json:"hp"`      // regained
	Fatigue  int          `json:"fatigue"` // cleared
	Roll     dice.Roll    `json:"roll,omitzero"`
	Ability  ruleset.Stat `json:"ability,omitzero"`
	Restored int          `json:"restored,omitzero"`
	Next     Fighter      `json:"next"`
}

// Rest resolves a rest. The ability matters only for a [ComfortableNight].
func Rest(r dice.Roller, f Fighter, kind Respite, ability ruleset.Stat) (RestOutcome, error) {
	switch err := cmp.Or(new(Rules).check(r), f.Validate(), respiteWords.Check(kind, ruleset.ErrChoice)); {
	case err != nil:
		return RestOutcome{}, err
	case kind == ComfortableNight && !isAbility(ability):
		return RestOutcome{}, errAbility(ability)
	}
	out := RestOutcome{Respite: kind, Next: f}
	next := &out.Next
	next.Deprived = f.Deprived && kind == ShortRest
	rested, err := next.Rest()
	if err != nil {
		return RestOutcome{}, err
	}
	if kind == SleeplessNight {
		next.Deprived = true
		return out, nil
	}
	next.Character, out.HP = rested, rested.HP.Now-f.HP.Now
	if kind >= NormalNight {
		out.Fatigue, next.Fatigue = f.Fatigue, 0
	}
	if kind == ComfortableNight {
		if out.Roll, err = dice.D(6).Sum(r, dice.Label{Who: f.ID, For: "recovery"}); err == nil {
			next.Character, err = next.Adjust(ability, out.Roll.Value)
		}
		if err != nil {
			return RestOutcome{}, err
		}
		out.Ability, out.Restored = ability, next.Score(ability).Now-f.Score(ability).Now
	}
	return out, nil
}

// Account tells the rest in plain English.
func (o RestOutcome) Account() ruleset.Account {
	var a ruleset.Account
	who := o.Next.who()
	if o.Respite == SleeplessNight {
		a.Add("deprived", "{name} goes without rest and is deprived.", who)
		return a
	}
	a.Add("rested", "{name} rests and regains {hp} HP.", who, o.HP)
	if o.Fatigue > 0 {
		a.Add("fatigue_cleared", "{name} clears {fatigue} Fatigue.", who, o.Fatigue)
	}
	if o.Respite == ComfortableNight {
		a.Add("ability_restored", "{name} regains {points} {ability} ({dice}).", who, o.Restored, o.Ability, o.Roll)
	}
	return a
}

// MarshalJSON writes the fields and "account".
func (o RestOutcome) MarshalJSON() ([]byte, error) {
	type fields RestOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *RestOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
