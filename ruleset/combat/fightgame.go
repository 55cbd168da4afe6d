package combat

import (
	"cmp"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// FightGame is a [Fight] as package match needs it. Each side's turn is a round of
// the match. So are the opening saves, for which a player's only choice is to Wait.
type FightGame struct {
	Rules Rules `json:"rules"`
}

// UnmarshalJSON reads and checks a game.
func (g *FightGame) UnmarshalJSON(data []byte) error { return strict.Decode(data, g) }

// Name implements match.Game.
func (FightGame) Name() string { return "fight" }

// RoundName tells a match what to call its rounds.
func (FightGame) RoundName() string { return "Turn" }

// Roster implements match.Game.
func (FightGame) Roster(f Fight) []ruleset.Member { return f.roster() }

// Result implements match.Game.
func (FightGame) Result(f Fight) ruleset.Result { return f.Result() }

// Choices implements match.Game: each weapon against each enemy, and against all of
// them if it is Blast; to retreat; and to wait.
func (FightGame) Choices(f Fight, id int) []Order {
	checked, err := f.field()
	if err != nil {
		return nil
	}
	me, err := checked.find(id)
	switch {
	case err != nil:
		return nil
	case checked.acting == dice.Neither && me.opens():
		return []Order{{Action: Wait}}
	case checked.mayAct(me) != nil:
		return nil
	}
	var orders []Order
	for n, w := range me.Fighter.Weapons() {
		var caught []int
		for i := range f.Combatants {
			c := &f.Combatants[i]
			if c.Side == me.Side || !c.Fighter.up() || c.Aside {
				continue
			}
			orders = append(orders, Order{Action: Attack, Target: c.Fighter.ID, Weapon: n})
			if fight.ScaleOf(me.Fighter.Detachment, c.Fighter.Detachment, w.Blast).Blast {
				caught = append(caught, c.Fighter.ID)
			}
		}
		if len(caught) > 1 {
			orders = append(orders, Order{Action: Attack, Target: caught[0], Others: ruleset.ListOf(caught[1:]...), Weapon: n})
		}
	}
	return append(orders, Order{Action: Retreat}, Order{Action: Wait})
}

// Options describes the Choices, for a match.
func (g FightGame) Options(f Fight, id int) []ruleset.Option {
	names := ruleset.Names(f.roster())
	var weapons []Weapon
	for _, c := range f.Combatants {
		if c.Fighter.ID == id {
			weapons = c.Fighter.Weapons()
		}
	}
	opening := f.Acting() == dice.Neither
	var options []ruleset.Option
	for _, o := range g.Choices(f, id) {
		var option ruleset.Option
		switch {
		case opening:
			option = fight.Option(o, "Roll to act", "Make a DEX save. On a fail you lose the first turn.", nil)
		case o.Action == Wait:
			option = fight.Option(o, "Wait", "Do nothing this turn.", nil)
		case o.Action == Retreat:
			option = fight.Option(o, "Retreat", "Make a DEX save to get away, after your side's attacks.", nil)
		case o.Others.IsZero():
			option = fight.Option(o, "Attack with "+weapons[o.Weapon].String(), "It always hits. Of several attacks on one target, only the highest lands.", nil)
			option = fight.Aim(option, o.Target, names[o.Target])
		default:
			option = fight.Option(o, "Blast all with "+weapons[o.Weapon].String(), "Attack every enemy, with a roll for each.", nil)
		}
		options = append(options, option)
	}
	return options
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
	out, _ := t.finish(nil)
	if err == nil {
		return out.Next, out, nil
	}
	return f, Outcome{}, &ruleset.PauseError[Fight]{State: out.Next, Account: out.events().Account, Err: err}
}

// Correct implements match.Game.
func (FightGame) Correct(f Fight, id int, c ruleset.Character) (Fight, error) {
	next, err := f.copied()
	if err != nil {
		return f, err
	}
	corrected, err := next.find(id)
	if err := cmp.Or(err, c.Validate()); err != nil {
		return f, err
	}
	corrected.Fighter.Character = c
	return next.Fight, nil
}
