package main

import (
	"errors"
	"flag"
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// In an encounter the computer attacks if it can, and otherwise closes in.
func encounterFight(g bdp.EncounterGame, e bdp.Encounter) fight {
	return newCrowd[bdp.Encounter, bdp.Intention, bdp.RoundOutcome](g, e, func(in bdp.Intention) int {
		switch {
		case in.Action == bdp.PickUp:
			return 4
		case in.Action == bdp.Attack && in.Before == bdp.Stay && in.After == bdp.Stay:
			return 3
		case in.Action == bdp.Attack && in.Before == bdp.Advance:
			return 2
		case in.Before == bdp.Advance:
			return 1
		}
		return 0
	})
}

func bdpFlags(flags *flag.FlagSet) setup {
	var rules bdp.Rules
	var old bool
	flags.Func("edition", "`1.32`, or old for the one before (default 1.32)", func(text string) error {
		if old = text == "old"; !old && text != "1.32" {
			return errors.New("it is 1.32 or old")
		}
		return nil
	})
	flags.BoolVar(&rules.OldParry, "old-parry", false, "STR lost to a parry calls for a save")
	flags.BoolVar(&rules.OldReach, "old-reach", false, "Reach X, and no Push")
	flags.BoolVar(&rules.OldGambit, "old-gambit", false, "a gambit's Difficulty is a plain d6")
	flags.TextVar(&rules.Defence, "defence", bdp.AnyGear, "what gear does for Block and Dodge: `standard`, requirements or negation")
	flags.BoolVar(&rules.HitLocations, "hit-locations", false, "a d10 of hit locations for Critical Damage")
	flags.BoolVar(&rules.NoClashes, "no-clashes", false, "weapon length does not decide who strikes first")
	flags.BoolVar(&rules.ParryIgnoresArmor, "parry-ignores-armor", false, "Armor does not count against a parry")
	flags.BoolVar(&rules.NoFatigue, "no-fatigue", false, "reactions fill no slot")
	flags.BoolVar(&rules.Scars, "scars", false, "a blow to exactly 0 HP leaves a Scar")
	var at *bdp.Range
	flags.Func("range", "`close`, near, far or distant (default: close for two, near for sides)", func(text string) error {
		at = new(bdp.Range)
		return at.UnmarshalText([]byte(text))
	})
	cast := newCast(flags)

	return func(c *console, blocks []string, pair bool) (fight, error) {
		if old {
			rules.OldParry, rules.OldReach, rules.OldGambit = true, true, true
		}
		party, builtIn := slices.Index(blocks, "vs"), []string{mara, corvin}
		switch {
		case party == 0 || party > 0 && party == len(blocks)-1 || party < 0 && len(blocks) > 2:
			return nil, misuse(`give two fighters, or two sides with "vs" between them`)
		case party > 0:
			blocks = slices.Delete(blocks, party, party+1)
		case len(blocks) == 0 && !pair:
			party, builtIn = 3, []string{mara, tam, ysolde, captain, bandit, lookout}
			cast.npc[3], cast.npc[4], cast.npc[5] = true, true, true
		}
		f, err := muster(c, cast, rules.FromBlock, func(f *bdp.Fighter) *ruleset.Character { return &f.Character }, blocks, builtIn...)
		if err != nil {
			return nil, err
		}
		if party < 0 {
			s := bdp.New(f[0], f[1])
			if at != nil {
				s.Range = *at
			}
			return newPair(bdp.Game{Rules: rules}, s), nil
		}
		e := bdp.Encounter{Range: bdp.Near}
		if at != nil {
			e.Range = *at
		}
		for id, fighter := range f {
			fighter.ID = id
			e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: fighter, Side: dice.SideOf(min(id/party, 1)), Leader: id == party && fighter.NPC})
		}
		return encounterFight(bdp.EncounterGame{Rules: rules}, e), nil
	}
}
