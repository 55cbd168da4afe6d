package bdp

func onAim(t *Trait) func(*Context, *Aim) { return t.OnAim }

// barred reports whether a trait of the fighter at i keeps them from attacking j.
func (s *scene) barred(i, j int) bool {
	if !s.skilled {
		return false
	}
	aim := Aim{By: s.fighter(i), Target: s.fighter(j), Melee: !s.fighter(i).ranged()}
	s.suppose(func() { aim, _ = consult(s, i, onAim, aim) }) // with no dice, nothing can fail
	return aim.Barred
}

// takeAim lets traits turn the attacks of a moment aside, and drops those that lapse.
func (x *round) takeAim() (err error) {
	if !x.skilled {
		return nil
	}
	made := x.aims[:0]
	for _, aim := range x.aims {
		if x.hindrance(aim.By, aim.On) == "" { // or else that is told in its place
			aim.On, err = x.aimAt(aim.By, aim.On)
		}
		if err != nil {
			return err
		}
		if aim.On >= 0 {
			made = append(made, aim)
		}
	}
	x.aims = made
	return nil
}

// aimAt shows an attack to the traits of the attacker, of the target's allies and of the target. It returns whom
// it is on, or -1 if it lapses.
func (x *round) aimAt(by, on int) (int, error) {
	if !x.skilled {
		return on, nil
	}
	f := x.fighter(by)
	aim, err := consult(&x.scene, by, onAim, Aim{By: f, Target: x.fighter(on), Melee: !f.ranged()})
	aim.Target = x.fighter(on)
	single := !aim.Barred && !f.scale(BothHands, aim.Target).Blast
	for j := 0; j < len(x.cast) && single && err == nil; j++ {
		if j == on || x.cast[j].Side != x.cast[on].Side || !x.cast[j].present() {
			continue
		}
		aim, err = consult(&x.scene, j, onAim, aim)
		if aim.Target == x.fighter(j) {
			x.place(by, j, min(x.between(by, j), x.between(by, on))) // they step in
			on = j
			break
		}
	}
	aim.Target = x.fighter(on)
	if err == nil && !aim.Barred {
		aim, err = consult(&x.scene, on, onAim, aim)
	}
	if err == nil {
		err = x.settleTraits()
	}
	if err != nil {
		return on, err
	}
	return x.overcome(by, on, aim)
}

// overcome has an attacker make any save that traits have called for.
func (x *round) overcome(by, on int, aim Aim) (int, error) {
	if aim.Barred {
		x.log.lapse(aim.By, isBarred)
		return -1, nil
	}
	if aim.Save == 0 {
		return on, nil
	}
	out, err := x.saveOutcome(by, aim.By.saveOf(OtherSave, aim.Save), aim.Save.String(), "the save to land a blow")
	if err != nil {
		return on, err
	}
	x.log.save(out)
	if !out.Passed {
		x.log.lapse(aim.By, wasEluded)
		return -1, nil
	}
	return on, nil
}
