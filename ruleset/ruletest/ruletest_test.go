package ruletest_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/ruletest"
)

func TestDrawsAreValid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		require.NoError(t, ruletest.Character().Draw(t, "character").CanAct())
		require.NoError(t, ruletest.Weapon().Draw(t, "weapon").Validate())
		_, err := ruletest.Pool(rapid.Int().Draw(t, "most")).Draw(t, "pool").Each(ruletest.Roller(t), dice.Label{})
		require.NoError(t, err)
	})
}

func Example() {
	// In a test, the function goes to rapid.Check.
	saves := rapid.Custom(func(t *rapid.T) dice.SaveRoll {
		c := ruletest.Character().Draw(t, "character")
		save, err := dice.Save{Score: c.STR.Now}.Roll(ruletest.Roller(t), dice.Label{})
		if err != nil || save.Kept == 20 && save.Passed {
			t.Fatalf("%v, %v", save, err)
		}
		return save
	})
	fmt.Println(saves.Example().Rolled())
	// Output: true
}
