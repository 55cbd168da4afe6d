package bdp

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// EncounterGame is an [Encounter] as package match needs it. Intentions are the
// sealed choices, and each reaction is asked for when the attack comes.
type EncounterGame Game

// UnmarshalJSON reads and checks a game.
func (g *EncounterGame) UnmarshalJSON(data []byte) error { return (*Game)(g).UnmarshalJSON(data) }

// Name implements match.Game.
func (EncounterGame) Name() string { return "bdp.encounter" }

// Roster implements match.Game.
func (EncounterGame) Roster(e Encounter) []ruleset.Member { return e.roster() }

// Result implements match.Game.
func (EncounterGame) Result(e Encounter) ruleset.Result { return e.Result() }

// Choices implements match.Game: the legal ones of [Encounter.Actions].
func (EncounterGame) Choices(e Encounter, id int) []Intention {
	options, _ := e.Actions(id) // an unknown id has no choices
	var legal []Intention
	for _, o := range options {
		if o.Legal {
			legal = append(legal, o.Choice)
		}
	}
	return legal
}

// Check implements match.Game.
func (EncounterGame) Check(e Encounter, id int, in Intention) error {
	f, err := e.field()
	if err != nil {
		return err
	}
	return f.check(id, in)
}

// Play implements match.Game.
func (g EncounterGame) Play(r dice.Roller, ask ruleset.Ask, e Encounter, choices map[int]Intention) (Encounter, RoundOutcome, error) {
	out, err := g.Rules.Round(r, e, choices, func(target Fighter, strikes []Strike) (Response, error) {
		d, responses := g.Rules.decision(target, strikes)
		word, err := ask(d)
		if at := slices.Index(d.Options, word); err == nil && at >= 0 {
			return responses[at], nil
		}
		return Response{}, err
	})
	return out.Next, out, err
}

// decision words the legal responses to the strikes of a moment.
func (r Rules) decision(target Fighter, strikes []Strike) (ruleset.Decision, []Response) {
	d := ruleset.Decision{Who: target.ID}
	var responses []Response
	for _, o := range r.Reactions(target, strikes...) {
		word := o.Choice.Reaction.String()
		if o.Choice.Reaction >= Parry && len(strikes) > 1 {
			word += fmt.Sprintf(" #%d", strikes[o.Choice.Against].Attacker.ID)
		}
		if o.Legal {
			d.Options, responses = append(d.Options, word), append(responses, o.Choice)
		}
	}
	for gear := WeaponGear; gear <= ArmorGear; gear++ {
		m := moment{&r, strikes, &target, Response{Reaction: NoReaction, Sacrifice: gear}}
		if m.checkResponse() == nil {
			d.Options, responses = append(d.Options, "sacrifice "+gear.String()), append(responses, m.response)
		}
	}
	attackers := make([]string, len(strikes))
	for i := range strikes {
		f := &strikes[i].Attacker
		attackers[i] = fmt.Sprintf("%v #%d with %v", f.who(), f.ID, *f.wielded(strikes[i].Hands)[0])
	}
	d.Prompt = ruleset.Printable(fmt.Sprintf("%v is attacked by %s. How do they react?", target.who(), strings.Join(attackers, " and ")))
	return d, responses
}

// Correct implements match.Game.
func (EncounterGame) Correct(e Encounter, id int, c ruleset.Character) (Encounter, error) {
	at := e.find(id)
	if at < 0 {
		return e, fight.Unknown(id)
	}
	return e.change(func(next *Encounter) { next.Combatants[at].Fighter.Character = c })
}
