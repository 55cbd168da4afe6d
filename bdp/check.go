package bdp

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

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

// check reports why the combatant at i cannot declare an intention as things stand.
func (f *field) check(i int, in *Intention) error {
	me := f.fighter(i)
	if !f.cast[i].present() {
		return cmp.Or(me.CanAct(), fight.Present(&me.Character, true))
	}
	if err := cmp.Or(fight.Busy(&me.Character), in.validate(), f.edition.checkBreak(in.Break)); err != nil {
		return err
	}
	if f.surprised(i) {
		return fmt.Errorf("%w: %q has no turn in this round, for surprise", ruleset.ErrChoice, me.Name)
	}
	if in.Trait != "" && !slices.Contains(f.traitOffers(i), in.plain()) {
		return fmt.Errorf("%w: no trait of %q offers that now", ruleset.ErrChoice, me.Name)
	}
	return f.checkOffered(i, in)
}

// checkOffered is check for an intention that is known to be well formed, of a combatant who has a turn.
func (f *field) checkOffered(i int, in *Intention) error {
	me := f.fighter(i)
	if in.moves() && me.has(Pinned) {
		return fmt.Errorf("%w: %q is pinned, and cannot move", ruleset.ErrChoice, me.Name)
	}
	if in.Spare != 0 {
		drawn, err := me.Draw(in.Spare)
		if err != nil {
			return err
		}
		me = &drawn
	}
	if in.Action == PickUp && !me.has(Disarmed) {
		return fmt.Errorf("%w: %q is not disarmed", ruleset.ErrChoice, me.Name)
	}
	if in.Action == Load && me.loaded() {
		return fmt.Errorf("%w: %q has nothing to load or draw", ruleset.ErrChoice, me.Name)
	}
	if in.Action == Use {
		_, unpaid := fight.Pay(me.shared(), in.Effect)
		if err := cmp.Or(f.checkEffect(in.Effect, slices.Collect(in.Targets.All())), unpaid); err != nil {
			return err
		}
	}
	if in.Action == CastSpell {
		if err := f.checkSpell(i, me, in); err != nil {
			return err
		}
	}
	if !in.targeted() {
		return nil
	}
	err := f.checkTarget(i, me, in, in.Target)
	for id := range in.Targets.All() {
		if err == nil && in.Action == Attack {
			err = f.checkTarget(i, me, in, id)
		}
	}
	return err
}

// checkTarget checks an intention against one enemy. Its steps change the range only
// to its first Target.
func (f *field) checkTarget(i int, me *Fighter, in *Intention, id int) error {
	j, err := f.ids.Find(id)
	if err != nil {
		return err
	}
	target := f.fighter(j)
	caught := in.Action == Attack && j != i && me.scale(BothHands, target).Blast
	stepsAt := id == in.Target && in.parts() > 1
	if !caught || stepsAt {
		err = f.enemies(i, j)
	}
	if !target.up() && (in.Action != Attack || !fight.Helpless(target.Status)) {
		err = cmp.Or(err, target.CanAct())
	}
	if err := cmp.Or(err, fight.Present(&target.Character, f.cast[j].Aside)); err != nil {
		return err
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
	case f.barred(i, j):
		return errBarred(me, target)
	case !me.loaded():
		return me.notLoaded()
	case !me.reaches(at):
		return &refusal{ErrRange, "%q cannot attack at %v with that weapon", me.Name, at}
	case id != in.Target && !me.scale(BothHands, target).Blast:
		return fmt.Errorf("%w: only a Blast attack has several targets", ruleset.ErrChoice)
	case in.Break && me.NPC:
		return errNPCBreaks
	case in.Break && !me.wielded(BothHands).first.loose():
		return fmt.Errorf("%w: %q holds no weapon to break", ruleset.ErrChoice, me.Name)
	}
	return nil
}

func errBarred(me, target *Fighter) error {
	return fmt.Errorf("%w: something keeps %q from attacking %q", ruleset.ErrChoice, me.Name, target.Name)
}

func (f *field) enemies(i, j int) (err error) {
	if f.cast[i].Side == f.cast[j].Side {
		_, err = f.roster().Enemies(f.fighter(i).ID, f.fighter(j).ID)
	}
	return err
}

func (f *field) checkEffect(e ruleset.Effect, targets []int) error {
	return f.roster().Affect(e, targets, func(int) error { return nil })
}
