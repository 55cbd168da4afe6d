package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

// readParty reads the fighters that --keep wrote.
func readParty(path string) ([]host.Sheet, error) {
	data, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = data.Close() }() // it was only read
	party, err := host.ReadParty(data)
	if err == nil {
		return party, nil
	}
	if strings.HasPrefix(err.Error(), "line 1 ") && holdsStatBlocks(path) {
		return nil, fmt.Errorf("%s holds stat blocks, and is not a party that --keep wrote; to fight one of them, use --bestiary", path)
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

func holdsStatBlocks(path string) bool {
	data, _ := os.ReadFile(path) // with nothing read, it holds none
	file, _ := bestiary.Read(path, bytes.NewReader(data), statblock.Reader{})
	return slices.ContainsFunc(file.Entries, func(e statblock.Entry) bool { return e.Err == nil })
}

func restCommand(c *console, args []string) error {
	flags := flag.NewFlagSet("arena rest", flag.ContinueOnError)
	flags.BoolVar(&c.json, "json", false, "print each event as a line of JSON")
	words, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	if len(words) != 2 {
		return misuse("rest takes a file, and one of aid, short, night, week, recharge, grow")
	}
	file, err := reserve(words[0], "")
	if err != nil {
		return err
	}
	party, err := readParty(words[0])
	if err != nil {
		return err
	}
	party, told, err := host.Rest(party, ruleset.Care(strings.ToLower(words[1])))
	if err != nil {
		return misuse("%w", err)
	}
	if err := file.write(party); err != nil {
		return err
	}
	if !c.json {
		c.print("%v", told)
		return nil
	}
	for _, e := range told {
		err = cmp.Or(err, c.emit(e))
	}
	return err
}
