package ruleset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/internal/testkit"
)

func TestSpecialsAreExplainedToPlayers(t *testing.T) {
	for words, want := range map[string]string{
		"Wail: action, all foes, WIL save, idle, 1 round":                    "Every foe makes a WIL save, or loses their next turn.",
		"Tonic: action, self, 2 uses, heal d6 STR":                           "The user regains d6 STR. Uses left: 2 of 2.",
		"Bolt: action, costs Fatigue, d6+1 damage ignores Armor":             "One foe takes d6+1 damage that ignores Armor. It costs 1 Fatigue.",
		"Venom: on wound, each round 1 STR loss, 2 rounds, then knocked out": "After a blow that takes STR: The victim loses 1 STR each round for 2 rounds, and then is knocked out.",
		"Ghost: attacks on it harmless unless silver or magic":               "This fighter is not harmed by attacks that are not silver or magic.",
		"Sleep: action, helpless, until hurt, until WIL save":                "One foe cannot act and is open to Enhanced attacks until they pass a WIL save, or until hurt.",
	} {
		assert.Equal(t, want, testkit.Special(words).Explain().Text)
	}
}
