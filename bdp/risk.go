package bdp

import (
	"cmp"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/walk"
)

// A Risk is what the attacks of one moment are likely to do to a target who makes a
// response. It is exact, to the precision of a float64.
type Risk struct {
	Response Response `json:"response"`
	Fall     float64  `json:"fall"`   // the chance to end up out of the fight
	Damage   float64  `json:"damage"` // the mean, after Armor
}

// Risks returns the risk of each legal response to the strikes of one moment, in the
// order of [Rules.Reactions]. It looks no further than those attacks and the
// target's own Fight Back, and so not at Bleed, bonus attacks or the cost of Fatigue.
func (r Rules) Risks(target Fighter, strikes ...Strike) ([]Risk, error) {
	if err := r.checkAttack(dice.NewScript(), &target, strikes); err != nil {
		return nil, err
	}
	s, made := r.sceneOf(target, strikes)
	walker := &walk.Walker{ByReading: true}
	seen := &gallery{index: map[Combatant]int{}}
	var risks []Risk
	for _, option := range r.Reactions(target, strikes...) {
		if !option.Legal {
			continue
		}
		risk, err := s.risk(made, option.Choice, walker, seen)
		if err != nil {
			return nil, err
		}
		risks = append(risks, risk)
	}
	return risks, nil
}

// A prospect is an exchange on its way, with the two fighters whom the rest of it can
// depend on: the target, and the attacker whom their response is against.
type prospect struct {
	exchange      exchange
	target, rival int // in a gallery
}

// A gallery numbers the ways that fighters have ended up, so that a prospect stays small.
type gallery struct {
	list  []Combatant
	index map[Combatant]int
}

// number returns that of a fighter, who is likely to be as they were.
func (g *gallery) number(c *Combatant, was int) int {
	if was < len(g.list) && g.list[was] == *c {
		return was
	}
	n, known := g.index[*c]
	if !known {
		n = len(g.list)
		g.index[*c] = n
		g.list = append(g.list, *c)
	}
	return n
}

// prospects is a set of them with their chances, in a fixed order.
type prospects struct {
	list    []prospect
	chances []float64
	index   map[prospect]int
}

func (ps *prospects) reset() {
	ps.list = ps.list[:0]
	ps.chances = ps.chances[:0]
	clear(ps.index)
}

func (ps *prospects) add(p *prospect, chance float64) {
	last := len(ps.list) - 1
	if last >= 0 && ps.list[last] == *p {
		ps.chances[last] += chance
		return
	}
	i, known := ps.index[*p]
	if !known {
		i = len(ps.list)
		ps.index[*p] = i
		ps.list = append(ps.list, *p)
		ps.chances = append(ps.chances, 0)
	}
	ps.chances[i] += chance
}

// risk takes every step with every reading of the dice. Prospects that have become
// alike are merged, so the work grows with the attackers and not with their product.
func (s *scene) risk(strikes []strike, response Response, walker *walk.Walker, seen *gallery) (Risk, error) {
	risk := Risk{Response: response}
	target, rival := len(s.cast)-1, strikes[response.Against].by
	work := scene{s.rules, slices.Clone(s.cast)}
	now := prospects{index: map[prospect]int{}}
	next := prospects{index: map[prospect]int{}}
	now.add(&prospect{s.beginExchange(target, response, new(Exchange)), seen.number(&s.cast[target], 0), seen.number(&s.cast[rival], 0)}, 1)
	var record Exchange
	for len(now.list) > 0 {
		next.reset()
		for i := range now.list {
			from := &now.list[i]
			if from.exchange.phase == settled || from.exchange.phase == tiring {
				if !seen.list[from.target].Fighter.up() {
					risk.Fall += now.chances[i]
				}
				continue
			}
			for more := true; more; more = walker.Next() {
				x := from.exchange
				for _, changes := range [...]int{x.next, x.blow.by, x.blow.on} {
					work.cast[changes] = s.cast[changes]
				}
				work.cast[target] = seen.list[from.target]
				work.cast[rival] = seen.list[from.rival]
				hurts := x.phase == landing && x.blow.on == target
				told := record.of(x.blow.part)
				if err := cmp.Or(x.step(walker, &work, strikes, &record), walker.Err()); err != nil {
					return risk, err
				}
				chance := now.chances[i] * walker.Chance()
				if hurts {
					risk.Damage += chance * float64(told.Harm.Damage)
				}
				record.Others = record.Others[:0]
				next.add(&prospect{x, seen.number(&work.cast[target], from.target), seen.number(&work.cast[rival], from.rival)}, chance)
			}
		}
		now, next = next, now
	}
	return risk, nil
}
