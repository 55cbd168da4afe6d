package oddduel

import (
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Rules holds the optional rules. The zero value is the game as written.
type Rules struct {
	Noticing          Noticing `json:"noticing,omitzero"`
	AttackerWinsDraws bool     `json:"attacker_wins_draws,omitzero"` // against Block and Dodge
	UnopposedDodge    bool     `json:"unopposed_dodge,omitzero"`     // a Dodge against Block, Feint or Misc wins unrolled

	Scars     bool               `json:"scars,omitzero"`
	ScarTable *ruleset.ScarTable `json:"scar_table,omitzero"` // nil for the default
}

// Noticing gives a fighter attacked during a Feint or a Misc action a WIL save to
// give up that card and Block instead.
type Noticing uint8

// The settings of the noticing rule.
const (
	NoticingOff          Noticing = iota // "off"
	NoticingOn                           // "on"
	NoticingDisadvantage                 // "disadvantage"
)

// Validate reports an unknown setting or a faulty table.
func (r Rules) Validate() error {
	if err := noticingWords.Check(r.Noticing, ruleset.ErrRules); err != nil {
		return err
	}
	return r.ScarTable.Validate()
}

// UnmarshalJSON reads and checks rules.
func (r *Rules) UnmarshalJSON(data []byte) error { return strict.Decode(data, r) }
