package dense

import (
	"math"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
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

// ended returns the fate of a fight in which someone is down, and otherwise nil.
func ended(roster []ruleset.Member) *Fate {
	one := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	first := &roster[0]
	result := ruleset.ResultOf(first.Character.Status, roster[1].Character.Status)
	if !result.Over() {
		return nil
	}
	return &Fate{
		Win: one(result.Winner == dice.First), Lose: one(result.Winner == dice.Second),
		Dead: float32(one(first.Character.Status == ruleset.Dead)), Dying: float32(one(fight.Forsaken(first, roster))),
	}
}

func (f *Fate) distance(g *Fate) float64 { return math.Abs(f.Win-g.Win) + math.Abs(f.Lose-g.Lose) }
