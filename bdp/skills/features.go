package skills

import (
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// features returns those of version 2's monsters.
func features() []bdp.Trait {
	all := []bdp.Trait{
		{
			Name: "charge", Help: "Its attack is Enhanced in a turn in which it has come Close.",
			OnRoll: func(_ *bdp.Context, r *bdp.Roll) { r.Enhanced = r.Enhanced || r.Main && r.Approaching },
		},
		{
			Name: "constrict", Help: "After a hit, the target saves on STR or is caught. Each round they save again, or take d6 damage.",
			AfterHit: func(c *bdp.Context, h *bdp.Hit) {
				squeeze := ruleset.Effect{Name: "Caught", Kind: ruleset.Damages, Dice: dice.D(6)}
				e := giving("constrict", ruleset.Condition{Name: "Caught", Each: squeeze, UntilSave: ruleset.STR, SaveIsFirst: true, UntilFall: true})
				e.Save = ruleset.STR
				if h.Damage > 0 && h.Target.Status == ruleset.Up && !h.Target.Is("Caught") {
					c.Apply(e, h.Target)
				}
			},
		},
		{Name: "flying", Help: outOfReachHelp, OnAim: outOfReach},
		{
			Name: "horde", Help: "Its attacks are Impaired, and attacks on it Enhanced.",
			OnRoll:     func(_ *bdp.Context, r *bdp.Roll) { r.Impaired = true },
			OnAttacked: func(_ *bdp.Context, r *bdp.Roll) { r.Enhanced = true },
		},
		{Name: "invisible", Help: "Attacks on it are Impaired.", OnAttacked: func(_ *bdp.Context, r *bdp.Roll) { r.Impaired = true }},
		{Name: "mounted", Help: outOfReachHelp, OnAim: outOfReach},
		{Name: "pack tactics", Help: tacticsHelp, OnRoll: tactics},
		{Name: "squad tactics", Help: tacticsHelp, OnRoll: tactics},
		{
			Name: "terrifying", Uses: 1, Help: "When it comes, each foe saves on WIL, or their attacks are Impaired for the fight.",
			OnRound: func(c *bdp.Context) {
				if !c.Spend() {
					return
				}
				e := giving("terrifying", ruleset.Condition{Name: "Terrified", Impaired: true})
				e.Save = ruleset.WIL
				for foe := range c.Foes() {
					c.Apply(e, foe)
				}
			},
		},
		{
			Name: "wounding", Help: "A roll in the upper half of its die leaves a player character a light wound.",
			AfterHit: func(_ *bdp.Context, h *bdp.Hit) { h.Wounds = h.Wounds || inUpperHalf(h) && !h.Target.NPC },
		},
	}
	for i := range all {
		all[i].Edition = second
		all[i].Feature = true
	}
	return all
}

const outOfReachHelp = "A melee attack on it lapses unless the attacker passes a DEX save. A Parry or a Fight Back needs none."

func outOfReach(c *bdp.Context, a *bdp.Aim) {
	if a.Target == c.Self && a.Melee {
		a.Save = ruleset.DEX
	}
}

const tacticsHelp = "When several who have it attack one target together, a d12 joins the first one's dice."

func tactics(c *bdp.Context, r *bdp.Roll) {
	pack := slices.DeleteFunc(c.Attackers(), func(f *bdp.Fighter) bool { return !f.Is("pack tactics") && !f.Is("squad tactics") })
	if r.Main && len(pack) > 1 && pack[0] == c.Self {
		r.Dice = r.Dice.With(12)
	}
}
