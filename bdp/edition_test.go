package bdp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/computer"
	"example.com/riposte/ruleset/statblock"
)

var edition2 = bdp.Rules{Edition: bdp.Edition2}

// wielder returns a player character with 6 HP, 12 in each ability and a weapon of edition 2.
func wielder(id int, weapon string, armor int) bdp.Fighter {
	f := bdp.Fighter{ID: id, Character: ruleset.New("", 6, 12, 12, 12), Weapon: testkit.Must(edition2.Lookup(weapon))}
	f.Armor = armor
	return f
}

func strikes(t *testing.T, by, on bdp.Fighter, faces ...int) bdp.AttackOutcome {
	t.Helper()
	return testkit.Scripted(t, faces, func(r dice.Roller) (bdp.AttackOutcome, error) {
		return edition2.Attack(r, bdp.Strike{Attacker: by}, on, bdp.Response{Reaction: bdp.NoReaction})
	})
}

func secondRound(t *testing.T, e bdp.Encounter, intentions map[int]bdp.Intention, faces ...int) bdp.RoundOutcome {
	t.Helper()
	return testkit.Scripted(t, faces, func(r dice.Roller) (bdp.RoundOutcome, error) { return edition2.Round(r, e, intentions, nil) })
}

// facing returns a player character and an NPC at Close.
func facing(pc, npc bdp.Fighter) bdp.Encounter {
	npc.NPC = true
	npc.Fearless = true
	e := bdp.NewEncounter([]bdp.Fighter{pc}, []bdp.Fighter{npc})
	e.Range = bdp.Close
	return e
}

var waits = bdp.Intention{Action: bdp.Wait}

func TestGearDecidesWhatBlockAndDodgeCost(t *testing.T) {
	const refused = -1
	shielded := func(weapon string, bodyArmor int) bdp.Fighter {
		f := wielder(1, weapon, bodyArmor+ruleset.Shield)
		f.Shield = true
		return f
	}
	for i, c := range []struct {
		target       bdp.Fighter
		block, dodge int
	}{
		{wielder(1, "dagger", 1), refused, 0}, {wielder(1, "dagger", 2), refused, 1}, {wielder(1, "dagger", 3), refused, refused},
		{wielder(1, "greatsword", 3), 0, refused}, {wielder(1, "greatsword", 2), 1, refused}, {wielder(1, "longsword", 0), 1, 1},
		{wielder(1, "longsword", 3), 1, refused}, {wielder(1, "bow", 0), refused, 0},
		{shielded("dagger", 1), 1, 0}, {shielded("dagger", 2), 1, 1}, {shielded("longsword", 2), 1, 1}, {shielded("longsword", 3), 0, refused},
	} {
		for reaction, want := range map[bdp.Reaction]int{bdp.Block: c.block, bdp.Dodge: c.dodge} {
			out, err := edition2.Attack(dice.NewScript(1), bdp.Strike{Attacker: wielder(0, "longsword", 0)}, c.target, bdp.Response{Reaction: reaction})
			if want == refused {
				assert.ErrorIs(t, err, bdp.ErrReaction, "case %d: %v", i, reaction)
			} else {
				assert.Equal(t, want, testkit.Must(out, err).Target.Fatigue, "case %d: %v", i, reaction)
			}
		}
	}
	laden := wielder(1, "dagger", 0)
	laden.Gear = 9
	assert.False(t, edition2.Reactions(laden, bdp.Strike{Attacker: wielder(0, "longsword", 0)})[2].Legal, "not even a free Dodge")
}

func TestGambitsAnswerGambits(t *testing.T) {
	a := bdp.Fighter{Character: ruleset.New("", 6, 10, 10, 10), Weapon: shortsword}
	b := a
	b.ID = 1
	stun := bdp.Gambit{Effect: bdp.Stun, Ability: ruleset.STR}
	once := stun
	once.NoAnswer = true
	assert.Equal(t, "11/20", testkit.Chance(t, func(r dice.Roller) (bool, error) {
		out, err := edition2.Gambit(r, a, b, once)
		return out.Attempt.Works, err
	}))
	chain := func(faces ...int) bdp.GambitOutcome {
		return testkit.Scripted(t, faces, func(r dice.Roller) (bdp.GambitOutcome, error) { return edition2.Gambit(r, a, b, stun) })
	}

	// Each try is alike, so the chance that the first wins is a sum over how many are resisted.
	first := 0.0
	for resisted := range 20 {
		out := chain(append(slices.Repeat([]int{6, 1}, resisted), 6, 20)...)
		assert.NotEqual(t, out.Attacker.Has(bdp.Shocked), out.Target.Has(bdp.Shocked))
		assert.Equal(t, a.HP, out.Attacker.HP)
		if out.Target.Has(bdp.Shocked) {
			first += math.Pow(9.0/20, float64(resisted)) * 11 / 20
		}
	}
	assert.InDelta(t, 20.0/29-1e-7, first, 3e-8)
	assert.Len(t, chain(slices.Repeat([]int{6, 1}, 20)...).Answers, 19)
}

