package bdp

import (
	"fmt"
	"slices"
)

// hindered records why combatant i's attack or gambit cannot be made, if so.
func (x *round) hindered(i int) bool {
	p, f := &x.plans[i], x.fighter(i)
	melee := p.Action == TryGambit || !f.ranged()
	var why Obstacle
	switch at := x.between(i, p.target); {
	case !f.up():
		why = IsDown
	case !x.fighter(p.target).up():
		why = TargetDown
	case melee && x.pushed[[2]int{i, p.target}]:
		why = WasPushed
	case melee && at != Close || !f.reaches(at):
		why = OutOfRange
	case p.Break && !f.wielded(x.hands(i))[0].held():
		why = NoWeapon
	default:
		return false
	}
	x.lapse(f, why)
	return true
}

// hands returns what the clash decided, unless a weapon has broken since.
func (x *round) hands(i int) Hands {
	if !x.fighter(i).Second.held() {
		return BothHands
	}
	return x.turns[i].hands
}

func (x *round) gambits(actors []int) error {
	for _, i := range actors {
		p := &x.plans[i]
		if p.Action != TryGambit || x.hindered(i) {
			continue
		}
		a := new(Attempt)
		if err := x.rules.gambit(x.roller, x.fighter(i), x.fighter(p.target), x.hands(i), p.Gambit, a); err != nil {
			return err
		}
		x.add(Event{Gambit: a})
		if a.Works && p.Gambit.Effect == Shove {
			x.push(p.target, i)
		}
		if err := x.follow(&a.Answer, false); err != nil {
			return err
		}
	}
	return nil
}

func (x *round) push(who, by int) {
	x.place(who, by, Near)
	x.pushed[[2]int{who, by}] = true
}

// attacks resolves the attacks on each target, in the order of their first attackers.
func (x *round) attacks(actors []int) error {
	var targets []int
	gangs := map[int][]int{}
	for _, i := range actors {
		if p := &x.plans[i]; p.Action == Attack {
			if gangs[p.target] == nil {
				targets = append(targets, p.target)
			}
			gangs[p.target] = append(gangs[p.target], i)
		}
	}
	for _, target := range targets {
		var strikes []Strike
		for _, i := range slices.DeleteFunc(gangs[target], x.hindered) {
			p := &x.plans[i]
			s := x.strike(i, target)
			s.Hands, s.Approaching, s.Break = x.hands(i), p.approaching, p.Break
			strikes = append(strikes, s)
		}
		if len(strikes) > 0 {
			if err := x.attack(target, strikes, true, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func (x *round) strike(i, target int) Strike {
	return Strike{
		Attacker: *x.fighter(i), Range: x.between(i, target), Unaware: x.Combatants[target].Unaware,
		NonLethal: x.plans[i].NonLethal, Special: x.plans[i].Special,
	}
}

// attack resolves the strikes of one moment, and all that follows from them.
func (x *round) attack(target int, strikes []Strike, mayReact, bonus bool) error {
	m := moment{rules: x.rules, strikes: strikes, target: x.fighter(target), response: Response{Reaction: NoReaction}}
	if mayReact {
		if err := x.respond(&m, x.Combatants[target].Always); err != nil {
			return fmt.Errorf("the response of fighter %d: %w", m.target.ID, err)
		}
	}
	ex := new(Exchange)
	if err := m.play(x.roller, ex); err != nil {
		return err
	}
	for i := range strikes {
		*x.fighter(x.at[strikes[i].Attacker.ID]) = strikes[i].Attacker
	}
	if bonus {
		ex.Blow.Sweep, ex.FightBack.Sweep = false, false
		x.add(Event{Sweep: ex})
	} else {
		x.add(Event{Attack: ex})
	}
	if err := x.follow(&ex.Blow, true); err != nil {
		return err
	}
	return x.follow(&ex.FightBack, false)
}

func (x *round) respond(m *moment, always Reaction) (err error) {
	able := m.target.canSacrificeAny()
	for reaction := Block; reaction <= FightBack; reaction++ {
		for i := range m.strikes {
			if x.rules.forbids(m.target, reaction, &m.strikes[i]) != nil {
				continue
			}
			if able = true; reaction == always {
				m.response = Response{Reaction: reaction, Against: i}
				return nil
			}
		}
	}
	if always != 0 || x.react == nil || !able || m.strikes[0].Unaware {
		return nil
	}
	if m.response, err = x.react(*m.target, slices.Clone(m.strikes)); err != nil {
		return err
	}
	return m.checkResponse()
}

// follow applies what a blow does beyond its two fighters. Nobody reacts to the
// Sweep of a blow that nobody could react to.
func (x *round) follow(b *Blow, mayReact bool) error {
	if b.Fate != Landed {
		return nil
	}
	by, on := x.at[b.Roll.By.ID], x.at[b.On.ID]
	if b.Pushed {
		x.push(on, by)
	}
	if b.Critical.Brutal {
		x.brutal[x.Combatants[on].Side] = true
	}
	if !b.Sweep || !x.fighter(by).up() {
		return nil
	}
	reach := Close
	if x.fighter(by).ranged() {
		reach = Far
	}
	other := x.within(by, reach, on)
	if other < 0 {
		return nil
	}
	s := x.strike(by, other)
	if mayReact {
		s.Hands = x.hands(by)
	}
	return x.attack(other, []Strike{s}, mayReact, true)
}
