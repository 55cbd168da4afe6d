package bdp

import (
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Weapon is one of the game's, such as [Longsword], or the caller's own, which needs only Dice. Its speed, damage
// type and tags are in its [ruleset.Handling]. Two dice are two weapons, one in each hand. So are a weapon and a
// first spare that is for the OtherHand. The zero value is an empty hand.
type Weapon = ruleset.Weapon

// Hands says which of two weapons an attack is made with.
type Hands string

// The ways to attack. With none set it is BothHands, which also suits one weapon or none.
const (
	BothHands  Hands = "both" // all that they hold
	FirstOnly  Hands = "first"
	SecondOnly Hands = "second"
)

// A hand is a weapon, and the one of its dice that the hand rolls.
type hand struct {
	*Weapon
	die int
}

var bareHand = hand{new(Weapon), 4}

func (h hand) armed() bool { return h.Weapon != bareHand.Weapon }

// loose reports whether the weapon can be dropped or broken. A bite or a claw cannot.
func (h hand) loose() bool { return h.armed() && !h.Is("natural") }

func (h hand) speed() ruleset.Speed {
	if h.Dice.Len() < 2 {
		return h.Pace()
	}
	return Weapon{Dice: dice.D(h.die), Handling: h.Handling}.Pace()
}

// A hold is one hand or two.
type hold struct{ first, second hand }

func (h hold) both() bool { return h.second.Weapon != nil }

func (h hold) all() []hand {
	if h.both() {
		return []hand{h.first, h.second}
	}
	return []hand{h.first}
}

func (h hold) pool() dice.Pool {
	if h.both() {
		return dice.D(h.first.die, h.second.die)
	}
	return dice.D(h.first.die)
}

// speed is that of the slower weapon.
func (h hold) speed() ruleset.Speed {
	if h.both() {
		return max(h.first.speed(), h.second.speed())
	}
	return h.first.speed()
}

// held returns the fighter's weapons, even if they have dropped them. Of more dice than hands, the largest count.
func (f *Fighter) held() hold {
	w := &f.Weapon
	switch n := w.Dice.Len(); {
	case n == 0, f.spent():
		return hold{first: bareHand}
	case n == 1 && f.Spares.IsZero(), w.Bulky || w.TwoHanded || w.Ranged:
		return hold{first: hand{w, w.Dice.Largest()}}
	case n == 2:
		return hold{hand{w, w.Dice.Sides(0)}, hand{w, w.Dice.Sides(1)}}
	case n > 2:
		sides := sidesOf(w.Dice)
		slices.Sort(sides)
		return hold{hand{w, sides[n-1]}, hand{w, sides[n-2]}}
	}
	h := hold{first: hand{w, w.Dice.Largest()}}
	second, both := f.shared().Second()
	if both && f.shared().UsesLeft(&second) != 0 {
		h = hold{h.first, hand{kept(second), second.Dice.Largest()}}
	}
	return h
}

// spent reports whether the weapon in hand has no use left.
func (f *Fighter) spent() bool { return f.Weapon.Uses.Max > 0 && f.shared().UsesLeft(&f.Weapon) == 0 }

func sidesOf(pool dice.Pool) (sides []int) {
	for i := range pool.Len() {
		sides = append(sides, pool.Sides(i))
	}
	return sides
}

// wielded returns the weapons that an attack uses.
func (f *Fighter) wielded(hands Hands) hold {
	h := f.held()
	switch {
	case f.has(Disarmed):
		return hold{first: bareHand}
	case h.both() && hands == FirstOnly:
		return hold{first: h.first}
	case h.both() && hands == SecondOnly:
		return hold{first: h.second}
	}
	return h
}

func (f *Fighter) speed(hands Hands) ruleset.Speed { return f.wielded(hands).speed() }

func (f *Fighter) ranged() bool { return f.Weapon.Ranged && !f.has(Disarmed) && !f.spent() }

// worded returns the weapons of an attack as one, with every word that a condition may ask for.
func (f *Fighter) worded(hands Hands) Weapon {
	var words notes
	words.add(f.ranged(), "ranged")
	words.add(!f.ranged(), "melee")
	for _, h := range f.wielded(hands).all() {
		words = append(words, h.Name, h.Qualities)
		words.add(h.Type != ruleset.Untyped, h.Type.String())
		for _, word := range [...]string{"magic", "natural", "blast", "bulky"} {
			words.add(h.Is(word), word)
		}
	}
	return Weapon{Name: f.wielded(hands).first.Name, Qualities: strings.Join(words, " ")}
}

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
	waits := f.Weapon.Loads && f.has(Unloaded) || f.Weapon.Draws && !f.has(Drawn)
	return !waits || !f.ranged()
}

func (f *Fighter) load() {
	if f.Weapon.Loads {
		f.end(Unloaded)
	}
	if f.Weapon.Draws {
		f.give(Drawn)
	}
}

func (f *Fighter) reaches(at Range) bool { return at <= f.reach() && f.loaded() }

// notLoaded is the error of attacking with a weapon that is not ready.
func (f *Fighter) notLoaded() error {
	return fmt.Errorf("%w: %q must first take a turn to load or draw", ruleset.ErrChoice, f.Name)
}

// scale returns what detachments and Blast do to an attack on another fighter.
func (f *Fighter) scale(hands Hands, on *Fighter) fight.Scale {
	h := f.wielded(hands)
	return fight.ScaleOf(f.Detachment, on.Detachment, h.first.Blast || h.both() && h.second.Blast)
}

// spend uses up what lasts for one attack. It destroys the weapons of the attack that are improvised, and the first
// if it was pushed past its breaking point, and reports whether any was.
func (f *Fighter) spend(hands Hands, broken bool) (lost bool) {
	fight.SpendPower(&f.Character)
	if f.Weapon.Loads && f.ranged() {
		f.give(Unloaded)
	}
	f.end(Drawn)
	h := f.wielded(hands)
	first := (h.first.Improvised || broken) && h.first.loose()
	second := h.both() && h.second.Improvised && h.second.loose()
	if hands == SecondOnly && f.held().both() {
		first, second = false, first
	}
	f.Wear(h.first.Weapon)
	if h.both() && h.second.Weapon != h.first.Weapon {
		f.Wear(h.second.Weapon)
	}
	if first || second {
		f.lose(first, second)
	}
	return first || second
}

// lose destroys the weapon in either hand, or in both.
func (f *Fighter) lose(first, second bool) {
	h := f.held()
	left := h.first
	if first {
		left = h.second
	}
	var w Weapon
	if h.both() && first != second {
		w = *left.Weapon
		w.Dice = dice.D(left.die)
		w.OtherHand = false
	}
	f.arm(append([]Grip{{Weapon: w}}, f.grips()[1:]...))
}
