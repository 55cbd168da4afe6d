package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Critical is what followed a failed Critical Damage save.
type Critical struct {
	Brutal  bool `json:"brutal,omitzero"`  // killed outright; the victim's side owes a morale save
	Roll    int  `json:"roll,omitzero"`    // a player character's d6, or the d10 of hit locations
	D4      int  `json:"d4,omitzero"`      // HP to fight on with, STR lost to a torso hit, or in edition 2 DEX lost to a leg
	Head    int  `json:"head,omitzero"`    // edition 2's d6: up to 3 kills, and up to 5 takes an eye
	Wounded bool `json:"wounded,omitzero"` // they fight on with edition 2's severe wound

	Capped int `json:"capped,omitzero"` // how much of the D4 the score had no room for

	Routed      bool   `json:"routed,omitzero"`       // a detachment has Fled
	Rallied     bool   `json:"rallied,omitzero"`      // the d6 showed 6
	Location    string `json:"location,omitzero"`     // "torso", "left_leg", "right_leg", "left_arm", "right_arm" or "head"
	Disarmed    bool   `json:"disarmed,omitzero"`     // by a hit in an arm
	DroppedGear bool   `json:"dropped_gear,omitzero"` // to make room for the Injury

	Traits []TraitUse `json:"traits,omitzero"` // before format 5: that kept a weapon in hand
}

func (s *scene) rollDie(sides int, f *Fighter, what string) (int, error) {
	roll, err := dice.D(sides).Highest(s.roller, dice.Label{Who: f.ID, For: what})
	return roll.Value, err
}

// critical settles the fate of the fighter at i, who has failed the Critical Damage save.
func (s *scene) critical(i int, knockOut, brutal bool, c *Critical) error {
	f := s.fighter(i)
	switch {
	case f.Status == ruleset.Dead: // they were doomed
	case f.Detachment:
		f.Status = ruleset.Fled
		s.cast[i].Beaten = true
		c.Routed = true
	case knockOut:
		f.Status = ruleset.KnockedOut
	case brutal || f.NPC:
		f.Status = ruleset.Dead
		c.Brutal = brutal
	case s.edition.hitLocations:
		return s.locate(i, c)
	default:
		return s.rollCritical(f, c)
	}
	return nil
}

// rollCritical rolls a player character's d6: a 1 kills, and on a 6 they fight on.
func (s *scene) rollCritical(f *Fighter, c *Critical) (err error) {
	c.Roll, err = s.rollDie(6, f, "Critical Damage")
	if c.Roll == 1 {
		f.Status = ruleset.Dead
	}
	if c.Roll != 6 {
		return err
	}
	c.D4, err = s.rollDie(4, f, "HP to fight on with")
	regained := min(c.D4, f.HP.Max-f.HP.Now)
	c.Rallied = true
	c.Capped = c.D4 - regained
	f.Status = ruleset.Up
	f.HP.Now += regained
	return err
}

// The hit locations, and what they do in edition 1.32.
const (
	torso    = "torso"    // d4 more STR lost
	leftLeg  = "left_leg" // disadvantage on initiative, and lost after a second hit
	rightLeg = "right_leg"
	leftArm  = "left_arm" // disarmed
	rightArm = "right_arm"
	head     = "head" // dead
)

// locations is the table of hit locations, by the face of the d10.
var locations = [...]string{1: torso, torso, torso, torso, torso, leftLeg, rightLeg, leftArm, rightArm, head}

func (s *scene) locate(i int, c *Critical) (err error) {
	f, severe := s.fighter(i), s.edition.severeWounds
	c.Roll, err = s.rollDie(10, f, "the hit location")
	if err != nil {
		return err
	}
	f.Status = ruleset.Up
	c.Location = locations[c.Roll]
	switch {
	case c.Location == torso:
		err = s.drain(f, ruleset.STR, "STR lost to a torso hit", c)
	case c.Location == leftArm || c.Location == rightArm:
		c.Disarmed = s.disarm(i)
		f.HurtArm = f.HurtArm || severe
	case c.Location == head && severe:
		err = s.rollHead(f, c)
	case c.Location == head:
		f.Status = ruleset.Dead
	case severe:
		err = s.drain(f, ruleset.DEX, "DEX lost to a leg hit", c)
	case c.Location == leftLeg:
		f.Legs[0] = min(f.Legs[0], 1) + 1
	default:
		f.Legs[1] = min(f.Legs[1], 1) + 1
	}
	if f.up() || severe && f.Status != ruleset.Dead {
		c.Wounded = severe
		c.DroppedGear = f.injure(severe)
	}
	return err
}

// drain takes a d4 off an ability.
func (s *scene) drain(f *Fighter, ability ruleset.Stat, what string, c *Critical) (err error) {
	c.D4, err = s.rollDie(4, f, what)
	if err != nil {
		return err
	}
	c.Capped = max(0, c.D4-f.Score(ability).Now)
	f.Character, err = f.Adjust(ability, -c.D4)
	return err
}

func (s *scene) rollHead(f *Fighter, c *Critical) (err error) {
	c.Head, err = s.rollDie(6, f, "the head wound")
	switch {
	case c.Head <= 3:
		f.Status = ruleset.Dead
	case c.Head <= 5:
		f.Notes = f.Notes.With("has lost an eye")
	}
	return err
}

// destroyIfSpent ends a detachment that has no WIL left, in an edition where that holds it together.
func (s *scene) destroyIfSpent(f *Fighter) {
	if s.edition.detachmentsHaveWIL && f.Detachment && f.Status == ruleset.Delirious {
		f.Status = ruleset.Dead
	}
}

// disarm makes the fighter at i drop their weapons, and reports whether they have.
func (s *scene) disarm(i int) bool {
	return s.fighter(i).held().first.loose() && s.inflict(i, Disarmed)
}
