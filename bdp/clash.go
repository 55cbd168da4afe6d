package bdp

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Clash is how two fighters who attack each other in melee come together.
type Clash struct {
	Approaching bool `json:"approaching,omitzero"` // one or both; otherwise they are already Close

	// OneWeapon is by seat, for someone who holds two weapons of different length.
	// If set, they attack with only the weapon that would strike sooner, and its length
	// counts. If not, they attack with both, and the other weapon's length counts.
	OneWeapon [2]bool `json:"one_weapon,omitzero"`
	Break     [2]bool `json:"break,omitzero"` // by seat: as in Strike, which makes the attack Enhanced
}

// A ClashOutcome says who strikes first.
type ClashOutcome struct {
	Fighters [2]story.Who  `json:"fighters"`
	First    dice.Side     `json:"first"`
	Reason   string        `json:"reason"`         // "power", "longer", "shorter" or "save": see Rules.Clash
	Hands    [2]Hands      `json:"hands"`          // for each one's Strike
	Saver    dice.Side     `json:"saver,omitzero"` // who broke a tie
	Save     dice.SaveRoll `json:"save,omitzero"`  // zero if Shock made them fail it

	Traits []TraitUse `json:"traits,omitzero"` // that changed the save
}

// What decided a clash, as its Reason, in the order in which they count.
const (
	byPower   = "power"   // Enhanced, then normal, then Impaired; not in edition 2
	byLonger  = "longer"  // on approach, or by the old Reach
	byShorter = "shorter" // at Close
	bySave    = "save"    // DEX, by the player character, or else by the first
)

// Clash orders two fighters who attack each other in melee. It changes neither.
//
// An Enhanced attack comes before a normal one, and that before an Impaired one, but not in edition 2.
// Then the longer weapon is first on approach, and the shorter at Close. Last, the player character
// makes a DEX save, or else the first of the two does. In edition 2 their Quick adds to their DEX and the
// other's comes off it, and one who is reeling from Shock goes second.
func (r Rules) Clash(roller dice.Roller, a, b Fighter, c Clash) (ClashOutcome, error) {
	if err := r.check(roller, &a, &b); err != nil {
		return ClashOutcome{}, err
	}
	if a.ranged() || b.ranged() {
		return ClashOutcome{}, fmt.Errorf("%w: a clash is between melee weapons", ruleset.ErrWeapon)
	}
	return r.facing(roller, a, b).clash([2]int{0, 1}, c)
}

func (s *scene) clash(pair [2]int, c Clash) (out ClashOutcome, err error) {
	var power, place [2]int
	for seat, i := range pair {
		charges := c.Approaching && (s.intentions == nil || s.intentions[i].Before == Advance)
		sw := swing{strike: strike{by: i, approaching: charges, breaks: c.Break[seat]}, on: pair[1-seat]}
		s.suppose(func() { _ = s.prepare(&sw) }) // with no dice, nothing can fail
		power[seat] = [...]int{ruleset.Impaired: -1, ruleset.Enhanced: 1}[sw.causes.power()]
		out.Fighters[seat] = s.fighter(i).who()
		place[seat], out.Hands[seat] = s.edition.placeInClash(s.fighter(i), c.Approaching, c.OneWeapon[seat])
	}
	switch {
	case power[0] != power[1] && s.edition.powerOrdersClash:
		out.Reason = byPower
		out.First = higher(power)
	case place[0] != place[1]:
		// At Close, only the old Reach gives a place above 0.
		outreaches := max(place[0], place[1]) > 0 && min(place[0], place[1]) < 0
		out.Reason = byShorter
		if c.Approaching || outreaches {
			out.Reason = byLonger
		}
		out.First = higher(place)
	default:
		err = s.breakTie(pair, &out)
	}
	if err != nil {
		return ClashOutcome{}, err
	}
	return out, nil
}

func higher(ranks [2]int) dice.Side {
	if ranks[1] > ranks[0] {
		return dice.Second
	}
	return dice.First
}

// breakTie has the player character save, or else the first of the two. One who is reeling fails in
// their place, and if both are, that cancels out.
func (s *scene) breakTie(pair [2]int, out *ClashOutcome) (err error) {
	first, second := s.fighter(pair[0]), s.fighter(pair[1])
	if first.has(Reeling) && second.has(Reeling) {
		first.end(Reeling)
		second.end(Reeling)
	}
	out.Reason = bySave
	out.Saver = dice.First
	if second.has(Reeling) || !first.has(Reeling) && first.NPC && !second.NPC {
		out.Saver = dice.Second
		first, second = second, first
	}
	save := first.saveOf(OrderSave, ruleset.DEX)
	save.Score = max(0, save.Score+s.quickness(first)-s.quickness(second))
	out.Save, err = s.save(pair[out.Saver.Seat()], save, "the DEX save to strike first")
	if err != nil {
		return err
	}
	out.First = out.Saver
	if !out.Save.Passed {
		out.First = out.Saver.Other()
	}
	return s.settle(&out.Traits)
}

// quickness returns what the Quick of a fighter's weapons adds to their DEX.
func (s *scene) quickness(f *Fighter) (x int) {
	for _, h := range f.wielded(BothHands).all() {
		x = max(x, int(s.edition.tags(h.Weapon).Quick))
	}
	return x
}

func (e *edition) hasReach(h hand) bool { return h.Reach || e.oldReach && h.OldReach > 0 }

// length orders weapons: any with Reach is longer than any without.
func (e *edition) length(h hand) int {
	if e.hasReach(h) {
		return dice.MaxSides + h.die
	}
	return h.die
}

// placeInClash ranks a fighter; the higher strikes first.
func (e *edition) placeInClash(f *Fighter, approaching, oneWeapon bool) (int, Hands) {
	rank := func(h hand) int {
		switch {
		case approaching:
			return e.length(h)
		case e.oldReach && e.hasReach(h):
			return 1 + dice.MaxSides - h.die
		}
		return -e.length(h)
	}
	held := f.wielded(BothHands)
	if !held.both() {
		return rank(held.first), BothHands
	}
	first, second := rank(held.first), rank(held.second)
	switch {
	case !oneWeapon || first == second:
		return min(first, second), BothHands
	case first > second:
		return first, FirstOnly
	}
	return second, SecondOnly
}

// Account tells the clash in plain English.
func (o ClashOutcome) Account() ruleset.Account { return told(o.tell) }

// MarshalJSON writes the fields and "account".
func (o ClashOutcome) MarshalJSON() ([]byte, error) {
	type fields ClashOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *ClashOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }
