package combat

import (
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// FightGame is a [Fight] as package match needs it. Each side's turn is a round of
// the match. So are the opening saves, for which a player's only choice is to Wait.
type FightGame struct {
	Rules Rules `json:"rules"`
}

// Name implements match.Game.
func (FightGame) Name() string { return "fight" }

// RoundName implements match.RoundNamer.
func (FightGame) RoundName() string { return "Turn" }

// Opening implements match.Opener: the opening saves are no turn.
func (FightGame) Opening(f Fight) bool { return f.Acting() == dice.Neither }

// Affect implements match.Affecter, as [Rules.Affect] does.
func (g FightGame) Affect(r dice.Roller, f Fight, e ruleset.Effect, targets []int) (Fight, ruleset.Account, error) {
	t, err := g.Rules.start(r, f)
	if err != nil {
		return f, nil, err
	}
	next, out, err := t.pause(f, t.trap(e, targets))
	return next, out.Account(), err
}

// Roster implements match.Game.
func (FightGame) Roster(f Fight) []ruleset.Member { return f.roster().Members() }

// Result implements match.Game.
func (FightGame) Result(f Fight) ruleset.Result { return f.Result() }

// Choices implements match.Game: each weapon against each enemy, and against all of
// them if it is Blast; each action, on each of its targets; to retreat; and to wait.
func (FightGame) Choices(f Fight, id int) []Order {
	me, orders := f.usualOrders(id)
	return me.affordable(orders)
}

// usualOrders returns a combatant and their choices, with the actions that they cannot pay for.
func (f Fight) usualOrders(id int) (*Combatant, []Order) {
	checked, err := f.field()
	if err != nil {
		return nil, nil
	}
	me, err := checked.find(id)
	switch {
	case err != nil:
		return nil, nil
	case checked.acting == dice.Neither && me.opens():
		return me, []Order{{Action: Wait}}
	case checked.mayAct(me) != nil:
		return nil, nil
	}
	var attacks []Order
	f.attacksOf(me, func(o *Order, _ int) { attacks = append(attacks, *o) })
	return me, slices.Concat(attacks, f.usesOf(me), []Order{{Action: Retreat}, {Action: Wait}})
}

func (f Fight) usesOf(me *Combatant) (orders []Order) {
	for _, use := range f.roster().Uses(f.roster().Index(me.Fighter.ID)) {
		orders = append(orders, Order{Action: Use, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)})
	}
	return orders
}

// cannotPay returns why the combatant cannot pay for an order, if it is an action.
func (c *Combatant) cannotPay(o Order) error {
	if o.Action != Use {
		return nil
	}
	_, err := c.pay(o.Effect)
	return err
}

// affordable returns the orders without the actions that the combatant cannot pay for.
func (c *Combatant) affordable(orders []Order) []Order {
	return slices.DeleteFunc(orders, func(o Order) bool { return c.cannotPay(o) != nil })
}

// attacksOf offers each attack of a combatant's, with the position of its target, or -1 for several.
func (f Fight) attacksOf(me *Combatant, offer func(o *Order, at int)) {
	o := Order{Action: Attack}
	for n, w := range me.Fighter.Whole().Weapons() {
		if n > 0 && (*ruleset.Fighter)(&me.Fighter).UsesLeft(&w) == 0 {
			continue
		}
		w, _ = me.Fighter.weapon(n)
		var caught []int
		for i := range f.Combatants {
			c := &f.Combatants[i]
			attackable := c.Fighter.up() || fight.Helpless(c.Fighter.Status)
			if c.Side == me.Side || !attackable || c.Aside {
				continue
			}
			o.Target = c.Fighter.ID
			o.Weapon = n
			offer(&o, i)
			if c.Fighter.up() && fight.ScaleOf(me.Fighter.Detachment, c.Fighter.Detachment, w.Blast).Blast {
				caught = append(caught, c.Fighter.ID)
			}
		}
		if len(caught) > 1 {
			offer(&Order{Action: Attack, Target: caught[0], Targets: ruleset.ListOf(caught...), Weapon: n}, -1)
		}
	}
}

// Options implements match.Describer.
func (g FightGame) Options(f Fight, id int) []ruleset.Option {
	me, orders := f.usualOrders(id)
	if me == nil {
		return nil
	}
	names := ruleset.Names(f.roster().Members())
	opening := g.Opening(f)
	var options []ruleset.Option
	for _, o := range orders {
		option := ruleset.Option{Key: "fight." + string(o.Action)}
		w, _ := me.Fighter.weapon(o.Weapon)
		switch {
		case opening:
			option = fight.Offer(o, ruleset.Option{Key: "fight.opening"})
		case o.Action == Use:
			option = fight.Forbid(fight.OfferUse(o, &me.Fighter.Character, o.Effect, o.targets(), names), me.cannotPay(o))
		case o.Action != Attack:
			option = fight.Offer(o, option)
		case o.Targets.IsZero():
			option.With = w.String()
			option = fight.Aim(fight.Offer(o, option), o.Target, names[o.Target])
		default:
			option = fight.Offer(o, ruleset.Option{Key: "fight.blast", With: w.String()})
		}
		options = append(options, option)
	}
	return options
}

// Offered implements match.Varier: a Blast may be on any of the enemies.
func (FightGame) Offered(o Order) (offers []Order) {
	if o.Action != Attack {
		return []Order{o}
	}
	for _, id := range o.targets() {
		offers = append(offers, Order{Action: Attack, Target: id, Weapon: o.Weapon})
	}
	return offers
}

// Check implements match.Game.
func (FightGame) Check(f Fight, id int, o Order) error {
	checked, err := f.field()
	if err != nil {
		return err
	}
	i, err := checked.ids.Find(id)
	switch {
	case err != nil:
		return err
	case checked.acting != dice.Neither:
		return checked.check(i, &o)
	case o != Order{Action: Wait} || !f.Combatants[i].opens():
		return fmt.Errorf("%w: the opening saves come first", ruleset.ErrChoice)
	}
	return nil
}

// Play implements match.Game.
func (g FightGame) Play(r dice.Roller, _ ruleset.Ask, f Fight, orders map[int]Order) (Fight, Outcome, error) {
	t, err := g.Rules.start(r, f)
	if err != nil {
		return f, Outcome{}, err
	}
	if t.acting == dice.Neither {
		err = t.begin()
	} else {
		err = t.play(orders)
	}
	return t.pause(f, err)
}

// pause is finish for a match, which shows how things stand while it waits.
func (t *turn) pause(f Fight, err error) (Fight, Outcome, error) {
	out, _ := t.finish(nil)
	if err == nil {
		return out.Next, out, nil
	}
	return f, Outcome{}, &ruleset.PauseError[Fight]{State: out.Next, Account: out.events().Account, Err: err}
}

// Correct implements match.Game.
func (FightGame) Correct(f Fight, id int, c ruleset.Character) (Fight, error) {
	next := f.clone()
	return fight.Checked(f, next, next.roster().Correct(id, c))
}
