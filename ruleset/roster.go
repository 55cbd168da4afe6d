package ruleset

import "example.com/riposte/dice"

// MaxFighters is the most that a melee or an encounter can hold.
const MaxFighters = 10_000

// A Member is a fighter as a host sees one, whatever the ruleset.
type Member struct {
	ID        int       `json:"id"`
	Side      dice.Side `json:"side"`
	Character Character `json:"character"`
}

// Pair returns the roster of a fight between two, whose ids are their seats.
func Pair(first, second Character) []Member {
	return []Member{{0, dice.First, first}, {1, dice.Second, second}}
}

// ResultAmong returns the result that follows from a roster: a side is beaten
// once none of it is Up.
func ResultAmong(roster []Member) Result {
	status := [...]Status{dice.First: Out, dice.Second: Out}
	for _, m := range roster {
		if m.Character.Status == Up && m.Side <= dice.Second {
			status[m.Side] = Up
		}
	}
	return ResultOf(status[dice.First], status[dice.Second])
}

// A Decision is a question put to a fighter in the middle of a round.
type Decision struct {
	Who     int      `json:"who"`
	Prompt  string   `json:"prompt"`
	Options []string `json:"options"`
}

// Ask gets a Decision answered with one of its options. A ruleset must stop and
// return any error from it, since that is how a match waits for a player.
type Ask func(Decision) (option string, err error)
