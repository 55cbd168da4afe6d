package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Blow is a damage roll meeting its mark. In an outcome, the zero value means
// that there was none.
//
// Its damage is Roll.Value + Slashing + ExtraDamage, less what is not Ignored of
// Armor + ExtraArmor.
type Blow struct {
	Fate Fate       `json:"fate"`
	Roll DamageRoll `json:"roll"`
	On   Who        `json:"on"` // the attacker themself, if it was Countered

	Slashing    int    `json:"slashing,omitzero"`
	ExtraDamage int    `json:"extra_damage,omitzero"`
	Armor       int    `json:"armor"`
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
	Parry       int `json:"parry,omitzero"` // under Rules.ParryIgnoresArmor
}

func (i Ignore) total() int { return i.Bludgeoning + i.Heavy + i.Piercing + i.Parry }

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

// A landing is how a blow arrives.
type landing struct {
	direct    Direct
	nonLethal bool
	sacrifice Gear
	special   bool
}

// hit takes a damage roll through Heavy and Counter to its target, and fires its tags.
func (r *Rules) hit(roller dice.Roller, by, on *Fighter, s *swing, how landing, b *Blow) error {
	*b = Blow{Roll: s.DamageRoll, On: on.who()}
	switch {
	case s.Value <= int(s.tags.Heavy):
		b.Fate = Missed
		return nil
	case s.melee && how.direct != WasUnaware && s.Value <= r.counter(on):
		err := r.wound(roller, by, &swing{DamageRoll: s.DamageRoll}, 0, landing{}, b)
		b.Fate = Countered
		return err
	}
	if err := r.wound(roller, on, s, by.ExtraDamage, how, b); err != nil || b.Fate == Ignored {
		return err
	}
	fires := func(tag uint8) bool { return tag > 0 && s.Value >= int(tag) }
	b.Sweep = fires(s.tags.Sweep)
	if !on.up() {
		return nil
	}
	if b.Bleeds = fires(s.tags.Bleed); b.Bleeds {
		on.Bleeding = max(on.Bleeding, on.Bleeding+1)
	}
	b.Pushed = s.melee && fires(s.tags.Push)
	if fires(s.tags.Shock) {
		var err error
		if b.ShockSave, err = on.save(roller, ruleset.STR, "the STR save against Shock", dice.NoEdge); err != nil {
			return err
		}
		on.Shocked = on.Shocked || !b.ShockSave.Passed
	}
	return nil
}

func (r *Rules) counter(f *Fighter) (x int) {
	for _, w := range f.wielded(BothHands) {
		if w != nil {
			x = max(x, int(r.tags(w).Counter))
		}
	}
	return x
}

// wound takes a damage roll through Armor, HP, STR and Critical Damage.
func (r *Rules) wound(roller dice.Roller, on *Fighter, s *swing, extra int, how landing, b *Blow) (err error) {
	*b = Blow{Fate: Landed, Roll: s.DamageRoll, On: on.who(), ExtraDamage: extra, Armor: on.Worn(), ExtraArmor: on.ExtraArmor, Direct: how.direct}
	armor := b.Armor + b.ExtraArmor
	switch {
	case s.kind == Slashing && armor == 0:
		b.Slashing = 1
	case how.direct == LostParry && r.ParryIgnoresArmor:
		b.Ignored.Parry = armor
	case s.kind == Piercing && s.top:
		b.Ignored.Piercing = armor
	case s.kind == Bludgeoning:
		b.Ignored.Bludgeoning = min(1, armor)
	}
	b.Ignored.Heavy = min(int(s.tags.Heavy), armor-b.Ignored.total())
	if b.Direct == ThroughHP && on.full() {
		b.Direct = SlotsFull
	}
	damage := ruleset.Damage{
		Roll: s.Value + b.Slashing + extra, Armor: armor - b.Ignored.total(), Direct: b.Direct != ThroughHP,
		NoSave: how.direct == LostParry && !r.OldParry, Edge: on.Edge, Scars: r.Scars, ScarTable: r.ScarTable,
	}
	if how.sacrifice != NoGear && damage.Roll > damage.Armor && on.canSacrifice(how.sacrifice, how.special) == nil {
		b.Fate, b.Sacrifice, b.Harm.HPLost = Ignored, how.sacrifice, on.sacrifice(how.sacrifice)
		return nil
	}
	if on.Character, b.Harm, err = on.Take(roller, on.ID, damage); err != nil || !b.Harm.Critical || on.Status == ruleset.Dead {
		return err
	}
	brutal := s.tags.Brutal > 0 && s.Value >= int(s.tags.Brutal)
	err = r.critical(roller, on, how.nonLethal || s.unarmed, brutal, &b.Critical)
	b.Harm.Status = on.Status
	return err
}
