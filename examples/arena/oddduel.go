package main

import (
	"flag"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func meleeFight(g oddduel.MeleeGame, m oddduel.Melee) fight {
	return newCrowd[oddduel.Melee, oddduel.Choice, oddduel.RoundOutcome](g, m, func(oddduel.Choice) int { return 0 })
}

func oddDuelFlags(flags *flag.FlagSet) setup {
	var rules oddduel.Rules
	flags.TextVar(&rules.Noticing, "noticing", oddduel.NoticingOff, "a WIL save to Block in place of a Feint or Misc: `off`, on or disadvantage")
	flags.BoolVar(&rules.AttackerWinsDraws, "attacker-wins-draws", false, "a drawn contest goes to the attacker")
	flags.BoolVar(&rules.UnopposedDodge, "unopposed-dodge", false, "a Dodge against Block, Feint or Misc wins unrolled")
	flags.BoolVar(&rules.Scars, "scars", false, "a blow to exactly 0 HP leaves a Scar")
	roll := flags.Bool("roll-abilities", false, "roll 3d6 for an ability that is not given (default: 10)")
	twoOnOne := flags.Bool("two-on-one", false, "A and B fight C")
	cast := newCast(flags)

	return func(c *console, blocks []string, _ bool) (fight, error) {
		if len(blocks) > 3 {
			return nil, misuse("oddduel takes up to three fighters, not %d", len(blocks))
		}
		builtIn := []string{mara, corvin}
		if *twoOnOne {
			builtIn = []string{mara, tam, captain}
		}
		var abilities dice.Roller
		if *roll {
			abilities = sideDice(seedOf(flags), 0)
		}
		from := func(b statblock.Block, o statblock.Options) (oddduel.Fighter, ruleset.Account, error) {
			o.Abilities = abilities
			return rules.FromBlock(b, o)
		}
		f, err := muster(c, cast, from, func(f *oddduel.Fighter) *ruleset.Character { return &f.Character }, blocks, builtIn...)
		if err != nil {
			return nil, err
		}
		if len(f) == 2 {
			return newPair(oddduel.Game{Rules: rules}, oddduel.New(f[0], f[1])), nil
		}
		return meleeFight(oddduel.MeleeGame{Rules: rules}, oddduel.Melee{
			Combatants: []oddduel.Combatant{
				{ID: 0, Side: dice.First, Fighter: f[0]}, {ID: 1, Side: dice.First, Fighter: f[1]}, {ID: 2, Side: dice.Second, Fighter: f[2]},
			},
			Engagements: []oddduel.Engagement{{IDs: [2]int{0, 2}}, {IDs: [2]int{1, 2}}},
		}), nil
	}
}
