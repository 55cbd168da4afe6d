package bdp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func read(text string, isNPC bool) bdp.Fighter {
	f, _, err := bdp.Rules{}.FromBlock(testkit.Must(statblock.Parse(text)), statblock.Options{NPC: isNPC})
	return testkit.Must(f, err)
}

func use(e ruleset.Effect, on ...int) bdp.Intention {
	return bdp.Intention{Action: bdp.Use, Effect: e, Targets: ruleset.ListOf(on...)}
}

func detachment(f *bdp.Fighter) { f.Detachment = true }

func traits(names ...string) change {
	return func(f *bdp.Fighter) { f.Traits = ruleset.ListOf(names...) }
}

var (
	bolt     = ruleset.Effect{Name: "bolt", Kind: ruleset.Damages, Modifier: 40}
	blessing = ruleset.Effect{Name: "blessing", Kind: ruleset.Enhances}
)

func TestAnEffectComesAtItsPlaceInTheOrder(t *testing.T) {
	e := sides(bdp.Close, 2, fighter(0, d6), fighter(1, d6), fighter(2, d6, npc), fighter(3, d6, npc))
	out := round(t, e, intentions{0: hit(3), 1: use(blessing, 0), 2: wait, 3: wait}, 1, 2)
	assert.Equal(t, "blessing, on D", outline(out.Incidents))
	assert.Equal(t, dice.D(6, 12), out.Incidents[1].Attack.Blow.Roll.Dice)
	assert.False(t, out.Next.Combatants[0].Fighter.NextEnhanced)

	in := intentions{0: hit(2), 1: use(bolt, 2), 2: wait, 3: wait}
	assert.Equal(t, "bolt, A target_down, D morale", outline(round(t, e, in, 1).Incidents))
	slow := in[1]
	slow.Full = true
	in[1] = slow
	out = round(t, e, in, 1, 1)
	assert.Equal(t, "on C, bolt, D morale", outline(out.Incidents))
	assert.Len(t, out.Hits(), 2)
	e.Combatants[1].Fighter = e.Combatants[1].Fighter.With(bdp.Shocked)
	assert.Equal(t, "on C, B shocked", outline(round(t, e, in, 1).Incidents))
}

func TestAnEffectHasTheGamesOwnCriticalDamage(t *testing.T) {
	e := sides(bdp.Far, 1, fighter(0, d6, hp(0), shield), fighter(1, d6, npc))
	dart := ruleset.Effect{Name: "dart", Kind: ruleset.Damages, Modifier: 3}
	out := told(t, []int{20, 6, 2}, func(r dice.Roller) (bdp.RoundOutcome, error) { return bdp.Rules{}.Affect(r, e, dart, 0) })
	assert.Equal(t, "effect effect_damage lose_str save_failed rallied", testkit.Kinds(out.Account()))

	offer := func(gear bdp.Gear) (bdp.RoundOutcome, error) {
		return bdp.Rules{}.Round(dice.NewScript(), e, intentions{0: wait, 1: use(bolt, 0)}, func(target bdp.Fighter, strikes []bdp.Strike) (bdp.Response, error) {
			assert.False(t, bdp.Rules{}.Reactions(target, strikes...)[1].Legal, "nobody reacts to an effect")
			return bdp.Response{Reaction: none, Sacrifice: gear}, nil
		})
	}
	saved := testkit.Must(offer(bdp.ShieldGear)).Next.Combatants[0].Fighter
	assert.Equal(t, fighter(0, d6, hp(0)), saved)
	assert.ErrorIs(t, testkit.Err(offer(bdp.WeaponGear)), ruleset.ErrChoice, "it is a special blow")
}

func TestWhatFollowsCriticalDamage(t *testing.T) {
	ghoul := fighter(0, d6)
	ghoul.Specials = ruleset.ListOf(ruleset.Special{When: ruleset.OnCritical, Effect: ruleset.Effect{Name: "paralysis", Kind: ruleset.Drains, Stat: ruleset.DEX, Modifier: 999}})
	assert.Equal(t, ruleset.Paralysed, attack{by: ghoul, on: fighter(1, d6, hp(0))}.with(t, 1, 20, 6, 1).Target.Status)
	assert.Zero(t, attack{by: ghoul, on: fighter(1, d6, hp(0))}.with(t, 1, 20, 3).Target.DEX.Now, "even one who is Out")
	assert.Equal(t, 12, attack{by: ghoul, on: fighter(1, d6, hp(0))}.with(t, 1, 20, 1).Target.DEX.Now, "but not the dead")
}

