package oddduel

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// MeleeGame is a [Melee] as package match needs it. The match ends when no
// engagement is left: for one that goes on until a side is down, set Rules.Regroup.
type MeleeGame struct {
	Rules Rules `json:"rules"`
	Act   Act   `json:"-"` // not saved: pass it again to open a match
}

// Name implements match.Game.
func (MeleeGame) Name() string { return "oddduel.melee" }

// Roster implements match.Game.
func (MeleeGame) Roster(m Melee) []ruleset.Member { return m.roster().Members() }

// Result implements match.Game.
func (MeleeGame) Result(m Melee) ruleset.Result { return m.Result() }

// Choices implements match.Game: each card against each opponent. As Misc actions, it has each
// of the fighter's own actions, a blow at each helpless foe, and for one who is free, a shot.
func (g MeleeGame) Choices(m Melee, id int) (choices []Choice) {
	at := m.find(id)
	if at >= 0 {
		g.offers(m, at, func(c *Choice) { choices = append(choices, *c) })
	}
	return choices
}

// offers offers each choice of the combatant at a position.
func (g MeleeGame) offers(m Melee, at int, offer func(*Choice)) {
	me, id := &m.Combatants[at], m.Combatants[at].Fighter.ID
	opponents := m.Opponents(id)
	free := len(opponents) == 0
	if !me.present() || fight.Idle(&me.Fighter.Character) || free && !g.Rules.FreeMisc {
		return
	}
	var c Choice
	for _, c.Target = range opponents {
		for c.Card = Attack; c.Card <= Misc; c.Card++ {
			offer(&c)
		}
	}
	facing := append(opponents, id)[0]
	for i := range m.Combatants {
		foe := &m.Combatants[i]
		switch {
		case foe.Side == me.Side || foe.Aside:
		case free && foe.present():
			offer(&Choice{Card: Misc, Target: foe.Fighter.ID, Effect: me.Fighter.shot(), Targets: ruleset.ListOf(foe.Fighter.ID)})
		case fight.Helpless(foe.Fighter.Status):
			offer(&Choice{Card: Misc, Target: facing, Effect: me.Fighter.shot(), Targets: ruleset.ListOf(foe.Fighter.ID)})
		}
	}
	for _, use := range m.roster().Uses(at) {
		offer(&Choice{Card: Misc, Target: facing, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)})
	}
	if free {
		offer(&Choice{Card: Misc, Target: id})
	}
}

// Options implements match.Describer.
func (g MeleeGame) Options(m Melee, id int) []ruleset.Option {
	names := ruleset.Names(m.roster().Members())
	var options []ruleset.Option
	for _, c := range g.Choices(m, id) {
		me := &m.Combatants[m.find(id)].Fighter
		targets := slices.Collect(c.Targets.All())
		option := g.Rules.offer(c, c.Card, m.helpKeys())
		switch {
		case c.Effect == me.shot():
			key := "oddduel.shoot"
			if c.Target != targets[0] {
				key = "oddduel.finish"
			}
			option = fight.Aim(fight.Offer(c, ruleset.Option{Key: key, With: c.Effect.Name}), targets[0], names[targets[0]])
		case len(targets) > 0:
			option = fight.OfferUse(c, &me.Character, c.Effect, targets, names)
		case c.Target != id && len(m.Combatants) > 2:
			option = fight.Aim(option, c.Target, names[c.Target])
		}
		if c.Card == Misc && len(targets) == 0 {
			option.Form = option.Action
		}
		options = append(options, option)
	}
	return options
}

// Preview implements match.Previewer: a player says what their Misc action is. Any other choice gets only its Why.
func (g MeleeGame) Preview(m Melee, id int, c Choice) ruleset.Option {
	o := ruleset.Option{Text: c.String(), Value: c}
	if c.Card == Misc && c.Targets.IsZero() {
		o = g.Rules.offer(c, c.Card, m.helpKeys())
		o.Form = o.Action
		o.Fields = []ruleset.Field{{Key: "deed", Label: "What do they do?", Text: true}}
	}
	return fight.Forbid(o, g.Check(m, id, c))
}

// Affect implements match.Affecter, as [Rules.Affect] does.
func (g MeleeGame) Affect(r dice.Roller, m Melee, e ruleset.Effect, targets []int) (Melee, ruleset.Account, error) {
	out, err := g.Rules.trap(r, m, e, targets)
	if err != nil {
		return m, nil, &ruleset.PauseError[Melee]{State: out.Next, Account: out.events().Account, Err: err}
	}
	return out.Next, out.Account(), err
}

// Offered implements match.Varier: a player may declare a Pick, say what their Deed is, and face any
// opponent while they use an effect.
func (MeleeGame) Offered(c Choice) []Choice {
	c.Pick = PickLater
	c.Deed = ""
	if !c.Targets.IsZero() {
		c.Target = 0
	}
	return []Choice{c}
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
	x := exchange{rules: &g.Rules, act: g.Act, forgiving: true}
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
			if err := askPick(ask, out.Next, x, seat); err != nil {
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

// askPick writes a dodger's answer into the exchange.
func askPick(ask ruleset.Ask, m Melee, x *Exchange, seat int) error {
	if ask == nil {
		return fight.ErrNoAsk
	}
	names := ruleset.Names(m.roster().Members())
	p, other := &x.Plays[seat], &x.Plays[1-seat]
	prompt := fight.Sentence("prompt.pick", names[p.Who], names[other.Who])
	word, err := ask(ruleset.Decision{
		Who:     p.Who,
		Prompt:  prompt.Text,
		Words:   prompt,
		Options: []string{string(PickAdvantage), string(PickDisengage)},
		Offers: []ruleset.Option{
			fight.Offer(PickAdvantage, ruleset.Option{Key: "oddduel.advantage"}),
			fight.Offer(PickDisengage, ruleset.Option{Key: "oddduel.disengage", HelpKey: m.helpKeys() + "disengage"}),
		},
	})
	if err != nil {
		return err
	}
	p.Pick = Pick(word) // Melee.Pick checks it
	if p.Pick == PickAdvantage {
		p.Gained = ByDodge
	}
	return nil
}

// Correct implements match.Game.
func (MeleeGame) Correct(m Melee, id int, c ruleset.Character) (Melee, error) {
	next := m.clone()
	return fight.Checked(m, next, next.roster().Correct(id, c))
}
