package bdp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/skills"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

const none, block, dodge, parry, fightBack = bdp.NoReaction, bdp.Block, bdp.Dodge, bdp.Parry, bdp.FightBack

var d6, d8, d10 = bdp.Weapon{Dice: dice.D(6)}, bdp.Weapon{Dice: dice.D(8)}, bdp.Weapon{Dice: dice.D(10)}

type change = func(*bdp.Fighter)

// fighter has 20 HP and 12 in each ability.
func fighter(id int, w bdp.Weapon, changes ...change) bdp.Fighter {
	f := bdp.Fighter{ID: id, Character: ruleset.New(string(rune('A'+id)), 20, 12, 12, 12), Weapon: w}
	for _, change := range changes {
		change(&f)
	}
	return f
}

func armor(n int) change         { return func(f *bdp.Fighter) { f.Armor = n } }
func hp(n int) change            { return func(f *bdp.Fighter) { f.HP.Now = n } }
func second(w bdp.Weapon) change { return func(f *bdp.Fighter) { *f = f.Hold(f.Weapon, w) } }
func npc(f *bdp.Fighter)         { f.NPC = true }
func shield(f *bdp.Fighter)      { f.Shield, f.Armor = true, f.Armor+1 }
func laden(f *bdp.Fighter)       { f.Gear += bdp.MaxSlots - f.Slots() }
func enhanced(f *bdp.Fighter)    { f.Enhanced = true }
func impaired(f *bdp.Fighter)    { f.Impaired = true }

func tagged(w bdp.Weapon, tags ruleset.Tags) bdp.Weapon {
	w.Tags = tags
	return w
}

// An attack is A on B. What is left zero is a plain d6 against bare hands.
type attack struct {
	rules    bdp.Rules
	by, on   bdp.Fighter
	strike   bdp.Strike
	reaction bdp.Reaction
	gear     bdp.Gear
}

func (a attack) run(r dice.Roller) (bdp.AttackOutcome, error) {
	if a.strike.Attacker = a.by; a.by.Name == "" {
		a.strike.Attacker = fighter(0, d6)
	}
	if a.on.Name == "" {
		a.on = fighter(1, bdp.Weapon{})
	}
	return a.rules.Attack(r, a.strike, a.on, bdp.Response{Reaction: max(a.reaction, none), Sacrifice: a.gear})
}

func (a attack) with(t *testing.T, faces ...int) bdp.AttackOutcome {
	t.Helper()
	out := testkit.Scripted(t, faces, a.run)
	testkit.RoundTrip(t, out)
	return out
}

// losses are the attacker's HP and STR, and the target's.
func losses(o bdp.AttackOutcome) [4]int {
	return [4]int{20 - o.Attacker.HP.Now, 12 - o.Attacker.STR.Now, 20 - o.Target.HP.Now, 12 - o.Target.STR.Now}
}

func TestDamageTypesAndTags(t *testing.T) {
	untrained := skills.Practice{}.Wield
	for name, c := range map[string]struct {
		by     bdp.Fighter
		armor  int
		faces  []int
		damage int
	}{
		"unarmed":                      {fighter(0, bdp.Weapon{}), 0, []int{4}, 4},
		"Armor counts to 3":            {fighter(0, d8), 5, []int{8}, 5},
		"two weapons":                  {fighter(0, d6, second(d8)), 0, []int{2, 7}, 7},
		"Impaired":                     {fighter(0, d10, impaired), 0, []int{4}, 4},
		"Enhanced":                     {fighter(0, d6, enhanced), 0, []int{3, 11}, 11},
		"Slashing, bare":               {fighter(0, shortsword), 0, []int{3}, 4},
		"Slashing, armored":            {fighter(0, shortsword), 1, []int{3}, 2},
		"Bludgeoning":                  {fighter(0, bdp.Cudgel), 2, []int{3}, 2},
		"Piercing, highest face":       {fighter(0, bdp.Dagger), 3, []int{6}, 6},
		"Piercing, any other":          {fighter(0, bdp.Dagger), 3, []int{5}, 2},
		"Piercing, not on the d12":     {fighter(0, bdp.Dagger, enhanced), 3, []int{6, 7}, 4},
		"a tie goes to the weapon":     {fighter(0, bdp.Dagger, enhanced), 3, []int{6, 6}, 6},
		"the kept weapon gives type":   {fighter(0, bdp.Dagger, second(bdp.Cudgel)), 2, []int{3, 4}, 3},
		"a tie goes to the first":      {fighter(0, bdp.Dagger, second(bdp.Cudgel)), 2, []int{4, 4}, 2},
		"Heavy misses":                 {fighter(0, greataxe), 0, []int{2}, 0},
		"Heavy ignores":                {fighter(0, greataxe), 3, []int{3}, 2},
		"Eversharp rerolls once":       {fighter(0, tagged(d6, ruleset.Tags{Eversharp: 2})), 0, []int{2, 1}, 1},
		"Eversharp leaves the rest":    {fighter(0, tagged(d6, ruleset.Tags{Eversharp: 2})), 0, []int{3}, 3},
		"Magic":                        {fighter(0, tagged(d6, ruleset.Tags{Magic: 2})), 0, []int{3}, 5},
		"Magic is capped, no Piercing": {fighter(0, tagged(bdp.Dagger, ruleset.Tags{Magic: 2})), 2, []int{5}, 4},
		"untrained":                    {fighter(0, untrained(greataxe)), 0, []int{2}, 2},
		"untrained keeps Magic":        {fighter(0, untrained(tagged(d6, ruleset.Tags{Magic: 1}))), 0, []int{2}, 3},
		"extra damage":                 {fighter(0, d6, func(f *bdp.Fighter) { f.ExtraDamage = 2 }), 1, []int{2}, 3},
	} {
		out := attack{by: c.by, on: fighter(1, d6, armor(c.armor))}.with(t, c.faces...)
		assert.Equal(t, [4]int{2: c.damage}, losses(out), name)
	}
	assert.Equal(t, [4]int{2: 1}, losses(attack{on: fighter(1, d6, armor(3), func(f *bdp.Fighter) { f.ExtraArmor = 2 })}.with(t, 6)))
}

