package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
)

// String returns the special as [ParseSpecial] reads it. The few things that have no phrase,
// such as an amount that keeps its highest die, are written in words that it refuses, and so are never lost in silence.
func (s Special) String() string {
	var phrases words
	phrases.add(s.When != "", string(s.When))
	switch {
	case s.UpTo > 0 && s.Whom == oneAlly:
		phrases.add(true, fmt.Sprint(s.UpTo, " allies"))
	case s.UpTo > 0:
		phrases.add(true, fmt.Sprint(s.UpTo, " foes"))
	default:
		phrases.add(s.Whom != "" || s.When == Action, cmp.Or(s.Whom, "one foe"))
	}
	phrases.add(s.Uses.Max > 0, writeUses(s.Uses, s.Per))
	phrases.add(s.Fatigue == 1, "costs Fatigue")
	phrases.add(s.Fatigue > 1, fmt.Sprint("costs ", s.Fatigue, " Fatigue"))
	phrases.add(s.Cost != Effect{}, "costs "+strings.TrimSuffix(s.Cost.amount(), " loss"))
	phrases = append(phrases, s.Effect.phrases()...)
	phrases.add(s.Passing, passing)
	return strings.TrimSpace(s.Effect.Name + ": " + strings.Join(phrases, ", "))
}

// String returns the name, what the condition does and when it ends, as [ParseSpecial] reads it.
func (d Condition) String() string {
	return Special{Effect: Effect{Name: d.Name, Gives: ListOf(d)}, Passing: len(d.endings()) == 0}.String()
}

type words []string

func (w *words) add(holds bool, phrase string) {
	if holds {
		*w = append(*w, phrase)
	}
}

func (e *Effect) phrases() (phrases words) {
	phrases.add(e.Save != 0, e.Save.String()+" save")
	phrases.add(e.Difficulty > 0, fmt.Sprint("difficulty ", e.Difficulty))
	phrases.add(e.Kind != Tells, e.amount())
	for d := range e.Gives.All() {
		phrases = slices.Concat(phrases, d.deeds(), d.endings())
	}
	return phrases
}

func (e *Effect) amount() string {
	amount := dice.Notation{Dice: e.Dice, Modifier: e.Modifier}.String()
	if e.Dice == (dice.Pool{}) {
		amount = strconv.Itoa(e.Modifier)
	}
	if e.Highest && e.Dice.Len() > 1 {
		amount = "highest of " + amount
	}
	switch e.Kind {
	case Damages:
		all := words{amount}
		all.add(e.Words != "", e.Words)
		all.add(true, "damage")
		all.add(e.IgnoresArmor, "ignores Armor")
		all.add(e.PastHP, "past HP")
		return strings.Join(all, " ")
	case Drains:
		return fmt.Sprintf("%s %v loss", amount, e.Stat)
	case Heals:
		return fmt.Sprintf("heal %s %v", amount, e.Stat)
	case Cures:
		return "cures " + e.Cured
	case ShakesOff:
		return "a pass ends " + e.Cured
	case Fells:
		return fates[e.Status]
	case Enhances, Impairs:
		return e.Kind.String() + " the next attack"
	}
	return e.Kind.String()
}

func (d *Condition) deeds() (phrases words) {
	for _, f := range d.deedFlags() {
		phrases.add(*f.field, f.words)
	}
	for g := range d.Guards.All() {
		phrases = append(phrases, g.phrase())
	}
	for word := range d.Immune.All() {
		phrases = append(phrases, "immune to "+word)
	}
	phrases.add(d.Rule == usedRule, fmt.Sprint(d.Count, " used"))
	phrases.add(d.Rule != usedRule && d.Rule != "", "rule "+d.Rule)
	phrases.add(d.Rule != usedRule && d.Count > 0, fmt.Sprint("count ", d.Count))
	phrases.add(d.Bonus > 0, fmt.Sprint("bonus ", d.Bonus))
	phrases.add(d.Other > 0, fmt.Sprint("other ", d.Other))
	phrases.add(d.Armor != 0, fmt.Sprintf("%+d Armor", d.Armor))
	phrases.add(d.Each != Effect{}, "each round "+strings.Join(d.Each.phrases(), " and "))
	return phrases
}

func (g Guard) phrase() string {
	result := g.Power.String()
	if g.Harmless {
		result = "harmless"
	}
	if !g.Unless.IsZero() {
		result += " unless " + strings.Join(slices.Collect(g.Unless.All()), " or ")
	}
	return strings.TrimSpace(g.Only + " attacks on it " + result)
}

func (d *Condition) endings() (phrases words) {
	for _, f := range d.endFlags() {
		phrases.add(*f.field, f.words)
	}
	phrases.add(d.UntilSave != 0 && !d.SaveIsAction, "until "+d.UntilSave.String()+" save")
	phrases.add(d.SaveIsAction, "until "+d.UntilSave.String()+" save as an action")
	phrases.add(d.Rounds == 1, "1 round")
	phrases.add(d.Rounds > 1, fmt.Sprint(d.Rounds, " rounds"))
	phrases.add(d.Then != Effect{}, "then "+strings.Join(d.Then.phrases(), ", "))
	return phrases
}
