package ruleset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
)

func take(t *testing.T, c ruleset.Character, d ruleset.Damage, faces ...int) (next ruleset.Character, h ruleset.Harm) {
	t.Helper()
	return testkit.Scripted(t, faces, func(r dice.Roller) (next ruleset.Character, err error) {
		next, h, err = c.Take(r, 0, d)
		return next, err
	}), h
}

func TestDamage(t *testing.T) {
	for name, c := range map[string]struct {
		damage  ruleset.Damage
		faces   []int
		hp, str int
		status  ruleset.Status
	}{
		"Armor stops it":            {ruleset.Damage{Roll: 2, Armor: 3}, nil, 6, 12, ruleset.Up},
		"off HP":                    {ruleset.Damage{Roll: 5, Armor: 1}, nil, 2, 12, ruleset.Up},
		"to 0 HP, with no save":     {ruleset.Damage{Roll: 6}, nil, 0, 12, ruleset.Up},
		"a pass on the new STR":     {ruleset.Damage{Roll: 9}, []int{9}, 0, 9, ruleset.Up},
		"a fail under the old STR":  {ruleset.Damage{Roll: 9}, []int{10}, 0, 9, ruleset.Out},
		"disadvantage":              {ruleset.Damage{Roll: 9, Edge: dice.Disadvantage}, []int{9, 10}, 0, 9, ruleset.Out},
		"dead, with no save":        {ruleset.Damage{Roll: 99}, nil, 0, 0, ruleset.Dead},
		"straight to STR":           {ruleset.Damage{Roll: 3, Direct: true}, []int{1}, 6, 9, ruleset.Up},
		"straight to STR, unsaved":  {ruleset.Damage{Roll: 3, Direct: true, NoSave: true}, nil, 6, 9, ruleset.Up},
		"STR 0 kills with HP to go": {ruleset.Damage{Roll: 12, Direct: true, NoSave: true}, nil, 6, 0, ruleset.Dead},
	} {
		next, h := take(t, mara(), c.damage, c.faces...)
		assert.Equal(t, mara(func(m *ruleset.Character) { m.HP.Now, m.STR.Now, m.Status = c.hp, c.str, c.status }), next, name)
		assert.Equal(t, []any{6 - c.hp, 12 - c.str, c.status == ruleset.Out, ruleset.Scar{}}, []any{h.HPLost, h.STRLost, h.Critical, h.Scar}, name)
	}
}

func TestBadDamageChangesNothing(t *testing.T) {
	for _, c := range []struct {
		r    dice.Roller
		c    ruleset.Character
		d    ruleset.Damage
		want error
	}{
		{nil, mara(), ruleset.Damage{}, dice.ErrNoRoller},
		{dice.NewScript(), with(ruleset.Out), ruleset.Damage{}, ruleset.ErrDown},
		{dice.NewScript(), mara(), ruleset.Damage{Roll: -1}, ruleset.ErrDamage},
		{dice.NewScript(), mara(), ruleset.Damage{Armor: -1}, ruleset.ErrDamage},
		{dice.NewScript(), mara(), ruleset.Damage{Roll: 9}, dice.ErrOutOfFaces},
	} {
		next, _, err := c.c.Take(c.r, 0, c.d)
		assert.ErrorIs(t, err, c.want)
		assert.Equal(t, c.c, next)
	}
}

func TestWhoTakesAScar(t *testing.T) {
	for name, c := range map[string]struct {
		c          ruleset.Character
		roll, scar int
		faces      []int
	}{
		"by the HP taken": {mara(func(c *ruleset.Character) { c.HP.Now = 4 }), 4, 4, nil},
		"at most 12":      {ruleset.New("", 15, 9, 9, 9), 15, 12, nil},
		"HP to spare":     {mara(), 5, 0, nil},
		"damage to spare": {mara(), 7, 0, []int{1}},
		"already at 0":    {with(ruleset.Up), 0, 0, nil},
		"an NPC":          {mara(func(c *ruleset.Character) { c.NPC = true }), 6, 0, nil},
	} {
		_, h := take(t, c.c, ruleset.Damage{Roll: c.roll, Scars: true}, c.faces...)
		assert.Equal(t, c.scar, h.Scar.Number, name)
	}
}

func TestScarsThatActInTheFight(t *testing.T) {
	mortal, h := take(t, ruleset.New("", 11, 9, 9, 9), ruleset.Damage{Roll: 11, Scars: true})
	assert.Equal(t, ruleset.Out, mortal.Status)
	assert.Contains(t, h.Account("Mara").String(), "Scar 11: Mortal wound")

	doomed, _ := take(t, ruleset.New("", 12, 9, 9, 9), ruleset.Damage{Roll: 12, Scars: true})
	require.True(t, doomed.Doomed)
	failed, _ := take(t, doomed, ruleset.Damage{Roll: 1}, 9)
	assert.Equal(t, ruleset.Dead, failed.Status)
	passed, h := take(t, doomed, ruleset.Damage{Roll: 1}, 8)
	assert.False(t, passed.Doomed)
	assert.Contains(t, h.Account("Mara").String(), "no longer doomed")
}

func TestDamageAddsUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := ruletest.Character().Draw(t, "character")
		d := ruleset.Damage{Roll: rapid.IntRange(0, 30).Draw(t, "roll"), Armor: c.Worn(), Scars: true}
		next, h, err := c.Take(ruletest.Roller(t), 0, d)
		require.NoError(t, err)
		require.NoError(t, next.Validate())
		require.Equal(t, min(h.Damage, c.HP.Now+c.STR.Now), c.HP.Now-next.HP.Now+c.STR.Now-next.STR.Now)
		testkit.RoundTrip(t, h)
	})
}
