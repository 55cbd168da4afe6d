package dense

import (
	"math"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Fate is the chances of a fight, as seat 0 sees them.
type Fate struct {
	Win, Lose   float64
	Dead, Dying float32 // seat 0 ends so
	RoundsLeft  float32 // the mean, with fights that never end counted as 0

	mark int32 // in a table: 0 if not yet met, solved, or its place on the stack plus 1
}

const solved = -1

func (f *Fate) add(p float64, g *Fate) {
	f.Win += p * g.Win
	f.Lose += p * g.Lose
	rough := float32(p)
	f.Dead += rough * g.Dead
	f.Dying += rough * g.Dying
	f.RoundsLeft += rough * g.RoundsLeft
}

// Value returns Win less Lose.
func (f *Fate) Value() float64 { return f.Win - f.Lose }

func ended(status [2]ruleset.Status) *Fate {
	one := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	winner := ruleset.ResultOf(status[0], status[1]).Winner
	return &Fate{
		Win: one(winner == dice.First), Lose: one(winner == dice.Second),
		Dead: float32(one(status[0] == ruleset.Dead)), Dying: float32(one(status[0] == ruleset.Out)),
	}
}

func (f *Fate) distance(g *Fate) float64 { return math.Abs(f.Win-g.Win) + math.Abs(f.Lose-g.Lose) }
