package statblock_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/statblock"
)

func TestNamesAreAsTheirFilesMeanThem(t *testing.T) {
	for text, want := range map[string][]string{
		"2: Lamplighter: STR 12, 3HP, pole (d6).":                      {"Lamplighter: 3 HP, 12 STR, pole (d6)"},
		"- Pack Goat (+2 Slots, 3 HP, butt (d4))":                      {"Pack Goat: 3 HP, butt (d4); +2 Slots"},
		"1. **Huge** — As long as a boat. 12hp, STR 15":                {"Huge: 12 HP, 15 STR; As long as a boat"},
		"**Goblin** Chief: 3 HP, axe (d6)":                             {"Goblin Chief: 3 HP, axe (d6)"},
		"3 **Goblins**: 3 HP, axe (d6)":                                {"3 Goblins: 3 HP, axe (d6)"},
		"### Stork\n\n**Large bird, as tall as a man**\n\n4 HP, 8 STR": {"Stork: 4 HP, 8 STR"},
		"### Stork\n\n**Size: huge**\n\n4 HP, 8 STR":                   {"Stork: 4 HP, 8 STR"},
		"## Cellar\n\n**Large Spider**\n\n4 HP, 8 STR":                 {"Large Spider: 4 HP, 8 STR"},
		"Crow: 2 HP, beak, (d4)":                                       {"Crow: 2 HP, beak (d4)"},
		"Bat: 2 HP, bite (d4)\nHabitat: caves, mostly":                 {"Bat: 2 HP, bite (d4); Habitat: caves, mostly"},
		"| 1 | A **Crow** [2 HP, 4 STR, beak (d4)]. |\n| 2 | Sabre (d8) |\n| 3 | An **Owl** [3 HP, 4 STR]. |": {
			"Crow: 2 HP, 4 STR, beak (d4)", "Owl: 3 HP, 4 STR",
		},
		"| **1** | **Dun Mare** | Steady on scree. 6 HP. |\n| **2** | **Roan** | 4 HP. Shies at nothing. |": {
			"Dun Mare: 6 HP; Steady on scree", "Roan: 4 HP; Shies at nothing",
		},
	} {
		entries, err := statblock.Read(strings.NewReader(text))
		require.NoError(t, err)
		var got []string
		for _, e := range entries {
			assert.NoError(t, e.Err, text)
			got = append(got, e.Block.String())
		}
		assert.Equal(t, want, got, text)
	}
}

func TestCountsAreAsTheirNamesMeanThem(t *testing.T) {
	for _, c := range []struct {
		name, one string
		rolls     []int
		count     int
	}{
		{"Porter (5)", "Porter (5)", nil, 1},
		{"Porters (5)", "Porter", nil, 5},
		{"Lizardmen (3)", "Lizardmen", nil, 3},
		{"Three Wolves", "Wolf", nil, 3},
		{"Two Face", "Two Face", nil, 1},
		{"2-4 Wolves", "Wolf", []int{1}, 2},
		{"2–4 Wolves", "Wolf", []int{3}, 4},
		{"3 Harpies", "Harpies", nil, 3},
		{"2 Cyclops", "Cyclops", nil, 2},
		{"4 Men-at-arms", "Men-at-arms", nil, 4},
	} {
		block, err := statblock.Parse(c.name + ": 3 HP")
		require.NoError(t, err)
		one, count, err := block.Count(dice.NewScript(c.rolls...))
		require.NoError(t, err, c.name)
		assert.Equal(t, c.one, one.Name)
		assert.Equal(t, c.count, count, c.name)
	}
}
