package combat

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Account tells the turn in plain English.
func (o Outcome) Account() ruleset.Account {
	t := o.events()
	if len(t.Account) == 0 && !o.Result.Over() {
		t.Add("nothing", "Nothing happens.")
	}
	t.SidesResult(o.Result)
	return t.Account
}

// events tells all but the result.
func (o *Outcome) events() *fight.Teller {
	t := fight.NewTeller(o.Next.roster())
	for _, back := range o.Returned {
		t.Returns(fight.Who{ID: back.Who}, back.Status)
	}
	for i, used := range o.Effects {
		if used.By != nil && (i == 0 || !used.sameUser(o.Effects[i-1])) {
			t.Uses(fight.Who{ID: *used.By}, used.Impact.Effect)
		}
		t.Impact(used.Impact)
	}
	for _, b := range o.Blows {
		b.tell(t, fight.Who{ID: b.On})
	}
	for _, id := range o.Lapsed {
		t.Add("lapsed", "{name}'s action is overtaken, and lapses.", fight.Who{ID: id})
	}
	for _, s := range o.Saves {
		s.tell(t)
	}
	return t
}

func (u Used) sameUser(other Used) bool { return other.By != nil && *u.By == *other.By }

// Account tells the attack in plain English.
func (o AttackOutcome) Account() ruleset.Account {
	var t fight.Teller
	o.Blow.tell(&t, fight.Who{ID: o.Target.ID, Name: o.Target.Name})
	return t.Account
}

func (b Blow) tell(t *fight.Teller, target fight.Who) {
	for _, roll := range b.Others {
		roll.tell(t, target)
	}
	b.Roll.tell(t, target)
	sum := fmt.Sprint(b.Roll.Roll.Value)
	if b.Modifier != 0 {
		sum += fmt.Sprintf(" %+d", b.Modifier)
	}
	if b.Armor > 0 {
		sum += fmt.Sprintf(" - %d Armor", b.Armor)
	}
	if len(b.Others) > 0 {
		sum = "the highest roll, " + sum
	}
	t.Damage(target, b.Harm.Damage, sum, b.Modifier != 0 || b.Armor > 0 || len(b.Others) > 0)
	t.Concerns("attacker", b.Roll.By)
	t.Number("roll", b.Roll.Roll.Value)
	t.Number("armor", b.Armor)
	t.Harm(target, b.Harm)
}

func (r Roll) tell(t *fight.Teller, target fight.Who) {
	thrown := r.Roll.String()
	if r.Power != ruleset.Normal {
		thrown += "; " + fight.Title(r.Power)
	}
	t.Add("attack_roll", "{name} attacks {target} with {weapon}, and rolls {roll} ({dice}).",
		fight.Who{ID: r.By, Name: r.Name}, target, cmp.Or(r.Weapon, "a blow"), r.Roll.Value, thrown)
	t.AllPublic()
}

func (s Save) tell(t *fight.Teller) {
	who := fight.Who{ID: s.Who}
	t.Save(who, s.For.String(), s.Roll)
	if s.For == ForOpening && !s.Roll.Passed {
		t.Add("late", "{name} is slow, and misses their side's first turn.", who)
	}
	if s.Flees {
		t.Status(who, ruleset.Fled)
	}
}
