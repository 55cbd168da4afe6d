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
	seer := seer{scene: s, strikes: made, walker: walk.Walker{ByReading: true}}
	var risks []Risk
	for _, option := range r.Reactions(target, strikes...) {
		if !option.Legal {
			continue
		}
		risk, err := seer.risk(option.Choice)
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
	target, rival int // by their numbers among the fighters seen
}

// prospects is a set of them with their chances.
type prospects struct {
	set     numbered[prospect]
	chances []float64
}

func (ps *prospects) reset() {
	ps.set.reset()
	ps.chances = ps.chances[:0]
}

func (ps *prospects) add(p *prospect, chance float64) {
	x := &p.exchange
	n := ps.set.number(p, [4]int32{int32(p.target), int32(p.rival), int32(x.blow.value), int32(x.best)})
	if n == len(ps.chances) {
		ps.chances = append(ps.chances, 0)
	}
	ps.chances[n] += chance
}

// A seer follows an exchange with every reading of the dice. Prospects that have become
// alike are merged, so the work grows with the attackers and not with their product.
type seer struct {
	scene   scene // as the attacks come, with the target last
	strikes []strike
	walker  walk.Walker

	seen      numbered[Combatant] // the ways that fighters have ended up
	now, next prospects
	work      scene
	record    Exchange
}

func (s *seer) risk(response Response) (Risk, error) {
	risk := Risk{Response: response}
	target, rival := len(s.scene.cast)-1, s.strikes[response.Against].by
	s.work = scene{s.scene.rules, slices.Clone(s.scene.cast)}
	s.now.reset()
	s.now.add(&prospect{s.work.beginExchange(target, response, &s.record), s.number(target, 0), s.number(rival, 0)}, 1)
	for len(s.now.chances) > 0 {
		s.next.reset()
		for i, chance := range s.now.chances {
			if err := s.step(&s.now.set.list[i], chance, &risk); err != nil {
				return risk, err
			}
		}
		s.now, s.next = s.next, s.now
	}
	return risk, nil
}

// step adds to the next prospects all that one leads to, and to the risk what that costs.
func (s *seer) step(from *prospect, chance float64, risk *Risk) error {
	if from.exchange.phase == settled || from.exchange.phase == tiring {
		if !s.seen.list[from.target].Fighter.up() {
			risk.Fall += chance
		}
		return nil
	}
	target, rival := len(s.scene.cast)-1, s.strikes[risk.Response.Against].by
	for more := true; more; more = s.walker.Next() {
		to := *from
		x := &to.exchange
		for _, changes := range [...]int{x.next, x.blow.by, x.blow.on} {
			s.work.cast[changes] = s.scene.cast[changes]
		}
		s.work.cast[target] = s.seen.list[from.target]
		s.work.cast[rival] = s.seen.list[from.rival]
		hurts := x.phase == landing && x.blow.on == target
		told := s.record.of(x.blow.part)
		err := x.step(&s.walker, &s.work, s.strikes, &s.record)
		if err := cmp.Or(err, s.walker.Err()); err != nil {
			return err
		}
		if hurts {
			risk.Damage += chance * s.walker.Chance() * float64(told.Harm.Damage)
		}
		s.record.Others = s.record.Others[:0]
		to.target = s.number(target, from.target)
		to.rival = s.number(rival, from.rival)
		s.next.add(&to, chance*s.walker.Chance())
	}
	return nil
}

// number returns that of the fighter at a position, who is likely to be as they were.
func (s *seer) number(i, was int) int {
	c := &s.work.cast[i]
	if was < len(s.seen.list) && s.seen.list[was] == *c {
		return was
	}
	f := &c.Fighter
	return s.seen.number(c, [4]int32{int32(i), int32(f.HP.Now), int32(f.STR.Now), int32(f.Status)})
}

// numbered is a set of large values, in the order that they came. It looks them up by a
// rough key, which is far cheaper to hash.
type numbered[T comparable] struct {
	list   []T
	latest map[[4]int32]int // by key: one more than the number of the last value to have it
	before []int            // by number: the same for the value before that
}

func (n *numbered[T]) number(v *T, key [4]int32) int {
	latest := n.latest[key]
	for at := latest; at > 0; at = n.before[at-1] {
		if n.list[at-1] == *v {
			return at - 1
		}
	}
	if n.latest == nil {
		n.latest = map[[4]int32]int{}
	}
	n.list = append(n.list, *v)
	n.before = append(n.before, latest)
	n.latest[key] = len(n.list)
	return len(n.list) - 1
}

func (n *numbered[T]) reset() {
	n.list = n.list[:0]
	n.before = n.before[:0]
	clear(n.latest)
}
