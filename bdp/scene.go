package bdp

import (
	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// A Combatant is a fighter in an [Encounter]. Each needs an ID of their own.
type Combatant struct {
	Fighter Fighter   `json:"fighter"`
	Side    dice.Side `json:"side"`
	Leader  bool      `json:"leader,omitzero"`  // an NPC who makes the side's morale saves
	Unaware bool      `json:"unaware,omitzero"` // of attacks, until the round ends
	Aside   bool      `json:"aside,omitzero"`   // away at a duel
	Beaten  bool      `json:"beaten,omitzero"`  // has Fled by yielding or being routed, which is a casualty
	// Always is a standing order: the reaction to take unasked, whenever it is allowed.
	Always Reaction `json:"always,omitzero"`
}

func (c *Combatant) member() ruleset.Member {
	return ruleset.Member{ID: c.Fighter.ID, Side: c.Side, Character: c.Fighter.Character, Aside: c.Aside, Merciful: c.Fighter.Merciful}
}

// present reports whether the combatant takes turns and can be attacked.
func (c *Combatant) present() bool { return c.Fighter.up() && !c.Aside }

// suffer replaces the fighter with one who has taken some harm.
func (c *Combatant) suffer(f Fighter, h *ruleset.Harm) {
	c.Fighter = f
	if h.Critical && f.Status == ruleset.Fled {
		c.Beaten = true
	}
}

// A scene is the fighters whom an attack can change, by position.
type scene struct {
	rules *Rules
	cast  []Combatant
}

func (s *scene) fighter(i int) *Fighter { return &s.cast[i].Fighter }

func (s *scene) places() fight.Field {
	places := make(fight.Field, len(s.cast))
	for i := range s.cast {
		c := &s.cast[i]
		places[i] = fight.Place{
			ID: c.Fighter.ID, Side: c.Side, Character: &c.Fighter.Character,
			Aside: &c.Aside, Beaten: &c.Beaten, Leader: c.Leader, Fearless: c.Fighter.Fearless,
		}
	}
	return places
}
