package main

import (
	"fmt"
	"unicode/utf8"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// tell prints what an entry did to the fight. It never shows a sealed choice.
func tell[S, C, O any](c *console, g match.Game[S, C, O], e match.Entry[S, C, O]) error {
	switch {
	case e.State == nil || c.json && e.Kind == match.Start:
		return nil
	case c.json && e.Outcome != nil:
		return c.emit(e.Outcome)
	case c.json:
		return c.emit(map[string]any{"next": e.State, "result": e.Result, "account": e.Account})
	}
	account := e.Account
	if outcome, ok := any(e.Outcome).(interface{ Account() ruleset.Account }); ok && e.Outcome != nil {
		c.print("%s", c.paint(bold, fmt.Sprintf("Round %d", e.Rounds)))
		account = outcome.Account()
	}
	if e.Kind != match.Start {
		c.print("%v", account)
	}
	if e.Kind != match.Ending {
		showRoster(c, g.Roster(*e.State))
	}
	return nil
}

func showRoster(c *console, roster []ruleset.Member) {
	names, width := make([]string, len(roster)), 0
	for i, m := range roster {
		if names[i] = ruleset.Printable(m.Character.Called(m.ID)); len(roster) > 2 {
			names[i] = fmt.Sprintf("#%d %s", m.ID, names[i])
		}
		width = max(width, utf8.RuneCountInString(names[i]))
	}
	gauge := func(style string, s ruleset.Score) string {
		return fmt.Sprintf("%s %2d/%-2d", c.bar(style, float64(s.Now)/float64(max(s.Max, 1)), 10), s.Now, s.Max)
	}
	c.print("")
	for i, m := range roster {
		line := fmt.Sprintf("  %-*s  HP %s  STR %s", width, names[i], gauge(green, m.Character.HP), gauge(red, m.Character.STR))
		if m.Character.Status != ruleset.Up {
			line += "  " + m.Character.Status.String()
		}
		c.print("%s", line)
	}
	c.print("")
}
