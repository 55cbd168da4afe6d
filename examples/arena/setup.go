package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

var games = riposte.Games()

// A setup is a fight as the command line describes it.
type setup struct {
	game  host.Game
	cast  *cast
	rules map[string]any
	seed  *seedFlag

	specials           specials
	bestiary           string
	words              statblock.Words
	armor              [2]*int
	twoOnOne, rollRest bool
}

// newSetup adds a command's flags: one for each optional rule, and those about fighters.
func newSetup(command string, flags *flag.FlagSet, seed *seedFlag) (*setup, error) {
	game, err := games.Find(command)
	if err != nil {
		return nil, err
	}
	s := &setup{game: game, cast: newCast(flags), rules: map[string]any{}, seed: seed}
	flags.StringVar(&s.bestiary, "bestiary", "", "find in `FILE` each fighter who is given by name alone, as in \"2 Trolls\"")
	languageFlag(flags, &s.words)
	s.specials.flag(flags)
	for _, rule := range game.Rules {
		s.ruleFlag(flags, rule)
	}
	switch command {
	case "duel":
		s.cast.mark("off-hand", "fight with the wrong hand", func(e *host.Entrant) { e.OffHand = true })
		s.armorFlag(flags, "armor-a", 0)
		s.armorFlag(flags, "armor-b", 1)
	case "oddduel":
		flags.BoolVar(&s.rollRest, "roll-abilities", false, "roll 3d6 for an ability that is not given (default: 10)")
		flags.BoolVar(&s.twoOnOne, "two-on-one", false, "A and B fight C")
	case "bdp":
		s.cast.skills(game)
	}
	if game.Slots {
		s.cast.gear()
	}
	return s, nil
}

func (s *setup) ruleFlag(flags *flag.FlagSet, rule host.Rule) {
	name := strings.ReplaceAll(rule.Key, "_", "-")
	switch {
	case rule.Values != nil:
		flags.Func(name, rule.Help+"\nThe `word` is one of: "+strings.Join(rule.Values, ", "), func(text string) error {
			s.rules[rule.Key] = text
			return nil
		})
	case rule.Number:
		flags.Func(name, rule.Help, func(text string) (err error) {
			s.rules[rule.Key], err = strconv.Atoi(text)
			return err
		})
	case rule.Default:
		flags.BoolFunc("no-"+name, "Switch this off: "+rule.Help, func(text string) error {
			off, err := strconv.ParseBool(text)
			s.rules[rule.Key] = !off
			return err
		})
		fallthrough
	default:
		flags.BoolFunc(name, rule.Help, func(text string) (err error) {
			s.rules[rule.Key], err = strconv.ParseBool(text)
			return err
		})
	}
}

func (s *setup) armorFlag(flags *flag.FlagSet, name string, seat int) {
	flags.Func(name, "house rule: that duelist's Armor is `N`", func(text string) error {
		n, err := strconv.Atoi(text)
		s.armor[seat] = &n
		s.rules["armor"] = s.armor
		return err
	})
}

// sides returns the stat blocks of each side, with built-in ones for those not given.
// With preferPair, the built-in fight is between two.
func (s *setup) sides(blocks []string, preferPair bool) (first, second []string, err error) {
	vs := slices.Index(blocks, "vs")
	fill := func(builtIn ...string) []string { return slices.Concat(blocks, builtIn[len(blocks):]) }
	three := len(blocks) == 3 || s.twoOnOne && len(blocks) < 3
	hasStockParty := s.game.Name == "bdp" || s.game.Name == "fight"
	switch {
	case vs > 0 && vs < len(blocks)-1:
		return blocks[:vs], blocks[vs+1:], nil
	case vs < 0 && s.game.Name == "oddduel" && three:
		all := fill(mara, tam, captain)
		return all[:2], all[2:], nil
	case vs >= 0 || len(blocks) > 2:
		return nil, nil, misuse(`give two fighters, or two sides with "vs" between them`)
	case len(blocks) == 0 && !preferPair && hasStockParty:
		return []string{mara, tam, ysolde}, []string{captain, bandit, lookout}, s.cast.flags.Set("leader", "Captain")
	}
	both := fill(mara, corvin)
	return both[:1], both[1:], nil
}

