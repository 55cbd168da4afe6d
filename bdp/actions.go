package bdp

import (
	"example.com/riposte/ruleset"
)

// Actions lists the usual intentions of a combatant, legal or not: against each
// enemy who is Up, the ways to attack, the four common gambits and the moves; any
// Blast on all in reach; their own actions; some spells; to load; then to retreat, to pick up a weapon and to wait.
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
	list = append(list, f.spellOffers(i)...)
	if f.fighter(i).shared().Magic() > 0 {
		list = append(list, Intention{Action: CastSpell, Spell: Spell{Kind: OtherSpell, Name: unnamedSpell, Dice: 1}})
	}
	return append(list, Intention{Action: Flee}, Intention{Action: PickUp}, Intention{Action: Wait})
}

// traitOffers returns the intentions that a combatant's traits add.
func (s *scene) traitOffers(i int) (all []Intention) {
	for t := range s.traitsOf(i) {
		if t.Offers == nil || t.borne != nil {
			continue
		}
		s.suppose(func() {
			c := s.contextOf(i, t)
			if !c.Unspent() {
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
