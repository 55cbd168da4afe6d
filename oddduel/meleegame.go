package oddduel

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// MeleeGame is a [Melee] as package match needs it. The match ends when no
// engagement is left: for one that goes on until a side is down, set Rules.Regroup.
type MeleeGame Game

// UnmarshalJSON reads and checks the rules, and keeps Act.
func (g *MeleeGame) UnmarshalJSON(data []byte) error { return (*Game)(g).UnmarshalJSON(data) }

// Name implements match.Game.
func (MeleeGame) Name() string { return "oddduel.melee" }

// Roster implements match.Game.
func (MeleeGame) Roster(m Melee) []ruleset.Member { return m.roster() }

// Result implements match.Game.
func (MeleeGame) Result(m Melee) ruleset.Result { return m.Result() }

// Choices implements match.Game: each card against each opponent.
func (g MeleeGame) Choices(m Melee, id int) []Choice {
	var choices []Choice
	for _, target := range m.Opponents(id) {
		for card := Attack; card <= Misc; card++ {
			choices = append(choices, Choice{Card: card, Target: target})
		}
	}
	at := m.find(id)
	if choices != nil || !g.Rules.FreeMisc || at < 0 || !m.Combatants[at].present() {
		return choices
	}
	me := &m.Combatants[at]
	shot := ruleset.Effect{Name: me.Fighter.Weapon.String(), Kind: ruleset.Damages, Dice: me.Fighter.Weapon.Pool(), Highest: true}
	for i := range m.Combatants {
		if c := &m.Combatants[i]; c.Side != me.Side && c.present() {
			choices = append(choices, Choice{Card: Misc, Target: c.ID, Effect: shot, On: ruleset.ListOf(c.ID)})
		}
	}
	return append(choices, Choice{Card: Misc, Target: id})
}

// Options describes the Choices, for a match.
func (g MeleeGame) Options(m Melee, id int) []ruleset.Option {
	names := ruleset.Names(m.roster())
	var options []ruleset.Option
	for _, c := range g.Choices(m, id) {
		option := fight.Option(c, fight.Title(c.Card), c.Card.help(), nil)
		if !c.On.IsZero() {
			option = fight.Option(c, "Shoot "+c.Effect.Name, "Deal damage from outside the melee, after the exchanges. The referee says who can.", nil)
		}
		if c.Target != id {
			option = fight.Aim(option, c.Target, names[c.Target])
		}
		options = append(options, option)
	}
	return options
}

// Check implements match.Game.
func (g MeleeGame) Check(m Melee, id int, c Choice) error {
	x, err := m.index()
	if err != nil {
		return err
	}
	return x.check(id, c, g.Rules.FreeMisc && len(m.Opponents(id)) == 0)
}

// Play implements match.Game.
func (g MeleeGame) Play(r dice.Roller, ask ruleset.Ask, m Melee, choices map[int]Choice) (Melee, RoundOutcome, error) {
	x := exchange{rules: g.Rules, act: g.Act, forgiving: true}
	out, err := x.round(r, m, choices)
	if err == nil {
		err = askPicks(ask, &out)
	}
	if err == nil {
		err = g.Rules.regroup(&out)
	}
	if err != nil {
		return m, RoundOutcome{}, &ruleset.PauseError[Melee]{State: out.Next, Account: out.events().Account, Err: err}
	}
	return out.Next, out, nil
}

// askPicks settles the picks that the round has left owed.
func askPicks(ask ruleset.Ask, out *RoundOutcome) (err error) {
	for i := range out.Exchanges {
		x := &out.Exchanges[i]
		for seat := range x.Plays {
			p, other := &x.Plays[seat], x.Plays[1-seat].Who
			if !p.WonPick || p.Pick != PickLater || !slices.Contains(out.Next.Opponents(p.Who), other) {
				continue
			}
			if err := askPick(ask, ruleset.Names(out.Next.roster()), x, seat); err != nil {
				return err
			}
			out.Next, err = out.Next.Pick(p.Who, other, p.Pick)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Correct implements match.Game.
func (MeleeGame) Correct(m Melee, id int, c ruleset.Character) (Melee, error) {
	at := m.find(id)
	if at < 0 {
		return m, fight.Unknown(id)
	}
	next := m.clone()
	next.Combatants[at].Fighter.Character = c
	return m.or(next)
}
