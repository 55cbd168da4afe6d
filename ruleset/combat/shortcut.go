package combat

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// Shortcuts lets package computer play the game faster, and is no part of this package's API. If g is a
// type of yours that embeds the game, the computer calls your Choices and Play.
func (game FightGame) Shortcuts(g any) shortcut.Game[Fight, Order] {
	all := shortcut.Of[Fight, Order](Fight.roster, func(f Fight, all []Combatant) Fight {
		f.Combatants = all
		return f
	})
	all.Check = func(f Fight) error {
		_, err := game.Rules.start(dice.NewSeeded(0), f)
		return err
	}
	all.Acting = Fight.Acting
	if _, own := g.(FightGame); own {
		all.Moves = Fight.moves
		all.Play = game.Rules.playQuickly
		all.Cost = 0.9
	}
	return all
}

// moves offers a fighter's attacks on those who are Up, and their actions. With none of them, they wait.
func (f Fight) moves(i int, offer func(*Order, shortcut.Move)) {
	me := &f.Combatants[i]
	acting := f.Acting()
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
			offer(&o, shortcut.Use(&o.Effect, o.targets(), f.roster().Index))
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
