package bdp

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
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
	if !g.Second.held() {
		return g.Weapon.String()
	}
	return ruleset.Weapon{Name: g.Weapon.Name, Dice: dice.D(g.Weapon.Die, g.Second.Die)}.String()
}

// worded returns the weapons of an attack with every word that a condition may ask for.
func (f *Fighter) worded(h Hands) ruleset.Weapon {
	var words notes
	words.add(f.ranged(), "ranged")
	words.add(!f.ranged(), "melee")
	for _, w := range f.wielded(h) {
		if w != nil {
			words = append(words, w.Name, w.Qualities)
			words.add(w.Tags.Magic > 0, "magic")
			words.add(w.held() && !w.loose(), "natural")
			words.add(w.Blast, "blast")
			words.add(w.Bulky, "bulky")
		}
	}
	return ruleset.Weapon{Qualities: strings.Join(words, " ")}
}

func (f *Fighter) grip() Grip { return Grip{f.Weapon, f.Second, f.Shield} }

func (f *Fighter) hold(g Grip) {
	f.Weapon = g.Weapon
	f.Second = g.Second
	f.Shield = g.Shield
}

// Draw returns the fighter holding spare n, counting from 1, and with what they held
// in its place. For 0 it returns them as they are.
func (f Fighter) Draw(n int) (Fighter, error) {
	if n == 0 {
		return f, nil
	}
	spares := slices.Collect(f.Spares.All())
	switch {
	case n < 0 || n > len(spares):
		return f, fmt.Errorf("%w: %q has no spare weapon %d", ruleset.ErrChoice, f.Name, n)
	case f.Disarmed:
		return f, fmt.Errorf("%w: %q is disarmed, and must pick up their weapons first", ruleset.ErrChoice, f.Name)
	}
	next := f
	next.hold(spares[n-1])
	next.Drawn = false
	spares[n-1] = f.grip()
	next.Spares = ruleset.ListOf(slices.DeleteFunc(spares, func(g Grip) bool { return !g.Weapon.held() })...)
	if f.Shield && !next.Shield && !next.shieldSlung() { // it was held with no weapon
		next.Slung = true
	}
	if err := next.validateGear(); err != nil {
		return f, err
	}
	return next, nil
}

// loseShield takes the shield out of every grip.
func (f *Fighter) loseShield() {
	f.Shield = false
	f.Slung = false
	spares := slices.Collect(f.Spares.All())
	for i := range spares {
		spares[i].Shield = false
	}
	f.Spares = ruleset.ListOf(spares...)
}

// Hands says which of two weapons an attack is made with.
type Hands string

// The ways to attack. With none set it is BothHands, which also suits one weapon or none.
const (
	BothHands  Hands = "both" // all that they hold
	FirstOnly  Hands = "first"
	SecondOnly Hands = "second"
)

var bareHands Weapon

// wielded returns the weapons that an attack uses. The second may be nil.
func (f *Fighter) wielded(h Hands) [2]*Weapon {
	switch {
	case f.Disarmed:
		return [2]*Weapon{&bareHands}
	case h == SecondOnly:
		return [2]*Weapon{&f.Second}
	case h != FirstOnly && f.Second.held():
		return [2]*Weapon{&f.Weapon, &f.Second}
	default:
		return [2]*Weapon{&f.Weapon}
	}
}

func (f *Fighter) ranged() bool { return f.Weapon.Ranged && !f.Disarmed }

// Reach returns the farthest range at which the fighter can attack with what they hold.
func (f Fighter) Reach() Range { return f.reach() }

func (f *Fighter) reach() Range {
	switch {
	case !f.ranged():
		return Close
	case f.Weapon.Short:
		return Near
	}
	return Far
}

// Loaded reports whether the fighter can attack without first taking a turn to [Load].
func (f Fighter) Loaded() bool { return f.loaded() }

func (f *Fighter) loaded() bool {
	waits := f.Weapon.Loads && f.Unloaded || f.Weapon.Draws && !f.Drawn
	return !waits || !f.ranged()
}

func (f *Fighter) reaches(at Range) bool { return at <= f.reach() && f.loaded() }

// notLoaded is the error of attacking with a weapon that is not ready.
func (f *Fighter) notLoaded() error {
	return fmt.Errorf("%w: %q must first take a turn to load or draw", ruleset.ErrChoice, f.Name)
}

// scale returns what detachments and Blast do to an attack on another fighter.
func (f *Fighter) scale(h Hands, on *Fighter) fight.Scale {
	weapons := f.wielded(h)
	blast := weapons[0].Blast || weapons[1] != nil && weapons[1].Blast
	return fight.ScaleOf(f.Detachment, on.Detachment, blast)
}

// speed is that of the slower weapon.
func (f *Fighter) speed(h Hands) Speed {
	w := f.wielded(h)
	if w[1] != nil {
		return max(w[0].speed(), w[1].speed())
	}
	return w[0].speed()
}

// spend uses up what lasts for one attack, and reports whether a weapon was lost.
func (f *Fighter) spend(h Hands, broken bool) (lost bool) {
	fight.SpendPower(&f.Character)
	f.Unloaded = f.Unloaded || f.Weapon.Loads && f.ranged()
	f.Drawn = false
	return f.wear(h, broken)
}

// wear destroys the weapons of an attack that are improvised, and the first if it
// was pushed past its breaking point.
func (f *Fighter) wear(h Hands, broken bool) (lost bool) {
	for i, w := range f.wielded(h) {
		if w == nil || !w.held() {
			continue
		}
		pushed := broken && i == 0
		if (w.Improvised || pushed) && w.loose() {
			*w = Weapon{}
			lost = true
		}
	}
	if lost && !f.Weapon.held() {
		f.Weapon = f.Second
		f.Second = Weapon{}
	}
	return lost
}
