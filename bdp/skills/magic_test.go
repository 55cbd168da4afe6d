package skills_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/computer"
)

const ilse = "Ilse: 30 HP, 18 WIL, 4 MD"

// cast has fighter 0 cast a spell. Anyone who is asked counters with so many dice.
func (s scene) cast(roller dice.Roller, spell bdp.Spell, counter int, targets ...int) (bdp.RoundOutcome, error) {
	g, e := s.start()
	return castIn(g, e, roller, spell, counter, targets...)
}

func castIn(g bdp.EncounterGame, e bdp.Encounter, roller dice.Roller, spell bdp.Spell, counter int, targets ...int) (bdp.RoundOutcome, error) {
	return g.Rules.Cast(roller, e, 0, spell, targets, func(bdp.Fighter, []bdp.Strike) (bdp.Response, error) {
		return bdp.Response{Reaction: bdp.NoReaction, Counter: counter}, nil
	})
}

func (s scene) exactly(spell bdp.Spell, counter int, measure func(*bdp.Casting) int) odds.Distribution[int] {
	g, e := s.start()
	return testkit.Must(odds.Of(context.Background(), func(roller dice.Roller) (int, error) {
		out, err := castIn(g, e, roller, spell, counter, 1)
		if err != nil {
			return 0, err
		}
		return measure(out.Incidents[0].Spell), nil
	}))
}

func atLeast(d odds.Distribution[int], least int) string {
	return d.Chance(func(n int) bool { return n >= least }).String()
}

