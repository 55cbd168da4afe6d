package combat

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Rules holds the optional rules. The zero value is the game as written.
type Rules struct {
	EnhancedJoins bool `json:"enhanced_joins,omitzero"` // the d12 joins the weapon's dice, and does not replace them
	NPCsSurvive   bool `json:"npcs_survive,omitzero"`   // Critical Damage leaves an NPC Out, not Dead
	NoMorale      bool `json:"no_morale,omitzero"`

	Scars     ruleset.Switch     `json:"scars,omitzero"`      // on, as written
	ScarTable *ruleset.ScarTable `json:"scar_table,omitzero"` // nil for the default
}

// Validate reports a faulty table.
func (r Rules) Validate() error { return r.ScarTable.Validate() }

// UnmarshalJSON reads and checks rules.
func (r *Rules) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }

func (r *Rules) check(roller dice.Roller) error {
	if roller == nil {
		return dice.ErrNoRoller
	}
	return r.Validate()
}

// damageTo returns how damage meets a fighter. It skips the HP of a player character whose slots are full.
func (r *Rules) damageTo(f *Fighter) ruleset.Damage {
	whole := (*ruleset.Fighter)(f)
	return ruleset.Damage{
		Armor: whole.Worn(), Direct: !f.NPC && whole.FreeSlots() == 0,
		Scars: r.Scars.Or(true) && !f.Detachment, ScarTable: r.ScarTable,
	}
}

// critical settles the fate of a fighter whom Critical Damage has put Out.
func (r *Rules) critical(f *Fighter, h *ruleset.Harm) {
	if !h.Critical || f.Status != ruleset.Out {
		return
	}
	switch {
	case f.Detachment:
		f.Status = ruleset.Fled
	case f.NPC && !r.NPCsSurvive:
		f.Status = ruleset.Dead
	}
	h.Status = f.Status
}
