package bdp

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// decision words the responses to the strikes of a moment.
func (r *Rules) decision(names map[int]string, target Fighter, strikes []Strike) ruleset.Decision {
	d := ruleset.Decision{Who: target.ID}
	a := r.attackOf(nil, target, strikes)
	for response := range responses(len(strikes)) {
		d.Offers = append(d.Offers, a.offerResponse(names, response))
	}
	for _, gear := range allGear {
		response := Response{Reaction: NoReaction, Sacrifice: gear}
		if a.check(response) == nil {
			o := ruleset.Option{Key: "bdp.sacrifice", With: string(gear)}
			if gear == SpareGear {
				o.HelpKey = "bdp.sacrifice.help.gear"
			}
			o = fight.Offer(response, o)
			o.Text = response.word()
			d.Offers = append(d.Offers, o)
		}
	}
	for response := range responses(len(strikes)) {
		// Only under the old rule can a parry do Critical Damage.
		oldParry := response.Reaction == Parry && a.edition.parrySaves
		canKill := response.Reaction == FightBack || oldParry
		response.NonLethal = true
		if canKill && a.check(response) == nil {
			d.Offers = append(d.Offers, a.offerResponse(names, response))
		}
	}
	for _, o := range d.Offers {
		if o.Why == "" {
			d.Options = append(d.Options, o.Text)
		}
	}
	var attackers fight.Phrases
	for i := range strikes {
		threat := strikes[i].threat(names)
		d.Threats = append(d.Threats, threat)
		attackers.When(i > 0, "; ")
		attackers.When(true, "{name} with {weapon}", threat.Name, ruleset.Weapon{Name: threat.Weapon, Dice: threat.Dice})
		attackers.When(!a.strikes[i].effect, ", {speed}", fight.Title(a.fighter(i).speed(a.strikes[i].hands)))
	}
	d.Words = fight.Sentence("prompt.react", names[target.ID], ruleset.Account(attackers))
	d.Prompt = d.Words.Text
	return d
}

// word returns the text with which a match is given the response, but for whom it is against.
func (r Response) word() string {
	switch {
	case r.Sacrifice != NoGear:
		return "sacrifice " + string(r.Sacrifice)
	case r.Counter > 0:
		return "counter " + Spell{Dice: r.Counter, PressOn: r.PressOn}.invested()
	case r.NonLethal:
		return r.Reaction.String() + " non-lethal"
	}
	return r.Reaction.String()
}

func (a *attack) offerResponse(names map[int]string, response Response) ruleset.Option {
	o := fight.Forbid(a.offer(response), a.forbids(response))
	if response.Reaction >= Parry && len(a.strikes) > 1 {
		id := a.fighter(a.strikes[response.Against].by).ID
		o.Text += fmt.Sprintf(" #%d", id)
		o = fight.Aim(o, id, names[id])
	}
	return o
}

func (s *Strike) threat(names map[int]string) ruleset.Threat {
	f := &s.Attacker
	weapons := f.wielded(s.Hands)
	t := ruleset.Threat{By: f.ID, Name: names[f.ID], Weapon: ruleset.Printable(weapons.first.Name), Dice: weapons.pool(), Value: *s}
	if s.Effect.Name != "" {
		t.Weapon = ruleset.Printable(s.Effect.Name)
		t.Dice = s.Effect.Dice
	}
	return t
}

// offer describes a response, with the help for the rules in force.
func (a *attack) offer(response Response) ruleset.Option {
	r, reaction := a.rules, response.Reaction
	o := ruleset.Option{Key: "bdp." + reaction.String(), With: a.cost(a.fighter(a.target), reaction)}
	if response.NonLethal {
		o.Key += ".non_lethal"
	}
	o.HelpKey = o.Key + ".help"
	defends := reaction == Block || reaction == Dodge
	meets := func(st strike) bool { return reaction.meets(a.fighter(st.by).speed(st.hands)) }
	switch {
	case defends && !slices.ContainsFunc(a.strikes, meets):
		o.HelpKey = "bdp.in_vain"
	case defends && cmp.Or(r.Defence, AnyGear) != AnyGear:
		o.HelpKey += "." + string(r.Defence)
	case reaction == Parry && a.edition.parrySaves && !response.NonLethal:
		o.HelpKey += ".old"
	}
	o = fight.Offer(response, o)
	o.Text = response.word()
	return o
}

