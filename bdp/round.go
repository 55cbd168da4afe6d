package bdp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// React is asked for a target's response when attacks come, if the target has no
// standing order and could do anything but take them. [Rules.Reactions] lists what
// it may return. It should change nothing, since a round may be run again.
type React func(target Fighter, strikes []Strike) (Response, error)

// A RoundOutcome is all that happened in a round of an [Encounter].
type RoundOutcome struct {
	Events []Event        `json:"events"`
	Next   Encounter      `json:"next"`
	Result ruleset.Result `json:"result"` // of Next
}

// Account tells the round in plain English.
func (o RoundOutcome) Account() ruleset.Account {
	return append(tell(o.Events), o.Result.Account("The first side", "The second side")...)
}

// MarshalJSON writes the fields and "account".
func (o RoundOutcome) MarshalJSON() ([]byte, error) {
	type fields RoundOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *RoundOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// A round is an encounter in the course of a round. Its slices are by position.
type round struct {
	*field
	journal
	rules  *Rules
	roller dice.Roller
	react  React

	plans  []plan
	turns  []turn
	pushed map[[2]int]bool // who, and by whom
	brutal [3]bool         // by side: a morale save is owed
}

// A plan is an intention on its way to being carried out.
type plan struct {
	Intention
	target      int
	approaching bool
	stepped     bool // the step before the action is spent
}

// Round plays a round. Each combatant who is Up has an intention, by id. With a
// nil react, only standing orders react.
//
// Clashes and initiative are rolled first, in the order of the combatants. Quick
// turns then go before full ones, and within each: the player characters who won
// the initiative or their clash, the NPCs, and the other player characters. Each
// of those groups acts a side at a time, in one moment: Bleeding, steps, gambits,
// the attacks on each target together, further steps and retreats, and last any
// morale saves. The round stops when a side is beaten.
func (r Rules) Round(roller dice.Roller, e Encounter, intentions map[int]Intention, react React) (RoundOutcome, error) {
	e.Combatants = slices.Clone(e.Combatants)
	f, err := e.field()
	if err := cmp.Or(r.check(roller), err); err != nil {
		return RoundOutcome{}, err
	}
	x := round{field: f, rules: &r, roller: roller, react: react, pushed: map[[2]int]bool{}}
	if err := x.declare(intentions); err != nil {
		return RoundOutcome{}, err
	}
	if err := x.order(); err != nil {
		return RoundOutcome{}, err
	}
	var moments [beats][3][]int
	for i, t := range x.turns {
		if t.fighter.up() {
			moments[t.beat][t.side] = append(moments[t.beat][t.side], i)
		}
	}
	for _, bySide := range moments {
		for _, actors := range bySide {
			if len(actors) > 0 && x.standing(dice.First) && x.standing(dice.Second) {
				if err := x.moment(actors); err != nil {
					return RoundOutcome{}, err
				}
			}
		}
	}
	for i := range x.Combatants {
		x.Combatants[i].Unaware = false
	}
	next := x.encounter()
	return RoundOutcome{x.events, next, next.Result()}, nil
}

func (x *round) standing(side dice.Side) bool {
	return slices.ContainsFunc(x.sides[side], func(i int) bool { return x.fighter(i).up() })
}

func (x *round) declare(intentions map[int]Intention) error {
	if err := fight.Going(x.Result()); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(intentions)) {
		if err := x.check(id, intentions[id]); err != nil {
			return fmt.Errorf("the intention of fighter %d: %w", id, err)
		}
	}
	x.plans, x.turns = make([]plan, len(x.Combatants)), make([]turn, len(x.Combatants))
	for i := range x.Combatants {
		f := x.fighter(i)
		in, declared := intentions[f.ID]
		if f.up() && !declared {
			return fmt.Errorf("%w: fighter %d has declared no intention", ruleset.ErrChoice, f.ID)
		}
		x.plans[i] = plan{Intention: in, target: x.at[in.Target]}
		t := &x.turns[i]
		*t = turn{fighter: f, side: x.Combatants[i].Side, idle: !declared || f.Shocked || in.parts() == 0}
		if declared && (in.parts() > 1 || in.Action == Flee && x.within(i, Close, -1) >= 0) {
			t.kind = full
		}
		if in.Before == Brace {
			t.beat = last
		}
	}
	return nil
}

