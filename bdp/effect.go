package bdp

import (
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

// affect applies an effect to the combatant at on, who may have declared a sacrifice. The one at by throws its dice.
func (s *scene) affect(by, on int, e ruleset.Effect, sacrifice Gear) (a Affected, err error) {
	victim := s.cast[on]
	err = s.suffer(by, on, e, sacrifice, &a)
	if err == nil {
		err = s.settle(&a.Traits)
	}
	if err != nil { // a round that waits for a die shows none of the effect
		s.cast[on] = victim
	}
	return a, err
}

func (s *scene) suffer(by, on int, e ruleset.Effect, sacrifice Gear, a *Affected) (err error) {
	f := s.fighter(on)
	d := s.damageTo(f)
	d.Direct = f.laden()
	d.Averted = sacrifice != NoGear
	if e.Kind == ruleset.Damages {
		in, err := s.incoming(on, Incoming{Effect: e})
		if err != nil {
			return err
		}
		d.Roll = in.Damage
		if !e.IgnoresArmor {
			d.Armor = in.Armor + f.ExtraArmor
		}
	}
	a.Reeling = e.Kind != ruleset.ShakesOff && f.up() && f.reels(e.Save)
	if a.Reeling {
		e.Save = 0
		e.Difficulty = 0
	}
	f.Character, a.Impact, err = fight.Resolve(s.rollerOf(on), e, s.fighter(by).ID, f.ID, f.Character, d)
	if err != nil {
		return err
	}
	s.destroyIfSpent(f)
	if d.Averted && a.Impact.Amount > d.Armor { // or the gear was not needed
		a.Sacrifice = sacrifice
		a.Impact.Harm.HPLost = f.sacrifice(sacrifice)
	}
	if a.Impact.Harm.Critical {
		err = s.critical(on, false, false, &a.Critical)
		a.Impact.Harm.Status = f.Status
		a.Impact.Changed = !f.up()
	}
	a.Impact.Status = f.Status
	return err
}

// follow applies the effects that follow something that the combatant at by has done, and appends each to a record.
func (s *scene) follow(by, on int, effects ruleset.List[ruleset.Effect], record *[]Affected) error {
	for e := range effects.All() {
		if !fight.Follows(e, s.fighter(on).Status) {
			continue
		}
		affected, err := s.affect(by, on, e, NoGear)
		if err != nil {
			return err
		}
		*record = append(*record, affected)
	}
	return nil
}