func TestAPlayerIsAskedWhetherToAnswerAGambit(t *testing.T) {
	e := facing(wielder(0, "dagger", 0), wielder(1, "dagger", 0))
	choices := map[int]bdp.Intention{0: waits, 1: {Action: bdp.TryGambit, Gambit: bdp.Gambit{Effect: bdp.Trip, Ability: ruleset.DEX}}}
	for answer, faces := range map[string][]int{"none": {6, 1}, "disarm": {6, 1, 6, 20}} {
		next := testkit.Scripted(t, faces, func(r dice.Roller) (bdp.Encounter, error) {
			next, _, err := bdp.EncounterGame{Rules: edition2}.Play(r, func(d ruleset.Decision) (string, error) {
				assert.Equal(t, []string{"trip", "disarm", "shove", "stun", "none"}, d.Options)
				return answer, nil
			}, e, choices)
			return next, err
		})
		assert.Equal(t, answer == "disarm", next.Combatants[1].Fighter.Has(bdp.Disarmed))
	}
	assert.True(t, secondRound(t, e, choices, 6, 1, 6, 20).Next.Combatants[1].Fighter.Has(bdp.Tripped), "unasked, it is the same gambit")
}

func TestShockFailsTheNextDEXSaveUntilTheNextRoundEnds(t *testing.T) {
	sturdy := wielder(0, "dagger", 0)
	sturdy.HP = ruleset.Score{Now: 30, Max: 30}
	e := secondRound(t, facing(sturdy, wielder(1, "mace", 0)), map[int]bdp.Intention{0: waits, 1: {Action: bdp.Attack}}, 8).Next
	assert.False(t, e.Combatants[0].Fighter.Has(bdp.Shocked))

	flees := map[int]bdp.Intention{0: {Action: bdp.Flee}, 1: waits}
	failed := secondRound(t, e, flees)
	assert.Contains(t, failed.Account().String(), "is reeling, and fails")
	assert.Equal(t, ruleset.Fled, secondRound(t, failed.Next, flees, 1).Next.Combatants[0].Fighter.Status, "it is spent")
	lapsed := secondRound(t, e, map[int]bdp.Intention{0: waits, 1: waits}).Next
	assert.Equal(t, ruleset.Fled, secondRound(t, lapsed, flees, 1).Next.Combatants[0].Fighter.Status)

	trap := testkit.Special("Dart: action, DEX save, 2 damage").Effect
	assert.Equal(t, 20, testkit.Must(edition2.Affect(dice.NewScript(), e, trap, 0)).Next.Combatants[0].Fighter.HP.Now)
}

func TestQuickAndLengthDecideAClash(t *testing.T) {
	quick, enhanced := wielder(0, "katana", 0), wielder(1, "longsword", 0)
	enhanced.Enhanced = true
	assert.Equal(t, dice.First, testkit.Must(edition2.Clash(dice.NewScript(14), quick, enhanced, bdp.Clash{})).First)
	assert.Equal(t, dice.Second, testkit.Must(edition2.Clash(dice.NewScript(15), quick, enhanced, bdp.Clash{})).First)
	assert.Equal(t, "power", testkit.Must(bdp.Rules{}.Clash(dice.NewScript(), quick, enhanced, bdp.Clash{})).Reason)
	out := testkit.Must(edition2.Showdown(dice.NewSeeded(1), quick, enhanced, bdp.Showdown{Form: bdp.Friendly}))
	assert.Contains(t, out.Account().String(), "against 14")
}

func TestMagicHasNoCapAndThereIsNoEversharp(t *testing.T) {
	by := wielder(0, "longsword", 0)
	by.Weapon.Tags = ruleset.Tags{Magic: 1, Eversharp: 3}
	rolls := testkit.Chances(odds.Of(t.Context(), func(r dice.Roller) (int, error) {
		out, err := edition2.Attack(r, bdp.Strike{Attacker: by}, wielder(1, "dagger", 3), bdp.Response{Reaction: bdp.NoReaction})
		return out.Exchange.Blow.Roll.Value, err
	}))
	assert.Equal(t, map[int]string{2: "1/8", 3: "1/8", 4: "1/8", 5: "1/8", 6: "1/8", 7: "1/8", 8: "1/8", 9: "1/8"}, rolls)
}

