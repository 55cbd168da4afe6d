package match

import "example.com/riposte/dice"

// Seats are numbered from 0. These two can stand in for a seat's number.
const (
	Referee   = -1
	Spectator = -2
)

// A Seat is a player, and the fighters whom they run.
type Seat struct {
	Name     string `json:"name,omitzero"` // the host's, such as a user id; all can see it
	Fighters []int  `json:"fighters"`
	RealDice bool   `json:"real_dice,omitzero"` // they throw their own, and type the faces
}

// Options are the settings of a new match. All may be left zero.
type Options struct {
	// Seats names the players, and says who has real dice. Seat 0 runs the first side and seat 1
	// the second, but for fighters whom a seat lists, or who name their own.
	Seats []Seat
	// Seed makes the dice repeatable. Without it nobody can predict them.
	Seed *dice.Seeded
	// Store keeps the log, and must be empty. Without it the match is in memory only.
	Store Store
	// Note is text that the host wants back after a restart.
	Note string
	// Sides names the two sides in accounts, as in "The party".
	Sides [2]string
	// Hidden lists the fighters whose numbers are hidden from the other seats.
	Hidden []int
}
