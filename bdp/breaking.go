package bdp

import (
	"cmp"
	"fmt"
	"slices"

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
	SpareGear  Gear = "gear"  // a slot of it, against any blow and with HP as it is, for one whose Trait Scraps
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
	if err := cmp.Or(r.Validate(), f.ready(), r.facing(nil, f).canSacrifice(0, g, special)); err != nil {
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

func (s *scene) canSacrifice(i int, g Gear, special bool) error {
	f := s.fighter(i)
	switch {
	case f.NPC:
		return errNPCBreaks
	case !s.stopsWith(i, g, special):
		return fmt.Errorf("%w: %q has no %v that can stop this blow", ruleset.ErrChoice, f.Name, g)
	}
	return nil
}

// stopsWith reports whether the fighter at i has gear of a kind to destroy against a blow.
func (s *scene) stopsWith(i int, g Gear, special bool) bool {
	f := s.fighter(i)
	switch {
	case f.NPC:
		return false
	case g == WeaponGear:
		return !special && slices.ContainsFunc(f.wielded(BothHands).all(), hand.stopsBlows)
	case g == ShieldGear:
		return f.holdsShield()
	case g == SpareGear:
		return f.Gear > 0 && s.hasTrait(i, func(t *Trait) bool { return t.Scraps })
	case special:
		return g == ArmorGear && f.bodyArmor() > s.edition.armorToStop
	}
	return g == ArmorGear && f.bodyArmor() >= s.edition.armorToStop
}

func (h hand) stopsBlows() bool { return h.speed() != ruleset.Fast && h.loose() }

var allGear = []Gear{WeaponGear, ShieldGear, ArmorGear, SpareGear}

func (s *scene) canSacrificeAny(i int, special bool) bool {
	return slices.ContainsFunc(allGear, func(g Gear) bool { return s.stopsWith(i, g, special) })
}

// sacrifice destroys the gear and returns the HP given up.
func (f *Fighter) sacrifice(g Gear) (hpLost int) {
	switch g {
	case SpareGear:
		f.Gear--
		return 0
	case ShieldGear:
		f.Armor = f.bodyArmor()
		f.Shield = false
	case ArmorGear:
		f.Armor -= f.bodyArmor()
	default:
		first := f.held().first.stopsBlows()
		f.lose(first, !first)
	}
	hpLost = f.HP.Now
	f.HP.Now = 0
	return hpLost
}
