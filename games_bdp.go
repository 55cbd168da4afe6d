package riposte

import (
	"cmp"
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

type (
	encounterRules = match.Game[bdp.Encounter, bdp.Intention, bdp.RoundOutcome]
	sealedRules    = match.Game[bdp.State, bdp.Reaction, bdp.Outcome]
)

func aboutBDP(ranges ...string) host.Game {
	about := host.Game{
		Title: "Block, Dodge, Parry", Slots: true,
		About:   "Whoever is attacked chooses a reaction. Most cost Fatigue, which fills one of ten inventory slots; with all ten full, damage skips HP.",
		Choices: terms(bdp.Game{}.Options(bdp.State{}, 0)),
		Rules: []host.Rule{
			{Key: "range", Title: "Range", Values: ranges, OfState: true, Help: "How far apart the sides start. Melee needs Close, and a bow reaches Far."},
			{
				Key: "defence", Title: "Gear for Block and Dodge", Values: []string{"standard", "requirements", "negation"},
				Help: "Block suits a shield or a d8 weapon, and Dodge a light load. Requirements: they need it. Negation: with it they stop the attack outright.",
			},
			{Key: "hit_locations", Title: "Hit locations", Help: "Critical Damage strikes a part of the body, and the victim usually fights on, injured."},
			{Key: "no_clashes", Title: "No clashes", Help: "A DEX save decides who strikes first, and not the length of the weapons."},
			{Key: "parry_ignores_armor", Title: "Parry ignores Armor", Help: "Armor does not count against the winner of a Parry."},
			{Key: "no_fatigue", Title: "No Fatigue", Help: "Reactions fill no slot."},
			scarsRule,
			{Key: "old_parry", Title: "Parry before 1.32", Help: "STR lost to a Parry calls for a Critical Damage save."},
			{Key: "old_reach", Title: "Reach before 1.32", Help: "A long weapon can strike a charging attacker first, and no weapon Pushes."},
			{Key: "old_gambit", Title: "Gambits before 1.32", Help: "The Difficulty of the save against a gambit is a plain d6."},
		},
	}
	for _, skill := range skills.All() {
		about.Traits = append(about.Traits, host.Term{Name: skill.Name, Help: skill.Help})
	}
	return about
}

func enterBDP(rules bdp.Rules, id int, e host.Entrant, b statblock.Block) (bdp.Fighter, ruleset.Account, error) {
	f, assumed, err := enter(rules.FromBlock, e, b, func(f *bdp.Fighter) *ruleset.Character { return &f.Character })
	if err != nil {
		return f, nil, err
	}
	f.ID = id
	f.Gear = e.Gear
	for _, name := range e.Traits {
		f.Traits = f.Traits.With(strings.NewReplacer("_", " ", "-", " ").Replace(strings.ToLower(strings.TrimSpace(name))))
	}
	return f, assumed, cmp.Or(f.Validate(), rules.Book.Knows(f))
}

func encounterGame() host.Game {
	about := aboutBDP("near", "close", "far", "distant")
	about.Rules = append(about.Rules, noMoraleRule)
	rulesOf := func(g encounterRules) bdp.Rules { return g.(bdp.EncounterGame).Rules }
	return host.Define(about, host.Spec[bdp.Encounter, bdp.Intention, bdp.RoundOutcome]{
		Game:  bdp.EncounterGame{Rules: bdp.Rules{Book: skills.Book()}},
		Empty: bdp.Encounter{Range: bdp.Near},
		Join: func(g encounterRules, s bdp.Encounter, id int, e host.Entrant, b statblock.Block) (bdp.Encounter, ruleset.Account, error) {
			f, assumed, err := enterBDP(rulesOf(g), id, e, b)
			if err != nil {
				return s, nil, err
			}
			s, err = s.Join(bdp.Combatant{Fighter: f, Side: e.Side, Leader: e.Leader})
			return s, assumed, err
		},
		Facts: encounterFacts,
		Use: func(_ bdp.Encounter, _ int, e ruleset.Effect, targets []int) bdp.Intention {
			return bdp.Intention{Action: bdp.Use, Effect: e, On: ruleset.ListOf(targets...)}
		},
		Leave:     bdp.Encounter.Leave,
		StepAside: bdp.Encounter.StepAside,
		Rejoin: func(g encounterRules, r dice.Roller, s bdp.Encounter, d ruleset.Duelists) (bdp.Encounter, ruleset.Account, error) {
			out, err := rulesOf(g).Rejoin(r, s, d)
			return out.Next, out.Account(), err
		},
		Affect: func(g encounterRules, r dice.Roller, s bdp.Encounter, e ruleset.Effect, targets []int) (bdp.Encounter, ruleset.Account, error) {
			out, err := rulesOf(g).Affect(r, s, e, targets...)
			return out.Next, out.Account(), err
		},
		Mind: func(g encounterRules) host.Mind[bdp.Encounter, bdp.Intention] {
			return newTactician(rulesOf(g)).encounterMind()
		},
	})
}

func combatantOf(e bdp.Encounter, id int) *bdp.Combatant {
	return &e.Combatants[slices.IndexFunc(e.Combatants, func(c bdp.Combatant) bool { return c.Fighter.ID == id })]
}

func sealedGame() host.Game {
	about := aboutBDP("close", "near")
	about.Title += ", sealed"
	about.About = "Two attack each other every round, and each seals a reaction before it."
	about.Pair = true
	rulesOf := func(g sealedRules) bdp.Rules { return g.(bdp.Game).Rules }
	return host.Define(about, host.Spec[bdp.State, bdp.Reaction, bdp.Outcome]{
		Game: bdp.Game{Rules: bdp.Rules{Book: skills.Book()}},
		Join: func(g sealedRules, s bdp.State, seat int, e host.Entrant, b statblock.Block) (_ bdp.State, assumed ruleset.Account, err error) {
			s.Fighters[seat], assumed, err = enterBDP(rulesOf(g), seat, e, b)
			f := &s.Fighters[seat]
			for spare := range f.Spares.All() {
				assumed.Add("attack_unused", "Fights with {attack}, not {other}.", f.Arms(), spare)
			}
			f.Spares = ruleset.List[bdp.Grip]{}
			return s, assumed, err
		},
		Facts: func(g sealedRules, s bdp.State, seat int) []host.Term {
			list := bdpFacts(rulesOf(g), &s.Fighters[seat])
			list.add("Range", fight.Title(s.Range))
			return list
		},
		Mind: func(g sealedRules) host.Mind[bdp.State, bdp.Reaction] { return newTactician(rulesOf(g)).sealedMind() },
	})
}
