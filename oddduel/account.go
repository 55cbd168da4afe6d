package oddduel

import (
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	t := &story.Teller{Roster: Game{}.Roster(o.Next)}
	o.Exchange.tell(t)
	fight.TellPair(t, o.Next.Result)
	return t.Account
}

func (p *Play) who() story.Who { return story.Who{ID: p.Who, Name: p.Name} }

func (x *Exchange) tell(t *story.Teller) {
	first, second := &x.Plays[0], &x.Plays[1]
	t.Say("cards", first.who(), first.title(), second.who(), second.title())
	for _, p := range x.Plays {
		p.tellSaves(t)
		p.tellMisc(t, miscBefore)
	}
	x.tellContest(t)
	first.tellBlow(t, second)
	second.tellBlow(t, first)
	t.Harm(first.who(), second.Blow.Harm)
	t.Harm(second.who(), first.Blow.Harm)
	for seat, p := range x.Plays {
		p.tellMisc(t, miscDone, miscAfter, miscLost)
		p.tellGains(t, x.Plays[1-seat].who())
	}
	if x.Open && len(first.Impacts)+len(second.Impacts) == 0 {
		t.SayAs("open", "between", first.who(), second.who())
	}
	t.Impact(x.Aged...)
}

func (x *Exchange) tellContest(t *story.Teller) {
	if !x.Contest.Saves[0].Rolled() {
		return
	}
	for seat, p := range x.Plays {
		t.Save(p.who(), p.Ability.String(), x.Contest.Saves[seat])
	}
	winner := x.Contest.Winner.Seat()
	if fight.Seat(winner) == nil {
		t.Say("contest_won", x.Plays[winner].who())
	} else {
		t.Say("contest_drawn")
	}
}

func (p *Play) tellBlow(t *story.Teller, target *Play) {
	b := &p.Blow
	if b.Harmless {
		t.Say("harmless", p.who(), target.who())
	}
	if !p.Struck || b.Harmless {
		return
	}
	thrown := fight.Thrown(b.Roll)
	thrown.When(b.Power != ruleset.Normal, "; {power}", b.Power)
	t.Say("blow", p.who(), b.Roll.Value, b.Armor, b.Harm.Damage, ruleset.Account(thrown))
	t.Concerns("attacker", p.Who)
	t.Concerns("target", target.Who)
}

func (p *Play) tellSaves(t *story.Teller) {
	name := p.who()
	if p.Fallen {
		t.Say("fallen", name)
	} else if p.Elsewhere && (p.Card == Attack || p.Card == Feint) {
		t.Say("elsewhere", name)
	}
	toldAlready := func(e ruleset.Event) bool { return e.Kind == "drawn_out" && e.IDs["name"] == p.Who }
	if p.Feinted && !slices.ContainsFunc(t.Account, toldAlready) {
		t.Say("drawn_out", name)
	}
	if p.Spent != NoAdvantage {
		t.Say("advantage_spent", name, p.Spent)
	}
	t.Save(name, "WIL", p.Notice)
	if p.Notice.Passed {
		t.Say("noticed", name)
	}
	t.Save(name, "DEX", p.Haste)
}

// tellMisc tells the Misc action, if it had one of the timings.
func (p *Play) tellMisc(t *story.Teller, timings ...string) {
	if !slices.Contains(timings, p.Misc) {
		return
	}
	t.Say("misc_"+p.Misc, p.who(), fight.Named(p.Deed, "Misc action"))
	if p.Failure != "" {
		t.Say("misc_failed", p.who())
	}
	t.Fatigue(p.who(), p.Fatigue)
	t.Impact(p.Impacts...)
}

func (p *Play) tellGains(t *story.Teller, other story.Who) {
	name := p.who()
	if p.Lapsed {
		t.Say("advantage_lapsed", name, other)
	}
	switch {
	case p.Gained != NoAdvantage:
		t.Say("advantage_gained", name, other)
	case p.Pick == PickDisengage:
		t.Say("disengaged", name, other)
	case p.WonPick:
		t.Say("pick_owed", name, other)
	}
}

func (p *Play) title() ruleset.Event {
	switch {
	case p.Idle:
		return ruleset.Phrase("idleness")
	case p.Card == Misc:
		return ruleset.Phrase("Misc action")
	}
	return fight.Title(p.Card)
}
