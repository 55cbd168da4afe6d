package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// wake begins one combatant's turn: they Bleed, and then may be unable to act.
func (x *round) wake(roller dice.Roller) error {
	i := x.sequence[x.actor]
	f := x.fighter(i)
	for f.Bleeding > 0 && f.up() {
		b, err := f.bleed(roller)
		if err != nil {
			return err
		}
		x.log.bleed(b)
	}
	fight.BeginTurn(&f.Character)
	var stopped string
	switch {
	case !f.up():
		stopped = isDown
	case f.Shocked:
		f.Shocked = false
		stopped = isShocked
	case x.surprised(i):
		stopped = isSurprised
	case f.idle() || x.intentions[i].Action == "":
		stopped = isIdle
	}
	x.turns[i].acting = stopped == ""
	meant := x.intentions[i].Action != "" && x.intentions[i].parts() > 0
	if stopped == isIdle || stopped == isSurprised || stopped != "" && meant {
		x.log.lapse(f, stopped)
	}
	x.actor++
	if x.actor == x.actors {
		x.actor = 0
		x.stage = preparing
	}
	return nil
}

// does reports whether combatant i is acting, with the given action.
func (x *round) does(i int, a Action) bool { return x.turns[i].acting && x.intentions[i].Action == a }

// prepare takes the steps that come before an action, and then the effects.
func (x *round) prepare(roller dice.Roller) error {
	for _, i := range x.moment() {
		t := &x.turns[i]
		switch {
		case !t.acting:
		case x.intentions[i].Before == Brace && t.clashed:
			x.moveBefore(t.target) // the longer weapon meets the charge as it comes
		default:
			x.moveBefore(i)
		}
	}
	for _, i := range x.moment() {
		if !x.does(i, Use) {
			continue
		}
		if err := x.use(roller, i); err != nil {
			return err
		}
	}
	x.stage = scheming
	return nil
}

// moveBefore takes a combatant's step before their action, once. Two who charge each
// other meet in one step.
func (x *round) moveBefore(i int) {
	t, step := &x.turns[i], x.intentions[i].Before
	if t.moved || step == Stay {
		return
	}
	t.moved = true
	moved := x.move(i, t.target, step)
	t.approaching = moved && step == Advance
	other := &x.turns[t.target]
	charges := x.intentions[t.target].Before == Advance && other.target == i
	if t.approaching && charges && x.between(i, t.target) == Close {
		other.moved = true
		other.approaching = true
	}
}

// move takes a step toward or away from j, and reports whether that range changed.
func (x *round) move(i, j int, step Step) bool {
	stands := step == Stay || step == Brace
	heldOff := step == Advance && x.turns[i].pushed
	if stands || heldOff || !x.fighter(i).up() {
		return false
	}
	at, room := step.from(x.between(i, j))
	moves := room && (x.fighter(j).up() || x.stillHelpless(j))
	if moves {
		x.moveTo(i, j, at)
	}
	if step == Withdraw {
		x.leaveClose(i)
	}
	return moves
}

// leaveClose moves a combatant away from every enemy at Close.
func (x *round) leaveClose(i int) {
	for j := range x.cast {
		if x.threatens(j, i, Close) {
			x.moveTo(i, j, Near)
		}
	}
}

func (x *round) moveTo(i, j int, at Range) {
	x.place(i, j, at)
	x.log.move(x.fighter(i), x.fighter(j), at)
}

// use resolves a combatant's effect on each of its targets.
func (x *round) use(roller dice.Roller, i int) error {
	in, caster := &x.intentions[i], x.fighter(i)
	if !caster.up() {
		x.log.lapse(caster, isDown)
		return nil
	}
	paid, err := caster.use(in.Effect)
	if err != nil { // a reaction has filled their last slot since
		x.log.lapse(caster, cannotPay)
		return nil //nolint:nilerr // the lapse is the outcome
	}
	*caster = paid
	who := caster.who()
	cast := &Cast{By: &who, Effect: in.Effect, Targets: []Affected{}}
	x.log.add(Incident{Cast: cast})
	for id := range in.Targets.All() {
		j := x.ids.Of(id)
		sacrifice, err := x.askSacrifice(i, j)
		if err != nil {
			return fmt.Errorf("the response of fighter %d: %w", id, err)
		}
		affected, err := x.rules.affect(roller, who.ID, &x.cast[j], in.Effect, sacrifice)
		if err != nil {
			return err
		}
		cast.Targets = append(cast.Targets, affected)
	}
	return nil
}

// askSacrifice asks the target of i's effect whether to destroy gear against its
// damage, which is a special blow.
func (x *round) askSacrifice(i, j int) (Gear, error) {
	e, c := x.intentions[i].Effect, &x.cast[j]
	target := &c.Fighter
	able := x.rules.stopsWith(target, ShieldGear, true) || x.rules.stopsWith(target, ArmorGear, true)
	heeds := target.up() && !target.idle() && !c.Unaware
	if e.Kind != ruleset.Damages || !able || !heeds || x.react == nil || c.Always != 0 {
		return NoGear, nil
	}
	response, err := x.react(*target, []Strike{{Attacker: *x.fighter(i), Special: true, Effect: e}})
	if err != nil {
		return NoGear, err
	}
	return response.Sacrifice, x.checkResponse(j, []strike{{by: i, special: true, effect: true}}, response)
}

// finish ends the moment with what comes after the attacks.
func (x *round) finish(roller dice.Roller) error {
	for _, i := range x.moment() {
		if !x.turns[i].acting {
			continue
		}
		if err := x.finishTurn(roller, i); err != nil {
			return err
		}
	}
	if err := x.morale(roller); err != nil {
		return err
	}
	x.sequence = x.sequence[x.actors:]
	x.progress = progress{stage: nextMoment}
	return nil
}

func (x *round) finishTurn(roller dice.Roller, i int) error {
	in, t, f := &x.intentions[i], &x.turns[i], x.fighter(i)
	switch {
	case t.blasted:
		f.spend(x.hands(i), in.Break)
	case in.hostile() || in.Action == Use:
	case !f.up() && in.parts() > 0:
		x.log.lapse(f, isDown)
	case in.Action == PickUp:
		who := f.who()
		f.Disarmed = false
		x.log.add(Incident{PickedUp: &who})
	case in.Action == Load:
		f.Unloaded = f.Unloaded && !f.Weapon.Loads
		f.Drawn = f.Weapon.Draws
		x.log.add(Incident{Loaded: kept(f.who())})
	case in.Action == Flee:
		x.leaveClose(i)
		out, err := f.retreat(roller)
		if err != nil {
			return err
		}
		f.Status = out.Status
		x.log.save(out)
	case in.targeted() && !x.fighter(t.target).up():
		x.log.lapse(f, targetDown)
	case t.pushed && (in.Before == Advance || in.After == Advance):
		x.log.lapse(f, wasPushed)
	}
	x.move(i, t.target, in.After)
	return nil
}
