package bdp

import (
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// What formats 1 to 3 stored is turned into today's form here, as it is read.
func init() {
	strict.Upgrade[Intention](fight.UpgradeTargets)

	fight.ReadKit = readKit
}

// readKit gives a fighter what a sheet of format 3 kept apart for this game.
func readKit(data []byte, whole *ruleset.Fighter) error {
	var kit struct {
		Grip     Grip               `json:"grip"`
		Spares   ruleset.List[Grip] `json:"spares,omitzero"`
		Knows    ruleset.Known      `json:"knows,omitzero"`
		Wounds   ruleset.Wounds     `json:"wounds,omitzero"`
		Legs     [2]uint8           `json:"legs,omitzero"`
		Merciful bool               `json:"merciful,omitzero"`
	}
	if err := strict.Decode(data, &kit); err != nil {
		return err
	}
	f := Fighter{Spares: kit.Spares, Printed: ruleset.ListOf(whole.Weapons()...)}
	f.hold(kit.Grip)
	held := f.Whole()
	whole.Weapon = held.Weapon
	whole.Spares = held.Spares
	whole.Shield = held.Shield
	whole.Knows = kit.Knows
	whole.Wounds = kit.Wounds
	whole.Legs = kit.Legs
	whole.Merciful = kit.Merciful
	return nil
}
