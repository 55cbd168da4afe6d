package bdp

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Intention is what a combatant declares for a round: one part for a quick turn,
// or two for a full one. A part is an action or a step, and steps are toward or
// away from the Target. Quick turns come first.
type Intention struct {
	Before Step   `json:"before,omitzero"`
	Action Action `json:"action"`
	After  Step   `json:"after,omitzero"`
	Target int    `json:"target" read:"optional"` // an enemy's id, for an attack, a gambit or a step

	Gambit    Gambit `json:"gambit,omitzero"`
	OneWeapon bool   `json:"one_weapon,omitzero"` // as in Clash
	NonLethal bool   `json:"non_lethal,omitzero"` // as in Strike
	Special   bool   `json:"special,omitzero"`
	Break     bool   `json:"break,omitzero"`
}

// An Action is what a combatant does with their turn. The zero value is not one.
type Action uint8

// The actions.
const (
	Wait      Action = iota + 1 // "wait": nothing but any steps
	Attack                      // "attack"
	TryGambit                   // "gambit"
	Flee                        // "retreat": with no steps; a full turn from Close
	PickUp                      // "pick_up": their weapons, after being disarmed
)

// A Step is a move of one range.
type Step uint8

// The steps.
const (
	Stay     Step = iota // "stay"
	Advance              // "advance"
	Withdraw             // "withdraw"
	Brace                // "brace": before a melee action at Near, let the target come
)

// Validate reports an unknown word, or more than a turn can hold.
func (in Intention) Validate() error {
	err := cmp.Or(actionWords.Check(in.Action, ruleset.ErrChoice),
		stepWords.Check(in.Before, ruleset.ErrChoice), stepWords.Check(in.After, ruleset.ErrChoice))
	switch {
	case err != nil:
		return err
	case in.parts() > 2 || in.Action == Flee && in.parts() > 1:
		return fmt.Errorf("%w: %v is more than one turn", ruleset.ErrChoice, in)
	case in.After == Brace || in.Before == Brace && !in.hostile():
		return fmt.Errorf("%w: bracing comes before an attack or a gambit", ruleset.ErrChoice)
	case in.Action == TryGambit:
		return in.Gambit.Validate()
	case in.Gambit != Gambit{}:
		return fmt.Errorf("%w: a Gambit is given, but the action is %v", ruleset.ErrChoice, in.Action)
	}
	return nil
}

// UnmarshalJSON reads and checks an intention.
func (in *Intention) UnmarshalJSON(data []byte) error { return strict.Decode(data, in) }

func (in *Intention) parts() (n int) {
	for _, part := range [...]bool{in.Before != Stay, in.Action != Wait, in.After != Stay} {
		if part {
			n++
		}
	}
	return n
}

func (in *Intention) hostile() bool { return in.Action == Attack || in.Action == TryGambit }

func (in *Intention) targeted() bool { return in.hostile() || in.Before != Stay || in.After != Stay }

// String returns text such as "advance and attack #3".
func (in Intention) String() string {
	var parts notes
	parts.add(in.Before != Stay, "%v", in.Before)
	parts.add(in.Action == TryGambit, "%v", in.Gambit.Effect)
	parts.add(in.Action != TryGambit && (in.Action != Wait || in.parts() == 0), "%v", in.Action)
	parts.add(in.After != Stay, "%v", in.After)
	if in.targeted() {
		return fmt.Sprintf("%s #%d", strings.Join(parts, " and "), in.Target)
	}
	return strings.Join(parts, " and ")
}

// from returns the range after the step, and whether there was room for it.
func (v Step) from(at Range) (Range, bool) {
	switch v {
	case Advance:
		return max(at, Near) - 1, at != Close
	case Withdraw:
		return min(at, Far) + 1, at != Distant
	case Brace:
		return Close, at == Near
	default:
		return at, true
	}
}

// check reports why a combatant cannot declare an intention as things stand.
func (f *field) check(id int, in Intention) error {
	i, ok := f.at[id]
	if !ok {
		return fight.Unknown(id)
	}
	me := f.fighter(i)
	if err := cmp.Or(me.CanAct(), in.Validate()); err != nil {
		return err
	}
	if in.Action == PickUp && !me.Disarmed {
		return fmt.Errorf("%w: %q is not disarmed", ruleset.ErrChoice, me.Name)
	}
	if !in.targeted() {
		return nil
	}
	_, j, err := f.enemies(id, in.Target)
	if err == nil {
		err = f.fighter(j).CanAct()
	}
	if err != nil {
		return err
	}
	at, room := in.Before.from(f.between(i, j))
	_, roomAfter := in.After.from(at)
	switch {
	case !room || !roomAfter:
		return fmt.Errorf("%w: %q cannot %v from %v", ErrRange, me.Name, in, f.between(i, j))
	case in.Before == Brace && in.Action == Attack && me.ranged():
		return fmt.Errorf("%w: bracing is for melee", ruleset.ErrChoice)
	case in.Action == TryGambit && at != Close:
		return fmt.Errorf("%w: %q cannot try a gambit at %v", ErrRange, me.Name, at)
	case in.Action == Attack:
		return (&Strike{Attacker: *me, Range: at, Break: in.Break}).check()
	}
	return nil
}

// Actions lists the usual intentions of a combatant, legal or not: against each
// enemy who is Up, the ways to attack, the four common gambits and the moves; then
// to retreat, to pick up a weapon and to wait. The list is not all that may be
// declared: a gambit here is against STR, or DEX for a trip.
func (e Encounter) Actions(id int) ([]Option[Intention], error) {
	f, err := e.field()
	if err != nil {
		return nil, err
	}
	i, ok := f.at[id]
	if !ok {
		return nil, fight.Unknown(id)
	}
	var options []Option[Intention]
	for _, j := range f.sides[e.Combatants[i].Side.Other()] {
		if !f.fighter(j).up() {
			continue
		}
		for _, in := range []Intention{
			{Action: Attack}, {Before: Advance, Action: Attack}, {Before: Brace, Action: Attack}, {Action: Attack, After: Withdraw},
			{Action: TryGambit, Gambit: Gambit{Effect: Disarm, Ability: ruleset.STR}},
			{Action: TryGambit, Gambit: Gambit{Effect: Trip, Ability: ruleset.DEX}},
			{Action: TryGambit, Gambit: Gambit{Effect: Shove, Ability: ruleset.STR}},
			{Action: TryGambit, Gambit: Gambit{Effect: Stun, Ability: ruleset.STR}},
			{Before: Advance, Action: Wait, After: Advance}, {Before: Advance, Action: Wait}, {Before: Withdraw, Action: Wait},
		} {
			in.Target = f.fighter(j).ID
			options = append(options, option(in, f.check(id, in)))
		}
	}
	for _, action := range []Action{Flee, PickUp, Wait} {
		in := Intention{Action: action}
		options = append(options, option(in, f.check(id, in)))
	}
	return options, nil
}
