package fight

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// TellDamage tells the damage that a blow does, and its sum if that has more than one term.
func TellDamage(t *story.Teller, by int, on story.Who, damage int, sum Phrases) {
	if len(sum) > 1 {
		t.Say("damage_sum", on, damage, ruleset.Account(sum))
	} else {
		t.Say("damage", on, damage)
	}
	t.Concerns("attacker", by)
}

// TellPair tells the result of a fight between the two of a Teller's roster.
func TellPair(t *story.Teller, r ruleset.Result) {
	t.Result(r, story.Who{ID: t.Roster[0].ID}, story.Who{ID: t.Roster[1].ID})
}

// Hits appends the harm of a blow, and of what followed it, unless it did none.
func Hits(hits []ruleset.Hit, by, on int, h ruleset.Harm) []ruleset.Hit {
	if h.Damage > 0 || h.HPLost > 0 { // a blow that gear was sacrificed to still takes HP
		hits = append(hits, ruleset.Hit{By: by, On: on, Harm: h})
	}
	return HitsOf(hits, &by, slices.Concat(h.After, h.Back)...)
}

// HitsOf appends the harm that some effects did. With a nil by, it is their targets' own doing.
func HitsOf(hits []ruleset.Hit, by *int, impacts ...ruleset.Impact) []ruleset.Hit {
	for _, m := range impacts {
		hits = Hits(hits, *cmp.Or(by, &m.On), m.On, m.Harm)
	}
	return hits
}

// Sentence returns one event whose template is in ruleset.English, such as a prompt.
func Sentence(key string, values ...any) ruleset.Event {
	var a ruleset.Account
	a.Say(key, values...)
	return a[0]
}

// Phrases is the parts of one value of an event.
type Phrases ruleset.Account

// Thrown returns the phrase for some dice as they fell, to which causes can be added.
func Thrown(r dice.Roll) Phrases { return Phrases{ruleset.Phrase("{dice}", r)} }

// When adds a phrase if it holds.
func (p *Phrases) When(holds bool, template string, values ...any) {
	if holds {
		*p = append(*p, ruleset.Phrase(template, values...))
	}
}

// Count adds a phrase with a number in it, unless that is 0.
func (p *Phrases) Count(template string, n int) { p.When(n != 0, template, n) }

// Title turns a word such as "fight_back" into the phrase "Fight back".
func Title(v any) ruleset.Event {
	word := strings.ReplaceAll(fmt.Sprint(v), "_", " ")
	return ruleset.Phrase(strings.ToUpper(word[:1]) + word[1:])
}

// Named returns a name as a value for an event, or a phrase in its place if it is empty.
func Named(name, otherwise string) any {
	if name == "" {
		return ruleset.Phrase(otherwise)
	}
	return name
}
