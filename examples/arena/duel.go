package main

import (
	"flag"
	"strconv"

	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
)

func duelFlags(flags *flag.FlagSet) setup {
	var rules duel.Rules
	flags.TextVar(&rules.Mode, "mode", duel.Standard, "where Armor comes from: `standard`, dex, str, relative or fast")
	amount := func(a *duel.Amount, name, what string) {
		flags.Func(name, "house rule: "+what+" is `N`", func(text string) error {
			n, err := strconv.Atoi(text)
			*a = duel.Set(n)
			return err
		})
	}
	amount(&rules.Armor[0], "armor-a", "A's Armor")
	amount(&rules.Armor[1], "armor-b", "B's Armor")
	amount(&rules.ParryBonus, "parry-bonus", "the Armor that a Parry adds")
	amount(&rules.PushBonus, "push-bonus", "the damage that a Push adds")
	cast := newCast(flags)
	cast.offHand = cast.letters(flags, "off-hand", "fight with the wrong hand")

	return func(c *console, blocks []string, _ bool) (fight, error) {
		if len(blocks) > 2 {
			return nil, misuse("a duel is between two, not %d", len(blocks))
		}
		if err := rules.Validate(); err != nil {
			return nil, misuse("%w", err)
		}
		f, err := muster(c, cast, rules.FromBlock, func(f *duel.Fighter) *ruleset.Character { return &f.Character }, blocks, mara, corvin)
		if err != nil {
			return nil, err
		}
		f[0].OffHand, f[1].OffHand = cast.offHand[0], cast.offHand[1]
		return newPair(duel.Game{Rules: rules}, duel.New(f[0], f[1])), nil
	}
}
