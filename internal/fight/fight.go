// Package fight has the rules, checks and wording that the rulesets share but that
// their users have no need of.
package fight

import (
	"fmt"
	"iter"
	"math"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// ErrNoAsk is the error of a round that has a question, and no one to put it to.
var ErrNoAsk = fmt.Errorf("%w: a decision is needed, and Ask is nil", ruleset.ErrChoice)

// Seat returns an error unless seat is 0 or 1.
func Seat(seat int) error {
	if seat != 0 && seat != 1 {
		return fmt.Errorf("%w: seat %d", ruleset.ErrFighter, seat)
	}
	return nil
}

// Going returns an error if the fight is over.
func Going(r ruleset.Result) error {
	switch r.Ending {
	case ruleset.Ongoing:
		return nil
	case ruleset.Defeat: // which is a victory for the other side
		return ruleset.ErrOver
	}
	return fmt.Errorf("%w: %v", ruleset.ErrOver, r.Ending)
}

// Judge returns the result that follows from how two characters stand.
func Judge(a, b *ruleset.Character) ruleset.Result {
	var up Standing
	up.Count(dice.First, a, false)
	up.Count(dice.Second, b, false)
	return up.Result()
}

// Declared reports whether a fight has an ending that does not follow from its characters, such as a yield.
func Declared(r ruleset.Result) bool {
	return r.Over() && r.Ending != ruleset.Defeat && r.Ending != ruleset.Stalemate
}

// Rejudge is Judge after the referee's change. A declared ending stands.
func Rejudge(was ruleset.Result, a, b *ruleset.Character) ruleset.Result {
	if Declared(was) {
		return was
	}
	return Judge(a, b)
}

// PairIDs returns the ids of two fighters: their own if those differ, and otherwise their seats.
func PairIDs(a, b int) [2]int {
	if a == b {
		return [2]int{0, 1}
	}
	return [2]int{a, b}
}

// Pair returns the roster of a fight between two.
func Pair(ids [2]int, a, b *ruleset.Fighter) []ruleset.Member {
	return []ruleset.Member{
		{ID: ids[0], Side: dice.First, Character: a.Character, Merciful: a.Merciful},
		{ID: ids[1], Side: dice.Second, Character: b.Character, Merciful: b.Merciful},
	}
}

// Simplify takes from two characters what cannot bear on the rest of their fight, and would
// multiply a solver's states: their Scars, and being Deprived if neither has a way to heal.
func Simplify(a, b *ruleset.Character, mayHeal bool) {
	mayHeal = mayHeal || heals(a) || heals(b)
	for _, c := range [...]*ruleset.Character{a, b} {
		c.Scars = ruleset.List[ruleset.Scar]{}
		c.Deprived = c.Deprived && mayHeal
	}
}

func heals(c *ruleset.Character) bool {
	for s := range c.Specials.All() {
		if effectHeals(&s.Effect) {
			return true
		}
	}
	return conditionsHeal(c.Conditions)
}

func effectHeals(e *ruleset.Effect) bool { return e.Kind == ruleset.Heals || conditionsHeal(e.Gives) }

func conditionsHeal(conditions ruleset.List[ruleset.Condition]) bool {
	for d := range conditions.All() {
		if effectHeals(&d.Each) || effectHeals(&d.Then) {
			return true
		}
	}
	return false
}

// Sides yields the fighters of two sides with their ids: their own, or their positions if none has
// an id.
func Sides[F any](first, second []F, id func(*F) *int) iter.Seq2[dice.Side, F] {
	all := slices.Concat(first, second)
	hasIDs := slices.ContainsFunc(all, func(f F) bool { return *id(&f) != 0 })
	return func(yield func(dice.Side, F) bool) {
		for i, f := range all {
			side := dice.First
			if i >= len(first) {
				side = dice.Second
			}
			if !hasIDs {
				*id(&f) = i
			}
			if !yield(side, f) {
				return
			}
		}
	}
}

// Product multiplies counts, stopping short of overflow on any platform.
func Product(counts ...int) int {
	product := int64(1)
	for _, n := range counts {
		product = min(product*int64(min(max(n, 1), math.MaxInt32)), math.MaxInt32)
	}
	return int(product)
}

// Index returns the positions of the members' ids, as Positions.Add checks them.
func Index(roster []ruleset.Member) (Positions, error) {
	var p Positions
	for i := range roster {
		if err := p.Add(roster[i].ID, roster[i].Side); err != nil {
			return p, err
		}
	}
	return p, nil
}

// Unknown returns the error for an id that no fighter has.
func Unknown(id int) error { return fmt.Errorf("%w: id %d", ruleset.ErrFighter, id) }

// Is reports whether v is a T or a pointer to one, and not a type that embeds it.
func Is[T any](v any) bool {
	_, value := v.(T)
	_, pointer := v.(*T)
	return value || pointer
}

// Bonus returns an error unless n is from 0 to ruleset.MaxScore.
func Bonus(what string, n int) error {
	switch {
	case n < 0:
		return fmt.Errorf("%s is negative", what)
	case n > ruleset.MaxScore:
		return fmt.Errorf("%s is %w of %d", what, ruleset.ErrLimit, ruleset.MaxScore)
	}
	return nil
}

// Targets returns all whom an attack names, with the first target in front.
func Targets(first int, all ruleset.List[int]) []int {
	targets := []int{first}
	for id := range all.All() {
		if id != first {
			targets = append(targets, id)
		}
	}
	return targets
}

// UpgradeTargets reads the targets of a choice as formats 1 to 3 stored them.
func UpgradeTargets(o *strict.Object) {
	var first int
	var others []int
	if o.Take("on", &others) {
		o.Set("targets", others)
	}
	if o.Take("others", &others) {
		o.Take("target", &first)
		o.Set("target", first)
		o.Set("targets", append([]int{first}, others...))
	}
}

// Distinct returns an error if a target is named twice.
func Distinct(targets []int) error {
	seen := make(map[int]bool, len(targets))
	for _, id := range targets {
		if seen[id] {
			return fmt.Errorf("%w: target %d", ruleset.ErrDuplicate, id)
		}
		seen[id] = true
	}
	return nil
}

// ReadKit reads the part of a sheet of format 3 that only package bdp can. It is nil in a program
// without that package.
var ReadKit func(data []byte, f *ruleset.Fighter) error

// Blast returns an error unless the targets of an attack, if it has several, are distinct and include the first.
func Blast(first int, all ruleset.List[int]) error {
	if all.IsZero() {
		return nil
	}
	targets := slices.Collect(all.All())
	if !slices.Contains(targets, first) {
		return fmt.Errorf("%w: the Target, %d, must be one of the Targets", ruleset.ErrChoice, first)
	}
	return Distinct(targets)
}
