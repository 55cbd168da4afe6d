package bestiary_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/combat"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

func only(t *testing.T, name, text string) ruleset.Fighter {
	t.Helper()
	entries := read(name, text, statblock.Reader{}).Entries
	require.Len(t, entries, 1)
	require.NoError(t, entries[0].Err)
	f, _, err := entries[0].Block.Fighter(statblock.Options{})
	require.NoError(t, err)
	return f
}

const (
	sheet = `{"name":"Pip","hp":4,"strength":9,"containers":[{"id":0,"name":"Main","slots":10}],"items":[%s]}`
	actor = `{"name":"Pip","type":"%s","system":{"hp":{"value":4,"max":4}},"items":[%s]}`
)

func TestASheetKeepsItsLoad(t *testing.T) {
	const kettle = `{"name":"Axe","tags":["d8"],"location":0},{"name":"Pike","tags":["d10","bulky"],"location":0},
		{"name":"Shield","tags":["1 Armor"],"location":0},{"name":"Chalk","tags":["petty"],"location":0},
		{"name":"Anvil","tags":["bulky"],"location":1},{"name":"Fatigue","tags":[],"location":0,"editable":false}`
	const foundry = `{"name":"Axe","system":{"damageFormula":"d8","equipped":true}},{"name":"Torch","system":{"quantity":3}},
		{"name":"Tent","system":{"bulky":true}},{"name":"Ring","system":{"weightless":true}},{"name":"Fatigue","system":{"quantity":2}}`
	for _, c := range []struct {
		text          string
		free, fatigue int
	}{
		{fmt.Sprintf(sheet, kettle), 5, 1},
		{fmt.Sprintf(sheet, kettle+strings.Repeat(`,{"name":"Rope","tags":[],"location":0}`, 5)), 0, 1},
		{fmt.Sprintf(sheet, kettle+strings.Repeat(`,{"name":"Rope","tags":[],"location":0}`, 9)), 0, 1},
		{fmt.Sprintf(actor, "character", foundry), 2, 2},
		{fmt.Sprintf(actor, "npc", foundry), 9, 0},
		{`{"name":"Pip","hp":4,"inventory":["Bow (d6, bulky)","Cheese","Key (petty)","fatigue"]}`, 6, 1},
		{`{"name":"Pip","hp":4,"attack":"bite (d6)","inventory":["Cheese"]}`, 8, 0},
	} {
		f := only(t, "a.json", c.text)
		assert.Equal(t, c.free, f.FreeSlots(), c.text)
		assert.Equal(t, c.fatigue, f.Fatigue, c.text)
		assert.Empty(t, statblock.Missed(f), c.text)
	}
}

func TestWhatFillsASlotIsNotToldOfAsUnused(t *testing.T) {
	_, unused, err := combat.Rules{}.From(only(t, "a.json", fmt.Sprintf(sheet, `{"name":"Axe","tags":["d8"]},{"name":"Rope","tags":[]}`)))
	require.NoError(t, err)
	assert.Empty(t, unused)
}

func TestASheetWithPointsSpacesAndCapitalsIsTheSame(t *testing.T) {
	const clean = `{"name":"Pip","hp":4,"hp_max":5,"items":[{"name":"Bomb","tags":["d12","uses"],"uses":0,"location":0},{"name":"Rope","quantity":2}]}`
	const untidy = `{"name":"Pip","hp":4.0,"hp_max":5.0,"items":[{"name":" Bomb ","tags":[" d12","Uses "],"uses":0.0,"location":0.0},{"name":"Rope ","quantity":2.0}]}`
	for _, file := range []string{"a.json", "a.yaml"} {
		assert.Equal(t, only(t, file, clean), only(t, file, untidy), file)
	}
	assert.Equal(t, only(t, "a.csv", "name,hp,max hp\nPip,4,5\n"), only(t, "a.csv", "name,hp,max hp\nPip,4.0,5.0\n"))
}

