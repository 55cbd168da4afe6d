package main

import (
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
)

// A correction holds only what the referee changed.
type correction struct {
	HP, STR, DEX, WIL  *ruleset.Score
	Armor              *int
	Status             *ruleset.Status
	Impaired, Enhanced *bool
}

func (x correction) apply(c *ruleset.Character) {
	// A status that came from a score goes with it.
	asIfUp := *c
	asIfUp.Status = ruleset.Up
	if asIfUp.Settle().Status == c.Status {
		c.Status = ruleset.Up
	}
	set(&c.HP, x.HP)
	set(&c.STR, x.STR)
	set(&c.DEX, x.DEX)
	set(&c.WIL, x.WIL)
	set(&c.Armor, x.Armor)
	set(&c.Status, x.Status)
	set(&c.Impaired, x.Impaired)
	set(&c.Enhanced, x.Enhanced)
}

func set[T any](field, to *T) {
	if to != nil {
		*field = *to
	}
}

func (t *table) correct(m *host.Match, fighter int, x correction) error {
	if x.Armor != nil && *x.Armor > ruleset.MaxWorn+ruleset.Shield {
		return fmt.Errorf("worn Armor is at most %d, and %d more with a shield", ruleset.MaxWorn, ruleset.Shield)
	}
	v, err := t.now()
	if err != nil {
		return err
	}
	at := slices.IndexFunc(v.Fighters, func(f host.Fighter) bool { return f.ID == fighter })
	if at >= 0 && x.Status != nil {
		c := *v.Fighters[at].Character
		x.apply(&c)
		settled := c.Settle().Status
		if settled != *x.Status {
			return fmt.Errorf("with these scores the status is %v, not %v: change the scores too", settled, *x.Status)
		}
	}
	return m.Correct(fighter, x.apply)
}
