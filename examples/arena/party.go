package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/riposte/bdp"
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
	var seed seedFlag
	flags.Var(&seed, "seed", "repeat the dice of seed `N`")
	var options host.RestOptions
	flags.Func("scar-table", "the `FILE` with the party's own table of Scars, as JSON", func(path string) error {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return json.Unmarshal(data, &options.ScarTable)
	})
	var ability ruleset.Stat
	flags.Func("ability", "the `ABILITY` that a comfortable night restores (default: each one's that has lost most)", func(text string) error {
		return ability.UnmarshalText([]byte(text))
	})
	edition := flags.String("edition", "1.32", "the `EDITION` of Block, Dodge, Parry, which says how much it restores")
	prayer := flags.Int("prayer", 0, "the `BONUS`, from 0 to 3, to the prayer with which those who have Faith Dice regain WIL in a night")
	words, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	if len(words) < 2 || len(words) > 2 && !strings.EqualFold(words[1], string(ruleset.Recharge)) {
		return misuse("rest takes a file, and one of aid, short, night, week, sleepless, perilous, comfortable, recharge, grow")
	}
	care := ruleset.Care(strings.ToLower(words[1]))
	if len(words) > 2 {
		care = care.Of(strings.Join(words[2:], " "))
	}
	rules := bdp.Rules{Edition: bdp.Edition(*edition)}
	if err := rules.Validate(); err != nil {
		return misuse("%w", err)
	}
	options.Dice = seed.fork(0)
	options.Comfort = rules.Comfort(ability)
	options.Comfort.Prayer = *prayer
	file, err := reserve(words[0], "")
	if err != nil {
		return err
	}
	party, err := readParty(words[0])
	if err != nil {
		return err
	}
	party, told, err := host.Rest(party, care, options)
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
