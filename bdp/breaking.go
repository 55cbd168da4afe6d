package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// Gear is what a fighter can destroy at their breaking point.
type Gear string

// The gear that can be sacrificed.
const (
	NoGear     Gear = ""
	WeaponGear Gear = "weapon" // Balanced or Slow, and no part of the body; not against a special blow
	ShieldGear Gear = "shield"
	ArmorGear  Gear = "armor" // 2 or more against a special blow; in edition 2, 3 against that and 2 against any other
)

// A BreakOutcome is gear destroyed to ignore a blow.
type BreakOutcome struct {
	Gear   Gear    `json:"gear"`
	HPLost int     `json:"hp_lost"`
	Next   Fighter `json:"next"`
}

// BreakingPoint has a player character drop to 0 HP and destroy gear to ignore one blow,
// mundane or special, that the caller is resolving. Within an attack, set
// [Response.Sacrifice] instead; to Enhance an attack, set [Strike.Break].
func (r Rules) BreakingPoint(f Fighter, g Gear, special bool) (BreakOutcome, error) {
	if err := cmp.Or(r.Validate(), f.ready(), r.canSacrifice(&f, g, special)); err != nil {
		return BreakOutcome{}, err
	}
	lost := f.sacrifice(g)
	return BreakOutcome{g, lost, f}, nil
}

// MarshalJSON writes the fields and "account".
func (o BreakOutcome) MarshalJSON() ([]byte, error) {
	type fields BreakOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *BreakOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Account tells the outcome in plain English.
func (o BreakOutcome) Account() ruleset.Account {
	return told(func(t *story.Teller) { tellSacrifice(t, o.Next.who(), o.Gear) })
}

var errNPCBreaks = fmt.Errorf("%w: only a player character has a breaking point", ruleset.ErrChoice)

func (r *Rules) canSacrifice(f *Fighter, g Gear, special bool) error {
	switch {
	case f.NPC:
		return errNPCBreaks
	case !r.stopsWith(f, g, special):
		return fmt.Errorf("%w: %q has no %v that can stop this blow", ruleset.ErrChoice, f.Name, g)
	}
	return nil
}

// stopsWith reports whether a fighter has gear of a kind to destroy against a blow.
func (r *Rules) stopsWith(f *Fighter, g Gear, special bool) bool {
	switch {
	case f.NPC:
		return false
	case g == WeaponGear:
		return !special && !f.Disarmed && (f.Weapon.stopsBlows() || f.Second.stopsBlows())
	case g == ShieldGear:
		return f.Shield
	}
	return g == ArmorGear && f.bodyArmor() >= r.armorToStop(special)
}

// armorToStop returns the least body armor that can be destroyed against a blow.
func (r *Rules) armorToStop(special bool) int {
	switch {
	case r.second() && special:
		return plateArmor
	case r.second():
		return mailArmor
	case special:
		return ruleset.HeavyArmor
	}
	return lightArmor
}

func (w *Weapon) stopsBlows() bool { return w.speed() != Fast && w.loose() }

func (r *Rules) canSacrificeAny(f *Fighter) bool {
	return r.stopsWith(f, WeaponGear, false) || r.stopsWith(f, ShieldGear, false) || r.stopsWith(f, ArmorGear, false)
}

// sacrifice destroys the gear and returns the HP given up.
func (f *Fighter) sacrifice(g Gear) (hpLost int) {
	switch {
	case g == ShieldGear:
		f.Armor = f.bodyArmor()
		f.loseShield()
	case g == ArmorGear:
		f.Armor -= f.bodyArmor()
	case f.Weapon.stopsBlows():
		f.wear(FirstOnly, true)
	default:
		f.wear(SecondOnly, true)
	}
	hpLost = f.HP.Now
	f.HP.Now = 0
	return hpLost
}
