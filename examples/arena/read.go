package main

import (
	"flag"
	"fmt"
	"os"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// A listing is a stat block with plain numbers for scores, for scripts.
type listing struct {
	Line    int                `json:"line"`
	Name    string             `json:"name"`
	HP      *int               `json:"hp"`
	Armor   int                `json:"armor"`
	STR     *int               `json:"str"`
	DEX     *int               `json:"dex"`
	WIL     *int               `json:"wil"`
	Max     map[string]int     `json:"max,omitempty"` // of the scores that are below it
	Attacks []statblock.Attack `json:"attacks"`
	Notes   []string           `json:"notes,omitempty"`
}

func list(e statblock.Entry) listing {
	b := e.Block
	l := listing{Line: e.Line, Name: b.Name, Armor: b.Armor, Max: map[string]int{}, Attacks: append([]statblock.Attack{}, b.Attacks...), Notes: b.Notes}
	now := func(key string, s *ruleset.Score) *int {
		if s == nil {
			return nil
		}
		if s.Now != s.Max {
			l.Max[key] = s.Max
		}
		return &s.Now
	}
	l.HP, l.STR, l.DEX, l.WIL = now("hp", b.HP), now("str", b.STR), now("dex", b.DEX), now("wil", b.WIL)
	return l
}

func readCommand(c *console, args []string) error {
	flags := flag.NewFlagSet("arena read", flag.ContinueOnError)
	flags.BoolVar(&c.json, "json", false, "print each stat block as a line of JSON")
	files, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return misuse("read takes one file")
	}
	path, in := files[0], c.in
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = f.Close() }() // it was only read
		in = f
	}
	entries, err := statblock.Read(in)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	read := 0
	for _, e := range entries {
		if e.Err != nil {
			c.warn("%s: %s", path, ruleset.Printable(e.Err.Error()))
			continue
		}
		if read++; !c.json {
			c.print("%d: %s", e.Line, ruleset.Printable(e.Block.String()))
		} else if err := c.emit(list(e)); err != nil {
			return err
		}
	}
	switch {
	case len(entries) == 0:
		c.warn("%s: no stat blocks found", path)
	case read == 0:
		return fmt.Errorf("%s: no stat block could be read", path)
	}
	return nil
}
