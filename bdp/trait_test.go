package bdp_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/computer"
)

func TestSlashingAddsNothingAgainstAnyArmor(t *testing.T) {
	sabre := bdp.Weapon{Dice: dice.D(8), Handling: ruleset.Handling{Type: ruleset.Slashing}}
	for _, c := range []attack{
		{rules: bdp.Rules{Book: skills.Book()}, on: fighter(1, d6, traits("fancy footwork"))},
		{on: fighter(1, d6, func(f *bdp.Fighter) { f.ExtraArmor = 1 })},
	} {
		c.by = fighter(0, sabre)
		assert.Equal(t, 20-3, testkit.Scripted(t, []int{4}, c.run).Target.HP.Now)
	}
}

func TestACounterThatKillsHasItsSequels(t *testing.T) {
	frail := fighter(0, d6, hp(0), func(f *bdp.Fighter) { f.STR.Now = 1 })
	guard := fighter(1, tagged(d8, ruleset.Tags{Counter: 2}), hp(10), traits("bloodlust"))
	out := testkit.Must(attack{rules: bdp.Rules{Book: skills.Book()}, by: frail, on: guard}.run(dice.NewScript(1, 3, 3)))
	assert.Regexp(t, "(?s)A is dead.*Bloodlust", out.Account().String())
}

func TestATraitAttacksAgainAfterAKill(t *testing.T) {
	cleave := bdp.Trait{Name: "cleave", AfterHit: func(_ *bdp.Context, h *bdp.Hit) { h.Again = h.Killed }}
	frail := func(f *bdp.Fighter) { f.NPC, f.Fearless, f.HP.Now, f.STR.Now = true, true, 0, 1 }
	e := sides(bdp.Close, 1, fighter(0, d6, traits("cleave")), fighter(1, d6, frail), fighter(2, d6, frail))
	rules := bdp.Rules{Book: testkit.Must(bdp.NewBook(cleave))}
	out := testkit.Must(rules.Round(dice.NewSeeded(1), e, intentions{0: hit(1), 1: wait, 2: wait}, nil))
	assert.Equal(t, dice.First, out.Next.Result().Winner)
}

func bookOf(all ...bdp.Trait) bdp.Rules { return bdp.Rules{Book: testkit.Must(bdp.NewBook(all...))} }

func TestATraitRollsAndOneSaveFollows(t *testing.T) {
	rules := bookOf(bdp.Trait{Name: "burst", AfterRoll: func(c *bdp.Context, r *bdp.Roll) {
		for face := r.Value; face == r.Sides; r.Value += face {
			face = c.Roll(dice.D(r.Sides))
		}
	}})
	a := attack{rules: rules, by: fighter(0, d6, traits("burst")), on: fighter(1, d6, hp(10))}
	out := a.with(t, 6, 6, 2, 1)
	assert.Equal(t, [2]int{0, 8}, [2]int{out.Target.HP.Now, out.Target.STR.Now})
	assert.Contains(t, out.Account().String(), "rolls 14 (d6: 6; traits +8)")

	sixes := dice.FromIntN(func(n int) int { return n - 1 })
	assert.Equal(t, ruleset.Dead, testkit.Must(a.run(sixes)).Target.Status, "even such dice come to an end")
}

func TestATraitHasAnAllysSaveRolledAgainOnceADay(t *testing.T) {
	rules := bookOf(bdp.Trait{Name: "luck", Uses: 1, Daily: true, AfterSave: func(c *bdp.Context, s *bdp.Save) {
		s.Again = s.Who != c.Self && !s.Passed && c.Spend()
	}})
	e := sides(bdp.Close, 2, fighter(0, d6, traits("luck")), fighter(1, d6), fighter(2, d6, npc))
	dart := testkit.Special("Dart: action, DEX save, 2 damage").Effect
	trap := func(e bdp.Encounter, on int, faces ...int) bdp.Encounter {
		return told(t, faces, func(r dice.Roller) (bdp.RoundOutcome, error) { return rules.Affect(r, e, dart, on) }).Next
	}
	assert.Equal(t, 18, trap(e, 0, 20).Combatants[0].Fighter.HP.Now)
	assert.Equal(t, 18, trap(e, 2, 20).Combatants[2].Fighter.HP.Now)
	spent := trap(e, 1, 20, 1)
	assert.Equal(t, 20, spent.Combatants[1].Fighter.HP.Now)
	for care, faces := range map[ruleset.Care][]int{ruleset.ShortRest: {20}, ruleset.NightRest: {20, 20}} {
		e.Combatants[0].Fighter.Character = testkit.Rested(spent.Combatants[0].Fighter.Character, care)
		assert.Equal(t, 18, trap(e, 1, faces...).Combatants[1].Fighter.HP.Now)
	}
}

