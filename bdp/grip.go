package bdp

import (
	"fmt"
	"slices"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Grip is what a fighter's hands hold for one kind of attack.
type Grip struct {
	Weapon Weapon `json:"weapon"`
	Second Weapon `json:"second,omitzero"`
	Shield bool   `json:"shield,omitzero"`
}

// String returns text such as "claws (d6+d6)".
func (g Grip) String() string {
	f := Fighter{}
	g.Weapon.Uses = ruleset.Score{}
	f.arm([]Grip{g})
	if !f.held().first.armed() {
		return Weapon{}.String()
	}
	return Weapon{Name: g.Weapon.Name, Dice: f.held().pool()}.String()
}

// Grips returns what the fighter holds, and then each spare that they can draw in its place.
func (f Fighter) Grips() []Grip { return f.grips() }

func (f *Fighter) grips() []Grip {
	all := []Grip{{Weapon: f.Weapon}}
	for w := range f.Spares.All() {
		last := &all[len(all)-1]
		if last.Second == (Weapon{}) && goesBeside(last.Weapon, w) {
			last.Second = w
		} else {
			all = append(all, Grip{Weapon: w})
		}
	}
	for i := range all {
		alone := ruleset.Fighter{Weapon: all[i].Weapon}
		all[i].Shield = f.Shield && f.Armor > 0 && alone.Hands() < 2 && all[i].Second == Weapon{}
	}
	return all
}

func goesBeside(first, second Weapon) bool {
	if !second.OtherHand {
		return false
	}
	_, both := (&ruleset.Fighter{Weapon: first, Spares: ruleset.ListOf(second)}).Second()
	return both
}

// arm gives the fighter the first of some grips to hold, and the rest as spares.
func (f *Fighter) arm(grips []Grip) {
	var weapons []Weapon
	for i, g := range grips {
		g.Weapon.OtherHand = false
		if i == 0 || g.Weapon != (Weapon{}) {
			weapons = append(weapons, g.Weapon)
		}
		if g.Second != (Weapon{}) {
			g.Second.OtherHand = true
			weapons = append(weapons, g.Second)
		}
	}
	f.Weapon = weapons[0]
	f.Spares = ruleset.ListOf(weapons[1:]...)
}

// Hold returns the fighter with a weapon in each hand, in place of what they held. Unless both are one-handed and for
// melee, the second is only a spare.
func (f Fighter) Hold(first, second Weapon) Fighter {
	f.arm(append([]Grip{{Weapon: first, Second: second}}, f.grips()[1:]...))
	return f
}

// BareHands is the spare to draw in order to put away what is held. In a round, it is in hand again at the end.
const BareHands = -1

// Draw returns the fighter holding spare n of their [Fighter.Grips], counting from 1, and with what they held
// in its place. For 0 it returns them as they are.
func (f Fighter) Draw(n int) (Fighter, error) {
	if n == 0 || n == BareHands && (f.Weapon == Weapon{} || f.has(Disarmed)) {
		return f, nil
	}
	grips := f.grips()
	if n == BareHands {
		grips = slices.Insert(grips, 1, Grip{})
		n = 1
	}
	switch {
	case n < 0 || n >= len(grips):
		return f, fmt.Errorf("%w: %q has no spare weapon %d", ruleset.ErrChoice, f.Name, n)
	case f.has(Disarmed):
		return f, fmt.Errorf("%w: %q is disarmed, and must pick up their weapons first", ruleset.ErrChoice, f.Name)
	case f.shared().UsesLeft(&grips[n].Weapon) == 0:
		return f, fmt.Errorf("%w: %v has no use left", ruleset.ErrChoice, grips[n])
	}
	grips[0], grips[n] = grips[n], grips[0]
	next := f
	next.arm(grips)
	next.end(Drawn)
	return fight.Checked(f, next, nil)
}
