// Package hosted offers Odd Duel to package host.
package hosted

import (
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/story"
)

type game = match.Game[oddduel.Melee, oddduel.Choice, oddduel.RoundOutcome]

func rulesOf(g game) oddduel.Rules { return g.(oddduel.MeleeGame).Rules }

// Melee returns the game "oddduel", for any number from two up. It has the default rules of g, and its Act
// for Misc actions. Turn on Regroup, or the referee must engage whoever has no opponent left.
func Melee(g oddduel.MeleeGame) host.Game {
	return host.Define(about(g), host.Spec[oddduel.Melee, oddduel.Choice, oddduel.RoundOutcome]{
		Game:  g,
		Join:  join,
		Whole: func(m oddduel.Melee, id int) ruleset.Fighter { return find(m, id).Whole() },
		Ready: func(_ game, m oddduel.Melee) (oddduel.Melee, error) { return m.Regroup() },
		Facts: facts,
		Use: func(m oddduel.Melee, id int, e ruleset.Effect, targets []int) oddduel.Choice {
			return oddduel.Choice{Card: oddduel.Misc, Target: facing(m, id), Effect: e, Targets: ruleset.ListOf(targets...)}
		},
		Unable: func(g game, m oddduel.Melee, id int) string {
			if facing(m, id) == id && !rulesOf(g).FreeMisc {
				return "is engaged with nobody, and has no card to play in this round"
			}
			return ""
		},
		Leave:     oddduel.Melee.Leave,
		StepAside: oddduel.Melee.StepAside,
		Rejoin:    rejoin,
		Pass: func(m oddduel.Melee, id int) (oddduel.Choice, bool) {
			return oddduel.Choice{Card: oddduel.Misc, Target: facing(m, id)}, facing(m, id) != id && !find(m, id).Idle()
		},
		Mind:    mind,
		Earlier: &host.Earlier[oddduel.Melee, oddduel.Choice]{Rules: `{"regroup":true}`, State: readPair, Choice: readCard},
	})
}

func about(g oddduel.MeleeGame) host.Game {
	sparring := []oddduel.Fighter{{Character: ruleset.New("", 1, 1, 1, 1)}}
	return host.Game{
		Name: "oddduel", Title: "Odd Duel",
		About:   "Each round every fighter lays a card face down. An Attack that meets a Block or a Dodge is settled by a contest of saves.",
		Choices: host.TermsOf(g.Options(oddduel.NewMelee(sparring, sparring), 0)),
		Rules: []host.Rule{
			{
				Key: "noticing", Title: "Noticing", Values: []string{"off", "on", "disadvantage"},
				Help: "Someone attacked during a Feint or a Misc action makes a WIL save to Block in its place.",
			},
			{Key: "attacker_wins_draws", Title: "Attacker wins draws", Help: "A drawn contest against a Block or a Dodge goes to the attacker."},
			{Key: "unopposed_dodge", Title: "Unopposed dodge", Help: "A Dodge against a Block, a Feint or a Misc action wins with no roll."},
			{Key: "scars", Title: "Scars", Help: "A blow that takes a player character to exactly 0 HP leaves a Scar."},
			{Key: "regroup", Title: "Regroup", Default: g.Rules.Regroup, Help: "After each round, whoever has no opponent left engages another."},
			{Key: "free_misc", Title: "Free actions", Help: "Someone who is not engaged may take a Misc action, such as a shot, after the exchanges."},
		},
	}
}

func join(g game, m oddduel.Melee, whole ruleset.Fighter, side dice.Side, _ bool) (oddduel.Melee, ruleset.Account, error) {
	f, unused, err := rulesOf(g).From(whole)
	if err != nil {
		return m, nil, err
	}
	m, err = m.Join(oddduel.Combatant{Side: side, Fighter: f})
	return m, unused, err
}

func rejoin(g game, _ dice.Roller, m oddduel.Melee, d ruleset.Duelists) (oddduel.Melee, ruleset.Account, error) {
	m, err := m.Rejoin(d)
	if err == nil && rulesOf(g).Regroup {
		m, err = m.Regroup()
	}
	if err != nil {
		return m, nil, err
	}
	t := story.Teller{Roster: g.Roster(m)}
	for _, f := range d.Fighters {
		t.Say("returns", story.Who{ID: f.ID})
		t.Status(story.Who{ID: f.ID}, find(m, f.ID).Status)
	}
	return m, t.Account, nil
}

func find(m oddduel.Melee, id int) *oddduel.Fighter {
	at := slices.IndexFunc(m.Combatants, func(c oddduel.Combatant) bool { return c.Fighter.ID == id })
	return &m.Combatants[at].Fighter
}

// facing returns a fighter's first opponent, or themself if they have none.
func facing(m oddduel.Melee, id int) int { return append(m.Opponents(id), id)[0] }

func facts(g game, m oddduel.Melee, id int) []host.Term {
	names := ruleset.Names(g.Roster(m))
	var opponents, advantages []string
	for _, opponent := range m.Opponents(id) {
		opponents = append(opponents, names[opponent])
	}
	for _, e := range m.Engagements {
		seat := slices.Index(e.IDs[:], id)
		if seat >= 0 && e.Footing[seat].Advantage != oddduel.NoAdvantage {
			advantages = append(advantages, names[e.IDs[1-seat]])
		}
	}
	var list host.Terms
	list.Add("Weapon", find(m, id).Weapon)
	list.Add("Armor", find(m, id).Worn())
	list.When(opponents != nil && len(m.Combatants) > 2, "Engaged", "with "+strings.Join(opponents, ", "))
	list.When(advantages != nil, "Advantage", "against "+strings.Join(advantages, ", "))
	return list
}
