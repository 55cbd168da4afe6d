package dice_test

import (
	"errors"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
)

// These values are a promise to everyone who has stored a seed. Never change them.
func TestSeededStreamIsPinned(t *testing.T) {
	s := dice.NewSeeded(1234567) // the reference outputs of SplitMix64
	assert.Equal(t, []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423}, []uint64{s.Uint64(), s.Uint64(), s.Uint64()})

	pool := dice.D(4, 6, 8, 10, 12, 20, 100, 1)
	for want, r := range map[string]dice.Roller{
		"4, 3, 1, 10, 2, 7, 18, 1": dice.NewSeeded(0),
		"2, 1, 8, 6, 6, 5, 47, 1":  dice.NewSeeded(7),
		"3, 2, 5, 1, 6, 20, 16, 1": dice.NewSeeded(7).Fork(1),
	} {
		assert.Equal(t, want, testkit.Must(pool.Each(r, none)).String())
	}
}

func TestSeededDealsTheSameThroughAnyPath(t *testing.T) {
	roll := func(r dice.Roller) []any {
		return []any{
			testkit.Must(dice.D(6, 12).Highest(r, none)),
			testkit.Must(dice.Save{Score: 10, Edge: dice.Advantage}.Roll(r, none)),
		}
	}
	assert.Equal(t, roll(dice.NewSeeded(7)), roll(&dice.Recorder{Roller: dice.NewSeeded(7)}))
	assert.Equal(t, roll(dice.NewSeeded(7)), roll(dice.FromSource(dice.NewSeeded(7))))
}

func TestSeededResumes(t *testing.T) {
	s, resumed := dice.NewSeeded(7), new(dice.Seeded)
	s.Uint64()
	require.NoError(t, resumed.UnmarshalText(testkit.Must(s.MarshalText())))
	assert.Equal(t, s.Uint64(), resumed.Uint64())
	for _, bad := range []string{"", "7", "splitmix64:7", "splitmix64:000000000000000g"} {
		assert.ErrorIs(t, resumed.UnmarshalText([]byte(bad)), dice.ErrDice)
	}
	assert.Equal(t, s, resumed)
}

type numbers []uint64

func (n *numbers) Uint64() uint64 {
	next := (*n)[0]
	*n = append((*n)[1:], next)
	return next
}

func TestNoModuloBias(t *testing.T) {
	// 2^64 is not a multiple of 6, and 0 is among the four numbers left over.
	assert.Equal(t, 6, testkit.Must(dice.D(6).Highest(dice.FromSource(&numbers{0, 1<<64 - 1}), none)).Value)
	assert.ErrorIs(t, testkit.Err(dice.D(6).Highest(dice.FromSource(&numbers{0}), none)), dice.ErrFace)
}

func TestRollersAreFair(t *testing.T) {
	for name, r := range map[string]dice.Roller{
		"seeded": dice.NewSeeded(1), "crypto": dice.Crypto(),
		"source": dice.FromSource(rand.NewPCG(1, 2)), "IntN": dice.FromIntN(rand.New(rand.NewPCG(1, 2)).IntN),
	} {
		var counts [6]float64
		for range 60_000 {
			counts[testkit.Must(dice.D(6).Highest(r, none)).Value-1]++
		}
		for _, n := range counts {
			assert.InDelta(t, 10_000, n, 700, name) // over seven standard deviations
		}
	}
}

func TestCryptoCanBeShared(t *testing.T) {
	r := dice.Crypto()
	var wg sync.WaitGroup
	for range 8 {
		wg.Add(1)
		go func() {
			defer wg.Done()
			assert.NoError(t, testkit.Err(dice.D(20, 20).Highest(r, none)))
		}()
	}
	wg.Wait()
}

type rollerFunc func(dice.Throw) (dice.Faces, error)

func (f rollerFunc) Roll(t dice.Throw) (dice.Faces, error) { return f(t) }

func TestFaultyRollersAreErrors(t *testing.T) {
	shows := func(faces ...int) dice.Roller {
		return rollerFunc(func(dice.Throw) (dice.Faces, error) { return dice.Showing(faces...), nil })
	}
	jammed := errors.New("jammed")
	for want, rollers := range map[error][]dice.Roller{
		dice.ErrNoRoller: {nil, (*dice.Seeded)(nil), (*dice.Script)(nil), (*dice.Recorder)(nil), &dice.Recorder{}, dice.FromIntN(nil), dice.FromSource(nil)},
		dice.ErrFace: {
			shows(), shows(1), shows(1, 1, 1), shows(0, 1), shows(1, 21), shows(1, 257), dice.NewScript(1, 21),
			dice.FromIntN(func(n int) int { return n }), dice.FromIntN(func(int) int { return -1 }),
		},
		dice.ErrOutOfFaces: {dice.NewScript(1)},
		jammed:             {rollerFunc(func(dice.Throw) (dice.Faces, error) { return dice.Showing(1, 1), jammed })},
	} {
		for i, r := range rollers {
			assert.ErrorIs(t, testkit.Err(dice.D(20, 20).Highest(r, none)), want, i)
			assert.ErrorIs(t, testkit.Err(dice.Save{Edge: dice.Advantage}.Roll(r, none)), want, i)
		}
	}
}
