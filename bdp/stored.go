package bdp

import (
	"encoding/json"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// What formats 1 to 4 stored is turned into today's form here, as it is read.
func init() {
	strict.Upgrade[Intention](fight.UpgradeTargets)
	strict.Upgrade[Fighter](upgradeFighter)
	strict.Upgrade[State](upgradeBout)

	fight.ReadKit = readKit
}

// upgradeFighter reads a fighter who had weapons of this package's own, and a key for each of its conditions.
func upgradeFighter(o *strict.Object) {
	var f Fighter
	var bleeding, reeling uint8
	o.Take("bleeding", &bleeding)
	o.Take("reeling", &reeling)
	f.setCount(Bleeding, int(bleeding))
	f.setCount(Reeling, int(reeling))
	for i, key := range [...]string{"shocked", "tripped", "disarmed", "unloaded", "drawn"} {
		var has bool
		if o.Take(key, &has) && has {
			f.give([...]Condition{Shocked, Tripped, Disarmed, Unloaded, Drawn}[i])
		}
	}
	var conditions []ruleset.Condition
	if !f.Conditions.IsZero() {
		o.Take("conditions", &conditions)
		o.Set("conditions", slices.AppendSeq(conditions, f.Conditions.All()))
	}
	if !o.Mentions(`"die"`) && !o.Has("slung") && !o.Has("printed") {
		return
	}
	var held Grip
	var spares []Grip
	var printed []Weapon
	o.Take("weapon", &held.Weapon)
	o.Take("second", &held.Second)
	o.Take("shield", &held.Shield)
	o.Take("slung", &f.Shield)
	o.Take("spares", &spares)
	o.Take("printed", &printed)
	f.armAsStored(append([]Grip{held}, spares...), printed)
	o.Set("weapon", f.Weapon)
	o.Set("spares", f.Spares)
	o.Set("shield", f.Shield)
}

// armAsStored gives a fighter the grips that were stored, in the words that any were printed in.
func (f *Fighter) armAsStored(grips []Grip, printed []Weapon) {
	for i := range grips {
		g := &grips[i]
		f.Shield = f.Shield || g.Shield
		twin := g.Weapon
		twin.Dice = g.Second.Dice
		if g.Second != (Weapon{}) && twin == g.Second {
			g.Weapon.Dice = g.Weapon.Dice.With(g.Second.Dice.Largest())
			g.Second = Weapon{}
		}
		g.Weapon = asRead(g.Weapon, printed)
		g.Second = asRead(g.Second, printed)
	}
	f.arm(grips)
}

// asRead returns a stored weapon as an edition now reads it, from one of those printed or else from its own name.
// If none reads so, it was made by hand.
func asRead(stored Weapon, printed []Weapon) Weapon {
	short := stored
	short.Handling = ruleset.Handling{}
	short.Bulky = false
	for _, p := range append(slices.Clip(printed), short) {
		for _, e := range editions {
			read := e.read(p, new(ruleset.Account))
			then := read // as it would have been stored
			then.Dice = (&Fighter{Weapon: read}).held().pool()
			then.Bulky = read.Bulky || read.TwoHanded
			then.Qualities = stored.Qualities
			then.Read, then.TwoHanded, then.Plain, then.OtherHand = false, false, false, false
			known, exact := e.ending(p.Name)
			if then == stored || exact && known.Name == stored.Name && renamed(then, known.Name) == stored {
				return read
			}
		}
	}
	return stored
}

func renamed(w Weapon, name string) Weapon {
	w.Name = name
	return w
}

// upgradeBout reads the state of a Bout, which was a fight between two as a solver played it. One that was saved in
// the middle of a round goes on from the start of the next.
func upgradeBout(o *strict.Object) {
	var s State
	if !o.Take("state", &s) {
		return
	}
	for _, key := range [...]string{"attacked", "early", "charged", "repeat", "turns", "owed"} {
		o.Take(key, new(json.RawMessage))
	}
	o.Set("fighters", s.Fighters)
	o.Set("range", s.Range)
	o.Set("result", s.Result)
}

// readKit gives a fighter what a sheet of format 3 kept apart for this game.
func readKit(data []byte, whole *ruleset.Fighter) error {
	var kit struct {
		Grip     Grip           `json:"grip"`
		Spares   []Grip         `json:"spares,omitzero"`
		Knows    ruleset.Known  `json:"knows,omitzero"`
		Wounds   ruleset.Wounds `json:"wounds,omitzero"`
		Legs     [2]uint8       `json:"legs,omitzero"`
		Merciful bool           `json:"merciful,omitzero"`
	}
	if err := strict.Decode(data, &kit); err != nil {
		return err
	}
	f := Fighter(*whole)
	f.Shield = false
	f.armAsStored(append([]Grip{kit.Grip}, kit.Spares...), whole.Weapons())
	f.Knows = kit.Knows
	f.Wounds = kit.Wounds
	f.Legs = kit.Legs
	f.Merciful = kit.Merciful
	*whole = f.Whole()
	return nil
}
