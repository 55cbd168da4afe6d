package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/statblock"
)

// A Setup is a fight to start.
type Setup struct {
	Game     string          `json:"game"`
	Rules    json.RawMessage `json:"rules,omitzero"` // an object with the Key of each Rule to set
	Entrants []Entrant       `json:"entrants"`       // their ids count from 0

	// Options has the seats, the store and any seed. Those whom it hides are added to
	// the entrants who are Hidden.
	Options match.Options `json:"-"`
}

// An Entrant is a fighter as a host takes one in. A game leaves alone what it has no use
// for, but refuses Traits that it does not have.
type Entrant struct {
	Block  string    `json:"block"`         // a stat block, as package statblock reads them
	Name   string    `json:"name,omitzero"` // if the block has none
	Side   dice.Side `json:"side"`
	Attack string    `json:"attack,omitzero"` // as in statblock.Options

	NPC      bool `json:"npc,omitzero"`
	Leader   bool `json:"leader,omitzero"`
	Hidden   bool `json:"hidden,omitzero"`
	Impaired bool `json:"impaired,omitzero"`
	Enhanced bool `json:"enhanced,omitzero"`
	OffHand  bool `json:"off_hand,omitzero"`

	Traits []string `json:"traits,omitzero"`
	Gear   int      `json:"gear,omitzero"` // slots filled, besides weapons and a shield

	Dice   dice.Roller      `json:"-"` // rolls the abilities that are not given, which are otherwise 10
	Reader statblock.Reader `json:"-"` // for a Block in other words, or with HP to roll
}

// An EntrantError is a fault in one entrant.
type EntrantError struct {
	Index int // from 0
	Err   error
}

// Error implements error.
func (e *EntrantError) Error() string { return fmt.Sprintf("stat block %d: %v", e.Index+1, e.Err) }

// Unwrap returns the cause.
func (e *EntrantError) Unwrap() error { return e.Err }

func (spec *Spec[S, C, O]) start(about Game, setup Setup) (*Match, []ruleset.Account, error) {
	if err := about.admits(setup.Entrants); err != nil {
		return nil, nil, err
	}
	ofGame, ofState, err := about.split(setup.Rules)
	if err != nil {
		return nil, nil, err
	}
	g, err := spec.with(ofGame)
	if err != nil {
		return nil, nil, err
	}
	s, assumed, err := spec.join(about, g, spec.Empty, 0, setup.Entrants)
	if err != nil {
		return nil, nil, err
	}
	s, err = patched(s, ofState)
	if err != nil {
		return nil, nil, err
	}
	options := setup.Options
	options.Hidden = slices.Concat(options.Hidden, hiddenAmong(0, setup.Entrants))
	m, err := match.New(g, s, options)
	if err != nil {
		return nil, nil, err
	}
	return spec.wrap(about, m, options.Store), assumed, nil
}

func (g *Game) admits(entrants []Entrant) error {
	on := func(side dice.Side) bool {
		return slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Side == side })
	}
	switch {
	case len(entrants) > match.MaxFighters:
		return fmt.Errorf("the match is %w of %d fighters", ruleset.ErrLimit, match.MaxFighters)
	case g.Pair && (len(entrants) != 2 || entrants[0].Side != dice.First || entrants[1].Side != dice.Second):
		return fmt.Errorf("%w: %s is for one fighter on the first side and then one on the second", ruleset.ErrState, g.Title)
	case !on(dice.First) || !on(dice.Second):
		return fmt.Errorf("%w: each side needs a fighter", ruleset.ErrState)
	}
	return nil
}

// join adds entrants with ids from first up.
func (spec *Spec[S, C, O]) join(about Game, g match.Game[S, C, O], s S, first int, entrants []Entrant) (_ S, assumed []ruleset.Account, err error) {
	assumed = make([]ruleset.Account, len(entrants))
	for i, e := range entrants {
		block, warnings, err := about.read(e)
		if err == nil {
			s, assumed[i], err = spec.Join(g, s, first+i, e, block)
		}
		for _, w := range warnings {
			assumed[i].Add("warning", "Check the stat block: {warning}.", w.Text)
		}
		if err != nil {
			return s, nil, &EntrantError{i, err}
		}
	}
	if spec.Ready != nil {
		s, err = spec.Ready(g, s)
	}
	return s, assumed, err
}

// hiddenAmong returns the ids of the hidden, for entrants with ids from first up.
func hiddenAmong(first int, entrants []Entrant) (ids []int) {
	for i, e := range entrants {
		if e.Hidden {
			ids = append(ids, first+i)
		}
	}
	return ids
}

func (g *Game) read(e Entrant) (statblock.Block, []statblock.Warning, error) {
	if len(e.Traits) > 0 && len(g.Traits) == 0 {
		return statblock.Block{}, nil, fmt.Errorf("%w: %s has no skills or traits", ruleset.ErrChoice, g.Title)
	}
	block, warnings, err := e.Reader.Parse(e.Block)
	block.Name = cmp.Or(block.Name, e.Name)
	return block, warnings, err
}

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
		if given && rule.OfState {
			ofState[rule.Key] = value
			delete(ofGame, rule.Key)
		}
	}
	return ofGame, ofState, err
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

// with returns the game with some of its rules set.
func (spec *Spec[S, C, O]) with(settings object) (match.Game[S, C, O], error) {
	if len(settings) == 0 {
		return spec.Game, nil
	}
	whole, rules, err := rulesOf(spec.Game)
	if err != nil {
		return nil, err
	}
	for key, value := range settings {
		if _, beside := whole[key]; beside {
			whole[key] = value // a field of a game that embeds another
		} else {
			rules[key] = value
		}
	}
	if whole["rules"] != nil {
		whole["rules"], _ = json.Marshal(rules) // it is all JSON already
	}
	data, _ := json.Marshal(whole)
	g, err := strict.Into(spec.Game, data)
	return g.(match.Game[S, C, O]), err
}

// patched returns a state with some of its top-level keys replaced.
func patched[S any](s S, keys object) (next S, err error) {
	if len(keys) == 0 {
		return s, nil
	}
	whole, err := objectOf(s)
	if err != nil {
		return s, err
	}
	maps.Copy(whole, keys)
	data, _ := json.Marshal(whole) // it is all JSON already
	err = json.Unmarshal(data, &next)
	return next, strict.Wrap(err)
}

// settings lists the optional rules that are on in a game.
func (g *Game) settings(game any) []Setting {
	whole, rules, _ := rulesOf(game) // a match has saved it
	on := []Setting{}
	for _, rule := range g.Rules {
		raw := rules[rule.Key]
		if raw == nil {
			raw = whole[rule.Key]
		}
		value := strings.Trim(string(raw), `"`)
		isDefault := len(rule.Values) > 0 && value == rule.Values[0]
		if value != "" && value != "false" && value != "null" && !isDefault {
			on = append(on, Setting{rule, value})
		}
	}
	return on
}
