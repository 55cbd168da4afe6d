package ruleset

import "example.com/riposte/dice"

// BeginTurn returns the character as a turn of theirs begins, even one that they lose. The
// conditions that they have now are those that [Character.EndTurn] will age.
func (c Character) BeginTurn() Character {
	if c.bears(func(d Condition) bool { return d.ages() }) {
		c.Conditions = c.Conditions.each(func(d *Condition) { d.Due = d.ages() })
	}
	return c
}

// EndTurn ages the character's conditions in the order given, each in three steps: its
// amount, its save and its count. It goes on for someone who is down, but not for the dead
// or the fled. Throws are labelled with who. In a game that hasActions, a save that costs one
// is not made here: it is among [Character.Actions].
//
// The game's apply resolves what befalls them, by its own rules of damage, which Armor does not
// stop. If it is nil, damage leaves no Scar.
func (c Character) EndTurn(r dice.Roller, who int, hasActions bool, apply func(Character, Effect) (Character, Impact, error)) (Character, []Impact, error) {
	if apply == nil {
		apply = func(c Character, e Effect) (Character, Impact, error) {
			return e.Resolve(r, who, who, c, Damage{})
		}
	}
	a := ageing{bearer: c, roller: r, who: who, hasActions: hasActions, apply: apply}
	for d := range c.Conditions.All() {
		if !d.Due {
			continue
		}
		if err := a.age(d); err != nil {
			return c, nil, err
		}
	}
	return a.bearer, a.impacts, nil
}

// An ageing is the end of one character's turn.
type ageing struct {
	bearer     Character
	roller     dice.Roller
	who        int
	hasActions bool
	apply      func(Character, Effect) (Character, Impact, error)
	impacts    []Impact
}

// holds reports whether a condition is still there to age.
func (a *ageing) holds(d Condition) bool {
	return !a.bearer.Status.gone() && a.bearer.bears(func(borne Condition) bool { return borne == d })
}

func (a *ageing) age(d Condition) error {
	if !a.holds(d) {
		return nil
	}
	if !d.SaveIsFirst {
		if err := a.befall(d.Each, d.Nature); err != nil || !a.holds(d) {
			return err
		}
	}
	step := Impact{Effect: Effect{Name: d.Name}, On: a.who, Name: a.bearer.Name, Aged: true, Nature: d.Nature, Status: a.bearer.Status}
	spendsAction := d.SaveIsAction && a.hasActions && !d.Idle && !d.Helpless
	if d.UntilSave != 0 && !spendsAction {
		step.Effect.Save = d.UntilSave
		if err := step.rollSave(a.roller, &a.bearer, dice.NoEdge); err != nil {
			return err
		}
	}
	runsOut := d.Rounds == 1 && !step.Save.Passed
	if step.Save.Passed || runsOut {
		step.Ended = a.bearer.shed(func(borne Condition) bool { return borne == d })
	} else {
		step.Left = max(0, d.Rounds-1)
		a.bearer.Conditions = a.bearer.Conditions.each(func(borne *Condition) {
			if *borne == d {
				borne.Rounds = step.Left
				borne.Due = false
			}
		})
	}
	a.impacts = append(a.impacts, step)
	if d.SaveIsFirst && !step.Save.Passed {
		if err := a.befall(d.Each, d.Nature); err != nil {
			return err
		}
	}
	if runsOut {
		return a.befall(d.Then, d.Nature)
	}
	return nil
}

func (a *ageing) befall(e Effect, byNature bool) error {
	if e == (Effect{}) {
		return nil
	}
	e.IgnoresArmor = e.Kind == Damages
	next, impact, err := a.apply(a.bearer, e)
	impact.Nature = byNature
	a.bearer = next
	a.impacts = append(a.impacts, impact)
	return err
}
