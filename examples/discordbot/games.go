package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var games = riposte.Games()

func gameFor(word string) (host.Game, error) { return games.Find(cmp.Or(word, "duel")) }

// setUp returns a fight with a command's game and edition, and with optional rules as a member types
// them: "scars, mode=fast".
func setUp(options map[string]string, entrants []host.Entrant) (host.Setup, error) {
	game, err := gameFor(options["game"])
	if err != nil {
		return host.Setup{}, err
	}
	rules := map[string]any{}
	typed := options["rules"]
	if options["edition"] != "" {
		typed += ",edition=" + options["edition"]
	}
	if game.Name == "bdp" && len(entrants) == 2 {
		rules["range"] = "close"
	}
	for item := range strings.SplitSeq(strings.ToLower(typed), ",") {
		key, value, _ := strings.Cut(item, "=")
		key = strings.NewReplacer(" ", "_", "-", "_").Replace(strings.TrimSpace(key))
		value = strings.TrimSpace(value)
		at := slices.IndexFunc(game.Rules, func(r host.Rule) bool { return r.Key == key })
		switch {
		case key == "":
		case at < 0:
			return host.Setup{}, fmt.Errorf("%s has no rule %.30q; /rules lists them", game.Title, key)
		case game.Rules[at].Values != nil:
			rules[key] = value
		case game.Rules[at].Number:
			rules[key], err = strconv.Atoi(value)
		default:
			rules[key], err = strconv.ParseBool(cmp.Or(value, "true"))
		}
		if err != nil {
			return host.Setup{}, fmt.Errorf("%s cannot be %.30q", key, value)
		}
	}
	data, err := json.Marshal(rules)
	return host.Setup{Game: game.Name, Rules: data, Entrants: entrants}, err
}

// introduce tries a fight out, and tells its fighters, what was assumed and the rules that are on.
func introduce(setup host.Setup) (host.View, ruleset.Account, error) {
	setup.Entrants = slices.Clone(setup.Entrants)
	for i := range setup.Entrants {
		setup.Entrants[i].Key = strconv.Itoa(i) // to find the first of each count
	}
	m, assumed, err := games.Start(setup)
	if err != nil {
		return host.View{}, nil, err
	}
	v, err := m.Brief(match.Spectator, 0)
	var told ruleset.Account
	for _, on := range v.Rules {
		told.Add("rule", "{rule} ({value}): {help}", on.Rule.Title, strings.NewReplacer("true", "on", "false", "off").Replace(on.Value), on.Rule.Help)
	}
	for _, e := range setup.Entrants {
		id := slices.IndexFunc(v.Fighters, func(f host.Fighter) bool { return f.Key == e.Key || f.Key == e.Key+"#1" })
		f := v.Fighters[id]
		block := blockOf(e)
		if f.Character.Name == "" || f.Character.Name == e.Name {
			block = f.Name + ": " + strings.TrimPrefix(block, e.Name+": ")
		}
		told.Add("block", "{block}", block)
		told = append(told, assumed[id]...)
	}
	return v, told, err
}

// explain tells how a game is played, and how to type its optional rules.
func explain(game host.Game) ruleset.Account {
	told := say("{title}. {about}", game.Title, game.About)
	for _, rule := range game.Rules {
		typed := rule.Key
		switch {
		case rule.Values != nil:
			typed += "=" + strings.Join(rule.Values, " or ")
		case rule.Number:
			typed += "=N"
		case rule.Default:
			typed += "=false"
		}
		told.Add("rule", "{rule}: {help}", typed, rule.Help)
	}
	return told
}
