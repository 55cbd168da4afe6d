package main

import (
	"flag"
	"os"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

// specials is where monsters get specials that their stat blocks do not give.
type specials struct {
	cairn, none bool
	text        string // of a file
}

func (s *specials) flag(flags *flag.FlagSet) {
	const help = "lay the specials in `FILE` over the monsters of the same names. In a fight, Cairn's monsters have\ntheirs unless this is none. To list those, it is cairn"
	flags.Func("specials", help, func(path string) error {
		*s = specials{cairn: path == "cairn", none: path == "none"}
		if s.cairn || s.none {
			return nil
		}
		data, err := os.ReadFile(path)
		s.text = string(data)
		return err
	})
}

// layOver gives the entrants the specials of the file. A fight has few of the monsters in such a file, so
// names that match nothing are reported only if nobody has gained any.
func (s *specials) layOver(c *console, entrants []host.Entrant) error {
	if s.text == "" {
		return nil
	}
	var file statblock.File
	for i := range entrants {
		file.Entries = append(file.Entries, statblock.Entry{Block: blockOf(&entrants[i])})
	}
	laid, err := bestiary.WithSpecials(file, strings.NewReader(s.text))
	if err != nil {
		return err
	}
	gained := false
	for i, e := range laid.Entries {
		if e.Block.HP == nil || slices.Equal(e.Block.Specials, file.Entries[i].Block.Specials) {
			continue
		}
		gained = true
		entrants[i].Block = ""
		entrants[i].Parsed = &e.Block
		for _, w := range e.Warnings {
			c.warn("%s: %s", ruleset.Printable(e.Block.Name), ruleset.Printable(w.Text))
		}
	}
	for _, w := range laid.Warnings {
		if !gained || !strings.HasSuffix(w.Text, "matches nothing") {
			c.warn("specials: warning: %s", ruleset.Printable(w.String()))
		}
	}
	return nil
}

// showCairns gives each block the specials that it would have in a fight.
func showCairns(entries []statblock.Entry) {
	for i := range entries {
		b := &entries[i].Block
		f, _, err := b.Fighter(statblock.Options{})
		if err == nil && b.Specials == nil {
			b.Specials = statblock.Of(f.Character).Specials
		}
	}
}
