package oddduel

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// An index is a melee that has been checked.
type index struct {
	Melee
	ids   fight.Positions
	pairs map[[2]int]int // the position of each engagement, once they have been checked
}

func (m Melee) index() (*index, error) {
	ids, err := m.roster().Positions()
	for i := 0; i < len(m.Combatants) && err == nil; i++ {
		err = m.Combatants[i].Fighter.Validate()
	}
	if err != nil {
		return nil, err
	}
	x := &index{Melee: m, ids: ids}
	x.pairs = make(map[[2]int]int, len(m.Engagements))
	for i, e := range m.Engagements {
		for seat, id := range e.IDs {
			if _, err := x.ids.Find(id); err != nil {
				return nil, err
			}
			if err := e.Footing[seat].validate(); err != nil {
				return nil, fmt.Errorf("engagement %v: %w", e.IDs, err)
			}
		}
		pair := pairOf(e.IDs[0], e.IDs[1])
		_, twice := x.pairs[pair]
		if twice || pair[0] == pair[1] {
			return nil, fmt.Errorf("%w: engagement %v", ruleset.ErrDuplicate, e.IDs)
		}
		x.pairs[pair] = i
	}
	return x, nil
}

// unchecked is index for a melee that is known to be valid.
func (m Melee) unchecked() *index {
	ids, _ := m.roster().Positions() // it is valid
	return &index{Melee: m, ids: ids}
}

// engagement returns the position of that between two combatants, if there is one.
func (x *index) engagement(a, b int) (at int, found bool) {
	if x.pairs != nil {
		at, found = x.pairs[pairOf(a, b)]
		return at, found
	}
	at = slices.IndexFunc(x.Engagements, func(e Engagement) bool { return pairOf(e.IDs[0], e.IDs[1]) == pairOf(a, b) })
	return at, at >= 0
}

// counts is Melee.counts, with no search.
func (x *index) counts(e Engagement) bool {
	return x.Combatants[x.ids.Of(e.IDs[0])].present() && x.Combatants[x.ids.Of(e.IDs[1])].present()
}

// opponentCounts returns how many opponents each combatant has, by position.
func (x *index) opponentCounts() []int {
	counts := make([]int, len(x.Combatants))
	for _, e := range x.Engagements {
		if x.counts(e) {
			counts[x.ids.Of(e.IDs[0])]++
			counts[x.ids.Of(e.IDs[1])]++
		}
	}
	return counts
}

// fights returns an error unless a combatant is Up and in the melee.
func (x *index) fights(id int) error {
	at, err := x.ids.Find(id)
	if err != nil {
		return err
	}
	c := &x.Combatants[at]
	return cmp.Or(c.Fighter.CanAct(), fight.Present(&c.Fighter.Character, c.Aside))
}

// engaged returns the position of the engagement between two combatants.
func (x *index) engaged(a, b int) (int, error) {
	if err := cmp.Or(x.fights(a), x.fights(b)); err != nil {
		return 0, err
	}
	at, ok := x.engagement(a, b)
	if !ok {
		return 0, fmt.Errorf("fighters %d and %d are %w", a, b, ErrNotEngaged)
	}
	return at, nil
}

func (x *index) checkTargets(targets ruleset.List[int]) error {
	for id := range targets.All() {
		at, err := x.ids.Find(id)
		if err != nil {
			return err
		}
		c := &x.Combatants[at]
		if err := fight.Reachable(&c.Fighter.Character, c.Aside); err != nil {
			return err
		}
	}
	return nil
}

// check reports why a combatant cannot make a choice. If free, they may take a Misc
// action with no opponent.
func (x *index) check(id int, c Choice, free bool) error {
	err := x.fights(id)
	if !free || c.Card != Misc {
		_, err = x.engaged(id, c.Target)
	}
	if err == nil {
		err = x.Combatants[x.ids.Of(id)].Fighter.mayPlay(&c)
	}
	if err := cmp.Or(err, c.Validate(), x.checkTargets(c.Targets)); err != nil {
		return fmt.Errorf("the choice of fighter %d: %w", id, err)
	}
	return nil
}

// mayPlay returns an error if the fighter is idle, or cannot pay for an action.
func (f *Fighter) mayPlay(c *Choice) error {
	if c.Targets.IsZero() {
		return fight.Busy(&f.Character)
	}
	_, err := f.Use(c.Effect)
	return cmp.Or(fight.Busy(&f.Character), err)
}
