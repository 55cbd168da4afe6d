package bestiary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/riposte/internal/noun"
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
	byName := index{}
	for i := range file.Entries {
		byName.add(&file.Entries[i].Block)
	}
	for i, line := range strings.Split(text, "\n") {
		for _, fault := range layOver(byName, strings.TrimSpace(line)) {
			file.Warnings = append(file.Warnings, statblock.Warning{Text: fmt.Sprintf("line %d of the specials: %s", i+1, fault)})
		}
	}
	return file, nil
}

// An index has blocks under each form of their names, so that a line is not compared with them all.
type index map[string][]*statblock.Block

func (x index) add(b *statblock.Block) {
	for _, form := range noun.Forms(noun.Plain(b.Name)) {
		x[form] = append(x[form], b)
	}
}

// find returns the set of blocks that a name means.
func (x index) find(name string) map[*statblock.Block]bool {
	found := map[*statblock.Block]bool{}
	for _, form := range noun.Forms(noun.Plain(name)) {
		for _, b := range x[form] {
			if b.Named(name) {
				found[b] = true
			}
		}
	}
	return found
}

// layOver gives the specials of a line to those whom it names, and says what went wrong.
func layOver(byName index, line string) (faults []string) {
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
	bearers := byName.find(name)
	if len(bearers) == 0 {
		return append(faults, fmt.Sprintf("%.40q matches nothing", name))
	}
	replaced := func(old ruleset.Special) bool {
		return slices.ContainsFunc(read.Specials, func(s ruleset.Special) bool { return strings.EqualFold(s.Effect.Name, old.Effect.Name) })
	}
	for b := range bearers {
		b.Specials = append(slices.DeleteFunc(slices.Clone(b.Specials), replaced), read.Specials...)
		b.Notes = slices.Concat(b.Notes, read.Notes)
	}
	return faults
}
