package ruleset_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

// scarred returns a fighter who has just taken a Scar, by its number.
func scarred(t *testing.T, number int) ruleset.Fighter {
	t.Helper()
	c, _ := take(t, ruleset.New("Mara", number, 12, 10, 10), ruleset.Damage{Roll: number, Scars: true})
	return ruleset.Fighter{ID: 41, Character: c}
}

// rest rests a fighter beside an unhurt ally.
func rest(t *testing.T, r dice.Roller, f ruleset.Fighter, care ruleset.Care) (ruleset.Fighter, ruleset.Account) {
	t.Helper()
	party, told, err := ruleset.Rest(r, []ruleset.Fighter{f, {ID: 77, Character: ruleset.New("Tam", 4, 9, 9, 9)}}, care, nil)
	require.NoError(t, err)
	return party[0], told
}

func scarOf(f ruleset.Fighter) ruleset.Scar { return slices.Collect(f.Scars.All())[0] }

func TestEachScarGrowsAtItsRestOrAnyLongerOne(t *testing.T) {
	rests := []ruleset.Care{ruleset.FirstAid, ruleset.ShortRest, ruleset.NightRest, ruleset.WeekRest}
	for number, first := range map[int]int{1: 1, 2: 1, 3: 2, 4: 3, 5: 3, 6: 1, 7: 3, 8: 1, 9: 1, 10: 1, 11: 3} {
		for length, care := range rests {
			f, _ := rest(t, dice.NewSeeded(1), scarred(t, number), care)
			assert.Equal(t, length < first, scarOf(f).Pending, "Scar %d after %s", number, care)
		}
		f, _ := rest(t, dice.NewSeeded(1), scarred(t, number), ruleset.Grow)
		assert.Equal(t, number == 11, scarOf(f).Pending, "the referee brings on Scar %d, but not for the dying", number)
	}
}

func TestADetailIsRolledOnceAndGrowthComesBeforeHealing(t *testing.T) {
	f, told := rest(t, dice.NewScript(3), scarred(t, 4), ruleset.FirstAid)
	assert.Equal(t, "Broken limb (arm)", scarOf(f).String())
	assert.Contains(t, told.String(), "arm")
	assert.Equal(t, 41, told[0].IDs["name"])

	f, told = rest(t, dice.NewScript(4, 5), f, ruleset.WeekRest)
	assert.Equal(t, ruleset.Score{Now: 9, Max: 9}, f.HP)
	assert.Contains(t, testkit.Kinds(told), "scar_grows")

	again, _ := rest(t, dice.NewScript(), f, ruleset.WeekRest)
	assert.Equal(t, f, again)

	f, told = rest(t, dice.NewScript(1), scarred(t, 2), ruleset.ShortRest)
	assert.Equal(t, ruleset.Score{Now: 2, Max: 2}, f.HP)
	assert.Contains(t, testkit.Kinds(told), "scar_no_growth")
}

func TestAMortalWoundDeprivesForAWeek(t *testing.T) {
	f := scarred(t, 11)
	for _, care := range []ruleset.Care{ruleset.ShortRest, ruleset.NightRest} {
		f, _ = rest(t, dice.NewScript(), f, care)
		assert.Equal(t, ruleset.Stable, f.Status)
		assert.True(t, f.Deprived)
		assert.Zero(t, f.HP.Now)
	}
	f, _ = rest(t, dice.NewScript(2, 5), f, ruleset.WeekRest)
	assert.Equal(t, ruleset.Score{Now: 7, Max: 7}, f.HP)
	assert.Equal(t, ruleset.Up, f.Status)
}

func TestTheDoomedGrowOnceTheDoomHasLifted(t *testing.T) {
	f, _ := rest(t, dice.NewScript(), scarred(t, 12), ruleset.WeekRest)
	assert.True(t, scarOf(f).Pending)
	f.Character, _ = take(t, f.Character, ruleset.Damage{Roll: 13}, 1)
	f, _ = rest(t, dice.NewScript(6, 6, 3), f, ruleset.ShortRest)
	assert.Equal(t, 15, f.HP.Max)
}

func TestAWeekHealsAllButPermanentWounds(t *testing.T) {
	f := ruleset.Fighter{Character: mara()}
	f.Fatigue = 9
	f.Injuries = 1
	f.Legs[0] = 1
	f.HurtArm = true
	f.Wounds = ruleset.Wounds{Severe: 1, Permanent: 1}
	short, _ := rest(t, dice.NewScript(), f, ruleset.ShortRest)
	assert.Equal(t, f, short)

	night, _ := rest(t, dice.NewScript(), f, ruleset.NightRest)
	f.Fatigue = 0
	assert.Equal(t, f, night)

	week, _ := rest(t, dice.NewScript(), f, ruleset.WeekRest)
	assert.Equal(t, mara(func(c *ruleset.Character) { c.Wounds.Permanent = 1 }), week.Character)
}

func TestARestRefusesBadInput(t *testing.T) {
	party := []ruleset.Fighter{scarred(t, 1)}
	_, _, err := ruleset.Rest(dice.NewScript(), party, "nap", nil)
	assert.ErrorIs(t, err, ruleset.ErrChoice)
	_, _, err = ruleset.Rest(nil, party, ruleset.ShortRest, nil)
	assert.ErrorIs(t, err, dice.ErrNoRoller)
	_, _, err = ruleset.Rest(dice.NewScript(2), party, ruleset.ShortRest, nil)
	assert.Error(t, err, "the dice run out between the detail and the growth")
	assert.Equal(t, scarred(t, 1), party[0])
}
