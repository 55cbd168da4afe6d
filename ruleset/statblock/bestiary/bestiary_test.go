package bestiary_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

func read(name, text string, with statblock.Reader) statblock.File {
	return testkit.Must(bestiary.Read(name, strings.NewReader(text), with))
}

// fighters lists a file's blocks without their notes, and its faults by line.
func fighters(file statblock.File) (list []string) {
	for _, e := range file.Entries {
		e.Block.Notes = nil
		if e.Err != nil {
			list = append(list, fmt.Sprint("fault at ", e.Line))
		} else {
			list = append(list, e.Block.String())
		}
	}
	return list
}

func samples() map[string]string {
	files := map[string]string{}
	for _, path := range testkit.Must(filepath.Glob("testdata/*.*")) {
		files[filepath.Base(path)] = string(testkit.Must(os.ReadFile(path)))
	}
	return files
}

func TestEveryShapeHoweverSaved(t *testing.T) {
	want := []string{"Bog Knight: 8 HP, 2 Armor, 14 STR, 9 DEX, 11 WIL, rusted sword (d8)", "Mire Hag: 6 HP, 12 STR, 12 DEX, 16 WIL, claws (d6+d6)"}
	require.Len(t, samples(), 8)
	for name, text := range samples() {
		var with statblock.Reader
		if name == "italian.md" {
			file := read(name, text, with)
			assert.Empty(t, file.Entries)
			assert.Contains(t, fmt.Sprint(file.Warnings), `language "it"`)
			with.Words = statblock.Languages()["it"]
		}
		wide := "\xff\xfe"
		for _, r := range text {
			wide += string([]byte{byte(r), byte(r >> 8)})
		}
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), wide, "\n\n" + strings.TrimSpace(text)} {
			assert.Equal(t, want, fighters(read(name, saved, with)), name)
			assert.Equal(t, want, fighters(read("", saved, with)), "%s with no name", name)
		}
	}
}

func TestShapes(t *testing.T) {
	const wolf = "Wolf: 4 HP, 1 Armor, bite (d8)"
	for name, texts := range map[string][]string{
		"a.csv": {
			"My beasts, 2026\n\nATTACK;hp;Armour\u00a0;Name\n;;;\nbite (d8);4;1;Wolf\n",
			"sep=\t\nName\tHP\tArmor\tWeapon\tDamage\tCoins STR\nWolf\t4.0\t+1\tbite\td8\n",
			"Wolf,\"4 HP, 1 Armor, bite (d8)\"\n", "Wolf: 4 HP, 1 Armor, bite (d8)\n", "Beast|Max HP|Armor|Attack\nWolf|4|1|bite (d8)\n",
			"name,stats\nWolf,4 HP, 1 Armor, bite (d8)\n",
		},
		"a.json": {
			`{"Wolf": {"hp": {"max": 4}, "armor": "1", "attacks": [{"name": "bite", "damage": "d8"}]}}`,
			`[{"name": "Wolf", "stats": {"hp": 4, "armor": 1}, "attacks": {"bite": "d8"}, "about": "Its cub has 1 HP, 2 STR."}]`,
			`{"name": "Wolf", "hp": {"now": 4, "max": 4}, "armor": 1, "attacks": [{"name": "bite", "dice": [8]}]}`,
			`["Wolf: 4 HP, 1 Armor, bite (d8)"]`, `{"name": "Wolf", "text": "4 HP, 1 Armor, bite (d8)"}`,
		},
		"a.yml": {
			"Wolf: 4 HP, 1 Armor, bite (d8)", "- name: Wolf\n  HP: 4\n  armor: 1\n  attacks:\n    - bite: d8\n",
			"base: &b {armor: 1, attack: bite (d8)}\nWolf:\n  <<: *b\n  hp: 4\n",
		},
		"a.md": {
			"---\nname: Wolf\nstats: 4 HP, 1 Armor, bite (d8)\n---\n\n# Wolf\n4 HP, 1 Armor, bite (d8)\n",
			"---\ntitle: Wolf\nlayout: default\n---\n4 HP, 1 Armor, bite (d8)\n", "---\n# Wolf\n4 HP, 1 Armor, bite (d8)\n---\n",
			"---\nname: Wolf\nstats: 4 HP, 1 Armor, bite (d8)\n---",
		},
	} {
		for _, text := range texts {
			assert.Equal(t, []string{wolf}, fighters(read(name, text, statblock.Reader{})), text)
		}
	}
	actor := `{"name":"Imp","system":{"hp":{"value":2,"max":3},"armor":1},"items":[
		{"name":"plate","system":{"armor":3}},{"name":"Shield","system":{"armor":1,"equipped":true}},
		{"name":"bomb","system":{"damageFormula":"d8","blast":true,"criticalDamage":"<p>It burns</p>"}}]}`
	assert.Equal(t, "Imp: 2/3 HP, 1 Armor, bomb (d8, blast); plate: 3 Armor, not worn; shield; Critical Damage: It burns", read("a.db", actor, statblock.Reader{}).Entries[0].Block.String())
}

