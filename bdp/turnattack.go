package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/fight"
)

// hindrance returns what stops combatant i from attacking j, or from a gambit.
func (x *round) hindrance(i, j int) string {
	in, t, f := &x.intentions[i], &x.turns[i], x.fighter(i)
	melee := in.Action == TryGambit || !f.ranged()
	at := x.between(i, j)
	switch {
	case !f.up():
		return isDown
	case !x.fighter(j).up() && !x.stillHelpless(j):
		return targetDown
	case melee && t.pushed && j == t.target:
		return wasPushed
	case melee && at != Close || !melee && !f.reaches(at):
		return outOfRange
	case in.Break && !f.wielded(t.hands).first.loose():
		return noWeapon
	}
	return ""
}

// hindered reports whether something does, and tells of it.
func (x *round) hindered(i, j int) bool {
	why := x.hindrance(i, j)
	if why != "" {
		x.log.lapse(x.fighter(i), why)
	}
	return why != ""
}

// stillHelpless reports whether a combatant was helpless when the round began, and still is.
func (x *round) stillHelpless(j int) bool {
	return x.turns[j].helpless && fight.Helpless(x.fighter(j).Status)
}

// tryGambit resolves a combatant's gambit, if that is their action, and its answer.
func (x *round) tryGambit(i int) error {
	j := x.turns[i].target
	if !x.does(i, TryGambit) || x.hindered(i, j) {
		return nil
	}
	attempt, err := x.gambit(i, j, x.intentions[i].Gambit)
	if err != nil || !x.attacksBack(attempt, j) {
		return cmp.Or(err, x.tradeGambits(attempt, j, i))
	}
	earned, err := x.answerGambit(i, j, attempt)
	if err != nil {
		return err
	}
	x.applyPushes(earned)
	return x.bonusAttacks(earned)
}

func (x *round) gambit(by, on int, g Gambit) (*Attempt, error) {
	a, err := x.attempt(by, on, x.turns[by].hands, g)
	if err != nil {
		return &Attempt{}, err
	}
	x.log.add(Incident{Gambit: &a})
	if a.Works && g.Effect == Shove {
		x.push(on, by)
	}
	return &a, nil
}

// tradeGambits has two answer each other's gambits, in an edition that lets them, beginning with the one at by.
func (x *round) tradeGambits(last *Attempt, by, on int) (err error) {
	for tried := 1; err == nil && x.mayAnswer(last, by, on, tried); tried++ {
		response := Response{Reaction: FightBack}
		if !x.fighter(by).NPC && x.react != nil && x.cast[by].Always == 0 {
			response, err = x.react(*x.fighter(by), []Strike{{Attacker: *x.fighter(on), Gambit: last.Gambit}})
		}
		g := cmp.Or(response.Gambit, last.Gambit)
		if err := cmp.Or(err, g.validate()); err != nil || response.Reaction != FightBack {
			return err
		}
		last, err = x.gambit(by, on, g)
		by, on = on, by
	}
	return err
}

func (x *round) push(who, by int) {
	x.place(who, by, Near)
	if x.turns[who].target == by {
		x.turns[who].pushed = true
	}
}

func (x *round) applyPushes(both [2]earned) {
	for _, e := range both {
		if e.push {
			x.push(e.on, e.by)
		}
	}
}

// makeAttacks resolves the attacks of a moment, those on each target together.
func (x *round) makeAttacks(actors []int) error {
	x.aims = x.aims[:0]
	for _, i := range actors {
		if x.does(i, Attack) {
			x.aims = x.ids.Aim(x.aims, i, x.intentions[i].Target, x.intentions[i].Targets)
		}
	}
	if err := x.takeAim(); err != nil {
		return err
	}
	fight.Group(x.aims)
	for gang := range fight.Gangs(x.aims) {
		x.strikes = x.strikes[:0]
		for _, aim := range gang {
			if x.hindered(aim.By, aim.On) {
				continue
			}
			in, t := &x.intentions[aim.By], &x.turns[aim.By]
			st := x.strikeOf(aim.By, aim.On)
			st.approaching = t.approaching
			st.breaks = in.Break
			st.oneOfMany = !in.Targets.IsZero()
			t.blasted = st.oneOfMany
			x.strikes = append(x.strikes, st)
		}
		if len(x.strikes) == 0 {
			continue
		}
		a := attack{scene: &x.scene, target: gang[0].On, strikes: x.strikes}
		if err := x.askResponse(&a, false); err != nil {
			return err
		}
		if err := x.playAttack(&a); err != nil {
			return err
		}
	}
	return nil
}

func (x *round) strikeOf(i, j int) strike {
	in := &x.intentions[i]
	return strike{
		by: i, at: x.between(i, j), hands: x.turns[i].hands,
		unaware: x.cast[j].Unaware, helpless: x.stillHelpless(j), nonLethal: in.NonLethal, special: in.Special,
	}
}

// askResponse gets the target's response: their standing order if it is allowed, or else what react says.
func (x *round) askResponse(a *attack, isBonus bool) (err error) {
	target, always := x.fighter(a.target), cmp.Or(x.intentions[a.target].Always, x.cast[a.target].Always)
	able := false
	for a.response = range responses(len(a.strikes)) {
		allowed := a.response.Reaction != NoReaction && a.forbids(a.response) == nil
		if allowed && a.response.Reaction == always {
			return nil
		}
		able = able || allowed
	}
	a.response = Response{Reaction: NoReaction}
	heeds := target.up() && !target.idle() && !a.strikes[0].unaware
	switch {
	case always != 0 || !heeds:
	case x.computer != nil && (able || x.stopsWith(a.target, SpareGear, false)):
		a.response, err = x.computer.respond(x, a, isBonus)
	case x.react != nil && (able || x.canSacrificeAny(a.target, false)):
		err = x.askReact(a)
	}
	return err
}

func (x *round) askReact(a *attack) (err error) {
	strikes := make([]Strike, len(a.strikes))
	for i, st := range a.strikes {
		strikes[i] = st.public(x.fighter(st.by))
	}
	a.response, err = x.react(*x.fighter(a.target), strikes)
	if err == nil {
		err = a.check(a.response)
	}
	if err != nil {
		return fmt.Errorf("the response of fighter %d: %w", x.fighter(a.target).ID, err)
	}
	return nil
}

// playAttack resolves an attack that was declared, and then any that it earns.
func (x *round) playAttack(a *attack) error {
	if err := x.resolve(a, func(e *Exchange) Incident { return Incident{Attack: e} }); err != nil {
		return err
	}
	return x.bonusAttacks(a.earned)
}

// resolve plays an attack whose response is known, and tells of it as an incident.
func (x *round) resolve(a *attack, incident func(*Exchange) Incident) error {
	x.unread = Exchange{Others: x.unread.Others[:0]}
	a.record = &x.unread
	if x.log != nil {
		a.record = new(Exchange)
		for _, st := range a.strikes {
			a.record.Attackers = append(a.record.Attackers, x.fighter(st.by).who())
		}
		x.log.add(incident(a.record))
	}
	err := a.resolve()
	if err == nil {
		x.applyPushes(a.earned)
	}
	return err
}
