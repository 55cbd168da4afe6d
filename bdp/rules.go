package bdp

import (
	"cmp"
	"errors"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Errors to test for with [errors.Is], besides those of package ruleset.
var (
	ErrReaction = errors.New("reaction not allowed")
	ErrRange    = errors.New("out of range")
	ErrTrait    = errors.New("invalid trait")
	ErrSlots    = errors.New("not enough slots")
)

// Rules holds the optional rules. The zero value is edition 1.32.
type Rules struct {
	Edition Edition `json:"edition,omitzero"`

	// The edition before 1.32, rule by rule.
	OldParry  bool `json:"old_parry,omitzero"`  // STR lost to a parry calls for a save
	OldReach  bool `json:"old_reach,omitzero"`  // Reach X, which also goes first at Close; no Push
	OldGambit bool `json:"old_gambit,omitzero"` // the Difficulty is a plain d6

	Defence           DefenceRule        `json:"defence,omitzero"`
	HitLocations      bool               `json:"hit_locations,omitzero"` // a d10 for Critical Damage, in place of the d6
	NoClashes         bool               `json:"no_clashes,omitzero"`
	ParryIgnoresArmor bool               `json:"parry_ignores_armor,omitzero"`
	NoFatigue         bool               `json:"no_fatigue,omitzero"` // reactions fill no slot
	NoMorale          bool               `json:"no_morale,omitzero"`
	Scars             ruleset.Switch     `json:"scars,omitzero"`      // off, as written
	ScarTable         *ruleset.ScarTable `json:"scar_table,omitzero"` // nil for the default

	Book *Book `json:"-"` // the traits that fighters may have
}

// A DefenceRule says what gear has to do with Block and Dodge. The gear for a Block
// is a shield or a Balanced or Slow melee weapon. That for a Dodge is less than 3
// Armor and no Slow weapon.
type DefenceRule string

// The rules for Block and Dodge. With none set, it is AnyGear.
const (
	AnyGear      DefenceRule = "standard"     // always allowed, and they Impair
	Requirements DefenceRule = "requirements" // allowed only with the gear
	Negation     DefenceRule = "negation"     // with the gear, they negate the attack
)

// Validate reports an unknown setting, one that the edition lacks, or a faulty table.
func (r Rules) Validate() error {
	if err := enum.OneOf(ruleset.ErrRules, cmp.Or(r.Defence, AnyGear), AnyGear, Requirements, Negation); err != nil {
		return err
	}
	return cmp.Or(r.validateEdition(), r.ScarTable.Validate())
}

// UnmarshalJSON reads and checks rules, and keeps the Book.
func (r *Rules) UnmarshalJSON(data []byte) error {
	book := r.Book
	err := strict.Decode(data, r)
	r.Book = book
	return err
}

// check is what every rule asks before its first die.
func (r *Rules) check(roller dice.Roller, fighters ...*Fighter) error {
	if roller == nil {
		return dice.ErrNoRoller
	}
	for _, f := range fighters {
		if err := cmp.Or(f.ready(), r.knows(f)); err != nil {
			return err
		}
	}
	return r.Validate()
}

// knows reports a trait that is not in the Book, or a weapon that is another edition's.
func (r *Rules) knows(f *Fighter) error {
	if f.Traits.IsZero() {
		return r.edition().armory.check(&f.Weapon)
	}
	return cmp.Or(r.edition().armory.check(&f.Weapon), r.Book.knows(f))
}

// A Range is the distance between two combatants.
type Range uint8

// The ranges. A move changes the range by one.
const (
	Close Range = iota // melee needs this
	Near
	Far // as far as a ranged weapon reaches
	Distant
)

var rangeWords = enum.Words[Range]{Close: "close", Near: "near", Far: "far", Distant: "distant"}

// String returns the value's word.
func (v Range) String() string { return rangeWords.String(v) }

// MarshalText writes the value's word.
func (v Range) MarshalText() ([]byte, error) { return rangeWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Range) UnmarshalText(text []byte) error { return rangeWords.Unmarshal(v, text) }
