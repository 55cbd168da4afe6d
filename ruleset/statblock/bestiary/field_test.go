package bestiary_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

func TestFilesFromTheField(t *testing.T) {
	const pip, needle = `{"name":"Pip","hp":4,"str":9,`, "Pip: 4 HP, 9 STR, Needle (d6)"
	const actor = `{"name":"Imp","type":"npc","system":{"hp":{"value":3,"max":3},`
	const mail = `"items":[{"name":"mail","system":{"equipped":true,"armor":1}}]}`
	for _, c := range []struct {
		name, text, want string
		notes            []string
	}{
		{"a.json", pip + `"items":[{"name":"Needle","damage":"d6"}]}`, needle, nil},
		{"a.json", pip + `"items":[{"name":"Needle","system":{"damage":"d6"}}]}`, needle, nil},
		{"a.json", pip + `"items":[{"name":"Needle","system":{"weapon":{"dmg1":"d6","dmg2":""}}}]}`, needle, nil},
		{"a.json", pip + `"items":[{"name":"Needle","system":{"weapon":{"dmg1":"d6","dmg2":"d8"}}}]}`, needle + " or Needle (d8)", nil},
		{"a.json", pip + `"items":[{"name":"Needle","tags":["d6"]},{"name":"Rope","tags":[]}]}`, needle, []string{"Rope: carried", "1 gear"}},
		{"a.json", pip + `"items":[{"name":"Needle (d6)"}]}`, needle, nil},
		{"a.json", pip + `"inventory":["Needle (d6)","Cheese"]}`, needle, []string{"inventory: Cheese", "1 gear"}},
		{"a.json", pip + `"slots":{"mainPaw":{"name":"Needle","damage":"d6","uses":2},"offPaw":null}}`, "Pip: 4 HP, 9 STR, Needle (d6, 2 uses)", nil},
		{"a.json", pip + `"_key":"!a","items":[{"name":"Needle","damage":"d6","quantity":1,"uses":{"value":0,"max":0}}]}`, needle, nil},
		{"a.json", pip + `"reaction":{"dice":[5,5],"total":10}}`, "Pip: 4 HP, 9 STR", []string{"reaction: dice: 5, 5, total: 10"}},
		{
			"a.json", pip + `"armor":3,"items":[{"name":"Halberd","tags":["d10"],"location":1},{"name":"Helm","tags":["1 Armor"],"location":0}]}`,
			"Pip: 4 HP, 1 Armor, 9 STR", []string{"Halberd: not carried", "1 gear"},
		},
		{"a.json", pip + `"panicked":true}`, "Pip: 4 HP, 9 STR [Panicked: own attacks impaired, no HP, until WIL save as an action]", nil},
		{"a.json", actor + `"armor":2},` + mail, "Imp: 3 HP, 2 Armor", nil},
		{"a.json", strings.Replace(actor, "npc", "character", 1) + `"armor":2},` + mail, "Imp: 3 HP, 1 Armor", []string{"1 gear"}},
		{"a.json", actor + `"armor":1,"armorOverride":3},` + mail, "Imp: 3 HP, 3 Armor", nil},
		{"a.json", actor + `"armor":1,"armorOverride":0},` + mail, "Imp: 3 HP", nil},
		{"a.json", actor + `"armorOverride":null},` + mail, "Imp: 3 HP, 1 Armor", nil},
		{"a.csv", "name,hp\n<b>Imp</b>&nbsp;,3\n", "Imp: 3 HP", nil},
		{"", "%YAML 1.2\n---\nname: Owl\nhp: 4\n", "Owl: 4 HP", nil},
		{"a.json", pip + `"items":[{"name":"Mail","tags":["1 Armor"]}]}`, "Pip: 4 HP, 1 Armor, 9 STR", []string{"Mail (+1 Armor)", "1 gear"}},
		{"a.json", pip + `"pets":[{"name":"Bee","hp":1}]}`, "Pip: 4 HP, 9 STR", []string{"pets: name: Bee, hp: 1"}},
		{"a.json", `{"name":"Pip","hp":2,"hp_max":4,"strength":7,"strength_max":9,"deprived":true}`, "Pip: 2/4 HP, 7/9 STR", []string{"deprived"}},
		{"a.json", actor + `"armor":1.0}}`, "Imp: 3 HP, 1 Armor", nil},
		{"a.json", actor + `"armour":1}}`, "Imp: 3 HP, 1 Armor", nil},
		{"a.json", `{"name":"Imp","system":{"health":{"value":2,"max":3},"stats":{"strength":{"value":9,"max":9}}}}`, "Imp: 2/3 HP, 9 STR", nil},
		{
			"a.json", actor + `"description":"<p>Sly.</p><p><b>Critical Damage</b>: it bites</p>"},"items":[{"name":"fork","system":{"damageFormula":"d6"}}]}`,
			"Imp: 3 HP, fork (d6)", []string{"description: Sly.", "Critical Damage: it bites"},
		},
		{"a.csv", "name,hp,detachment\nBees,4,TRUE\n", "Bees: 4 HP", []string{"detachment"}},
		{"a.csv", "name,hp,Detachment,Fearless\nBees,4,Yes,No\n", "Bees: 4 HP", []string{"detachment"}},
		{"a.csv", "name,hp,specials\nBees,4,\"[Hum: on hit, stunned]\"\n", "Bees: 4 HP [Hum: on hit, idle, 1 round]", nil},
		{"a.csv", "Nome,HP,Attacco,Descrizione\nLupo,4,morso (d8),Veleno (d4)\n", "Lupo: 4 HP, morso (d8)", []string{"Descrizione: Veleno (d4)"}},
		{"a.csv", "Bestia,Dati,Descrizione\nLupo,\"4 HP, morso (d8)\",Perde d4 FOR\n", "Lupo: 4 HP, morso (d8)", []string{"Perde d4 FOR"}},
		{"a.tsv", "name\thp\n\"Big\" Rat\t2\n", `"Big" Rat: 2 HP`, nil},
		{"a.md", "# Lair\n```statblock\nname: Owl\nhp: 4\nattack: beak (d6)\n```\nIt hoots.\n", "Owl: 4 HP, beak (d6)", nil},
		{"a.md", "## Owl\n\n```yaml\nhp: 4\nattacks:\n  - name: beak\n    desc: d6\n```\n", "Owl: 4 HP, beak (d6)", nil},
		{"a.yaml", "```yaml\nname:\u00a0Owl\nhp: 4.00E+00\n```\n", "Owl: 4 HP", nil},
		{"", "%YAML 1.1\n---\nname: Owl\nhp: 4\n", "Owl: 4 HP", nil},
		{"a.yaml", "a: &base {name: Owl, armor: 1}\nb: &tough {armor: 2, attack: beak (d6)}\nc:\n  <<: [*base, *tough]\n  hp: 4\n", "Owl: 4 HP, 1 Armor, beak (d6)", nil},
	} {
		file := read(c.name, c.text, statblock.Reader{})
		if assert.Equal(t, []string{c.want}, fighters(file), c.text) {
			assert.Equal(t, c.notes, file.Entries[0].Block.Notes, c.text)
			assert.Empty(t, slices.Concat(file.Warnings, file.Entries[0].Warnings), c.text)
		}
	}
}

