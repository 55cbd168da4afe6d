// Package auto is a computer that runs a side of an Odd Duel melee. It attacks the
// opponent whose fall would help most. A fighter in danger defends when their allies
// can strike meanwhile, and one with no opponent shoots if the rules let them.
package auto

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
)

// Choice returns a combatant's card for the coming round, if they have one to play. A
// Dodge that wins takes advantage.
func Choice(rules oddduel.Rules, m oddduel.Melee, id int) (oddduel.Choice, bool) {
	fighters := make(map[int]*oddduel.Fighter, len(m.Combatants))
	for i := range m.Combatants {
		fighters[m.Combatants[i].ID] = &m.Combatants[i].Fighter
	}
	var best oddduel.Choice
	var most float32
	for _, c := range (oddduel.MeleeGame{Rules: rules}).Choices(m, id) {
		if c.Card != oddduel.Attack && c.On.IsZero() {
			continue
		}
		gain := worth(fighters[id], fighters[c.Target])
		if gain > most {
			best, most = c, gain
		}
	}
	if best.Card == oddduel.Attack {
		best.Card = card(m, fighters, id, most)
		best.Pick = oddduel.PickAdvantage
	}
	return best, best.Card != 0
}

// worth returns how much danger one fighter's blow takes off the field.
func worth(by, on *oddduel.Fighter) float32 {
	mark := tactics.NewMark(&on.Character, on.Worn(), tactics.Menace(on.Weapon.Pool()))
	return mark.Gain(by.Weapon.Pool())
}

// card weighs a fighter's own blow against the blows that they could turn aside.
func card(m oddduel.Melee, fighters map[int]*oddduel.Fighter, id int, attack float32) oddduel.Card {
	me := fighters[id]
	var incoming float32
	for _, foe := range m.Opponents(id) {
		rivals := m.Opponents(foe)
		if len(rivals) == 1 {
			return oddduel.Attack // nobody else would ever strike this one
		}
		// Of a foe's opponents, the one most worth striking expects the blow.
		threat := worth(fighters[foe], me)
		likeliest := !slices.ContainsFunc(rivals, func(rival int) bool {
			other := worth(fighters[foe], fighters[rival])
			return other > threat || other == threat && slices.Index(rivals, rival) < slices.Index(rivals, id)
		})
		if likeliest {
			incoming += threat
		}
	}
	const turnedAside = 0.6 // about how often a defence holds
	switch {
	case turnedAside*incoming <= attack:
		return oddduel.Attack
	case me.DEX.Now > me.STR.Now:
		return oddduel.Dodge
	default:
		return oddduel.Block
	}
}

// Play fights to the end with the computer on both sides, and returns the melee and
// the number of rounds. Whoever has no opponent engages one. It stops at 200 rounds,
// and the melee's Result then says that it goes on.
func Play(r dice.Roller, rules oddduel.Rules, m oddduel.Melee) (end oddduel.Melee, rounds int, err error) {
	rules.Regroup = true
	if m.Result().Ending == ruleset.Disengaged || !rules.FreeMisc {
		m, err = m.Regroup()
	}
	for err == nil && !m.Result().Over() && rounds < tactics.Patience {
		choices := map[int]oddduel.Choice{}
		for _, c := range m.Combatants {
			choice, plays := Choice(rules, m, c.ID)
			if plays {
				choices[c.ID] = choice
			}
		}
		var out oddduel.RoundOutcome
		out, err = rules.Round(r, m, choices, nil)
		if err == nil {
			m = out.Next
			rounds++
		}
	}
	return m, rounds, err
}