func is(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func TestTheOddsOfMagicAreThoseOfTheBooks(t *testing.T) {
	near := scene{party: ilse, foes: "Ogre: 99 HP, 14 STR, 2 MD", at: bdp.Near}
	second := near
	second.edition = v2
	bolt := func(n int) bdp.Spell { return bdp.Spell{Kind: bdp.Bolt, Dice: n} }
	for n, want := range map[int]string{2: "1/6", 3: "4/9", 4: "13/18"} {
		assert.Equal(t, want, atLeast(near.exactly(bolt(n), 0, func(c *bdp.Casting) int { return c.Cost.Feedback }), 1))
	}
	fatigue := near.exactly(bolt(4), 0, func(c *bdp.Casting) int { return c.Cost.Fatigue })
	for least, want := range map[int]string{1: "15/16", 2: "11/16", 3: "5/16", 4: "1/16"} {
		assert.Equal(t, want, atLeast(fatigue, least))
	}
	far := bdp.Spell{Kind: bdp.Bolt, Dice: 3, Far: true}
	damage := func(c *bdp.Casting) int { return c.Targets[0].Impact.Harm.Damage }
	same := func(n int) int { return n }
	assert.Equal(t, "10", near.exactly(far, 0, damage).Mean(same).Rat().RatString())
	assert.Equal(t, "203/24", second.exactly(far, 0, damage).Mean(same).String())
	trick := bdp.Spell{Kind: bdp.Trick, Dice: 2, Trick: bdp.Stun, Ability: ruleset.STR}
	works := func(c *bdp.Casting) int { return is(c.Tricks[0].Works) }
	assert.Equal(t, "9/20", atLeast(near.exactly(trick, 0, works), 1))
	assert.Equal(t, "2/5", atLeast(second.exactly(trick, 0, works), 1))
	cancelled := func(c *bdp.Casting) int { return is(c.Cancelled) }
	assert.Equal(t, "721/1296", atLeast(near.exactly(bolt(2), 2, cancelled), 1))
	assert.Equal(t, "35/216", atLeast(near.exactly(bolt(2), 1, cancelled), 1))
}

func TestSpells(t *testing.T) {
	const three = "Ogre: 30 HP, 2 Armor | Elk: 30 HP | Hog: 30 HP"
	for name, c := range map[string]struct {
		scene
		spell   bdp.Spell
		counter int
		targets []int
		round
	}{
		"feedback is Blast from 4": {
			scene: scene{party: "Ilse: 2 HP, 3 MD", foes: three}, spell: bdp.Spell{Dice: 3}, targets: []int{1},
			round: r("", "", "4 3 3", "Ilse takes 1 Fatigue", "Ogre takes 11 damage", "Ilse takes 6 damage", "Ilse loses 4 WIL", "Hog takes 6 damage"),
		},
		"and in version 2 from 7": {
			scene: scene{edition: v2, party: ilse, foes: three}, spell: bdp.Spell{Dice: 3}, targets: []int{1},
			round: r("", "", "4 3 3", "Ogre takes 8 damage", "Ilse takes 6 damage", "!Hog"),
		},
		"version 2's example": {
			scene: scene{edition: v2, party: ilse, foes: ogre, at: bdp.Far}, spell: bdp.Spell{Dice: 3, Far: true, Quick: true, PressOn: true}, targets: []int{1},
			round: r("", "", "3 4 6 4", "Ogre takes 10 damage", "Ilse takes 3 Fatigue.", "Ilse takes 8 damage"),
		},
		"pressing on needs a slot": {
			scene: scene{edition: v2, party: ilse + ", 8 gear", foes: ogre}, spell: bdp.Spell{Dice: 1, PressOn: true}, targets: []int{1},
			round: r("", "", "6 6", "Ilse loses 12 HP"),
		},
		"two targets, and piercing": {
			scene: scene{party: ilse, foes: three}, spell: bdp.Spell{Dice: 3, Piercing: true}, targets: []int{1, 2},
			round: r("", "", "2 4 1", "Ogre takes 5 damage", "Elk takes 5 damage"),
		},
		"a low die pierces 1": {
			scene: scene{party: ilse, foes: three}, spell: bdp.Spell{Dice: 2, Piercing: true}, targets: []int{1}, round: r("", "", "2 3", "Ogre takes 3 damage"),
		},
		"a Blast goes as far as its die": {
			scene: scene{party: ilse, foes: three}, spell: bdp.Spell{Dice: 2, Blast: true}, targets: []int{3, 2, 1},
			round: r("", "", "5 2", "Hog takes 7", "Elk takes 7", "!Ogre"),
		},
		"and in version 2 to all": {
			scene: scene{edition: v2, party: ilse, foes: three}, spell: bdp.Spell{Dice: 3, Blast: true}, targets: []int{3, 2, 1},
			round: r("", "", "1 5 2", "Hog takes 5", "Ogre takes 3"),
		},
		"force, and another ability": {
			scene: scene{party: ilse, foes: "Elk: 1 HP"}, spell: bdp.Spell{Dice: 3, Force: true, Ability: ruleset.DEX}, targets: []int{1},
			round: r("", "", "1 2 3", "Elk loses 3 DEX", "Elk is Pushed"),
		},
		"an element": {
			scene: scene{party: ilse, foes: "Imp: 9 HP [Hellborn: immune to fire]"}, spell: bdp.Spell{Dice: 2, Element: "fire"}, targets: []int{1},
			round: r("", "", "1 2", "!damage"),
		},
		"a detachment takes one die": {
			scene: scene{party: ilse, foes: ogre + ", detachment"}, spell: bdp.Spell{Dice: 2}, targets: []int{1}, round: r("", "", "2 3", "Ogre takes 3 damage"),
		},
		"a trick on two": {
			scene: scene{edition: v2, party: ilse, foes: three}, spell: bdp.Spell{Kind: bdp.Trick, Dice: 3, Trick: bdp.Trip, Ability: ruleset.DEX}, targets: []int{1, 2},
			round: r("", "", "1 2 3 9 8", "Ogre fails the DEX save (9 against 8)", "The trick works", "Elk passes"),
		},
		"a counterspell": {
			scene: scene{party: ilse, foes: "Hag: 9 HP, 2 MD | Crone: 9 HP, 2 MD", at: bdp.Near}, spell: bdp.Spell{Dice: 2}, counter: 2, targets: []int{2},
			round: r("", "", "5 3 4 4", "Ilse takes 1 Fatigue", "Hag takes 2 Fatigue", "Ilse's spell is cancelled", "Hag takes 8 damage", "!Crone"),
		},
		"another spell": {
			scene: scene{party: ilse, foes: "Hag: 9 HP, 2 MD", at: bdp.Near}, spell: bdp.Spell{Kind: bdp.OtherSpell, Name: "Fog", Dice: 2}, counter: 2,
			round: r("", "", "4 4", "Ilse casts Fog with 2 dice", "Ilse takes 8 damage", "!Hag"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			if c.spell.Kind == "" {
				c.spell.Kind = bdp.Bolt
			}
			script := dice.NewScript(c.faces...)
			out, err := c.cast(script, c.spell, c.counter, c.targets...)
			require.NoError(t, err)
			c.check(t, script, out)
			var read bdp.RoundOutcome
			require.NoError(t, json.Unmarshal(testkit.Must(json.Marshal(out)), &read))
			assert.Equal(t, out.Account(), read.Account())
		})
	}
}

func TestSpellsInARound(t *testing.T) {
	playAll(t, []scene{
		{name: "a bolt is a full turn", party: ilse, foes: ogre, rounds: rounds(
			r("0 cast bolt 1 die on #1 | 1 attack #0", "", "5 2", "Ilse loses 5 HP.\nIlse casts a bolt with 1 die"),
		)},
		{name: "a trick is quick", party: ilse, foes: ogre, rounds: rounds(
			r("0 cast stun 2 dice STR on #1 | 1 attack #0", "", "1 1 2 20", "The trick works", "Ogre's intention lapses"),
		)},
		{name: "a spell lapses with no slot", party: ilse + ", 9 gear", foes: ogre, rounds: rounds(
			r("0 cast bolt 1 die on #1 | 1 attack #0", "dodge", "2", "too few slots are free"),
		)},
		{name: "a counterspell is a question", party: ilse, foes: "Hag: 9 HP, 2 MD", rounds: rounds(
			r("0 cast bolt 1 die on #1", "counter 2 dice", "3 1 2", "Ilse's spell is cancelled"),
			r("0 cast bolt 1 die on #1", "none", "3", "Hag takes 4 damage"),
			r("0 cast bolt 1 die on #1 | 1 cast bolt 1 die on #0", "", "1 1 1", "!counterspell"),
		)},
	})
}

func TestABadSpellIsRefusedBeforeAnyDie(t *testing.T) {
	one := scene{party: "Ilse: 5 HP, 3 MD, 1 FD | " + tam, foes: ogre + " | " + ogre + " | " + ogre + ", detachment", at: bdp.Near}
	two, far, laden := one, one, one
	two.edition = v2
	far.at = bdp.Far
	laden.party = "Ilse: 5 HP, 3 MD, 9 gear | " + tam
	trick := bdp.Spell{Kind: bdp.Trick, Dice: 2, Trick: bdp.Trip, Ability: ruleset.DEX}
	for why, c := range map[string]struct {
		scene
		spell   bdp.Spell
		targets []int
		is      error
	}{
		"has 3 Magic Dice":        {one, bdp.Spell{Kind: bdp.Bolt, Dice: 4}, []int{2}, ruleset.ErrChoice},
		"1 to 4 dice":             {one, bdp.Spell{Kind: bdp.Bolt}, []int{2}, ruleset.ErrChoice},
		"a free slot for each":    {laden, bdp.Spell{Kind: bdp.Bolt, Dice: 2}, []int{2}, bdp.ErrSlots},
		"needs 3 dice":            {one, bdp.Spell{Kind: bdp.Bolt, Dice: 2, Far: true, Quick: true}, []int{2}, ruleset.ErrChoice},
		"has no pressing on":      {one, bdp.Spell{Kind: bdp.Bolt, Dice: 2, PressOn: true}, []int{2}, ruleset.ErrRules},
		"reaches Distant":         {one, bdp.Spell{Kind: bdp.Bolt, Dice: 3, Distant: true}, []int{2}, ruleset.ErrRules},
		"has no piercing":         {two, bdp.Spell{Kind: bdp.Bolt, Dice: 2, Force: true}, []int{2}, ruleset.ErrRules},
		"does not reach far":      {far, bdp.Spell{Kind: bdp.Bolt, Dice: 2}, []int{2}, bdp.ErrRange},
		"only a Blast":            {one, bdp.Spell{Kind: bdp.Bolt, Dice: 3}, []int{2, 3, 4}, ruleset.ErrChoice},
		"are not enemies":         {one, bdp.Spell{Kind: bdp.Bolt, Dice: 1}, []int{1}, ruleset.ErrChoice},
		"trick on several":        {one, trick, []int{2, 3}, ruleset.ErrRules},
		"detachment":              {one, trick, []int{4}, ruleset.ErrChoice},
		"has 1 Faith Dice":        {one, bdp.Spell{Kind: bdp.Miracle, Name: "Bless", Dice: 2}, []int{1}, ruleset.ErrChoice},
		"has no miracle":          {two, bdp.Spell{Kind: bdp.Miracle, Name: "Bless", Dice: 1}, []int{1}, ruleset.ErrChoice},
		"is for allies":           {one, bdp.Spell{Kind: bdp.Miracle, Name: "Bless", Dice: 1}, []int{2}, ruleset.ErrChoice},
		"only a bolt has changes": {one, bdp.Spell{Kind: bdp.OtherSpell, Name: "Fog", Dice: 2, Quick: true}, nil, ruleset.ErrChoice},
	} {
		_, err := c.cast(dice.NewScript(), c.spell, 0, c.targets...)
		require.ErrorIs(t, err, c.is, why)
		require.ErrorContains(t, err, why)
	}
}

func TestASpellsHelpGivesItsRisks(t *testing.T) {
	g, e := scene{party: ilse, foes: ogre}.start()
	help := map[string]string{}
	for _, o := range g.Options(e, 0) {
		help[o.Label] = o.Help
	}
	assert.Equal(t, "3d6+3 damage, less Armor. A full turn. The chance of Fatigue is 88%, and of feedback 44%.", help["Cast a bolt with 3 dice: Ogre"])
}

func TestPrayer(t *testing.T) {
	_, e := scene{party: "Odo: 5 HP, 4/14 WIL, 1 FD", foes: ogre}.start()
	party := []ruleset.Fighter{e.Combatants[0].Fighter.Whole()}
	for _, c := range []struct {
		bonus int
		faces []int
		wil   int
	}{{0, []int{1}, 4}, {0, []int{3, 2}, 6}, {0, []int{4, 4}, 9}, {0, []int{6}, 14}, {1, []int{1, 1}, 5}, {3, []int{3}, 14}} {
		script := dice.NewScript(c.faces...)
		rested, _, err := ruleset.Rest(script, party, ruleset.NightRest, nil, ruleset.Comfort{Prayer: c.bonus})
		require.NoError(t, err)
		assert.Equal(t, c.wil, rested[0].WIL.Now, c)
		assert.Zero(t, script.Left())
	}
	_, _, err := ruleset.Rest(dice.NewScript(), party, ruleset.NightRest, nil, ruleset.Comfort{Prayer: 4})
	require.ErrorIs(t, err, ruleset.ErrChoice)
}

func TestTheComputerTriesACounterspellOnTheSpellAsItWasCast(t *testing.T) {
	for _, edition := range testkit.Some(t, 1, []bdp.Edition{bdp.Edition132, bdp.Edition2}) {
		g, e := scene{edition: edition, party: "Ilse: 9 HP, 3 MD | Odo: 9 HP, 2 FD, Miracles: Replenish", foes: "Lich: 9 HP, 3 MD | " + ogre}.start()
		player, err := computer.New(t.Context(), g, e)
		require.NoError(t, err)
		assert.Len(t, testkit.Must(player.Choices(e)), 4)
	}
}
