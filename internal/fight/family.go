package fight

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// Scale says what being a detachment, a large group that fights as one, does to an
// attack.
type Scale struct{ Impaired, Enhanced, Blast bool }

// ScaleOf returns the scale of an attack, given whether the attacker and the target
// are detachments, and whether the weapon is Blast.
func ScaleOf(attacker, target, blast bool) Scale {
	switch {
	case attacker && !target:
		return Scale{Enhanced: true, Blast: true}
	case target && !attacker:
		return Scale{Impaired: !blast, Blast: blast}
	default:
		return Scale{Blast: blast}
	}
}

// Modified returns a damage roll with the extra damage that is added once it lands.
func Modified(roll, modifier int) int { return max(0, roll+modifier) }

// countedGear is the note of a piece of gear whose Armor is in the total.
var countedGear = regexp.MustCompile(`\(\+?\d+ Armor\)$`)

// Unused tells of a fighter's notes, and of the words of some weapons, that no rule applies.
func Unused(f *ruleset.Fighter, weapons ...ruleset.Weapon) (told ruleset.Account) {
	for note := range f.Notes.All() {
		if f.Armor == 0 || !countedGear.MatchString(note) {
			told.Say("note_unused", note)
		}
	}
	for _, w := range weapons {
		told = append(told, UnusedQualities(w.Qualities)...)
	}
	return told
}

// UnusedQualities tells of each of a weapon's qualities, but for those that only say what kind of attack it is.
func UnusedQualities(qualities string) (told ruleset.Account) {
	for quality := range strings.SplitSeq(qualities, ", ") {
		if !slices.Contains([]string{"", "ranged", "natural", "held"}, strings.ToLower(quality)) {
			told.Say("quality_unused", quality)
		}
	}
	return told
}

// UnusedInDuel is Unused for a game in which a weapon is only its dice, and there is no other.
func UnusedInDuel(f *ruleset.Fighter) ruleset.Account {
	w := f.Weapon
	w.Bulky = false
	told := Unused(f, ruleset.Weapon{Qualities: strings.Join(w.Words(), ", ")})
	for spare := range f.Spares.All() {
		told.Say("attack_unused", f.Weapon, spare)
	}
	if w.Modifier != 0 {
		told.Say("modifier_unused", fmt.Sprintf("%+d", w.Modifier), f.Weapon)
	}
	if f.Detachment {
		told.Say("note_unused", "detachment")
	}
	return told
}

// FromBlock is each ruleset's FromBlock, given its From.
func FromBlock[F any](b statblock.Block, o statblock.Options, from func(ruleset.Fighter) (F, ruleset.Account, error)) (f F, _ ruleset.Account, err error) {
	whole, assumed, err := b.Fighter(o)
	if err != nil {
		return f, nil, err
	}
	f, unused, err := from(whole)
	return f, append(assumed, unused...), err
}

// BlockOf returns a whole fighter as a stat block.
func BlockOf(f ruleset.Fighter) statblock.Block {
	b := statblock.Of(f.Character, f.Weapons()...)
	note := func(holds bool, text string) {
		if holds {
			b.Notes = append(b.Notes, text)
		}
	}
	note(f.Detachment, "detachment")
	note(f.Fearless, "fearless")
	note(f.Shield, "shield")
	note(f.Knows.Block, "can Block")
	note(f.Knows.Dodge, "can Dodge")
	note(f.Knows.Parry, "can Parry")
	note(f.Knows.FightBack, "can Fight Back")
	b.Notes = slices.AppendSeq(b.Notes, f.Notes.All())
	return b
}
