package dice

import (
	"bytes"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"example.com/riposte/internal/strict"
)

// Limits of a [Pool].
const (
	MaxDice  = 8
	MaxSides = 100
)

// packed is up to eight numbers from 1 to MaxSides, a byte each, the first in
// the lowest. It makes pools and faces comparable and free to copy.
type packed uint64

// A list that cannot be packed is replaced by the reason.
const (
	tooSmall packed = 0xfd + iota
	tooBig
	tooMany
)

func pack(numbers []int) packed {
	if len(numbers) > MaxDice {
		return tooMany
	}
	var p packed
	for i, n := range numbers {
		switch {
		case n < 1:
			return tooSmall
		case n > MaxSides:
			return tooBig
		}
		p |= packed(n) << (8 * i)
	}
	return p
}

func (p packed) bad() bool { return p&0xff > MaxSides }

func (p packed) len() int {
	if p.bad() {
		return 0
	}
	return (bits.Len64(uint64(p)) + 7) / 8
}

func (p packed) at(i int) int {
	if i < 0 || i >= p.len() {
		return 0
	}
	return int(p >> (8 * i) & 0xff)
}

func (p packed) max() int {
	if p.bad() {
		return 0
	}
	var m packed
	for ; p != 0; p >>= 8 {
		m = max(m, p&0xff)
	}
	return int(m)
}

func (p packed) join(prefix, separator string) string {
	if p.bad() {
		return "invalid"
	}
	words := make([]string, p.len())
	for i := range words {
		words[i] = prefix + strconv.Itoa(p.at(i))
	}
	return strings.Join(words, separator)
}

func (p packed) marshal(invalid error) ([]byte, error) {
	if p.bad() {
		return nil, invalid
	}
	return []byte("[" + p.join("", ",") + "]"), nil
}

func (p *packed) unmarshal(data []byte, invalid error) error {
	var numbers []int
	if err := strict.Decode(data, &numbers); err != nil {
		return err
	}
	read := pack(numbers)
	if read.bad() {
		return strict.Wrap(fmt.Errorf("%w: %w", invalid, read.fault()))
	}
	*p = read
	return nil
}

func (p packed) fault() error {
	switch p {
	case tooSmall:
		return fmt.Errorf("%w: a die of no sides", ErrDice)
	case tooBig:
		return fmt.Errorf("%w: %w of %d sides", ErrDice, ErrLimit, MaxSides)
	case tooMany:
		return fmt.Errorf("%w: %w of %d dice", ErrDice, ErrLimit, MaxDice)
	default:
		return fmt.Errorf("%w: no dice", ErrDice)
	}
}

// A Pool is dice thrown together. It is comparable, and its zero value holds no
// dice. In JSON it is a list of sizes.
type Pool struct{ sides packed }

// D returns a pool with a die of each size: D(8, 8) is d8+d8. Impossible sizes
// make a pool that fails [Pool.Validate], and so every roll.
func D(sides ...int) Pool { return Pool{pack(sides)} }

// With returns the pool with one more die, such as a Bonus die.
func (p Pool) With(sides int) Pool {
	die, n := pack([]int{sides}), p.Len()
	switch {
	case p.sides.bad():
		return p
	case die.bad():
		return Pool{die}
	case n == MaxDice:
		return Pool{tooMany}
	}
	return Pool{p.sides | die<<(8*n)}
}

// Len returns the number of dice.
func (p Pool) Len() int { return p.sides.len() }

// Sides returns the size of die i, or 0 if there is none.
func (p Pool) Sides(i int) int { return p.sides.at(i) }

// Largest returns the size of the largest die.
func (p Pool) Largest() int { return p.sides.max() }

// Validate reports why the pool cannot be rolled.
func (p Pool) Validate() error {
	if p.sides == 0 || p.sides.bad() {
		return p.sides.fault()
	}
	return nil
}

// Check returns an [ErrFace] unless f holds a possible face for each die.
func (p Pool) Check(f Faces) error {
	sides, faces := p.sides, f.faces
	for sides != 0 && faces&0xff-1 < sides&0xff {
		sides >>= 8
		faces >>= 8
	}
	if sides != 0 || faces != 0 || p.sides.bad() {
		return fmt.Errorf("%w: %v cannot show [%v]", ErrFace, p, f)
	}
	return nil
}

// String returns notation such as "d8+d6".
func (p Pool) String() string { return p.sides.join("d", "+") }

// MarshalJSON writes a list of sizes.
func (p Pool) MarshalJSON() ([]byte, error) { return p.sides.marshal(ErrDice) }

// UnmarshalJSON reads a list of sizes, or notation with no modifier, such as "d8+d6".
func (p *Pool) UnmarshalJSON(data []byte) error {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte(`"`)) {
		return p.sides.unmarshal(data, ErrDice)
	}
	var text string
	if err := strict.Decode(data, &text); err != nil {
		return err
	}
	n, err := Parse(text, KeepHighest)
	if err != nil {
		return strict.Wrap(err)
	}
	if n.Modifier != 0 {
		return strict.Wrap(fmt.Errorf("%w: %q has a modifier, and a pool is only dice", ErrDice, text))
	}
	*p = n.Dice
	return nil
}

// GoString returns the call that makes the pool, such as "dice.D(8, 6)".
func (p Pool) GoString() string { return "dice.D(" + p.sides.join("", ", ") + ")" }

// Faces is what the dice of a throw show, in the pool's order. It is comparable.
// In JSON it is a list of numbers.
type Faces struct{ faces packed }

// Showing returns the given faces. Numbers that no pool could show make a value
// that fails [Pool.Check].
func Showing(faces ...int) Faces { return Faces{pack(faces)} }

// Len returns the number of faces.
func (f Faces) Len() int { return f.faces.len() }

// At returns face i, or 0 if there is none.
func (f Faces) At(i int) int { return f.faces.at(i) }

// String returns text such as "3, 5".
func (f Faces) String() string { return f.faces.join("", ", ") }

// GoString returns the call that makes the faces, such as "dice.Showing(3, 5)".
func (f Faces) GoString() string { return "dice.Showing(" + f.String() + ")" }

// MarshalJSON writes a list of numbers.
func (f Faces) MarshalJSON() ([]byte, error) { return f.faces.marshal(ErrFace) }

// UnmarshalJSON reads a list of numbers.
func (f *Faces) UnmarshalJSON(data []byte) error { return f.faces.unmarshal(data, ErrFace) }
