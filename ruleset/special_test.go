package ruleset_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
)

func special(words string) ruleset.Special { return testkit.Must(ruleset.ParseSpecial(words)) }

func bearing(words ...string) ruleset.Character {
	c := ruleset.New("Mara", 6, 12, 10, 10)
	for _, w := range words {
		c = testkit.Must(c.Gain(special(w)))
	}
	return c
}

var spoken = []string{
	"Blinking: melee attacks on it impaired", "Wail: action, all foes, WIL save, knocked out", "Gaze: action, one foe, 3 rounds, then paralysed",
	"Stingers: on wound, each round d4 damage", "Tonic: action, self, 1/2 uses, heal d6 STR", "Bolt: action, one foe, d6+d6+3 damage ignores Armor",
	"Shield: action, one ally, costs Fatigue, attacks on it harmless unless magic, 6 rounds", "Wake: action, all allies, cures Sleep",
	"Curse: attacks on it impaired unless silver or magic, silver attacks on it enhanced", "Rot: on critical, deprived, until cured",
	"Blood: on hit, self, heal 6 HP", "Rust: on critical, -3 Armor, until rested", "Dread: action, one foe, no HP, until WIL save", "Hydra: fights on",
}

func TestSpecialsAreWrittenAsTheyAreRead(t *testing.T) {
	for _, words := range spoken {
		s := special(words)
		assert.Equal(t, words, s.String())
		assert.Equal(t, strings.ToLower(words), strings.ToLower(special(strings.ToUpper(words)).String()))
		testkit.RoundTrip(t, s)
		testkit.RoundTrip(t, bearing(words))
	}
	assert.Len(t, ruleset.ReadyMade(), 4)
}

func TestNoSpecialIsGuessedAt(t *testing.T) {
	_, err := ruleset.ParseSpecial("Hex: action, turns to frog, dies")
	assert.ErrorContains(t, err, "turns to frog")
	for _, words := range []string{
		"", "Hex: action, on hit, dies", "Hex: action, dies, flees", "Hex: action, then dies", "Hex: on hit, all foes, dies",
		"Hex: action, 1 round, then idle, 1 round, then dies", "Hex: action, HP save, dies", "Hex: action, d4 HP loss", "Hex: action, 3/2 uses, dies",
	} {
		assert.ErrorIs(t, testkit.Err(ruleset.ParseSpecial(words)), ruleset.ErrEffect, words)
	}
	assert.ErrorIs(t, testkit.Err(ruleset.ParseSpecial("Hex: idle, 1000 rounds")), ruleset.ErrLimit)
	c := bearing()
	for i := range 16 {
		c = testkit.Must(c.Gain(special(fmt.Sprint("Hex ", i, ": idle"))))
	}
	assert.ErrorIs(t, testkit.Err(c.Gain(special("More: idle"))), ruleset.ErrLimit)
}

// turn is one whole turn of a character, with scripted dice.
func turn(t *testing.T, c ruleset.Character, faces ...int) ruleset.Character {
	return testkit.Scripted(t, faces, func(r dice.Roller) (ruleset.Character, error) {
		c, _, err := c.BeginTurn().EndTurn(r, 0, false, nil)
		return c, err
	})
}

func TestAConditionAgesByAmountThenSaveThenCount(t *testing.T) {
	poisoned := bearing("Venom: each round d4 STR loss, until STR save, 2 rounds, then paralysed")
	saved := turn(t, poisoned, 3, 9)
	assert.Equal(t, []int{9, 0}, []int{saved.STR.Now, len(slices.Collect(saved.Conditions.All()))})
	failed := turn(t, poisoned, 3, 10)
	assert.Equal(t, ruleset.Up, failed.Status)
	assert.Equal(t, ruleset.Paralysed, turn(t, failed, 1, 20).Status)
	assert.Equal(t, ruleset.Up, turn(t, failed, 1, 2).Status, "what follows then needs the rounds to run out")
}

func TestAConditionDoesNotAgeInTheTurnThatGaveIt(t *testing.T) {
	c := testkit.Must(bearing().BeginTurn().Gain(special("stunned")))
	c, _, err := c.EndTurn(dice.NewScript(), 0, false, nil)
	require.NoError(t, err)
	assert.True(t, c.Idle())
	assert.False(t, turn(t, c).Idle())
}

func TestAConditionThatIsGivenAgainStartsAfresh(t *testing.T) {
	ward := special("Ward: action, one ally, +1 Armor, 5 rounds").Effect
	c, _, err := ward.Apply(dice.NewScript(), bearing("Ward: +1 Armor, 1 round"))
	require.NoError(t, err)
	assert.Equal(t, "[Ward: +1 Armor, 5 rounds]", c.Conditions.String())
}

