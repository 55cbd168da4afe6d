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
	s, made := r.sceneOf(target, strikes)
	at := len(strikes)
	for response := range responses(len(strikes)) {
		o := s.offerResponse(names, made, response)
		d.Offers = append(d.Offers, o)
	}
	for _, gear := range []Gear{WeaponGear, ShieldGear, ArmorGear} {
		response := Response{Reaction: NoReaction, Sacrifice: gear}
		if s.checkResponse(at, made, response) == nil {
			o := fight.Offer(response, ruleset.Option{Key: "bdp.sacrifice", With: string(gear)})
			o.Text = "sacrifice " + string(gear)
			d.Offers = append(d.Offers, o)
		}
	}
	for response := range responses(len(strikes)) {
		// Only under the old rule can a parry do Critical Damage.
		oldParry := response.Reaction == Parry && r.oldParry()
		canKill := response.Reaction == FightBack || oldParry
		response.NonLethal = true
		if canKill && s.checkResponse(at, made, response) == nil {
			d.Offers = append(d.Offers, s.offerResponse(names, made, response))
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
		attackers.When(!made[i].effect, ", {speed}", fight.Title(s.fighter(i).speed(made[i].hands)))
	}
	d.Words = fight.Sentence("prompt.react", names[target.ID], ruleset.Account(attackers))
	d.Prompt = d.Words.Text
	return d
}

func (s *scene) offerResponse(names map[int]string, strikes []strike, response Response) ruleset.Option {
	st := &strikes[response.Against]
	o := fight.Forbid(s.offer(strikes, response), s.forbids(len(strikes), response.Reaction, st))
	if response.Reaction >= Parry && len(strikes) > 1 {
		id := s.fighter(st.by).ID
		o.Text += fmt.Sprintf(" #%d", id)
		o = fight.Aim(o, id, names[id])
	}
	return o
}

func (s *Strike) threat(names map[int]string) ruleset.Threat {
	f := &s.Attacker
	weapons := f.wielded(s.Hands)
	t := ruleset.Threat{By: f.ID, Name: names[f.ID], Weapon: ruleset.Printable(weapons[0].Name), Dice: poolOf(weapons, 0), Value: *s}
	if s.Effect.Name != "" {
		t.Weapon = ruleset.Printable(s.Effect.Name)
		t.Dice = s.Effect.Dice
	}
	return t
}

// offer describes a response of the scene's last fighter, with the help for the rules in force.
func (s *scene) offer(strikes []strike, response Response) ruleset.Option {
	r, reaction := s.rules, response.Reaction
	o := ruleset.Option{Key: "bdp." + reaction.String(), With: r.cost(s.fighter(len(strikes)), reaction)}
	text := reaction.String()
	if response.NonLethal {
		o.Key += ".non_lethal"
		text += " non-lethal"
	}
	o.HelpKey = o.Key + ".help"
	defends := reaction == Block || reaction == Dodge
	meets := func(st strike) bool { return reaction.meets(s.fighter(st.by).speed(st.hands)) }
	switch {
	case defends && !slices.ContainsFunc(strikes, meets):
		o.HelpKey = "bdp.in_vain"
	case defends && cmp.Or(r.Defence, AnyGear) != AnyGear:
		o.HelpKey += "." + string(r.Defence)
	case reaction == Parry && r.oldParry() && !response.NonLethal:
		o.HelpKey += ".old"
	}
	o = fight.Offer(response, o)
	o.Text = text
	return o
}

// cost says what a reaction costs a fighter.
func (r *Rules) cost(f *Fighter, reaction Reaction) string {
	switch {
	case reaction == NoReaction:
		return ""
	case reaction == Parry && r.ParryIgnoresArmor:
		return "Armor does not count, and it costs nothing."
	case !r.tires(f, reaction):
		return "Costs nothing."
	case f.slots() == MaxSlots-1:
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
	if r.second() {
		o.HelpKey = o.Key + ".help.2"
	}
	return o
}

// offerIntention describes an intention of a fighter's.
func (r *Rules) offerIntention(in *Intention, f *Fighter, names map[int]string) ruleset.Option {
	var o ruleset.Option
	switch {
	case in.Action == Use:
		return fight.OfferUse(*in, &f.Character, in.Effect, slices.Collect(in.Targets.All()), names)
	case in.Action == Attack:
		o = in.describeAttack(f)
	case in.Action == TryGambit:
		o = r.describeGambit(in.Gambit)
	case in.Action == Load:
		held, _ := f.Draw(in.Spare) // if they cannot, the option says why
		o = ruleset.Option{Key: "bdp.load", With: held.grip().String()}
	case in.After == Advance:
		o.Key = "bdp.run"
	case in.Before != Stay:
		o.Key = "bdp." + string(in.Before)
	default:
		o.Key = "bdp." + string(in.Action)
	}
	o = fight.Offer(*in, o)
	if in.targeted() && in.Targets.IsZero() {
		o = fight.Aim(o, in.Target, names[in.Target])
	}
	return o
}

func (in *Intention) describeAttack(f *Fighter) ruleset.Option {
	drawn, _ := f.Draw(in.Spare) // if they cannot, the option says why
	o := ruleset.Option{Key: "bdp.attack", With: drawn.grip().String()}
	if drawn.Disarmed {
		o.With = Grip{}.String()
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
