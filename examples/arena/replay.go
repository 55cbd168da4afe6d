package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"

	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

func replayCommand(c *console, args []string) error {
	flags := flag.NewFlagSet("arena replay", flag.ContinueOnError)
	flags.BoolVar(&c.json, "json", false, "print each outcome as a line of JSON")
	seat := match.Referee
	flags.Func("as", "tell it as `SEAT` saw it: 0, 1, spectator or referee (default referee)", func(text string) (err error) {
		switch text {
		case "referee":
		case "spectator":
			seat = match.Spectator
		default:
			var n uint64
			n, err = strconv.ParseUint(text, 10, 16)
			seat = int(n)
		}
		return errors.Unwrap(err)
	})
	files, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return misuse("replay takes one file")
	}
	return withLog(c, match.ReadFile, files[0], func(m *host.Match) error {
		v, err := m.View(seat, 0)
		if err != nil {
			return err
		}
		t := teller{console: c}
		if err := t.history(v); err != nil {
			return err
		}
		if !v.Result.Over() {
			c.print("The fight is unfinished.")
		}
		return m.Verify()
	})
}

// withLog opens a log, and calls use with the match that it holds.
func withLog(c *console, open func(string) (*match.File, error), path string, use func(*host.Match) error) error {
	log, err := open(path)
	if err != nil {
		return err
	}
	m, err := games.Open(log)
	if err == nil {
		if log.Torn() {
			c.warn("%s: the last entry was cut short, as by a crash, and is left out.", path)
		}
		err = use(m)
	}
	if err != nil && !errors.Is(err, errMisuse) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return errors.Join(err, log.Close())
}
