package combat

import (
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A Fight is two sides, between turns. No call changes one: each returns a new Fight.
// To bring someone in, call [Fight.Join].
type Fight struct {
	Combatants []Combatant `json:"combatants"`

	// Turn is the side to act. It is Neither until [Rules.Begin]. For an ambush, set
	// it to the side that starts.
	Turn dice.Side `json:"turn" read:"optional"`

	Removed [2]ruleset.Removed `json:"removed,omitzero"` // by side, with Leave
}

// A Combatant is a fighter in a [Fight]. Each needs an ID of their own.
type Combatant struct {
	Fighter Fighter   `json:"fighter"`
	Side    dice.Side `json:"side"`
	Leader  bool      `json:"leader,omitzero"` // an NPC who makes the side's morale saves
	Late    bool      `json:"late,omitzero"`   // failed the opening save, and loses the first turn
	Aside   bool      `json:"aside,omitzero"`  // away at a duel
	Beaten  bool      `json:"beaten,omitzero"` // has Fled by yielding or being routed, which is a casualty

	// Holds is the weapon that they last attacked with, as an Order numbers it. It is kept only if that takes
	// more or fewer hands than their Weapon, which bears on their shield and their slots.
	Holds int `json:"holds,omitzero"`
}

// Armed returns the fighter with the weapon that they hold as their Weapon.
func (c Combatant) Armed() ruleset.Fighter {
	f := c.Fighter.Whole()
	f.Weapon, _ = c.Fighter.weapon(c.Holds) // with no such weapon, their hands are empty
	return f
}

// hold has the combatant take up one of their weapons.
func (c *Combatant) hold(n int) {
	c.Holds = n
	if n == 0 {
		return
	}
	spare := ruleset.Fighter{Weapon: c.Armed().Weapon}
	usual := ruleset.Fighter{Weapon: c.Fighter.Weapon}
	if spare.FreeSlots() == usual.FreeSlots() {
		c.Holds = 0
	}
}

// pay returns the combatant's character after they pay for an action, or why they cannot.
func (c *Combatant) pay(e ruleset.Effect) (ruleset.Character, error) {
	armed := c.Armed()
	return fight.Pay(&armed, e)
}

// New returns a fight between the players' side and their foes. Each keeps their ID. If none has
// one, they are numbered from 0.
func New(players, foes []Fighter) Fight {
	var f Fight
	for side, fighter := range fight.Sides(players, foes, func(f *Fighter) *int { return &f.ID }) {
		f.Combatants = append(f.Combatants, Combatant{Fighter: fighter, Side: side})
	}
	return f
}

func (c *Combatant) acts() bool { return c.present() && !c.Late && !fight.Idle(&c.Fighter.Character) }

// hasTurn reports whether the combatant acts, or else has conditions that a lost turn must age.
func (c *Combatant) hasTurn() bool {
	ages := !c.Aside && !c.Fighter.Conditions.IsZero() && !fight.Gone(c.Fighter.Status)
	return ages || c.present() && !c.Late
}

// opens reports whether the combatant owes the save that opens a fight.
func (c *Combatant) opens() bool { return c.Side == dice.First && !c.Fighter.NPC && c.acts() }

func (f Fight) roster() fight.Roster[Combatant] {
	return fight.Roster[Combatant]{All: f.Combatants, Place: func(c *Combatant) fight.Place {
		return fight.Place{Fighter: (*ruleset.Fighter)(&c.Fighter), Side: c.Side, Aside: &c.Aside, Beaten: &c.Beaten, Leader: c.Leader}
	}}
}

// Result returns how the fight stands. A side with nobody Up has lost, and if nobody can ever act
// again it is a stalemate.
func (f Fight) Result() ruleset.Result {
	var up fight.Standing
	for i := 0; i < len(f.Combatants) && !up.GoesOn(); i++ {
		c := &f.Combatants[i]
		up.Count(c.Side, &c.Fighter.Character, c.Aside)
	}
	return up.Result()
}

// Acting returns the side that declares next: that of Turn, unless only the other
// has a turn to take. It is Neither while the saves of [Rules.Begin] are owed.
func (f Fight) Acting() dice.Side {
	var ready [2]bool // by seat
	for i := range f.Combatants {
		c := &f.Combatants[i]
		if f.Turn == dice.Neither && c.opens() {
			return dice.Neither
		}
		if c.hasTurn() && fight.Seat(c.Side.Seat()) == nil {
			ready[c.Side.Seat()] = true
		}
	}
	seat := 0
	if f.Turn == dice.Second {
		seat = 1
	}
	if !ready[seat] && ready[1-seat] {
		seat = 1 - seat
	}
	return dice.SideOf(seat)
}

// Actors returns the ids of those who need an [Order] for the coming turn. The idle need none.
func (f Fight) Actors() []int {
	side := f.Acting()
	var ids []int
	for i := range f.Combatants {
		c := &f.Combatants[i]
		if c.Side == side && c.acts() {
			ids = append(ids, c.Fighter.ID)
		}
	}
	return ids
}

// Validate reports a faulty fighter, an id used twice, or a combatant on no side.
func (f Fight) Validate() error {
	_, err := f.field()
	return err
}

// UnmarshalJSON reads and checks a fight.
func (f *Fight) UnmarshalJSON(data []byte) error { return strict.Decode(data, f) }

// A field is a fight that has been checked.
type field struct {
	Fight
	ids    fight.Positions
	acting dice.Side
}

func (f Fight) field() (field, error) {
	if f.Turn > dice.Second {
		return field{}, fmt.Errorf("%w: the turn of %v", ruleset.ErrState, f.Turn)
	}
	if err := tooMany(len(f.Combatants)); err != nil {
		return field{}, err
	}
	ids, err := f.roster().Positions()
	for i := 0; i < len(f.Combatants) && err == nil; i++ {
		err = f.Combatants[i].Fighter.Validate()
	}
	return field{Fight: f, ids: ids, acting: f.Acting()}, err
}

// unchecked is field for a fight that is known to be valid.
func (f Fight) unchecked() field {
	ids, _ := f.roster().Positions() // it is valid
	return field{Fight: f, ids: ids, acting: f.Acting()}
}

// clone returns the fight with combatants that may be changed.
func (f Fight) clone() Fight {
	f.Combatants = slices.Clone(f.Combatants)
	return f
}

func (f *field) find(id int) (*Combatant, error) {
	i, err := f.ids.Find(id)
	if err != nil {
		return nil, err
	}
	return &f.Combatants[i], nil
}

func (c *Combatant) present() bool { return c.Fighter.up() && !c.Aside }
