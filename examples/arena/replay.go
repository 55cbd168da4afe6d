package main

import (
	"errors"
	"flag"
	"fmt"

	"example.com/riposte/ruleset/match"
)

func replayCommand(c *console, args []string) error {
	flags := flag.NewFlagSet("arena replay", flag.ContinueOnError)
	flags.BoolVar(&c.json, "json", false, "print each outcome as a line of JSON")
	files, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	if len(files) != 1 {
		return misuse("replay takes one file")
	}
	return withLog(c, match.ReadFile, files[0], func(f fight, _ string, log match.Store) error { return f.replay(c, log) })
}

// withLog opens a log, and calls use with the kind of fight that it holds.
func withLog(c *console, open func(string) (*match.File, error), path string, use func(f fight, name string, log match.Store) error) error {
	log, err := open(path)
	if err != nil {
		return err
	}
	name, err := match.GameOf(log)
	if f, known := saved[name]; known {
		if log.Torn() {
			c.warn("%s: the last entry was cut short, as by a crash, and is left out.", path)
		}
		err = use(f, name, log)
	} else if err == nil {
		err = fmt.Errorf("%w: arena does not play %q", match.ErrGame, name)
	}
	if err != nil && !errors.Is(err, errMisuse) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return errors.Join(err, log.Close())
}

func (b *bout[S, C, O]) replay(c *console, log match.Store) error {
	m, err := match.Open(b.game, log)
	if err != nil {
		return err
	}
	v, err := m.View(match.Spectator, 0)
	if err != nil {
		return err
	}
	for _, e := range v.History {
		if err := tell(c, m.Game(), e); err != nil {
			return err
		}
	}
	if !v.Result.Over() {
		c.print("The fight is unfinished.")
	}
	return match.Verify(b.game, log)
}
