package statblock

import (
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/internal/prose"
	"example.com/riposte/ruleset"
)

// A Power is prose that speaks of the rules, and that no rule applies.
type Power struct {
	Name string `json:"name"` // its heading, or its first words
	Note string `json:"note"`
}

// Missed returns the powers that a fighter has only in prose: each note, or quality of a weapon, that has dice, a
// save, a score, Impaired, Enhanced, immune or Critical Damage in it. A bracket that could not be read is one too.
// A special stands for each note that has its name in it, so to apply a power, give the fighter one with its Name.
func Missed(f ruleset.Fighter) (powers []Power) {
	notes := slices.Collect(f.Notes.All())
	for _, w := range f.Weapons() {
		notes = append(notes, strings.Split(w.Qualities, ", ")...)
	}
	for s := range f.Specials.All() {
		if prose.OnlyTells(s.Effect) {
			notes = append(notes, s.Effect.Name)
		}
	}
	for _, note := range notes {
		power := Power{nameOf(note), note}
		if isPower(note) && !prose.Restated(&f.Character, note) && !slices.Contains(powers, power) {
			powers = append(powers, power)
		}
	}
	return powers
}

var (
	firstWords = regexp.MustCompile(`[\pL\d][\pL\d'’+-]{0,30}(?: [\pL\d'’+-]{1,30}){0,3}`)
	fieldName  = regexp.MustCompile(`^(?i)(?:description|desc|notes?|traits?|abilit(?:y|ies)|specials?|features?): `)
	// Armor that is in the total, or that is not worn.
	gearNote = regexp.MustCompile(prose.Armor.String() + `|\d Armor, not worn`)
)

func nameOf(note string) string { return firstWords.FindString(fieldName.ReplaceAllString(note, "")) }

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
