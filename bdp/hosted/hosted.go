// Package hosted offers Block, Dodge, Parry to package host, with the skills and with any traits of
// your own.
package hosted

import (
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

type encounterGame = match.Game[bdp.Encounter, bdp.Intention, bdp.RoundOutcome]

func encounterRules(g encounterGame) bdp.Rules { return g.(bdp.EncounterGame).Rules }

// Encounter returns the game "bdp", for any number from two up. An entrant may have any of the skills and
// of the given traits, by name. A trait takes the place of an earlier one of its name, and one with no
// name or an unknown edition is left out. A saved match opens only with the traits that its fighters have.
func Encounter(traits ...bdp.Trait) host.Game {
	game, book := about(traits)
	return host.Define(game, host.Spec[bdp.Encounter, bdp.Intention, bdp.RoundOutcome]{
		Game:  bdp.EncounterGame{Rules: bdp.Rules{Book: book}},
		Empty: bdp.NewEncounter(nil, nil),
		Join: func(g encounterGame, s bdp.Encounter, whole ruleset.Fighter, side dice.Side, leader bool) (bdp.Encounter, ruleset.Account, error) {
			f, told, err := encounterRules(g).From(whole)
			if err != nil {
				return s, nil, err
			}
			s, err = s.Join(bdp.Combatant{Fighter: f, Side: side, Leader: leader})
			return s, told, err
		},
		Whole: func(s bdp.Encounter, id int) ruleset.Fighter { return find(s, id).Fighter.Whole() },
		Facts: encounterFacts,
		Use: func(_ bdp.Encounter, _ int, e ruleset.Effect, targets []int) bdp.Intention {
			return bdp.Intention{Action: bdp.Use, Effect: e, Targets: ruleset.ListOf(targets...)}
		},
		Unable: func(_ encounterGame, s bdp.Encounter, id int) string {
			if s.Surprised(find(s, id).Side) {
				return "is surprised, and has no turn in this round"
			}
			return ""
		},
		Leave:     bdp.Encounter.Leave,
		StepAside: bdp.Encounter.StepAside,
		Rejoin: func(g encounterGame, r dice.Roller, s bdp.Encounter, d ruleset.Duelists) (bdp.Encounter, ruleset.Account, error) {
			out, err := encounterRules(g).Rejoin(r, s, d)
			return out.Next, out.Account(), err
		},
		Pass: func(s bdp.Encounter, id int) (bdp.Intention, bool) {
			c := find(s, id)
			return bdp.Intention{Action: bdp.Wait}, c.Fighter.Status == ruleset.Up && !c.Aside && !c.Fighter.Idle() && !s.Surprised(c.Side)
		},
		Earlier: &host.Earlier[bdp.Encounter, bdp.Intention]{Rules: `{"no_morale":true}`, State: readPair, Choice: readSealed},
	})
}

func find(e bdp.Encounter, id int) *bdp.Combatant {
	at := slices.IndexFunc(e.Combatants, func(c bdp.Combatant) bool { return c.Fighter.ID == id })
	return &e.Combatants[at]
}

func about(own []bdp.Trait) (host.Game, *bdp.Book) {
	game := host.Game{
		Name: "bdp", Title: "Block, Dodge, Parry", Slots: true,
		About:   "Whoever is attacked chooses a reaction. Most cost Fatigue, which fills one of ten inventory slots; with all ten full, damage skips HP.",
		Choices: reactions(),
		Rules: []host.Rule{
			{
				Key: "edition", Title: "Edition", Values: []string{"1.32", "2", "old"},
				Help: "Version 2 is the one in print, and old is the one before 1.32. Version 2 has its own rules for gear and Critical Damage.",
			},
			{
				Key: "surprise", Title: "Surprised", Values: []string{"none", "roll", "first", "second"}, OfState: true,
				Help: "In version 2, the side that has no turn in the first round. With roll, a d6 says: 1 the party, 6 its foes.",
			},
			{Key: "range", Title: "Range", Values: []string{"near", "close", "far", "distant"}, OfState: true, Help: "How far apart the sides start. Melee needs Close, and a bow reaches Far."},
			{
				Key: "defence", Title: "Gear for Block and Dodge", Values: []string{"standard", "requirements", "negation"},
				Help: "Block suits a shield or a d8 weapon, and Dodge a light load. Requirements: they need it. Negation: with it they stop the attack outright.",
			},
			{Key: "hit_locations", Title: "Hit locations", Help: "Critical Damage strikes a part of the body, and the victim usually fights on, injured."},
			{Key: "no_clashes", Title: "No clashes", Help: "A DEX save decides who strikes first, and not the length of the weapons."},
			{Key: "parry_ignores_armor", Title: "Parry ignores Armor", Help: "Armor does not count against the winner of a Parry."},
			{Key: "no_fatigue", Title: "No Fatigue", Help: "Reactions fill no slot."},
			{Key: "no_morale", Title: "No morale", Help: "NPCs make no WIL save to keep from fleeing when they take losses."},
			{Key: "scars", Title: "Scars", Help: "A blow that takes a player character to exactly 0 HP leaves a Scar."},
			{Key: "old_parry", Title: "Parry before 1.32", Help: "STR lost to a Parry calls for a Critical Damage save."},
			{Key: "old_reach", Title: "Reach before 1.32", Help: "A long weapon can strike a charging attacker first, and no weapon Pushes."},
			{Key: "old_gambit", Title: "Gambits before 1.32", Help: "The Difficulty of the save against a gambit is a plain d6."},
		},
	}
	traits := skills.All()
	for _, t := range own {
		traits = slices.DeleteFunc(traits, func(earlier bdp.Trait) bool {
			sameEdition := earlier.Edition == t.Edition || earlier.Edition == "" || t.Edition == ""
			return sameEdition && strings.EqualFold(earlier.Name, t.Name)
		})
		_, err := bdp.NewBook(t)
		if err == nil {
			traits = append(traits, t)
		}
	}
	for _, t := range traits {
		term := host.Term{Name: t.Name, Help: t.Help, Edition: string(t.Edition)}
		if t.Miracle != nil {
			game.Miracles = append(game.Miracles, term)
		} else if !t.Feature {
			game.Traits = append(game.Traits, term)
		}
	}
	book, _ := bdp.NewBook(traits...) // each has a name of its own
	return game, book
}

func reactions() []host.Term {
	english := ruleset.English()
	var options []ruleset.Option
	for reaction := bdp.NoReaction; reaction <= bdp.FightBack; reaction++ {
		options = append(options, english.Offer(ruleset.Option{Key: "bdp." + reaction.String()}))
	}
	return host.TermsOf(options)
}
