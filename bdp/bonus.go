package bdp

// bonusAttacks makes those that the attacker's blow has earned, and then those of the target's. Nobody reacts to
// what follows a blow that nobody could react to.
func (x *round) bonusAttacks(both [2]earned) error {
	if err := x.bonuses(both[0], true); err != nil {
		return err
	}
	return x.bonuses(both[1], false)
}

// bonuses makes a Sweep on another enemy, and then each attack that a trait repeats.
func (x *round) bonuses(e earned, mayReact bool) (err error) {
	by := x.fighter(e.by)
	for repeats := 0; err == nil && (e.sweep || e.again) && by.up() && !by.idle() && by.loaded(); {
		swept := -1
		if e.sweep {
			swept = x.nextEnemy(e.by, by.reach(), e.on)
			e.sweep = false
		}
		if e.again && !x.fighter(e.on).up() {
			e.on = x.nextEnemy(e.by, by.reach(), e.on)
			e.again = e.on >= 0
		}
		switch {
		case swept >= 0:
			_, err = x.bonusAttack(e.by, swept, mayReact, func(e *Exchange) Incident { return Incident{Sweep: e} })
		case !e.again || !x.threatens(e.on, e.by, by.reach()):
			return nil
		case repeats == MaxRepeats:
			x.log.lapse(by, tooManyRepeats)
			return nil
		default:
			repeats++
			e.again, err = x.bonusAttack(e.by, e.on, mayReact, func(e *Exchange) Incident { return Incident{Repeat: e} })
		}
	}
	return err
}

// bonusAttack makes one, which earns no Sweep, and reports whether a trait would have it made again.
func (x *round) bonusAttack(by, on int, mayReact bool, incident func(*Exchange) Incident) (again bool, err error) {
	on, err = x.aimAt(by, on)
	if err != nil || on < 0 {
		return false, err
	}
	x.strikes = append(x.strikes[:0], x.strikeOf(by, on))
	x.strikes[0].extraAttack = true
	a := attack{scene: &x.scene, target: on, strikes: x.strikes, response: Response{Reaction: NoReaction}}
	if mayReact {
		err = x.askResponse(&a, true)
	} else {
		a.strikes[0].hands = BothHands
	}
	if err == nil {
		err = x.resolve(&a, incident)
	}
	if err != nil {
		return false, err
	}
	a.record.Blow.Sweep = false
	a.record.FightBack.Sweep = false
	return a.earned[0].again, nil
}
