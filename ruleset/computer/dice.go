package computer

import (
	"math"
	"math/bits"

	"example.com/riposte/dice"
	"example.com/riposte/internal/shortcut"
)

// sameDice is a Roller on which a fighter's throws fall alike each time that a round is tried, whatever else is
// thrown, and as high on a larger die. Two tries then differ only by the move that was changed.
type sameDice struct {
	seed   uint64
	thrown [64]uint8 // how often, by fighter and kind of throw
	used   bool
}

func (d *sameDice) Roll(t dice.Throw) (dice.Faces, error) {
	key := mix(uint64(t.Who)+1, shortcut.Bits(isSave(t)))
	count := &d.thrown[key>>58]
	*count++
	d.used = true
	return dice.NewSeeded(mix(mix(d.seed, key), uint64(*count))).Roll(t)
}

func isSave(t dice.Throw) bool { return t.Read >= dice.PassOrFail }

// evenDice is sameDice for the nth time that one question is tried. From each time to the next, the first few
// dice move on by a fixed stride, and so cover their faces far more evenly than chance would.
type evenDice struct {
	sameDice
	n     uint64
	who   int       // is asked
	taken [4]uint64 // dice so far: theirs or another's, for a save or not
}

// strides is the fractional parts of the square roots of primes, which no two dice share.
var strides = func() (all []uint64) {
	for _, prime := range []float64{2, 5, 3, 7, 11, 13, 19, 23, 29, 31, 41, 43} {
		_, fraction := math.Modf(math.Sqrt(prime))
		all = append(all, uint64(fraction*(1<<52))<<12)
	}
	return all
}()

func (d *evenDice) Roll(t dice.Throw) (dice.Faces, error) {
	role := shortcut.Bits(t.Who == d.who, isSave(t))
	next := role + uint64(len(d.taken))*d.taken[role]
	if t.Dice.Len() != 1 || next >= uint64(len(strides)) {
		return d.sameDice.Roll(t)
	}
	d.taken[role]++
	face, _ := bits.Mul64(d.n*strides[next], uint64(t.Dice.Largest()))
	return dice.Showing(int(face) + 1), nil
}
