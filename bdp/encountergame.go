package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// EncounterGame is an [Encounter] as package match needs it. Intentions are the
// sealed choices, and each reaction is asked for when the attack comes.
type EncounterGame struct {
	Rules Rules `json:"rules"`
}

// Name implements match.Game.
func (EncounterGame) Name() string { return "bdp.encounter" }

// Opening implements match.Opener: the roll for surprise is not a round.
func (EncounterGame) Opening(e Encounter) bool { return e.Surprise == rollForSurprise }

// Roster implements match.Game.
func (EncounterGame) Roster(e Encounter) []ruleset.Member { return e.roster().Members() }

// Result implements match.Game.
func (EncounterGame) Result(e Encounter) ruleset.Result { return e.Result() }

// Choices implements match.Game: the legal ones of [Encounter.Actions], and of what traits offer.
func (g EncounterGame) Choices(e Encounter, id int) []Intention {
	f, i, err := g.Rules.locate(e, id)
	if err != nil || !f.cast[i].present() {
		return nil
	}
	return slices.DeleteFunc(f.usualIntentions(i), func(in Intention) bool { return f.check(i, &in) != nil })
}

// Affect implements match.Affecter, as [Rules.Affect] does.
func (g EncounterGame) Affect(r dice.Roller, e Encounter, effect ruleset.Effect, targets []int) (Encounter, ruleset.Account, error) {
	x, err := g.Rules.begin(r, e)
	if err != nil {
		return e, nil, err
	}
	next, out, err := x.pause(e, x.trap(effect, targets))
	return next, out.Account(), err
}

// Options implements match.Describer, with all of [Encounter.Actions].
func (g EncounterGame) Options(e Encounter, id int) []ruleset.Option {
	f, i, err := g.Rules.locate(e, id)
	if err != nil {
		return nil
	}
	names := ruleset.Names(e.roster().Members())
	var options []ruleset.Option
	for _, in := range f.usualIntentions(i) {
		options = append(options, fight.Forbid(g.Rules.offerIntention(&in, f.fighter(i), names), f.check(i, &in)))
	}
	return options
}

// Preview implements match.Previewer, for spells. Any other intention gets only its Why.
func (g EncounterGame) Preview(e Encounter, id int, in Intention) ruleset.Option {
	f, i, err := g.Rules.locate(e, id)
	err = cmp.Or(err, in.validate())
	if err != nil || in.Action != CastSpell {
		return fight.Forbid(ruleset.Option{Text: in.String(), Value: in}, cmp.Or(err, g.Check(e, id, in)))
	}
	names := ruleset.Names(e.roster().Members())
	o := g.Rules.offerSpell(&in, f.fighter(i), names)
	o.Fields = f.spellFields(i, &in.Spell, names)
	return fight.Forbid(o, f.check(i, &in))
}

// Offered implements match.Varier: a player may strike to knock out, with one weapon or to break it, may
// give a standing order, may catch any of the enemies in a Blast, and may put together any spell that they can cast.
func (EncounterGame) Offered(in Intention) []Intention {
	if in.Action == CastSpell {
		return nil
	}
	in = in.plain()
	if in.Action != Attack {
		return []Intention{in}
	}
	others := fight.Targets(in.Target, in.Targets)[1:]
	in.Targets = ruleset.List[int]{}
	offers := []Intention{in}
	for _, id := range others {
		offers = append(offers, Intention{Action: Attack, Target: id, Spare: in.Spare})
	}
	return offers
}

// Check implements match.Game.
func (g EncounterGame) Check(e Encounter, id int, in Intention) error {
	f, i, err := g.Rules.locate(e, id)
	if err != nil {
		return err
	}
	return f.check(i, &in)
}

// Play implements match.Game.
func (g EncounterGame) Play(r dice.Roller, ask ruleset.Ask, e Encounter, choices map[int]Intention) (Encounter, RoundOutcome, error) {
	x, err := g.Rules.begin(r, e)
	if err != nil {
		return e, RoundOutcome{}, err
	}
	names := ruleset.Names(e.roster().Members())
	x.react = func(target Fighter, strikes []Strike) (Response, error) {
		if strikes[0].Spell != (Spell{}) {
			return put(ask, g.Rules.counterDecision(names, &target, &strikes[0]))
		}
		if strikes[0].Gambit != (Gambit{}) {
			return put(ask, g.Rules.gambitDecision(names, target.ID, &strikes[0]))
		}
		return put(ask, g.Rules.decision(names, target, strikes))
	}
	return x.pause(e, x.play(choices))
}

// pause is outcome for a match, which shows how things stand while it waits.
func (x *round) pause(e Encounter, err error) (Encounter, RoundOutcome, error) {
	out, _ := x.outcome(nil)
	if err != nil {
		return e, RoundOutcome{}, &ruleset.PauseError[Encounter]{State: out.Next, Account: tell(e, out.Incidents).Account, Err: err}
	}
	return out.Next, out, nil
}

// put asks for a response.
func put(ask ruleset.Ask, d ruleset.Decision) (Response, error) {
	if ask == nil {
		return Response{}, fight.ErrNoAsk
	}
	word, err := ask(d)
	if err != nil {
		return Response{}, err
	}
	for _, o := range d.Offers {
		if o.Text == word {
			return o.Value.(Response), nil
		}
	}
	return Response{}, fmt.Errorf("%w: %.40q is none of %s", ruleset.ErrChoice, word, strings.Join(d.Options, ", "))
}

// Correct implements match.Game. Someone who is left with no Armor has lost any shield.
func (EncounterGame) Correct(e Encounter, id int, c ruleset.Character) (Encounter, error) {
	next := e.clone()
	at, err := next.roster().Find(id)
	if err == nil && c.Armor < ruleset.Shield {
		next.Combatants[at].Fighter.Shield = false
	}
	return fight.Checked(e, next, next.roster().Correct(id, c))
}
