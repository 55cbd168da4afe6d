package testkit

import (
	"fmt"
	"math/rand/v2"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Bout plays one fight between two copies of a band of stat blocks. The computer runs
// the given side, and the other attacks targets picked with rng.
type Bout func(band []string, computer dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result

// AgainstRandom returns how often the computer wins and loses, over many bands of three to
// five with drawn scores and weapons. It takes each side in turn.
func AgainstRandom(play Bout) (wins, losses float64) {
	const fights = 2000
	for seed := range uint64(fights) {
		rng := rand.New(rand.NewPCG(seed, 1))
		computer := dice.SideOf(int(seed % 2))
		switch play(drawBand(rng), computer, dice.NewSeeded(seed), rng).Winner {
		case computer:
			wins++
		case computer.Other():
			losses++
		}
	}
	return wins / fights, losses / fights
}

func drawBand(rng *rand.Rand) []string {
	attacks := []string{
		"cudgel (d6)", "spear (d8)", "mace (d8)", "claws (d6+d6)", "greataxe (d10)",
		"short bow (d6) or dagger (d6)", "flare (d6, blast)",
	}
	band := make([]string, 3+rng.IntN(3))
	for i := range band {
		band[i] = fmt.Sprintf("%d HP, %d Armor, %d STR, %d DEX, %s",
			2+rng.IntN(8), rng.IntN(3), 7+rng.IntN(9), 7+rng.IntN(9), attacks[rng.IntN(len(attacks))])
	}
	return band
}
