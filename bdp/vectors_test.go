package bdp_test

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/dice/odds"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

type vectorWeapon struct {
	Name             string
	Eversharp, Magic uint8
	UntrainedType    bool `json:"untrained_type"`
	UntrainedTags    bool `json:"untrained_tags"`
}

type vectorFighter struct {
	testkit.Fighter
	Weapons            []vectorWeapon
	NonLethal, Unaware bool
	Slots              int
	OneWeapon          bool `json:"one_weapon"`
}

func (v vectorFighter) fighter(id int) bdp.Fighter {
	f := bdp.Fighter{ID: id, Character: v.Character(), Knows: knowsAll}
	var held [2]bdp.Weapon
	for i, given := range v.Weapons {
		w := testkit.Must(bdp.Lookup(given.Name))
		w.Tags.Eversharp, w.Tags.Magic, w.UntrainedType, w.UntrainedTags = given.Eversharp, given.Magic, given.UntrainedType, given.UntrainedTags
		held[i] = w
	}
	f = f.Hold(held[0], held[1])
	f.Gear = max(0, v.Slots-f.Slots())
	return f
}

type vector struct {
	Kind, Reaction, Edge, Works, Win, Lose, Draw string

	Rules           bdp.Rules
	Attackers       []vectorFighter
	Target, A, B    vectorFighter
	Approaching     bool
	Results         []testkit.Changes
	Weapons         []vectorWeapon
	Score, Contests int
	AFirst          string `json:"a_first"`
}

func TestVectors(t *testing.T) {
	testkit.Vectors(t, func(t *testing.T, v vector) {
		map[string]func(*testing.T){"attack": v.attack, "gambit": v.gambit, "clash": v.clash, "showdown": v.showdown}[v.Kind](t)
	})
}

func (v vector) attack(t *testing.T) {
	target := v.Target.fighter(0)
	var response bdp.Response
	require.NoError(t, response.Reaction.UnmarshalText([]byte(cmp.Or(v.Reaction, "none"))))
	var strikes []bdp.Strike
	for i, a := range v.Attackers {
		strikes = append(strikes, bdp.Strike{Attacker: a.fighter(i + 1), Approaching: v.Approaching, NonLethal: a.NonLethal, Unaware: v.Target.Unaware})
	}
	type marks struct {
		fighter                        bdp.Fighter
		scar                           ruleset.Scar
		location                       string
		rallied, morale, pushed, swept bool
	}
	testkit.Expect(t, true, v.Results, func(r dice.Roller) (after [4]marks, err error) {
		out, err := v.Rules.GangUp(r, strikes, target, response)
		for _, f := range append(out.Attackers, out.Target) {
			after[f.ID].fighter = f
		}
		for _, b := range []*bdp.Blow{&out.Exchange.Parry, &out.Exchange.Blow, &out.Exchange.FightBack} {
			m := &after[b.On.ID]
			m.scar, m.location = cmp.Or(b.Harm.Scar, m.scar), cmp.Or(b.Critical.Location, m.location)
			m.rallied, m.morale = m.rallied || b.Critical.Rallied, m.morale || b.Critical.Brutal
			m.pushed, m.swept = m.pushed || b.Pushed, m.swept || b.Sweep
		}
		return after, err
	}, func(after [4]marks) testkit.Changes {
		describe := func(before bdp.Fighter) testkit.Changes {
			m := after[before.ID]
			c := testkit.Changed(before.Character, m.fighter.Character, m.scar)
			c.Note("location", "", m.location)
			for key, holds := range map[string]bool{
				"rallied": m.rallied, "morale": m.morale, "pushed": m.pushed, "swept": m.swept,
				"shocked": m.fighter.Has(bdp.Shocked), "bleeding": m.fighter.Has(bdp.Bleeding),
			} {
				c.Note(key, false, holds)
			}
			return c
		}
		var attackers []testkit.Changes
		for _, s := range strikes {
			attackers = append(attackers, describe(s.Attacker))
		}
		return testkit.Changes{"attackers": attackers, "target": describe(target)}
	})
}

func (v vector) gambit(t *testing.T) {
	scores := testkit.Fighter{STR: v.Score, DEX: 10, WIL: 10}
	by, on := vectorFighter{Fighter: scores, Weapons: v.Weapons}.fighter(0), vectorFighter{Fighter: scores}.fighter(1)
	require.NoError(t, on.Edge.UnmarshalText([]byte(cmp.Or(v.Edge, "none"))))
	assert.Equal(t, v.Works, testkit.Chance(t, func(r dice.Roller) (bool, error) {
		out, err := v.Rules.Gambit(r, by, on, bdp.Gambit{Effect: bdp.Trip, Ability: ruleset.STR, NoAnswer: true})
		return out.Attempt.Works, err
	}))
}

func (v vector) clash(t *testing.T) {
	assert.Equal(t, v.AFirst, testkit.Chance(t, func(r dice.Roller) (bool, error) {
		out, err := v.Rules.Clash(r, v.A.fighter(0), v.B.fighter(1), bdp.Clash{Approaching: v.Approaching, OneWeapon: [2]bool{v.A.OneWeapon, v.B.OneWeapon}})
		return out.First == dice.First, err
	}))
}

// Three contests have too many faces to walk, so this one goes by readings.
func (v vector) showdown(t *testing.T) {
	assert.Equal(t, map[dice.Side]string{dice.First: v.Win, dice.Second: v.Lose, dice.Neither: v.Draw},
		testkit.Chances(odds.ByReading(t.Context(), func(r dice.Roller) (dice.Side, error) {
			out, err := v.Rules.Showdown(r, v.A.fighter(0), v.B.fighter(1), bdp.Showdown{Form: bdp.Friendly, Ranged: v.Contests == 2})
			return out.Winner, err
		})))
}

var knowsAll = ruleset.Known{Block: true, Dodge: true, Parry: true, FightBack: true}
