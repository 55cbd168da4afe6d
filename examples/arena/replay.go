package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"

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
		return verify(c, m, files[0])
	})
}

// verify checks a log against the rules. One that an earlier release wrote may have been played by a rule
// that has been corrected since, which is no fault of the log.
func verify(c *console, m *host.Match, path string) error {
	err := m.Verify()
	var at *match.EntryError
	if !errors.Is(err, match.ErrDisagrees) || !errors.As(err, &at) || !isEarlier(path) {
		return err
	}
	v, err := m.Brief(match.Referee, at.N-2)
	if err != nil {
		return err
	}
	const word = "An earlier release played this fight, and it is shown as it was. Today's rules first differ at entry %d, in %s %d."
	c.warn(word, at.N, strings.ToLower(v.RoundName), v.History[0].Rounds+1)
	return nil
}

// isEarlier reports whether a log was begun in an earlier format.
func isEarlier(path string) bool {
	data, _ := os.ReadFile(path) // with nothing read, it is not
	var start struct{ Format int }
	err := json.NewDecoder(bytes.NewReader(data)).Decode(&start)
	return err == nil && start.Format < match.Format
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