// describe returns the fight.
func (s *setup) describe(c *console, blocks []string, preferPair bool) (host.Setup, error) {
	first, second, err := s.sides(blocks, preferPair)
	if err != nil {
		return host.Setup{}, err
	}
	monsters, err := s.monsters(c)
	if err != nil {
		return host.Setup{}, err
	}
	var arguments [][]host.Entrant
	for i, text := range slices.Concat(first, second) {
		e := host.Entrant{Side: dice.First, Reader: statblock.Reader{Words: s.words}, AsWritten: s.specials.none}
		if i >= len(first) {
			e.Side = dice.Second
		}
		all, err := s.entrantsOf(e, text, monsters)
		if err != nil {
			return host.Setup{}, err
		}
		arguments = append(arguments, all)
	}
	if err := s.cast.apply(arguments); err != nil {
		return host.Setup{}, err
	}

	fight := host.Setup{Game: s.game.Name, Entrants: slices.Concat(arguments...)}
	fight.Rules, err = json.Marshal(s.rules)
	return s.withDice(fight), cmp.Or(err, s.specials.layOver(c, fight.Entrants))
}

// withDice gives a fight fresh dice for its fighters' scores, so that each start of it has the same fighters.
func (s *setup) withDice(fight host.Setup) host.Setup {
	own := s.seed.fork(0)
	for i := range fight.Entrants {
		fight.Entrants[i].Reader.Dice = own
		if s.rollRest {
			fight.Entrants[i].Dice = own
		}
	}
	return fight
}

// monsters reads the bestiary, if there is one.
func (s *setup) monsters(c *console) ([]statblock.Entry, error) {
	if s.bestiary == "" {
		return nil, nil
	}
	file, err := readFile(c, s.bestiary, statblock.Reader{Words: s.words, Dice: s.seed.fork(0).Fork(1)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.bestiary, err)
	}
	return file.Entries, nil
}

// entrantsOf returns all whom one argument stands for: a stat block, a name in the bestiary, or a file.
func (s *setup) entrantsOf(e host.Entrant, text string, monsters []statblock.Entry) (all []host.Entrant, err error) {
	path, isFile := strings.CutPrefix(text, "@")
	if isFile {
		party, err := readParty(path)
		for i := range party {
			e.Sheet = &party[i]
			all = append(all, e)
		}
		return all, err
	}
	at := slices.IndexFunc(monsters, func(m statblock.Entry) bool { return m.Err == nil && m.Block.Named(text) })
	if at >= 0 {
		block := monsters[at].Block
		if !strings.EqualFold(block.Name, text) {
			block.Name = text // with its count
		}
		e.Parsed = &block
		return []host.Entrant{e}, nil
	}
	e.Block = text
	if s.bestiary == "" || blockOf(&e).HP != nil {
		return []host.Entrant{e}, nil
	}
	unknown := fmt.Sprintf("%q is neither a stat block nor a name in %s", text, s.bestiary)
	for _, m := range monsters {
		if m.Err != nil {
			return nil, misuse("%s, of which not all could be read: %w", unknown, m.Err)
		}
	}
	return nil, misuse("%s", unknown)
}

// try starts a fight in memory, to find any fault in it.
func try(fight host.Setup) (*host.Match, []ruleset.Account, error) {
	m, assumed, err := games.Start(fight)
	if err != nil {
		return nil, nil, misuse("%w", err)
	}
	return m, assumed, nil
}

// showAssumed tells what was assumed of the fighters, and of twins only once.
func showAssumed(c *console, m *host.Match, assumed []ruleset.Account) error {
	v, err := m.Brief(match.Referee, 0)
	for i, f := range v.Fighters {
		twin := i > 0 && f.Character.Name == v.Fighters[i-1].Character.Name && f.Character.Name != ""
		if f.Hidden || twin && assumed[i].String() == assumed[i-1].String() {
			continue
		}
		for _, e := range assumed[i] {
			c.warn("%s: %s", ruleset.Printable(f.Name), e.Text)
		}
	}
	return err
}
