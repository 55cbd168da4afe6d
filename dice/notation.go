package dice

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Limits of [Parse].
const (
	MaxNotation = 100 // bytes
	MaxModifier = 999
)

// Notation is dice as a rulebook writes them, and how they are to be read.
type Notation struct {
	Dice     Pool    `json:"dice"`
	Modifier int     `json:"modifier,omitzero"`
	Read     Reading `json:"read"` // KeepHighest or AddUp
}

var term = regexp.MustCompile(`^\s*([-+−]?)\s*(?:(?:(\d+)(?:\s*[x×]\s*)?)?d(\d+)|(\d+))\s*`)

// Parse reads notation such as d6, D8, 1d8, d6+d6, 2d6, 2×d8 or d8+1.
//
// The games write "2d6" both for an attack with two dice, of which the highest
// counts, and for a sum in the Scars table. So the caller passes [KeepHighest]
// or [AddUp].
func Parse(text string, read Reading) (Notation, error) {
	if len(text) > MaxNotation {
		return Notation{}, fmt.Errorf("%w: %w of %d bytes", ErrDice, ErrLimit, MaxNotation)
	}
	n := Notation{Read: read}
	modified := false
	for rest, first := strings.ToLower(text), true; first || rest != ""; first = false {
		m := term.FindStringSubmatch(rest)
		if m == nil || (m[1] == "") != first || modified {
			return Notation{}, fmt.Errorf("%w: %q is not notation such as d6, 2d6, d8+d6 or d8+1", ErrDice, text)
		}
		rest = rest[len(m[0]):]
		minus, count, sides, number := m[1] != "" && m[1] != "+", m[2], m[3], m[4]
		switch {
		case number != "":
			n.Modifier = saturate(number)
			modified = true
			if minus {
				n.Modifier = -n.Modifier
			}
		case minus:
			return Notation{}, fmt.Errorf("%w: %q subtracts a die", ErrDice, text)
		case count == "":
			n.Dice = n.Dice.With(saturate(sides))
		case saturate(count) == 0:
			return Notation{}, fmt.Errorf("%w: %q asks for zero dice", ErrDice, text)
		default:
			for range min(saturate(count), MaxDice+1) {
				n.Dice = n.Dice.With(saturate(sides))
			}
		}
	}
	if err := n.Validate(); err != nil {
		return Notation{}, fmt.Errorf("%q: %w", text, err)
	}
	return n, nil
}

// saturate reads digits. A number too large for an int is past every limit anyway.
func saturate(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 32)
	return int(n)
}

// Validate reports why the notation cannot be rolled.
func (n Notation) Validate() error {
	switch {
	case n.Read != KeepHighest && n.Read != AddUp:
		return fmt.Errorf("%w: say KeepHighest or AddUp, not %v", ErrDice, n.Read)
	case n.Modifier < -MaxModifier || n.Modifier > MaxModifier:
		return fmt.Errorf("%w: %w of %d for a modifier", ErrDice, ErrLimit, MaxModifier)
	}
	return n.Dice.Validate()
}

// Roll throws the dice. The roll's Value includes the modifier.
func (n Notation) Roll(r Roller, l Label) (Roll, error) {
	if err := n.Validate(); err != nil {
		return Roll{}, err
	}
	throw := n.Dice.Highest
	if n.Read == AddUp {
		throw = n.Dice.Sum
	}
	roll, err := throw(r, l)
	if err == nil {
		roll.Value += n.Modifier
	}
	return roll, err
}

// String returns text that [Parse] reads back, such as "d8+d8+1".
func (n Notation) String() string {
	if n.Modifier == 0 {
		return n.Dice.String()
	}
	return fmt.Sprintf("%v%+d", n.Dice, n.Modifier)
}
