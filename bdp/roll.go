package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A DamageRoll is a fighter's damage dice as they fell.
type DamageRoll struct {
	By      Who           `json:"by"`
	Weapon  string        `json:"weapon"` // the one that gave the type and tags
	Power   ruleset.Power `json:"power"`
	Causes  Causes        `json:"causes,omitzero"`
	Negated bool          `json:"negated,omitzero"` // by a Block or a Dodge, so nothing was rolled

	Dice    dice.Pool  `json:"dice"`
	Faces   dice.Faces `json:"faces"`
	Rerolls [2]int     `json:"rerolls,omitzero"` // by Eversharp, of the first two dice
	Kept    int        `json:"kept"`             // which die, from 0
	Magic   int        `json:"magic,omitzero"`   // added to that die
	Value   int        `json:"value"`            // the damage roll

	Broke bool `json:"broke,omitzero"` // a weapon was destroyed by this attack
}

// Causes says why an attack was Impaired or Enhanced. If there are causes of both
// kinds, it was neither.
type Causes struct {
	Impaired bool `json:"impaired,omitzero"` // the caller said so
	Injured  bool `json:"injured,omitzero"`
	Blocked  bool `json:"blocked,omitzero"`
	Dodged   bool `json:"dodged,omitzero"`

	Enhanced      bool `json:"enhanced,omitzero"` // the caller said so
	TargetInjured bool `json:"target_injured,omitzero"`
	TargetTripped bool `json:"target_tripped,omitzero"`
	BreakingPoint bool `json:"breaking_point,omitzero"`
	Showdown      bool `json:"showdown,omitzero"`
}

func causes(by, on *Fighter) Causes {
	return Causes{
		Impaired: by.Impaired, Injured: by.Injuries > 0,
		Enhanced: by.Enhanced, TargetInjured: on.Injuries > 0, TargetTripped: on.Tripped,
	}
}

func (c Causes) power() ruleset.Power {
	return ruleset.PowerOf(c.Impaired || c.Injured || c.Blocked || c.Dodged,
		c.Enhanced || c.TargetInjured || c.TargetTripped || c.BreakingPoint || c.Showdown)
}

func poolOf(w [2]*Weapon) dice.Pool {
	if w[1] != nil {
		return dice.D(w[0].die(), w[1].die())
	}
	return dice.D(w[0].die())
}

// A swing is a damage roll and what the weapon behind it brings to the blow.
type swing struct {
	DamageRoll
	tags    Tags
	kind    DamageType
	length  int
	top     bool // the weapon's own die showed its highest face
	unarmed bool
	melee   bool
}

// roll makes a damage roll. The throws are the pool, then any Eversharp rerolls.
func (r *Rules) roll(roller dice.Roller, by *Fighter, h Hands, c Causes, s *swing) (err error) {
	weapons := by.wielded(h)
	*s = swing{DamageRoll: DamageRoll{By: by.who(), Power: c.power(), Causes: c}}
	s.Dice = s.Power.Join(poolOf(weapons))
	if s.Faces, err = s.Dice.Each(roller, dice.Label{Who: by.ID, For: "damage"}); err != nil {
		return err
	}
	giver := weapons[0]
	for i := range s.Dice.Len() {
		face, magic := s.Faces.At(i), 0
		var own *Weapon
		if i < len(weapons) && s.Power != ruleset.Impaired {
			own = weapons[i]
		}
		if own != nil {
			if face <= int(own.Tags.Eversharp) {
				again, err := dice.D(own.Die).Highest(roller, dice.Label{Who: by.ID, For: "the Eversharp reroll"})
				if err != nil {
					return err
				}
				face, s.Rerolls[i] = again.Value, again.Value
			}
			magic = min(int(own.Tags.Magic), own.die()-face)
		}
		if face+magic > s.Value {
			s.Kept, s.Magic, s.Value, s.top = i, magic, face+magic, own != nil && face == own.die()
			if giver = own; own == nil {
				giver = weapons[0]
			}
		}
	}
	s.Weapon, s.tags, s.length, s.unarmed = giver.Name, r.tags(giver), r.length(giver), !giver.held()
	if !giver.UntrainedType {
		s.kind = giver.Type
	}
	return nil
}
