package duel

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// An Outcome is all that happened in a round.
type Outcome struct {
	Blows [2]Blow `json:"blows"` // by the seat that struck
	Next  State   `json:"next"`

	Aged []ruleset.Impact `json:"aged,omitzero"` // conditions, at the end of the round
}

// A Blow is one duelist's attack. On a hit it does
// Roll.Value + PushBonus - Armor - ParryBonus damage.
type Blow struct {
	Action   Action        `json:"action,omitzero"`   // zero if they are idle
	Harmless bool          `json:"harmless,omitzero"` // to the opponent, and so not rolled
	Bonus    bool          `json:"bonus"`             // the action won or tied
	Power    ruleset.Power `json:"power"`
	OffHand  bool          `json:"off_hand,omitzero"`
	Hit      bool          `json:"hit"`
	Mode     Mode          `json:"mode,omitzero"`  // where Armor came from,
	House    bool          `json:"house,omitzero"` // unless the referee set it

	Roll       dice.Roll    `json:"roll,omitzero"`
	FeintDie   int          `json:"feint_die"` // the size of the last die, if a Feint added it
	PushBonus  int          `json:"push_bonus"`
	Armor      int          `json:"armor"`       // the opponent's
	ParryBonus int          `json:"parry_bonus"` // the opponent's
	Harm       ruleset.Harm `json:"harm"`        // to the opponent
}

// MarshalJSON writes the fields and "account".
func (o Outcome) MarshalJSON() ([]byte, error) {
	type fields Outcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *Outcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	t := &story.Teller{Roster: Game{}.Roster(o.Next)}
	ids := o.Next.ids()
	for seat, b := range o.Blows {
		b.tell(t, ids[seat], ids[1-seat], o.Blows[1-seat].Action)
	}
	for seat := range o.Blows {
		t.Harm(story.Who{ID: ids[seat]}, o.Blows[1-seat].Harm)
	}
	t.Impact(o.Aged...)
	fight.TellPair(t, o.Next.Result)
	return t.Account
}

// Hits lists all the harm of the round.
func (o Outcome) Hits() (hits []ruleset.Hit) {
	ids := o.Next.ids()
	for seat, b := range o.Blows {
		hits = fight.Hits(hits, ids[seat], ids[1-seat], b.Harm)
	}
	return fight.HitsOf(hits, nil, o.Aged...)
}

func (b Blow) tell(t *story.Teller, by, on int, theirs Action) {
	name := story.Who{ID: by}
	switch {
	case b.Action == 0:
		t.Say("idle", name)
		return
	case b.Harmless:
		t.Say("harmless", name, story.Who{ID: on})
		return
	}
	kind := "loses"
	if b.Action == theirs {
		kind = "ties"
	} else if b.Bonus {
		kind = "wins"
	}
	action, against := fight.Title(b.Action), ruleset.Phrase("an idle foe")
	if theirs != 0 {
		against = fight.Title(theirs)
	}
	thrown := fight.Thrown(b.Roll)
	thrown.When(b.OffHand, "; off hand")
	thrown.When(b.Power != ruleset.Normal, "; {power}", b.Power)
	thrown.When(b.ParryBonus > 0, "; Armor {armor} + {bonus} Parry", b.Armor, b.ParryBonus)
	armor := b.Armor + b.ParryBonus
	switch {
	case !b.Hit:
		t.Say(kind+"_miss", name, action, against, b.Roll.Value, armor, ruleset.Account(thrown))
	case b.PushBonus > 0:
		t.Say(kind+"_push", name, action, against, b.Roll.Value, b.PushBonus, armor, b.Harm.Damage, ruleset.Account(thrown))
	default:
		t.Say(kind+"_hit", name, action, against, b.Roll.Value, armor, b.Harm.Damage, ruleset.Account(thrown))
	}
	t.Concerns("attacker", by)
	t.Concerns("target", on)
	t.Number("damage", b.Harm.Damage)
}
