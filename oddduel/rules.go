package oddduel

import (
	"cmp"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Rules holds the optional rules. The zero value is the game as written.
type Rules struct {
	Noticing          Noticing `json:"noticing,omitzero"`
	AttackerWinsDraws bool     `json:"attacker_wins_draws,omitzero"` // against Block and Dodge
	UnopposedDodge    bool     `json:"unopposed_dodge,omitzero"`     // a Dodge against Block, Feint or Misc wins unrolled

	// For a melee.
	FreeMisc  bool               `json:"free_misc,omitzero"`  // someone not engaged, such as an archer, may take a Misc action
	Regroup   bool               `json:"regroup,omitzero"`    // after a round, those with no opponent left engage another
	Scars     ruleset.Switch     `json:"scars,omitzero"`      // off, as written
	ScarTable *ruleset.ScarTable `json:"scar_table,omitzero"` // nil for the default
}

// Noticing gives a fighter attacked during a Feint or a Misc action a WIL save to
// give up that card and Block instead.
type Noticing string

// The settings of the noticing rule. With none set it is off.
const (
	NoticingOff          Noticing = "off"
	NoticingOn           Noticing = "on"
	NoticingDisadvantage Noticing = "disadvantage"
)

// Validate reports an unknown setting or a faulty table.
func (r Rules) Validate() error {
	noticing := cmp.Or(r.Noticing, NoticingOff)
	return cmp.Or(enum.OneOf(ruleset.ErrRules, noticing, NoticingOff, NoticingOn, NoticingDisadvantage), r.ScarTable.Validate())
}

func (r *Rules) notices() bool { return r.Noticing == NoticingOn || r.Noticing == NoticingDisadvantage }

// UnmarshalJSON reads and checks rules.
func (r *Rules) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }

// damageTo returns how damage meets a fighter.
func (r *Rules) damageTo(c *ruleset.Character, drawnOut bool) ruleset.Damage {
	return ruleset.Damage{Armor: c.Worn(), Edge: edgeOf(drawnOut), Scars: r.Scars.Or(false), ScarTable: r.ScarTable}
}

// An effectRules is all that it takes to apply an effect.
type effectRules struct {
	rules    Rules
	roller   dice.Roller
	drawnOut [2]bool // the one who throws the effect's dice, and any other target
}

// apply is a fight.Apply.
func (x effectRules) apply(c ruleset.Character, by, on int, e ruleset.Effect) (ruleset.Character, ruleset.Impact, error) {
	drawnOut := x.drawnOut[0]
	if on != by {
		drawnOut = x.drawnOut[1]
	}
	return fight.Resolve(x.roller, e, by, on, c, x.rules.damageTo(&c, drawnOut))
}
