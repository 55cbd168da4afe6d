package skills

import (
	"fmt"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// passive returns the skills that work by themselves.
func passive() []bdp.Trait {
	return []bdp.Trait{
		least("Adept", 2),
		{
			Name: "Alert", Edition: first, Help: "Advantage on the DEX save to strike first.",
			OnSave: func(c *bdp.Context, s *bdp.Save) { s.Advantage = s.Advantage || isOwn(c, s, bdp.OrderSave) },
		},
		{
			Name: "Alert", Edition: second, Uses: 1, Watchful: true,
			Help:   "Passes the DEX save to strike first in their first round. A roll that surprises their side is rolled again.",
			OnSave: func(c *bdp.Context, s *bdp.Save) { s.Pass = s.Pass || isOwn(c, s, bdp.OrderSave) && c.Unspent() },
			OnTurn: func(c *bdp.Context) { c.Spend() },
		},
		{
			Name: "Bloodlust", Help: "Regains d3 HP on killing or Critically Damaging an enemy.",
			AfterHit: func(c *bdp.Context, h *bdp.Hit) {
				if fells(h) {
					c.Apply(ruleset.Effect{Name: "Bloodlust", Kind: ruleset.Heals, Stat: ruleset.HP, Dice: dice.D(3)}, c.Self)
				}
			},
		},
		{
			Name: "Brawler", Help: "Unarmed attacks are d6.",
			OnRoll: func(_ *bdp.Context, r *bdp.Roll) {
				if r.Weapon.Dice.Len() == 0 && r.Dice == dice.D(4) {
					r.Dice = dice.D(6)
				}
			},
		},
		{
			Name: "Brutal Blows", Help: "After an attack that does 10 damage or more, the target's attacks are Impaired for a round.",
			AfterHit: func(c *bdp.Context, h *bdp.Hit) {
				if h.Damage >= 10 {
					c.Apply(giving("Brutal Blows", ruleset.Condition{Name: "Battered", Impaired: true, Rounds: 1}), h.Target)
				}
			},
		},
		{
			Name: "Crippling Shot",
			Help: "After a ranged roll in the upper half of its die, the target's next attack is Impaired, and they cannot move in their next turn.",
			AfterHit: func(c *bdp.Context, h *bdp.Hit) {
				e := giving("Crippling Shot", ruleset.Condition{Name: string(bdp.Pinned), Rule: string(bdp.Pinned), Rounds: 1})
				e.Kind = ruleset.Impairs
				if h.Weapon.Ranged && inUpperHalf(h) {
					c.Apply(e, h.Target)
				}
			},
		},
		{
			Name: "Defensive Posture", Help: "1 more Armor with a Fast or Balanced melee weapon, and the other hand empty.",
			OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
				g := c.Self.Grips()[0]
				w := g.Weapon
				nimble := w.Dice.Len() == 1 && !w.Ranged && w.Pace() != ruleset.Slow && !c.Self.Has(bdp.Disarmed)
				handFree := !g.Shield && g.Second == bdp.Weapon{} && !w.Is("bulky")
				if nimble && handFree {
					in.Armor++
				}
			},
		},
		{Name: "Devotion", Help: "A Faith Die for each time that it is taken, up to 4. Its word names the enemies of the faith."},
		{Name: "Distraction Master", Edition: first, Help: "In a ruckus, attacks on them are Impaired.", OnAttacked: inRuckus},
		{
			Name: "Elemental", Edition: first, Help: "Armor 3 against an attack or an effect with its word, as in Elemental (fire).",
			OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
				if hasWord(in, c.Word) {
					in.Armor = ruleset.MaxWorn
				}
			},
		},
		{
			Name: "Elemental", Edition: second, Help: "Armor 3 against magic with its word, as in Elemental (fire).",
			OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
				if hasWord(in, c.Word) && hasWord(in, "magic") {
					in.Armor = ruleset.MaxWorn
				}
			},
		},
		least("Expert", 4),
		{
			Name: "Fancy Footwork", Help: "1 Armor while wearing none.",
			OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
				if c.Self.Worn() == 0 {
					in.Armor++
				}
			},
		},
		{Name: "Firm Grip", Help: "Cannot be disarmed.", Immune: bdp.Disarmed},
		{Name: "Gifted", Help: "A Magic Die for each time that it is taken, up to 4."},
		{
			Name: "Hard to Kill", Edition: first, Uses: 1, Daily: true, Help: "Advantage on the day's first Critical Damage save.",
			OnSave: func(c *bdp.Context, s *bdp.Save) {
				if isOwn(c, s, bdp.CriticalSave) && c.Spend() {
					s.Advantage = true
				}
			},
		},
		{
			Name: "Hard to Kill", Edition: second, Uses: 1, Daily: true, Help: "The day's first failed Critical Damage save is rolled again.",
			AfterSave: func(c *bdp.Context, s *bdp.Save) { s.Again = isOwn(c, s, bdp.CriticalSave) && !s.Passed && c.Spend() },
		},
		{
			Name: "Inspiring", Help: "While they are up, their side passes its morale saves.",
			OnSave: func(_ *bdp.Context, s *bdp.Save) { s.Pass = s.Pass || s.For == bdp.MoraleSave },
		},
		{
			Name: "Know Your Enemy", Edition: first,
			Help: "1 more damage on a kind of foe, as in Know Your Enemy (goblin). With (goblin, group), one more weapon die; with (Grub, individual), Enhanced.",
			OnRoll: func(c *bdp.Context, r *bdp.Roll) {
				word, breadth, _ := strings.Cut(c.Word, ",")
				switch breadth = strings.TrimSpace(breadth); {
				case !r.Target.Is(word):
				case strings.EqualFold(breadth, "group"):
					r.Dice = r.Dice.With(r.Dice.Largest())
				case strings.EqualFold(breadth, "individual"):
					r.Enhanced = true
				default:
					r.Damage++
				}
			},
		},
		{
			Name: "Marksman", Edition: first, Help: "1 more damage with a ranged weapon.",
			OnRoll: func(_ *bdp.Context, r *bdp.Roll) {
				if r.Weapon.Ranged {
					r.Damage++
				}
			},
		},
		{
			Name: "Merciless", Help: "Their Critical Damage calls for a morale save on the victim's side.",
			AfterHit: func(_ *bdp.Context, h *bdp.Hit) { h.Morale = h.Morale || h.Critical },
		},
		{
			Name: "Momentum Master", Help: "After killing or Critically Damaging an enemy, one more attack.",
			AfterHit: func(_ *bdp.Context, h *bdp.Hit) { h.Again = h.Again || fells(h) },
		},
		{
			Name: "Mounted Warrior", Edition: first, Help: "While mounted, their attacks are Enhanced.",
			OnRoll: func(c *bdp.Context, r *bdp.Roll) { r.Enhanced = r.Enhanced || c.Self.Is("mounted") },
		},
		{
			Name: "Mounted Warrior", Edition: second, Help: "While mounted, their attacks on those who are not are Enhanced.",
			OnRoll: func(c *bdp.Context, r *bdp.Roll) {
				r.Enhanced = r.Enhanced || c.Self.Is("mounted") && !r.Target.Is("mounted")
			},
		},
		{Name: "Opportunist", Edition: second, Help: "In a ruckus, attacks on them are Impaired.", OnAttacked: inRuckus},
		{
			Name: "Quick Draw", Help: "With its weapon in hand, as in Quick Draw (rapier), passes the DEX save to strike first.",
			OnSave: func(c *bdp.Context, s *bdp.Save) {
				w := &c.Self.Weapon
				holdsIt := c.Word != "" && (w.Is(c.Word) || strings.EqualFold(w.Name, c.Word)) && !c.Self.Has(bdp.Disarmed)
				s.Pass = s.Pass || isOwn(c, s, bdp.OrderSave) && holdsIt
			},
		},
		{Name: "Scrap Fighter", Edition: first, Help: "Can let a slot of gear be destroyed to ignore a blow.", Scraps: true},
		least("Seasoned", 3),
		{
			Name: "Showfighter", Help: "Before an audience, 1 more Armor, and STR saves are on 18.",
			OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
				if c.Self.Is("audience") {
					in.Armor++
				}
			},
			OnSave: func(c *bdp.Context, s *bdp.Save) {
				if s.Who == c.Self && s.Ability == ruleset.STR && c.Self.Is("audience") {
					s.Score = max(s.Score, 18)
				}
			},
		},
		{Name: "Snake's Parry", Edition: second, Help: "When they Parry, equal rolls are a win.", WinsTies: true},
		{
			Name: "Trooper", Help: "1 more damage in melee, if another of their side is Close to the target.",
			OnRoll: func(c *bdp.Context, r *bdp.Roll) {
				for ally := range c.Allies() {
					if !r.Weapon.Ranged && ally != r.Target && c.Between(ally, r.Target) == bdp.Close {
						r.Damage++
						return
					}
				}
			},
		},
		{
			Name: "Wind's Wrath", Edition: second, Help: "After a Dodge, their next turn's attack is Enhanced if it is on one of those attackers.",
			OnAttacked: func(c *bdp.Context, r *bdp.Roll) {
				if r.Reaction == bdp.Dodge {
					c.Give(ruleset.Condition{Other: r.By.ID, Rounds: 1}, c.Self)
				}
			},
			Condition: &bdp.Trait{
				Help:   "An attack on one whom they have Dodged is Enhanced.",
				OnRoll: func(c *bdp.Context, r *bdp.Roll) { r.Enhanced = r.Enhanced || r.Main && r.Target.ID == c.Borne.Other },
			},
		},
	}
}