func TestATraitSeesTheFightAndChangesABlowOrASave(t *testing.T) {
	rules := bookOf(
		bdp.Trait{Name: "pack", OnRoll: func(c *bdp.Context, r *bdp.Roll) {
			for ally := range c.Allies() {
				if c.Between(ally, r.Target) == bdp.Close {
					r.Damage++
				}
			}
		}},
		bdp.Trait{Name: "cornered", OnAttacked: func(c *bdp.Context, r *bdp.Roll) { r.Impaired = len(slices.Collect(c.Foes())) > 1 }},
		bdp.Trait{Name: "grit", OnBlow: func(c *bdp.Context, in *bdp.Incoming) {
			if c.Self.HP.Now == 0 && c.Tire() {
				in.Damage--
				c.Say("It only grazes.")
			}
		}, OnSave: func(_ *bdp.Context, s *bdp.Save) { s.Pass = s.For == bdp.CriticalSave }},
	)
	e := sides(bdp.Close, 2, fighter(0, d8, traits("pack")), fighter(1, d6), fighter(2, d6, hp(0), traits("cornered", "grit")))
	out := told(t, []int{3}, func(r dice.Roller) (bdp.RoundOutcome, error) {
		return rules.Round(r, e, intentions{0: hit(2), 1: wait, 2: wait}, nil)
	})
	victim := out.Next.Combatants[2].Fighter
	assert.Equal(t, []any{9, 1, ruleset.Up}, []any{victim.STR.Now, victim.Fatigue, victim.Status})
	assert.Regexp(t, "(?s)d4: 3.*with no roll.*It only grazes", out.Account().String())
}

func TestATraitAddsAnOfferWhichTheComputerTakes(t *testing.T) {
	rules := bookOf(bdp.Trait{
		Name: "smite", Help: "Once, 20 more damage.", Uses: 1,
		Offers: func(c *bdp.Context) (all []bdp.Intention) {
			for foe := range c.Foes() {
				all = append(all, hit(foe.ID))
			}
			return all
		},
		OnRoll: func(c *bdp.Context, r *bdp.Roll) {
			if c.Declared {
				r.Damage += 20
			}
		},
	})
	game, e := bdp.EncounterGame{Rules: rules}, sides(bdp.Close, 1, fighter(0, d6, traits("smite")), fighter(1, d8, npc))
	smite := hit(1)
	smite.Trait = "smite"
	assert.Contains(t, game.Choices(e, 0), smite)
	assert.Equal(t, smite, testkit.Must(testkit.Must(computer.New(t.Context(), game, e)).Choices(e))[0])

	next := told(t, []int{1, 1, 1}, func(r dice.Roller) (bdp.RoundOutcome, error) {
		return rules.Round(r, e, intentions{0: smite, 1: wait}, nil)
	}).Next
	assert.Equal(t, 11, next.Combatants[1].Fighter.STR.Now)
	assert.ErrorIs(t, game.Check(next, 0, smite), ruleset.ErrChoice)
}

func TestTheGamesConditionsAreCuredLikeAnyOther(t *testing.T) {
	for _, c := range []bdp.Condition{bdp.Bleeding, bdp.Shocked, bdp.Reeling, bdp.Tripped} {
		e := sides(bdp.Close, 1, fighter(0, d6).With(c).With(c), fighter(1, d6))
		cure := testkit.Special("Salve: action, cures " + string(c)).Effect
		assert.Equal(t, fighter(0, d6), testkit.Must(bdp.Rules{}.Affect(dice.NewScript(), e, cure, 0)).Next.Combatants[0].Fighter)
	}
}

func TestAStoredFighterKeepsTheirConditionsAndWeapons(t *testing.T) {
	const stored = `{"id":1,"name":"B","hp":20,"str":12,"dex":12,"wil":12,"bleeding":2,"shocked":true,"tripped":true,
		"weapon":{"name":"","die":6},"second":{"name":"","die":8,"type":"slashing"}}`
	var f bdp.Fighter
	require.NoError(t, json.Unmarshal([]byte(stored), &f))
	out := round(t, sides(bdp.Close, 1, fighter(0, d6), f), intentions{0: wait, 1: hit(0)}, 1, 2)
	assert.Equal(t, "B bleeds, B bleeds, B shocked", outline(out.Incidents))
	assert.True(t, out.Next.Combatants[1].Fighter.Has(bdp.Tripped))
	assert.Equal(t, [4]int{2: 8}, losses(attack{by: f.Hold(f.Weapon, f.Grips()[0].Second), on: fighter(2, d6)}.with(t, 1, 7)))

	var s bdp.State
	require.NoError(t, json.Unmarshal([]byte(`{"attacked":"first","state":{"fighters":[`+stored+`,`+strings.Replace(stored, `"id":1`, `"id":2`, 1)+`]}}`), &s))
	assert.Equal(t, f, s.Fighters[0])
}
