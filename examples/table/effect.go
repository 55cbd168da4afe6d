package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// effect returns that of a command, and anything that its sender should be told of it.
func (c *command) effect() (e ruleset.Effect, told []string, err error) {
	switch {
	case len(c.Targets) == 0:
		return e, nil, errors.New("tick whom it is on")
	case c.Name != nil:
		return condition(strings.TrimSpace(*c.Name), c.Words)
	case c.Words != "":
		name, phrases, _ := strings.Cut(c.Words, ":")
		return condition(name, phrases)
	case c.Amount != "" && c.Effect != nil:
		amount, err := amountOf(c.Amount)
		if err != nil {
			return e, nil, fmt.Errorf("%.20q is not an amount: type dice such as d6+2, or a whole number from 1 up", c.Amount)
		}
		c.Effect["modifier"] = amount.Modifier
		if amount.Dice.Len() > 0 {
			c.Effect["dice"] = amount.Dice
		}
	}
	data, err := json.Marshal(c.Effect)
	if err != nil {
		return e, nil, err
	}
	err = json.Unmarshal(data, &e)
	return e, nil, err
}

func amountOf(text string) (dice.Notation, error) {
	plain, err := strconv.Atoi(strings.TrimSpace(text))
	if err == nil && plain > 0 {
		return dice.Notation{Modifier: plain}, nil
	}
	return dice.Parse(text, dice.AddUp)
}

const knownWords = "idle, helpless, own attacks impaired, attacks on it enhanced, -1 Armor, each round d4 damage, 2 rounds, until hurt, until WIL save, until rested, until cured"

// condition reads a condition as a person has typed it. Phrases that the rules do not know become part of its
// name, and the person is told so.
func condition(name, phrases string) (e ruleset.Effect, told []string, err error) {
	// The name is never parsed, so it may be any text.
	const standIn = "A condition"
	s, err := ruleset.ParseSpecial(standIn + ": " + phrases)
	var known, unknown []string
	if err != nil {
		known, unknown = sortPhrases(phrases)
		s, err = ruleset.ParseSpecial(standIn + ": " + strings.Join(known, ", "))
	}
	if err != nil {
		return e, nil, err
	}
	if unknown != nil {
		name = strings.TrimPrefix(name+": ", ": ") + strings.Join(unknown, ", ")
		told = []string{fmt.Sprintf("%s is shown by that name. The rules apply only words such as these: %s.", name, knownWords)}
	}
	e = s.Effect
	if e.Kind == ruleset.Tells && e.Gives.IsZero() { // there is only a save
		e.Gives = ruleset.ListOf(ruleset.Condition{Name: standIn})
	}
	return renamed(e, standIn, cmp.Or(name, standIn)), told, nil
}

func sortPhrases(phrases string) (known, unknown []string) {
	for phrase := range strings.SplitSeq(phrases, ",") {
		phrase = strings.TrimSpace(phrase)
		if _, err := ruleset.ParseSpecial("Any: " + phrase); err == nil {
			known = append(known, phrase)
		} else {
			unknown = append(unknown, phrase)
		}
	}
	return known, unknown
}

// renamed returns an effect with another name, in itself and in all that follows from it.
func renamed(e ruleset.Effect, from, to string) ruleset.Effect {
	if e.Name == from {
		e.Name = to
	}
	for d := range e.Gives.All() {
		d.Name = to
		d.Each = renamed(d.Each, from, to)
		d.Then = renamed(d.Then, from, to)
		e.Gives = ruleset.ListOf(d)
	}
	return e
}