func TestWholeRowsOutliveBrokenOnes(t *testing.T) {
	for _, c := range []struct{ name, text, fault string }{
		{"a.csv", "name,hp\nA,1\n\"B,2\nC,3\n", "3"},
		{"a.csv", "name,hp\nA,1\nB,2,2\nC,3\n", "3"},
		{"a.csv", "name,hp\nA,1\nB,many\nC,3\n", "3"},
		{"a.jsonl", "{\"name\":\"A\",\"hp\":1}\n{\"name\":\"B\",\"hp\":2\n{\"name\":\"C\",\"hp\":3}\n", "2"},
		{"a.json", "[\n{\"name\":\"A\",\"hp\":1},\n{\"name\":\"B\" \"hp\":2},\n{\"name\":\"C\",\"hp\":3}\n]", "3"},
		{"a.jsonl", "{\"name\":\"A\",\"hp\":1}\n{\"name\":\"B\",\"hp\":\n{\"name\":\"C\",\"hp\":3}\n", "2"},
		{"a.jsonl", "{\"name\":\"A\",\"hp\":1}\n{\"name\":\"B\",\"items\":[\n{\"name\":\"C\",\"hp\":3}\n", "2"},
	} {
		file := read(c.name, c.text, statblock.Reader{})
		require.Equal(t, []string{"A: 1 HP", "fault at " + c.fault, "C: 3 HP"}, fighters(file), c.text)
		assert.ErrorIs(t, file.Entries[1].Err, statblock.ErrSyntax)
		assert.Equal(t, "[only 2 of 3 entries could be read]", fmt.Sprint(file.Warnings))
	}
}

func TestNothingIsLostInSilence(t *testing.T) {
	assert.Len(t, read("a.csv", "name,hp,Panssari\nA,1,2\n", statblock.Reader{}).Entries[0].Warnings, 1)
	assert.Len(t, read("a.csv", "name,hp,str\nA,n/a,2\n", statblock.Reader{}).Entries[0].Warnings, 1)
	for name, text := range map[string]string{"b.csv": "name,hp\nTotal,14\n", "a.csv": "background,hp,coins\nSmith,4,12\n", "a.json": `{"name":"A","str":9}`} {
		file := read(name, text, statblock.Reader{})
		assert.Empty(t, file.Entries)
		assert.Len(t, file.Warnings, 1)
	}
}

func TestLimits(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'm'; c++ {
		bomb += fmt.Sprintf("%c: &%c [%s]\n", c, c, strings.Repeat(fmt.Sprintf("*%c, ", c-1), 9))
	}
	for _, c := range [][2]string{
		{"a.json", strings.Repeat("[", 1<<20)}, {"a.yaml", strings.Repeat("[", 99) + strings.Repeat("]", 99)}, {"a.yaml", bomb},
		{"a.csv", "name,hp\n" + strings.Repeat("x", 999) + ",1"},
	} {
		assert.ErrorIs(t, read(c[0], c[1], statblock.Reader{}).Entries[0].Err, ruleset.ErrLimit, c[0])
	}
	assert.ErrorIs(t, testkit.Err(bestiary.Read("a.csv", strings.NewReader(strings.Repeat(",", statblock.MaxFile+1)), statblock.Reader{})), ruleset.ErrLimit)
	assert.ErrorIs(t, testkit.Err(bestiary.Read("a.csv", strings.NewReader(""), statblock.Reader{Words: statblock.Words{HP: []string{"1"}}})), statblock.ErrSyntax)
}

func fuzz(f *testing.F, name string) {
	for _, text := range samples() {
		f.Add(text)
	}
	f.Add("---\nname: Newt\nstats: 4 HP, bite (d6)\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := bestiary.Read(name, strings.NewReader(text), statblock.Reader{})
		for _, e := range file.Entries {
			require.Positive(t, e.Line)
			if e.Err == nil {
				require.NoError(t, e.Block.Validate())
			}
		}
	})
}

func FuzzCSV(f *testing.F)     { fuzz(f, "a.csv") }
func FuzzJSON(f *testing.F)    { fuzz(f, "a.json") }
func FuzzYAML(f *testing.F)    { fuzz(f, "a.yaml") }
func FuzzUnnamed(f *testing.F) { fuzz(f, "") }

func BenchmarkLargestFile(b *testing.B) {
	for name, c := range map[string]struct{ head, unit string }{
		"a.csv":        {"Name,HP,Armor,STR,DEX,WIL,Attack\n", "Bog Knight,8,2,14,9,11,rusted sword (d8)\n"},
		"a.jsonl":      {"", `{"name":"Wolf","hp":4,"str":8,"dex":14,"wil":8,"attack":"bite (d8)"}` + "\n"},
		"a.yaml":       {"", "- name: Wolf\n  hp: 4\n  str: 8\n  dex: 14\n  wil: 8\n  attack: bite (d8)\n"},
		"numbers.yaml": {"x: [", "1,"}, "numbers.json": {`{"x": [`, "1,"},
	} {
		text := c.head + strings.Repeat(c.unit, (statblock.MaxFile-len(c.head))/len(c.unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := bestiary.Read(name, strings.NewReader(text), statblock.Reader{})
				require.Equal(b, strings.HasPrefix(name, "numbers"), errors.Is(err, ruleset.ErrLimit))
			}
		})
	}
}

func ExampleRead() {
	sheet := "Name;HP;STR;Weapon;Damage\nWolf;4;12;bite;d8\nBear;many;15;paw;d10\n"
	file, err := bestiary.Read("beasts.csv", strings.NewReader(sheet), statblock.Reader{})
	if err != nil {
		panic(err)
	}
	fmt.Println(file.Entries[0].Block)
	fmt.Println(file.Entries[1].Err)
	fmt.Println(file.Warnings)
	// Output:
	// Wolf: 4 HP, 12 STR, bite (d8)
	// line 3, column 1: unreadable stat block: HP is named but has no number
	// [only 1 of 2 entries could be read]
}

func TestTOMLIsNotReadAsProse(t *testing.T) {
	_, err := bestiary.Read("wolf.toml", strings.NewReader("name = \"Wolf\"\nhp = 4\n"), statblock.Reader{})
	assert.ErrorIs(t, err, statblock.ErrSyntax)
}
