package fight

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Place is a combatant as the rules that all fights between sides share see one. It points into the fight.
type Place struct {
	*ruleset.Fighter
	Side   dice.Side
	Aside  *bool
	Beaten *bool // nil in a game with no morale
	Leader bool
}

// Member returns the combatant as a match sees them.
func (p Place) Member() ruleset.Member {
	return ruleset.Member{ID: p.ID, Side: p.Side, Character: p.Character, Aside: *p.Aside, Merciful: p.Merciful}
}

// A Roster is the combatants of a fight between sides, in a game that calls one a C. Its methods change them in place.
type Roster[C any] struct {
	All   []C
	Place func(*C) Place
}

// At returns the place at a position.
func (r Roster[C]) At(i int) Place { return r.Place(&r.All[i]) }

// Members lists the combatants as a match sees them.
func (r Roster[C]) Members() []ruleset.Member {
	members := make([]ruleset.Member, len(r.All))
	for i := range r.All {
		members[i] = r.At(i).Member()
	}
	return members
}

// Positions returns an index of the ids, or what is wrong with them.
func (r Roster[C]) Positions() (ids Positions, err error) {
	for i := 0; i < len(r.All) && err == nil; i++ {
		p := r.At(i)
		err = ids.Add(p.ID, p.Side)
	}
	return ids, err
}

// Index returns the position of an id, or -1.
func (r Roster[C]) Index(id int) int {
	if id >= 0 && id < len(r.All) && r.At(id).ID == id { // as it usually is
		return id
	}
	for i := range r.All {
		if r.At(i).ID == id {
			return i
		}
	}
	return -1
}

// Find returns the position of an id.
func (r Roster[C]) Find(id int) (int, error) {
	at := r.Index(id)
	if at < 0 {
		return 0, Unknown(id)
	}
	return at, nil
}

// Uses lists the ways that the combatant at a position can use their actions.
func (r Roster[C]) Uses(i int) []Use {
	user := r.At(i)
	if user.Specials.IsZero() && user.Conditions.IsZero() {
		return nil
	}
	return uses(user.Member(), r.Members)
}

// Correct replaces the character who has an id.
func (r Roster[C]) Correct(id int, c ruleset.Character) error {
	at, err := r.Find(id)
	if err == nil {
		r.At(at).Character = c
	}
	return err
}

// Affect checks an effect and all of its targets, and then calls apply with the position of each.
func (r Roster[C]) Affect(e ruleset.Effect, targets []int, apply func(at int) error) error {
	if err := Aims(e, targets); err != nil {
		return err
	}
	for _, id := range targets {
		at, err := r.Find(id)
		if err != nil {
			return err
		}
		if err := Reachable(&r.At(at).Character, *r.At(at).Aside); err != nil {
			return err
		}
	}
	for _, id := range targets {
		if err := apply(r.Index(id)); err != nil {
			return err
		}
	}
	return nil
}

// Enemies returns the positions of two ids that are on opposite sides.
func (r Roster[C]) Enemies(a, b int) (pair [2]int, err error) {
	for seat, id := range [...]int{a, b} {
		pair[seat], err = r.Find(id)
		if err != nil {
			return pair, err
		}
	}
	if r.At(pair[0]).Side == r.At(pair[1]).Side {
		return pair, fmt.Errorf("%w: fighters %d and %d are not enemies", ruleset.ErrChoice, a, b)
	}
	return pair, nil
}

// StepAside sets two enemies aside for a duel.
func (r Roster[C]) StepAside(a, b int) error {
	pair, err := r.Enemies(a, b)
	if err != nil {
		return err
	}
	for _, at := range pair {
		p := r.At(at)
		if err := cmp.Or(Present(&p.Character, *p.Aside), p.CanAct()); err != nil {
			return err
		}
		*p.Aside = true
	}
	return nil
}

// Rejoin brings two duelists back, and then calls back with the position of each. One who yielded has
// Fled, and is beaten.
func (r Roster[C]) Rejoin(d ruleset.Duelists, back func(at int) error) error {
	pair, err := r.Enemies(d.Fighters[0].ID, d.Fighters[1].ID)
	if err != nil {
		return err
	}
	if !d.Result.Over() {
		return fmt.Errorf("%w: the duel is not over; to stop it, interfere", ruleset.ErrState)
	}
	gaveUp := d.Result.Ending == ruleset.Yielded || d.Result.Ending == ruleset.Forfeit
	for seat, at := range pair {
		p := r.At(at)
		if !*p.Aside {
			return fmt.Errorf("%w: %q has not stepped aside", ruleset.ErrChoice, p.Name)
		}
		if err := cmp.Or(d.Result.Validate(), d.Fighters[seat].Validate()); err != nil {
			return err
		}
		*p.Fighter = d.Fighters[seat]
		*p.Aside = false
		yielded := gaveUp && d.Result.By.Seat() == seat && p.Status == ruleset.Up
		if yielded {
			p.Status = ruleset.Fled
		}
		if p.Beaten != nil {
			*p.Beaten = yielded
		}
		if err := back(at); err != nil {
			return err
		}
	}
	return nil
}

// Without returns a copy of the combatants that lacks one, and counts them among the removed of their side.
func (r Roster[C]) Without(id int, removed *[2]ruleset.Removed) ([]C, error) {
	at, err := r.Find(id)
	if err != nil {
		return r.All, err
	}
	p := r.At(at)
	var h Headcount
	h.count(p)
	if Seat(p.Side.Seat()) == nil {
		removed[p.Side.Seat()].Fallen += h.casualties
		removed[p.Side.Seat()].Others += 1 - h.casualties
	}
	return slices.Delete(slices.Clone(r.All), at, at+1), nil
}