func TestBlast(t *testing.T) {
	breath := bdp.Weapon{Dice: dice.D(8), Blast: true, Handling: ruleset.Handling{Improvised: true, Tags: ruleset.Tags{Sweep: 1}}}
	e := sides(bdp.Close, 2, fighter(0, rapier), fighter(1, d6), fighter(2, breath, npc), fighter(3, d6, npc))
	e.Combatants[0].Always, e.Combatants[1].Always = parry, block
	blast := bdp.Intention{Action: bdp.Attack, Target: 0, Targets: ruleset.ListOf(0, 1)}
	in := intentions{0: wait, 1: wait, 2: blast, 3: hit(1)}
	out := round(t, e, in, 1, 2, 3)
	assert.Equal(t, "on A, on B", outline(out.Incidents), "no Sweep")
	assert.Equal(t, [2]int{19, 17}, [2]int{out.Next.Combatants[0].Fighter.HP.Now, out.Next.Combatants[1].Fighter.HP.Now}, "no Parry or Counter; it joins the other attack")
	assert.Zero(t, out.Next.Combatants[2].Fighter.Weapon, "it breaks only after the last roll")

	refused := func(e bdp.Encounter) error { return testkit.Err(bdp.Rules{}.Round(dice.NewScript(), e, in, nil)) }
	assert.ErrorIs(t, refused(testkit.Must(e.Place(1, 2, bdp.Near))), bdp.ErrRange)
	in[3] = blast
	assert.ErrorIs(t, refused(e), ruleset.ErrChoice)
	blast.Targets = ruleset.ListOf(0, 0)
	in[2] = blast
	assert.ErrorIs(t, refused(e), ruleset.ErrDuplicate)
}

func TestDetachments(t *testing.T) {
	band := fighter(1, d8, detachment, hp(0))
	assert.Equal(t, dice.D(8, 12), attack{by: band}.with(t, 1, 1).Exchange.Blow.Roll.Dice)
	routed := attack{on: band, rules: bdp.Rules{HitLocations: true}}.with(t, 4, 20)
	assert.Equal(t, dice.D(4), routed.Exchange.Blow.Roll.Dice)
	assert.Equal(t, ruleset.Fled, routed.Target.Status)
	assert.Equal(t, dice.D(8), attack{by: band, on: band}.with(t, 1, 1).Exchange.Blow.Roll.Dice)
	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Gambit(dice.NewScript(), fighter(0, d6), band, bdp.Gambit{Effect: bdp.Trip, Ability: ruleset.DEX})), ruleset.ErrChoice)
}

func TestPrintedQualities(t *testing.T) {
	with := func(w bdp.Weapon, reaction bdp.Reaction, faces ...int) [4]int {
		return losses(attack{by: fighter(0, w), on: fighter(1, d6, armor(1)), reaction: reaction}.with(t, faces...))
	}
	assert.Equal(t, [4]int{0, 0, 3, 0}, with(bdp.Weapon{Dice: dice.D(6), IgnoresArmor: true}, none, 3))
	assert.Equal(t, [4]int{0, 0, 4, 0}, with(bdp.Weapon{Dice: dice.D(6), Modifier: 2}, none, 3))
	assert.Equal(t, [4]int{0, 0, 0, 0}, with(bdp.Weapon{Dice: dice.D(6), Modifier: -9}, none, 3))
	assert.Equal(t, [4]int{0, 0, 0, 2}, with(bdp.Weapon{Dice: dice.D(6), Modifier: 2}, parry, 3, 2))
	assert.Equal(t, 9, attack{by: fighter(0, bdp.Weapon{Dice: dice.D(6), Hurts: ruleset.DEX}), on: fighter(1, d6, hp(1))}.with(t, 4).Target.DEX.Now)
}

