// Package auto is a computer that runs a side of an Odd Duel melee. It attacks the
// opponent whose fall would help most, and finds when to use an action by playing the fight out both ways. A fighter in
// danger defends when their allies can strike meanwhile, and one with no opponent shoots if
// the rules let them.
package auto

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
)

// Choices returns the card of each who has one to play in the coming round. A Dodge that wins
// takes advantage.
func Choices(rules oddduel.Rules, m oddduel.Melee) map[int]oddduel.Choice {
	return choices(rules, m, planFor(rules, m, tactics.ForAMove))
}

func planFor(rules oddduel.Rules, m oddduel.Melee, effort tactics.Effort) tactics.Plan {
	m.Combatants = slices.Clone(m.Combatants)
	for i := range m.Combatants {
		m.Combatants[i].Aside = false // or the fight could not end
	}
	return tactics.Choose(oddduel.MeleeGame{}.Roster(m), effort, func(r dice.Roller, p tactics.Plan) (ruleset.Result, int) {
		end, rounds, _ := play(r, rules, m, p) // the fight itself will report a fault
		return end.Result(), rounds
	})
}

// A fighter is a combatant as the computer sees them.
type fighter struct {
	*oddduel.Combatant
	opponents []*fighter
	mark      tactics.Mark // as they stand

	// As the blows aimed at them so far are expected to leave them.
	expected ruleset.Character
	worn     tactics.Mark
	standing float32 // the chance that they are still up
}

func (f *fighter) present() bool { return f.Fighter.Status == ruleset.Up && !f.Aside }

func (f *fighter) menace() float32 { return tactics.Menace(f.Fighter.Weapon.Pool()) }

// survey returns those who are in the melee, in order and by id.
func survey(m oddduel.Melee) ([]fighter, map[int]*fighter) {
	list := make([]fighter, 0, len(m.Combatants))
	byID := make(map[int]*fighter, len(m.Combatants))
	for i := range m.Combatants {
		c := &m.Combatants[i]
		list = append(list, fighter{Combatant: c, expected: c.Fighter.Character, standing: 1})
		f := &list[i]
		byID[c.Fighter.ID] = f
		if f.present() {
			f.mark = tactics.NewMark(&f.expected, f.expected.Worn(), f.menace())
			f.worn = f.mark
		}
	}
	for _, e := range m.Engagements {
		a, b := byID[e.IDs[0]], byID[e.IDs[1]]
		if a != nil && b != nil && a.present() && b.present() {
			a.opponents = append(a.opponents, b)
			b.opponents = append(b.opponents, a)
		}
	}
	return list, byID
}

// choices returns the cards of all who have one. Each blow lands by itself, so a fighter allows
// for those that others further up the list will aim.
func choices(rules oddduel.Rules, m oddduel.Melee, plan tactics.Plan) map[int]oddduel.Choice {
	list, byID := survey(m)
	actions := tactics.Turn{Plan: plan, Roster: func() []ruleset.Member { return oddduel.MeleeGame{}.Roster(m) }}
	chosen := make(map[int]oddduel.Choice, len(list))
	for i := range list {
		me := &list[i]
		free := len(me.opponents) == 0
		hasCard := !free || rules.FreeMisc
		if !hasCard || !me.present() || me.Fighter.Idle() {
			continue
		}
		choice := me.strike(rules, m, byID)
		use, uses := actions.Use(me.Fighter.ID, me.Side, &me.Fighter.Character, false)
		switch {
		case uses:
			choice = oddduel.Choice{Card: oddduel.Misc, Target: choice.Target, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)}
		case !free:
			byID[choice.Target].expect(me)
		}
		chosen[me.Fighter.ID] = choice
	}
	return chosen
}

// strike returns the fighter's best card but for their actions.
func (f *fighter) strike(rules oddduel.Rules, m oddduel.Melee, byID map[int]*fighter) (best oddduel.Choice) {
	var most float32
	if len(f.opponents) == 0 {
		best = oddduel.Choice{Card: oddduel.Misc, Target: f.Fighter.ID}
		for _, c := range (oddduel.MeleeGame{Rules: rules}).Choices(m, f.Fighter.ID) {
			if c.Target == f.Fighter.ID {
				continue
			}
			gain := f.worth(byID[c.Target])
			if gain > most {
				best = c
				most = gain
			}
		}
		return best
	}
	target := f.opponents[0]
	for _, foe := range f.opponents {
		gain := foe.standing * foe.worn.Gain(f.pool(foe))
		if gain > most {
			target = foe
			most = gain
		}
	}
	return oddduel.Choice{Card: f.card(most), Target: target.Fighter.ID, Pick: oddduel.PickAdvantage}
}

