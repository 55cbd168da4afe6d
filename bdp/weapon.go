package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Weapon is one of the game's, such as [Longsword], or the caller's own, which
// needs only a Die. The zero value is an empty hand.
type Weapon struct {
	Name       string     `json:"name" read:"optional"`
	Die        int        `json:"die"`
	Modifier   int        `json:"modifier,omitzero"` // added once the roll has landed, but not in a parry
	Speed      Speed      `json:"speed,omitzero"`
	Type       DamageType `json:"type,omitzero"`
	Ranged     bool       `json:"ranged,omitzero"`
	Reach      bool       `json:"reach,omitzero"`
	Bulky      bool       `json:"bulky,omitzero"`      // two slots, both hands
	Improvised bool       `json:"improvised,omitzero"` // breaks after one attack
	Tags       Tags       `json:"tags,omitzero"`

	// For a ranged weapon.
	Short bool `json:"short,omitzero"` // it reaches only Near
	Loads bool `json:"loads,omitzero"` // after a shot it takes a turn to load
	Draws bool `json:"draws,omitzero"` // before a shot it takes a turn to draw

	// Qualities that a stat block can print.
	Blast        bool         `json:"blast,omitzero"` // hits every target named; no Parry, Counter or Sweep
	IgnoresArmor bool         `json:"ignores_armor,omitzero"`
	Hurts        ruleset.Stat `json:"hurts,omitzero"`     // DEX or WIL, in place of STR and with no save
	Qualities    string       `json:"qualities,omitzero"` // any others, as in ruleset.Weapon

	// Under Rules.OldReach.
	OldReach   uint8 `json:"old_reach,omitzero"` // its Reach X
	OldNoShock bool  `json:"old_no_shock,omitzero"`

	// What its wielder has yet to learn; see skills.Practice.
	UntrainedType bool `json:"untrained_type,omitzero"` // the damage type does nothing
	UntrainedTags bool `json:"untrained_tags,omitzero"` // nor do the tags, but for Eversharp and Magic
}

// Tags hold the X of each tag, or 0 for a tag that the weapon lacks. They look at
// the damage roll, before Armor.
type Tags struct {
	Bleed     uint8 `json:"bleed,omitzero"`     // X or more: d4 STR at the start of the target's next turn
	Brutal    uint8 `json:"brutal,omitzero"`    // X or more: Critical Damage kills, and tests morale
	Counter   uint8 `json:"counter,omitzero"`   // an enemy's melee roll of X or less hurts them instead
	Eversharp uint8 `json:"eversharp,omitzero"` // a die of X or less is rolled again, once; not in edition 2
	Heavy     uint8 `json:"heavy,omitzero"`     // X or less misses; otherwise it ignores X Armor
	Magic     uint8 `json:"magic,omitzero"`     // adds X to the die, up to its highest face; in edition 2, to any roll and with no cap
	Push      uint8 `json:"push,omitzero"`      // X or more: the target goes from Close to Near
	Quick     uint8 `json:"quick,omitzero"`     // in edition 2, DEX counts X higher in a tied clash or a showdown
	Shock     uint8 `json:"shock,omitzero"`     // X or more: a STR save, or the target loses a turn; in edition 2, they fail their next DEX save
	Sweep     uint8 `json:"sweep,omitzero"`     // X or more: one bonus attack on another target
}

// Speed decides whether a Block or a Dodge meets an attack.
type Speed uint8

// The speeds.
const (
	ByDie Speed = iota // Fast up to d6 or if ranged, Slow from d10
	Fast
	Balanced
	Slow
)

var speedWords = enum.Words[Speed]{ByDie: "by_die", Fast: "fast", Balanced: "balanced", Slow: "slow"}

// String returns the value's word.
func (v Speed) String() string { return speedWords.String(v) }

// MarshalText writes the value's word.
func (v Speed) MarshalText() ([]byte, error) { return speedWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Speed) UnmarshalText(text []byte) error { return speedWords.Unmarshal(v, text) }

// A DamageType changes how a weapon meets Armor.
type DamageType string

// The damage types.
const (
	Untyped     DamageType = ""
	Piercing    DamageType = "piercing"    // the die's highest face ignores all Armor
	Bludgeoning DamageType = "bludgeoning" // ignores 1 Armor
	Slashing    DamageType = "slashing"    // 1 more damage against no Armor
)

const unarmedDie = 4

func (w *Weapon) held() bool { return w.Die != 0 }

// loose reports whether the weapon can be dropped or broken. A bite or a claw cannot.
func (w *Weapon) loose() bool {
	return w.held() && !ruleset.Weapon{Name: w.Name, Qualities: w.Qualities}.Is("natural")
}

func (w *Weapon) die() int { return cmp.Or(w.Die, unarmedDie) }

// Pace returns the weapon's Speed, with ByDie worked out.
func (w Weapon) Pace() Speed { return w.speed() }

func (w *Weapon) speed() Speed {
	switch {
	case w.Speed != ByDie:
		return w.Speed
	case w.Ranged || w.Die <= 6:
		return Fast
	case w.Die < 10:
		return Balanced
	default:
		return Slow
	}
}

func (w *Weapon) slots() int {
	switch {
	case w.Bulky:
		return 2
	case w.held():
		return 1
	default:
		return 0
	}
}

// Validate reports an impossible die or an unknown speed or type.
func (w Weapon) Validate() error { return w.validate() }

func (w *Weapon) validate() error {
	if !w.held() && *w == (Weapon{}) {
		return nil
	}
	if err := (ruleset.Weapon{Name: w.Name, Dice: dice.D(w.Die), Modifier: w.Modifier, Hurts: w.Hurts, Qualities: w.Qualities}).Validate(); err != nil {
		return err
	}
	if w.Ranged && w.speed() != Fast {
		return fmt.Errorf("%w %q: a ranged weapon is Fast", ruleset.ErrWeapon, w.Name)
	}

	return cmp.Or(speedWords.Check(w.Speed, ruleset.ErrWeapon), enum.OneOf(ruleset.ErrWeapon, w.Type, Untyped, Piercing, Bludgeoning, Slashing))
}

// String returns text such as "Spear (d8)".
func (w Weapon) String() string {
	if !w.held() {
		return ruleset.Weapon{}.String()
	}
	return ruleset.Weapon{Name: w.Name, Dice: dice.D(w.Die)}.String()
}

// UnmarshalJSON reads and checks a weapon.
func (w *Weapon) UnmarshalJSON(data []byte) error { return strict.Decode(data, w) }

// tags returns the tags that work in this edition and in its wielder's hands.
func (r *Rules) tags(w *Weapon) Tags {
	t := w.Tags
	if w.UntrainedTags {
		t = Tags{Eversharp: t.Eversharp, Magic: t.Magic}
	}
	if r.oldReach() {
		t.Push = 0
	}
	if r.oldReach() && w.OldNoShock {
		t.Shock = 0
	}
	return t
}

func (r *Rules) reach(w *Weapon) bool { return w.Reach || r.oldReach() && w.OldReach > 0 }

// length orders weapons: any with Reach is longer than any without.
func (r *Rules) length(w *Weapon) int {
	if r.reach(w) {
		return dice.MaxSides + w.die()
	}
	return w.die()
}

// quickness returns what the Quick of a fighter's weapons adds to their DEX.
func (r *Rules) quickness(f *Fighter) (x int) {
	for _, w := range f.wielded(BothHands) {
		if w != nil && r.second() {
			x = max(x, int(r.tags(w).Quick))
		}
	}
	return x
}