func TestSparesAndShields(t *testing.T) {
	bandit := read("4 HP, 1 Armor, shortsword (d6) or bow (d6), shield", true)
	assert.True(t, bandit.Shield)
	assert.Equal(t, 1, bandit.Armor)
	bandit.ID = 1
	e := sides(bdp.Far, 1, fighter(0, d6), bandit)
	shot := bdp.Intention{Action: bdp.Attack, Spare: 1}
	assert.Contains(t, bdp.EncounterGame{}.Choices(e, 1), shot)
	out := round(t, e, intentions{0: wait, 1: shot}, 3)
	drawn := out.Next.Combatants[1].Fighter
	assert.Equal(t, bdp.Bow.Tags, drawn.Weapon.Tags)
	assert.True(t, drawn.Weapon.Ranged)
	assert.Equal(t, bandit, testkit.Must(drawn.Draw(1)))
	assert.ErrorIs(t, testkit.Err(drawn.Draw(2)), ruleset.ErrChoice)
}

func TestWhoSavesForMorale(t *testing.T) {
	mindless := func(f *bdp.Fighter) { f.WIL = ruleset.Score{} }
	fearless := func(f *bdp.Fighter) { f.Fearless = true }
	e := sides(bdp.Close, 1, fighter(0, d6), fighter(1, d6, npc), fighter(2, d6, npc, mindless), fighter(3, d6, npc, fearless), fighter(4, d6, npc), fighter(5, d6, npc), fighter(6, d6, npc))
	fell := func(rules bdp.Rules, faces ...int) string {
		return outline(told(t, faces, func(r dice.Roller) (bdp.RoundOutcome, error) { return rules.Affect(r, e, bolt, 1) }).Incidents)
	}
	assert.Equal(t, "bolt, E morale, F morale, G morale", fell(bdp.Rules{}, 1, 1, 1))
	assert.Equal(t, "bolt", fell(bdp.Rules{NoMorale: true}))
	e.Combatants[4].Leader = true
	assert.Equal(t, "bolt, E morale, F follows, G follows", fell(bdp.Rules{}, 20))
	e.Combatants[5].Fighter.Status, e.Combatants[6].Fighter.Status = ruleset.Dead, ruleset.Fled
	assert.Equal(t, "bolt, E morale", fell(bdp.Rules{}, 1), "the fled count toward half their number")
	assert.Equal(t, "fearless", testkit.Kinds(testkit.Must(bdp.Morale(dice.NewScript(), e.Combatants[2].Fighter)).Account()))
}

func TestWithdrawingLeavesEveryEnemyAtClose(t *testing.T) {
	e := sides(bdp.Close, 1, fighter(0, d6), fighter(1, d6, npc), fighter(2, d6, npc))
	ranges := func(in bdp.Intention, faces ...int) [2]bdp.Range {
		next := round(t, e, intentions{0: in, 1: wait, 2: wait}, faces...).Next
		return [2]bdp.Range{next.Between(0, 1), next.Between(0, 2)}
	}
	assert.Equal(t, [2]bdp.Range{bdp.Far, bdp.Near}, ranges(bdp.Intention{Before: bdp.Withdraw, Action: bdp.Wait, After: bdp.Withdraw, Target: 1}))
	assert.Equal(t, [2]bdp.Range{bdp.Near, bdp.Near}, ranges(bdp.Intention{Action: bdp.Flee}, 20))
}

func TestARallyAddsToWhatIsLeft(t *testing.T) {
	wounded := fighter(1, d6, func(f *bdp.Fighter) { f.HP = ruleset.Score{Now: 2, Max: 5} })
	assert.Equal(t, 5, attack{on: wounded, strike: bdp.Strike{Unaware: true}}.with(t, 1, 20, 6, 3).Target.HP.Now)
	assert.Contains(t, attack{on: wounded, strike: bdp.Strike{Unaware: true}}.with(t, 1, 20, 6, 4).Account().String(), "regains 3 HP")
}

