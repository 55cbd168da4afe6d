package solve_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset/solve"
)

// bare is the baseline: a d6 mirror duel of 6 HP and 12 STR with random choices,
// which checks nothing and records nothing. It returns a bit for each who fell.
func bare(rng *rand.Rand) int {
	hp, str := [2]int{6, 6}, [2]int{12, 12}
	for {
		act := [2]int{rng.IntN(3), rng.IntN(3)}
		var damage [2]int
		for i := range 2 {
			mine, theirs := act[i], act[1-i]
			roll, armor := rng.IntN(6)+1, 2
			if mine == 2 && theirs != 0 {
				roll = max(roll, rng.IntN(6)+1)
			}
			if theirs == 1 && mine != 2 {
				armor += 2
			}
			if roll > armor {
				damage[1-i] = roll - armor
				if mine == 0 && theirs != 1 {
					damage[1-i] += 5
				}
			}
		}
		down := 0
		for i, d := range damage {
			if d <= hp[i] {
				hp[i] -= d
				continue
			}
			str[i] -= d - hp[i]
			hp[i] = 0
			if str[i] <= 0 || rng.IntN(20)+1 > str[i] {
				down |= 1 << i
			}
		}
		if down != 0 {
			return down
		}
	}
}

func TestTheBaselinePlaysTheSameDuel(t *testing.T) {
	const trials = 200_000
	rng, counts := rand.New(rand.NewPCG(1, 2)), [4]float64{}
	for range trials {
		counts[bare(rng)] += 1.0 / trials
	}
	random := solve.Random(duel.Game{})
	want := testkit.Must(testkit.Must(solve.Solve(t.Context(), duel.Game{}, duelMirror(6, 12, 6))).Play(t.Context(), random, random)).Odds()
	assert.InDeltaSlice(t, []float64{want.Lose, want.Win, want.Draw}, counts[1:], 0.005)
}

func BenchmarkBare(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		bare(rng)
	}
}

func BenchmarkDuel(b *testing.B) {
	start, rng, r := duelMirror(6, 12, 6), rand.New(rand.NewPCG(1, 2)), dice.NewSeeded(1)
	for b.Loop() {
		for s := start; !s.Result.Over(); {
			out, err := duel.Rules{}.Resolve(r, s, duel.Action(1+rng.IntN(3)), duel.Action(1+rng.IntN(3)))
			if err != nil {
				b.Fatal(err)
			}
			s = out.Next
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, size := range [][2]int{{6, 12}, {18, 18}, {29, 28}, {40, 40}} {
		solving(b, fmt.Sprintf("duel/%dhp%dstr", size[0], size[1]), duel.Game{}, duelMirror(size[0], size[1], 6))
		solving(b, fmt.Sprintf("oddduel/%dhp%dstr", size[0], size[1]), oddduel.Game{}, oddMirror(size[0], size[1], 6))
	}
}

func solving[S, C comparable, O any](b *testing.B, name string, g solve.Game[S, C, O], s S) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			testkit.Must(solve.Solve(b.Context(), g, s))
		}
	})
}
