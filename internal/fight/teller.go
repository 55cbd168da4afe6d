package fight

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Who names a fighter to a Teller. The Name is used if the Teller has no roster.
type Who struct {
	ID   int
	Name string
}

// A Teller writes an account whose events identify the fighters whom they name.
// The zero value is ready.
type Teller struct {
	Account ruleset.Account
	names   map[int]string
}

// NewTeller returns a Teller that tells apart the members who share a name.
func NewTeller(roster []ruleset.Member) *Teller { return &Teller{names: ruleset.Names(roster)} }

// Name returns what the account calls a fighter.
func (t *Teller) Name(who Who) string {
	name, ok := t.names[who.ID]
	if ok {
		return name
	}
	return ruleset.Character{Name: who.Name}.Called(who.ID)
}

// Add is ruleset.Account.Add. A value that is a Who becomes a name and an id.
func (t *Teller) Add(kind, template string, values ...any) {
	var ids map[string]int
	rest := template
	for i, v := range values {
		var key string
		_, rest, _ = strings.Cut(rest, "{")
		key, rest, _ = strings.Cut(rest, "}")
		who, ok := v.(Who)
		if !ok {
			continue
		}
		if ids == nil {
			ids = map[string]int{}
		}
		ids[key] = who.ID
		values[i] = t.Name(who)
	}
	t.Account.Add(kind, template, values...)
	t.last().IDs = ids
}

func (t *Teller) last() *ruleset.Event { return &t.Account[len(t.Account)-1] }

// Concerns gives the last event the id of a fighter whom it does not name.
func (t *Teller) Concerns(key string, id int) { set(&t.last().IDs, key, id) }

// Number gives the last event a number that its text does not have by itself.
func (t *Teller) Number(key string, n int) { set(&t.last().Numbers, key, n) }

func set(table *map[string]int, key string, n int) {
	if *table == nil {
		*table = map[string]int{}
	}
	(*table)[key] = n
}

// Public sets the last event's wording for those who must not learn a score.
func (t *Teller) Public(template string) { t.last().Public = template }

// AllPublic marks the last event as giving no score away, though it has numbers.
func (t *Teller) AllPublic() { t.Public("{text}") }

// About appends events that are all about one fighter.
func (t *Teller) About(who Who, events ruleset.Account) {
	for _, e := range events {
		t.Account = append(t.Account, e)
		t.Concerns("name", who.ID)
	}
}

// Save tells a save, if it was rolled.
func (t *Teller) Save(who Who, what string, s dice.SaveRoll) {
	var a ruleset.Account
	a.Save(t.Name(who), what, s)
	t.About(who, a)
}

// Status tells of a fighter who has left the fight.
func (t *Teller) Status(who Who, s ruleset.Status) {
	var a ruleset.Account
	a.Status(t.Name(who), s)
	t.About(who, a)
}

// Harm tells the harm done to a fighter.
func (t *Teller) Harm(who Who, h ruleset.Harm) { t.About(who, h.Account(t.Name(who))) }

// Damage tells the damage that a blow does, and if it took working out, its sum.
func (t *Teller) Damage(who Who, damage int, sum string, worked bool) {
	const plain = "{name} takes {damage} damage."
	if worked {
		t.Add("damage_sum", "{name} takes {damage} damage ({sum}).", who, damage, sum)
	} else {
		t.Add("damage", plain, who, damage)
	}
	t.Public(plain)
}

// Impact tells what an effect did.
func (t *Teller) Impact(m ruleset.Impact) {
	who := Who{m.On, m.Name}
	t.About(who, m.Account(t.Name(who)))
}

// Uses tells that a fighter's action is an effect.
func (t *Teller) Uses(who Who, e ruleset.Effect) {
	t.Add("uses", "{name} uses {effect}.", who, e.Name)
	t.AllPublic()
}

// Returns tells how a duelist comes back to a larger fight.
func (t *Teller) Returns(who Who, s ruleset.Status) {
	t.Add("returns", "{name}'s duel is over.", who)
	t.Status(who, s)
}

// PairResult tells the result of a fight between the fighters with ids 0 and 1.
func (t *Teller) PairResult(r ruleset.Result) { t.ResultBetween(r, Who{ID: 0}, Who{ID: 1}) }

// ResultBetween tells the result of a fight between two.
func (t *Teller) ResultBetween(r ruleset.Result, first, second Who) {
	ids := map[dice.Side]int{dice.First: first.ID, dice.Second: second.ID}
	for _, e := range r.Account(t.Name(first), t.Name(second)) {
		t.Account = append(t.Account, e)
		switch {
		case e.Kind == "winner":
			t.Concerns("name", ids[r.Winner])
		case e.Values != nil:
			t.Concerns("name", ids[r.By])
		}
	}
}

// SidesResult tells the result of a fight between sides.
func (t *Teller) SidesResult(r ruleset.Result) {
	t.Account = append(t.Account, r.Account("The first side", "The second side")...)
}

// Title turns a word such as "fight_back" into "Fight back".
func Title(v any) string {
	word := strings.ReplaceAll(fmt.Sprint(v), "_", " ")
	return strings.ToUpper(word[:1]) + word[1:]
}

// Option describes a choice that has no target. A non-nil why forbids it.
func Option(choice any, action, help string, why error) ruleset.Option {
	action = ruleset.Printable(action)
	o := ruleset.Option{Text: fmt.Sprint(choice), Value: choice, Action: action, Label: action, Help: help}
	if why != nil {
		o.Why = ruleset.Printable(reason(why))
	}
	return o
}

// reason words an error for a player: without the name of its kind, or quotes around names.
func reason(err error) string {
	text := err.Error()
	if kind := errors.Unwrap(err); kind != nil {
		text = strings.TrimPrefix(text, kind.Error()+": ")
	}
	return strings.ReplaceAll(text, `"`, "")
}

// Aim gives an option its target.
func Aim(o ruleset.Option, id int, name string) ruleset.Option {
	o.Target = &id
	o.Label = o.Action + ": " + name
	return o
}

// Tags returns ids as text such as " #2 #5".
func Tags(ids []int) string {
	var text strings.Builder
	for _, id := range ids {
		text.WriteString(" #" + strconv.Itoa(id))
	}
	return text.String()
}
