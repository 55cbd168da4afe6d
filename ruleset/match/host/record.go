package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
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
	Call     string          `json:"call,omitzero"`    // tells apart two writers who make the same change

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

// read decodes the next entry and checks that it can follow those before. It asks
// nothing of the rules.
func (m *Match) read(line []byte) (*entry, error) {
	const missing = math.MinInt
	e := &entry{record: record{By: missing, Rounds: missing}, line: line}
	d := json.NewDecoder(bytes.NewReader(line))
	d.DisallowUnknownFields()
	err := d.Decode(&e.record)
	switch {
	case err != nil:
		return nil, strict.Wrap(err)
	case d.InputOffset() < int64(len(bytes.TrimRight(line, " \r\n"))):
		return nil, strict.Wrap(errors.New("text after the entry"))
	case e.Format > match.Format:
		return nil, match.ErrNewer
	case e.By == missing || e.Rounds < 0 || e.Kind == "":
		return nil, strict.Wrap(errors.New(`"kind", "by" or "rounds" is missing`))
	case e.N != len(m.log)+1:
		return nil, fmt.Errorf("it is numbered %d", e.N)
	case (e.Kind == match.Start) != (e.N == 1):
		return nil, errors.New("a match starts in its first entry, and only there")
	}
	for _, t := range e.Throws {
		err = cmp.Or(err, t.Validate())
	}
	return e, cmp.Or(err, m.checkCall(e), m.checkSequel(e))
}

// checkCall reports an entry whose call could not have been made.
func (m *Match) checkCall(e *entry) error {
	if e.Kind == match.Choice || e.Kind == match.Decision || e.Kind == match.RealThrow {
		return m.checkAnswer(e)
	}
	if e.By != match.Referee && e.Question == "" {
		return fmt.Errorf("a %.40s is the referee's", e.Kind)
	}
	var sound bool
	switch e.Kind {
	case match.Start, match.Ending:
		sound = e.State != nil
	case match.Correction:
		sound = e.State != nil && e.Fighter != nil && seatOf(m.seats, *e.Fighter) >= 0
	case match.Undo:
		sound = len(m.steps) > 0 && m.steps[0].entry <= e.Undoes && e.Undoes < e.N
	case match.DiceSwitch:
		sound = sameFighters(e.Seats, m.seats)
	case match.Ruling:
		sound = !m.waiting() && (e.State != nil || e.Asks != nil)
	case match.Withdrawal:
		sound = e.Fighter != nil && m.sealed(*e.Fighter) && len(e.Asks) == 1 && e.Asks[0].Fighter == *e.Fighter
	case match.Reveal:
		sound = len(m.open) == 0 && e.Revealed != nil && (e.State != nil || e.Asks != nil)
	case match.Hiding:
		sound = e.Hidden != nil
	}
	if !sound {
		return fmt.Errorf("it is no %.40s that can be made here", e.Kind)
	}
	return nil
}

func (m *Match) checkAnswer(e *entry) error {
	q, err := m.openQuestion(e.By, e.Question)
	if err != nil {
		return err
	}
	var given bool
	plays := true
	switch e.Kind {
	case match.Choice:
		plays = len(m.open) == 1
		given = e.Choice != nil && (e.Revealed != nil) == plays
	case match.Decision:
		given = slices.Contains(q.Options, e.Option)
	default:
		given = len(e.Throws) > 0 && e.Throws[0].Throw.Dice == q.Throw.Dice
	}
	goesOn := e.State != nil || e.Asks != nil
	if e.Kind != q.Kind || !given || e.Fighter == nil || *e.Fighter != q.Fighter || goesOn != plays {
		return fmt.Errorf("it does not answer question %s", q.ID)
	}
	return nil
}

// checkSequel reports questions that cannot follow from an entry.
func (m *Match) checkSequel(e *entry) error {
	// Once the fight is over, only the referee's effect can still ask for a throw.
	if e.Result.Over() && len(e.Asks) > 0 && e.Asks[0].Kind != match.RealThrow || e.Outcome != nil && e.State == nil {
		return errors.New("its state, outcome and questions do not agree")
	}
	betweenRounds := e.State != nil || e.Kind == match.Withdrawal
	seen := map[int]bool{}
	for _, q := range e.Asks {
		hasOptions := q.Kind == match.Decision && len(q.Options) > 0
		hasDice := q.Kind == match.RealThrow && q.Throw.Dice.Len() > 0
		sound := q.Kind == match.Choice || (hasOptions || hasDice) && len(e.Asks) == 1
		timely := (q.Kind == match.Choice) == betweenRounds || e.Kind == match.Undo
		addressed := q.ID == questionID(e.N, q.Fighter) && q.Seat >= 0 && q.Seat == seatOf(m.seatsAfter(e), q.Fighter)
		if !sound || !timely || !addressed || seen[q.Fighter] {
			return fmt.Errorf("question %.40q cannot be asked here", q.ID)
		}
		seen[q.Fighter] = true
	}
	return nil
}
