package oddduel

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// MeleeGame is a [Melee] as package match needs it. The match is fought with the
// engagements that it starts with, and ends when none is left.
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
func (MeleeGame) Choices(m Melee, id int) []Choice {
	var choices []Choice
	for _, target := range m.Opponents(id) {
		for card := Attack; card <= Misc; card++ {
			choices = append(choices, Choice{Card: card, Target: target})
		}
	}
	return choices
}

// Check implements match.Game.
func (MeleeGame) Check(m Melee, id int, c Choice) error {
	ids, pairs, err := m.index()
	if err != nil {
		return err
	}
	return m.check(ids, pairs, id, c)
}

// Play implements match.Game.
func (g MeleeGame) Play(r dice.Roller, ask ruleset.Ask, m Melee, choices map[int]Choice) (Melee, RoundOutcome, error) {
	out, err := g.Rules.Round(r, m, choices, g.Act)
	if err != nil {
		return m, RoundOutcome{}, err
	}
	for i := range out.Exchanges {
		x := &out.Exchanges[i]
		for seat := range x.Plays {
			p, other := &x.Plays[seat], x.Plays[1-seat].Who
			if !p.WonPick || p.Pick != PickLater || !slices.Contains(out.Next.Opponents(p.Who), other) {
				continue
			}
			if err = askPick(ask, x, seat); err == nil {
				out.Next, err = out.Next.Pick(p.Who, other, p.Pick)
			}
			if err != nil {
				return m, RoundOutcome{}, err
			}
		}
	}
	out.Result = out.Next.Result()
	return out.Next, out, nil
}

// Correct implements match.Game. A combatant who is put down is no longer engaged.
func (MeleeGame) Correct(m Melee, id int, c ruleset.Character) (Melee, error) {
	at := m.find(id)
	if at < 0 {
		return m, fight.Unknown(id)
	}
	next := Melee{slices.Clone(m.Combatants), slices.Clone(m.Engagements)}
	if next.Combatants[at].Fighter.Character = c; c.Status != ruleset.Up {
		next.Engagements = slices.DeleteFunc(next.Engagements, func(e Engagement) bool { return slices.Contains(e.IDs[:], id) })
	}
	return m.or(next)
}