func TestUnusedDiceWithNoAttackAreWarnedOf(t *testing.T) {
	for name, text := range map[string]string{
		"a.json": `{"name":"Pip","hp":4,"extras":{"sting":{"does":"d6"}}}`,
		"a.csv":  "name,hp,about\nPip,4,stings for d6\n",
		"a.md":   "| name | hp | about |\n| Pip | 4 | stings for d6 |\n",
	} {
		assert.Contains(t, fmt.Sprint(read(name, text, statblock.Reader{}).Entries[0].Warnings), "no attack", name)
	}
}

func TestBrokenYAMLSaysWhatIsNotRead(t *testing.T) {
	file := read("a.yaml", "name: A\nhp: 1\n---\nname: B\nhp: 2: 2\n---\nname: C\nhp: 3\n", statblock.Reader{})
	require.Equal(t, []string{"A: 1 HP", "fault at 5"}, fighters(file))
	assert.ErrorContains(t, file.Entries[1].Err, "any after it are not read")
}

func TestTooManyValuesAreRefused(t *testing.T) {
	for name, head := range map[string]string{"a.yaml": "x: [", "a.json": `{"x":[`, "a.md": "```yaml\nx: ["} {
		_, err := bestiary.Read(name, strings.NewReader(head+strings.Repeat("1,", 2_000_000)+"1]\n```"), statblock.Reader{})
		assert.ErrorIs(t, err, ruleset.ErrLimit, name)
	}
}

