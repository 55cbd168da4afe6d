package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// bleed takes the d4 of one bleeding wound off STR, with no save.
func (f *Fighter) bleed(r dice.Roller) (b Deed, err error) {
	b.Who = f.who()
	b.Roll, err = dice.D(4).Sum(r, dice.Label{Who: f.ID, For: "Bleeding"})
	if err != nil {
		return b, err
	}
	f.Bleeding--
	f.Character, b.Harm, err = f.Take(r, f.ID, ruleset.Damage{Roll: b.Roll.Value, Direct: true, NoSave: true})
	return b, err
}
