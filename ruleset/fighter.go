package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
)

// maxItems is the limit of a fighter's spare weapons, traits and notes, each.
const maxItems = 64

// A Fighter is a character and their weapons, whole. It is comparable, and is what to keep between
// fights. Each ruleset makes its own fighter from one with Rules.From, and gives it back with Whole.
// What a ruleset has no rule for comes back unchanged.
type Fighter struct {
	ID int `json:"id" read:"optional"` // the caller's; names need not be unique
	Character
	Weapon Weapon       `json:"weapon,omitzero"`
	Spares List[Weapon] `json:"spares,omitzero"` // others that they can use in its place

	Shield  bool `json:"shield,omitzero"`   // its 1 is part of Armor
	OffHand bool `json:"off_hand,omitzero"` // they fight with the wrong hand, which in a duel is Impaired

	// A Detachment is a large group that fights as one. Its attacks on individuals
	// are Enhanced and Blast, and theirs on it are Impaired unless they are Blast.
	// Critical Damage routs it.
	Detachment bool `json:"detachment,omitzero"`
	Fearless   bool `json:"fearless,omitzero"` // makes no morale save; nor does one printed with 0 WIL

	Merciful bool `json:"merciful,omitzero"` // they spare the fallen; in Block, Dodge, Parry every blow of theirs is non-lethal
	Gear     int  `json:"gear,omitzero"`     // slots filled, besides weapons and a shield

	// Only Block, Dodge, Parry has rules for these.
	Knows  Known        `json:"knows,omitzero"`
	Traits List[string] `json:"traits,omitzero"` // by name, each of which the program must supply

	// Skills are as a sheet has them, such as "Gifted 2" or "Elemental (fire)". One that no rule is known for is only carried.
	Skills   List[string] `json:"skills,omitzero"`
	Features List[string] `json:"features,omitzero"` // of a monster, such as "flying"
	Miracles List[string] `json:"miracles,omitzero"`

	// Dice that are printed, which count only if skills give fewer: see Fighter.Magic and Fighter.Faith.
	MagicDice uint8 `json:"magic_dice,omitzero"`
	FaithDice uint8 `json:"faith_dice,omitzero"`

	MiraclesWeigh bool `json:"miracles_weigh,omitzero"` // each fills a slot; an edition sets this while they are in its fight

	// Its situational modifiers apply until the caller takes them away.
	Edge        dice.Edge `json:"edge,omitzero"` // on all their saves
	ExtraDamage int       `json:"extra_damage,omitzero"`
	ExtraArmor  int       `json:"extra_armor,omitzero"`

	Notes List[string] `json:"notes,omitzero"` // the prose of their stat block, which no rule reads
}

// Known is the reactions that an NPC has been given. A player character knows them all.
type Known struct {
	Block     bool `json:"block,omitzero"`
	Dodge     bool `json:"dodge,omitzero"`
	Parry     bool `json:"parry,omitzero"`
	FightBack bool `json:"fight_back,omitzero"`
}

// Weapons returns the Weapon and then the Spares.
func (f Fighter) Weapons() []Weapon { return slices.AppendSeq([]Weapon{f.Weapon}, f.Spares.All()) }

// Validate reports an invalid character or weapon, or a list past its limit.
func (f Fighter) Validate() error {
	if err := f.Character.Validate(); err != nil {
		return err
	}
	if max(uint(f.Gear), uint(f.ExtraDamage), uint(f.ExtraArmor)) > MaxScore {
		return f.invalid(fmt.Errorf("their Gear or a modifier is %w of 0 to %d", ErrLimit, MaxScore))
	}
	if f.Edge > dice.Disadvantage {
		return dice.Save{Edge: f.Edge}.Validate()
	}
	if max(f.MagicDice, f.FaithDice) > maxSpellDice {
		return f.invalid(fmt.Errorf("their Magic or Faith Dice are %w of %d", ErrLimit, maxSpellDice))
	}
	for _, list := range [...]List[string]{f.Traits, f.Skills, f.Features, f.Miracles, f.Notes} {
		if !list.IsZero() && (list.len() > maxItems || list.any(notText)) {
			return f.invalid(fmt.Errorf("their skills, traits or notes are %w of %d, each in %d bytes of UTF-8", ErrLimit, maxItems, MaxEffectName))
		}
	}
	if f.Spares.IsZero() {
		return f.Weapon.Validate()
	}
	if f.Spares.len() > maxItems {
		return f.invalid(fmt.Errorf("their spare weapons are %w of %d", ErrLimit, maxItems))
	}
	return cmp.Or(f.Weapon.Validate(), validateAll(f.Spares, Weapon.Validate))
}

func notText(s string) bool { return len(s) > MaxEffectName || !utf8.ValidString(s) }

// UnmarshalJSON reads and checks a fighter.
func (f *Fighter) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }
