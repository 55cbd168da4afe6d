package oddduel

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Outcome is all that happened in a round between two.
type Outcome struct {
	Exchange Exchange `json:"exchange"`
	Next     State    `json:"next"`
}

// An Exchange is what passed between two fighters.
type Exchange struct {
	Plays   [2]Play          `json:"plays"`
	Contest dice.ContestRoll `json:"contest,omitzero"`
	Open    bool             `json:"open,omitzero"` // the rules give these cards no effect; the referee may

	Aged []ruleset.Impact `json:"aged,omitzero"` // conditions, at the end of a round between two
}

// A Play is one fighter's part in an exchange. What did not happen is zero.
type Play struct {
	Who  int    `json:"who"`
	Name string `json:"name"`
	Card Card   `json:"card"`
	Idle bool   `json:"idle,omitzero"` // and so taken to have played Misc, with no save and no action

	Elsewhere bool `json:"elsewhere,omitzero"` // in a melee: the card names another opponent
	Fallen    bool `json:"fallen,omitzero"`    // in a melee: struck down earlier in the round

	Feinted  bool          `json:"feinted,omitzero"`   // drawn out by this opponent
	DrawnOut bool          `json:"drawn_out,omitzero"` // by anyone, this round
	Notice   dice.SaveRoll `json:"notice,omitzero"`    // WIL; on a pass the card became Block
	Haste    dice.SaveRoll `json:"haste,omitzero"`     // DEX, to finish a Misc action first
	Ability  ruleset.Stat  `json:"ability,omitzero"`   // what they saved with in the contest

	Spent   Advantage `json:"spent,omitzero"`
	Lapsed  bool      `json:"lapsed,omitzero"` // a blocker's advantage went unused
	Gained  Advantage `json:"gained,omitzero"`
	WonPick bool      `json:"won_pick,omitzero"`
	Pick    Pick      `json:"pick,omitzero"`

	Misc    string           `json:"misc,omitzero"`    // when the action took effect: "done" if nobody attacked, "before" or "after" the blow, or "lost"
	Fatigue int              `json:"fatigue,omitzero"` // that it cost
	Deed    string           `json:"deed,omitzero"`
	Impacts []ruleset.Impact `json:"impacts,omitzero"` // of the Misc action's Effect
	Failure string           `json:"failure,omitzero"` // in a match: the error from the Act, which changed nothing
	Struck  bool             `json:"struck,omitzero"`  // they dealt Blow
	Blow    Blow             `json:"blow,omitzero"`
}

// A Blow is the damage of an Attack.
type Blow struct {
	Power    ruleset.Power `json:"power"`
	Harmless bool          `json:"harmless,omitzero"` // to the opponent, and so not rolled
	Roll     dice.Roll     `json:"roll,omitzero"`
	Armor    int           `json:"armor"` // the opponent's
	Harm     ruleset.Harm  `json:"harm"`  // to the opponent
}

// When a Misc action can take effect.
const (
	miscDone   = "done"   // nobody attacked
	miscBefore = "before" // the blow
	miscAfter  = "after"
	miscLost   = "lost" // the actor was struck down first
)

// MarshalJSON writes the fields and "account".
func (o Outcome) MarshalJSON() ([]byte, error) {
	type fields Outcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *Outcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Hits lists all the harm of the round.
func (o Outcome) Hits() []ruleset.Hit { return o.Exchange.hits() }

func (x *Exchange) hits() (hits []ruleset.Hit) {
	for seat, p := range x.Plays {
		hits = fight.HitsOf(hits, &p.Who, p.Impacts...)
		hits = fight.Hits(hits, p.Who, x.Plays[1-seat].Who, p.Blow.Harm)
	}
	return fight.HitsOf(hits, nil, x.Aged...)
}