// cost says what a reaction costs a fighter.
func (s *scene) cost(f *Fighter, reaction Reaction) string {
	switch {
	case reaction == NoReaction:
		return ""
	case reaction == Parry && s.rules.ParryIgnoresArmor:
		return "Armor does not count, and it costs nothing."
	case !s.tires(f, reaction):
		return "Costs nothing."
	case f.Slots() == MaxSlots-1:
		return "Fills your last slot: then you cannot react, and damage skips HP."
	}
	return "Costs 1 Fatigue, which fills a slot."
}

// gambitDecision words the answers to a gambit that has been resisted. The first is the same gambit, if
// that can work.
func (r *Rules) gambitDecision(names map[int]string, id int, resisted *Strike) ruleset.Decision {
	d := ruleset.Decision{Who: id, Words: fight.Sentence("prompt.gambit", names[id], names[resisted.Attacker.ID])}
	d.Prompt = d.Words.Text
	add := func(text string, response Response, o ruleset.Option) {
		if !slices.Contains(d.Options, text) {
			o = fight.Offer(response, o)
			o.Text = text
			d.Offers = append(d.Offers, o)
			d.Options = append(d.Options, text)
		}
	}
	for _, in := range append([]Intention{{Gambit: resisted.Gambit}}, usualAgainst...) {
		if in.Gambit != (Gambit{}) && !in.Gambit.inVain(&resisted.Attacker) {
			add(string(in.Gambit.Effect), Response{Reaction: FightBack, Gambit: in.Gambit}, r.describeGambit(in.Gambit))
		}
	}
	add("none", Response{Reaction: NoReaction}, ruleset.Option{Key: "bdp.decline"})
	return d
}

func (r *Rules) describeGambit(g Gambit) ruleset.Option {
	o := ruleset.Option{Key: "bdp." + string(g.Effect), With: g.Ability.String()}
	if r.edition().gambitsAnswer {
		o.HelpKey = o.Key + ".help.2"
	}
	return o
}

// offerIntention describes an intention of a fighter's.
func (r *Rules) offerIntention(in *Intention, f *Fighter, names map[int]string) ruleset.Option {
	var o ruleset.Option
	switch {
	case in.Action == CastSpell:
		return r.offerSpell(in, f, names)
	case in.Trait != "" && in.Action != Attack:
		o = ruleset.Option{Key: "offer.use", With: cmp.Or(in.Effect.Name, in.Trait)}
	case in.Action == Use:
		return fight.OfferUse(*in, &f.Character, in.Effect, slices.Collect(in.Targets.All()), names)
	case in.Action == Attack:
		o = in.describeAttack(f)
	case in.Action == TryGambit:
		o = r.describeGambit(in.Gambit)
	case in.Action == Load:
		held, _ := f.Draw(in.Spare) // if they cannot, the option says why
		o = ruleset.Option{Key: "bdp.load", With: held.grips()[0].String()}
	case in.After == Advance:
		o.Key = "bdp.run"
	case in.Before != Stay:
		o.Key = "bdp." + string(in.Before)
	default:
		o.Key = "bdp." + string(in.Action)
	}
	o = fight.Offer(*in, o)
	if in.Trait != "" {
		o.Words = ruleset.Phrase("{words}", ruleset.Printable(r.Book.take(in.Trait, r.edition()).Help))
		o.Help = o.Words.Text
	}
	targets := slices.Collect(in.Targets.All())
	if in.targeted() && len(targets) == 0 {
		o = fight.Aim(o, in.Target, names[in.Target])
	} else if in.Action == Use {
		o = fight.AimAll(o, targets, names)
	}
	return o
}

func (in *Intention) describeAttack(f *Fighter) ruleset.Option {
	drawn, _ := f.Draw(in.Spare) // if they cannot, the option says why
	o := ruleset.Option{Key: "bdp.attack", With: drawn.grips()[0].String()}
	if drawn.has(Disarmed) || drawn.spent() {
		o.With = Grip{}.String()
	}
	if in.Trait != "" {
		o.With += ", " + in.Trait
	}
	switch {
	case !in.Targets.IsZero():
		o.Key = "bdp.blast"
	case in.Before != Stay:
		o.Key = "bdp.attack." + string(in.Before)
	case in.After == Withdraw:
		o.Key = "bdp.attack.withdraw"
	}
	o.HelpKey = o.Key + ".help." + drawn.speed(BothHands).String()
	return o
}
