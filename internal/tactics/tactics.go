// Package tactics has the rules of thumb by which the computer runs a side. They are
// rough on purpose: they rank attacks, and no outcome is ever taken from them. When to use an
// action is found by playing the fight out: see [Choose].
package tactics

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Patience is the number of rounds after which automatic play calls a stalemate.
const Patience = 200

// Faces is the highest face that is told apart.
const Faces = 12

// Odds holds, for each number, the chance that a roll is no higher.
type Odds [Faces + 1]float32

// Nothing is the odds of no roll at all.
func Nothing() (o Odds) {
	for i := range o {
		o[i] = 1
	}
	return o
}

// With returns the odds of the highest face, once a pool has joined the roll.
func (o Odds) With(pool dice.Pool) Odds {
	for i := range pool.Len() {
		sides := pool.Sides(i)
		each := 1 / float32(sides)
		for face := range min(sides, Faces) {
			o[face] *= float32(face) * each
		}
	}
	return o
}

// Chance returns the chance of exactly a face.
func (o *Odds) Chance(face int) float32 { return o[face] - o[face-1] }

// Menace ranks a fighter by how hard they hit.
func Menace(pool dice.Pool) float32 { return float32(pool.Largest() + 2*pool.Len()) }

// Wear returns how far damage takes a character toward falling, from 0 to 1.
func Wear(c *ruleset.Character, damage int) float32 {
	if damage <= 0 {
		return 0
	}
	// A character usually falls before half of their STR is gone.
	worn := min(1, float32(damage)/(float32(c.HP.Now)+1+float32(c.STR.Now)/2))
	if damage <= c.HP.Now {
		return worn
	}
	holds := float32(min(20, max(0, c.STR.Now+c.HP.Now-damage))) / 20
	return 1 - holds*(1-worn)
}

// A Mark is an enemy, and the rolls that have been aimed at them so far.
type Mark struct {
	aimed Odds
	worth [Faces + 1]float32 // of each highest roll
}

// NewMark returns an enemy who has the given Armor and menace.
func NewMark(c *ruleset.Character, armor int, menace float32) Mark {
	m := Mark{aimed: Nothing()}
	if fight.Idle(c) {
		menace *= 0.3 // they can wait
	}
	for face := 1; face <= Faces; face++ {
		m.worth[face] = menace * Wear(c, face-armor)
	}
	return m
}

// Worth returns what rolls with the given odds are worth against the enemy.
func (m *Mark) Worth(o *Odds) (sum float32) {
	for face := 1; face <= Faces; face++ {
		sum += o.Chance(face) * m.worth[face]
	}
	return sum
}

// Gain returns what one more pool adds. Only the highest roll on a target lands, so
// each adds less than the last.
func (m *Mark) Gain(pool dice.Pool) float32 {
	if pool.Len() == 0 { // the attack would be harmless
		return 0
	}
	with := m.aimed.With(pool)
	const anyBlow = 1e-3 // better than none, even if it seems unable to hurt
	return anyBlow + m.Worth(&with) - m.Worth(&m.aimed)
}

// Aim notes that a pool will be rolled against the enemy.
func (m *Mark) Aim(pool dice.Pool) { m.aimed = m.aimed.With(pool) }

// Edge weighs an attack for its modifier, and for any Armor that it ignores.
func Edge(modifier int, ignoresArmor bool, armor int) float32 {
	if ignoresArmor {
		modifier += armor
	}
	return max(0.1, 1+0.3*float32(modifier))
}

// Pick returns the best targets of n for one weapon, and their worth: the best one
// alone, or all whom a Blast can catch. A gain of 0 is someone out of reach.
func Pick(n int, gain func(i int) (worth float32, blast bool)) (float32, []int) {
	var single, total float32
	best := -1
	var caught []int
	for i := range n {
		worth, blast := gain(i)
		if worth > single {
			single = worth
			best = i
		}
		if blast && worth > 0 {
			total += worth
			caught = append(caught, i)
		}
	}
	switch {
	case total > single:
		return total, caught
	case best < 0:
		return 0, nil
	}
	return single, []int{best}
}

// Power returns how an attack stands, for ranking it. It changes no one.
func Power(by, on *ruleset.Character, w ruleset.Weapon, scale fight.Scale) (_ ruleset.Power, harmless bool) {
	if !fight.Borne(by, on) {
		return ruleset.PowerOf(scale.Impaired, scale.Enhanced), false
	}
	attacker := *by
	return fight.Power(&attacker, on, w, scale.Impaired, scale.Enhanced)
}
