package riposte_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte"
	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/statblock"
)

// A from is the method Rules.From of any ruleset.
type from[F any] = func(ruleset.Fighter) (F, ruleset.Account, error)

func comesBack[F interface{ Whole() ruleset.Fighter }](t require.TestingT, f ruleset.Fighter, convert from[F]) F {
	own, _, err := convert(f)
	require.NoError(t, err)
	require.Equal(t, f, own.Whole())
	return own
}

func TestAFighterComesBackWholeFromEveryRulesetAndFromJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := ruletest.Fighter().Draw(t, "fighter")
		f.ID = rapid.IntRange(0, 1000).Draw(t, "id")
		testkit.RoundTrip(t, f)
		testkit.RoundTrip(t, comesBack(t, f, combat.Rules{}.From))
		testkit.RoundTrip(t, comesBack(t, f, duel.Rules{}.From))
		testkit.RoundTrip(t, comesBack(t, f, oddduel.Rules{}.From))
		testkit.RoundTrip(t, comesBack(t, f, ruletest.BDPRules().Draw(t, "rules").From))
	})
}

func TestPrintedWeaponsComeBackFromEveryRuleset(t *testing.T) {
	for _, attack := range []string{
		"javelin (d6, ranged)", "bomb (d8+1, blast)", "pike (d8, piercing, reach, push 6)", "silver spear (d8)",
		"claws (d4+d6+d8)", "short bow (d6) or dagger (d6)",
	} {
		f, _, err := testkit.Must(statblock.Parse("6 HP, " + attack)).Fighter(statblock.Options{})
		require.NoError(t, err)
		comesBack(t, f, combat.Rules{}.From)
		comesBack(t, f, duel.Rules{}.From)
		comesBack(t, f, oddduel.Rules{}.From)
		comesBack(t, f, bdp.Rules{}.From)
		comesBack(t, f, bdp.Rules{Edition: bdp.Edition2}.From)
	}
}

func TestAConditionsTextGivesTheSameCondition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := ruletest.Condition().Draw(t, "condition")
		special, err := ruleset.ParseSpecial(want.String())
		require.NoError(t, err)
		c, err := ruleset.New("Mara", 6, 12, 10, 10).Gain(special)
		require.NoError(t, err)
		require.Equal(t, ruleset.ListOf(want), c.Conditions, want.String())
	})
}

// survivesJSON checks that a value is read back whole, and that an unknown key is refused and changes nothing.
func survivesJSON[V any](t *rapid.T, v V) {
	testkit.RoundTrip(t, v)
	junk := bytes.Replace(testkit.Must(json.Marshal(v)), []byte("{"), []byte(`{"junk":1,`), 1)
	var read V
	require.ErrorIs(t, json.Unmarshal(junk, &read), ruleset.ErrJSON)
	require.Zero(t, read)
}

func TestEveryStateSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pair := ruletest.DuelState().Draw(t, "duel")
		survivesJSON(t, pair)
		survivesJSON(t, combat.State{Fighters: [2]combat.Fighter{combat.Fighter(pair.Fighters[0]), combat.Fighter(pair.Fighters[1])}})
		survivesJSON(t, ruletest.Fight().Draw(t, "fight"))
		survivesJSON(t, ruletest.OddDuelState().Draw(t, "Odd Duel"))
		survivesJSON(t, ruletest.Melee().Draw(t, "melee"))
		survivesJSON(t, ruletest.BDPState().Draw(t, "pair"))
		survivesJSON(t, ruletest.Encounter().Draw(t, "encounter"))
	})
}

// harmful draws the two sides of a fight, whose specials do nothing but damage.
func harmful[F any](t *rapid.T, most int, convert from[F]) (sides [2][]F) {
	specials := []string{"Sting: on hit, d4 damage", "Burn: each round d4 damage, 3 rounds", "Bolt: action, one foe, d6 damage"}
	for side := range sides {
		for i := range rapid.IntRange(1, most).Draw(t, "how many") {
			c := ruleset.New("", rapid.IntRange(1, 20).Draw(t, "HP"), 12, 10, 10)
			for _, words := range specials {
				if rapid.Bool().Draw(t, words) {
					c = testkit.Must(c.Gain(testkit.Special(words)))
				}
			}
			f, _, err := convert(ruleset.Fighter{ID: 41 + 36*side + i, Character: c, Weapon: ruleset.Weapon{Name: "spear", Dice: dice.D(8)}})
			require.NoError(t, err)
			sides[side] = append(sides[side], f)
		}
	}
	return sides
}

