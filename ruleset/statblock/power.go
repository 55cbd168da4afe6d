package statblock

import (
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
)

// A Power is prose that speaks of the rules, and that no rule applies.
type Power struct {
	Name string `json:"name"` // its heading, or its first words
	Note string `json:"note"`
}

// Missed returns the powers that a fighter has only in prose: each note, or quality of a weapon, that has dice, a
// save, a score, Impaired, Enhanced, immune or Critical Damage in it. A bracket that could not be read is one too.
// To apply a power, give the fighter a special with its Name.
func Missed(f ruleset.Fighter) (powers []Power) {
	notes := slices.Collect(f.Notes.All())
	for _, w := range f.Weapons() {
		notes = append(notes, strings.Split(w.Qualities, ", ")...)
	}
	for s := range f.Specials.All() {
		if onlyTells(s) {
			notes = append(notes, s.Effect.Name)
		}
	}
	for _, note := range notes {
		power := Power{nameOf(note), note}
		if isPower(note) && !Restated(f.Character, note) && !slices.Contains(powers, power) {
			powers = append(powers, power)
		}
	}
	return powers
}

// Restated reports whether a character has a special that stands for a note, because its name is in the note. One
// that follows Critical Damage also stands for the note on that.
func Restated(c ruleset.Character, note string) bool {
	words := wordsOf(note)
	named := func(name string) bool {
		name = wordsOf(name)
		return name != " " && strings.Contains(words, name)
	}
	for s := range c.Specials.All() {
		if !onlyTells(s) && (named(s.Effect.Name) || s.When == ruleset.OnCritical && criticalNote.MatchString(note)) {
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

func onlyTells(s ruleset.Special) bool {
	return s.Effect.Kind == ruleset.Tells && s.Effect.Gives.IsZero()
}

var (
	firstWords = regexp.MustCompile(`[\pL\d][\pL\d'’+-]{0,30}(?: [\pL\d'’+-]{1,30}){0,3}`)
	fieldName  = regexp.MustCompile(`^(?i)(?:description|desc|notes?|traits?|abilit(?:y|ies)|specials?|features?): `)
	notInWord  = regexp.MustCompile(`[^\pL\d]+`)
	// Armor that is in the total, or that is not worn.
	gearNote = regexp.MustCompile(`\(\+?\d+ Armor\)$|\d Armor, not worn`)
)

func nameOf(note string) string { return firstWords.FindString(fieldName.ReplaceAllString(note, "")) }

// wordsOf returns text in small letters, with one space on either side of each word.
func wordsOf(text string) string {
	return notInWord.ReplaceAllString(" "+strings.ToLower(text)+" ", " ")
}

func isPower(note string) bool {
	const ruleWords = "save saves impaired impairs enhanced enhances immune immunity critical crit"
	ts := english.tokenize(gearNote.ReplaceAllString(note, ""))
	for i, t := range ts {
		isDice := t.kind == roll && !ts.has(counting) && !ts.at(i+1).says(amounts)
		isScore := t.kind == label && (!t.everyday() || len(ts.run(i)) > 1 || ts.at(i-1).kind == number || ts.at(i-1).says(proseBefore) && t.stat == armor)
		if isDice || isScore || t.says(ruleWords) {
			return true
		}
	}
	return strings.HasPrefix(note, "[")
}