// melees reports whether combatant i means to fight j at Close, and can.
func (x *round) melees(i, j int) bool {
	p := &x.plans[i]
	return !x.turns[i].idle && p.hostile() && p.target == j && !x.fighter(i).ranged() && !x.Combatants[i].Unaware
}

func (x *round) order() error {
	for i := range x.plans {
		j := x.plans[i].target
		a, b := &x.plans[i], &x.plans[j]
		if x.rules.NoClashes || j <= i || !x.melees(i, j) || !x.melees(j, i) || x.turns[i].kind != x.turns[j].kind ||
			a.Before == Brace && b.Before == Brace {
			continue
		}
		c := Clash{x.between(i, j) != Close, [2]bool{a.OneWeapon, b.OneWeapon}, [2]bool{a.Break, b.Break}}
		if err := x.rules.orderClash(x.roller, [2]*turn{&x.turns[i], &x.turns[j]}, c, &x.journal); err != nil {
			return err
		}
	}
	return orderRest(x.roller, x.turns, &x.journal)
}

// moment plays the turns of allies who act together.
func (x *round) moment(actors []int) error {
	before := x.muster()
	acting := actors[:0]
	for _, i := range actors {
		stopped, err := x.fighter(i).beginTurn(x.roller, &x.journal)
		switch {
		case err != nil:
			return err
		case stopped == 0:
			acting = append(acting, i)
		case x.plans[i].parts() > 0:
			x.lapse(x.fighter(i), stopped)
		}
	}
	for _, part := range []func([]int) error{x.stepBefore, x.gambits, x.attacks, x.finish} {
		if err := part(acting); err != nil {
			return err
		}
	}
	return x.morale(before)
}

func (x *round) stepBefore(actors []int) error {
	for _, i := range actors {
		if p := &x.plans[i]; p.Before == Brace && x.turns[i].clashed {
			x.open(p.target) // the longer weapon meets the charge as it comes
		} else {
			x.open(i)
		}
	}
	return nil
}

// open takes a combatant's step before their action, once. Two who charge each
// other meet in one step.
func (x *round) open(i int) {
	p, other := &x.plans[i], &x.plans[x.plans[i].target]
	if p.stepped {
		return
	}
	p.stepped = true
	p.approaching = x.step(i, p.target, p.Before) && p.Before == Advance
	if p.approaching && other.Before == Advance && other.target == i && x.between(i, p.target) == Close {
		other.stepped, other.approaching = true, true
	}
}

// step moves i toward or away from j, if there is still room and reason to.
func (x *round) step(i, j int, s Step) bool {
	at, room := s.from(x.between(i, j))
	if s == Stay || s == Brace || !room || !x.fighter(i).up() || !x.fighter(j).up() || s == Advance && x.pushed[[2]int{i, j}] {
		return false
	}
	x.place(i, j, at)
	x.add(Event{Move: &Move{x.fighter(i).who(), x.fighter(j).who(), at}})
	return true
}

func (x *round) finish(actors []int) error {
	for _, i := range actors {
		p, f := &x.plans[i], x.fighter(i)
		switch {
		case p.hostile():
		case !f.up() && p.parts() > 0:
			x.lapse(f, IsDown)
		case p.Action == PickUp:
			who := f.who()
			f.Disarmed = false
			x.add(Event{PickedUp: &who})
		case p.Action == Flee:
			out, err := Retreat(x.roller, *f)
			if err != nil {
				return err
			}
			f.Status = out.Status
			x.add(Event{Save: &out})
		case p.targeted() && !x.fighter(p.target).up():
			x.lapse(f, TargetDown)
		case p.targeted() && x.pushed[[2]int{i, p.target}] && (p.Before == Advance || p.After == Advance):
			x.lapse(f, WasPushed)
		}
		x.step(i, p.target, p.After)
	}
	return nil
}
