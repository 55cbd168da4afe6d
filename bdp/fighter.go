package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// MaxSlots is the size of an inventory.
const MaxSlots = 10

// A Fighter is a character with what they hold and suffer from. It is comparable. Their Fatigue,
// Injuries and wounds each fill a slot. Any Injury makes their attacks Impaired, and those on
// them Enhanced.
type Fighter struct {
	ID int `json:"id" read:"optional"` // the caller's; names need not be unique
	ruleset.Character
	Weapon Weapon        `json:"weapon,omitzero"`
	Second Weapon        `json:"second,omitzero"` // in the other hand
	Shield bool          `json:"shield,omitzero"` // its 1 is part of Armor
	Slung  bool          `json:"slung,omitzero"`  // they have a shield, and no hand free for it with any weapon
	Knows  ruleset.Known `json:"knows,omitzero"`  // for an NPC; player characters know all

	Spares ruleset.List[Grip]   `json:"spares,omitzero"` // other attacks, which fill no slot; see Draw
	Traits ruleset.List[string] `json:"traits,omitzero"` // by their names in Rules.Book
	Gear   int                  `json:"gear,omitzero"`   // slots filled, besides those of the weapons and the shield

	Bleeding uint8 `json:"bleeding,omitzero"` // d4s of STR to lose when their turn starts
	Shocked  bool  `json:"shocked,omitzero"`  // loses their next turn
	Tripped  bool  `json:"tripped,omitzero"`  // the next attack on them is Enhanced
	Disarmed bool  `json:"disarmed,omitzero"` // their weapons lie on the ground
	Reeling  uint8 `json:"reeling,omitzero"`  // from edition 2's Shock: for so many ends of rounds, they fail their next DEX save
	Unloaded bool  `json:"unloaded,omitzero"` // they have shot a weapon that Loads
	Drawn    bool  `json:"drawn,omitzero"`    // they have drawn a weapon that Draws

	// A Detachment is a large group that fights as one. Its attacks on individuals
	// are Enhanced and Blast, and theirs on it are Impaired unless they are Blast.
	// Critical Damage routs it, and no gambit works on it.
	Detachment bool `json:"detachment,omitzero"`
	Fearless   bool `json:"fearless,omitzero"` // makes no morale save; nor does one printed with 0 WIL
	Merciful   bool `json:"merciful,omitzero"` // every blow of theirs is non-lethal
	// Situational modifiers, for skills and rulings, as are Impaired and Enhanced.
	// They apply until the caller takes them away.
	Edge        dice.Edge `json:"edge,omitzero"` // on all their saves
	ExtraDamage int       `json:"extra_damage,omitzero"`
	ExtraArmor  int       `json:"extra_armor,omitzero"`

	// No rule reads these. They are kept from [Rules.From] for [Fighter.Whole].
	OffHand bool                         `json:"off_hand,omitzero"`
	Notes   ruleset.List[string]         `json:"notes,omitzero"`
	Printed ruleset.List[ruleset.Weapon] `json:"printed,omitzero"` // their weapons, in the words that they came in
}

// Slots returns how many inventory slots are filled. Fatigue and wounds from another game may
// be more than there is room for, and then fill them all.
func (f Fighter) Slots() int { return f.slots() }

func (f *Fighter) slots() int {
	wounds := int(f.Wounds.Light) + int(f.Wounds.Severe) + int(f.Wounds.Permanent)
	filled := f.carried() + f.Fatigue + f.Injuries + wounds
	if f.shieldSlung() {
		filled++
	}
	return min(filled, MaxSlots)
}

// carried returns the slots that Gear and what is in hand fill.
func (f *Fighter) carried() int {
	n := f.Weapon.slots() + f.Second.slots() + f.Gear
	if f.Shield {
		n++
	}
	return n
}

// laden reports whether every slot is filled.
func (f *Fighter) laden() bool { return f.slots() >= MaxSlots }

func (f *Fighter) up() bool { return f.Status == ruleset.Up }

func (f *Fighter) idle() bool { return fight.Idle(&f.Character) }

// use returns the fighter after they pay for an action, or why they cannot.
func (f Fighter) use(e ruleset.Effect) (Fighter, error) {
	next, err := f.Use(e)
	if next.Fatigue > f.Fatigue && f.laden() {
		return f, fmt.Errorf("%w: %q has no free slot for the Fatigue", ErrSlots, f.Name)
	}
	f.Character = next
	return f, err
}

// Validate reports a faulty character or weapon, more than two hands' worth of
// gear, or more things than [MaxSlots].
func (f Fighter) Validate() error { return f.validate() }

func (f *Fighter) validate() error {
	if err := f.Character.Validate(); err != nil {
		return err
	}
	return f.validateGear()
}

func (f *Fighter) ready() error {
	if err := f.CanAct(); err != nil {
		return err
	}
	return f.validateGear()
}

func (f *Fighter) validateGear() error {
	for _, w := range [...]*Weapon{&f.Weapon, &f.Second} {
		if err := w.validate(); err != nil {
			return err
		}
	}
	for _, n := range [...]int{f.Gear, f.ExtraDamage, f.ExtraArmor} {
		if uint(n) > ruleset.MaxScore {
			return fmt.Errorf("%w %q: %w", ruleset.ErrCharacter, f.Name, fight.Bonus("a count of slots or a modifier", n))
		}
	}
	// A weapon takes as many hands as slots.
	hands := f.Weapon.slots() + f.Second.slots()
	bothMelee := f.Weapon.held() && !f.Weapon.Ranged && !f.Second.Ranged
	switch {
	case hands > 2, hands == 2 && f.Shield:
		return fmt.Errorf("%w: %q holds more than two hands can, and a Bulky weapon takes both", ErrHands, f.Name)
	case f.Second.held() && !bothMelee:
		return fmt.Errorf("%w: %q can hold a Second weapon only beside a first, both for melee", ruleset.ErrWeapon, f.Name)
	case f.Shield && f.Armor < ruleset.Shield:
		return fmt.Errorf("%w %q: Armor must include the shield's 1", ruleset.ErrCharacter, f.Name)
	case f.carried() > MaxSlots:
		return fmt.Errorf("%w: %q fills %d of %d, counting weapons and shield", ErrSlots, f.Name, f.carried(), MaxSlots)
	}
	return dice.Save{Edge: f.Edge}.Validate()
}

// UnmarshalJSON reads and checks a fighter. To save fields of your own beside one,
// hold it in a named field: see ruleset.Character.UnmarshalJSON.
func (f *Fighter) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }

// save makes one of the fighter's saves. One that Shock makes them fail is not rolled.
func (f *Fighter) save(r dice.Roller, ability ruleset.Stat, what string, edges ...dice.Edge) (dice.SaveRoll, error) {
	if f.reels(ability) {
		return dice.SaveRoll{}, nil
	}
	all := [4]dice.Edge{f.Edge}
	copy(all[1:], edges)
	return dice.Save{Score: f.Score(ability).Now, Edge: dice.Net(all[:]...)}.Roll(r, dice.Label{Who: f.ID, For: what})
}

// reels reports whether Shock makes the fighter fail a save, and uses that up.
func (f *Fighter) reels(ability ruleset.Stat) bool {
	fails := ability == ruleset.DEX && f.Reeling > 0
	if fails {
		f.Reeling = 0
	}
	return fails
}

func (f *Fighter) who() story.Who { return story.Who{ID: f.ID, Name: f.Name} }