func TestTagsThatFire(t *testing.T) {
	by := func(w bdp.Weapon) attack { return attack{by: fighter(0, w), on: fighter(1, d6, armor(3))} }
	assert.False(t, by(flail).with(t, 4).Target.Has(bdp.Shocked))
	assert.False(t, by(flail).with(t, 5, 12).Target.Has(bdp.Shocked))
	assert.True(t, by(flail).with(t, 5, 13).Target.Has(bdp.Shocked))
	assert.False(t, by(warPick).with(t, 6).Target.Has(bdp.Bleeding))
	assert.True(t, by(warPick).with(t, 7).Target.Has(bdp.Bleeding))
	assert.True(t, by(tagged(d6, ruleset.Tags{Bleed: 2})).with(t, 2).Target.Has(bdp.Bleeding), "though Armor stopped it all")
	assert.False(t, by(bdp.Spear).with(t, 5).Exchange.Blow.Pushed)
	assert.True(t, by(bdp.Spear).with(t, 6).Exchange.Blow.Pushed)
	assert.False(t, by(bdp.Longsword).with(t, 6).Exchange.Blow.Sweep)
	assert.True(t, by(bdp.Longsword).with(t, 7).Exchange.Blow.Sweep)
	old := by(bdp.Spear)
	old.rules.OldReach = true
	assert.False(t, old.with(t, 6).Exchange.Blow.Pushed)
	old.by.Weapon = sagesStaff
	assert.False(t, old.with(t, 6).Exchange.Blow.ShockSave.Rolled())
}

func TestCounter(t *testing.T) {
	a := attack{by: fighter(0, shortsword, armor(1)), on: fighter(1, rapier)}
	assert.Equal(t, [4]int{0: 1}, losses(a.with(t, 2)))
	assert.Equal(t, [4]int{2: 4}, losses(a.with(t, 3)))
	a.by.Weapon = bdp.Axe
	assert.Equal(t, "missed", a.with(t, 1).Exchange.Blow.Fate)
	a.by.Weapon = bdp.Bow
	assert.Equal(t, [4]int{2: 2}, losses(a.with(t, 2)))
	a.by.Weapon, a.strike.Unaware = d6, true
	assert.Equal(t, [4]int{3: 2}, losses(a.with(t, 2, 1)), "and damage skips HP")
}

func TestFullSlots(t *testing.T) {
	out := attack{on: fighter(1, d6, hp(6), laden)}.with(t, 3, 9)
	assert.Equal(t, [2]int{6, 9}, [2]int{out.Target.HP.Now, out.Target.STR.Now})
	assert.True(t, out.Exchange.Blow.Harm.Save.Rolled())
	assert.Equal(t, "slots_full", out.Exchange.Blow.Direct)
	assert.Contains(t, out.Account().String(), "slots")

	out = attack{on: fighter(1, d6, func(f *bdp.Fighter) { f.Gear = 8 }), reaction: block}.with(t, 3)
	assert.Equal(t, [4]int{2: 3}, losses(out), "Fatigue comes after the blow")
	assert.Equal(t, bdp.MaxSlots, out.Target.Slots())
}

