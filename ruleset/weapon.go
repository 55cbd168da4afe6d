package ruleset

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
)

// MaxWeaponDice leaves room in a pool for the dice that the rules add.
const MaxWeaponDice = dice.MaxDice - 2

// A Weapon is a name and a pool, of which the highest die counts: two swords
// are dice.D(8, 8). The zero value is bare hands.
type Weapon struct {
	Name string    `json:"name" read:"optional"`
	Dice dice.Pool `json:"dice"`
}

// Pool returns the weapon's dice, or a d4 for bare hands.
func (w Weapon) Pool() dice.Pool {
	if w.Dice == (dice.Pool{}) {
		return d4
	}
	return w.Dice
}

// Validate reports dice that cannot be rolled, or a name without dice.
func (w Weapon) Validate() error {
	if w == (Weapon{}) {
		return nil
	}
	err := w.Dice.Validate()
	switch {
	case err != nil:
	case w.Dice.Len() > MaxWeaponDice:
		err = fmt.Errorf("%w of %d dice", ErrLimit, MaxWeaponDice)
	case len(w.Name) > MaxName:
		err = fmt.Errorf("the name is %w of %d bytes", ErrLimit, MaxName)
	case !utf8.ValidString(w.Name):
		err = errors.New("the name is not UTF-8")
	default:
		return nil
	}
	return fmt.Errorf("%w %.40q: %w", ErrWeapon, w.Name, err)
}

// String returns text such as "sword (d6)".
func (w Weapon) String() string {
	switch {
	case w == Weapon{}:
		return fmt.Sprintf("unarmed (%v)", d4)
	case w.Name == "":
		return w.Dice.String()
	}
	return fmt.Sprintf("%s (%v)", w.Name, w.Dice)
}

// UnmarshalJSON reads and checks a weapon.
func (w *Weapon) UnmarshalJSON(data []byte) error { return strict.Decode(data, w) }

// Power says whether an attack is Impaired, Enhanced or neither.
type Power uint8

// The powers.
const (
	Normal   Power = iota // "normal"
	Impaired              // "impaired": one d4 replaces the pool
	Enhanced              // "enhanced": a d12 joins or replaces the pool, as the game has it
)

const enhancedDie = 12

var d4 = dice.D(4)

// PowerOf returns what is left when Impaired and Enhanced cancel.
func PowerOf(impaired, enhanced bool) Power {
	switch {
	case impaired == enhanced:
		return Normal
	case impaired:
		return Impaired
	default:
		return Enhanced
	}
}

// Join returns the pool to roll in a game where an Enhanced d12 joins it, as in
// Electric Bastionland.
func (v Power) Join(pool dice.Pool) dice.Pool {
	switch v {
	case Impaired:
		return d4
	case Enhanced:
		return pool.With(enhancedDie)
	default:
		return pool
	}
}

// Replace returns the pool to roll in a game where an Enhanced d12 replaces it,
// as in Into the Odd and Cairn.
func (v Power) Replace(pool dice.Pool) dice.Pool {
	if v == Enhanced {
		pool = dice.Pool{}
	}
	return v.Join(pool)
}
