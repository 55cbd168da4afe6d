// Package prose tells which of a fighter's notes say again what the rules already apply.
package prose

import (
	"regexp"
	"strings"

	"example.com/riposte/ruleset"
)

var (
	// Critical is the start of a note on what Critical Damage does.
	Critical = regexp.MustCompile(`(?i)^crit(ical)?( damage| hit)?\s*:`)

	// Armor is the end of a note on a piece of gear whose Armor is in the total.
	Armor = regexp.MustCompile(`\(\+?\d+ Armor\)$`)

	notInWord = regexp.MustCompile(`[^\pL\d]+`)
)

// OnlyTells reports whether an effect is nothing but its name.
func OnlyTells(e ruleset.Effect) bool { return e.Kind == ruleset.Tells && e.Gives.IsZero() }

// Restated reports whether a character has a special that stands for a note, because its name is in the note. One
// that follows Critical Damage also stands for the note on that.
func Restated(c *ruleset.Character, note string) bool {
	if c.Specials.IsZero() && c.Conditions.IsZero() {
		return false
	}
	words := wordsOf(note)
	named := func(name string) bool {
		name = wordsOf(name)
		return name != " " && strings.Contains(words, name)
	}
	for s := range c.Specials.All() {
		if !OnlyTells(s.Effect) && (named(s.Effect.Name) || s.When == ruleset.OnCritical && Critical.MatchString(note)) {
			return true
		}
	}
	for d := range c.Conditions.All() {
		if d.Rule == "" && named(d.Name) {
			return true
		}
	}
	return false
}

// wordsOf returns text in small letters, with one space on either side of each word.
func wordsOf(text string) string {
	return notInWord.ReplaceAllString(" "+strings.ToLower(text)+" ", " ")
}
