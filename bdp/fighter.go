package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// MaxSlots is the size of an inventory.
const MaxSlots = 10

// A Fighter is a character with what they hold and suffer from. It has the fields of a [ruleset.Fighter], and
// needs only Character and Weapon. Their Fatigue, Injuries and wounds each fill a slot. Any Injury makes their
// attacks Impaired, and those on them Enhanced.
type Fighter ruleset.Fighter

// shared returns the same fighter, for the rules that every game has.
func (f *Fighter) shared() *ruleset.Fighter { return (*ruleset.Fighter)(f) }

// Slots returns how many inventory slots are filled. Fatigue and wounds from another game may
// be more than there is room for, and then fill them all.
func (f Fighter) Slots() int { return MaxSlots - f.shared().FreeSlots() }

// laden reports whether every slot is filled.
func (f *Fighter) laden() bool { return f.shared().FreeSlots() == 0 }

func (f *Fighter) up() bool { return f.Status == ruleset.Up }

func (f *Fighter) idle() bool { return fight.Idle(&f.Character) }

func (f *Fighter) who() story.Who { return story.Who{ID: f.ID, Name: f.Name} }

// Worn is ruleset.Character.Worn, in which a shield counts only while a hand is free for it.
func (f Fighter) Worn() int { return f.shared().Worn() }

// Is is ruleset.Fighter.Is: whether a word such as "goblin" or "mounted" describes them.
func (f *Fighter) Is(word string) bool { return f.shared().Is(word) }

// holdsShield reports whether the fighter has a shield, and a hand for it.
func (f *Fighter) holdsShield() bool { return f.Shield && f.Armor > 0 && f.shared().Hands() < 2 }

// bodyArmor returns the Armor that the fighter has apart from a shield.
func (f *Fighter) bodyArmor() int {
	if f.Shield {
		return max(0, f.Armor-ruleset.Shield)
	}
	return f.Armor
}

// wornBody is bodyArmor as conditions change it.
func (f *Fighter) wornBody() int {
	return ruleset.Character{Armor: f.bodyArmor(), Conditions: f.Conditions}.Worn()
}

// Validate reports a faulty character or weapon, or more things than [MaxSlots].
func (f Fighter) Validate() error {
	if err := f.shared().Validate(); err != nil {
		return err
	}
	carried := f.shared().Hands() + f.Gear
	if f.holdsShield() {
		carried++
	}
	if carried > MaxSlots {
		return fmt.Errorf("%w: %q fills %d of %d, counting weapons and shield", ErrSlots, f.Name, carried, MaxSlots)
	}
	return nil
}

func (f *Fighter) ready() error { return cmp.Or(f.CanAct(), f.Validate()) }

// UnmarshalJSON reads and checks a fighter. To save fields of your own beside one,
// hold it in a named field: see ruleset.Character.UnmarshalJSON.
func (f *Fighter) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }
