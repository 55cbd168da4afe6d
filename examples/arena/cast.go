package main

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match/host"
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

// A cast is what the flags say of the fighters, whom they know by name or as A, B and so on.
type cast struct {
	flags   *flag.FlagSet
	changes []change
}

// A change is what one flag does to one fighter.
type change struct {
	whom string
	set  func(*host.Entrant) error
}

func newCast(flags *flag.FlagSet) *cast {
	c := &cast{flags: flags}
	c.mark("npc", "are NPCs, as the second side is by default in all but the duel", func(e *host.Entrant) { e.NPC = true })
	c.mark("pc", "are player characters, though on the second side", func(e *host.Entrant) { e.Player = true })
	c.mark("leader", "make their side's morale saves", func(e *host.Entrant) { e.Leader = true })
	c.mark("impaired", "attack Impaired", func(e *host.Entrant) { e.Impaired = true })
	c.mark("enhanced", "attack Enhanced", func(e *host.Entrant) { e.Enhanced = true })
	c.mark("hide", "have their numbers hidden from the other side", func(e *host.Entrant) { e.Hidden = true })
	c.give("attack", "the attack that a fighter uses, as in `B=claws` (default: the first)", func(e *host.Entrant, attack string) error {
		e.Attack = attack
		return nil
	})
	return c
}

// mark adds a flag that lists fighters.
func (c *cast) mark(name, what string, set func(*host.Entrant)) {
	c.flags.Func(name, "the fighters, as in `A,Mara`, who "+what, func(text string) error {
		for whom := range strings.SplitSeq(text, ",") {
			c.changes = append(c.changes, change{whom, func(e *host.Entrant) error {
				set(e)
				return nil
			}})
		}
		return nil
	})
}

// give adds a flag such as "A=x,y,B=z", which gives x and y to A and z to B.
func (c *cast) give(name, help string, set func(e *host.Entrant, value string) error) {
	c.flags.Func(name, help, func(text string) error {
		whom := text
		for item := range strings.SplitSeq(text, ",") {
			before, value, names := strings.Cut(item, "=")
			if names {
				whom = before
			} else {
				value = item
			}
			c.changes = append(c.changes, change{whom, func(e *host.Entrant) error { return set(e, strings.TrimSpace(value)) }})
		}
		return nil
	})
}

func (c *cast) skills(game host.Game) {
	var names []string
	for _, trait := range game.Traits {
		names = append(names, trait.Name)
	}
	slices.Sort(names)
	c.give("skills", "skills, as in `A=marksman,alert`, out of: "+strings.Join(slices.Compact(names), ", "), func(e *host.Entrant, skill string) error {
		e.Traits = append(e.Traits, skill)
		return nil
	})
}

func (c *cast) gear() {
	c.give("gear", "slots filled besides weapons and a shield, as in `A=5,B=0`", func(e *host.Entrant, slots string) (err error) {
		e.Gear, err = strconv.Atoi(slots)
		if err != nil {
			return fmt.Errorf("--gear takes a number of slots, not %q", slots)
		}
		return nil
	})
}

// apply makes the changes to the entrants of each argument.
func (c *cast) apply(arguments [][]host.Entrant) error {
	for _, change := range c.changes {
		named := find(arguments, strings.TrimSpace(change.whom))
		if named == nil {
			return misuse("%q is neither a fighter's name nor a letter from A to %c", change.whom, 'A'+min(len(arguments), 26)-1)
		}
		for _, e := range named {
			if err := change.set(e); err != nil {
				return misuse("%w", err)
			}
		}
	}
	return nil
}

// find returns the entrants of the argument with a letter, or else those with a name.
func find(arguments [][]host.Entrant, whom string) []*host.Entrant {
	var lettered, named []*host.Entrant
	for n, entrants := range arguments {
		for i := range entrants {
			e := &entrants[i]
			if strings.EqualFold(whom, string(rune('A'+n))) {
				lettered = append(lettered, e)
			}
			if whom != "" && blockOf(e).Named(whom) {
				named = append(named, e)
			}
		}
	}
	if lettered != nil {
		return lettered
	}
	return named
}

// blockOf returns an entrant's stat block, or only the name on their sheet.
func blockOf(e *host.Entrant) statblock.Block {
	switch {
	case e.Sheet != nil:
		return statblock.Block{Name: e.Sheet.Name}
	case e.Parsed != nil:
		return *e.Parsed
	}
	block, _, _ := statblock.Reader{Words: e.Reader.Words, Dice: dice.NewSeeded(0)}.Parse(e.Block) // starting the fight reports any error
	return block
}
