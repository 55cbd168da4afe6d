package host

import (
	"encoding/json"
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A record is one line of the log: a call that changed the match, and all that followed from it. What
// does not apply is zero. What play seldom needs is left as JSON.
type record struct {
	N    int        `json:"n"` // from 1
	Kind match.Kind `json:"kind"`
	By   int        `json:"by"` // a seat, or match.Referee

	// The start of the match.
	Format int             `json:"format,omitzero"` // also of the first entry that a later release adds
	Game   string          `json:"game,omitzero"`
	Rules  json.RawMessage `json:"rules,omitzero"`
	Seats  []match.Seat    `json:"seats,omitzero"` // also whenever they may have changed
	Seed   *dice.Seeded    `json:"seed,omitzero"`
	Note   string          `json:"note,omitzero"`
	Sides  [2]string       `json:"sides,omitzero"`
	Notes  map[int]string  `json:"notes,omitzero"` // a note on each fighter who enters

	// The call.
	Question string          `json:"question,omitzero"`
	Fighter  *int            `json:"fighter,omitzero"` // who answered, or was corrected
	Choice   json.RawMessage `json:"choice,omitzero"`
	Option   string          `json:"option,omitzero"` // of a decision
	Undoes   int             `json:"undoes,omitzero"`
	What     string          `json:"what,omitzero"`    // of a ruling
	Words    ruleset.Event   `json:"words,omitzero"`   // What, as a phrase
	Effect   ruleset.Effect  `json:"effect,omitzero"`  // that a ruling applies,
	Targets  []int           `json:"targets,omitzero"` // and to whom
	Returns  bool            `json:"returns,omitzero"` // the ruling brings two duelists back
	Hidden   []int           `json:"hidden,omitzero"`  // all who are hidden from here on
	Call     string          `json:"call,omitzero"`    // the key of Once, or one that tells apart two writers who make the same change

	// What followed.
	Revealed map[int]json.RawMessage `json:"revealed,omitzero"` // by fighter, once the last choice is in
	Throws   []dice.Record           `json:"throws,omitzero"`
	Outcome  json.RawMessage         `json:"outcome,omitzero"` // if a round was completed
	State    json.RawMessage         `json:"state,omitzero"`   // if it has changed,
	Duel     json.RawMessage         `json:"duel,omitzero"`    // with any duel in its midst,
	Result   ruleset.Result          `json:"result,omitzero"`  // and how the fight then stands
	Rounds   int                     `json:"rounds"`           // completed and not undone
	Asks     []asking                `json:"asks,omitzero"`    // in place of all that were open
	Kept     []int                   `json:"kept,omitzero"`    // the fighters whose sealed choices outlive a ruling
	Lost     []loss                  `json:"lost,omitzero"`
	Story    json.RawMessage         `json:"story,omitzero"`
	Events   json.RawMessage         `json:"events,omitzero"` // before format 4: the part of the story that no outcome has
}

// An asking is a question as the log has it.
type asking struct {
	ID      string     `json:"id"`
	Kind    match.Kind `json:"kind"`
	Seat    int        `json:"seat"`
	Fighter int        `json:"fighter"`
	Prompt  string     `json:"prompt"`
	Options []string   `json:"options,omitzero"` // of a decision
	Throw   dice.Throw `json:"throw,omitzero"`
}

func questionID(entry, fighter int) string { return strconv.Itoa(entry) + "." + strconv.Itoa(fighter) }

// A loss is a sealed choice that was withdrawn.
type loss struct {
	Fighter int    `json:"fighter"`
	Why     string `json:"why,omitzero"`
}

// An entry is a record, and what has been worked out from it.
type entry struct {
	record
	line   []byte
	format int    // in force when it was written
	before *entry // with the state that it was made in

	step   bool // Undo takes it back by itself
	undone bool

	shownIn *entry // the last that turned over the choice which this one seals; no Undo changes it

	// For an Undo.
	what     func() ruleset.Event // it took back
	restores *entry               // with the state that it went back to

	// Decoded when first needed. Only an entry with a State has a scene.
	scene func() (*scene, error)
	story func() (ruleset.Account, error)

	// Known while it is being made.
	next   *scene
	news   ruleset.Account
	ended  ruleset.Account // with the fight
	paused *pause
}
