// Package fight has the checks and sums that the rulesets share but that their
// users have no need of.
package fight

import (
	"fmt"
	"math"

	"example.com/riposte/ruleset"
)

// Seat returns an error unless seat is 0 or 1.
func Seat(seat int) error {
	if seat != 0 && seat != 1 {
		return fmt.Errorf("%w: seat %d", ruleset.ErrFighter, seat)
	}
	return nil
}

// Going returns an error if the fight is over.
func Going(r ruleset.Result) error {
	if r.Over() {
		return fmt.Errorf("%w: %v", ruleset.ErrOver, r.Ending)
	}
	return nil
}

// Rejudge returns the result of a fight between two after a correction. Only a
// Defeat follows from the scores; any other ending stands.
func Rejudge(was ruleset.Result, status [2]ruleset.Status) ruleset.Result {
	if was.Over() && was.Ending != ruleset.Defeat {
		return was
	}
	return ruleset.ResultOf(status[0], status[1])
}

// Product multiplies counts, stopping short of overflow on any platform.
func Product(counts ...int) int {
	product := int64(1)
	for _, n := range counts {
		product = min(product*int64(min(max(n, 1), math.MaxInt32)), math.MaxInt32)
	}
	return int(product)
}

// Index returns the position of each member's id. It refuses too many members,
// an id listed twice, and a member on neither side.
func Index(roster []ruleset.Member) (map[int]int, error) {
	if len(roster) > ruleset.MaxFighters {
		return nil, fmt.Errorf("%d fighters are %w of %d", len(roster), ruleset.ErrLimit, ruleset.MaxFighters)
	}
	index := make(map[int]int, len(roster))
	for i := range roster {
		m := &roster[i]
		if _, twice := index[m.ID]; twice {
			return nil, fmt.Errorf("%w: id %d", ruleset.ErrDuplicate, m.ID)
		}
		if Seat(m.Side.Seat()) != nil {
			return nil, fmt.Errorf("%w: fighter %d must be on the first or the second side", ruleset.ErrState, m.ID)
		}
		index[m.ID] = i
	}
	return index, nil
}

// Unknown returns the error for an id that no fighter has.
func Unknown(id int) error { return fmt.Errorf("%w: id %d", ruleset.ErrFighter, id) }
