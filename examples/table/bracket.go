package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// special reads the bracket that a referee has written for a missed power.
func (c *command) special() (ruleset.Special, error) {
	return ruleset.ParseSpecial(*cmp.Or(c.Name, new(string)) + ": " + c.Words)
}

// postBracket checks a bracket, and returns it as a stat block has it.
func postBracket(w http.ResponseWriter, r *http.Request) (any, error) {
	var c command
	if err := read(w, r, &c); err != nil {
		return nil, err
	}
	s, err := c.special()
	return "[" + s.String() + "]", err
}

// giveBracket gives each target a special, in a correction of their own.
func (c *command) giveBracket(m *host.Match) error {
	s, err := c.special()
	if err != nil {
		return err
	}
	for _, id := range c.Targets {
		var refused error
		key := ""
		if c.ID != "" {
			key = fmt.Sprint(c.ID, " ", id)
		}
		err := m.Once(key).Correct(id, func(character *ruleset.Character) {
			var gained ruleset.Character
			gained, refused = character.Gain(s)
			if refused == nil {
				*character = gained
			}
		})
		if err := cmp.Or(refused, err); err != nil && !errors.Is(err, match.ErrAnswered) {
			return err
		}
	}
	return nil
}
