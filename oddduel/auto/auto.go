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
	marks := make(map[int]*mark, len(m.Combatants))
	for i := range m.Combatants {
		c := &m.Combatants[i]
		fighters[c.ID] = &c.Fighter
		marks[c.ID] = &mark{c.Fighter, 1}
	}
	// Each blow lands by itself, so allow for those that allies further up the list will aim.
	for i := range m.Combatants {
		c := &m.Combatants[i]
		if c.ID == id {
			break
		}
		target, gain := aim(&c.Fighter, m.Opponents(c.ID), marks)
		if gain > 0 {
			marks[target].expect(&c.Fighter)
		}
	}
	target, gain := aim(fighters[id], m.Opponents(id), marks)
	if gain > 0 {
		return oddduel.Choice{Card: card(m, fighters, id, gain), Target: target, Pick: oddduel.PickAdvantage}, true
	}
	var shot oddduel.Choice
	for _, c := range (oddduel.MeleeGame{Rules: rules}).Choices(m, id) {
		if !c.On.IsZero() && worth(fighters[id], fighters[c.Target]) > gain {
			shot = c
			gain = worth(fighters[id], fighters[c.Target])
		}
	}
	return shot, shot.Card != 0
}

// A mark is a fighter as the blows aimed at them so far are expected to leave them.
type mark struct {
	oddduel.Fighter
	standing float32 // the chance that they are still up
}

func (k *mark) expect(by *oddduel.Fighter) {
	damage := max(0, (by.Weapon.Pool().Largest()+1)/2-k.Worn())
	past := max(0, damage-k.HP.Now)
	k.HP.Now -= damage - past
	k.STR.Now = max(1, k.STR.Now-past)
	if past > 0 {
		k.standing *= float32(min(k.STR.Now, 20)) / 20
	}
}

// aim returns the opponent most worth striking, and the worth, which is 0 with none.
func aim(by *oddduel.Fighter, opponents []int, marks map[int]*mark) (target int, most float32) {
	for _, id := range opponents {
		gain := marks[id].standing * worth(by, &marks[id].Fighter)
		if gain > most {
			target = id
			most = gain
		}
	}
	return target, most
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
		if len(rivals) <= len(m.Opponents(id)) {
			return oddduel.Attack // to defend pays only for a side with more blows to spare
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
