// Package auto is a computer that runs a side of the ordinary fight. It picks the
// weapon and the target that take the most danger off the field, spreads its attacks
// since only the highest on a target lands, and catches all it can in a Blast. It finds when to use an
// action, such as a wail or a potion, by playing the fight out both ways. It leaves flight to morale.
package auto

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
)

// Orders returns an order for each who acts in the coming turn.
func Orders(rules combat.Rules, f combat.Fight) map[int]combat.Order {
	return orders(f, planFor(rules, f, tactics.ForAMove))
}

func planFor(rules combat.Rules, f combat.Fight, effort tactics.Effort) tactics.Plan {
	f.Combatants = slices.Clone(f.Combatants)
	for i := range f.Combatants {
		f.Combatants[i].Aside = false // or the fight could not end
	}
	return tactics.Choose(combat.FightGame{}.Roster(f), effort, func(r dice.Roller, p tactics.Plan) (ruleset.Result, int) {
		end, rounds, _ := play(r, rules, f, p) // the fight itself will report a fault
		return end.Result(), rounds
	})
}

func orders(f combat.Fight, plan tactics.Plan) map[int]combat.Order {
	side := f.Acting()
	var foes []*combat.Fighter
	var marks []tactics.Mark
	for i := range f.Combatants {
		c := &f.Combatants[i]
		if c.Side != side && c.Fighter.Status == ruleset.Up && !c.Aside {
			foes = append(foes, &c.Fighter)
			marks = append(marks, tactics.NewMark(&c.Fighter.Character, c.Armed().Worn(), menace(&c.Fighter)))
		}
	}
	actions := tactics.Turn{Plan: plan, Roster: func() []ruleset.Member { return combat.FightGame{}.Roster(f) }}
	orders := map[int]combat.Order{}
	for _, id := range f.Actors() {
		orders[id] = order(find(f, id), foes, marks, &actions)
	}
	return orders
}

func find(f combat.Fight, id int) *combat.Combatant {
	for i := range f.Combatants {
		if f.Combatants[i].Fighter.ID == id {
			return &f.Combatants[i]
		}
	}
	return nil
}

func menace(f *combat.Fighter) float32 {
	return tactics.Menace(ruleset.PowerOf(false, f.Detachment).Replace(f.Weapon.Pool()))
}

// order picks one fighter's attack, and notes it on the marks.
func order(c *combat.Combatant, foes []*combat.Fighter, marks []tactics.Mark, actions *tactics.Turn) combat.Order {
	me := &c.Fighter
	use, uses := actions.Use(me.ID, c.Side, &me.Character, c.Armed().FreeSlots() == 0)
	if uses {
		return combat.Order{Action: combat.Use, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)}
	}
	best := combat.Order{Action: combat.Wait}
	var most float32
	var chosen ruleset.Weapon
	var caught []int
	for n, w := range me.Whole().Weapons() {
		gain, targets := tactics.Pick(len(foes), func(i int) (float32, bool) {
			pool, blast := poolOf(me, w, foes[i])
			return marks[i].Gain(pool) * tactics.Edge(w.Modifier, w.IgnoresArmor, foes[i].Worn()), blast
		})
		if gain > most {
			most = gain
			chosen = w
			caught = targets
			best = combat.Order{Action: combat.Attack, Weapon: n}
		}
	}

	var ids []int
	for _, i := range caught {
		pool, _ := poolOf(me, chosen, foes[i])
		marks[i].Aim(pool)
		ids = append(ids, foes[i].ID)
	}
	if len(ids) > 0 {
		best.Target = ids[0]
	}
	if len(ids) > 1 {
		best.Targets = ruleset.ListOf(ids...)
	}
	return best
}

func poolOf(me *combat.Fighter, w ruleset.Weapon, foe *combat.Fighter) (pool dice.Pool, blast bool) {
	scale := fight.ScaleOf(me.Detachment, foe.Detachment, w.Blast)

	power, harmless := tactics.Power(&me.Character, &foe.Character, w, scale)
	if harmless {
		return dice.Pool{}, false
	}
	return power.Replace(w.Pool()), scale.Blast
}

// Play fights to the end with the computer on both sides, and returns the fight and
// the number of rounds: a turn for each side. It stops at 200, and the fight's Result
// then says that it goes on.
func Play(r dice.Roller, rules combat.Rules, f combat.Fight) (end combat.Fight, rounds int, err error) {
	return play(r, rules, f, planFor(rules, f, tactics.ForAMove))
}

// Replay returns a function that is [Play] from one fight, to call many times and from any
// goroutine. It finds when to use each action only once, and more carefully.
func Replay(rules combat.Rules, f combat.Fight) func(dice.Roller) (combat.Fight, int, error) {
	plan := planFor(rules, f, tactics.ForOdds)
	return func(r dice.Roller) (combat.Fight, int, error) { return play(r, rules, f, plan) }
}

func play(r dice.Roller, rules combat.Rules, f combat.Fight, plan tactics.Plan) (end combat.Fight, rounds int, err error) {
	turns := 0
	for !f.Result().Over() && turns < 2*tactics.Patience {
		var out combat.Outcome
		if f.Acting() == dice.Neither {
			out, err = rules.Begin(r, f)
		} else {
			out, err = rules.Turn(r, f, orders(f, plan))
			turns++
		}
		if err != nil {
			return f, 0, err
		}
		f = out.Next
	}
	return f, (turns + 1) / 2, f.Validate()
}
