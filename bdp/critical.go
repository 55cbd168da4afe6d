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

	Rallied     bool     `json:"rallied,omitzero"` // the d6 showed 6
	Location    Location `json:"location,omitzero"`
	DroppedGear bool     `json:"dropped_gear,omitzero"` // to make room for the Injury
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

// critical settles the fate of a fighter who is Out.
func (r *Rules) critical(roller dice.Roller, f *Fighter, knockOut, brutal bool, c *Critical) (err error) {
	switch {
	case knockOut:
		f.Status = ruleset.KnockedOut
		return nil
	case brutal || f.NPC:
		f.Status, c.Brutal = ruleset.Dead, brutal
		return nil
	case r.HitLocations:
		return locate(roller, f, c)
	}
	switch c.Roll, err = rollDie(roller, 6, f, "Critical Damage"); c.Roll {
	case 1:
		f.Status = ruleset.Dead
	case 6:
		c.D4, err = rollDie(roller, 4, f, "HP to fight on with")
		c.Rallied, f.Status, f.HP.Now = true, ruleset.Up, max(f.HP.Now, min(c.D4, f.HP.Max))
	}
	return err
}

func locate(roller dice.Roller, f *Fighter, c *Critical) (err error) {
	if c.Roll, err = rollDie(roller, 10, f, "the hit location"); err != nil {
		return err
	}
	f.Status = ruleset.Up
	switch c.Location = Location(max(1, c.Roll-4)); c.Location {
	case Head:
		f.Status = ruleset.Dead
	case LeftArm, RightArm:
		f.Disarmed = f.Weapon.held()
	case LeftLeg, RightLeg:
		leg := &f.Legs[c.Location-LeftLeg]
		*leg = min(*leg, 1) + 1
	default:
		if c.D4, err = rollDie(roller, 4, f, "STR lost to a torso hit"); err == nil {
			f.Character, err = f.Adjust(ruleset.STR, -c.D4)
		}
	}
	if f.up() {
		c.DroppedGear = f.injure()
	}
	return err
}
