package match

import (
	"encoding/json"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Format is the version of the log that this package writes.
const Format = 1

// An Entry is one call that changed a match, and all that followed from it. What
// does not apply is zero.
type Entry[S, C, O any] struct {
	N    int  `json:"n"` // from 1
	Kind Kind `json:"kind"`
	By   int  `json:"by"` // a seat, or Referee

	// The start of the match.
	Format int             `json:"format,omitzero"`
	Game   string          `json:"game,omitzero"`
	Rules  json.RawMessage `json:"rules,omitzero"` // the Game as JSON
	Seats  []Seat          `json:"seats,omitzero"` // also after a switch of dice
	Seed   *dice.Seeded    `json:"seed,omitzero"`  // only the referee sees it
	Note   string          `json:"note,omitzero"`  // only the referee sees it

	// The call.
	Question string `json:"question,omitzero"`
	Fighter  *int   `json:"fighter,omitzero"` // who answered, or was corrected
	Choice   *C     `json:"choice,omitzero"`  // only its own seat and the referee see it
	Option   string `json:"option,omitzero"`  // of a decision
	Undoes   int    `json:"undoes,omitzero"`  // the entry taken back

	// What followed.
	Revealed map[int]C      `json:"revealed,omitzero"` // by fighter, once the last choice is in
	Throws   []Throw        `json:"throws,omitzero"`
	Outcome  *O             `json:"outcome,omitzero"` // if a round was completed
	State    *S             `json:"state,omitzero"`   // if it has changed,
	Result   ruleset.Result `json:"result,omitzero"`  // and how the fight then stands
	Rounds   int            `json:"rounds"`           // completed and not undone
	Asks     []Question     `json:"asks,omitzero"`    // in place of all that were open

	Account ruleset.Account `json:"account,omitzero"` // made for views, and not stored
}

// UnmarshalJSON reads and checks an entry.
func (e *Entry[S, C, O]) UnmarshalJSON(data []byte) error { return strict.Decode(data, e) }

// A Kind is what was done in an entry, or what a question wants done.
type Kind uint8

// The kinds. The first three answer questions. The zero value is not one.
const (
	Choice     Kind = iota + 1 // "choice": sealed until all are in
	Decision                   // "decision": within a round
	RealThrow                  // "throw"
	Start                      // "start"
	Correction                 // "correction"
	Ending                     // "ending"
	Undo                       // "undo"
	DiceSwitch                 // "dice_switch"
)

// A Throw is dice as they fell.
type Throw struct {
	Throw dice.Throw `json:"throw"`
	Faces dice.Faces `json:"faces"`
	Typed bool       `json:"typed,omitzero"` // real dice
}

// Validate reports faces that the dice cannot show.
func (t Throw) Validate() error { return t.Throw.Dice.Check(t.Faces) }

// A Question is something that a seat must answer.
type Question struct {
	ID      string     `json:"id"`
	Kind    Kind       `json:"kind"` // Choice, Decision or RealThrow
	Seat    int        `json:"seat"`
	Fighter int        `json:"fighter"`
	Prompt  string     `json:"prompt"`
	Options []string   `json:"options,omitzero"` // of a Choice, only in the view of one who can answer
	Throw   dice.Throw `json:"throw,omitzero"`
}
