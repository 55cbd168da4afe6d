package statblock_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/statblock"
)

func TestBlocksAsPagesPrintThem(t *testing.T) {
	const hound = "Bog Hound: 4 HP, 11 STR, bite (d8)"
	for _, c := range []struct {
		text, want string
		notes      []string
	}{
		{`<h2 class="t">Bog Hound</h2>` + "\n" + `<h3 class="s">4 HP, 11 STR, bite (d8)</h3>`, hound, nil},
		{"<H2 id=a>Bog Hound</H2>\n<p>It howls in the reeds.</p>\n<p style='x'>4 HP, 11 STR, <a href=\"b.html\">bite</a> (d8)</p>", hound, nil},
		{`<li class="m"><strong class="n">Bog Hound</strong>: 4 HP, 11 STR, bite (d8)</li>`, hound, nil},
		{
			"| 3 | You were bitten. You are now a **Wereboar** [7 HP, 14 STR, tusks (d8)]. |", "Wereboar: 7 HP, 14 STR, tusks (d8)",
			[]string{"3 | You were bitten. You are now a Wereboar"},
		},
		{"In the **cellar** there are 3 **Rats** (2 HP, nip (d4))", "3 Rats: 2 HP, nip (d4)", []string{"In the cellar there are 3 Rats"}},
		{"Lord of the **Flies**: 4 HP, 9 STR", "Lord of the Flies: 4 HP, 9 STR", nil},
		{"MARSH BEASTS\nBOG HOUND\nSTR 11, 4hp, d8 Bite.", "BOG HOUND: 4 HP, 11 STR, Bite (d8)", nil},
		{"Marsh Beasts\nBog Hound\n4 HP, 11 STR, bite (d8)", hound, nil},
		{"Bog Hound\nMarsh Predator\n4 HP, 11 STR, bite (d8)", hound, nil},
		{"BOG HOUND\nLARGE\n4 HP, 11 STR", "BOG HOUND: 4 HP, 11 STR", nil},
		{
			"DEX 13, 5hp, rusty axe\n(d6).\nWithout its axe, a half\ncauses only d4 Damage.", "5 HP, 13 DEX, rusty axe (d6)",
			[]string{"Without its axe, a half causes only d4 Damage"},
		},
		{"4 HP, 11 STR\nSmells of the bog\nbite (d8).", "4 HP, 11 STR, bite (d8)", []string{"Smells of the bog"}},
		{"4 HP, 11 STR\n- Smells of the bog\n- hunts in the dark.", "4 HP, 11 STR", []string{"Smells of the bog", "hunts in the dark"}},
		{
			"STR 18, 20hp, d10 Sting.\nCritical Damage: the victim loses\n2d6 STR.", "20 HP, 18 STR, Sting (d10)",
			[]string{"Critical Damage: the victim loses 2d6 STR"},
		},
		{"4 HP, bite (d6)\n- It misses its master :(\n- It likes you :)", "4 HP, bite (d6)", []string{"It misses its master :(", "It likes you :)"}},
		{"4 HP, bite (d6)\n- It is sad (or so they say\n- Lives alone", "4 HP, bite (d6)", []string{"It is sad (or so they say", "Lives alone"}},
		{"4 HP, bite (d6). It wants a) food b) sleep. claws (d4)", "4 HP, bite (d6) or claws (d4)", []string{"It wants a) food b) sleep"}},
		{"4 HP, 13 STR\nClaws (d6) Tongue (d8)", "4 HP, 13 STR, Claws (d6) or Tongue (d8)", nil},
		{"4 HP, 13 STR\nClaws (d6) Long Tongue (d8, blast) Tail (d4)", "4 HP, 13 STR, Claws (d6) or Long Tongue (d8, blast) or Tail (d4)", nil},
		{"4 HP, 9 CTRL, whisper (d6 CTRL)", "4 HP, 9 WIL, whisper (d6, WIL damage)", nil},
		{"4 HP, 9 STR, wail (d6, Charisma damage) or web (d4 to Dexterity)", "4 HP, 9 STR, wail (d6, WIL damage) or web (d4, DEX damage)", nil},
	} {
		entries := testkit.Must(statblock.Read(strings.NewReader(c.text)))
		if assert.Len(t, entries, 1, c.text) && assert.NoError(t, entries[0].Err, c.text) {
			b := entries[0].Block
			assert.Equal(t, c.notes, b.Notes, c.text)
			b.Notes = nil
			assert.Equal(t, c.want, b.String(), c.text)
			pasted := testkit.Must(statblock.Parse(c.text))
			pasted.Notes = nil
			assert.Equal(t, b, pasted, c.text)
		}
	}
}

