package oddduel

import (
	"cmp"

	"example.com/riposte/dice"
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
}

// A Play is one fighter's part in an exchange. What did not happen is zero.
type Play struct {
	Who  int    `json:"who"`
	Name string `json:"name"`
	Card Card   `json:"card"`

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

	Misc Timing `json:"misc,omitzero"`
	Deed string `json:"deed,omitzero"`

	Struck bool `json:"struck,omitzero"` // they dealt Blow
	Blow   Blow `json:"blow,omitzero"`
}

// A Blow is the damage of an Attack.
type Blow struct {
	Power ruleset.Power `json:"power"`
	Roll  dice.Roll     `json:"roll"`
	Armor int           `json:"armor"` // the opponent's
	Harm  ruleset.Harm  `json:"harm"`  // to the opponent
}

// Timing says when a Misc action took effect.
type Timing uint8

// The timings.
const (
	NoMisc     Timing = iota // "none"
	MiscDone                 // "done": nobody attacked
	MiscBefore               // "before": the blow
	MiscAfter                // "after"
	MiscLost                 // "lost": the actor was struck down first
)

// MarshalJSON writes the fields and "account".
func (o Outcome) MarshalJSON() ([]byte, error) {
	type fields Outcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *Outcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Account tells the round in plain English.
func (o Outcome) Account() ruleset.Account {
	return append(o.Exchange.Account(), o.Next.Result.Account(o.Next.Fighters[0].Called(0), o.Next.Fighters[1].Called(1))...)
}

// Account tells the exchange in plain English.
func (x Exchange) Account() ruleset.Account {
	var a ruleset.Account
	var names [2]string
	for seat, p := range x.Plays {
		names[seat] = p.called()
	}
	titles := map[Card]string{Attack: "Attack", Block: "Block", Dodge: "Dodge", Feint: "Feint", Misc: "Misc action"}
	a.Add("cards", "{name}'s {card} meets {other}'s {against}.", names[0], titles[x.Plays[0].Card], names[1], titles[x.Plays[1].Card])
	for seat, p := range x.Plays {
		p.tellSaves(&a, names[seat])
	}
	if saves := x.Contest.Saves; saves[0].Rolled() {
		for seat, p := range x.Plays {
			a.Save(names[seat], p.Ability.String(), saves[seat])
		}
		if seat := x.Contest.Winner.Seat(); seat == 0 || seat == 1 {
			a.Add("contest_won", "{name} wins the contest.", names[seat])
		} else {
			a.Add("contest_drawn", "The contest is a draw.")
		}
	}
	for seat, p := range x.Plays {
		if b := p.Blow; p.Struck {
			thrown := b.Roll.String()
			if b.Power != ruleset.Normal {
				thrown += "; " + b.Power.String()
			}
			a.Add("blow", "{name} strikes: {kept} against {armor} Armor is {damage} damage ({dice}).", names[seat], b.Roll.Value, b.Armor, b.Harm.Damage, thrown)
		}
	}
	for seat, name := range names {
		a = append(a, x.Plays[1-seat].Blow.Harm.Account(name)...)
	}
	for seat, p := range x.Plays {
		p.tellGains(&a, names[seat], names[1-seat])
	}
	if x.Open {
		a.Add("open", "Nothing passes between them, unless the referee rules otherwise.")
	}
	return a
}

func (p Play) called() string { return ruleset.Character{Name: p.Name}.Called(p.Who) }

func (p Play) deed() string { return cmp.Or(p.Deed, "Misc action") }

func (p Play) tellSaves(a *ruleset.Account, name string) {
	if p.Fallen {
		a.Add("fallen", "{name} has already fallen, and takes no more blows.", name)
	} else if p.Elsewhere && (p.Card == Attack || p.Card == Feint) {
		a.Add("elsewhere", "{name}'s card is aimed at someone else.", name)
	}
	if p.Feinted {
		a.Add("drawn_out", "{name} is drawn out, and has disadvantage on saves for this round.", name)
	}
	if p.Spent != NoAdvantage {
		a.Add("advantage_spent", "{name} spends the advantage of an earlier {card}.", name, p.Spent)
	}
	if a.Save(name, "WIL", p.Notice); p.Notice.Passed {
		a.Add("noticed", "{name} sees the attack coming and Blocks instead.", name)
	}
	if a.Save(name, "DEX", p.Haste); p.Misc == MiscBefore {
		a.Add("misc_before", "{name} acts before the blow: {deed}.", name, p.deed())
	}
}

func (p Play) tellGains(a *ruleset.Account, name, other string) {
	switch p.Misc {
	case MiscDone:
		a.Add("misc_done", "{name} acts: {deed}.", name, p.deed())
	case MiscAfter:
		a.Add("misc_after", "{name} acts after the blow: {deed}.", name, p.deed())
	case MiscLost:
		a.Add("misc_lost", "{name} falls before acting: {deed}.", name, p.deed())
	case NoMisc, MiscBefore:
	}
	if p.Lapsed {
		a.Add("advantage_lapsed", "{name}'s advantage against {other} lapses.", name, other)
	}
	switch {
	case p.Gained != NoAdvantage:
		a.Add("advantage_gained", "{name} gains advantage against {other}.", name, other)
	case p.Pick == PickDisengage:
		a.Add("disengaged", "{name} disengages from {other}.", name, other)
	case p.WonPick:
		a.Add("pick_owed", "{name} may take advantage against {other}, or disengage.", name, other)
	}
}
