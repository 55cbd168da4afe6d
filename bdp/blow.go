package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Blow is a damage roll meeting its mark. In an outcome, the zero value means
// that there was none.
//
// Its damage is Roll.Value + Slashing + ExtraDamage, less what is not Ignored of
// Armor + TraitArmor + ExtraArmor.
type Blow struct {
	Fate string     `json:"fate"` // "landed", "missed" by Heavy, "countered", "negated" by a Block or a Dodge, or "ignored" at a breaking point
	Roll DamageRoll `json:"roll"`
	On   story.Who  `json:"on"` // the attacker themself, if it was Countered

	Slashing    int  `json:"slashing,omitzero"`
	ExtraDamage int  `json:"extra_damage,omitzero"` // the fighter's, the Modifier of a weapon that is not Legendary, and the traits'
	Armor       int  `json:"armor"`
	TraitArmor  int  `json:"trait_armor,omitzero"`
	ExtraArmor  int  `json:"extra_armor,omitzero"`
	Sacrifice   Gear `json:"sacrifice,omitzero"` // destroyed to ignore the blow

	// Ignored is the Armor that it ignored, by cause.
	Ignored struct {
		Bludgeoning int `json:"bludgeoning,omitzero"`
		Heavy       int `json:"heavy,omitzero"`
		Piercing    int `json:"piercing,omitzero"`
		Parry       int `json:"parry,omitzero"`  // under Rules.ParryIgnoresArmor
		Weapon      int `json:"weapon,omitzero"` // by Weapon.IgnoresArmor
	} `json:"ignored,omitzero"`

	// Direct is why damage went past HP, if it did: "unaware", "slots_full", "parry" or "showdown".
	Direct string `json:"direct,omitzero"`

	Harm     ruleset.Harm `json:"harm"` // its Status is the one after Critical
	Critical Critical     `json:"critical,omitzero"`

	ShockSave dice.SaveRoll `json:"shock_save,omitzero"` // if failed, the target is Shocked
	Reels     bool          `json:"reels,omitzero"`      // by edition 2's Shock, which has no save
	Bleeds    bool          `json:"bleeds,omitzero"`
	Pushed    bool          `json:"pushed,omitzero"` // the two are now Near
	Sweep     bool          `json:"sweep,omitzero"`  // a bonus attack is earned, not yet made

	Traits  []TraitUse `json:"traits,omitzero"`  // that bore on the blow or its saves, or followed the hit
	Sequels []Affected `json:"sequels,omitzero"` // of the attacker's specials
	Morale  bool       `json:"morale,omitzero"`  // by a trait, the victim's side owes a morale save
	Again   bool       `json:"again,omitzero"`   // by a trait, another attack is earned

	Wounded     bool `json:"wounded,omitzero"`      // by a trait, lightly
	DroppedGear bool `json:"dropped_gear,omitzero"` // to make room for that
}

// What became of a blow, as its Fate.
const (
	hasLanded    = "landed"
	hasMissed    = "missed" // by Heavy
	wasCountered = "countered"
	wasNegated   = "negated" // by a Block or a Dodge
	wasIgnored   = "ignored" // at a breaking point
)

func (b *Blow) ignored() int {
	i := &b.Ignored
	return i.Bludgeoning + i.Heavy + i.Piercing + i.Parry + i.Weapon
}

// hits appends the harm of the blow, and of what followed it.
func (b *Blow) hits(hits []ruleset.Hit, by int) []ruleset.Hit {
	hits = traitHits(hits, b.Roll.Traits)
	hits = fight.Hits(hits, by, b.On.ID, b.Harm)
	return traitHits(effectHits(hits, &by, b.Sequels), b.Traits)
}

// The causes of direct damage.
const (
	wasUnaware   = "unaware"
	slotsFull    = "slots_full"
	lostParry    = "parry"
	lostShowdown = "showdown"
)
