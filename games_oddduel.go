package riposte

import (
	"context"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/oddduel"
	"example.com/riposte/oddduel/auto"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

type (
	oddDuelRules = match.Game[oddduel.State, oddduel.Card, oddduel.Outcome]
	meleeRules   = match.Game[oddduel.Melee, oddduel.Choice, oddduel.RoundOutcome]
)

func aboutOddDuel() host.Game {
	return host.Game{
		Title:   "Odd Duel",
		About:   "Each round every fighter lays a card face down. An Attack that meets a Block or a Dodge is settled by a contest of saves.",
		Choices: terms(oddduel.Game{}.Options(oddduel.State{}, 0)),
		Rules: []host.Rule{
			{
				Key: "noticing", Title: "Noticing", Values: []string{"off", "on", "disadvantage"},
				Help: "Someone attacked during a Feint or a Misc action makes a WIL save to Block in its place.",
			},
			{Key: "attacker_wins_draws", Title: "Attacker wins draws", Help: "A drawn contest against a Block or a Dodge goes to the attacker."},
			{Key: "unopposed_dodge", Title: "Unopposed dodge", Help: "A Dodge against a Block, a Feint or a Misc action wins with no roll."},
			scarsRule,
		},
	}
}

func enterOddDuel(e host.Entrant, b statblock.Block) (oddduel.Fighter, ruleset.Account, error) {
	return enter(oddduel.Rules{}.FromBlock, e, b, func(f *oddduel.Fighter) *ruleset.Character { return &f.Character })
}

func oddDuelFacts(f *oddduel.Fighter) facts {
	var list facts
	list.add("Weapon", f.Weapon)
	list.add("Armor", f.Worn())
	list.conditions(&f.Character)
	return list
}

func oddDuelGame() host.Game {
	about := aboutOddDuel()
	about.Pair = true
	return host.Define(about, host.Spec[oddduel.State, oddduel.Card, oddduel.Outcome]{
		Game: oddduel.Game{},
		Join: func(_ oddDuelRules, s oddduel.State, seat int, e host.Entrant, b statblock.Block) (_ oddduel.State, assumed ruleset.Account, err error) {
			s.Fighters[seat], assumed, err = enterOddDuel(e, b)
			return s, assumed, err
		},
		Facts: func(_ oddDuelRules, s oddduel.State, seat int) []host.Term {
			list := oddDuelFacts(&s.Fighters[seat])
			list.when(s.Footing[seat].Advantage != oddduel.NoAdvantage, "Advantage", "the next save is the better of two d20")
			return list
		},
		Affect: func(g oddDuelRules, r dice.Roller, s oddduel.State, e ruleset.Effect, targets []int) (oddduel.State, ruleset.Account, error) {
			rules := g.(oddduel.Game).Rules
			return affectPair(g, r, s, e, targets, ruleset.Damage{Scars: rules.Scars, ScarTable: rules.ScarTable})
		},
		Mind: func(g oddDuelRules) host.Mind[oddduel.State, oddduel.Card] {
			mind := host.Solved(g.(oddduel.Game), solve.Always[oddduel.State](oddduel.Attack))
			solved := mind.Odds
			mind.Odds = func(ctx context.Context, at host.Moment[oddduel.State], style host.Style, b solve.Budget) (host.Odds, error) {
				for seat, footing := range at.State.Footing {
					if footing.OwedPick {
						at.State, _ = at.State.Pick(seat, oddduel.PickAdvantage) // it is owed
					}
				}
				odds, err := solved(ctx, at, style, b)
				odds.Basis = "It is a fight to the finish, in which nobody disengages."
				return odds, err
			}
			return mind
		},
	})
}

func meleeGame() host.Game {
	about := aboutOddDuel()
	about.Title = "Odd Duel melee"
	about.Rules = append(about.Rules,
		host.Rule{Key: "regroup", Title: "Regroup", Default: true, Help: "After each round, whoever has no opponent left engages another."},
		host.Rule{Key: "free_misc", Title: "Free actions", Help: "Someone who is not engaged may take a Misc action, such as a shot, after the exchanges."},
	)
	rulesOf := func(g meleeRules) oddduel.Rules { return g.(oddduel.MeleeGame).Rules }
	return host.Define(about, host.Spec[oddduel.Melee, oddduel.Choice, oddduel.RoundOutcome]{
		Game: oddduel.MeleeGame{Rules: oddduel.Rules{Regroup: true}},
		Join: func(_ meleeRules, m oddduel.Melee, id int, e host.Entrant, b statblock.Block) (oddduel.Melee, ruleset.Account, error) {
			f, assumed, err := enterOddDuel(e, b)
			if err != nil {
				return m, nil, err
			}
			m, err = m.Join(oddduel.Combatant{ID: id, Side: e.Side, Fighter: f})
			return m, assumed, err
		},
		Ready: func(_ meleeRules, m oddduel.Melee) (oddduel.Melee, error) { return m.Regroup() },
		Facts: meleeFacts,
		Use: func(m oddduel.Melee, id int, e ruleset.Effect, targets []int) oddduel.Choice {
			facing := append(m.Opponents(id), id)[0]
			return oddduel.Choice{Card: oddduel.Misc, Target: facing, Effect: e, On: ruleset.ListOf(targets...)}
		},
		Leave:     leaveMelee,
		StepAside: oddduel.Melee.StepAside,
		Rejoin: func(g meleeRules, _ dice.Roller, m oddduel.Melee, d ruleset.Duelists) (oddduel.Melee, ruleset.Account, error) {
			m, err := m.Rejoin(d)
			if err == nil && rulesOf(g).Regroup {
				m, err = m.Regroup()
			}
			return m, nil, err
		},
		Affect: func(g meleeRules, r dice.Roller, m oddduel.Melee, e ruleset.Effect, targets []int) (oddduel.Melee, ruleset.Account, error) {
			out, err := rulesOf(g).Affect(r, m, e, targets...)
			return out.Next, out.Account(), err
		},
		Mind: func(g meleeRules) host.Mind[oddduel.Melee, oddduel.Choice] {
			return host.Mind[oddduel.Melee, oddduel.Choice]{
				Choose: func(_ dice.Roller, m oddduel.Melee, id int, _ host.Style) (oddduel.Choice, error) {
					choice, plays := auto.Choice(rulesOf(g), m, id)
					if !plays {
						choice = oddduel.Choice{Card: oddduel.Misc, Target: id}
					}
					return choice, nil
				},
				PlayOut: func(r dice.Roller, m oddduel.Melee) (oddduel.Melee, int, error) { return auto.Play(r, rulesOf(g), m) },
			}
		},
	})
}

// leaveMelee removes a fighter, and has those whom that leaves alone find another opponent.
func leaveMelee(m oddduel.Melee, id int) (_ oddduel.Melee, err error) {
	for _, opponent := range m.Opponents(id) {
		m, err = m.Disengage(id, opponent)
		if err != nil {
			return m, err
		}
	}
	m, err = m.Leave(id)
	if err != nil {
		return m, err
	}
	return m.Regroup()
}

func meleeFacts(g meleeRules, m oddduel.Melee, id int) []host.Term {
	c := &m.Combatants[slices.IndexFunc(m.Combatants, func(c oddduel.Combatant) bool { return c.ID == id })]
	list := oddDuelFacts(&c.Fighter)
	list.when(c.Aside, "Aside", "away at a duel")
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
	list.when(opponents != nil, "Engaged", "with "+strings.Join(opponents, ", "))
	list.when(advantages != nil, "Advantage", "against "+strings.Join(advantages, ", "))
	return list
}