func TestAWeaponKeepsItsUses(t *testing.T) {
	for item, want := range map[string]string{
		`"tags":["d12","blast","uses"],"uses":0`:               "Bomb (d12, blast, 0/1 uses)",
		`"tags":["d12","uses","petty"],"uses":3`:               "Bomb (d12, 3 uses)",
		`"tags":["d12","charges"],"charges":1,"max_charges":4`: "Bomb (d12, 1/4 uses)",
		`"system":{"damage":"d12","uses":{"value":0,"max":2}}`: "Bomb (d12, 0/2 uses)",
		`"system":{"damageFormula":"d12","numberOfUses":1}`:    "Bomb (d12, 1 use)",
		`"system":{"damageFormula":"d12","uses":{"value":0}}`:  "Bomb (d12)",
		`"system":{"damageFormula":"d12","numberOfUses":0}`:    "Bomb (d12)",
	} {
		assert.Equal(t, want, only(t, "a.json", fmt.Sprintf(sheet, `{"name":"Bomb",`+item+`}`)).Weapon.String())
	}
	f := only(t, "a.json", fmt.Sprintf(sheet, `{"name":"Bomb","tags":["d12","uses"],"uses":0},{"name":"Knife","tags":["d6"]}`))
	assert.Equal(t, "Knife", f.Weapon.Name)
}

func TestWhatAnItemHasForAFightIsUsedOrWarnedOf(t *testing.T) {
	for text, warning := range map[string]string{
		fmt.Sprintf(sheet, `{"name":"Axe","damage":8}`):                               `"Axe" has a number and no die`,
		`{"name":"Pip","hp":4,"attacks":[{"name":"Axe","die":"8"}]}`:                  `"Axe" has a number and no die`,
		`{"name":"Pip","hp":4,"attacks":{"bite":8}}`:                                  `"bite (8)" has a number and no die`,
		`{"name":"Pip","hp":4,"weapon":"Axe","damage":8}`:                             `"Axe (8)" has a number and no die`,
		fmt.Sprintf(sheet, `{"name":"Hawk","description":"3 HP, 5 STR, claws (d6)"}`): `"Hawk" has a stat block of its own`,
	} {
		assert.Contains(t, fmt.Sprint(read("a.json", text, statblock.Reader{}).Entries[0].Warnings), warning)
	}
}

func TestYAMLSaysTrueInManyWays(t *testing.T) {
	for _, yes := range []string{"True", "TRUE", "yes"} {
		const text = "name: Pip\nhp: 4\nitems:\n- {name: Mail, armor: 1, equipped: %s}\n- {name: Helm, armor: 1, equipped: False}\n- {name: Bomb, damage: d8, blast: %[1]s, bulky: FALSE}\n"
		f := only(t, "a.yaml", fmt.Sprintf(text, yes))
		assert.Equal(t, 1, f.Armor, yes)
		assert.Equal(t, "Bomb (d8, blast)", f.Weapon.String(), yes)
	}
}

func TestARepeatThatChangesNothingIsRead(t *testing.T) {
	f := only(t, "a.md", "---\nlayout: entry\nname: Owl\nhp: 4\nattack: beak (d6)\nlayout: page\nhp: 4\nattack: beak (d6)\ntag: a\ntag: b\n---\n")
	assert.Equal(t, "Owl: 4 HP, 10 STR, 10 DEX, 10 WIL, beak (d6); tag: a; tag: b", statblock.OfFighter(f).String())
}

func TestABrokenLineOfASavedPartyIsNamed(t *testing.T) {
	var saved strings.Builder
	mara := only(t, "", "Mara: 9 HP, axe (d8) [Potion: action, self, 1 use, heal d6 HP]")
	require.NoError(t, host.WriteParty(&saved, []host.Sheet{{Fighter: mara}}))
	good := saved.String()
	for cause, bad := range map[string]string{
		"mood": strings.Replace(good, `"name"`, `"mood":"sad","name"`, 1),
		"now":  strings.Replace(good, `"now":9`, `"now":"9"`, 1),
	} {
		entries := read("party.jsonl", good+bad+good, statblock.Reader{}).Entries
		require.Len(t, entries, 3)
		assert.Equal(t, testkit.Must(entries[0].Block, entries[0].Err), entries[2].Block)
		require.ErrorContains(t, entries[1].Err, cause)
		assert.Equal(t, 2, entries[1].Line)
		assert.ErrorContains(t, read("", bad, statblock.Reader{}).Entries[0].Err, cause)
	}
}

func TestASheetWithAFormatOfItsOwnIsNoSavedParty(t *testing.T) {
	for _, format := range []string{`"cairn-2e"`, "1"} {
		f := only(t, "a.json", `{"format":`+format+`,"character":{"name":"Pip","hp":{"value":3,"max":4},"attack":"axe (d6)"}}`)
		assert.Equal(t, "Pip: 3/4 HP, 10 STR, 10 DEX, 10 WIL, axe (d6)", statblock.OfFighter(f).String())
	}
}
