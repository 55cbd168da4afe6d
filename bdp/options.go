package bdp

import (
	"fmt"
	"strings"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// help says in one line what the reaction does.
func (v Reaction) help() string {
	return map[Reaction]string{
		NoReaction: "Take the blow, and keep your slots free.",
		Block:      "Fast and Balanced attacks are Impaired: they roll a d4. Costs 1 Fatigue, which fills a slot.",
		Dodge:      "Balanced and Slow attacks are Impaired: they roll a d4. Costs 1 Fatigue, which fills a slot.",
		Parry:      "You both roll damage, and the higher roll goes straight to the other's STR. Costs nothing.",
		FightBack:  "Take the blow, then attack in return. Costs 1 Fatigue, which fills a slot.",
	}[v]
}

func (v Reaction) title() string {
	return map[Reaction]string{NoReaction: "Take it", Block: "Block", Dodge: "Dodge", Parry: "Parry", FightBack: "Fight Back"}[v]
}

// offer describes a reaction, which a non-nil why forbids.
func (v Reaction) offer(value any, text string, why error) ruleset.Option {
	o := fight.Option(value, v.title(), v.help(), why)
	o.Text = text
	return o
}

// decision words the responses to the strikes of a moment.
func (r *Rules) decision(names map[int]string, target Fighter, strikes []Strike) ruleset.Decision {
	d := ruleset.Decision{Who: target.ID}
	s, made := r.sceneOf(target, strikes)
	at := len(strikes)
	for _, response := range responses(len(strikes)) {
		o := s.offerResponse(names, made, response)
		d.Offers = append(d.Offers, o)
	}
	for gear := WeaponGear; gear <= ArmorGear; gear++ {
		response := Response{Reaction: NoReaction, Sacrifice: gear}
		if s.checkResponse(at, made, response) == nil {
			o := fight.Option(response, "Sacrifice your "+gear.String(), "Drop to 0 HP and let it be destroyed, to ignore the blow.", nil)
			o.Text = "sacrifice " + gear.String()
			d.Offers = append(d.Offers, o)
		}
	}
	for _, response := range responses(len(strikes)) {
		// Only under the old rule can a parry do Critical Damage.
		canKill := response.Reaction == FightBack || response.Reaction == Parry && r.OldParry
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
	attackers := make([]string, len(strikes))
	for i := range strikes {
		threat := strikes[i].threat(names)
		d.Threats = append(d.Threats, threat)
		attackers[i] = fmt.Sprintf("%s with %v", threat.Name, ruleset.Weapon{Name: threat.Weapon, Dice: threat.Dice})
	}
	d.Prompt = ruleset.Printable(fmt.Sprintf("%s is attacked by %s. How do they react?", names[target.ID], strings.Join(attackers, " and ")))
	return d
}

func (s *scene) offerResponse(names map[int]string, strikes []strike, response Response) ruleset.Option {
	st := &strikes[response.Against]
	o := response.Reaction.offer(response, response.Reaction.String(), s.forbids(len(strikes), response.Reaction, st))
	if response.NonLethal {
		o.Text += " non-lethal"
		o.Action += ", to knock out"
		o.Label = o.Action
		o.Help += " Critical Damage does not kill."
	}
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
	t := ruleset.Threat{By: f.ID, Name: names[f.ID], Weapon: weapons[0].Name, Dice: poolOf(weapons, 0), Value: *s}
	if s.Effect.Name != "" {
		t.Weapon = s.Effect.Name
		t.Dice = s.Effect.Dice
	}
	return t
}

// describe returns an intention's action in words, and a line on what it does.
func (in *Intention) describe(f *Fighter) (action, help string) {
	switch in.Action {
	case Attack:
		return in.describeAttack(f)
	case TryGambit:
		result := map[Effect]string{
			Disarm: "they drop their weapons", Trip: "the next attack on them is Enhanced", Shove: "they are Near", Stun: "they lose their next turn",
		}[in.Gambit.Effect]
		return fight.Title(in.Gambit.Effect), fmt.Sprintf("No damage. If they fail a %v save, %s; if they pass, they attack you.", in.Gambit.Ability, result)
	case Flee:
		return "Retreat", "Make a DEX save to leave the fight. From Close it takes a full turn."
	case PickUp:
		return "Pick up your weapon", "After being disarmed."
	default:
	}
	switch {
	case in.After == Advance:
		return "Run at", "Close the range by two. A full turn, so it comes after the quick ones."
	case in.Before == Advance:
		return "Advance on", "Close the range by one: Distant, Far, Near, Close."
	case in.Before == Withdraw:
		return "Withdraw from", "Open the range by one, from them and from every enemy at Close."
	}
	return "Wait", "Do nothing this round. You can still react."
}

func (in *Intention) describeAttack(f *Fighter) (action, help string) {
	drawn, _ := f.Draw(in.Spare) // if they cannot, the option says why
	with := " with " + drawn.grip().String()
	if drawn.Disarmed {
		with = " unarmed"
	}
	switch {
	case !in.Others.IsZero():
		return "Blast all in reach" + with, "Attack each of them, with a roll for each. It cannot be parried."
	case in.Before == Advance:
		return "Advance and attack" + with, "Close the range by one, then attack. A full turn, so it comes after the quick ones."
	case in.Before == Brace:
		return "Brace and attack" + with, "Stand, and strike an enemy who comes from Near. The longer weapon goes first."
	case in.After == Withdraw:
		return "Attack and withdraw" + with, "Attack, then open the range by one. A full turn, so it comes after the quick ones."
	}
	return "Attack" + with, "A quick turn. Melee needs Close; a ranged weapon reaches Far."
}