func ExampleWithSpecials() {
	file, _ := bestiary.Read("", strings.NewReader("Banshee: 8 HP, touch (d4)"), statblock.Reader{})
	file, _ = bestiary.WithSpecials(file, strings.NewReader("banshee: [Wail: action, all foes, WIL save, knocked out]\nGhost: [Cold: fights on]"))
	fmt.Println(file.Entries[0].Block)
	fmt.Println(file.Warnings)
	// Output:
	// Banshee: 8 HP, touch (d4) [Wail: action, all foes, WIL save, knocked out]
	// [line 2 of the specials: "Ghost" matches nothing]
}

func TestWhatIsDoubtfulIsWarnedOf(t *testing.T) {
	for _, c := range []struct {
		name, text, warning string
		want                []string
	}{
		{"a.csv", "name,hp\n,3\n", "no name", []string{"3 HP"}},
		{"a.csv", "name,hp\nImp,3,It is sly\n", "more cells", []string{"Imp: 3 HP"}},
		{"a.json", `{"name":"Pip","hp":4,"slots":{"paw":"Staff (k6)"}}`, "no attack", []string{"Pip: 4 HP"}},
		{"a.json", `{"name":"Cart","system":{"hp":{"value":0,"max":0}}}`, "not a fighter", nil},
		{"a.json", `["Orco: 4 PV, 10 FUE, 8 DES, 9 VOL"]`, "words that are not known", nil},
	} {
		file := read(c.name, c.text, statblock.Reader{})
		assert.ElementsMatch(t, c.want, fighters(file), c.text)
		for _, e := range file.Entries {
			file.Warnings = append(file.Warnings, e.Warnings...)
		}
		assert.Contains(t, fmt.Sprint(file.Warnings), c.warning)
	}
}

func TestARepeatedKeyIsAnError(t *testing.T) {
	for name, text := range map[string]string{
		"a.yaml": "name: Rat\nhp: 1\nname: Ogre\nstr: 18\n",
		"a.json": `{"name":"Rat","hp":1,"name":"Ogre","str":18}`,
	} {
		entries := read(name, text, statblock.Reader{}).Entries
		require.Len(t, entries, 1)
		assert.ErrorIs(t, entries[0].Err, statblock.ErrAmbiguous)
	}
}

func TestManyMayMergeOneTemplate(t *testing.T) {
	text := "base: &g {hp: 4, str: 8, attack: spear (d6), about: " + strings.Repeat("sly ", 100) + "}\nall:\n"
	text += strings.Repeat("- {<<: *g, name: Gob}\n", 14)
	assert.Len(t, fighters(read("a.yaml", text, statblock.Reader{})), 1+14)
}

func TestASavedPartyGivesEachFighterOnce(t *testing.T) {
	const mara = "Mara: 7/9 HP, 12 STR, 10 DEX, 10 WIL, axe (d8) [Potion: action, self, 1 use, heal d6 HP]"
	fighter, _, err := testkit.Must(statblock.Parse(mara)).Fighter(statblock.Options{})
	require.NoError(t, err)
	var saved strings.Builder
	require.NoError(t, host.WriteParty(&saved, []host.Sheet{{Fighter: fighter}}))
	assert.Equal(t, []string{mara}, fighters(read("party.jsonl", saved.String(), statblock.Reader{})))
}
