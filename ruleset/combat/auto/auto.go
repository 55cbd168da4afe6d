// Package auto is a computer that runs a side of the ordinary fight. It picks the
// weapon and the target that take the most danger off the field, spreads its attacks
// since only the highest on a target lands, and catches all it can in a Blast. It uses
// no effects, and leaves flight to morale.
package auto

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/tactics"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
)

// Orders returns an order for each who acts in the coming turn.
func Orders(f combat.Fight) map[int]combat.Order {
	side := f.Acting()
	var foes []*combat.Fighter
	var marks []tactics.Mark
	for i := range f.Combatants {
		c := &f.Combatants[i]
		if c.Side != side && c.Fighter.Status == ruleset.Up && !c.Aside {
			foes = append(foes, &c.Fighter)
			marks = append(marks, tactics.NewMark(&c.Fighter.Character, c.Fighter.Worn(), menace(&c.Fighter)))
		}
	}
	orders := map[int]combat.Order{}
	for i := range f.Combatants {
		c := &f.Combatants[i]
		if c.Side == side && c.Fighter.Status == ruleset.Up && !c.Aside && !c.Late {
			orders[c.Fighter.ID] = order(&c.Fighter, foes, marks)
		}
	}
	return orders
}

func menace(f *combat.Fighter) float32 {
	return tactics.Menace(ruleset.PowerOf(false, f.Detachment).Replace(f.Arms().Pool()))
}

// order picks one fighter's attack, and notes it on the marks.
func order(me *combat.Fighter, foes []*combat.Fighter, marks []tactics.Mark) combat.Order {
	best := combat.Order{Action: combat.Wait}
	var most float32
	var chosen combat.Weapon
	var caught []int
	for n, w := range me.Weapons() {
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
		best.Others = ruleset.ListOf(ids[1:]...)
	}
	return best
}

func poolOf(me *combat.Fighter, w combat.Weapon, foe *combat.Fighter) (pool dice.Pool, blast bool) {
	scale := fight.ScaleOf(me.Detachment, foe.Detachment, w.Blast)
	power := ruleset.PowerOf(scale.Impaired, scale.Enhanced)
	return power.Replace(ruleset.Weapon{Dice: w.Dice}.Pool()), scale.Blast
}

// Play fights to the end with the computer on both sides, and returns the fight and
// the number of rounds: a turn for each side. It stops at 200, and the fight's Result
// then says that it goes on.
func Play(r dice.Roller, rules combat.Rules, f combat.Fight) (end combat.Fight, rounds int, err error) {
	turns := 0
	for !f.Result().Over() && turns < 2*tactics.Patience {
		var out combat.Outcome
		if f.Acting() == dice.Neither {
			out, err = rules.Begin(r, f)
		} else {
			out, err = rules.Turn(r, f, Orders(f))
			turns++
		}
		if err != nil {
			return f, 0, err
		}
		f = out.Next
	}
	return f, (turns + 1) / 2, f.Validate()
}
