package bdp

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Actions lists the usual intentions of a combatant, legal or not: against each
// enemy who is Up, the ways to attack, the four common gambits and the moves; any
// Blast on all in reach; then to retreat, to pick up a weapon and to wait. The list is
// not all that may be declared: it has no effects, and a gambit here is against STR,
// or DEX for a trip.
func (e Encounter) Actions(id int) ([]Option[Intention], error) {
	f, i, err := e.locate(id)
	if err != nil {
		return nil, err
	}
	var options []Option[Intention]
	for _, in := range f.usualIntentions(i) {
		options = append(options, option(in, f.check(i, &in)))
	}
	return options, nil
}

// usualAgainst is the usual intentions toward one enemy, with the weapon in hand.
var usualAgainst = []Intention{
	{Action: Attack},
	{Before: Advance, Action: Attack},
	{Before: Brace, Action: Attack},
	{Action: Attack, After: Withdraw},
	{Action: TryGambit, Gambit: Gambit{Effect: Disarm, Ability: ruleset.STR}},
	{Action: TryGambit, Gambit: Gambit{Effect: Trip, Ability: ruleset.DEX}},
	{Action: TryGambit, Gambit: Gambit{Effect: Shove, Ability: ruleset.STR}},
	{Action: TryGambit, Gambit: Gambit{Effect: Stun, Ability: ruleset.STR}},
	{Before: Advance, Action: Wait, After: Advance},
	{Before: Advance, Action: Wait},
	{Before: Withdraw, Action: Wait},
}

func (f *field) usualIntentions(i int) []Intention {
	spares := len(slices.Collect(f.fighter(i).Spares.All()))
	var list []Intention
	for j := range f.cast {
		if !f.threatens(j, i, Distant) {
			continue
		}
		id := f.fighter(j).ID
		for _, in := range usualAgainst {
			in.Target = id
			list = append(list, in)
		}
		for n := 1; n <= spares; n++ {
			list = append(list, Intention{Action: Attack, Target: id, Spare: n}, Intention{Before: Advance, Action: Attack, Target: id, Spare: n})
		}
	}
	for n := 0; n <= spares; n++ {
		caught := f.inBlast(i, n)
		if len(caught) > 1 {
			list = append(list, Intention{Action: Attack, Target: caught[0], Others: ruleset.ListOf(caught[1:]...), Spare: n})
		}
	}
	return append(list, Intention{Action: Flee}, Intention{Action: PickUp}, Intention{Action: Wait})
}

// inBlast returns the ids of all whom combatant i can catch in a Blast with a spare.
func (f *field) inBlast(i, spare int) []int {
	me, err := f.fighter(i).Draw(spare)
	if err != nil {
		return nil
	}
	var caught []int
	for j := range f.cast {
		if f.threatens(j, i, Distant) && me.scale(BothHands, f.fighter(j)).Blast && me.reaches(f.between(i, j)) {
			caught = append(caught, f.fighter(j).ID)
		}
	}
	return caught
}

// A refusal is why an intention cannot be declared. Most of a list of intentions is
// refused, so its wording waits until someone asks.
type refusal struct {
	cause  error
	format string // with the fighter's name, and then a range
	name   string
	at     Range
}

func (r *refusal) Error() string { return r.cause.Error() + ": " + fmt.Sprintf(r.format, r.name, r.at) }

func (r *refusal) Unwrap() error { return r.cause }

func (f *field) allows(i int, in *Intention) bool { return f.check(i, in) == nil }

// check reports why the combatant at i cannot declare an intention as things stand.
func (f *field) check(i int, in *Intention) error {
	me := f.fighter(i)
	if !f.cast[i].present() {
		return cmp.Or(me.CanAct(), fight.Present(&me.Character, true))
	}
	if err := in.validate(); err != nil {
		return err
	}
	if in.Spare != 0 {
		drawn, err := me.Draw(in.Spare)
		if err != nil {
			return err
		}
		me = &drawn
	}
	if in.Action == PickUp && !me.Disarmed {
		return fmt.Errorf("%w: %q is not disarmed", ruleset.ErrChoice, me.Name)
	}
	if in.Action == Use {
		if err := f.checkEffect(in.Effect, slices.Collect(in.On.All())); err != nil {
			return err
		}
	}
	if !in.targeted() {
		return nil
	}
	if err := f.checkTarget(i, me, in, in.Target); err != nil {
		return err
	}
	for id := range in.Others.All() {
		if err := f.checkTarget(i, me, in, id); err != nil {
			return err
		}
	}
	return nil
}

// checkTarget checks an intention against one enemy. Its steps change the range only
// to its first Target.
func (f *field) checkTarget(i int, me *Fighter, in *Intention, id int) error {
	_, j, err := f.enemies(me.ID, id)
	if err != nil {
		return err
	}
	target := f.fighter(j)
	if !f.cast[j].present() {
		return cmp.Or(target.CanAct(), fight.Present(&target.Character, true))
	}
	from := f.between(i, j)
	at, room, roomAfter := from, true, true
	if id == in.Target {
		at, room = in.Before.from(from)
		_, roomAfter = in.After.from(at)
	}
	switch {
	case !room || !roomAfter:
		return &refusal{ErrRange, "%q cannot make that move from %v", me.Name, from}
	case in.Before == Brace && in.Action == Attack && me.ranged():
		return fmt.Errorf("%w: bracing is for melee", ruleset.ErrChoice)
	case in.Action == TryGambit && at != Close:
		return &refusal{ErrRange, "%q cannot try a gambit at %v", me.Name, at}
	case in.Action == TryGambit:
		return target.gambitProof()
	case in.Action != Attack:
		return nil
	case !me.reaches(at):
		return &refusal{ErrRange, "%q cannot attack at %v with that weapon", me.Name, at}
	case !in.Others.IsZero() && !me.scale(BothHands, target).Blast:
		return fmt.Errorf("%w: only a Blast attack has several targets", ruleset.ErrChoice)
	case in.Break && !me.wielded(BothHands)[0].held():
		return fmt.Errorf("%w: %q holds no weapon to break", ruleset.ErrChoice, me.Name)
	}
	return nil
}

func (f *field) checkEffect(e ruleset.Effect, targets []int) error {
	if err := fight.Aims(e, targets); err != nil {
		return err
	}
	for _, id := range targets {
		j, err := f.ids.Find(id)
		if err != nil {
			return err
		}
		if err := fight.Reachable(&f.fighter(j).Character, f.cast[j].Aside); err != nil {
			return err
		}
	}
	return nil
}
