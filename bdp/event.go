package bdp

import (
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// An Event is one thing that happened in a round. Exactly one field is set.
type Event struct {
	Save     *SaveOutcome  `json:"save,omitzero"`
	Clash    *ClashOutcome `json:"clash,omitzero"`
	Bleed    *Bleed        `json:"bleed,omitzero"`
	Move     *Move         `json:"move,omitzero"`
	Gambit   *Attempt      `json:"gambit,omitzero"`
	Attack   *Exchange     `json:"attack,omitzero"`
	Sweep    *Exchange     `json:"sweep,omitzero"` // a bonus attack
	PickedUp *Who          `json:"picked_up,omitzero"`
	Follows  *Who          `json:"follows,omitzero"` // flees with their leader
	Lapse    *Lapse        `json:"lapse,omitzero"`
}

// A Bleed is STR lost to one bleeding wound.
type Bleed struct {
	Who  Who          `json:"who"`
	Roll dice.Roll    `json:"roll"`
	Harm ruleset.Harm `json:"harm"`
}

// A Move is a change of range between two combatants.
type Move struct {
	Who   Who   `json:"who"`
	Other Who   `json:"other"`
	Range Range `json:"range"` // afterwards
}

// A Lapse is an intention overtaken by events.
type Lapse struct {
	Who Who      `json:"who"`
	Why Obstacle `json:"why"`
}

// An Obstacle is why an intention lapsed.
type Obstacle uint8

// The obstacles. The zero value is none.
const (
	IsDown     Obstacle = iota + 1 // "down"
	IsShocked                      // "shocked"
	WasPushed                      // "pushed"
	TargetDown                     // "target_down"
	OutOfRange                     // "out_of_range"
	NoWeapon                       // "no_weapon": the one to be broken is gone
)

// Account tells the event in plain English.
func (e Event) Account() ruleset.Account {
	var a ruleset.Account
	switch {
	case e.Save != nil:
		return e.Save.Account()
	case e.Clash != nil:
		return e.Clash.Account()
	case e.Gambit != nil:
		return e.Gambit.Account()
	case e.Attack != nil:
		return e.Attack.opened("attacked", "{name} is attacked.")
	case e.Sweep != nil:
		return e.Sweep.opened("swept", "The Sweep comes at {name}.")
	case e.Bleed != nil:
		a.Add("bleeding", "{name} is Bleeding ({dice}).", e.Bleed.Who, e.Bleed.Roll)
		return append(a, e.Bleed.Harm.Account(e.Bleed.Who.String())...)
	case e.Move != nil:
		a.Add("move", "{name} moves, and the range to {other} is {range}.", e.Move.Who, e.Move.Other, e.Move.Range)
	case e.PickedUp != nil:
		a.Add("picked_up", "{name} picks up their weapon.", e.PickedUp)
	case e.Follows != nil:
		a.Status(e.Follows.String(), ruleset.Fled)
	case e.Lapse != nil:
		why := map[Obstacle]string{
			IsDown: "they are out of the fight", IsShocked: "they lose this turn", WasPushed: "they were pushed away",
			TargetDown: "the target is out of the fight", OutOfRange: "the target is out of range", NoWeapon: "the weapon is gone",
		}
		a.Add("lapse_"+e.Lapse.Why.String(), "{name}'s intention lapses: "+why[e.Lapse.Why]+".", e.Lapse.Who)
	}
	return a
}

func (x *Exchange) opened(kind, template string) ruleset.Account {
	var a ruleset.Account
	if x.Reaction == NoReaction {
		a.Add(kind, template, x.Target)
	}
	return append(a, x.Account()...)
}

func tell(events []Event) ruleset.Account {
	var a ruleset.Account
	for _, e := range events {
		a = append(a, e.Account()...)
	}
	return a
}

// A journal collects events. A nil one drops them, for the solver.
type journal struct{ events []Event }

func (j *journal) add(e Event) {
	if j != nil {
		j.events = append(j.events, e)
	}
}

func (j *journal) lapse(f *Fighter, why Obstacle) {
	if j != nil {
		j.add(Event{Lapse: &Lapse{f.who(), why}})
	}
}

// pushed reports whether an attack has Pushed a fighter.
func (j *journal) pushed(f *Fighter) bool {
	return j != nil && slices.ContainsFunc(j.events, func(e Event) bool {
		return e.Attack != nil && e.Attack.Blow.Pushed && e.Attack.Target.ID == f.ID
	})
}

// beginTurn makes a fighter Bleed, and returns what stops them acting, if anything.
func (f *Fighter) beginTurn(r dice.Roller, j *journal) (Obstacle, error) {
	for ; f.Bleeding > 0 && f.up(); f.Bleeding-- {
		b := Bleed{Who: f.who()}
		var err error
		if b.Roll, err = dice.D(4).Sum(r, dice.Label{Who: f.ID, For: "Bleeding"}); err != nil {
			return 0, err
		}
		if f.Character, b.Harm, err = f.Take(r, f.ID, ruleset.Damage{Roll: b.Roll.Value, Direct: true, NoSave: true}); err != nil {
			return 0, err
		}
		if j != nil {
			kept := b
			j.add(Event{Bleed: &kept})
		}
	}
	switch {
	case !f.up():
		return IsDown, nil
	case f.Shocked:
		f.Shocked = false
		return IsShocked, nil
	}
	return 0, nil
}