type outcome interface {
	Account() ruleset.Account
	Hits() []ruleset.Hit
}

// hitsAddUp plays some rounds, in each of which the hits on a fighter are all the HP and STR that they lose.
func hitsAddUp[S, C any, O outcome](t *rapid.T, g match.Game[S, C, O], s S) {
	roster := g.Roster(s)
	require.Equal(t, 41, roster[0].ID, "the caller's ids are kept")
	require.False(t, g.Result(s).Over(), "a new fight is ready to play")
	ask := func(d ruleset.Decision) (string, error) {
		return rapid.SampledFrom(d.Options).Draw(t, "decision"), nil
	}
	for round := 0; round < 4 && !g.Result(s).Over(); round++ {
		next, out, err := g.Play(ruletest.Roller(t), ask, s, ruletest.Choices(g, s).Draw(t, "choices"))
		require.NoError(t, err)
		if strings.Contains(testkit.Kinds(out.Account()), "rallied") {
			return // a rally gives HP back
		}
		left := map[int][2]int{}
		for _, m := range g.Roster(s) {
			left[m.ID] = [2]int{m.Character.HP.Now, m.Character.STR.Now}
		}
		for _, hit := range out.Hits() {
			require.Contains(t, left, hit.By)
			left[hit.On] = [2]int{left[hit.On][0] - hit.Harm.HPLost, left[hit.On][1] - hit.Harm.STRLost}
		}
		for _, m := range g.Roster(next) {
			require.Equal(t, left[m.ID], [2]int{m.Character.HP.Now, m.Character.STR.Now}, "fighter %d in:\n%v", m.ID, out.Account())
		}
		s = next
	}
}

func TestEveryOutcomeListsItsHits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		duelists := harmful(t, 1, duel.Rules{}.From)
		hitsAddUp(t, duel.Game{}, duel.New(duelists[0][0], duelists[1][0]))
		fighters := harmful(t, 3, combat.Rules{}.From)
		hitsAddUp(t, combat.FightGame{}, combat.New(fighters[0], fighters[1]))
		odd := harmful(t, 3, oddduel.Rules{}.From)
		hitsAddUp(t, oddduel.MeleeGame{}, oddduel.NewMelee(odd[0], odd[1]))
		blockers := harmful(t, 3, bdp.Rules{}.From)
		hitsAddUp(t, bdp.EncounterGame{}, bdp.NewEncounter(blockers[0], blockers[1]))
	})
}

func TestAPairsHitsNameWhoStruckWhom(t *testing.T) {
	mara := ruleset.Fighter{ID: 41, Character: ruleset.New("Mara", 9, 12, 10, 10), Weapon: ruleset.Weapon{Name: "stick", Dice: dice.D(6)}}
	corvin := mara
	corvin.ID = 77
	blows := func(out outcome, err error) (all [][3]int) {
		require.NoError(t, err)
		for _, hit := range out.Hits() {
			all = append(all, [3]int{hit.By, hit.On, hit.Harm.HPLost})
		}
		return all
	}
	want := [][3]int{{41, 77, 2}, {77, 41, 3}}
	odd := oddduel.New(oddduel.Fighter(mara), oddduel.Fighter(corvin))
	assert.Equal(t, want, blows(oddduel.Rules{}.Resolve(dice.NewScript(2, 3), odd, oddduel.Attack, oddduel.Attack)))
	pair := bdp.New(comesBack(t, mara, bdp.Rules{}.From), comesBack(t, corvin, bdp.Rules{}.From))
	assert.Equal(t, want, blows(bdp.Rules{}.Resolve(dice.NewScript(1, 2, 3), pair, bdp.NoReaction, bdp.NoReaction)))
}

func TestAnEntrantsDiceRollItsScores(t *testing.T) {
	m, _, err := riposte.Games().Start(host.Setup{Game: "fight", Entrants: []host.Entrant{
		{Block: "Mara: 6 HP", Side: dice.First},
		{Block: "Rat: d6 HP, 4 STR, 9 DEX, 9 WIL", Side: dice.Second, Dice: dice.NewScript(5)},
	}})
	require.NoError(t, err)
	assert.Equal(t, 5, testkit.Must(m.Sheets(dice.Second))[0].HP.Max)
}
