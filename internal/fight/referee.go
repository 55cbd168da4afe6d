package fight

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Reachable returns an error if an effect cannot be declared on c.
func Reachable(c *ruleset.Character, aside bool) error {
	if Gone(c.Status) {
		return c.CanAct()
	}
	return Present(c, aside)
}

// Present returns an error if c has stepped aside.
func Present(c *ruleset.Character, aside bool) error {
	if aside {
		return fmt.Errorf("%q has %w", c.Name, ruleset.ErrAside)
	}
	return nil
}

// A Place is a combatant in a fight between sides, as the rules that all such fights share see
// one. It points into the fight.
type Place struct {
	ID               int
	Side             dice.Side
	Character        *ruleset.Character
	Aside            *bool
	Beaten           *bool // nil in a game with no morale
	Leader, Fearless bool
}

// A Field is the places of a fight that has been checked.
type Field []Place

// Find returns the position of an id.
func (f Field) Find(id int) (int, error) {
	at := slices.IndexFunc(f, func(p Place) bool { return p.ID == id })
	if at < 0 {
		return 0, Unknown(id)
	}
	return at, nil
}

// Correct replaces the character who has an id.
func (f Field) Correct(id int, c ruleset.Character) error {
	at, err := f.Find(id)
	if err == nil {
		*f[at].Character = c
	}
	return err
}

// Affect checks an effect and all of its targets, and then calls apply with the position of each.
func (f Field) Affect(e ruleset.Effect, targets []int, apply func(at int) error) error {
	if err := Aims(e, targets); err != nil {
		return err
	}
	positions := make([]int, len(targets))
	for i, id := range targets {
		at, err := f.Find(id)
		if err != nil {
			return err
		}
		if err := Reachable(f[at].Character, *f[at].Aside); err != nil {
			return err
		}
		positions[i] = at
	}
	for _, at := range positions {
		if err := apply(at); err != nil {
			return err
		}
	}
	return nil
}

func (f Field) enemies(ids [2]int) (pair [2]Place, err error) {
	for seat, id := range ids {
		at, err := f.Find(id)
		if err != nil {
			return pair, err
		}
		pair[seat] = f[at]
	}
	if pair[0].Side == pair[1].Side {
		return pair, fmt.Errorf("%w: fighters %d and %d are not enemies", ruleset.ErrChoice, ids[0], ids[1])
	}
	return pair, nil
}

// StepAside sets two enemies aside for a duel.
func (f Field) StepAside(a, b int) error {
	pair, err := f.enemies([2]int{a, b})
	if err != nil {
		return err
	}
	for _, p := range pair {
		if err := cmp.Or(Present(p.Character, *p.Aside), p.Character.CanAct()); err != nil {
			return err
		}
		*p.Aside = true
	}
	return nil
}

// Rejoin brings two duelists back, by calling put with the position of each. One who yielded has
// Fled, and is beaten.
func (f Field) Rejoin(d ruleset.Duelists, put func(at int, back ruleset.Fighter) error) error {
	pair, err := f.enemies([2]int{d.Fighters[0].ID, d.Fighters[1].ID})
	if err != nil {
		return err
	}
	if !d.Result.Over() {
		return fmt.Errorf("%w: the duel is not over; to stop it, interfere", ruleset.ErrState)
	}
	gaveUp := d.Result.Ending == ruleset.Yielded || d.Result.Ending == ruleset.Forfeit
	for seat, p := range pair {
		if !*p.Aside {
			return fmt.Errorf("%w: %q has not stepped aside", ruleset.ErrChoice, p.Character.Name)
		}
		back := d.Fighters[seat]
		if err := cmp.Or(d.Result.Validate(), back.Validate()); err != nil {
			return err
		}
		yielded := gaveUp && d.Result.By.Seat() == seat && back.Status == ruleset.Up
		if yielded {
			back.Status = ruleset.Fled
		}
		*p.Aside = false
		if p.Beaten != nil {
			*p.Beaten = yielded
		}
		at, _ := f.Find(p.ID) // found above
		if err := put(at, back); err != nil {
			return err
		}
	}
	return nil
}

// Leave returns a fight's combatants without one, and counts them among the removed of their side.
// The field is that of the same combatants.
func Leave[C any](combatants []C, f Field, id int, removed *[2]ruleset.Removed) ([]C, error) {
	at, err := f.Find(id)
	if err != nil {
		return combatants, err
	}
	p := f[at]
	var h Headcount
	h.Count(p.Character, p.Beaten != nil && *p.Beaten)
	if Seat(p.Side.Seat()) == nil {
		removed[p.Side.Seat()].Fallen += h.casualties
		removed[p.Side.Seat()].Others += 1 - h.casualties
	}
	return slices.Delete(slices.Clone(combatants), at, at+1), nil
}

// Checked returns the next state of a fight if that is valid, and otherwise the last with the reason.
func Checked[S interface{ Validate() error }](last, next S, err error) (S, error) {
	if err := cmp.Or(err, next.Validate()); err != nil {
		return last, err
	}
	return next, nil
}

// Duelists returns two for the Rejoin of the larger fight, in which they have the ids a and b.
func Duelists(first, second ruleset.Fighter, a, b int, result ruleset.Result) ruleset.Duelists {
	first.ID = a
	second.ID = b
	return ruleset.Duelists{Fighters: [2]ruleset.Fighter{first, second}, Result: result}
}
