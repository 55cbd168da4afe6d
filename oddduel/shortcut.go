package oddduel

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/shortcut"
	"example.com/riposte/ruleset"
)

// Shortcuts lets package computer play the game faster, and is no part of this package's API. If g is a
// type of yours that embeds the game, the computer calls your Choices and Play.
func (game MeleeGame) Shortcuts(g any) shortcut.Game[Melee, Choice] {
	all := shortcut.Of[Melee, Choice](Melee.roster, func(m Melee, all []Combatant) Melee {
		if len(all) < len(m.Combatants) {
			return Melee{Combatants: all}
		}
		return Melee{all, slices.Clone(m.Engagements)}
	})
	only := all.Only
	all.Only = func(m Melee, keep []bool) Melee { return game.Rules.readyToFinish(only(m, keep)) }
	all.Check = func(m Melee) error { return cmp.Or(game.Rules.Validate(), m.Validate()) }
	if _, own := g.(MeleeGame); own {
		all.Moves = game.moves
		all.Play = game.playQuickly
		all.Cost = 1.5
	}
	return all
}

// readyToFinish changes a melee into one that goes on until a side is down: everyone has an opponent, and any
// dodger who is owed a pick has taken advantage.
func (r *Rules) readyToFinish(m Melee) Melee {
	for i := range m.Engagements {
		for seat := range m.Engagements[i].Footing {
			_, _ = m.Engagements[i].Footing[seat].pick(PickAdvantage) // it fails if none is owed
		}
	}
	if !r.FreeMisc || m.Result().Ending == ruleset.Disengaged {
		return m.unchecked().regroup(nil)
	}
	return m
}

// hasHelp reports whether one of a combatant's opponents has more opponents than they have.
func (m Melee) hasHelp(id int) bool {
	opponents := m.Opponents(id)
	return slices.ContainsFunc(opponents, func(foe int) bool { return len(m.Opponents(foe)) > len(opponents) })
}

// moves offers the choices that may bring a win nearer. Unless allies strike meanwhile, a defence only puts
// off the blows.
func (g MeleeGame) moves(m Melee, i int, offer func(*Choice, shortcut.Move)) {
	me := &m.Combatants[i].Fighter
	helped := m.hasHelp(me.ID)
	g.offers(m, i, func(c *Choice) {
		switch {
		case !c.Targets.IsZero():
			offer(c, shortcut.Use(&c.Effect, slices.Collect(c.Targets.All()), m.find))
		case c.Card == Attack || c.Target == me.ID || c.Card != Misc && helped:
			offer(c, shortcut.Move{Action: uint64(c.Card), Target: m.find(c.Target)})
		}
	})
}

func (g MeleeGame) playQuickly(roller dice.Roller, _ shortcut.Decide[Melee], m Melee, choices []*Choice) (Melee, error) {
	x := exchange{rules: &g.Rules, act: g.Act, forgiving: true}
	indexed := m.unchecked()
	x.deal(indexed, choices)
	for i := range x.players {
		x.players[i].choice.Pick = PickAdvantage // if they win a Dodge
	}
	out := RoundOutcome{Next: m}
	if err := x.playCards(roller, indexed, &out); err != nil {
		return m, err
	}
	return out.Next.unchecked().regroup(out.away()), nil
}
