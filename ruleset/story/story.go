// Package story is what the author of a game needs to tell its rounds: a [Teller], whose
// events name fighters by id. A match needs those ids to keep a hidden foe's numbers from
// the players. An event with any other value is left out of their view, unless it is [Teller.Public].
//
// Riposte's own games tell their rounds with it.
package story

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Who names a fighter, in an outcome or to a [Teller]. The Name is used if the Teller's roster lacks them.
type Who struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
}

// String returns the name to use in an account.
func (w Who) String() string { return ruleset.Character{Name: w.Name}.Called(w.ID) }

// A Teller writes an account. The zero value is ready.
type Teller struct {
	Roster  []ruleset.Member // it calls these by [ruleset.Names]; set it before the first event
	Account ruleset.Account

	names map[int]string
}

func (t *Teller) name(who Who) string {
	if t.names == nil {
		t.names = ruleset.Names(t.Roster)
	}
	return cmp.Or(t.names[who.ID], who.String())
}

// named turns each Who among some values into what an account takes for a name and an id.
func (t *Teller) named(values []any) []any {
	values = slices.Clone(values)
	for i, value := range values {
		who, isWho := value.(Who)
		if isWho {
			values[i] = ruleset.Member{ID: who.ID, Character: ruleset.Character{Name: t.name(who)}}
		}
	}
	return values
}

// Add appends an event, as [ruleset.Account.Add] does. A value that is a [Who] becomes that
// fighter's name, and the event gets their id.
func (t *Teller) Add(kind, template string, values ...any) {
	t.Account.Add(kind, template, t.named(values)...)
}

// Public sets the last event's template for a viewer from whom one of its fighters is hidden.
// It names only the values that they may see. "{text}" shows them all of the event.
func (t *Teller) Public(template string) { t.last().Public = template }

// About appends events that are all about one fighter. It passes their name to tell, which
// may be a method such as [ruleset.Impact.Account].
func (t *Teller) About(who Who, tell func(name string) ruleset.Account) {
	for _, e := range tell(t.name(who)) {
		e.IDs = map[string]int{"name": who.ID}
		t.Account = append(t.Account, e)
	}
}

// Harm tells the harm that a blow did to a fighter, and all that followed it.
func (t *Teller) Harm(who Who, h ruleset.Harm) {
	back := h.Back
	h.Back = nil
	t.About(who, h.Account)
	t.Impact(back...)
}

// Impact tells what effects did, or how conditions aged.
func (t *Teller) Impact(impacts ...ruleset.Impact) {
	for _, m := range impacts {
		t.About(Who{m.On, m.Name}, m.Account)
	}
}

// Say is [Teller.Add] for a kind whose templates are in [ruleset.English].
func (t *Teller) Say(kind string, values ...any) { t.Account.Say(kind, t.named(values)...) }

// SayAs is [Teller.Say] with another template of the kind, whose key is the kind, a full stop and the variant.
func (t *Teller) SayAs(kind, variant string, values ...any) {
	t.Say(kind+"."+variant, values...)
	t.last().Key = t.last().Kind
	t.last().Kind = kind
}

// Fatigue tells that a fighter takes so much, unless it is none.
func (t *Teller) Fatigue(who Who, n int) {
	if n > 0 {
		t.Impact(ruleset.Impact{On: who.ID, Name: who.Name, Fatigue: n})
	}
}

// Concerns gives the last event the id of a fighter whom it does not name.
func (t *Teller) Concerns(key string, id int) { set(&t.last().IDs, key, id) }

// Number gives the last event a number that its text does not have by itself.
func (t *Teller) Number(key string, n int) { set(&t.last().Numbers, key, n) }

func (t *Teller) last() *ruleset.Event {
	if len(t.Account) == 0 {
		return new(ruleset.Event)
	}
	return &t.Account[len(t.Account)-1]
}

func set(table *map[string]int, key string, n int) {
	if *table == nil {
		*table = map[string]int{}
	}
	(*table)[key] = n
}

// Save tells a save, if it was rolled.
func (t *Teller) Save(who Who, what string, s dice.SaveRoll) {
	t.About(who, func(name string) (a ruleset.Account) {
		a.Save(name, what, s)
		return a
	})
}

// Status tells of a fighter who has left the fight.
func (t *Teller) Status(who Who, s ruleset.Status) {
	if s != ruleset.Up {
		t.Say(s.String(), who)
	}
}

// Result tells how a fight has ended, if it has. Pass what to call its two sides: each a [Who], a
// string or a phrase. Without them they are the first side and the second.
func (t *Teller) Result(r ruleset.Result, sides ...any) {
	if len(sides) != 2 {
		sides = []any{ruleset.Phrase("The first side"), ruleset.Phrase("The second side")}
	}
	for _, e := range r.Account("", "") {
		side := r.By
		if e.Kind == "winner" {
			side = r.Winner
		}
		t.Say(e.Kind, sides[max(0, min(1, side.Seat()))])
	}
}
