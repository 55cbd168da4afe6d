package bestiary

import (
	"errors"
	"regexp"
	"strings"

	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A saved party has all of these. Other programs' sheets may have the first two, but do not write a score so.
var (
	formatKey  = regexp.MustCompile(`"format"\s*:`)
	fighterKey = regexp.MustCompile(`"(?:fighter|character)"\s*:\s*\{`)
	scoreKey   = regexp.MustCompile(`"now"\s*:`)
)

// party reads a text that begins on a line if it is meant as a saved party, and reports whether it is.
func (r *reading) party(text string, line int) bool {
	if !formatKey.MatchString(text) || !fighterKey.MatchString(text) || !scoreKey.MatchString(text) {
		return false
	}
	sheets, err := host.ReadParty(strings.NewReader(text))
	for i, sheet := range sheets {
		r.file.Entries = append(r.file.Entries, statblock.Entry{Line: line + i, Block: statblock.OfFighter(sheet.Fighter)})
	}
	if errors.Unwrap(err) != nil && line > 1 {
		err = errors.Unwrap(err) // without its line, which counts from this one
	}
	if err != nil {
		r.fail(line, err)
	}
	return true
}
