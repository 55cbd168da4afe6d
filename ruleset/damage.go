package ruleset

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
)

// Damage is what a blow does to a character.
type Damage struct {
	Roll    int       // the damage roll, with any bonus
	Armor   int       // what comes off the roll; the ruleset says how much
	Direct  bool      // past HP, straight to STR
	NoSave  bool      // lost STR calls for no save
	Averted bool      // an effect's damage is rolled, but not dealt
	Edge    dice.Edge // on the Critical Damage save
	ByWIL   bool      // that save is on WIL, and not on STR

	// Down lets the blow fall on someone who is down but not dead. It comes straight off
	// STR, with no save. Without it, that is an ErrDown.
	Down bool

	// Ability, if it is DEX or WIL, loses what gets past HP, with no save.
	Ability Stat

	Scars     bool       // whether the blow can leave a Scar
	ScarTable *ScarTable // nil for the default
}

// Harm is what came of [Damage].
type Harm struct {
	Damage     int           `json:"damage"` // after Armor
	HPLost     int           `json:"hp_lost"`
	STRLost    int           `json:"str_lost"`
	Save       dice.SaveRoll `json:"save,omitzero"` // against Critical Damage
	Scar       Scar          `json:"scar,omitzero"`
	Critical   bool          `json:"critical,omitzero"`    // the save failed
	DoomLifted bool          `json:"doom_lifted,omitzero"` // a doomed character passed it
	Status     Status        `json:"status"`               // afterwards

	Ability     Stat     `json:"ability,omitzero"` // DEX or WIL, if it was hurt in place of STR
	AbilityLost int      `json:"ability_lost,omitzero"`
	After       []Impact `json:"after,omitzero"` // what followed the blow, for its victim
	Back        []Impact `json:"back,omitzero"`  // and for the one who struck
	Ended       []string `json:"ended,omitzero"` // the conditions that lasted until hurt
}

// A Hit is the harm that one fighter's blow or effect did to another. The outcome of a round, in any
// ruleset, lists them with its method Hits.
type Hit struct {
	By   int  `json:"by"` // an id; that of the victim, for a trap or a condition
	On   int  `json:"on"`
	Harm Harm `json:"harm"`
}

// UnmarshalJSON reads and checks harm.
func (h *Harm) UnmarshalJSON(data []byte) error { return strict.Decode(data, h) }

// CriticalSave is what the label of the Critical Damage save is For.
const CriticalSave = "the Critical Damage save"

// A Saver is a dice.Roller that makes the saves which this package calls for, so that a ruleset's skills can change them.
type Saver interface {
	Save(s dice.Save, ability Stat, l dice.Label) (dice.SaveRoll, error)
}

func makeSave(r dice.Roller, s dice.Save, ability Stat, l dice.Label) (dice.SaveRoll, error) {
	saver, ok := r.(Saver)
	if ok {
		return saver.Save(s, ability, l)
	}
	return s.Roll(r, l)
}

// Take returns the character after a blow. The only throw is the Critical Damage
// save, which is labelled with who.
func (c Character) Take(r dice.Roller, who int, d Damage) (next Character, h Harm, err error) {
	sound := d.Roll >= 0 && d.Armor >= 0 && d.Edge <= dice.Disadvantage && d.Ability <= WIL
	if r == nil || !sound || !c.fit() {
		return c.takeUnfit(r, d, sound)
	}
	if !c.Conditions.IsZero() {
		d.Direct = d.Direct || c.bears(func(d Condition) bool { return d.NoHP })
		d.NoSave = d.NoSave || c.bears(func(d Condition) bool { return d.FightsOn })
	}
	next = c
	h.Damage = max(0, d.Roll-d.Armor)
	if !d.Direct {
		h.HPLost = min(h.Damage, c.HP.Now)
	}
	next.HP.Now -= h.HPLost
	beyond := h.Damage - h.HPLost
	if d.Ability == DEX || d.Ability == WIL {
		h.Ability = d.Ability
		h.AbilityLost = -next.add(d.Ability, -beyond)
	} else {
		h.STRLost = min(beyond, c.STR.Now)
		next.STR.Now -= h.STRLost
	}
	switch {
	case next.STR.Now == 0:
		next.Status = Dead
	case h.STRLost > 0 && !d.NoSave:
		save, ability := dice.Save{Score: next.STR.Now, Edge: d.Edge}, STR
		if d.ByWIL {
			save.Score = next.WIL.Now
			ability = WIL
		}
		h.Save, err = makeSave(r, save, ability, dice.Label{Who: who, For: CriticalSave})
		if err != nil {
			return c, Harm{}, err
		}
		h.Critical = !h.Save.Passed
		switch {
		case h.Critical && c.Doomed:
			next.Status = Dead
		case h.Critical:
			next.Status = Out
		case c.Doomed:
			next.Doomed = false
			h.DoomLifted = true
		}
	case d.Scars && !c.NPC && h.HPLost > 0 && h.Damage == c.HP.Now:
		h.Scar = d.ScarTable.mark(&next, h.HPLost)
	}
	if h.Damage > 0 && !next.Conditions.IsZero() {
		h.Ended = next.wake()
	}
	h.Status = next.Status
	return next, h, nil
}

// Account tells the harm done to the character called name.
func (h Harm) Account(name string) Account {
	var a Account
	switch {
	case h.HPLost > 0 && h.STRLost > 0:
		a.Say("lose_both", name, h.HPLost, h.STRLost)
	case h.HPLost > 0:
		a.Say("lose_hp", name, h.HPLost)
	case h.STRLost > 0:
		a.Say("lose_str", name, h.STRLost)
	}
	if h.AbilityLost > 0 {
		a.Say("lose_ability", name, h.AbilityLost, h.Ability)
	}
	if h.Scar.Number > 0 {
		a.Say("scar", name, h.Scar.Number, Phrase(h.Scar.Name))
	}
	a.Save(name, "Critical Damage", h.Save)
	if h.DoomLifted {
		a.Say("doom_lifted", name)
	}
	a.Status(name, h.Status)
	a.ended(name, h.Ended)
	for _, impact := range h.After {
		a = append(a, impact.Account(name)...)
	}
	for _, impact := range h.Back {
		a = append(a, impact.Account(Character{Name: impact.Name}.Called(impact.On))...)
	}
	return a
}

// takeUnfit is Take for someone who is down, and the errors of Take.
func (c Character) takeUnfit(r dice.Roller, d Damage, sound bool) (Character, Harm, error) {
	down := d.Down && c.Status != Up && !c.Status.gone() && c.Validate() == nil
	switch {
	case r == nil:
		return c, Harm{}, dice.ErrNoRoller
	case !down && c.CanAct() != nil:
		return c, Harm{}, c.CanAct()
	case !sound:
		return c, Harm{}, fmt.Errorf("%w: roll %d, Armor %d, edge %v, ability %d", ErrDamage, d.Roll, d.Armor, d.Edge, uint8(d.Ability))
	}
	h := Harm{Damage: max(0, d.Roll-d.Armor)}
	h.STRLost = -c.add(STR, -h.Damage)
	if h.STRLost > 0 {
		h.Ended = c.wake()
	}
	h.Status = c.Status
	return c, h, nil
}
