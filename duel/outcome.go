package duel

import (
	"fmt"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// An Outcome is all that happened in a round.
type Outcome struct {
	Blows [2]Blow `json:"blows"` // by the seat that struck
	Next  State   `json:"next"`
}

// A Blow is one duelist's attack. On a hit it does
// Roll.Value + PushBonus - Armor - ParryBonus damage.
type Blow struct {
	Action  Action        `json:"action"`
	Bonus   bool          `json:"bonus"` // the action won or tied
	Power   ruleset.Power `json:"power"`
	OffHand bool          `json:"off_hand,omitzero"`
	Hit     bool          `json:"hit"`
	Mode    Mode          `json:"mode"`           // where Armor came from,
	House   bool          `json:"house,omitzero"` // unless the referee set it

	Roll       dice.Roll    `json:"roll"`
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
	t := fight.NewTeller(Game{}.Roster(o.Next))
	for seat, b := range o.Blows {
		b.tell(t, seat, o.Blows[1-seat].Action)
	}
	for seat := range o.Blows {
		t.Harm(fight.Who{ID: seat}, o.Blows[1-seat].Harm)
	}
	t.PairResult(o.Next.Result)
	return t.Account
}

func (b Blow) tell(t *fight.Teller, seat int, theirs Action) {
	name := fight.Who{ID: seat}
	kind, verb := "loses", "loses to"
	if b.Action == theirs {
		kind = "ties"
		verb = "meets"
	} else if b.Bonus {
		kind = "wins"
		verb = "beats"
	}
	thrown := b.Roll.String()
	if b.OffHand {
		thrown += "; off hand"
	}
	if b.Power != ruleset.Normal {
		thrown += "; " + b.Power.String()
	}
	if b.ParryBonus > 0 {
		thrown += fmt.Sprintf("; Armor %d + %d Parry", b.Armor, b.ParryBonus)
	}
	opening, armor := "{name}'s {action} "+verb+" {against}: {kept} ", b.Armor+b.ParryBonus
	switch {
	case !b.Hit:
		t.Add(kind+"_miss", opening+"against {armor} Armor misses ({dice}).",
			name, fight.Title(b.Action), fight.Title(theirs), b.Roll.Value, armor, thrown)
	case b.PushBonus > 0:
		t.Add(kind+"_push", opening+"+ {bonus} - {armor} Armor = {damage} damage ({dice}).",
			name, fight.Title(b.Action), fight.Title(theirs), b.Roll.Value, b.PushBonus, armor, b.Harm.Damage, thrown)
	default:
		t.Add(kind+"_hit", opening+"- {armor} Armor = {damage} damage ({dice}).",
			name, fight.Title(b.Action), fight.Title(theirs), b.Roll.Value, armor, b.Harm.Damage, thrown)
	}
	t.Concerns("target", 1-seat)
	t.Number("damage", b.Harm.Damage)
	t.Public("{name}'s {action} " + verb + " {against}: {damage} damage.")
}