func TestANameMeansTheEditionsWeapon(t *testing.T) {
	whole, _, err := testkit.Must(statblock.Parse("6 HP, flail (d8) or bow (d6) or club (d10)")).Fighter(statblock.Options{})
	require.NoError(t, err)
	old, _, errOld := bdp.Rules{}.From(whole)
	now, _, errNow := edition2.From(old.Whole())
	require.NoError(t, errors.Join(errOld, errNow))
	assert.Equal(t, []ruleset.Tags{{Shock: 5}, {Heavy: 1}}, []ruleset.Tags{old.Weapon.Tags, now.Weapon.Tags})
	assert.Equal(t, ruleset.Piercing, testkit.Must(now.Draw(1)).Weapon.Type)
	assert.True(t, testkit.Must(now.Draw(2)).Weapon.Is("bulky"), "it is Slow")
	assert.Equal(t, whole, now.Whole())
	assert.ErrorIs(t, testkit.Err(edition2.Initiative(dice.Crypto(), old)), ruleset.ErrWeapon)
	for _, w := range edition2.Weapons() {
		back, _, err := edition2.From(bdp.Fighter{Character: whole.Character, Weapon: w}.Whole())
		assert.Equal(t, w, testkit.Must(back, err).Weapon)
	}
}

func TestLoadingAndDrawingTakeATurn(t *testing.T) {
	shoots, loads := bdp.Intention{Action: bdp.Attack, Target: 1}, bdp.Intention{Action: bdp.Load}
	game := bdp.EncounterGame{Rules: edition2}
	e := facing(wielder(0, "crossbow", 0), wielder(1, "dagger", 3))
	assert.NotContains(t, game.Choices(e, 0), loads)
	e = secondRound(t, e, map[int]bdp.Intention{0: shoots, 1: waits}, 1).Next
	assert.ErrorContains(t, game.Check(e, 0, shoots), "load or draw")
	assert.Equal(t, loads, testkit.Must(testkit.Must(computer.New(t.Context(), game, e)).Choices(e))[0])
	assert.NoError(t, game.Check(secondRound(t, e, map[int]bdp.Intention{0: loads, 1: waits}).Next, 0, shoots))

	s := bdp.New(wielder(0, "greatbow", 3), wielder(1, "dagger", 3))
	for round := range 4 {
		out := testkit.Must(edition2.Resolve(dice.NewScript(1, 1, 1, 1), s, bdp.NoReaction, bdp.NoReaction))
		assert.Equal(t, round%2 == 1, strings.Contains(out.Account().String(), "Greatbow rolls"))
		s = out.Next
	}

	e = facing(wielder(0, "sling", 0), wielder(1, "dagger", 0))
	e.Range = bdp.Far
	assert.ErrorIs(t, game.Check(e, 0, shoots), bdp.ErrRange)
}

func TestAPlayerCharacterFightsOnWithASevereWound(t *testing.T) {
	by, on := wielder(0, "cudgel", 0), wielder(1, "dagger", 0)
	on.HP.Now = 0
	fails := func(faces ...int) bdp.Fighter {
		return strikes(t, by, on, append([]int{2, 20}, faces...)...).Target
	}
	assert.Equal(t, 7, fails(5, 3).STR.Now)
	assert.Equal(t, 9, fails(6, 3).DEX.Now)
	assert.Equal(t, ruleset.Dead, fails(10, 3).Status)
	assert.Equal(t, "[has lost an eye]", fmt.Sprint(fails(10, 4).Notes))
	assert.True(t, fails(10, 6).Notes.IsZero())

	maimed := fails(8)
	assert.True(t, maimed.Has(bdp.Disarmed))
	assert.Equal(t, ruleset.Impaired, strikes(t, maimed, by, 1).Exchange.Blow.Roll.Power)
	assert.True(t, testkit.Rested(maimed.Character, ruleset.NightRest).HurtArm)
	healed := testkit.Rested(maimed.Character, ruleset.WeekRest)
	assert.Equal(t, []any{false, ruleset.Wounds{}}, []any{healed.HurtArm, healed.Wounds})

	fates := testkit.Chances(odds.Of(t.Context(), func(r dice.Roller) (string, error) {
		out, err := edition2.Attack(&failing{Roller: r}, bdp.Strike{Attacker: by}, on, bdp.Response{Reaction: bdp.NoReaction})
		if out.Target.Status == ruleset.Dead {
			return "dead", err
		}
		return fmt.Sprint(out.Target.Status, out.Target.Slots()-on.Slots()), err
	}))
	assert.Equal(t, map[string]string{"dead": "1/20", "up 1": "19/20"}, fates)
	on.NPC = true
	assert.Equal(t, ruleset.Dead, fails().Status)
}

// failing rolls 2 for damage and fails the save, and leaves the rest to chance.
type failing struct{ dice.Roller }

