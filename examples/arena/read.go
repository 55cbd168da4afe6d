package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

// A listing is a stat block with plain numbers for scores, for scripts.
type listing struct {
	Line     int                 `json:"line"`
	Name     string              `json:"name"`
	HP       *int                `json:"hp"`
	Armor    int                 `json:"armor"`
	STR      *int                `json:"str"`
	DEX      *int                `json:"dex"`
	WIL      *int                `json:"wil"`
	Max      map[string]int      `json:"max,omitempty"` // of the scores that are below it
	Attacks  []attack            `json:"attacks"`
	Specials []string            `json:"specials,omitempty"`
	Notes    []string            `json:"notes,omitempty"`
	Warnings []statblock.Warning `json:"warnings,omitempty"`
	File     string              `json:"file,omitempty"` // when there are several
}

type attack struct {
	Name      string    `json:"name"`
	Dice      dice.Pool `json:"dice"`
	Modifier  int       `json:"modifier,omitzero"`
	Qualities []string  `json:"qualities,omitempty"`
}

func list(e statblock.Entry) listing {
	b := e.Block
	l := listing{Line: e.Line, Name: b.Name, Armor: b.Armor, Max: map[string]int{}, Attacks: []attack{}, Notes: b.Notes, Warnings: e.Warnings}
	now := func(key string, s *ruleset.Score) *int {
		if s == nil {
			return nil
		}
		if s.Now != s.Max {
			l.Max[key] = s.Max
		}
		return &s.Now
	}
	for _, w := range b.Attacks {
		l.Attacks = append(l.Attacks, attack{w.Name, w.Dice, w.Modifier, w.Words()})
	}
	for _, s := range b.Specials {
		l.Specials = append(l.Specials, s.String())
	}
	l.HP = now("hp", b.HP)
	l.STR = now("str", b.STR)
	l.DEX = now("dex", b.DEX)
	l.WIL = now("wil", b.WIL)
	return l
}

func languageFlag(flags *flag.FlagSet, words *statblock.Words) {
	codes := strings.Join(slices.Sorted(maps.Keys(statblock.Languages())), ", ")
	flags.Func("language", "the `CODE` of the stat blocks' language, besides English: "+codes, func(code string) error {
		var known bool
		*words, known = statblock.Languages()[strings.ToLower(code)]
		if !known && code != "en" {
			return errors.New("it is one of en, " + codes)
		}
		return nil
	})
}

func readCommand(ctx context.Context, c *console, args []string) error {
	flags := flag.NewFlagSet("arena read", flag.ContinueOnError)
	flags.BoolVar(&c.json, "json", false, "print each stat block as a line of JSON")
	var reader statblock.Reader
	languageFlag(flags, &reader.Words)
	var specials specials
	specials.flag(flags)
	rollHP := flags.Bool("roll-hp", false, "roll HP that is given as dice")
	var seed seedFlag
	flags.Var(&seed, "seed", "the seed `N` for --roll-hp")
	named, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	if len(named) == 0 {
		return misuse("read takes files or folders")
	}
	if *rollHP {
		reader.Dice = seed.fork(0)
	}
	paths, err := filesOf(named)
	if err != nil {
		return err
	}
	var faults []error
	read := 0
	unmatched := map[statblock.Warning]int{} // in how many files
	for _, path := range paths {
		file, err := interruptible(ctx, func() (statblock.File, error) { return readFile(c, path, reader) })
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if specials.cairn {
			showCairns(file.Entries)
		}
		if err == nil && specials.text != "" {
			own := file.Warnings
			file, err = bestiary.WithSpecials(statblock.File{Entries: file.Entries}, strings.NewReader(specials.text))
			for _, w := range file.Warnings {
				unmatched[w]++
				if unmatched[w] == len(paths) {
					c.warn("specials: warning: %s", ruleset.Printable(w.String()))
				}
			}
			file.Warnings = own
		}
		if err == nil {
			err = listFile(c, path, file, len(paths) > 1)
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", path, err))
		} else if len(file.Entries) > 0 {
			read++
		}
	}
	if read == 0 && len(faults) == 1 {
		return faults[0]
	}
	for _, fault := range faults {
		c.warn("%s", ruleset.Printable(fault.Error()))
	}
	if read == 0 && len(faults) > 0 {
		return errors.New("no stat block could be read")
	}
	return nil
}

// filesOf replaces each folder by the text files within it, leaving out hidden ones.
func filesOf(named []string) (paths []string, err error) {
	kinds := strings.Fields(".md .markdown .txt .csv .tsv .json .jsonl .ndjson .db .yaml .yml")
	for _, root := range named {
		info, err := os.Stat(root)
		if err != nil || !info.IsDir() {
			paths = append(paths, root) // reading it reports any error
			continue
		}
		before := len(paths)
		err = filepath.WalkDir(root+string(filepath.Separator), func(path string, d fs.DirEntry, err error) error {
			hidden := err == nil && strings.HasPrefix(d.Name(), ".") && filepath.Clean(path) != filepath.Clean(root)
			switch {
			case hidden && d.IsDir():
				return fs.SkipDir
			case err == nil && !hidden && d.Type().IsRegular() && slices.Contains(kinds, strings.ToLower(filepath.Ext(path))):
				paths = append(paths, path)
			}
			return err
		})
		if err == nil && len(paths) == before {
			err = fmt.Errorf("%s has no file that ends in %s", root, strings.Join(kinds, " "))
		}
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func readFile(c *console, path string, reader statblock.Reader) (statblock.File, error) {
	if path == "-" {
		return bestiary.Read("", c.in, reader)
	}
	f, err := os.Open(path)
	if err != nil {
		return statblock.File{}, errors.Unwrap(err)
	}
	defer func() { _ = f.Close() }() // it was only read
	return bestiary.Read(path, f, reader)
}

// listFile prints a file's blocks, and on standard error its faults and warnings.
func listFile(c *console, path string, file statblock.File, several bool) error {
	complain := func(what any) { c.warn("%s", ruleset.Printable(fmt.Sprintf("%s: %v", path, what))) }
	read := 0
	for _, e := range file.Entries {
		if e.Err != nil {
			complain(e.Err)
			continue
		}
		read++
		l, where := list(e), ""
		if several {
			l.File = path
			where = path + ":"
		}
		if !c.json {
			c.print("%s", ruleset.Printable(fmt.Sprintf("%s%d: %s", where, e.Line, asWritten(e.Block))))
		} else if err := c.emit(l); err != nil {
			return err
		}
		for _, w := range e.Warnings {
			complain("warning: " + w.String())
		}
	}
	for _, w := range file.Warnings {
		complain("warning: " + w.String())
	}
	if len(file.Entries) == 0 {
		complain("no stat blocks found")
	} else if read == 0 {
		return errors.New("no stat block could be read")
	}
	return nil
}

// asWritten returns a block on one line, without the quotes that would let its notes be read back.
func asWritten(b statblock.Block) string {
	notes := b.Notes
	b.Notes = nil
	return strings.Join(append([]string{b.String()}, notes...), "; ")
}
