package ruleset

import (
	"encoding/json"
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
)

// An Ending is how a fight ended.
type Ending uint8

// The endings.
const (
	Ongoing Ending = iota
	Defeat         // one side is down, or both are
	Yielded        // the other side wins
	Forfeit        // the other side wins
	BrokeAway
	Disengaged
	Interference
	Abandoned
	Stalemate
)

var endingWords = enum.Words[Ending]{
	Ongoing: "ongoing", Defeat: "defeat", Yielded: "yielded", Forfeit: "forfeit", BrokeAway: "broke_away",
	Disengaged: "disengaged", Interference: "interference", Abandoned: "abandoned", Stalemate: "stalemate",
}

// String returns the value's word.
func (v Ending) String() string { return endingWords.String(v) }

// MarshalText writes the value's word.
func (v Ending) MarshalText() ([]byte, error) { return endingWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Ending) UnmarshalText(text []byte) error { return endingWords.Unmarshal(v, text) }

// A Result is how a fight stands. The zero value is a fight that goes on.
type Result struct {
	Ending Ending    `json:"ending"`
	Winner dice.Side `json:"winner"`
	By     dice.Side `json:"by,omitzero"` // who yielded, forfeited, broke away or disengaged
}

// ResultOf returns the result that follows from the status of two sides.
func ResultOf(first, second Status) Result {
	switch {
	case first == Up && second == Up:
		return Result{}
	case first == Up:
		return Result{Ending: Defeat, Winner: dice.First}
	case second == Up:
		return Result{Ending: Defeat, Winner: dice.Second}
	default:
		return Result{Ending: Defeat}
	}
}

// End returns the result of a fight that ends other than by [Defeat]. Yielding,
// forfeiting, breaking away and disengaging are done by a side; the other endings
// take [dice.Neither].
func End(how Ending, by dice.Side) (Result, error) {
	r := Result{Ending: how, By: by}
	bySide := how >= Yielded && how <= Disengaged
	switch {
	case how <= Defeat || !endingWords.Valid(how):
		return Result{}, fmt.Errorf("%w: a fight cannot be declared %v", ErrChoice, how)
	case by > dice.Second || bySide != (by != dice.Neither):
		return Result{}, fmt.Errorf("%w: %v by %v side", ErrChoice, how, by)
	case how == Yielded || how == Forfeit:
		r.Winner = by.Other()
	}
	return r, nil
}

// Over reports whether the fight has ended.
func (r Result) Over() bool { return r.Ending != Ongoing }

// Validate reports a winner or a side that the ending does not allow.
func (r Result) Validate() error {
	// A melee can drift apart without either side being the cause.
	drifted := r == Result{Ending: Disengaged}
	defeat := r.Ending == Defeat && r.By == dice.Neither && r.Winner <= dice.Second
	if r == (Result{}) || drifted || defeat {
		return nil
	}
	want, err := End(r.Ending, r.By)
	if err != nil || want != r {
		return fmt.Errorf("%w: ending %v, winner %v, by %v", ErrState, r.Ending, r.Winner, r.By)
	}
	return nil
}

// MarshalJSON writes the fields and "over".
func (r Result) MarshalJSON() ([]byte, error) {
	type fields Result
	return json.Marshal(struct {
		fields
		Over bool `json:"over"`
	}{fields(r), r.Over()})
}

// UnmarshalJSON reads and checks a result.
func (r *Result) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }

// Account tells the result, given the names of the two sides. It is empty while
// the fight goes on.
func (r Result) Account(first, second string) Account {
	var a Account
	names := map[dice.Side]string{dice.First: first, dice.Second: second}
	switch r.Ending {
	case Ongoing:
		return nil
	case Yielded, Forfeit, BrokeAway:
		a.Say(r.Ending.String(), names[r.By])
	case Interference, Abandoned, Stalemate:
		a.Say(r.Ending.String())
	case Defeat, Disengaged: // the round has told these
	}
	if r.Winner == dice.Neither {
		a.Say("no_winner")
	} else {
		a.Say("winner", names[r.Winner])
	}
	return a
}

// Called returns the name to use for a character in an account: their own, or
// "Fighter" and their id plus one if they have none.
func (c Character) Called(id int) string {
	if c.Name != "" {
		return c.Name
	}
	return fmt.Sprintf("Fighter %d", id+1)
}
