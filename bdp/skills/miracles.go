package skills

import (
	"slices"
	"strings"

	"example.com/riposte/bdp"
	"example.com/riposte/ruleset"
)

// miracles returns those that act in a fight.
func miracles() []bdp.Trait {
	return []bdp.Trait{
		{
			Name: "Bless", Offers: onAllies,
			Help: "Until a night's rest, those named share the sum of the dice as points, which raise Critical Damage saves as far as 19.",
			Miracle: func(c *bdp.Context, i bdp.Invocation) {
				give(c, ruleset.Condition{Count: i.Sum, UntilRested: true}, i.Targets, len(i.Targets))
			},
			Condition: &bdp.Trait{
				Help: "Shared points raise their Critical Damage saves as far as 19.",
				OnSave: func(c *bdp.Context, s *bdp.Save) {
					points := min(c.Borne.Count, 19-s.Score)
					if !isOwn(c, s, bdp.CriticalSave) || points <= 0 {
						return
					}
					s.Score += points
					for ally := range c.Party() {
						c.SetCount(ally, c.Borne.Count-points)
					}
				},
			},
		},
		{
			Name: "Rebuke", Hostile: true,
			Help: "As many enemies of the faith as the dice come to save on WIL, or flee. The Difficulty is the number of dice.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				inReach := slices.DeleteFunc(slices.Collect(c.Foes()), func(foe *bdp.Fighter) bool { return c.Between(c.Self, foe) > bdp.Far })
				return anyOf(naming(enemiesOfTheFaith(c.Self, inReach)...))
			},
			Miracle: func(c *bdp.Context, i bdp.Invocation) {
				e := ruleset.Effect{Name: "Rebuke", Kind: ruleset.Fells, Status: ruleset.Fled, Save: ruleset.WIL, Difficulty: i.Dice, Words: "magic"}
				for _, foe := range upTo(i.Sum, enemiesOfTheFaith(c.Self, i.Targets)) {
					c.Apply(e, foe)
				}
			},
		},
		{
			Name: "Empower", Offers: onAllies,
			Help:      "For the fight, as many allies as the dice come to add the number of dice to their damage rolls.",
			Miracle:   func(c *bdp.Context, i bdp.Invocation) { give(c, ruleset.Condition{Bonus: i.Dice}, i.Targets, i.Sum) },
			Condition: &bdp.Trait{Help: bonusHelp, AfterRoll: addBonus},
		},
		{
			Name: "Replenish", Help: "For each die, an ally regains HP equal to the sum of the dice.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				hurt := slices.DeleteFunc(standing(c), func(f *bdp.Fighter) bool { return lost(f, ruleset.HP) == 0 })
				slices.SortStableFunc(hurt, func(a, b *bdp.Fighter) int { return lost(b, ruleset.HP) - lost(a, ruleset.HP) })
				return anyOf(naming(hurt...))
			},
			Miracle: func(c *bdp.Context, i bdp.Invocation) {
				for _, ally := range upTo(i.Dice, i.Targets) {
					c.Apply(ruleset.Effect{Name: "Replenish", Kind: ruleset.Heals, Stat: ruleset.HP, Modifier: i.Sum, Words: "magic"}, ally)
				}
			},
		},
		{
			Name: "Smite", Help: "For each die, one of their next damage rolls gains the sum of the dice.",
			Offers:  func(c *bdp.Context) []bdp.Intention { return anyOf(naming(c.Self)) },
			Miracle: func(c *bdp.Context, i bdp.Invocation) { c.Give(ruleset.Condition{Count: i.Dice, Bonus: i.Sum}, c.Self) },
			Condition: &bdp.Trait{
				Help: bonusHelp,
				AfterRoll: func(c *bdp.Context, r *bdp.Roll) {
					addBonus(c, r)
					c.SetCount(c.Self, c.Borne.Count-1)
				},
			},
		},
		{
			Name: "Divine Protection", Edition: second,
			Help: "For each die, an ally has Armor 3 against as many attacks as there are dice.",
			Offers: func(c *bdp.Context) []bdp.Intention {
				allies := standing(c)
				slices.SortStableFunc(allies, func(a, b *bdp.Fighter) int { return a.Worn() - b.Worn() })
				return anyOf(naming(allies...))
			},
			Miracle: func(c *bdp.Context, i bdp.Invocation) { give(c, ruleset.Condition{Count: i.Dice}, i.Targets, i.Dice) },
			Condition: &bdp.Trait{
				Help: "Armor 3 against the next attacks.",
				OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
					if in.By != nil {
						in.Armor = ruleset.MaxWorn
						c.SetCount(c.Self, c.Borne.Count-1)
					}
				},
			},
		},
		{
			Name: "Surge of Resilience", Edition: second,
			Help: "For the fight, an ally saves in one ability on its score plus the sum of the dice, up to its maximum.",
			Offers: func(c *bdp.Context) (all []bdp.Intention) {
				for _, ally := range standing(c) {
					in := naming(ally)
					for in.Spell.Ability = ruleset.STR; in.Spell.Ability <= ruleset.WIL; in.Spell.Ability++ {
						if lost(ally, in.Spell.Ability) > 0 {
							all = append(all, in)
						}
					}
				}
				return all
			},
			Miracle: func(c *bdp.Context, i bdp.Invocation) {
				give(c, ruleset.Condition{Name: "Surge of " + max(i.Ability, ruleset.STR).String(), Bonus: i.Sum}, i.Targets, 1)
			},
			Condition: &bdp.Trait{
				Help: "Saves in that ability gain the bonus, up to its maximum.",
				OnSave: func(c *bdp.Context, s *bdp.Save) {
					if s.Who == c.Self && strings.HasSuffix(c.Borne.Name, s.Ability.String()) {
						s.Score = raised(s.Score, c.Borne.Bonus, c.Self.Score(s.Ability).Max)
					}
				},
			},
		},
	}
}

// standing returns the caster and their allies who are Up.
func standing(c *bdp.Context) []*bdp.Fighter {
	return slices.AppendSeq([]*bdp.Fighter{c.Self}, c.Allies())
}

func onAllies(c *bdp.Context) []bdp.Intention { return anyOf(naming(standing(c)...)) }

func upTo(n int, all []*bdp.Fighter) []*bdp.Fighter { return all[:min(n, len(all))] }

func give(c *bdp.Context, d ruleset.Condition, named []*bdp.Fighter, most int) {
	for _, ally := range upTo(most, named) {
		c.Give(d, ally)
	}
}

// raised returns a number with a bonus, as far as a limit.
func raised(n, bonus, limit int) int { return max(n, min(n+bonus, limit)) }

const bonusHelp = "The bonus is added to a damage roll, up to the highest face of its die."

func addBonus(c *bdp.Context, r *bdp.Roll) { r.Value = raised(r.Value, c.Borne.Bonus, r.Sides) }

// enemiesOfTheFaith returns those of some foes who are a word of a caster's Devotion.
func enemiesOfTheFaith(caster *bdp.Fighter, foes []*bdp.Fighter) []*bdp.Fighter {
	var words []string
	for _, skill := range slices.AppendSeq(slices.Collect(caster.Skills.All()), caster.Traits.All()) {
		name, _, chosen := ruleset.SplitSkill(skill)
		if strings.EqualFold(name, "Devotion") {
			words = append(words, strings.Split(chosen, ",")...)
		}
	}
	return slices.DeleteFunc(foes, func(foe *bdp.Fighter) bool { return !slices.ContainsFunc(words, foe.Is) })
}
