package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Blow is a damage roll meeting its mark. In an outcome, the zero value means
// that there was none.
//
// Its damage is Roll.Value + Slashing + ExtraDamage, less what is not Ignored of
// Armor + TraitArmor + ExtraArmor.
type Blow struct {
	Fate Fate       `json:"fate"`
	Roll DamageRoll `json:"roll"`
	On   Who        `json:"on"` // the attacker themself, if it was Countered

	Slashing    int    `json:"slashing,omitzero"`
	ExtraDamage int    `json:"extra_damage,omitzero"` // the fighter's, the weapon's Modifier and the traits'
	Armor       int    `json:"armor"`
	TraitArmor  int    `json:"trait_armor,omitzero"`
	ExtraArmor  int    `json:"extra_armor,omitzero"`
	Ignored     Ignore `json:"ignored,omitzero"`
	Direct      Direct `json:"direct,omitzero"`
	Sacrifice   Gear   `json:"sacrifice,omitzero"` // destroyed to ignore the blow

	Harm     ruleset.Harm `json:"harm"` // its Status is the one after Critical
	Critical Critical     `json:"critical,omitzero"`

	ShockSave dice.SaveRoll `json:"shock_save,omitzero"` // if failed, the target is Shocked
	Bleeds    bool          `json:"bleeds,omitzero"`
	Pushed    bool          `json:"pushed,omitzero"` // the two are now Near
	Sweep     bool          `json:"sweep,omitzero"`  // a bonus attack is earned, not yet made

	Traits  ruleset.List[TraitUse] `json:"traits,omitzero"`  // that gave Armor, or followed the hit
	Sequels ruleset.List[Affected] `json:"sequels,omitzero"` // of those, and of the attacker's OnCritical
	Morale  bool                   `json:"morale,omitzero"`  // by a trait, the victim's side owes a morale save
	Again   bool                   `json:"again,omitzero"`   // by a trait, another attack is earned
}

// A Fate is what became of a damage roll.
type Fate uint8

// The fates of a blow.
const (
	NoBlow    Fate = iota // "none"
	Landed                // "landed"
	Missed                // "missed": by Heavy
	Countered             // "countered"
	Negated               // "negated": by a Block or a Dodge
	Ignored               // "ignored": at a breaking point
)

// Ignore is the Armor that a blow ignored, by cause.
type Ignore struct {
	Bludgeoning int `json:"bludgeoning,omitzero"`
	Heavy       int `json:"heavy,omitzero"`
	Piercing    int `json:"piercing,omitzero"`
	Parry       int `json:"parry,omitzero"`  // under Rules.ParryIgnoresArmor
	Weapon      int `json:"weapon,omitzero"` // by Weapon.IgnoresArmor
}

func (i Ignore) total() int { return i.Bludgeoning + i.Heavy + i.Piercing + i.Parry + i.Weapon }

// Direct says why damage went past HP, straight to STR.
type Direct uint8

// The causes of direct damage.
const (
	ThroughHP    Direct = iota // "none"
	WasUnaware                 // "unaware"
	SlotsFull                  // "slots_full"
	LostParry                  // "parry"
	LostShowdown               // "showdown"
)