func TestBetweenFights(t *testing.T) {
	worn := func(f *bdp.Fighter) { f.Fatigue, f.STR.Now = 2, 7 }
	f := fighter(0, d6, worn)
	f = f.With(bdp.Bleeding).With(bdp.Shocked).With(bdp.Tripped).With(bdp.Disarmed)
	f.Status, f.NextImpaired = ruleset.Fled, true
	assert.Equal(t, fighter(0, d6, worn), testkit.Must(bdp.Rules{}.Rest(dice.NewScript(), f, bdp.PerilousNight, 0)).Next)

	f = fighter(0, d6, hp(0), worn)
	f.Deprived, f.Scars = true, ruleset.ListOf(ruleset.Scar{Number: 11, Name: "Mortal wound", Pending: true})
	slept := told(t, nil, func(r dice.Roller) (bdp.RestOutcome, error) { return bdp.Rules{}.Rest(r, f, ruleset.NightRest, 0) }).Next
	assert.Equal(t, []any{true, 0, 2}, []any{slept.Deprived, slept.HP.Now, slept.Fatigue})
	assert.Equal(t, 3, testkit.Must(bdp.Rules{}.Rest(dice.NewScript(), slept, ruleset.NightRest, 0)).Next.Fatigue, "a further night")
	mended := testkit.Must(bdp.Rules{}.Rest(dice.NewScript(3, 3), slept, ruleset.WeekRest, 0)).Next
	assert.Equal(t, []any{false, ruleset.Score{Now: 6, Max: 6}, 0}, []any{mended.Deprived, mended.HP, mended.Fatigue})
}

func TestMercy(t *testing.T) {
	foe := fighter(0, d6, npc, hp(0))
	meet := func(rules bdp.Rules, me bdp.Fighter, response bdp.Response, faces ...int) ruleset.Status {
		return told(t, faces, func(r dice.Roller) (bdp.AttackOutcome, error) {
			return rules.Attack(r, bdp.Strike{Attacker: foe}, me, response)
		}).Attacker.Status
	}
	me := fighter(1, d6)
	assert.Equal(t, ruleset.Dead, meet(bdp.Rules{}, me, bdp.Response{Reaction: fightBack}, 1, 2, 20))
	assert.Equal(t, ruleset.KnockedOut, meet(bdp.Rules{}, me, bdp.Response{Reaction: fightBack, NonLethal: true}, 1, 2, 20))
	assert.Equal(t, ruleset.KnockedOut, meet(bdp.Rules{Edition: bdp.EditionOld}, me, bdp.Response{Reaction: parry, NonLethal: true}, 1, 2, 20))
	me.Weapon, me.Merciful = rapier, true
	assert.Equal(t, ruleset.KnockedOut, meet(bdp.Rules{}, me, bdp.Response{Reaction: none}, 1, 20))

	bout := testkit.Must(bdp.Rules{}.Showdown(dice.NewSeeded(1), me, foe, bdp.Showdown{Form: bdp.ThreeTouches, PointsOnly: true}))
	assert.Equal(t, [2]bdp.Fighter{me, foe}, bout.Fighters)
	assert.GreaterOrEqual(t, len(bout.Passes), 3)
}

func TestTraitsAreCheckedAndLimited(t *testing.T) {
	endless := bdp.Trait{Name: "endless", AfterHit: func(_ *bdp.Context, h *bdp.Hit) { h.Again = true }}
	rules := bdp.Rules{Book: testkit.Must(bdp.NewBook(endless))}
	e := sides(bdp.Close, 1, fighter(0, d6, traits("endless")), fighter(1, d6, npc))
	in := intentions{0: hit(1), 1: wait}
	out := told(t, slices.Repeat([]int{1}, 1+bdp.MaxRepeats), func(r dice.Roller) (bdp.RoundOutcome, error) { return rules.Round(r, e, in, nil) })
	assert.Equal(t, "on B, "+strings.Repeat("again B, ", bdp.MaxRepeats)+"A repeats", outline(out.Incidents))

	assert.ErrorIs(t, testkit.Err(bdp.Rules{}.Round(dice.NewScript(), e, in, nil)), bdp.ErrTrait)
	assert.ErrorIs(t, testkit.Err(attack{by: e.Combatants[0].Fighter}.run(dice.NewScript())), bdp.ErrTrait)
	assert.ErrorIs(t, testkit.Err(rules.Initiative(dice.Crypto(), fighter(0, d6, traits("endless", "endless")))), bdp.ErrTrait)
	assert.ErrorIs(t, testkit.Err(bdp.NewBook(endless, endless)), bdp.ErrTrait)
}

