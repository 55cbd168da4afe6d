package host

import (
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// seat returns some seats with the entrants who name one in theirs. A new one comes after those of the sides.
func (in *intake) seat(seats []match.Seat) []match.Seat {
	seats = cloneSeats(seats)
	for len(seats) < 2 {
		seats = append(seats, match.Seat{})
	}
	for i, e := range in.entrants {
		id := in.first + i
		at := slices.IndexFunc(seats, func(s match.Seat) bool { return s.Name == e.Seat })
		switch {
		case seatOf(seats, id) >= 0:
			continue
		case e.Seat == "" && i > 0 && in.entrants[i-1].from == e.from:
			at = seatOf(seats, id-1) // those of one count stay together
		case e.Seat == "":
			continue
		case at < 0:
			at = len(seats)
			seats = append(seats, match.Seat{Name: e.Seat})
		}
		if at >= 0 {
			seats[at].Fighters = append(seats[at].Fighters, id)
		}
	}
	return seats
}

// seatSides gives each fighter who has no seat their side's: seat 0 or 1, or a new one if that runs an enemy.
func seatSides(seats []match.Seat, roster []ruleset.Member) []match.Seat {
	for own, side := range []dice.Side{dice.First, dice.Second} {
		var unseated []int
		for _, m := range roster {
			if m.Side == side && seatOf(seats, m.ID) < 0 {
				unseated = append(unseated, m.ID)
			}
		}
		if unseated == nil {
			continue
		}
		if slices.ContainsFunc(seats[own].Fighters, func(id int) bool { return memberOf(roster, id).Side != side }) {
			seats = append(seats, match.Seat{Fighters: unseated})
		} else {
			seats[own].Fighters = append(seats[own].Fighters, unseated...)
		}
	}
	return seats
}

// checkSeats reports a fighter who is not in exactly one seat.
func checkSeats(seats []match.Seat, roster []ruleset.Member) error {
	if max(len(roster), len(seats)) > match.MaxFighters+2 || len(roster) > match.MaxFighters {
		return fmt.Errorf("the match is %w of %d fighters or seats", ruleset.ErrLimit, match.MaxFighters)
	}
	if _, err := fight.Index(roster); err != nil {
		return err
	}
	unseated := make(map[int]bool, len(roster))
	for _, m := range roster {
		unseated[m.ID] = true
	}
	for i, s := range seats {
		if err := checkKey(s.Name); err != nil {
			return fmt.Errorf("%w: the name of seat %d: %w", match.ErrSeat, i, err)
		}
		for _, id := range s.Fighters {
			if !unseated[id] {
				return fmt.Errorf("%w: fighter %d of seat %d is unknown, or seated twice", match.ErrSeat, id, i)
			}
			delete(unseated, id)
		}
	}
	for _, m := range roster {
		if unseated[m.ID] {
			return fmt.Errorf("%w: fighter %d has no seat", match.ErrSeat, m.ID)
		}
	}
	return nil
}

// seatOf returns the seat that runs a fighter, or -1.
func seatOf(seats []match.Seat, fighter int) int {
	return slices.IndexFunc(seats, func(s match.Seat) bool { return slices.Contains(s.Fighters, fighter) })
}

func (m *Match) runs(seat, fighter int) bool {
	return seat == match.Referee || seat == seatOf(m.seats, fighter)
}

func (m *Match) checkViewer(seat int) error {
	if seat < match.Spectator || seat >= len(m.seats) {
		return noSeat(seat)
	}
	return nil
}

func noSeat(seat int) error { return fmt.Errorf("%w: there is no seat %d", match.ErrSeat, seat) }

func cloneSeats(seats []match.Seat) []match.Seat {
	seats = slices.Clone(seats)
	for i := range seats {
		seats[i].Fighters = append([]int{}, seats[i].Fighters...)
	}
	return seats
}

func sameFighters(a, b []match.Seat) bool {
	return slices.EqualFunc(a, b, func(a, b match.Seat) bool { return slices.Equal(a.Fighters, b.Fighters) })
}
