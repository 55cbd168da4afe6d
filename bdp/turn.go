package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// beginTurn begins one combatant's turn: they Bleed, and then may be unable to act.
func (x *round) beginTurn(i int) error {
	in, f := &x.intentions[i], x.fighter(i)
	for f.has(Bleeding) && f.up() {
		if err := x.bleed(f); err != nil {
			return err
		}
	}
	fight.BeginTurn(&f.Character)
	var stopped string
	switch {
	case !f.up():
		stopped = isDown
	case f.end(Shocked):
		stopped = isShocked
	case x.surprised(i):
		stopped = isSurprised
	case f.idle() || in.Action == "":
		stopped = isIdle
	}
	x.turns[i].acting = stopped == ""
	meant := in.Action != "" && (in.parts() > 0 || in.Trait != "")
	if stopped == isIdle || stopped == isSurprised || stopped != "" && meant {
		x.log.lapse(f, stopped)
	}
	if stopped != "" || !x.skilled {
		return nil
	}
	return x.tellTraits(i, true)
}

// bleed takes the d4 of one bleeding wound off STR, with no save.
func (x *round) bleed(f *Fighter) (err error) {
	b := Particulars{Who: f.who()}
	b.Roll, err = dice.D(4).Sum(x.roller, dice.Label{Who: f.ID, For: "Bleeding"})
	if err != nil {
		return err
	}
	f.setCount(Bleeding, f.count(Bleeding)-1)
	f.Character, b.Harm, err = f.Take(x.roller, f.ID, ruleset.Damage{Roll: b.Roll.Value, Direct: true, NoSave: true})
	x.log.add(Incident{Bleed: &b})
	return err
}

// tellTraits tells those of a combatant that a round has begun, or else their turn. Then a use is spent of any that
// they have declared.
func (x *round) tellTraits(i int, isTurn bool) error {
	for t := range x.traitsOf(i) {
		hook := t.OnRound
		if isTurn {
			hook = t.OnTurn
		}
		declared := isTurn && t.borne == nil && x.intentions[i].Trait == t.Name
		if hook == nil && !declared {
			continue
		}
		c := x.contextOf(i, t)
		if declared {
			c.Spend() // there was one when it was declared
		}
		if hook != nil {
			hook(c)
		}
		if err := c.finish(false); err != nil {
			return err
		}
	}
	return x.settleTraits()
}

// settleTraits tells of traits that have acted apart from any roll, blow or save that has a record.
func (x *round) settleTraits() error {
	var uses []TraitUse
	err := x.settle(&uses)
	if uses != nil {
		x.log.add(Incident{Traits: uses})
	}
	return err
}

// does reports whether combatant i is acting, with the given action.
func (x *round) does(i int, a Action) bool { return x.turns[i].acting && x.intentions[i].Action == a }

// stepBefore takes the step that comes before a combatant's action.
func (x *round) stepBefore(i int) {
	t := &x.turns[i]
	switch {
	case !t.acting:
	case x.intentions[i].Before == Brace && t.clashed:
		x.moveBefore(t.target) // the longer weapon meets the charge as it comes
	default:
		x.moveBefore(i)
	}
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
	if x.fighter(i).has(Pinned) {
		x.log.lapse(x.fighter(i), isPinned)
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

// finishTurn is what comes after the attacks of a combatant's moment.
func (x *round) finishTurn(i int) error {
	in, t, f := &x.intentions[i], &x.turns[i], x.fighter(i)
	switch {
	case !t.acting:
		return nil
	case t.blasted:
		f.spend(t.hands, in.Break)
	case in.hostile() || in.Action == Use || in.Action == CastSpell:
	case !f.up() && in.parts() > 0:
		x.log.lapse(f, isDown)
	case in.Action == PickUp:
		f.end(Disarmed)
		x.log.add(Incident{PickedUp: kept(f.who())})
	case in.Action == Load:
		f.load()
		x.log.add(Incident{Loaded: kept(f.who())})
	case in.Action == Flee && f.has(Pinned):
		x.log.lapse(f, isPinned)
	case in.Action == Flee:
		x.leaveClose(i)
		out, err := x.retreat(i)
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