func (f *failing) Roll(t dice.Throw) (dice.Faces, error) {
	face := map[string]int{"damage": 2, "the Critical Damage save": 20}[t.For]
	if face > 0 {
		return dice.Showing(face), nil
	}
	return f.Roller.Roll(t)
}

func TestADetachmentSavesOnWIL(t *testing.T) {
	mob := bdp.Fighter{ID: 1, Character: ruleset.New("", 0, 18, 10, 5), Detachment: true}
	mob.NPC = true
	assert.Equal(t, ruleset.Up, strikes(t, wielder(0, "cudgel", 0), mob, 1, 5).Target.Status)
	assert.Equal(t, ruleset.Fled, strikes(t, wielder(0, "cudgel", 0), mob, 1, 6).Target.Status)
	dread := testkit.Special("Dread: action, 5 WIL loss").Effect
	out := testkit.Must(edition2.Affect(dice.NewScript(), facing(wielder(0, "cudgel", 0), mob), dread, 1))
	assert.Equal(t, ruleset.Dead, out.Next.Combatants[1].Fighter.Status)
}

func TestOnlyHeavyGearIsSacrificed(t *testing.T) {
	assert.ErrorIs(t, testkit.Err(edition2.BreakingPoint(wielder(0, "dagger", 1), bdp.ArmorGear, false)), ruleset.ErrChoice)
	assert.Zero(t, testkit.Must(edition2.BreakingPoint(wielder(0, "dagger", 2), bdp.ArmorGear, false)).Next.Armor)
	_, err := edition2.Attack(dice.Crypto(), bdp.Strike{Attacker: wielder(0, "axe", 0), Break: true}, wielder(1, "axe", 0), bdp.Response{Reaction: bdp.NoReaction})
	assert.ErrorContains(t, err, "edition 2 has no breaking")
}

func TestTheSurprisedLoseARound(t *testing.T) {
	e := facing(wielder(0, "dagger", 0), wielder(1, "dagger", 0))
	e.Surprise = "roll"
	for face, want := range map[int]string{1: "first", 2: "", 5: "", 6: "second"} {
		assert.Equal(t, want, secondRound(t, e, nil, face).Next.Surprise)
	}
	e.Surprise = "first"
	e.Combatants[0].Always = bdp.Dodge
	out := secondRound(t, e, map[int]bdp.Intention{1: {Action: bdp.Attack}}, 2)
	assert.Regexp(t, `(?s)Dodges.*loses 2 HP.*is surprised`, out.Account().String())
	assert.False(t, out.Next.Surprised(dice.First))
	assert.ErrorIs(t, bdp.EncounterGame{Rules: edition2}.Check(e, 0, waits), ruleset.ErrChoice)
	assert.ErrorContains(t, testkit.Err(bdp.Rules{}.Round(dice.Crypto(), e, nil, nil)), "edition 1.32 has no surprise")
}

func TestAComfortableNightRestoresOnePoint(t *testing.T) {
	f := wielder(0, "dagger", 0)
	f.STR.Now = 5
	assert.Equal(t, 6, testkit.Must(edition2.Rest(dice.NewScript(), f, bdp.ComfortableNight, ruleset.STR)).Next.STR.Now)
}

func TestAFaultyEditionIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"edition":"3"}`: `edition: unknown word "3" is none of`, `{"edition":"2","old_reach":true}`: "edition 2 has no Reach of before 1.32",
		`{"edition":"2","defence":"negation"}`: "edition 2 has no defence", `{"edition":"2","hit_locations":true}`: "edition 2 has no option of hit locations",
	} {
		err := json.Unmarshal([]byte(text), new(bdp.Rules))
		assert.ErrorIs(t, err, ruleset.ErrRules)
		assert.ErrorContains(t, err, want)
	}
}

func TestTheOldEditionIsItsThreeRules(t *testing.T) {
	e := bdp.NewEncounter([]bdp.Fighter{wielder(0, "spear", 0), wielder(1, "mace", 1)}, []bdp.Fighter{wielder(2, "rapier", 0)})
	named := testkit.Must(computer.New(t.Context(), bdp.EncounterGame{Rules: bdp.Rules{Edition: bdp.EditionOld}}, e))
	ruled := testkit.Must(computer.New(t.Context(), bdp.EncounterGame{Rules: bdp.Rules{OldParry: true, OldReach: true, OldGambit: true}}, e))
	for seed := range uint64(100) {
		byName, _, errName := named.Play(dice.NewSeeded(seed), e)
		byRule, _, errRule := ruled.Play(dice.NewSeeded(seed), e)
		require.NoError(t, errors.Join(errName, errRule))
		assert.Equal(t, byRule, byName)
	}
}
