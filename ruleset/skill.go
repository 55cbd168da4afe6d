package ruleset

import (
	"slices"
	"strings"

	"example.com/riposte/internal/noun"
)

// maxSpellDice is the most Magic Dice that anyone has, and the most Faith Dice.
const maxSpellDice = 4

// SplitSkill parts a skill such as "Devotion 2 (undead)" into its name, how often it was taken, and what it was chosen for.
func SplitSkill(skill string) (name string, rank int, chosen string) {
	name, chosen, _ = strings.Cut(skill, "(")
	chosen, after, _ := strings.Cut(chosen, ")")
	name = strings.TrimSpace(name)
	letters := strings.TrimRight(name, "0123456789")
	digits := name[len(letters):] + strings.TrimSpace(after)
	rank = 1
	if digits != "" {
		rank = max(1, number(digits))
	}
	return strings.TrimSpace(letters), rank, strings.TrimSpace(chosen)
}

// Magic returns the fighter's Magic Dice: their MagicDice or one for each Gifted, whichever is more, and at most 4.
func (f *Fighter) Magic() int { return f.diceBy("gifted", f.MagicDice) }

// Faith is the same for their FaithDice, and Devotion.
func (f *Fighter) Faith() int { return f.diceBy("devotion", f.FaithDice) }

func (f *Fighter) diceBy(wanted string, printed uint8) int {
	taken := 0
	for _, list := range [...]List[string]{f.Skills, f.Traits} {
		for skill := range list.All() {
			if len(skill) < len(wanted) || !strings.EqualFold(skill[:len(wanted)], wanted) {
				continue
			}
			name, rank, _ := SplitSkill(skill)
			if len(name) == len(wanted) {
				taken += min(rank, maxSpellDice)
			}
		}
	}
	return min(max(taken, int(printed)), maxSpellDice)
}

// Is reports whether a word or a phrase stands in the fighter's name, notes or features, or names a condition of theirs. Letter
// case does not matter, nor whether it is singular or plural.
func (f *Fighter) Is(word string) bool {
	wanted := noun.Plain(word)
	matches := func(own string) bool {
		if own == "" || !strings.EqualFold(own[:1], wanted[:1]) {
			return false
		}
		own = strings.ToLower(own)
		return slices.Contains(noun.Forms(wanted), own) || slices.Contains(noun.Forms(own), wanted)
	}
	standsIn := func(text string) bool {
		return hasWord(matches, text) || strings.Contains(wanted, " ") && strings.Contains(strings.ToLower(text), wanted)
	}
	isBorne := func(d Condition) bool { return d.Rule == "" && strings.EqualFold(d.Name, word) }
	return wanted != "" && (standsIn(f.Name) || f.Notes.any(standsIn) || f.Features.any(standsIn) || f.bears(isBorne))
}
