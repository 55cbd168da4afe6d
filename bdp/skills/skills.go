// Package skills has the nine skills of Block, Dodge, Parry that work by themselves in
// a fight. Put [Book] in the rules, and their names in a fighter's Traits.
//
// Each is an ordinary bdp.Trait, so this package is also a model for your own. The
// game's other skills, and its magic, are left to the referee.
package skills

import (
	"sync"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// All returns the skills, to list them or to add to them with bdp.NewBook.
func All() []bdp.Trait {
	return []bdp.Trait{
		{Name: "alert", Help: "Advantage on the DEX save to strike first.", OnSave: alert},
		{Name: "firm grip", Help: "Cannot be disarmed.", Immune: bdp.Disarmed},
		{Name: "brawler", Help: "Unarmed attacks are d6.", OnRoll: brawler},
		{Name: "marksman", Help: "1 more damage with a ranged weapon.", OnRoll: marksman},
		{Name: "defensive posture", Help: "1 more Armor with a Fast or Balanced melee weapon, and the other hand empty.", OnBlow: defensivePosture},
		{Name: "fancy footwork", Help: "1 Armor while wearing none.", OnBlow: fancyFootwork},
		{Name: "bloodlust", Help: "Regains d3 HP on killing or Critically Damaging an enemy.", AfterHit: bloodlust},
		{Name: "merciless", Help: "Their Critical Damage calls for a morale save on the victim's side.", AfterHit: merciless},
		{Name: "crippling shot", Help: "After a ranged roll in the upper half of its die, the target's next attack is Impaired.", AfterHit: cripplingShot},
	}
}

var book = sync.OnceValue(func() *bdp.Book {
	b, _ := bdp.NewBook(All()...) // their names differ
	return b
})

// Book returns a book of all the skills.
func Book() *bdp.Book { return book() }

func alert(c *bdp.Context, s *bdp.Save) {
	if s.Who == c.Self && s.For == bdp.OrderSave {
		s.Advantage = true
	}
}

func brawler(_ *bdp.Context, r *bdp.Roll) {
	if r.Weapon.Dice.Len() == 0 {
		r.Dice = dice.D(6)
	}
}

func marksman(_ *bdp.Context, r *bdp.Roll) {
	if r.Weapon.Ranged {
		r.Damage++
	}
}

func defensivePosture(c *bdp.Context, in *bdp.Incoming) {
	g := c.Self.Grips()[0]
	w := g.Weapon
	nimble := w.Dice.Len() == 1 && !w.Ranged && w.Pace() != ruleset.Slow && !c.Self.Has(bdp.Disarmed)
	handFree := !g.Shield && g.Second == bdp.Weapon{} && !w.Is("bulky")
	if nimble && handFree {
		in.Armor++
	}
}

func fancyFootwork(c *bdp.Context, in *bdp.Incoming) {
	if c.Self.Worn() == 0 {
		in.Armor++
	}
}

func bloodlust(c *bdp.Context, h *bdp.Hit) {
	if h.Killed || h.Critical {
		c.Apply(ruleset.Effect{Name: "Bloodlust", Kind: ruleset.Heals, Stat: ruleset.HP, Dice: dice.D(3)}, c.Self)
	}
}

func merciless(_ *bdp.Context, h *bdp.Hit) { h.Morale = h.Morale || h.Critical }

func cripplingShot(c *bdp.Context, h *bdp.Hit) {
	if h.Weapon.Ranged && 2*h.Roll > h.Sides {
		c.Apply(ruleset.Effect{Name: "Crippling Shot", Kind: ruleset.Impairs}, h.Target)
	}
}
