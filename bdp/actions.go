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
// Blast on all in reach; their own actions; to load; then to retreat, to pick up a weapon and to wait.
// It also has a blow at each enemy who is paralysed or delirious. The list is not all that may be
// declared: that includes other effects, a Blast that catches allies, a blow at someone knocked
// out, a gambit against any ability, and disarming someone who has nothing to drop. For what traits offer too, ask
// [EncounterGame.Choices].
func (e Encounter) Actions(id int) ([]Candidate[Intention], error) {
	f, i, err := new(Rules).locate(e, id)
	if err != nil {
		return nil, err
	}
	var options []Candidate[Intention]
	for _, in := range f.usualIntentions(i) {
		options = append(options, candidate(in, f.check(i, &in)))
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
	spares := len(f.fighter(i).grips()) - 1
	list := make([]Intention, 0, len(usualAgainst)*(len(f.cast)/2+1))
	for j := range f.cast {
		id, status := f.fighter(j).ID, f.fighter(j).Status
		if f.cast[j].Side != f.cast[i].Side && (status == ruleset.Paralysed || status == ruleset.Delirious) {
			list = append(list, Intention{Action: Attack, Target: id}, Intention{Before: Advance, Action: Attack, Target: id})
		}
		if !f.threatens(j, i, Distant) {
			continue
		}
		for _, in := range usualAgainst {
			in.Target = id
			if !in.Gambit.inVain(f.fighter(j)) {
				list = append(list, in)
			}
		}
		for n := 1; n <= spares; n++ {
			list = append(list, Intention{Action: Attack, Target: id, Spare: n}, Intention{Before: Advance, Action: Attack, Target: id, Spare: n})
		}
	}
	for n := 0; n <= spares; n++ {
		held, _ := f.fighter(i).Draw(n) // if they cannot, check says why
		if !held.loaded() {
			list = append(list, Intention{Action: Load, Spare: n})
		}
		caught := f.inBlast(i, n)
		if len(caught) > 1 {
			list = append(list, Intention{Action: Attack, Target: caught[0], Targets: ruleset.ListOf(caught...), Spare: n})
		}
	}
	for _, use := range f.roster().Uses(i) {
		list = append(list, Intention{Action: Use, Effect: use.Special.Effect, Targets: ruleset.ListOf(use.Targets...)})
	}
	list = append(list, f.traitOffers(i)...)
	return append(list, Intention{Action: Flee}, Intention{Action: PickUp}, Intention{Action: Wait})
}

// traitOffers returns the intentions that a combatant's traits add.
func (s *scene) traitOffers(i int) (all []Intention) {
	for t := range s.traitsOf(i) {
		s.suppose(func() {
			c := s.contextOf(i, t)
			if t.Offers == nil || !c.Spend() {
				return
			}
			for _, in := range t.Offers(c) {
				in.Trait = t.Name
				all = append(all, in)
			}
		})
	}
	return all
}

// plain returns the intention without what is the player's to vary.
func (in Intention) plain() Intention {
	in.NonLethal = false
	in.OneWeapon = false
	in.Break = false
	in.Always = 0
	return in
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
	if err := cmp.Or(fight.Busy(&me.Character), in.validate(), f.edition.checkBreak(in.Break)); err != nil {
		return err
	}
	if f.surprised(i) {
		return fmt.Errorf("%w: %q has no turn in this round, for surprise", ruleset.ErrChoice, me.Name)
	}
	if in.Trait != "" && !slices.Contains(f.traitOffers(i), in.plain()) {
		return fmt.Errorf("%w: no trait of %q offers that now", ruleset.ErrChoice, me.Name)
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

func (f *field) enemies(i, j int) (err error) {
	if f.cast[i].Side == f.cast[j].Side {
		_, err = f.roster().Enemies(f.fighter(i).ID, f.fighter(j).ID)
	}
	return err
}

func (f *field) checkEffect(e ruleset.Effect, targets []int) error {
	return f.roster().Affect(e, targets, func(int) error { return nil })
}
