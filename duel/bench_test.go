package duel_test

import (
	"math/rand/v2"
	"testing"

	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/ruleset"
)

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

func BenchmarkBare(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		bare(rng)
	}
}

func BenchmarkDuel(b *testing.B) {
	f := duel.Fighter{Character: ruleset.New("A", 6, 12, 10, 10), Weapon: ruleset.Weapon{Name: "sword", Dice: dice.D(6)}}
	rng := rand.New(rand.NewPCG(1, 2))
	r := dice.NewSeeded(1)
	for b.Loop() {
		for s := duel.New(f, f); !s.Result.Over(); {
			out, err := duel.Rules{}.Resolve(r, s, duel.Action(1+rng.IntN(3)), duel.Action(1+rng.IntN(3)))
			if err != nil {
				b.Fatal(err)
			}
			s = out.Next
		}
	}
}
