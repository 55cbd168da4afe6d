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
	return r.clash(roller, [2]*Fighter{&a, &b}, c)
}

func (r *Rules) clash(roller dice.Roller, pair [2]*Fighter, c Clash) (out ClashOutcome, err error) {
	var power, place [2]int
	for seat, f := range pair {
		why, _ := r.causes(f, BothHands, pair[1-seat])
		why.BreakingPoint = c.Break[seat]
		power[seat] = [...]int{ruleset.Impaired: -1, ruleset.Enhanced: 1}[why.power()]
		out.Fighters[seat] = f.who()
		place[seat], out.Hands[seat] = r.place(f, c.Approaching, c.OneWeapon[seat])
	}
	switch {
	case power[0] != power[1] && !r.second():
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
		err = r.breakTie(roller, pair, &out)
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
func (r *Rules) breakTie(roller dice.Roller, pair [2]*Fighter, out *ClashOutcome) (err error) {
	saver := 0
	switch {
	case pair[0].Reeling > 0 && pair[1].Reeling > 0:
		pair[0].Reeling = 0
		pair[1].Reeling = 0
		return r.breakTie(roller, pair, out)
	case pair[1].Reeling > 0, pair[0].Reeling == 0 && pair[0].NPC && !pair[1].NPC:
		saver = 1
	}
	traits := r.adjust(StrikingFirst, pair[saver], BothHands, pair[1-saver])
	up, down := traits.edges()
	out.Reason = bySave
	out.Saver = dice.SideOf(saver)
	out.Traits = traits.uses
	quick := *pair[saver]
	quick.DEX.Now = max(0, quick.DEX.Now+r.quickness(&quick)-r.quickness(pair[1-saver]))
	out.Save, err = quick.save(roller, ruleset.DEX, "the DEX save to strike first", up, down)
	pair[saver].Reeling = quick.Reeling
	out.First = out.Saver
	if !out.Save.Passed {
		out.First = out.Saver.Other()
	}
	return err
}

// place ranks a fighter in a clash; the higher strikes first.
func (r *Rules) place(f *Fighter, approaching, oneWeapon bool) (int, Hands) {
	rank := func(w *Weapon) int {
		switch {
		case approaching:
			return r.length(w)
		case r.oldReach() && r.reach(w):
			return 1 + dice.MaxSides - w.die()
		default:
			return -r.length(w)
		}
	}
	w := f.wielded(BothHands)
	if w[1] == nil {
		return rank(w[0]), BothHands
	}
	first, second := rank(w[0]), rank(w[1])
	switch {
	case !oneWeapon || first == second:
		return min(first, second), BothHands
	case first > second:
		return first, FirstOnly
	default:
		return second, SecondOnly
	}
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
