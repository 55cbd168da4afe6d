package fight

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Positions finds fighters in a list by id. The zero value is empty. Ids that count
// up from 0, as most do, need no memory.
type Positions struct {
	n    int
	at   map[int]int // nil while each id is its position
	pair [2]int      // the ids of a fight between two, if they differ
}

// Seats returns the positions of two fighters.
func Seats(ids [2]int) Positions { return Positions{pair: ids} }

// Add lists the next fighter. It refuses an id listed twice, a fighter on neither
// side, and too many fighters.
func (p *Positions) Add(id int, side dice.Side) error {
	if side != dice.First && side != dice.Second {
		return fmt.Errorf("%w: fighter %d must be on the first or the second side", ruleset.ErrState, id)
	}
	if p.n == ruleset.MaxFighters {
		return fmt.Errorf("the fighters are %w of %d", ruleset.ErrLimit, ruleset.MaxFighters)
	}
	if p.at == nil && id != p.n {
		p.at = make(map[int]int, p.n+8)
		for i := range p.n {
			p.at[i] = i
		}
	}
	if p.at != nil {
		_, twice := p.at[id]
		if twice {
			return fmt.Errorf("%w: id %d", ruleset.ErrDuplicate, id)
		}
		p.at[id] = p.n
	}
	p.n++
	return nil
}

// Of returns the position of an id, or -1.
func (p *Positions) Of(id int) int {
	if p.pair[0] != p.pair[1] {
		return slices.Index(p.pair[:], id)
	}
	if p.at == nil && id >= 0 && id < p.n {
		return id
	}
	i, ok := p.at[id]
	if !ok {
		return -1
	}
	return i
}

// Find returns the position of an id.
func (p *Positions) Find(id int) (int, error) {
	i := p.Of(id)
	if i < 0 {
		return 0, Unknown(id)
	}
	return i, nil
}

// Stranger returns the error for the lowest id among the choices that no fighter has.
func Stranger[C any](p *Positions, choices map[int]C) error {
	for _, id := range slices.Sorted(maps.Keys(choices)) {
		if p.Of(id) < 0 {
			return Unknown(id)
		}
	}
	return nil
}

// Aimed is an attacker and one of their targets, by position.
type Aimed struct{ By, On int }

// Aim appends an attacker's aim at each of their targets, whose ids are known.
func (p *Positions) Aim(aims []Aimed, by, target int, all ruleset.List[int]) []Aimed {
	aims = append(aims, Aimed{by, p.Of(target)})
	for id := range all.All() {
		if id != target {
			aims = append(aims, Aimed{by, p.Of(id)})
		}
	}
	return aims
}

// Group reorders aims so that those at one target stand together. The targets keep
// the order of their first attackers.
func Group(aims []Aimed) {
	const few = 32
	if len(aims) > few {
		first := map[int]int{}
		for i, aim := range slices.Backward(aims) {
			first[aim.On] = i
		}
		slices.SortStableFunc(aims, func(a, b Aimed) int { return first[a.On] - first[b.On] })
		return
	}
	for end := 1; end < len(aims); end++ {
		on := aims[end-1].On
		next := slices.IndexFunc(aims[end:], func(a Aimed) bool { return a.On == on })
		if next > 0 {
			moved := aims[end+next]
			copy(aims[end+1:], aims[end:end+next])
			aims[end] = moved
		}
	}
}

// Gang returns the leading aims that share a target.
func Gang(aims []Aimed) []Aimed {
	n := 1
	for n < len(aims) && aims[n].On == aims[0].On {
		n++
	}
	return aims[:n]
}

// Gangs yields the aims at each target, once they have been grouped.
func Gangs(aims []Aimed) iter.Seq[[]Aimed] {
	return func(yield func([]Aimed) bool) {
		for rest := aims; len(rest) > 0; {
			gang := Gang(rest)
			if !yield(gang) {
				return
			}
			rest = rest[len(gang):]
		}
	}
}

// Aims returns an error unless an effect is valid and has targets, each named once.
func Aims(e ruleset.Effect, targets []int) error {
	if err := e.Validate(); err != nil {
		return err
	}
	if len(targets) == 0 {
		return fmt.Errorf("%w %.40q: it is on no one", ruleset.ErrEffect, e.Name)
	}
	return Distinct(targets)
}

// Standing works out how a fight stands. A side is beaten once none of it is Up, and it is a
// stalemate once everyone is stuck.
type Standing struct {
	up     [2]bool // by seat
	moving bool    // someone is not stuck
}

// Count adds a member. One who is busy, as with a duel, may yet change the fight.
func (s *Standing) Count(side dice.Side, c *ruleset.Character, busy bool) {
	if c.Status == ruleset.Up && (side == dice.First || side == dice.Second) {
		s.up[side.Seat()] = true
	}
	unhindered := c.Status == ruleset.Up && c.Conditions.IsZero()
	s.moving = s.moving || busy || unhindered || !stuck(c)
}

// stuck reports whether a character will never act again in this fight, unless somebody does
// something: they are down or idle, and no condition of theirs will change that.
func stuck(c *ruleset.Character) bool {
	held := c.Status != ruleset.Up
	for d := range c.Conditions.All() {
		mends := d.Each.Kind == ruleset.Heals && (d.Each.Stat == ruleset.HP || d.Each.Stat == ruleset.STR)
		if d.Then.Name != "" || d.Each.Name != "" && !mends {
			return Gone(c.Status)
		}
		held = held || (d.Idle || d.Helpless) && d.Rounds == 0 && d.UntilSave == 0
	}
	return held
}

// GoesOn reports whether the fight does, so that no more need be counted.
func (s Standing) GoesOn() bool { return s.up[0] && s.up[1] && s.moving }

// Result returns the result that follows.
func (s Standing) Result() ruleset.Result {
	status := [2]ruleset.Status{ruleset.Out, ruleset.Out}
	for seat, up := range s.up {
		if up {
			status[seat] = ruleset.Up
		}
	}
	result := ruleset.ResultOf(status[0], status[1])
	if !s.moving && !result.Over() {
		result.Ending = ruleset.Stalemate
	}
	return result
}

// ResultAmong returns the result that follows from a roster.
func ResultAmong(roster []ruleset.Member) ruleset.Result {
	var s Standing
	for i := range roster {
		s.Count(roster[i].Side, &roster[i].Character, roster[i].Aside)
	}
	return s.Result()
}

// Patience is the number of rounds after which automatic play calls a stalemate.
const Patience = 200