func TestCriticalDamage(t *testing.T) {
	weak := fighter(1, d6, hp(0))
	for roll, want := range map[int]ruleset.Status{1: ruleset.Dead, 2: ruleset.Out, 5: ruleset.Out} {
		assert.Equal(t, want, attack{on: weak}.with(t, 2, 11, roll).Target.Status)
	}
	rallied := attack{on: weak}.with(t, 2, 11, 6, 3).Target
	assert.Equal(t, [2]int{int(ruleset.Up), 3}, [2]int{int(rallied.Status), rallied.HP.Now})
	assert.Equal(t, 20, attack{strike: bdp.Strike{Unaware: true}}.with(t, 2, 11, 6, 3).Target.HP.Now, "a rally never lowers HP")
	assert.Equal(t, ruleset.Dead, attack{on: fighter(1, d6, hp(0), npc)}.with(t, 2, 11).Target.Status)
	assert.Equal(t, ruleset.KnockedOut, attack{by: fighter(0, bdp.Weapon{}), on: weak}.with(t, 2, 11).Target.Status)

	axe := attack{by: fighter(0, executionersAxe), on: weak}
	assert.Equal(t, ruleset.Out, axe.with(t, 4, 20, 3).Target.Status)
	assert.Equal(t, bdp.Critical{Brutal: true}, axe.with(t, 5, 20).Exchange.Blow.Critical)
	axe.strike.NonLethal = true
	assert.Equal(t, ruleset.KnockedOut, axe.with(t, 5, 20).Target.Status)

	assert.Zero(t, attack{on: fighter(1, d6, hp(2))}.with(t, 2).Exchange.Blow.Harm.Scar)
	assert.Equal(t, 2, attack{rules: bdp.Rules{Scars: ruleset.On}, on: fighter(1, d6, hp(2))}.with(t, 2).Exchange.Blow.Harm.Scar.Number)
}

func TestHitLocations(t *testing.T) {
	hit := func(on bdp.Fighter, faces ...int) bdp.Fighter {
		on.HP.Now = 0
		return attack{rules: bdp.Rules{HitLocations: true}, on: on}.with(t, append([]int{2, 20}, faces...)...).Target
	}
	f := fighter(1, d6)
	torso := hit(f, 5, 3)
	assert.Equal(t, [2]int{7, 1}, [2]int{torso.STR.Now, torso.Injuries})
	assert.Equal(t, [2][2]uint8{{1, 0}, {0, 1}}, [2][2]uint8{hit(f, 6).Legs, hit(f, 7).Legs})
	assert.True(t, hit(f, 8).Has(bdp.Disarmed) && hit(f, 9).Has(bdp.Disarmed))
	assert.Equal(t, ruleset.Dead, hit(f, 10).Status)
	assert.Equal(t, 8, hit(fighter(1, d6, laden), 6).Gear, "an Injury displaces gear")
	assert.Equal(t, 8, hit(fighter(1, d6, func(f *bdp.Fighter) { f.Fatigue = 9 }), 6).Fatigue)

	assert.Equal(t, "d4", attack{by: torso}.with(t, 1).Exchange.Blow.Roll.Dice.String())
	assert.Equal(t, "d6+d12", attack{on: torso}.with(t, 1, 1, 1).Exchange.Blow.Roll.Dice.String())
}

func TestBlockAndDodge(t *testing.T) {
	for reaction, want := range map[bdp.Reaction][]string{block: {"d4", "d4", "d10", "d4", "d6+d10"}, dodge: {"d6", "d4", "d4", "d10", "d4"}} {
		for i, by := range []bdp.Fighter{fighter(0, d6), fighter(0, d8), fighter(0, d10), fighter(0, greatbow), fighter(0, d6, second(d10))} {
			out := testkit.Must(attack{by: by, reaction: reaction}.run(dice.NewSeeded(1)))
			assert.Equal(t, want[i], out.Exchange.Blow.Roll.Dice.String())
			assert.Equal(t, 1, out.Target.Fatigue)
		}
	}
	assert.Zero(t, attack{rules: bdp.Rules{NoFatigue: true}, reaction: block}.with(t, 1).Target.Fatigue)

	negation := bdp.Rules{Defence: bdp.Negation}
	assert.Equal(t, "negated", attack{rules: negation, on: fighter(1, d6, shield), reaction: block}.with(t).Exchange.Blow.Fate)
	assert.Equal(t, [4]int{2: 4}, losses(attack{rules: negation, reaction: block}.with(t, 4)))
	assert.Equal(t, [4]int{2: 9}, losses(attack{rules: negation, by: fighter(0, d10), on: fighter(1, d8), reaction: block}.with(t, 9)))
}

