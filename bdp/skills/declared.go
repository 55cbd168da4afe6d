package skills

import (
	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// declared returns the skills that go with an attack.
func declared() []bdp.Trait {
	return []bdp.Trait{
		{
			Name: "Patient Strike", Edition: second, Offers: attacks,
			Help: "If a DEX save to strike first is due, they fail it, and the attack is Enhanced.",
			OnSave: func(c *bdp.Context, s *bdp.Save) {
				if c.Declared && isOwn(c, s, bdp.OrderSave) {
					s.Fail = true
					c.Give(ruleset.Condition{Rounds: 1}, c.Self)
				}
			},
			Condition: &bdp.Trait{
				Help:   "This turn's attack is Enhanced.",
				OnRoll: func(_ *bdp.Context, r *bdp.Roll) { r.Enhanced = r.Enhanced || r.Main },
			},
		},
		{
			Name: "Rage", Edition: second,
			Help: "Their attacks, and attacks on them, are Enhanced until they spend a turn on a WIL save and pass.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				if c.Self.Is("Raging") {
					return nil
				}
				return attacks(c)
			},
			OnTurn: func(c *bdp.Context) {
				open := ruleset.ListOf(ruleset.Guard{Power: ruleset.Enhanced})
				if c.Declared {
					c.Give(ruleset.Condition{Name: "Raging", Enhanced: true, Guards: open, UntilSave: ruleset.WIL, SaveIsAction: true}, c.Self)
				}
			},
		},
		{
			Name: "Savage Strikes", Help: "The attack is Enhanced, for 1 Fatigue.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				if c.Self.Slots() == bdp.MaxSlots {
					return nil
				}
				return attacks(c)
			},
			OnRoll: func(c *bdp.Context, r *bdp.Roll) {
				if c.Declared && r.Main && c.Tire() {
					r.Enhanced = true
				}
			},
		},
		{
			Name: "True Strikes", Help: "For d4 WIL, strikes unarmed with a d8 that is magic and ignores Armor.",
			Offers: func(c *bdp.Context) []bdp.Intention { return c.Attacks(bdp.BareHands) },
			OnTurn: func(c *bdp.Context) {
				if c.Declared {
					c.Apply(ruleset.Effect{Name: "True Strikes", Kind: ruleset.Drains, Stat: ruleset.WIL, Dice: dice.D(4)}, c.Self)
				}
			},
			OnRoll: func(c *bdp.Context, r *bdp.Roll) {
				if c.Declared && r.Main {
					r.Dice = dice.D(8)
					r.Weapon = r.Weapon.With("magic", "ignores armor")
				}
			},
		},
		tunnelVision(first, "fight"),
		tunnelVision(second, "day"),
	}
}

func attacks(c *bdp.Context) []bdp.Intention { return c.Attacks(0) }

func tunnelVision(edition bdp.Edition, per ruleset.Period) bdp.Trait {
	const does = "attacks on that foe are Enhanced. That foe's on them are Impaired, and all others on them Enhanced."
	return bdp.Trait{
		Name: "Tunnel Vision", Edition: edition, Uses: 1, Daily: per == ruleset.PerDay, Offers: attacks,
		Help: "Once a " + string(per) + ", they fix on a foe. From then on their " + does,
		OnTurn: func(c *bdp.Context) {
			if c.Declared {
				c.Give(ruleset.Condition{Name: "Fixed on a foe", Other: c.Intention().Target}, c.Self)
			}
		},
		Condition: &bdp.Trait{
			Help:   "Their " + does,
			OnRoll: func(c *bdp.Context, r *bdp.Roll) { r.Enhanced = r.Enhanced || r.Target.ID == c.Borne.Other },
			OnAttacked: func(c *bdp.Context, r *bdp.Roll) {
				r.Impaired = r.Impaired || r.By.ID == c.Borne.Other
				r.Enhanced = r.Enhanced || r.By.ID != c.Borne.Other
			},
		},
	}
}
