package solve_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset/solve"
)

const exact = 1e-9

type vector struct {
	Ruleset string
	Rules   json.RawMessage
	A, B    testkit.Fighter
	Random  solve.Odds
	Value   float64
	Reply   float64 `json:"best_reply_to_random"`
	Opening map[string]float64
}

func TestVectors(t *testing.T) {
	testkit.Vectors(t, func(t *testing.T, v vector) {
		if v.Ruleset == "duel" {
			var g duel.Game
			require.NoError(t, json.Unmarshal(v.Rules, &g.Rules))
			checkVector(t, v, g, duel.New(duel.Fighter{Character: v.A.Character(), Weapon: v.A.Weapon()}, duel.Fighter{Character: v.B.Character(), Weapon: v.B.Weapon()}))
			return
		}
		var g oddduel.Game
		require.NoError(t, json.Unmarshal(v.Rules, &g.Rules))
		checkVector(t, v, g, oddduel.New(oddduel.Fighter{Character: v.A.Character(), Weapon: v.A.Weapon()}, oddduel.Fighter{Character: v.B.Character(), Weapon: v.B.Weapon()}))
	})
}

func checkVector[S, C comparable, O any](t *testing.T, v vector, g solve.Game[S, C, O], s S) {
	best := testkit.Must(solve.Solve(t.Context(), g, s))
	random := solve.Random(g)
	got := testkit.Must(best.Play(t.Context(), random, random)).Odds()
	assert.InDeltaSlice(t, []float64{v.Random.Win, v.Random.Lose, v.Random.Draw, v.Random.Rounds}, []float64{got.Win, got.Lose, got.Draw, got.Rounds}, exact)
	assert.InDelta(t, v.Value, best.Odds().Value(), exact)
	assert.InDelta(t, v.Reply, testkit.Must(best.Reply(t.Context(), 0, random)).Odds().Value(), exact)
	for _, share := range testkit.Must(best.At(s)).Mix[0] {
		if v.Opening != nil {
			assert.InDelta(t, v.Opening[fmt.Sprint(share.Choice)], share.Chance, exact)
		}
	}
	assertUnexploitable(t, best)
}

func assertUnexploitable[S, C comparable](t assert.TestingT, best *solve.Solution[S, C]) {
	assertExploitableBy(t, exact, best)
}

func assertExploitableBy[S, C comparable](t assert.TestingT, most float64, best *solve.Solution[S, C]) {
	for seat := range 2 {
		reply := testkit.Must(best.Reply(context.Background(), seat, best.Strategy()))
		assert.InDelta(t, best.Odds().Value(), reply.Odds().Value(), most)
	}
}
