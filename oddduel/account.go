package oddduel

import (
	"cmp"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	t := fight.NewTeller(Game{}.Roster(o.Next))
	o.Exchange.tell(t)
	t.PairResult(o.Next.Result)
	return t.Account
}

// Account tells the exchange in plain English.
func (x Exchange) Account() ruleset.Account {
	var t fight.Teller
	x.tell(&t)
	return t.Account
}

func (p *Play) who() fight.Who { return fight.Who{ID: p.Who, Name: p.Name} }

func (v Card) title() string {
	if v == Misc {
		return "Misc action"
	}
	return fight.Title(v)
}

func (x *Exchange) tell(t *fight.Teller) {
	first, second := &x.Plays[0], &x.Plays[1]
	t.Add("cards", "{name}'s {card} meets {other}'s {against}.", first.who(), first.Card.title(), second.who(), second.Card.title())
	for _, p := range x.Plays {
		p.tellSaves(t)
		p.tellMisc(t, MiscBefore)
	}
	x.tellContest(t)
	first.tellBlow(t, second)
	second.tellBlow(t, first)
	t.Harm(first.who(), second.Blow.Harm)
	t.Harm(second.who(), first.Blow.Harm)
	for seat, p := range x.Plays {
		p.tellMisc(t, MiscDone, MiscAfter, MiscLost)
		p.tellGains(t, x.Plays[1-seat].who())
	}
	if x.Open && first.Impacts.IsZero() && second.Impacts.IsZero() {
		t.Add("open", "Nothing passes between them, unless the referee rules otherwise.")
	}
}

func (x *Exchange) tellContest(t *fight.Teller) {
	if !x.Contest.Saves[0].Rolled() {
		return
	}
	for seat, p := range x.Plays {
		t.Save(p.who(), p.Ability.String(), x.Contest.Saves[seat])
	}
	winner := x.Contest.Winner.Seat()
	if fight.Seat(winner) == nil {
		t.Add("contest_won", "{name} wins the contest.", x.Plays[winner].who())
	} else {
		t.Add("contest_drawn", "The contest is a draw.")
	}
}

func (p *Play) tellBlow(t *fight.Teller, target *Play) {
	if !p.Struck {
		return
	}
	b := &p.Blow
	thrown := b.Roll.String()
	if b.Power != ruleset.Normal {
		thrown += "; " + b.Power.String()
	}
	t.Add("blow", "{name} strikes: {kept} against {armor} Armor is {damage} damage ({dice}).", p.who(), b.Roll.Value, b.Armor, b.Harm.Damage, thrown)
	t.Concerns("target", target.Who)
	t.Public("{name} strikes for {damage} damage.")
}

func (p *Play) tellSaves(t *fight.Teller) {
	name := p.who()
	if p.Fallen {
		t.Add("fallen", "{name} has already fallen, and takes no more blows.", name)
	} else if p.Elsewhere && (p.Card == Attack || p.Card == Feint) {
		t.Add("elsewhere", "{name}'s card is aimed at someone else.", name)
	}
	if p.Feinted {
		t.Add("drawn_out", "{name} is drawn out, and has disadvantage on saves for this round.", name)
	}
	if p.Spent != NoAdvantage {
		t.Add("advantage_spent", "{name} spends the advantage of an earlier {card}.", name, p.Spent)
	}
	t.Save(name, "WIL", p.Notice)
	if p.Notice.Passed {
		t.Add("noticed", "{name} sees the attack coming and Blocks instead.", name)
	}
	t.Save(name, "DEX", p.Haste)
}

// tellMisc tells the Misc action, if it had one of the timings.
func (p *Play) tellMisc(t *fight.Teller, timings ...Timing) {
	if !slices.Contains(timings, p.Misc) {
		return
	}
	template := map[Timing]string{
		MiscBefore: "{name} acts before the blow: {deed}.",
		MiscDone:   "{name} acts: {deed}.",
		MiscAfter:  "{name} acts after the blow: {deed}.",
		MiscLost:   "{name} falls before acting: {deed}.",
	}[p.Misc]
	t.Add("misc_"+p.Misc.String(), template, p.who(), cmp.Or(p.Deed, "Misc action"))
	t.AllPublic()
	if p.Failure != "" {
		t.Add("misc_failed", "{name}'s action fails.", p.who())
	}
	for impact := range p.Impacts.All() {
		t.Impact(impact)
	}
}

func (p *Play) tellGains(t *fight.Teller, other fight.Who) {
	name := p.who()
	if p.Lapsed {
		t.Add("advantage_lapsed", "{name}'s advantage against {other} lapses.", name, other)
	}
	switch {
	case p.Gained != NoAdvantage:
		t.Add("advantage_gained", "{name} gains advantage against {other}.", name, other)
	case p.Pick == PickDisengage:
		t.Add("disengaged", "{name} disengages from {other}.", name, other)
	case p.WonPick:
		t.Add("pick_owed", "{name} may take advantage against {other}, or disengage.", name, other)
	}
}
