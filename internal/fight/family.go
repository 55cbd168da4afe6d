package fight

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/internal/prose"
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

// Unused tells of a fighter's notes, and of the words of some weapons, that no rule applies.
func Unused(f *ruleset.Fighter, weapons ...ruleset.Weapon) (told ruleset.Account) {
	for note := range f.Notes.All() {
		counted := f.Armor > 0 && prose.Armor.MatchString(note) || f.Gear > 0 && strings.HasSuffix(note, ": carried")
		if !counted && !prose.Restated(&f.Character, note) {
			told.Say("note_unused", note)
		}
	}
	for _, w := range weapons {
		told = append(told, UnusedQualities(w.Qualities)...)
	}
	return told
}

// Unskilled tells of all that a fighter has which only Block, Dodge, Parry has rules for.
func Unskilled(f *ruleset.Fighter) (told ruleset.Account) {
	for _, list := range [...]ruleset.List[string]{f.Skills, f.Features, f.Miracles} {
		for name := range list.All() {
			told.Say("note_unused", name)
		}
	}
	if f.MagicDice+f.FaithDice > 0 {
		told.Say("note_unused", ruleset.Phrase("Magic and Faith Dice"))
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
	w.Uses = ruleset.Score{}
	told := append(Unused(f, ruleset.Weapon{Qualities: strings.Join(w.Words(), ", ")}), Unskilled(f)...)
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