func TestParry(t *testing.T) {
	a := attack{by: fighter(0, flail, armor(1)), on: fighter(1, rapier, armor(2)), reaction: parry}
	lost := a.with(t, 6, 5)
	assert.Equal(t, [4]int{3: 5}, losses(lost), "Armor and types count, and no tag fires")
	assert.Zero(t, lost.Target.Fatigue)
	assert.Equal(t, [4]int{1: 2}, losses(a.with(t, 1, 3)))
	assert.Zero(t, losses(a.with(t, 4, 4)))
	a.rules.ParryIgnoresArmor = true
	assert.Equal(t, [4]int{3: 6}, losses(a.with(t, 6, 5)))
	a.rules.OldParry = true
	assert.Equal(t, ruleset.Out, a.with(t, 6, 5, 7, 2).Target.Status)
	a.rules.OldParry, a.on.STR.Now = false, 6
	assert.Equal(t, ruleset.Dead, a.with(t, 6, 5).Target.Status)
}

func TestFightBack(t *testing.T) {
	a := attack{on: fighter(1, d8), reaction: fightBack}
	assert.Equal(t, [4]int{0: 7, 2: 2}, losses(a.with(t, 2, 7)))
	a.by = fighter(0, bdp.Axe)
	assert.Equal(t, [4]int{0: 7}, losses(a.with(t, 1, 7)), "after a miss too")
	a.by = fighter(0, rapier)
	assert.Equal(t, [4]int{2: 3}, losses(a.with(t, 1, 2)), "and it can be countered")
	a.by = fighter(0, bdp.Spear)
	assert.Zero(t, a.with(t, 6).Exchange.FightBack, "not when pushed away")
	a.on.HP.Now = 0
	assert.Zero(t, a.with(t, 1, 20, 2).Exchange.FightBack, "nor when down")
}

func TestOldReachStrikesFirst(t *testing.T) {
	a := attack{rules: bdp.Rules{Edition: bdp.EditionOld}, on: fighter(1, bdp.Spear), strike: bdp.Strike{Approaching: true}, reaction: fightBack}
	assert.False(t, a.with(t, 3, 5).Exchange.Forestall)
	assert.Equal(t, [4]int{0: 5, 2: 2}, losses(a.with(t, 2, 5)))
	a.by = fighter(0, d6, hp(0), npc)
	assert.Equal(t, 20, a.with(t, 2, 5, 20).Target.HP.Now, "the blow of one who falls does not land")
	a.by = fighter(0, boarHuntingSpear)
	assert.False(t, a.with(t, 2, 5).Exchange.Forestall)
}

func TestGangUp(t *testing.T) {
	strikes := []bdp.Strike{{Attacker: fighter(0, d6)}, {Attacker: fighter(2, shortsword)}, {Attacker: fighter(3, d10)}}
	gang := func(response bdp.Response, faces ...int) bdp.GangOutcome {
		out := testkit.Scripted(t, faces, func(r dice.Roller) (bdp.GangOutcome, error) {
			return bdp.Rules{}.GangUp(r, strikes, fighter(1, d6), response)
		})
		testkit.RoundTrip(t, out)
		return out
	}
	assert.Equal(t, 14, gang(bdp.Response{Reaction: none}, 3, 5, 4).Target.HP.Now)
	assert.Equal(t, 15, gang(bdp.Response{Reaction: none}, 5, 5, 5).Target.HP.Now, "a tie goes to the first")
	out := gang(bdp.Response{Reaction: parry, Against: 2}, 1, 4, 2, 1)
	assert.Equal(t, [2]int{18, 8}, [2]int{out.Target.HP.Now, out.Attackers[2].STR.Now})
	assert.Equal(t, 14, gang(bdp.Response{Reaction: fightBack, Against: 1}, 1, 1, 1, 6).Attackers[1].HP.Now)

	for want, strikes := range map[error][]bdp.Strike{
		ruleset.ErrChoice: nil, ruleset.ErrDuplicate: {strikes[0], strikes[0]}, ruleset.ErrLimit: make([]bdp.Strike, ruleset.MaxFighters+1),
	} {
		assert.ErrorIs(t, testkit.Err(bdp.Rules{}.GangUp(dice.NewScript(), strikes, fighter(1, d6), bdp.Response{Reaction: none})), want)
	}
}