func TestSkills(t *testing.T) {
	rules := bdp.Rules{Book: skills.Book()}
	blow := func(by, on bdp.Fighter, faces ...int) bdp.AttackOutcome {
		return attack{rules: rules, by: by, on: on}.with(t, faces...)
	}
	damage := func(by, on bdp.Fighter, face int) int { return blow(by, on, face).Exchange.Blow.Harm.Damage }
	plain := fighter(1, d6)

	alert := fighter(0, d6, traits("alert"))
	assert.True(t, told(t, []int{20, 1}, func(r dice.Roller) (bdp.SaveOutcome, error) { return rules.Initiative(r, alert) }).Passed)
	assert.Equal(t, dice.First, told(t, []int{20, 1}, func(r dice.Roller) (bdp.ClashOutcome, error) { return rules.Clash(r, alert, plain, bdp.Clash{}) }).First)

	firm := fighter(1, d6, traits("firm grip"), hp(0))
	assert.False(t, told(t, []int{6, 20}, func(r dice.Roller) (bdp.GambitOutcome, error) {
		return rules.Gambit(r, alert, firm, bdp.Gambit{Effect: bdp.Disarm, Ability: ruleset.STR})
	}).Target.Has(bdp.Disarmed))
	assert.False(t, attack{rules: bdp.Rules{Book: rules.Book, HitLocations: true}, on: firm}.with(t, 1, 20, 8).Target.Has(bdp.Disarmed))

	assert.Contains(t, blow(fighter(0, bdp.Weapon{}, traits("brawler")), plain, 6).Account().String(), "d6: 6")
	assert.Equal(t, [2]int{4, 3}, [2]int{damage(fighter(0, bdp.Bow, traits("marksman")), plain, 3), damage(fighter(0, d6, traits("marksman")), plain, 3)})
	assert.Contains(t, blow(fighter(0, bdp.Bow, traits("marksman")), plain, 3).Account().String(), "A's trait acts: Marksman.")

	posture, footwork := traits("defensive posture"), traits("fancy footwork")
	for i, c := range []struct {
		on     bdp.Fighter
		damage int
	}{
		{fighter(1, d8, posture), 4}, {fighter(1, d10, posture), 5}, {fighter(1, d8, posture, shield), 4}, {fighter(1, d8, posture, armor(3)), 2},
		{fighter(1, d6, posture, second(d6)), 5}, {fighter(1, d6, footwork), 4}, {fighter(1, d6, footwork, armor(1)), 4},
	} {
		assert.Equal(t, c.damage, damage(fighter(0, d6), c.on, 5), i)
	}

	victim := fighter(1, d6, npc, hp(0))
	assert.Equal(t, 8, blow(fighter(0, d6, traits("bloodlust"), hp(5)), victim, 1, 20, 3).Attacker.HP.Now)
	assert.Contains(t, blow(fighter(0, d6, traits("bloodlust"), hp(5)), victim, 1, 20, 3).Account().String(), "d3: 3")
	assert.Equal(t, 5, blow(fighter(0, d6, traits("bloodlust"), hp(5)), victim, 1, 1).Attacker.HP.Now)

	crippler := fighter(0, bdp.Bow, traits("crippling shot"))
	assert.Equal(t, [2]bool{false, true}, [2]bool{blow(crippler, plain, 3).Target.NextImpaired, blow(crippler, plain, 4).Target.NextImpaired})

	e := sides(bdp.Close, 1, fighter(0, d6, traits("merciless")), victim, fighter(2, d6, npc), fighter(3, d6, npc), fighter(4, d6, npc), fighter(5, d6, npc))
	e.Combatants[2].Leader, e.Combatants[5].Fighter.Status = true, ruleset.Dead
	out := told(t, []int{1, 20, 1}, func(r dice.Roller) (bdp.RoundOutcome, error) {
		return rules.Round(r, e, intentions{0: hit(1), 1: wait, 2: wait, 3: wait, 4: wait}, nil)
	})
	assert.Equal(t, "on B, C morale", outline(out.Incidents))
}

func TestRisksAreThoseOfTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules, target := drawRules(t), drawFighter(t, 0)
		target.Specials, target.Traits = ruleset.List[ruleset.Special]{}, ruleset.List[string]{}
		target.Spares, target.Enhanced, target.Detachment = ruleset.List[bdp.Weapon]{}, false, false
		var strikes []bdp.Strike
		for id := range rapid.IntRange(1, 2).Draw(t, "attackers") {
			w := rapid.SampledFrom([]bdp.Weapon{{Dice: dice.D(3), Handling: ruleset.Handling{Tags: ruleset.Tags{Counter: 2}}}, {Dice: dice.D(4), Handling: ruleset.Handling{Speed: ruleset.Slow, Improvised: true}}}).Draw(t, "weapon")
			strikes = append(strikes, bdp.Strike{Attacker: fighter(id+1, w, npc, hp(1)), Approaching: true})
		}
		risk := rapid.SampledFrom(testkit.Must(rules.Risks(target, strikes...))).Draw(t, "risk")
		d := testkit.Must(odds.ByReading(context.Background(), func(r dice.Roller) (fate [2]int, err error) {
			out, err := rules.GangUp(r, strikes, target, risk.Response)
			for _, b := range []bdp.Blow{out.Exchange.Parry, out.Exchange.Blow, out.Exchange.FightBack} {
				if b.On.ID == 0 {
					fate[0] += b.Harm.Damage
				}
			}
			fate[1] = min(1, int(out.Target.Status))
			return fate, err
		}))
		require.InDelta(t, d.Mean(func(fate [2]int) int { return fate[0] }).Float(), risk.Damage, 1e-9)
		require.InDelta(t, d.Mean(func(fate [2]int) int { return fate[1] }).Float(), risk.Fall, 1e-9)
	})
}

