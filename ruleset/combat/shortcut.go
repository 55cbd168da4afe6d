package combat

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// Shortcuts lets package computer play the game faster, and is no part of this package's API. If g is a
// type of yours that embeds the game, the computer calls your Choices and Play.
func (game FightGame) Shortcuts(g any) shortcut.Game[Fight, Order] {
	all := shortcut.Game[Fight, Order]{
		Check: func(f Fight) error {
			_, err := game.Rules.start(dice.NewSeeded(0), f)
			return err
		},
		Fighters: func(list []shortcut.Fighter, f Fight) []shortcut.Fighter {
			for i := range f.Combatants {
				c := &f.Combatants[i]
				list = append(list, shortcut.Fighter{ID: c.Fighter.ID, Side: c.Side, Character: &c.Fighter.Character, Merciful: c.Fighter.Merciful})
				if !c.Fighter.Specials.IsZero() { // nothing else fills a slot in this game
					list[len(list)-1].Free = c.Armed().FreeSlots()
				}
			}
			return list
		},
		Kit: func(f Fight, i int) any {
			kit := f.Combatants[i].Fighter
			kit.ID = 0
			kit.Name = ""
			return kit
		},
		Only: func(f Fight, keep []bool) Fight {
			f.Combatants = shortcut.Kept(f.Combatants, keep, func(c *Combatant) *int { return &c.Fighter.ID })
			for i := range f.Combatants {
				f.Combatants[i].Aside = false
			}
			return f
		},
		Copy: func(earlier, f Fight) Fight {
			f.Combatants = append(earlier.Combatants[:0], f.Combatants...)
			return f
		},
		Acting: Fight.Acting,
		Cost:   0.9,
	}
	if _, own := g.(FightGame); own {
		all.Moves = Fight.moves
		all.Play = game.Rules.playQuickly
	}
	return all
}

// moves offers a fighter's attacks on those who are Up, and their actions. With none of them, they wait.
func (f Fight) moves(i int, offer func(*Order, shortcut.Move)) {
	me := &f.Combatants[i]
	acting := f.Acting()
	position := func(id int) int {
		return slices.IndexFunc(f.Combatants, func(c Combatant) bool { return c.Fighter.ID == id })
	}
	waits := acting == dice.Neither && me.opens()
	if acting == me.Side && me.acts() {
		waits = true
		attack := shortcut.Key(string(Attack))
		f.attacksOf(me, func(o *Order, at int) {
			m := shortcut.Move{Action: attack, With: uint64(o.Weapon), Target: at}
			if at < 0 {
				m.Action++
			}
			if at < 0 || f.Combatants[at].Fighter.Status == ruleset.Up {
				waits = false
				offer(o, m)
			}
		})
		for _, o := range me.affordable(f.usesOf(me)) {
			offer(&o, shortcut.Use(&o.Effect, o.targets(), position))
		}
	}
	if waits {
		offer(&Order{Action: Wait}, shortcut.Move{Target: -1})
	}
}

func (r Rules) playQuickly(roller dice.Roller, _ shortcut.Decide[Fight], f Fight, orders []*Order) (Fight, error) {
	t := turn{field: f.unchecked(), rules: r, roller: roller}
	if t.acting == dice.Neither {
		err := t.begin()
		return t.Fight, err
	}
	t.plan = newPlan(t.Combatants)
	defer plans.Put(t.plan)
	for i, o := range orders {
		if o != nil {
			t.orders[i] = *o
		}
	}
	err := t.carryOut()
	return t.Fight, err
}
