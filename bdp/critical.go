package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Critical is what followed a failed Critical Damage save.
type Critical struct {
	Brutal bool `json:"brutal,omitzero"` // killed outright; the victim's side owes a morale save
	Roll   int  `json:"roll,omitzero"`   // a player character's d6, or the d10 of hit locations
	D4     int  `json:"d4,omitzero"`     // HP to fight on with, or STR lost to a torso hit

	Capped int `json:"capped,omitzero"` // how much of the D4 the score had no room for

	Routed      bool     `json:"routed,omitzero"`  // a detachment has Fled
	Rallied     bool     `json:"rallied,omitzero"` // the d6 showed 6
	Location    Location `json:"location,omitzero"`
	DroppedGear bool     `json:"dropped_gear,omitzero"` // to make room for the Injury

	Traits ruleset.List[TraitUse] `json:"traits,omitzero"` // that kept a weapon in hand
}

// A Location is where a blow struck, under [Rules.HitLocations].
type Location uint8

// The hit locations.
const (
	Nowhere  Location = iota // "none"
	Torso                    // "torso": 1 to 5; d4 more STR lost
	LeftLeg                  // "left_leg": 6; disadvantage on initiative, and lost after a second hit
	RightLeg                 // "right_leg": 7
	LeftArm                  // "left_arm": 8; disarmed
	RightArm                 // "right_arm": 9
	Head                     // "head": 10; dead
)

func rollDie(r dice.Roller, sides int, f *Fighter, what string) (int, error) {
	roll, err := dice.D(sides).Highest(r, dice.Label{Who: f.ID, For: what})
	return roll.Value, err
}

// critical settles the fate of a fighter who has failed the Critical Damage save.
func (r *Rules) critical(roller dice.Roller, f *Fighter, knockOut, brutal bool, c *Critical) (err error) {
	switch {
	case f.Status == ruleset.Dead: // they were doomed
	case f.Detachment:
		f.Status = ruleset.Fled
		c.Routed = true
	case knockOut:
		f.Status = ruleset.KnockedOut
	case brutal || f.NPC:
		f.Status = ruleset.Dead
		c.Brutal = brutal
	case r.HitLocations:
		return r.locate(roller, f, c)
	default:
		return f.rollCritical(roller, c)
	}
	return nil
}

// rollCritical rolls a player character's d6: a 1 kills, and on a 6 they fight on.
func (f *Fighter) rollCritical(roller dice.Roller, c *Critical) (err error) {
	c.Roll, err = rollDie(roller, 6, f, "Critical Damage")
	if c.Roll == 1 {
		f.Status = ruleset.Dead
	}
	if c.Roll != 6 {
		return err
	}
	c.D4, err = rollDie(roller, 4, f, "HP to fight on with")
	regained := min(c.D4, f.HP.Max-f.HP.Now)
	c.Rallied = true
	c.Capped = c.D4 - regained
	f.Status = ruleset.Up
	f.HP.Now += regained
	return err
}

// locations is the table of hit locations, by the face of the d10.
var locations = [...]Location{1: Torso, Torso, Torso, Torso, Torso, LeftLeg, RightLeg, LeftArm, RightArm, Head}

func (r *Rules) locate(roller dice.Roller, f *Fighter, c *Critical) (err error) {
	c.Roll, err = rollDie(roller, 10, f, "the hit location")
	if err != nil {
		return err
	}
	f.Status = ruleset.Up
	c.Location = locations[c.Roll]
	switch c.Location {
	case Head:
		f.Status = ruleset.Dead
	case LeftArm, RightArm:
		c.Traits = r.disarm(f, nil)
	case LeftLeg:
		f.Legs[0] = min(f.Legs[0], 1) + 1
	case RightLeg:
		f.Legs[1] = min(f.Legs[1], 1) + 1
	default:
		c.D4, err = rollDie(roller, 4, f, "STR lost to a torso hit")
		if err != nil {
			return err
		}
		c.Capped = max(0, c.D4-f.STR.Now)
		f.Character, err = f.Adjust(ruleset.STR, -c.D4)
	}
	if f.up() {
		c.DroppedGear = f.injure()
	}
	return err
}

// disarm makes a fighter drop their weapons. If traits prevent it, it returns those.
func (r *Rules) disarm(f, by *Fighter) ruleset.List[TraitUse] {
	traits := r.adjust(Disarming, f, BothHands, by)
	if !traits.immune {
		f.Disarmed = f.Weapon.held()
	}
	return traits.uses
}