func TestAFaultInAScoreOrAnAttackStillRefusesABlock(t *testing.T) {
	for _, text := range []string{"4 HP, 9 STR\nClaws (d6", "4 HP\nSTR: ?", "4 HP, 9 STR. Rat 3 HP", "4 HP, 9 STR\nAttacks: bite (d6"} {
		_, err := statblock.Parse(text)
		assert.ErrorAs(t, err, new(*statblock.Error), text)
	}
}

func TestScoresInASentenceAreNoFighter(t *testing.T) {
	for _, text := range []string{
		"Having STR 0 means death; having DEX 0 is paralysis; having WIL 0 is madness.",
		"With 0 HP you are open to wounds, and 0 STR kills you outright.",
	} {
		assert.Empty(t, testkit.Must(statblock.Read(strings.NewReader(text))), text)
	}
}

func TestANoteIsAMissedPowerIfItSpeaksOfTheRules(t *testing.T) {
	for note, name := range map[string]string{
		"Breath: d12 to all nearby":              "Breath",
		"Those who meet its eye must save":       "Those who meet its",
		"Its touch drains 2 STR":                 "Its touch drains 2",
		"Regains 3hp a round":                    "Regains 3hp a round",
		"Attacks on it are impaired":             "Attacks on it are",
		"description: Immune to fire":            "Immune to fire",
		"Paralyses for d4 rounds":                "Paralyses for d4 rounds",
		"Critical Damage: it swallows them":      "Critical Damage",
		"[Gaze: turns to salt]":                  "Gaze",
		"gold: 5":                                "",
		"undead":                                 "",
		"Has a will of iron and great strength":  "",
		"Carries d6 gold":                        "",
		"Appears in packs of d6":                 "",
		"Helm: 1 Armor, not worn":                "",
		"Wears the armor of those it has beaten": "",
	} {
		b := testkit.Must(statblock.Parse("Imp: 4 HP"))
		b.Notes = []string{note}
		f, _, err := b.Fighter(statblock.Options{})
		require.NoError(t, err)
		if name == "" {
			assert.Empty(t, statblock.Missed(f), note)
			continue
		}
		assert.Equal(t, []statblock.Power{{Name: name, Note: note}}, statblock.Missed(f))
		b.Specials = testkit.Must(statblock.Parse("1 HP [" + name + ": on hit, d4 damage]")).Specials
		f, _, err = b.Fighter(statblock.Options{})
		require.NoError(t, err)
		assert.Empty(t, statblock.Missed(f), note)
	}
}

func TestASpecialWithNoWordInItsNameStandsForNoNote(t *testing.T) {
	b := testkit.Must(statblock.Parse("4 HP, bite (d6)\nImmune to fire. [?!: on hit, d4 damage]"))
	f, _, err := b.Fighter(statblock.Options{})
	require.NoError(t, err)
	assert.NotZero(t, f.Specials)
	assert.Len(t, statblock.Missed(f), 1)
}

func ExampleMissed() {
	const mummy = "Mummy: 9 HP, 14 STR, touch (d8)\nWrapped in linen.\nDread: all who see it make a WIL save or freeze."
	for _, text := range []string{mummy, mummy + " [Dread: action, all foes, WIL save, stunned]"} {
		block, _ := statblock.Parse(text)
		fighter, _, _ := block.Fighter(statblock.Options{})
		fmt.Printf("%+v\n", statblock.Missed(fighter))
	}
	// Output:
	// [{Name:Dread Note:Dread: all who see it make a WIL save or freeze}]
	// []
}