func TestBadInputToAnEncounter(t *testing.T) {
	e := testkit.Must(sides(bdp.Close, 2, fighter(0, d6), fighter(1, d6), fighter(2, d6), fighter(3, d6)).StepAside(1, 3))
	refused := func(in bdp.Intention) error {
		return testkit.Err(bdp.Rules{}.Round(dice.NewScript(), e, intentions{0: in, 2: wait}, nil))
	}
	assert.ErrorIs(t, refused(hit(3)), ruleset.ErrAside)
	assert.ErrorIs(t, refused(use(bolt, 1)), ruleset.ErrAside)
	assert.ErrorIs(t, refused(use(bolt)), ruleset.ErrEffect)
	assert.ErrorIs(t, refused(use(bolt, 2, 2)), ruleset.ErrDuplicate)
	_, _, err := bdp.EncounterGame{}.Play(dice.NewSeeded(1), nil, e, intentions{0: hit(2), 2: wait})
	assert.ErrorIs(t, err, ruleset.ErrChoice)
	assert.ErrorIs(t, fighter(0, d6, func(f *bdp.Fighter) { f.ExtraDamage = 1000 }).Validate(), ruleset.ErrLimit)
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"events":[{"move":{"whom":1}}]}`), new(bdp.RoundOutcome)), ruleset.ErrJSON)
	assert.ErrorIs(t, json.Unmarshal([]byte(`{"weapons":{"a":1,"a":2}}`), new(skills.Practice)), ruleset.ErrJSON)
}

func BenchmarkRisks(b *testing.B) {
	strikes := []bdp.Strike{{Attacker: fighter(1, d6, npc)}, {Attacker: fighter(2, d8, npc)}, {Attacker: fighter(3, d10, npc)}}
	for b.Loop() {
		testkit.Must(bdp.Rules{}.Risks(fighter(0, d8, hp(6)), strikes...))
	}
}

func BenchmarkFourAgainstSeven(b *testing.B) {
	hero, goblin := read("6 HP, 1 Armor, 12 STR, sword (d8)", false), read("4 HP, 8 STR, 12 DEX, 8 WIL, knife (d6)", true)
	fighters := append(slices.Repeat([]bdp.Fighter{hero}, 4), slices.Repeat([]bdp.Fighter{goblin}, 7)...)
	for id := range fighters {
		fighters[id].ID = id
	}
	start, r, in := sides(bdp.Close, 4, fighters...), dice.NewSeeded(1), intentions{}
	react := func(bdp.Fighter, []bdp.Strike) (bdp.Response, error) { return bdp.Response{Reaction: none}, nil }
	var standing [2][]int
	for b.Loop() {
		for e := start; !e.Result().Over(); e = testkit.Must(bdp.Rules{}.Round(r, e, in, react)).Next {
			clear(in)
			standing = [2][]int{standing[0][:0], standing[1][:0]}
			for id := range e.Combatants {
				if c := &e.Combatants[id]; c.Fighter.Status == ruleset.Up {
					standing[c.Side.Seat()] = append(standing[c.Side.Seat()], id)
				}
			}
			for seat, ids := range standing {
				for i, id := range ids {
					in[id] = hit(standing[1-seat][i%len(standing[1-seat])])
				}
			}
		}
	}
}

// A table's own weapon tag: a venomous weapon takes d4 STR on a roll of 5 or more.
func ExampleTrait() {
	venom := bdp.Trait{Name: "venom", AfterHit: func(c *bdp.Context, h *bdp.Hit) {
		if h.Roll >= 5 {
			c.Apply(ruleset.Effect{Name: "venom", Kind: ruleset.Drains, Stat: ruleset.STR, Dice: dice.D(4)}, h.Target)
		}
	}}
	book, _ := bdp.NewBook(append(skills.All(), venom)...)

	adder, mara := read("Adder: 3 HP, fangs (d6)", true), read("Mara: 6 HP", false)
	adder.Traits = ruleset.ListOf("venom")
	out, _ := bdp.Rules{Book: book}.Attack(dice.NewScript(5, 3), bdp.Strike{Attacker: adder}, mara, bdp.Response{Reaction: bdp.NoReaction})
	fmt.Println(out.Account())
	// Output:
	// Adder's fangs rolls 5 (d6: 5).
	// Mara takes 5 damage.
	// Mara loses 5 HP.
	// Adder's trait acts: venom.
	// Mara is the target of venom.
	// Mara loses 3 STR (d4: 3).
}

// The last two step aside, so the encounter waits for their duel.
func ExampleEncounter_StepAside() {
	mara, chief := read("Mara: 6 HP, spear (d8)", false), read("Chief: 8 HP, axe (d8)", true)
	chief.ID = 1
	e, _ := bdp.Encounter{Combatants: []bdp.Combatant{{Fighter: mara, Side: dice.First}, {Fighter: chief, Side: dice.Second}}}.StepAside(0, 1)
	fmt.Println("Over:", e.Result().Over())

	s, _ := duel.New(
		duel.Fighter(mara.Whole()),
		duel.Fighter(chief.Whole()),
	).Yield(1)
	out, _ := bdp.Rules{}.Rejoin(dice.Crypto(), e, s.Duelists(0, 1))
	fmt.Println(out.Account())
	// Output:
	// Over: false
	// Mara's duel is over.
	// Chief's duel is over.
	// Chief flees.
	// The first side wins.
}

func TestArmorCountsAgainstAnEffectUnlessItIsIgnored(t *testing.T) {
	armored := fighter(0, d6, hp(9))
	armored.ExtraArmor = 2
	e := sides(bdp.Close, 1, armored, fighter(1, d6))
	for ignores, left := range map[bool]int{false: 8, true: 6} {
		dart := ruleset.Effect{Name: "dart", Kind: ruleset.Damages, Modifier: 3, IgnoresArmor: ignores}
		out := testkit.Must(bdp.Rules{}.Affect(dice.NewScript(), e, dart, 0))
		assert.Equal(t, left, out.Next.Combatants[0].Fighter.HP.Now)
	}
}
