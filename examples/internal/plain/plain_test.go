package plain_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/examples/internal/plain"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
)

// Any blow kills, so Mara wins exactly when she passes her DEX save.
var glass = plain.State{Characters: [2]ruleset.Character{ruleset.New("Mara", 0, 1, 13, 10), ruleset.New("Corvin", 0, 1, 10, 10)}}

func Example() {
	best, err := solve.Solve(context.Background(), plain.Game{}, glass)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", best.Odds().Win)
	// Output: 0.65
}

func TestTheyTakeTurns(t *testing.T) {
	s := plain.State{Characters: [2]ruleset.Character{ruleset.New("", 9, 9, 9, 9), ruleset.New("", 9, 9, 9, 9)}}
	s.Characters[0].Armor = 1
	for _, faces := range [][]int{{10, 4, 1}, {2, 2}} {
		s = testkit.Scripted(t, faces, func(r dice.Roller) (plain.State, error) { return plain.Game{}.Next(r, s, "", "") })
	}
	assert.Equal(t, [2]int{5, 6}, [2]int{s.Characters[0].HP.Now, s.Characters[1].HP.Now})
}

func TestItPlaysAsAMatch(t *testing.T) {
	file := testkit.Must(match.CreateFile(t.TempDir() + "/log"))
	t.Cleanup(func() { assert.NoError(t, file.Close()) })
	m := testkit.Must(match.New(plain.Game{}, glass, match.Options{Store: file}))
	testkit.Must(m.Correct(1, func(c *ruleset.Character) { c.Armor = 0 }))
	for _, q := range testkit.Must(m.View(match.Referee, 0)).Questions {
		require.ErrorIs(t, testkit.Err(m.Choose(q.Seat, q.ID, "flee")), ruleset.ErrChoice)
		testkit.Must(m.Answer(q.Seat, q.ID, plain.Attack))
	}
	assert.Equal(t, ruleset.Defeat, testkit.Must(m.View(0, 0)).Result.Ending)
	assert.NoError(t, match.Verify(plain.Game{}, file))
}
