package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

type object = map[string]json.RawMessage

// split parts the keys of the rules into those of the game and those of its state.
func (g *Game) split(rules json.RawMessage) (ofGame, ofState object, err error) {
	ofGame = object{}
	ofState = object{}
	if len(rules) > 0 && string(rules) != "null" {
		err = strict.Decode(rules, &ofGame)
	}
	for _, rule := range g.Rules {
		value, given := ofGame[rule.Key]
		if given && rule.Values != nil && err == nil {
			ofGame[rule.Key], err = rule.choose(value)
		}
		if given && rule.OfState {
			ofState[rule.Key] = ofGame[rule.Key]
			delete(ofGame, rule.Key)
		}
	}
	return ofGame, ofState, err
}

// choose returns the one of a rule's Values that is meant, in any letter case.
func (r Rule) choose(given json.RawMessage) (json.RawMessage, error) {
	word := strings.Trim(string(given), `"`)
	for _, value := range r.Values {
		if strings.EqualFold(value, word) {
			return json.Marshal(value)
		}
	}
	return nil, enum.OneOf(fmt.Errorf("%w: %s", ruleset.ErrRules, r.Key), word, r.Values...)
}

// rulesOf returns a game's JSON, and the part that holds its optional rules: the object
// under "rules" if there is one, and otherwise all of it.
func rulesOf(g any) (whole, rules object, err error) {
	whole, err = objectOf(g)
	if err != nil || whole["rules"] == nil {
		return whole, whole, err
	}
	err = json.Unmarshal(whole["rules"], &rules)
	return whole, rules, err
}

func objectOf(v any) (o object, err error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(data, &o)
	return o, err
}

// withRules returns a copy of a game that has the rules which a log has saved, if any, and then some more.
func withRules(g any, saved []byte, settings object) (_ any, err error) {
	if saved != nil {
		g, err = strict.Into(g, saved)
	}
	if err != nil || len(settings) == 0 {
		return g, err
	}
	whole, rules, err := rulesOf(g)
	if err != nil {
		return nil, err
	}
	for key, value := range settings {
		_, beside := whole[key]
		if beside {
			whole[key] = value // a field of a game that embeds another
		} else {
			rules[key] = value
		}
	}
	if whole["rules"] != nil {
		whole["rules"], _ = json.Marshal(rules) // it is all JSON already
	}
	data, _ := json.Marshal(whole)
	return strict.Into(g, data)
}

// patched returns a state as it reads back from JSON, with some of its top-level keys replaced.
func (g *engine) patched(s any, keys object) (any, error) {
	data, err := json.Marshal(s)
	if err == nil && len(keys) > 0 {
		var whole object
		err = json.Unmarshal(data, &whole)
		if err == nil {
			maps.Copy(whole, keys)
			data, _ = json.Marshal(whole) // it is all JSON already
		}
	}
	if err != nil {
		return nil, err
	}
	return g.readState(data, match.Format)
}

// settings lists the optional rules that are on in a game, and in the state that it started from.
func (g *engine) settings(start json.RawMessage) []Setting {
	whole, rules, _ := rulesOf(g.rules) // a match has saved both
	_, usual, _ := rulesOf(g.usual)
	state, _ := objectOf(start)
	on := []Setting{}
	for _, rule := range g.about.Rules {
		raw := rules[rule.Key]
		if raw == nil {
			raw = whole[rule.Key]
		}
		if rule.OfState {
			raw = state[rule.Key]
		}
		value := strings.Trim(string(raw), `"`)
		switch {
		case raw == nil && string(usual[rule.Key]) == "true": // JSON has left it out for being off
			value = "false"
		case rule.Default && (raw == nil || value == "null"):
			value = "true"
		}
		isDefault := len(rule.Values) > 0 && value == rule.Values[0]
		isOff := value == "false" && !rule.Default
		if !isDefault && !isOff && value != "" && value != "null" {
			on = append(on, Setting{rule, value})
		}
	}
	return on
}

// fullTitle returns the game's title, with the value of its rule "edition" if it has one.
func (g *engine) fullTitle() string {
	at := slices.IndexFunc(g.about.Rules, func(r Rule) bool { return r.Key == "edition" && r.Values != nil })
	if at < 0 {
		return g.about.Title
	}
	_, rules, _ := rulesOf(g.rules) // a match has saved them
	edition := cmp.Or(strings.Trim(string(rules["edition"]), `"`), g.about.Rules[at].Values[0])
	return g.about.Title + " (edition: " + edition + ")"
}