func TestTheSaveAgainstPanicCostsAnAction(t *testing.T) {
	c := bearing("panicked")
	require.Len(t, c.Actions(), 1)
	after, _, err := c.BeginTurn().EndTurn(dice.NewScript(), 0, true, nil)
	require.NoError(t, err, "no die is thrown")
	assert.False(t, after.Conditions.IsZero())
	assert.True(t, turn(t, c, 1).Conditions.IsZero(), "in a game with no actions, the save is free")
}

func TestAFaultyConditionIsNamed(t *testing.T) {
	harm := special("Burn: action, one foe, d4 damage").Effect
	gives := special("Daze: action, one foe, idle, 1 round").Effect
	for cause, d := range map[string]ruleset.Condition{
		"needs a name":       {},
		"the name is past":   {Name: strings.Repeat("x", ruleset.MaxName+1)},
		"its Armor is past":  {Name: "x", Armor: 1000},
		"count are negative": {Name: "x", Rounds: -1},
		"number of rounds":   {Name: "x", Then: harm},
		"gives no condition": {Name: "x", Each: gives},
		"STR, DEX or WIL":    {Name: "x", UntilSave: ruleset.HP},
		"names no save":      {Name: "x", SaveIsAction: true},
	} {
		c := bearing()
		c.Conditions = ruleset.ListOf(d)
		assert.ErrorIs(t, c.Validate(), ruleset.ErrEffect)
		assert.ErrorContains(t, c.Validate(), cause)
	}
}

func TestATranslationWithAnUnknownValueIsRefused(t *testing.T) {
	require.NoError(t, ruleset.English().Validate())
	assert.NoError(t, ruleset.Language{"up": "{name} se relève."}.Validate())
	err := ruleset.Language{"up": "{nom} se relève."}.Validate()
	assert.ErrorIs(t, err, dice.ErrWord)
	assert.ErrorContains(t, err, `"up" has {nom}`)
}

func TestHowAnAttackStands(t *testing.T) {
	wolf := bearing("Curse: attacks on it impaired unless silver or magic, silver attacks on it enhanced", "Winds: ranged attacks on it harmless")
	for weapon, want := range map[ruleset.Weapon][3]bool{
		{Name: "axe"}: {true, false, false}, {Name: "Silver sword"}: {false, true, false},
		{Name: "axe", Qualities: "magic"}: {}, {Name: "magic longbow"}: {false, false, true},
	} {
		impaired, enhanced, harmless := bearing().Against(wolf, weapon)
		assert.Equal(t, want, [3]bool{impaired, enhanced, harmless}, weapon.Name)
	}
}

func TestWhatEachRestEnds(t *testing.T) {
	c := bearing("Nature: +1 Armor", "Daze: idle, 3 rounds", "Gas: own attacks impaired, until rested", "Rot: -1 Armor, until cured", "Tonic: action, self, 0/2 uses, aid")
	for care, want := range map[ruleset.Care]int{ruleset.ShortRest: 3, ruleset.NightRest: 2, ruleset.WeekRest: 2, ruleset.Recharge: 3, ruleset.Recharge.Of("tonic"): 3} {
		rested := testkit.Rested(c, care)
		assert.Equal(t, want, len(slices.Collect(rested.Conditions.All())), care)
		assert.Equal(t, care == ruleset.Recharge.Of("tonic"), rested.Actions() != nil, care)
	}
}

func FuzzParseSpecial(f *testing.F) {
	for _, words := range spoken {
		f.Add(words)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ruleset.ParseSpecial(text)
		if err != nil {
			return
		}
		require.NoError(t, s.Validate())
		require.Equal(t, s, special(s.String()))
	})
}

func ExampleParseSpecial() {
	sleep, _ := ruleset.ParseSpecial("Sleep: action, one foe, WIL save, asleep")
	mara := ruleset.New("Mara", 6, 12, 14, 10)
	mara, impact, _ := sleep.Effect.Resolve(dice.NewScript(15), 1, 0, mara, ruleset.Damage{})
	fmt.Println(impact.Account("Mara"))
	fmt.Println("Idle:", mara.Idle())
	// Output:
	// Mara is the target of Sleep.
	// Mara fails the WIL save (15 against 10).
	// Mara now has Sleep, and so cannot act and is open to Enhanced attacks until hurt.
	// Idle: true
}

func ExampleLanguage() {
	italian := ruleset.English()
	italian["lose_hp"] = "{name} perde {hp} PF."
	var told ruleset.Account
	told.Say("lose_hp", "Mara", 3)
	fmt.Println(told[0].Text)
	fmt.Println(italian.Tell(told[0]))
	// Output:
	// Mara loses 3 HP.
	// Mara perde 3 PF.
}

func TestAStoredCostOfFatigueIsOne(t *testing.T) {
	var c ruleset.Character
	const stored = `{"name":"Ilse","hp":3,"str":9,"dex":9,"wil":9,"specials":[{"effect":{"name":"Hex"},"when":"action","fatigue":true}]}`
	require.NoError(t, json.Unmarshal([]byte(stored), &c))
	assert.Equal(t, 1, c.Actions()[0].Fatigue)
}