func TestBreakingGear(t *testing.T) {
	out := attack{strike: bdp.Strike{Break: true}}.with(t, 2, 9)
	assert.Equal(t, [4]int{0: 20, 2: 9}, losses(out))
	assert.Zero(t, out.Attacker.Weapon)
	assert.Equal(t, d8, attack{by: fighter(0, bdp.Weapon{Dice: dice.D(6), Handling: ruleset.Handling{Improvised: true}}, second(d8))}.with(t, 1, 1).Attacker.Weapon)

	a := attack{on: fighter(1, d8, shield), gear: bdp.ShieldGear}
	assert.Equal(t, fighter(1, d8, hp(0)), a.with(t, 6).Target)
	assert.Equal(t, a.on, a.with(t, 1).Target, "nothing is spent on a blow that does nothing")
}

func TestWhichReactionsAreLegal(t *testing.T) {
	requirements := bdp.Rules{Defence: bdp.Requirements}
	for _, c := range []struct {
		attack
		want []bdp.Reaction
	}{
		{attack{on: fighter(1, d6)}, []bdp.Reaction{none, block, dodge, parry, fightBack}},
		{attack{on: fighter(1, d6), strike: bdp.Strike{Unaware: true}}, []bdp.Reaction{none}},
		{attack{on: fighter(1, d6, laden)}, []bdp.Reaction{none}},
		{attack{on: fighter(1, d6, npc, func(f *bdp.Fighter) { f.Knows.Dodge = true })}, []bdp.Reaction{none, dodge}},
		{attack{on: fighter(1, bdp.Bow)}, []bdp.Reaction{none, block, dodge, fightBack}},
		{attack{on: fighter(1, d6), by: fighter(0, bdp.Bow), strike: bdp.Strike{Range: bdp.Far}}, []bdp.Reaction{none, block, dodge}},
		{attack{rules: requirements, on: fighter(1, d6, armor(3))}, []bdp.Reaction{none, parry, fightBack}},
		{attack{rules: requirements, on: fighter(1, d10)}, []bdp.Reaction{none, block, parry, fightBack}},
	} {
		if c.strike.Attacker = c.by; c.by.Name == "" {
			c.strike.Attacker = fighter(0, d6)
		}
		var legal []bdp.Reaction
		for _, o := range c.rules.Reactions(c.on, c.strike) {
			c.reaction = o.Choice.Reaction
			if err := testkit.Err(c.run(dice.NewSeeded(1))); o.Legal {
				legal = append(legal, c.reaction)
				assert.NoError(t, err)
			} else {
				assert.ErrorIs(t, err, bdp.ErrReaction)
				assert.EqualError(t, err, o.Why)
			}
		}
		assert.Equal(t, c.want, legal)
	}
	for _, o := range (bdp.Rules{}).Reactions(fighter(1, d6)) {
		assert.Contains(t, o.Why, "no one attacks")
	}
}

func TestBadAttacksRollNothing(t *testing.T) {
	for i, c := range []struct {
		want error
		attack
	}{
		{bdp.ErrRange, attack{strike: bdp.Strike{Range: bdp.Near}}},
		{bdp.ErrRange, attack{by: fighter(0, bdp.Bow), strike: bdp.Strike{Range: bdp.Distant}}},
		{bdp.ErrRange, attack{strike: bdp.Strike{Range: 9}}},
		{bdp.ErrSlots, attack{on: fighter(1, d6, laden, shield)}},
		{ruleset.ErrWeapon, attack{by: fighter(0, bdp.Weapon{Name: "air"})}},
		{ruleset.ErrWeapon, attack{by: fighter(0, bdp.Weapon{Dice: dice.D(6), Handling: ruleset.Handling{Ranged: true, Speed: ruleset.Slow}})}},
		{ruleset.ErrCharacter, attack{on: fighter(1, d6, func(f *bdp.Fighter) { f.Fatigue = -1 })}},
		{ruleset.ErrDown, attack{on: fighter(1, d6, func(f *bdp.Fighter) { f.Status = ruleset.Fled })}},
		{ruleset.ErrChoice, attack{reaction: 9}},
		{ruleset.ErrChoice, attack{gear: bdp.ShieldGear}},
		{ruleset.ErrChoice, attack{strike: bdp.Strike{Hands: bdp.SecondOnly}}},
		{ruleset.ErrChoice, attack{strike: bdp.Strike{Hands: "third"}}},
		{ruleset.ErrRules, attack{rules: bdp.Rules{Defence: "none"}}},
	} {
		assert.ErrorIs(t, testkit.Err(c.run(dice.NewScript())), c.want, i)
	}
	assert.ErrorIs(t, testkit.Err(attack{}.run(nil)), dice.ErrNoRoller)
	assert.ErrorIs(t, new(bdp.Reaction).UnmarshalText([]byte("duck")), dice.ErrWord)
}
