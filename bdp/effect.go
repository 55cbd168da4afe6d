package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A Cast is an effect, and what it did to each of its targets.
type Cast struct {
	By      *story.Who     `json:"by,omitzero"` // nil for the referee's, and for a condition that ages
	Effect  ruleset.Effect `json:"effect"`
	Targets []Affected     `json:"targets"`
}

// Affected is what an effect did to one fighter.
type Affected struct {
	Impact    ruleset.Impact `json:"impact"` // its Status is the one after Critical
	Critical  Critical       `json:"critical,omitzero"`
	Sacrifice Gear           `json:"sacrifice,omitzero"` // destroyed to ignore the damage
	Reeling   bool           `json:"reeling,omitzero"`   // Shock made them fail the save
	Traits    []TraitUse     `json:"traits,omitzero"`
}

// affect applies an effect to a combatant, who may have declared a sacrifice. The
// fighter with id by throws its dice.
func (r *Rules) affect(roller dice.Roller, by int, c *Combatant, e ruleset.Effect, sacrifice Gear) (a Affected, err error) {
	f := c.Fighter
	d := r.damageTo(&f)
	d.Direct = f.laden()
	d.Averted = sacrifice != NoGear
	if e.Kind == ruleset.Damages && !e.IgnoresArmor {
		var skilled int
		skilled, a.Traits = r.traitArmor(&f, nil)
		d.Armor = f.worn() + skilled + f.ExtraArmor
	}
	a.Reeling = e.Kind != ruleset.ShakesOff && f.up() && f.reels(e.Save)
	if a.Reeling {
		e.Save = 0
		e.Difficulty = 0
	}
	f.Character, a.Impact, err = fight.Resolve(roller, e, by, f.ID, f.Character, d)
	if err != nil {
		return a, err
	}
	if r.destroys(&f) {
		a.Impact.Status = f.Status
	}
	if d.Averted && a.Impact.Amount > d.Armor { // or the gear was not needed
		a.Sacrifice = sacrifice
		a.Impact.Harm.HPLost = f.sacrifice(sacrifice)
	}
	if a.Impact.Harm.Critical {
		if err := r.critical(roller, &f, false, false, &a.Critical); err != nil {
			return a, err
		}
		a.Impact.Harm.Status = f.Status
		a.Impact.Status = f.Status
		a.Impact.Changed = f.Status != ruleset.Up
	}
	c.suffer(f, &a.Impact.Harm)
	return a, nil
}
