package combat

import (
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// Account tells the turn in plain English.
func (o Outcome) Account() ruleset.Account {
	t := o.events()
	if len(t.Account) == 0 && !o.Result.Over() {
		t.Say("nothing")
	}
	t.Result(o.Result)
	return t.Account
}

// events tells all but the result.
func (o *Outcome) events() *story.Teller {
	t := &story.Teller{Roster: o.Next.roster().Members()}
	for _, back := range o.Returned {
		t.Say("returns", story.Who{ID: back.Who})
		t.Status(story.Who{ID: back.Who}, back.Status)
	}
	for i, used := range o.Effects {
		if used.By != nil && (i == 0 || !used.sameUser(o.Effects[i-1])) {
			t.Say("uses", story.Who{ID: *used.By}, used.Impact.Effect.Name)
			t.Fatigue(story.Who{ID: *used.By}, used.Fatigue)
		}
		t.Impact(used.Impact)
	}
	for _, b := range o.Blows {
		b.tell(t, story.Who{ID: b.On})
	}
	for _, id := range o.Lapsed {
		t.SayAs("lapsed", "why", story.Who{ID: id}, o.whyLapsed(id))
	}
	morale := slices.IndexFunc(o.Saves, func(s Save) bool { return s.For == forMorale })
	if morale < 0 {
		morale = len(o.Saves)
	}
	for _, s := range o.Saves[:morale] {
		s.tell(t)
	}
	t.Impact(o.Aged...)
	for _, s := range o.Saves[morale:] {
		s.tell(t)
	}
	return t
}

// whyLapsed says what overtook the order of a fighter. If they still stand, their target does not.
func (o *Outcome) whyLapsed(id int) ruleset.Event {
	at := o.Next.roster().Index(id)
	if at >= 0 && o.Next.Combatants[at].Fighter.up() {
		return ruleset.Phrase("the target is out of the fight")
	}
	return ruleset.Phrase("they are out of the fight")
}

func (u Used) sameUser(other Used) bool { return other.By != nil && *u.By == *other.By }

// Account tells the attack in plain English.
func (o AttackOutcome) Account() ruleset.Account {
	var t story.Teller
	o.Blow.tell(&t, story.Who{ID: o.Target.ID, Name: o.Target.Name})
	return t.Account
}

func (b Blow) tell(t *story.Teller, target story.Who) {
	for _, id := range b.Harmless {
		t.Say("harmless", story.Who{ID: id}, target)
	}
	if b.Roll.Roll.Value == 0 {
		return
	}
	for _, roll := range b.Others {
		roll.tell(t, target)
	}
	b.Roll.tell(t, target)
	var sum fight.Phrases
	sum.When(len(b.Others) > 0, "the highest roll, ")
	sum.Count("{roll}", b.Roll.Roll.Value)
	sum.When(b.Modifier != 0, " {modifier}", fmt.Sprintf("%+d", b.Modifier))
	sum.Count(" - {armor} Armor", b.Armor)
	fight.TellDamage(t, b.Roll.By, target, b.Harm.Damage, sum)
	t.Number("roll", b.Roll.Roll.Value)
	t.Number("armor", b.Armor)
	if b.SlotsFull && b.Harm.Damage > 0 {
		t.Say("direct_slots_full", target)
	}
	t.Harm(target, b.Harm)
}

func (r Roll) tell(t *story.Teller, target story.Who) {
	thrown := fight.Thrown(r.Roll)
	if r.Power != ruleset.Normal {
		thrown.When(true, "; {power}", fight.Title(r.Power))
	}
	t.Say("attack_roll", story.Who{ID: r.By, Name: r.Name}, target, fight.Named(r.Weapon, "a blow"), r.Roll.Value, ruleset.Account(thrown))
	t.Concerns("attacker", r.By)
}

func (s Save) tell(t *story.Teller) {
	who := story.Who{ID: s.Who}
	t.Save(who, s.For, s.Roll)
	if s.For == forOpening && !s.Roll.Passed {
		t.Say("late", who)
	}
	if s.Flees {
		t.Status(who, ruleset.Fled)
	}
}
