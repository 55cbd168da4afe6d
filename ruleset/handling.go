package ruleset

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/riposte/internal/enum"
)

// Handling is what Block, Dodge, Parry adds to a [Weapon]. Other games carry it along, and read only Ranged and
// TwoHanded. A stat block gives it in words, which that game reads: see bdp.Rules.From.
type Handling struct {
	Speed      Speed      `json:"speed,omitzero"`
	Type       DamageType `json:"type,omitzero"`
	Tags       Tags       `json:"tags,omitzero"`
	Ranged     bool       `json:"ranged,omitzero"`
	Reach      bool       `json:"reach,omitzero"`
	Improvised bool       `json:"improvised,omitzero"` // breaks after one attack
	OtherHand  bool       `json:"other_hand,omitzero"` // a spare that is held beside the weapon before it

	// For a ranged weapon.
	Short bool `json:"short,omitzero"` // it reaches only Near
	Loads bool `json:"loads,omitzero"` // after a shot it takes a turn to load
	Draws bool `json:"draws,omitzero"` // before a shot it takes a turn to draw

	// In the edition before 1.32.
	OldReach   uint8 `json:"old_reach,omitzero"` // its Reach X
	OldNoShock bool  `json:"old_no_shock,omitzero"`

	// What its wielder has yet to learn.
	UntrainedType bool `json:"untrained_type,omitzero"` // the damage type does nothing
	UntrainedTags bool `json:"untrained_tags,omitzero"` // nor do the tags, but for Eversharp and Magic

	Legendary bool `json:"legendary,omitzero"`  // its Modifier is Magic, and not extra damage
	Plain     bool `json:"plain,omitzero"`      // it is not the game's weapon of its name
	Read      bool `json:"read,omitzero"`       // an edition has filled all this in from its name and words,
	TwoHanded bool `json:"two_handed,omitzero"` // and has made it Bulky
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

// Pace returns the weapon's Speed, with ByDie worked out from its largest die.
func (w Weapon) Pace() Speed {
	die := w.Dice.Largest()
	switch {
	case w.Speed != ByDie:
		return w.Speed
	case w.Ranged || die <= 6:
		return Fast
	case die < 10:
		return Balanced
	}
	return Slow
}

// A DamageType changes how a weapon meets Armor.
type DamageType uint8

// The damage types.
const (
	Untyped     DamageType = iota
	Piercing               // the die's highest face ignores all Armor
	Bludgeoning            // ignores 1 Armor
	Slashing               // 1 more damage against no Armor
)

var typeWords = enum.Words[DamageType]{Untyped: "untyped", Piercing: "piercing", Bludgeoning: "bludgeoning", Slashing: "slashing"}

// String returns the value's word.
func (v DamageType) String() string { return typeWords.String(v) }

// MarshalText writes the value's word.
func (v DamageType) MarshalText() ([]byte, error) { return typeWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case. No word is Untyped too.
func (v *DamageType) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		text = []byte(Untyped.String())
	}
	return typeWords.Unmarshal(v, text)
}

func (h *Handling) fault() error {
	if h.Ranged && h.Speed > Fast {
		return fmt.Errorf("a ranged weapon is Fast, not %v", h.Speed)
	}
	if !speedWords.Valid(h.Speed) || !typeWords.Valid(h.Type) {
		return fmt.Errorf("there is no speed %d, or no damage type %d", uint8(h.Speed), uint8(h.Type))
	}
	return nil
}

// A worded is a field of a handling, and its word in a stat block.
type worded[T any] struct {
	word  string
	field *T
}

func (h *Handling) flags() []worded[bool] {
	return []worded[bool]{
		{"draws", &h.Draws}, {"improvised", &h.Improvised}, {"legendary", &h.Legendary}, {"loads", &h.Loads}, {"old no shock", &h.OldNoShock},
		{"other hand", &h.OtherHand}, {"plain", &h.Plain}, {"reach", &h.Reach}, {"short range", &h.Short},
		{"untrained tags", &h.UntrainedTags}, {"untrained type", &h.UntrainedType},
	}
}

func (h *Handling) numbers() []worded[uint8] {
	t := &h.Tags
	return []worded[uint8]{
		{"bleed", &t.Bleed}, {"brutal", &t.Brutal}, {"counter", &t.Counter}, {"eversharp", &t.Eversharp}, {"heavy", &t.Heavy},
		{"magic", &t.Magic}, {"push", &t.Push}, {"quick", &t.Quick}, {"reach", &h.OldReach}, {"shock", &t.Shock}, {"sweep", &t.Sweep},
	}
}

// Take sets what one quality of a stat block says, such as "push 6", and reports whether it says anything.
func (h *Handling) Take(quality string) bool {
	word := strings.ToLower(quality)
	for _, flag := range h.flags() {
		if word == flag.word {
			*flag.field = true
			return true
		}
	}
	name, digits, _ := strings.Cut(strings.Replace(word, "(", " ", 1), " ") // the books write "Sweep (6)"
	n, err := strconv.ParseUint(strings.Trim(digits, " )"), 10, 8)
	for _, number := range h.numbers() {
		if name == number.word && err == nil {
			*number.field = uint8(n)
			return true
		}
	}
	switch {
	case word == "untrained":
		h.UntrainedType = true
		h.UntrainedTags = true
		return true
	case h.Ranged && (word == Balanced.String() || word == Slow.String()): // every ranged weapon is Fast
		return false
	}
	return h.Speed.UnmarshalText([]byte(word)) == nil || word != "" && h.Type.UnmarshalText([]byte(word)) == nil
}

// words returns the qualities that would give the handling, unless it was read from some.
func (h Handling) words() (all words) {
	if h.Read || h == (Handling{}) {
		return nil
	}
	all.add(h.Ranged, "ranged")
	all.add(h.Speed != ByDie, h.Speed.String())
	all.add(h.Type != Untyped, h.Type.String())
	for _, flag := range h.flags() {
		all.add(*flag.field, flag.word)
	}
	for _, number := range h.numbers() {
		all.add(*number.field > 0, fmt.Sprint(number.word, " ", *number.field))
	}
	return all
}
