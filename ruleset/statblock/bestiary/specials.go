package bestiary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/riposte/internal/textfile"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// WithSpecials returns a bestiary with specials laid over it by name, in any letter case. Each line
// of from is a name, a colon and brackets, as in a stat block; one that begins with # is a comment:
//
//	Banshee: [Wail: action, all foes, WIL save, knocked out]
//
// A special replaces any of the same name. A line that cannot be used, and a name that matches
// nothing, are among the warnings of the file. The error is for from as a whole.
func WithSpecials(file statblock.File, from io.Reader) (statblock.File, error) {
	text, err := textfile.Read(from, statblock.MaxFile)
	if err != nil {
		return file, err
	}
	file.Entries = slices.Clone(file.Entries)
	file.Warnings = slices.Clone(file.Warnings)

	for i, line := range strings.Split(text, "\n") {
		for _, fault := range layOver(file.Entries, strings.TrimSpace(line)) {
			file.Warnings = append(file.Warnings, statblock.Warning{Text: fmt.Sprintf("line %d of the specials: %s", i+1, fault)})
		}
	}
	return file, nil
}

// layOver gives the specials of a line to those whom it names, and says what went wrong.
func layOver(entries []statblock.Entry, line string) (faults []string) {
	if line == "" || line[0] == '#' {
		return nil
	}
	name, brackets, _ := strings.Cut(line, "[")
	name = strings.TrimRight(name, ": \t")
	read, warnings, err := statblock.Reader{}.Parse("1 HP [" + brackets)
	if err != nil || len(read.Attacks) > 0 {
		return []string{fmt.Sprintf("%.60q is not a name, a colon and brackets within the limits", line)}
	}
	for _, w := range warnings {
		faults = append(faults, w.Text)
	}
	var bearers []*statblock.Block
	for i := range entries {
		if entries[i].Block.Named(name) {
			bearers = append(bearers, &entries[i].Block)
		}
	}
	if len(bearers) == 0 {
		return append(faults, fmt.Sprintf("%.40q matches nothing", name))
	}
	replaced := func(old ruleset.Special) bool {
		return slices.ContainsFunc(read.Specials, func(s ruleset.Special) bool { return strings.EqualFold(s.Effect.Name, old.Effect.Name) })
	}
	for _, b := range bearers {
		b.Specials = append(slices.DeleteFunc(slices.Clone(b.Specials), replaced), read.Specials...)
		b.Notes = slices.Concat(b.Notes, read.Notes)
	}
	return faults
}