// least returns a skill by which a damage roll is at least so high.
func least(name string, roll int) bdp.Trait {
	return bdp.Trait{
		Name: name, Edition: second,
		Help: fmt.Sprintf("A damage roll is at least %d on a kind of foe, as in %s (goblin), or with no word on any.", roll, name),
		AfterRoll: func(c *bdp.Context, r *bdp.Roll) {
			if c.Word == "" || r.Target.Is(c.Word) {
				r.Value = max(r.Value, roll)
			}
		},
	}
}

func isOwn(c *bdp.Context, s *bdp.Save, purpose bdp.Purpose) bool {
	return s.Who == c.Self && s.For == purpose
}

func fells(h *bdp.Hit) bool { return h.Foe && (h.Killed || h.Critical) }

func inUpperHalf(h *bdp.Hit) bool { return 2*h.Roll > h.Sides }

func inRuckus(c *bdp.Context, r *bdp.Roll) { r.Impaired = r.Impaired || c.Self.Is("ruckus") }

func hasWord(in *bdp.Incoming, word string) bool {
	return word != "" && (in.Effect.Is(word) || in.By != nil && in.Weapon.Is(word))
}

// giving returns an effect that only gives a condition.
func giving(name string, d ruleset.Condition) ruleset.Effect {
	return ruleset.Effect{Name: name, Gives: ruleset.ListOf(d)}
}
