package bestiary

import (
	"strings"

	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// party reads a text if it is a saved party, and reports whether it is.
func (r *reading) party(text string) bool {
	sheets, err := host.ReadParty(strings.NewReader(text))
	for i, sheet := range sheets {
		r.file.Entries = append(r.file.Entries, statblock.Entry{Line: i + 1, Block: statblock.OfFighter(sheet.Fighter)})
	}
	return err == nil
}
