package auto_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/auto"
	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

func fighter(band []string, id int) bdp.Fighter {
	f, _, err := bdp.Rules{}.FromBlock(testkit.Must(statblock.Parse(band[id%len(band)])), statblock.Options{})
	return testkit.Must(f, err)
}

func TestItBeatsAttackingAtRandom(t *testing.T) {
	testkit.OnlyLong(t)
	wins, losses := testkit.AgainstRandom(against)
	t.Logf("it wins %.1f%% and loses %.1f%%", 100*wins, 100*losses)
	assert.Greater(t, wins, 1.2*losses)
}

func mirror(band []string) bdp.Encounter {
	e := bdp.Encounter{Range: bdp.Near}
	for id := range 2 * len(band) {
		f := fighter(band, id)
		f.ID = id
		e.Combatants = append(e.Combatants, bdp.Combatant{Fighter: f, Side: dice.SideOf(id / len(band))})
	}
	return e
}

var sensible = auto.React(bdp.Rules{})

// against plays one side by the computer. The other attacks at random, and reacts as the computer does.
func against(band []string, mine dice.Side, r dice.Roller, rng *rand.Rand) ruleset.Result {
	e := mirror(band)
	for round := 0; round < 100 && !e.Result().Over(); round++ {
		intentions := auto.Intentions(bdp.Rules{}, e)
		for id, c := range e.Combatants {
			attacks := slices.DeleteFunc(bdp.EncounterGame{}.Choices(e, id), func(in bdp.Intention) bool {
				return in.Action != bdp.Attack || in.After != bdp.Stay || in.Before == bdp.Brace
			})
			if len(attacks) > 0 && c.Side != mine {
				intentions[id] = attacks[rng.IntN(len(attacks))]
			}
		}
		e = testkit.Must(bdp.Rules{}.Round(r, e, intentions, sensible)).Next
	}
	return e.Result()
}

func TestOutOfReachItRunsAtTheFoe(t *testing.T) {
	e := mirror([]string{"4 HP, sword (d8)"})
	e.Range = bdp.Distant
	want := bdp.Intention{Before: bdp.Advance, Action: bdp.Wait, After: bdp.Advance, Target: 1}
	assert.Equal(t, want, auto.Intentions(bdp.Rules{}, e)[0])
}
