package ruleset

import (
	"strconv"
	"strings"

	"example.com/riposte/dice"
)

// prose is the phrases of a sentence.
type prose Account

func (p *prose) add(holds bool, template string, values ...any) {
	if holds {
		*p = append(*p, Phrase(template, values...))
	}
}

// joined returns the phrases with a word between each two.
func (p prose) joined(word string) (all Account) {
	for i, phrase := range p {
		if i > 0 {
			all = append(all, Phrase(word))
		}
		all = append(all, phrase)
	}
	return all
}

// Explain tells a player what the special does: "Every foe makes a WIL save, or loses their next turn."
// [Language.Tell] words it in another language.
func (s Special) Explain() Event {
	e := &s.Effect
	for d := range e.Gives.All() {
		if s.When == "" {
			d.Nature = s.isNature(d)
			return d.Explain()
		}
	}
	var p prose
	p.add(s.When == OnHit, "After a hit: ")
	p.add(s.When == OnWound, "After a blow that takes STR: ")
	p.add(s.When == OnCritical, "After Critical Damage: ")
	p.add(s.When == WhenHit, "When hit in melee: ")
	p.add(s.When == OnDeath, "On dying: ")
	switch {
	case e.onlyTold():
		p.add(true, "The referee says what happens.")
	case e.Kind == ShakesOff:
		p.add(true, "A {ability} save ends {condition}.", e.Save, e.Cured)
	case e.Save != 0:
		p.add(true, "{who} makes a {ability} save, or {does}.", s.subject(), e.Save, e.doings().joined(" and "))
	default:
		p.add(true, "{who} {does}.", s.subject(), e.doings().joined(" and "))
	}
	p.add(e.Difficulty > 0, " A save of {difficulty} or less fails too.", e.Difficulty)
	p.add(s.Uses.Max > 0, " Uses left: {now} of {max}.", s.Uses.Now, s.Uses.Max)
	p.add(s.Per == PerFight, " They come back with the next fight.")
	p.add(s.Per == PerDay, " They come back with a night's rest.")
	p.add(s.Fatigue > 0, " It costs {fatigue} Fatigue.", s.Fatigue)
	p.add(s.Cost != Effect{}, " The user {does}.", s.Cost.doings().joined(" and "))
	return Phrase("{words}", Account(p))
}

func (s *Special) subject() Event {
	switch {
	case s.Whom == self:
		return Phrase("The user")
	case s.UpTo > 0 && s.Whom == oneAlly:
		return Phrase("Each of up to {count} allies", s.UpTo)
	case s.UpTo > 0:
		return Phrase("Each of up to {count} foes", s.UpTo)
	case s.Whom == oneAlly:
		return Phrase("One ally")
	case s.Whom == allAllies:
		return Phrase("Every ally")
	case s.Whom == allFoes:
		return Phrase("Every foe")
	case s.When == Action:
		return Phrase("One foe")
	case s.answers():
		return Phrase("The attacker")
	}
	return Phrase("The victim")
}

// doings lists what the target of an effect does or suffers.
func (e *Effect) doings() (p prose) {
	amount := dice.Notation{Dice: e.Dice, Modifier: e.Modifier}.String()
	if e.Dice.Len() == 0 {
		amount = strconv.Itoa(e.Modifier)
	}
	if e.Kind == Damages {
		damage := prose{Phrase("takes {amount} damage", strings.TrimSpace(amount+" "+e.Words))}
		damage.add(e.IgnoresArmor, " that ignores Armor")
		damage.add(e.PastHP, " straight to STR")
		p.add(true, "{words}", Account(damage))
	}
	p.add(e.Kind == Drains, "loses {amount} {score}", amount, e.Stat)
	p.add(e.Kind == Heals, "regains {amount} {score}", amount, e.Stat)
	p.add(e.Kind == Aids, "is saved from dying")
	p.add(e.Kind == Enhances, "has their next attack Enhanced")
	p.add(e.Kind == Impairs, "has their next attack Impaired")
	p.add(e.Kind == Cures, "is rid of {condition}", e.Cured)
	p.add(e.Status == Dead, "dies")
	p.add(e.Status == Fled, "flees")
	p.add(e.Status == KnockedOut, "is knocked out")
	p.add(e.Status == Paralysed, "is paralysed")
	for d := range e.Gives.All() {
		p = append(p, d.lasting())
	}
	return p
}