// pool returns the dice of the fighter's blow at a foe, or none if it would be harmless.
func (f *fighter) pool(foe *fighter) dice.Pool {
	power, harmless := tactics.Power(&f.Fighter.Character, &foe.Fighter.Character, f.Fighter.Weapon, fight.Scale{})
	if harmless {
		return dice.Pool{}
	}
	return power.Replace(f.Fighter.Weapon.Pool())
}

// worth returns how much danger the fighter's blow at a foe takes off the field.
func (f *fighter) worth(foe *fighter) float32 { return foe.mark.Gain(f.pool(foe)) }

func (f *fighter) expect(by *fighter) {
	c := &f.expected
	damage := max(0, (by.pool(f).Largest()+1)/2-c.Worn())
	past := max(0, damage-c.HP.Now)
	c.HP.Now -= damage - past
	c.STR.Now = max(1, c.STR.Now-past)
	if past > 0 {
		f.standing *= float32(min(c.STR.Now, 20)) / 20
	}
	if len(f.opponents) > 1 { // or nobody else will ask
		f.worn = tactics.NewMark(c, c.Worn(), f.menace())
	}
}

// card weighs the fighter's own blow against the blows that they could turn aside.
func (f *fighter) card(attack float32) oddduel.Card {
	var incoming float32
	for _, foe := range f.opponents {
		if len(foe.opponents) <= len(f.opponents) || foe.Fighter.Idle() {
			return oddduel.Attack // to defend pays only for a side with more blows to spare
		}
		// Of a foe's opponents, the one most worth striking expects the blow.
		likeliest := slices.MaxFunc(foe.opponents, func(a, b *fighter) int { return cmp.Compare(foe.worth(a), foe.worth(b)) })
		if likeliest == f {
			incoming += foe.worth(f)
		}
	}
	const turnedAside = 0.6 // about how often a defence holds
	switch {
	case turnedAside*incoming <= attack:
		return oddduel.Attack
	case f.Fighter.DEX.Now > f.Fighter.STR.Now:
		return oddduel.Dodge
	default:
		return oddduel.Block
	}
}

// Play fights to the end with the computer on both sides, and returns the melee and
// the number of rounds. Whoever has no opponent engages one, and a dodger who is owed a pick
// takes advantage. It stops at 200 rounds, and the melee's Result then says that it goes on.
func Play(r dice.Roller, rules oddduel.Rules, m oddduel.Melee) (end oddduel.Melee, rounds int, err error) {
	return play(r, rules, m, planFor(rules, m, tactics.ForAMove))
}

// Replay returns a function that is [Play] from one melee, to call many times and from any
// goroutine. It finds when to use each action only once, and more carefully.
func Replay(rules oddduel.Rules, m oddduel.Melee) func(dice.Roller) (oddduel.Melee, int, error) {
	plan := planFor(rules, m, tactics.ForOdds)
	return func(r dice.Roller) (oddduel.Melee, int, error) { return play(r, rules, m, plan) }
}

func play(r dice.Roller, rules oddduel.Rules, m oddduel.Melee, plan tactics.Plan) (end oddduel.Melee, rounds int, err error) {
	rules.Regroup = true
	m = picked(m)
	if m.Result().Ending == ruleset.Disengaged || !rules.FreeMisc {
		m, err = m.Regroup()
	}
	for err == nil && !m.Result().Over() && rounds < tactics.Patience {
		var out oddduel.RoundOutcome
		out, err = rules.Round(r, m, choices(rules, m, plan), nil)
		if err == nil {
			m = out.Next
			rounds++
		}
	}
	return m, rounds, err
}

func picked(m oddduel.Melee) oddduel.Melee {
	for _, e := range m.Engagements {
		for seat, footing := range e.Footing {
			if footing.OwedPick {
				m, _ = m.Pick(e.IDs[seat], e.IDs[1-seat], oddduel.PickAdvantage) // with either down, none is needed
			}
		}
	}
	return m
}
