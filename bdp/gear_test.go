package bdp_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

func TestAShieldGivesNoArmorWithoutAHandForIt(t *testing.T) {
	f := read("Knight: 6 HP, 2 Armor, longsword (d8) or greatsword (d10, bulky), shield", false)
	great := testkit.Must(f.Draw(1))
	again := testkit.Must(great.Draw(1))
	for _, c := range []struct {
		f           bdp.Fighter
		armor, slot int
	}{{f, 2, 2}, {great, 1, 3}, {again, 2, 2}} {
		assert.Equal(t, []int{c.armor, c.slot}, []int{bdp.Rules{}.ArmorOf(c.f), c.f.Slots()}, c.f.Weapon.Name)
		assert.Equal(t, 6-(4-c.armor), attack{by: fighter(1, d6), on: c.f}.with(t, 4).Target.HP.Now)
	}
}

func TestTheBodyIsNeverDisarmedOrBroken(t *testing.T) {
	disarm := bdp.Gambit{Effect: bdp.Disarm, Ability: ruleset.STR}
	for block, isOffered := range map[string]bool{
		"bite (d8)": false, "venomous claws (d6+d6)": false, "scythe (d8, natural)": false,
		"claw hammer (d8)": true, "dragon fang (d8, held)": true,
	} {
		foe := read("Wolf: 6 HP, "+block, true)
		foe.ID = 1
		e := sides(bdp.Close, 1, fighter(0, d6), foe)
		offered := slices.ContainsFunc(testkit.Must(e.Actions(0)), func(c bdp.Candidate[bdp.Intention]) bool { return c.Choice.Gambit.Effect == bdp.Disarm })
		assert.Equal(t, isOffered, offered, block)

		out := testkit.Must(bdp.Rules{}.Round(dice.NewScript(6, 20), e, intentions{0: {Action: bdp.TryGambit, Gambit: disarm, Target: 1}, 1: wait}, nil))
		assert.Equal(t, isOffered, out.Next.Combatants[1].Fighter.Has(bdp.Disarmed), block)

		foe.NPC = false
		_, err := bdp.Rules{}.Attack(dice.NewSeeded(1), bdp.Strike{Attacker: foe, Break: true}, fighter(0, d6), bdp.Response{Reaction: bdp.NoReaction})
		assert.Equal(t, isOffered, err == nil, block)
	}
}

func TestVersion2SacrificesOnlyHeavierArmor(t *testing.T) {
	for armor, allowed := range [][2]bool{1: {false, false}, 2: {true, false}, 3: {true, true}} {
		for i, special := range []bool{false, true} {
			strike := bdp.Strike{Attacker: wielder(0, "longsword", 0), Special: special}
			_, err := edition2.Attack(dice.NewScript(1), strike, wielder(1, "dagger", armor), bdp.Response{Reaction: bdp.NoReaction, Sacrifice: bdp.ArmorGear})
			assert.Equal(t, allowed[i], err == nil, "Armor %d, special %v", armor, special)
		}
	}
}

func TestVersion2BreaksATieAlikeInEitherOrder(t *testing.T) {
	reeling := wielder(0, "longsword", 0).With(bdp.Reeling)
	for _, c := range []struct {
		fighter bdp.Fighter
		first   int // of 20 throws
	}{{wielder(0, "katana", 0), 12}, {reeling, 0}} {
		c.fighter.DEX.Now = 10
		other := wielder(1, "longsword", 0)
		other.DEX.Now = 10
		var first [2]int
		for face := 1; face <= 20; face++ {
			for seat, pair := range [2][2]bdp.Fighter{{c.fighter, other}, {other, c.fighter}} {
				out, err := edition2.Clash(dice.NewScript(face, 1, 1), pair[0], pair[1], bdp.Clash{})
				require.NoError(t, err)
				if out.First == dice.SideOf(seat) {
					first[seat]++
				}
			}
		}
		assert.Equal(t, [2]int{c.first, c.first}, first, c.fighter.Weapon.Name)
	}
	assert.Equal(t, testkit.Must(edition2.Lookup("halberd")), testkit.Must(edition2.Lookup("Halbert")))
}

func TestNoArmorMeansNoShield(t *testing.T) {
	e := sides(bdp.Close, 1, fighter(0, d6, shield), fighter(1, d6))
	bare := e.Combatants[0].Fighter.Character
	bare.Armor = 0
	assert.False(t, testkit.Must(bdp.EncounterGame{}.Correct(e, 0, bare)).Combatants[0].Fighter.Shield)
	assert.Equal(t, ruleset.Shield, e.Combatants[0].Fighter.Armor)
}
