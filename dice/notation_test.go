package dice_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
)

var notations = map[string]string{
	"d6": "d6", "D8": "d8", "1d8": "d8", "d6+d6": "d6+d6", "2d6": "d6+d6", "2×d8": "d8+d8",
	"  d8 + 1  ": "d8+1", "d8−2": "d8-2", "2d4+d12-1": "d4+d4+d12-1",
}

func TestParse(t *testing.T) {
	for text, want := range notations {
		assert.Equal(t, want, testkit.Must(dice.Parse(text, dice.KeepHighest)).String(), text)
	}
	for _, text := range []string{"", "6", "d", "d0", "0d6", "d6d6", "+d6", "d6+", "d6-d4", "d6+1+1", "1+d6", "d6 blast"} {
		assert.ErrorIs(t, testkit.Err(dice.Parse(text, dice.AddUp)), dice.ErrDice, text)
	}
	for _, text := range []string{"9d6", "d101", "d6+1000", "99999999999999999999d6", strings.Repeat(" ", 100) + "d6"} {
		assert.ErrorIs(t, testkit.Err(dice.Parse(text, dice.AddUp)), dice.ErrLimit, text)
	}
	assert.ErrorContains(t, testkit.Err(dice.Parse("2d6", dice.EachFace)), "KeepHighest or AddUp")
	assert.ErrorIs(t, testkit.Err(dice.Notation{}.Roll(dice.NewSeeded(1), none)), dice.ErrDice)
}

func FuzzParse(f *testing.F) {
	for text := range notations {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, err := dice.Parse(text, dice.AddUp)
		if err != nil {
			require.ErrorIs(t, err, dice.ErrDice)
			return
		}
		require.Equal(t, n, testkit.Must(dice.Parse(n.String(), dice.AddUp)))
		require.NoError(t, testkit.Err(n.Roll(dice.NewSeeded(1), none)))
		testkit.RoundTrip(t, n)
	})
}
