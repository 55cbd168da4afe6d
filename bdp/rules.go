package bdp

import (
	"cmp"
	"errors"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Errors to test for with [errors.Is], besides those of package ruleset.
var (
	ErrReaction = errors.New("reaction not allowed")
	ErrRange    = errors.New("out of range")
	ErrHands    = errors.New("not enough hands")
	ErrTrait    = errors.New("invalid trait")
	ErrSlots    = errors.New("not enough slots")
)

// Rules holds the optional rules. The zero value is edition 1.32.
type Rules struct {
	// The edition before 1.32, rule by rule.
	OldParry  bool `json:"old_parry,omitzero"`  // STR lost to a parry calls for a save
	OldReach  bool `json:"old_reach,omitzero"`  // Reach X, which also goes first at Close; no Push
	OldGambit bool `json:"old_gambit,omitzero"` // the Difficulty is a plain d6

	Defence           DefenceRule        `json:"defence,omitzero"`
	HitLocations      bool               `json:"hit_locations,omitzero"` // a d10 for Critical Damage, in place of the d6
	NoClashes         bool               `json:"no_clashes,omitzero"`
	ParryIgnoresArmor bool               `json:"parry_ignores_armor,omitzero"`
	NoFatigue         bool               `json:"no_fatigue,omitzero"` // reactions fill no slot; see Game
	NoMorale          bool               `json:"no_morale,omitzero"`
	Scars             bool               `json:"scars,omitzero"`
	ScarTable         *ruleset.ScarTable `json:"scar_table,omitzero"` // nil for the default

	Book *Book `json:"-"` // the traits that fighters may have
}

// OldEdition returns the rules as they were before 1.32.
func OldEdition() Rules { return Rules{OldParry: true, OldReach: true, OldGambit: true} }

// A DefenceRule says what gear has to do with Block and Dodge. The gear for a Block
// is a shield or a Balanced or Slow melee weapon. That for a Dodge is less than 3
// Armor and no Slow weapon.
type DefenceRule uint8

// The rules for Block and Dodge.
const (
	AnyGear      DefenceRule = iota // "standard": always allowed, and they Impair
	Requirements                    // "requirements": allowed only with the gear
	Negation                        // "negation": with the gear, they negate the attack
)

// Validate reports an unknown setting or a faulty table.
func (r Rules) Validate() error {
	if err := defenceRuleWords.Check(r.Defence, ruleset.ErrRules); err != nil {
		return err
	}
	return r.ScarTable.Validate()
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
		if err := cmp.Or(f.ready(), r.Book.knows(f)); err != nil {
			return err
		}
	}
	return r.Validate()
}

// damageTo returns how damage meets a fighter, but for their Armor.
func (r *Rules) damageTo(f *Fighter) ruleset.Damage {
	return ruleset.Damage{Edge: f.Edge, Scars: r.Scars && !f.Detachment, ScarTable: r.ScarTable}
}

// A Range is the distance between two combatants.
type Range uint8

// The ranges. A move changes the range by one.
const (
	Close   Range = iota // "close": melee needs this
	Near                 // "near"
	Far                  // "far": as far as a ranged weapon reaches
	Distant              // "distant"
)
