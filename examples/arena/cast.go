package main

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// The built-in fighters.
const (
	mara    = "Mara: 6 HP, 1 Armor, 12 STR, 14 DEX, 10 WIL, shortsword (d6)"
	corvin  = "Corvin: 5 HP, 13 STR, 11 DEX, 12 WIL, dagger (d6)"
	tam     = "Tam: 4 HP, 1 Armor, 11 STR, 12 DEX, 13 WIL, spear (d8)"
	ysolde  = "Ysolde: 4 HP, 9 STR, 15 DEX, 11 WIL, bow (d6)"
	captain = "Captain: 8 HP, 1 Armor, 14 STR, 10 DEX, 13 WIL, mace (d8)"
	bandit  = "Bandit: 3 HP, 10 STR, 11 DEX, 8 WIL, cudgel (d6)"
	lookout = "Lookout: 2 HP, 9 STR, 13 DEX, 7 WIL, dagger (d6)"
)

// A cast is the fighters on the command line, whom flags know as A, B and so on.
type cast struct {
	npc, impaired, enhanced, offHand letters
	attacks                          map[int]string
	last                             int // the last fighter that a flag names
}

type letters map[int]bool

func newCast(flags *flag.FlagSet) *cast {
	c := &cast{attacks: map[int]string{}}
	c.npc = c.letters(flags, "npc", "are NPCs")
	c.impaired = c.letters(flags, "impaired", "attack Impaired")
	c.enhanced = c.letters(flags, "enhanced", "attack Enhanced")
	flags.Func("attack", "the attack that a fighter uses, as in `B=claws` (default: the first)", func(text string) error {
		letter, attack, _ := strings.Cut(text, "=")
		i, err := c.place(letter)
		c.attacks[i] = attack
		return err
	})
	return c
}

func (c *cast) letters(flags *flag.FlagSet, name, what string) letters {
	set := letters{}
	flags.Func(name, "the fighters, as in `A,B`, who "+what, func(text string) error {
		for letter := range strings.SplitSeq(text, ",") {
			i, err := c.place(letter)
			if err != nil {
				return err
			}
			set[i] = true
		}
		return nil
	})
	return set
}

func (c *cast) place(letter string) (int, error) {
	letter = strings.ToUpper(strings.TrimSpace(letter))
	if len(letter) != 1 || letter[0] < 'A' || letter[0] > 'Z' {
		return 0, fmt.Errorf("%q is not the letter of a fighter", letter)
	}
	i := int(letter[0] - 'A')
	c.last = max(c.last, i)
	return i, nil
}

// A maker is a ruleset's FromBlock.
type maker[F any] func(statblock.Block, statblock.Options) (F, ruleset.Account, error)

// muster makes the fighters that were given, and then built-in ones up to the
// length of that list. It tells what was assumed of those given.
func muster[F any](con *console, c *cast, from maker[F], character func(*F) *ruleset.Character, given []string, builtIn ...string) ([]F, error) {
	texts := slices.Concat(given, builtIn[min(len(given), len(builtIn)):])
	if c.last >= len(texts) {
		return nil, misuse("a flag names fighter %c, and there are only %d", 'A'+c.last, len(texts))
	}
	fighters := make([]F, len(texts))
	for i, text := range texts {
		block, err := statblock.Parse(text)
		var assumed ruleset.Account
		if err == nil {
			fighters[i], assumed, err = from(block, statblock.Options{Attack: c.attacks[i], NPC: c.npc[i]})
		}
		if err != nil {
			return nil, misuse("stat block %d: %w", i+1, err)
		}
		who := character(&fighters[i])
		who.Impaired, who.Enhanced = c.impaired[i], c.enhanced[i]
		if i < len(given) {
			for _, e := range assumed {
				con.warn("%s: %s", ruleset.Printable(who.Called(i)), e.Text)
			}
		}
	}
	return fighters, nil
}
