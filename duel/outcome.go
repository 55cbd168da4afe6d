package duel

import (
	"fmt"

	"example.com/riposte/dice"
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
	var a ruleset.Account
	names := [2]string{o.Next.Fighters[0].Called(0), o.Next.Fighters[1].Called(1)}
	for seat, b := range o.Blows {
		b.tell(&a, names[seat], o.Blows[1-seat].Action)
	}
	for seat, name := range names {
		a = append(a, o.Blows[1-seat].Harm.Account(name)...)
	}
	return append(a, o.Next.Result.Account(names[0], names[1])...)
}

func (b Blow) tell(a *ruleset.Account, name string, theirs Action) {
	titles := map[Action]string{Push: "Push", Parry: "Parry", Feint: "Feint"}
	kind, verb := "loses", "loses to"
	if b.Action == theirs {
		kind, verb = "ties", "meets"
	} else if b.Bonus {
		kind, verb = "wins", "beats"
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
		a.Add(kind+"_miss", opening+"against {armor} Armor misses ({dice}).",
			name, titles[b.Action], titles[theirs], b.Roll.Value, armor, thrown)
	case b.PushBonus > 0:
		a.Add(kind+"_push", opening+"+ {bonus} - {armor} Armor = {damage} damage ({dice}).",
			name, titles[b.Action], titles[theirs], b.Roll.Value, b.PushBonus, armor, b.Harm.Damage, thrown)
	default:
		a.Add(kind+"_hit", opening+"- {armor} Armor = {damage} damage ({dice}).",
			name, titles[b.Action], titles[theirs], b.Roll.Value, armor, b.Harm.Damage, thrown)
	}
}