// Explain tells a player what the condition does and how long is left, as in
// "This fighter cannot act for 2 rounds." [Language.Tell] words it in another language.
func (d Condition) Explain() Event { return Phrase("This fighter {does}.", d.lasting()) }

// ruled words the conditions that Block, Dodge, Parry has rules for.
var ruled = map[string]func(*Condition) Event{
	"Bleeding": func(d *Condition) Event { return Phrase("loses {count}d4 STR when their turn starts", d.Count) },
	"Shocked":  func(*Condition) Event { return Phrase("loses their next turn") },
	"Reeling":  func(*Condition) Event { return Phrase("fails their next DEX save, until the end of the next round") },
	"Tripped":  func(*Condition) Event { return Phrase("is open to an Enhanced attack, once") },
	"Disarmed": func(*Condition) Event { return Phrase("fights with a d4 until they pick their weapon up") },
	"Unloaded": func(*Condition) Event { return Phrase("must take a turn to load before the next shot") },
	"Drawn":    func(*Condition) Event { return Phrase("has drawn their bow for the next shot") },
	"Pinned":   func(*Condition) Event { return Phrase("cannot move in their next turn") },
	"Invoking": func(*Condition) Event { return Phrase("has no reaction in this round") },
	"Used":     func(d *Condition) Event { return Phrase("has spent {count} of its uses", d.Count) },
}

// lasting words what the bearer does or suffers, and until when.
func (d *Condition) lasting() Event {
	if *d == (Condition{Name: d.Name, Idle: true, Rounds: 1, Due: d.Due}) {
		return Phrase("loses their next turn")
	}
	if ruled[d.Rule] != nil {
		return ruled[d.Rule](d)
	}
	var ends prose
	ends.add(d.Rounds == 1, " for 1 round")
	ends.add(d.Rounds > 1, " for {rounds} rounds", d.Rounds)
	ends.add(d.UntilSave != 0 && !d.SaveIsAction, " until they pass a {ability} save", d.UntilSave)
	ends.add(d.UntilSave != 0 && d.SaveIsAction, " until they spend an action and pass a {ability} save", d.UntilSave)
	ends.add(d.UntilFall, " until whoever gave it falls")
	ends.add(d.UntilHurt, " until hurt")
	ends.add(d.UntilRested, " until a night's rest")
	ends.add(d.UntilCured, " until cured")
	ends.add(ends == nil && !d.Nature, " until the fight ends")
	words := prose(append(d.doings().joined(" and "), ends.joined(", or")...))
	words.add(d.Then.doings() != nil, ", and then {does}", d.Then.doings().joined(" and "))
	return Phrase("{words}", Account(words))
}

func (d *Condition) doings() (p prose) {
	p.add(d.Idle || d.Helpless, "cannot act")
	p.add(d.Helpless, "is open to Enhanced attacks")
	p.add(d.Impaired, "makes Impaired attacks")
	p.add(d.Enhanced, "makes Enhanced attacks")
	for g := range d.Guards.All() {
		p.add(g.Harmless, "is not harmed by {attacks}", g.attacks())
		p.add(g.Power == Impaired, "takes Impaired damage from {attacks}", g.attacks())
		p.add(g.Power == Enhanced, "takes Enhanced damage from {attacks}", g.attacks())
	}
	p.add(d.Armor > 0, "has {armor} more Armor", d.Armor)
	p.add(d.Armor < 0, "has {armor} less Armor", -d.Armor)
	p.add(d.NoHP, "takes damage straight to STR")
	p.add(d.FightsOn, "makes no Critical Damage save")
	p.add(d.Deprived, "cannot be healed")
	p.add(d.Each.doings() != nil, "{does} each round", d.Each.doings().joined(" and "))
	for word := range d.Immune.All() {
		p.add(true, "is immune to {word}", word)
	}
	p.add(p == nil, "has {condition}", d.Name)
	p.add(d.Count > 1, "has {count} of it left", d.Count)
	p.add(d.Bonus > 0, "gains {bonus} by it", d.Bonus)
	return p
}

func (g Guard) attacks() Account {
	var p, unless prose
	p.add(g.Only == "", "attacks")
	p.add(g.Only != "", "{kind} attacks", g.Only)
	for word := range g.Unless.All() {
		unless.add(true, "{words}", word)
	}
	p.add(unless != nil, " that are not {kinds}", unless.joined(" or "))
	return Account(p)
}
