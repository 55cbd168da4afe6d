package combat

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Outcome is all that happened in a turn, in the order of its fields.
type Outcome struct {
	Returned []Returned       `json:"returned,omitzero"`
	Effects  []Used           `json:"effects,omitzero"`
	Blows    []Blow           `json:"blows,omitzero"`
	Lapsed   []int            `json:"lapsed,omitzero"` // the ids of those whose order came to nothing
	Aged     []ruleset.Impact `json:"aged,omitzero"`   // conditions: after any retreat, and before morale
	Saves    []Save           `json:"saves,omitzero"`

	Next   Fight          `json:"next"`
	Result ruleset.Result `json:"result"` // of Next
}

// An AttackOutcome is an attack, and the fighters after it.
type AttackOutcome struct {
	Blow   Blow    `json:"blow"`
	Target Fighter `json:"target"`

	// Attackers is nil unless one of them may have changed: they or the target have a special, their weapon
	// has uses, or their next attack was Impaired or Enhanced. To leave it out keeps a plain attack from allocating.
	Attackers []Fighter `json:"attackers,omitzero"`
}

// A Blow is the attacks of one turn on one target. Its damage is the Roll's value
// and the Modifier, less Armor.
type Blow struct {
	On       int          `json:"on"`
	Roll     Roll         `json:"roll,omitzero"`     // the highest; zero if all were harmless
	Harmless []int        `json:"harmless,omitzero"` // the ids of those whose attacks were, and were not rolled
	Others   []Roll       `json:"others,omitzero"`   // those that did not land
	Modifier int          `json:"modifier,omitzero"`
	Armor    int          `json:"armor"` // 0 if it was ignored
	Harm     ruleset.Harm `json:"harm"`

	SlotsFull bool `json:"slots_full,omitzero"` // the target's are, so the damage went past HP
}

// A Roll is one attacker's damage dice as they fell.
type Roll struct {
	By     int           `json:"by"`
	Name   string        `json:"name"`
	Weapon string        `json:"weapon"`
	Power  ruleset.Power `json:"power"`
	Roll   dice.Roll     `json:"roll"`
}

// Used is an effect on one target.
type Used struct {
	By     *int           `json:"by,omitzero"` // nil for the referee's
	Impact ruleset.Impact `json:"impact"`

	Fatigue int `json:"fatigue,omitzero"` // that its user paid, with the first target
}

// Returned is a duelist who has come back.
type Returned struct {
	Who    int            `json:"who"`
	Status ruleset.Status `json:"status"`
}

// A Save is one to act in the first turn, to retreat, or for morale.
type Save struct {
	For   string        `json:"for"` // "opening", "retreat" or "morale"
	Who   int           `json:"who"`
	Roll  dice.SaveRoll `json:"roll,omitzero"` // zero for one who follows their leader
	Flees bool          `json:"flees,omitzero"`
}

// What a save can be for.
const (
	forOpening = "opening"
	forRetreat = "retreat"
	forMorale  = "morale"
)

// MarshalJSON writes the fields and "account".
func (o Outcome) MarshalJSON() ([]byte, error) {
	type fields Outcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *Outcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// MarshalJSON writes the fields and "account".
func (o AttackOutcome) MarshalJSON() ([]byte, error) {
	type fields AttackOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *AttackOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Hits lists all the harm of the turn.
func (o Outcome) Hits() (hits []ruleset.Hit) {
	for _, used := range o.Effects {
		hits = fight.HitsOf(hits, used.By, used.Impact)
	}
	for _, b := range o.Blows {
		hits = fight.Hits(hits, b.Roll.By, b.On, b.Harm)
	}
	return fight.HitsOf(hits, nil, o.Aged...)
}
