package skills

import (
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// actions returns the skills that take a turn.
func actions() []bdp.Trait {
	return []bdp.Trait{
		{
			Name: "Commander", Uses: 1, Help: "Once a fight, another ally's next attack is Enhanced, or they regain d6 HP.",
			Offers: func(c *bdp.Context) (all []bdp.Intention) {
				for ally := range c.Allies() {
					all = append(all, use(ruleset.Effect{Name: "Commander (attack)", Kind: ruleset.Enhances}, ally))
					all = append(all, healing("Commander", ruleset.HP, ally)...)
				}
				return all
			},
		},
		{
			Name: "Lay On Hands", Uses: 1, Daily: true, Help: "Once a day, an ally regains d6 STR, or loses a condition that is not their nature.",
			Offers: func(c *bdp.Context) (all []bdp.Intention) {
				for ally := range c.Party() {
					all = append(all, healing("Lay On Hands", ruleset.STR, ally)...)
					for _, name := range curable(ally) {
						all = append(all, use(ruleset.Effect{Name: "Lay On Hands (" + name + ")", Kind: ruleset.Cures, Cured: name}, ally))
					}
				}
				return all
			},
		},
		{
			Name: "Protect", Help: "For their whole turn, this round's melee attacks on their allies are aimed at them instead.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				for range c.Allies() {
					return []bdp.Intention{{Action: bdp.Wait}}
				}
				return nil
			},
			OnAim: func(c *bdp.Context, a *bdp.Aim) {
				able := !c.Self.Idle() && !c.Self.Has(bdp.Shocked)
				if c.Declared && a.Melee && a.By != c.Self && able {
					a.Target = c.Self
				}
			},
		},
		{
			Name: "Provocateur", Help: "A foe who fails a WIL save attacks nobody else while they are up.",
			Offers: func(c *bdp.Context) (all []bdp.Intention) {
				e := giving("Provocateur", c.Ruled(ruleset.Condition{Name: "Provoked", UntilFall: true}))
				e.Save = ruleset.WIL
				for foe := range c.Foes() {
					all = append(all, use(e, foe))
				}
				return all
			},
			Condition: &bdp.Trait{
				Help: "They attack only whoever provoked them.",
				OnAim: func(c *bdp.Context, a *bdp.Aim) {
					for foe := range c.Foes() {
						a.Barred = a.Barred || a.By == c.Self && foe.ID == c.Borne.Other && a.Target != foe
					}
				},
			},
		},
		{
			Name: "Rousing Words", Edition: first, Uses: 1, Condition: &roused,
			Help: "Once a fight, another ally's next attack rolls its dice twice over, and keeps the highest.",
			Offers: func(c *bdp.Context) (all []bdp.Intention) {
				for ally := range c.Allies() {
					all = append(all, use(rousing(c), ally))
				}
				return all
			},
		},
		{
			Name: "Rousing Words", Edition: second, Uses: 1, Daily: true, Condition: &roused,
			Help: "Once a day, the next attack of each other ally rolls its dice twice over, and keeps the highest.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				return anyOf(use(rousing(c), slices.Collect(c.Allies())...))
			},
		},
		{
			Name: "Words of Grace", Help: "Another ally regains d6 of an ability, and they are deprived until rested.",
			Offers: func(c *bdp.Context) (all []bdp.Intention) {
				for ally := range c.Party() {
					for ability := ruleset.STR; ability <= ruleset.WIL && ally != c.Self && !deprived(c.Self); ability++ {
						all = append(all, healing("Words of Grace", ability, ally)...)
					}
				}
				return all
			},
			OnTurn: func(c *bdp.Context) {
				if c.Declared {
					c.Give(ruleset.Condition{Deprived: true, UntilRested: true}, c.Self)
				}
			},
		},
	}
}

var roused = bdp.Trait{
	Help: "Their next attack rolls its dice twice over, and keeps the highest.",
	OnRoll: func(c *bdp.Context, r *bdp.Roll) {
		r.Twice = true
		c.SetCount(c.Self, 0)
	},
}

func rousing(c *bdp.Context) ruleset.Effect {
	return giving("Rousing Words", c.Ruled(ruleset.Condition{Name: "Roused"}))
}

// use returns the intention to use an effect on some fighters.
func use(e ruleset.Effect, on ...*bdp.Fighter) bdp.Intention {
	in := naming(on...)
	in.Action = bdp.Use
	in.Effect = e
	return in
}

func naming(fighters ...*bdp.Fighter) bdp.Intention {
	ids := make([]int, len(fighters))
	for i, f := range fighters {
		ids[i] = f.ID
	}
	return bdp.Intention{Targets: ruleset.ListOf(ids...)}
}

// anyOf offers an intention, unless it names nobody.
func anyOf(in bdp.Intention) []bdp.Intention {
	if in.Targets.IsZero() {
		return nil
	}
	return []bdp.Intention{in}
}

// healing offers d6 of a score to an ally who has lost some.
func healing(skill string, score ruleset.Stat, ally *bdp.Fighter) []bdp.Intention {
	if lost(ally, score) == 0 {
		return nil
	}
	return anyOf(use(ruleset.Effect{Name: skill + " (" + score.String() + ")", Kind: ruleset.Heals, Stat: score, Dice: dice.D(6)}, ally))
}

func lost(f *bdp.Fighter, score ruleset.Stat) int { return f.Score(score).Max - f.Score(score).Now }

// curable names a fighter's conditions, but for their nature, the count of their uses and the state of their weapon.
func curable(f *bdp.Fighter) (names []string) {
	for d := range f.Conditions.All() {
		ofWeapon := slices.Contains([]bdp.Condition{bdp.Disarmed, bdp.Unloaded, bdp.Drawn}, bdp.Condition(d.Rule))
		if !d.Nature && !ofWeapon && f.Spent(d.Name) == 0 && !slices.Contains(names, d.Name) {
			names = append(names, d.Name)
		}
	}
	return names
}

func deprived(f *bdp.Fighter) bool {
	return f.Deprived || slices.ContainsFunc(slices.Collect(f.Conditions.All()), func(d ruleset.Condition) bool { return d.Deprived })
}
