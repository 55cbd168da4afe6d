package statblock_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/statblock"
)

func readAll(r statblock.Reader, text string) statblock.File {
	return testkit.Must(r.Read(strings.NewReader(text)))
}

func fighterOf(b statblock.Block) string {
	b.Notes = nil
	return b.String()
}

func TestParseAndReadGetTheseRight(t *testing.T) {
	for _, c := range []struct {
		text, want      string
		notes, warnings int
	}{
		{"Captain Brisk\nSTR 16, DEX 8, WIL 12, 14hp.\nPistol (d8), Sabre (d8), Fine Coat (Armour 1)", "Captain Brisk: 14 HP, 1 Armor, 16 STR, 8 DEX, 12 WIL, Pistol (d8) or Sabre (d8)", 1, 0},
		{"3 HP, 10 STR, 10 DEX, 14 CTRL\n\nStapler (d6)", "3 HP, 10 STR, 10 DEX, 14 WIL, Stapler (d6)", 0, 0},
		{"Wolf\n4 HP, 8 STR\n- Lives in woods\n- bite (d8)", "Wolf: 4 HP, 8 STR, bite (d8)", 1, 0},
		{"4 HP, brigandine (1 Armor), helmet (+1 Armor), sword (d6)", "4 HP, 2 Armor, sword (d6)", 2, 0},
		{"4 HP, mail (1 Armor), shell (+1 Armor when inside)", "4 HP, 1 Armor", 2, 1},
		{"4 HP, 2 Armor, shield (+1 Armor)", "4 HP, 2 Armor", 1, 0},
		{"6 HP, d8 silver rapier", "6 HP, silver rapier (d8)", 0, 0},
		{"6 HP, 3d6s in coins", "6 HP", 1, 0},
		{"6 HP, d8 silver", "6 HP", 1, 0},
		{"3 HP, 9 STR, Panssari 1", "3 HP, 9 STR", 1, 1},
		{"3 HP, 1 броня, 9 STR", "3 HP, 9 STR", 1, 1},
		{"4 HP, axe (d6/d8)", "4 HP, axe (d6) or axe (d8)", 0, 0},
		{"4 HP, bite (d6 or d8, blast)", "4 HP, bite (d6, blast) or bite (d8, blast)", 0, 0},
		{"4 HP, blades ({d6,d8}kh1)", "4 HP, blades (d6+d8)", 0, 0},
		{"4 HP, slam (3d6kh +2)", "4 HP, slam (d6+d6+d6+2)", 0, 0},
		{"4 HP, slam (4d6kh3)", "4 HP", 1, 1},
		{"4 HP, 1A", "4 HP, 1 Armor", 0, 0},
		{"Room 1A: 4 HP", "Room 1A: 4 HP", 0, 0},
		{"4 HP, sword +1/+2 (d6+1)", "4 HP, sword (d6+1)", 0, 1},
		{"4 HP, 8 STR. Attacks with d8 claws.", "4 HP, 8 STR, claws (d8)", 0, 0},
		{"4 HP, 8 STR. Attacks for 1d6+2 Damage.", "4 HP, 8 STR, (d6+2)", 0, 0},
		{"4 HP, 8 STR\nAttacks with a club (d8).", "4 HP, 8 STR, club (d8)", 0, 0},
		{"4 HP, 8 STR\n- Hunts in packs (2d6)\n- bite (d8)", "4 HP, 8 STR, bite (d8)", 1, 1},
		{"4 HP, 8 DEX\n- Its venom saps 1 STR.", "4 HP, 8 DEX", 1, 1},
		{"4 HP, 8 STR\n- Its touch destroys 1 Armor.", "4 HP, 8 STR", 1, 1},
		{"4 HP, 8 STR\n\n- Rises again with 1 HP.", "4 HP, 8 STR", 1, 1},
		{"4 HP, 8 STR\n- Can breathe fire (d12) once a day.", "4 HP, 8 STR", 1, 1},
		{"4 HP, bite (d6)\n\n- **Critical Damage**: the victim loses d4 STR, and screams.", "4 HP, bite (d6)", 1, 0},
		{"4 HP, bite (d6). It lurks in pools, waits for days, and never sleeps.", "4 HP, bite (d6)", 1, 0},
		{"4 HP, bite (d6)\nSlow, silent and very wet", "4 HP, bite (d6)", 1, 0},
		{"A Sorcerer of the Deep\n4 HP, 8 STR", "A Sorcerer of the Deep: 4 HP, 8 STR", 0, 0},
		{"4 HP; Wants gold, fears the law", "4 HP", 1, 0},
		{"### Lynx\n**Huge**\n4 HP, 8 STR", "Lynx: 4 HP, 8 STR", -1, 0},
		{"**Troll**\n*Large, regenerating brute*\n4 HP, 8 STR", "Troll: 4 HP, 8 STR", -1, 0},
		{"## Monsters\n**Troll**\n4 HP, 8 STR", "Troll: 4 HP, 8 STR", -1, 0},
		{"## Lynx\nStats: 4 HP, 8 STR", "Lynx: 4 HP, 8 STR", 0, 0},
		{"(1d2) Lynx: 4 HP, 8 STR", "Lynx: 4 HP, 8 STR", 0, 0},
		{"3. Lynx: 4 HP, 8 STR", "Lynx: 4 HP, 8 STR", 0, 0},
		{"● Lynx: 4 HP, 8 STR", "Lynx: 4 HP, 8 STR", 0, 0},
		{"◦ Lynx\n4 HP, 8 STR", "Lynx: 4 HP, 8 STR", 0, 0},
		{"### 3. Lynx\n3. 4 HP, 8 STR", "Lynx: 4 HP, 8 STR", 0, 0},
		{"8 STR, deprived---0 HP", "0 HP, 8 STR", 1, 0},
	} {
		b, warnings, err := statblock.Reader{}.Parse(c.text)
		file := readAll(statblock.Reader{}, c.text)
		if !assert.NoError(t, err, c.text) || !assert.Len(t, file.Entries, 1, c.text) {
			continue
		}
		assert.Equal(t, c.want, fighterOf(b), "Parse: %s", c.text)
		assert.Equal(t, c.want, fighterOf(file.Entries[0].Block), "Read: %s", c.text)
		assert.Len(t, warnings, c.warnings, c.text)
		assert.Equal(t, warnings, file.Entries[0].Warnings, c.text)
		if c.notes >= 0 {
			assert.Len(t, b.Notes, c.notes, c.text)
		}
		assert.Equal(t, b, testkit.Must(statblock.Parse(b.String())), c.text)
	}
}

func TestGearThatCountsIsNotCalledUnused(t *testing.T) {
	b := testkit.Must(statblock.Parse("4 HP, 9 STR, 9 DEX, 9 WIL, mail (Armour 1), helm (+1 Armor), axe (d8)"))
	_, assumed, err := b.Fighter(statblock.Options{NPC: true})
	require.NoError(t, err)
	assert.Empty(t, assumed)
}

func TestParseAndReadAgree(t *testing.T) {
	some := func(most int, lines ...string) *rapid.Generator[[]string] {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(lines), 0, most, rapid.ID)
	}
	above := some(3, "## Wolf", "**Huge**", "Grey Wolf", "*lean and grey*", "", "#### Monster 3", "It has come far.", "- Undead", "Number appearing: 2d6")
	scores := rapid.SampledFrom([]string{"4 HP, 8 STR", "- 4 HP, 8 STR, 9 DEX,\n7 WIL", "STR 8, DEX 9, CHA 7, 4hp.", "Bear: 4 HP, claws (d6)", "HP: 4\nSTR: 8"})
	below := some(4, "- bite (d8)", "Pistol (d8), Coat (Armour 1)", "- Lives in woods", "- Its venom saps 1 STR.", "● helm (+1 Armor)",
		"\n- Rises again with 1 HP.", "- Hunts in packs (2d6)", "It howls, and others come.", "\nStapler (d6)", "detachment")
	rapid.Check(t, func(t *rapid.T) {
		lines := append(above.Draw(t, "above"), scores.Draw(t, "scores"))
		text := strings.Join(append(lines, below.Draw(t, "below")...), "\n")
		entries := readAll(statblock.Reader{}, text).Entries
		require.Len(t, entries, 1)
		require.NoError(t, entries[0].Err)
		require.Equal(t, fighterOf(testkit.Must(statblock.Parse(text))), fighterOf(entries[0].Block))
	})
}

func TestNeighboursKeepTheirOwnLines(t *testing.T) {
	assert.Equal(t, []string{"2: Wolf: 4 HP, 8 STR", "4: Bear: 6 HP, 9 STR, paw (d8)"}, list(t, "Wolf\n4 HP, 8 STR\nBear\n6 HP, 9 STR\npaw (d8)"))
	assert.Equal(t, []string{"1: Wolf: 4 HP, 8 STR"}, list(t, "- Wolf: 4 HP, 8 STR\n- Pit (d8)"))
	assert.Equal(t, []string{"2: Wolf: 4 HP, 8 STR", "4: Bear: 6 HP, 9 STR"}, list(t, "- Wolf\n  - 4 HP, 8 STR\n- Bear\n  - 6 HP, 9 STR"))
}

func TestTablesAsPeopleTypeThem(t *testing.T) {
	for _, table := range []string{
		"| HP | Armor | Attack | Name |\n|-|-|-|-|\n| 4 | 1 | bite (d8) | Wolf |",
		"| \"Name\" | \"HP\" | \"Armor\" | \"Attack\" |\n|-|-|-|-|\n| \"Wolf\" | \"4\" | \"1\" | \"bite (d8)\" |",
		"| Name | HP | Armor\u00a0| Attack |\n|-|-|-|-|\n| **Wolf** | 4 | 1 | bite (d8) |",
		"Name | HP | Armor | Weapon | Damage\n-|-|-|-|-\n[Wolf](wolf.md) | 4 | 1 | bite | d8",
		"|Notes|Name|HP|Armor|Attack|\n|-|-|-|-|-|\n||Wolf|4|1|bite (d8)|",
		"| Beast | Stats |\n|-|-|\n| Wolf | 4 HP, 1 Armor, bite (d8) |",
	} {
		assert.Equal(t, []string{"3: Wolf: 4 HP, 1 Armor, bite (d8)"}, list(t, table), table)
	}
	for _, text := range []string{"| Name | HP | Coins |\n|-|-|-|\n| Smith | 4 | 12 |", "She has 3 HP."} {
		file := readAll(statblock.Reader{}, text)
		assert.Empty(t, file.Entries, text)
		assert.Len(t, file.Warnings, 1, text)
	}
}

func TestOtherWords(t *testing.T) {
	for code, text := range map[string]string{
		"it": "4 PF, 1 Armatura, 8 FOR, 9 DES, 7 VOL, x (d6+d6, _scoppio_) o y (d8), formazione",
		"pl": "4 OCHR, 1 pancerza, 8 SIŁ, 9 ZRE, 7 WOL, x (2k6, podmuch) or y (K8), _Oddział_",
		"pt": "4 PG, 1 Armadura, 8 FOR, 9 DES, 7 VON, x (d6+d6, explosivo) or y (d8), detachment",
		"tr": "4 DK, 1 ZIRH, 8 güç, 9 ÇEV, 7 İRD, x (z6+z6, alan saldırısı) or y (z8), detachment",
		"ru": "4 HP, 1 Броня, 8 STR, 9 DEX, 7 WIL, x (d6+d6, взрыв) or y (d8), detachment",
	} {
		entries := readAll(statblock.Reader{Words: statblock.Languages()[code]}, text).Entries
		require.Len(t, entries, 1, code)
		assert.Equal(t, "4 HP, 1 Armor, 8 STR, 9 DEX, 7 WIL, x (d6+d6, blast) or y (d8); detachment", entries[0].Block.String(), code)
	}
	b, _, err := statblock.Reader{Words: statblock.Languages()["it"]}.Parse("4 PF, stuns for 2 rounds")
	require.NoError(t, err)
	assert.Nil(t, b.STR)
	for words, want := range map[*statblock.Words]error{{HP: []string{""}}: statblock.ErrSyntax, {HP: []string{"str"}}: statblock.ErrAmbiguous} {
		_, _, err := statblock.Reader{Words: *words}.Parse("4 HP")
		assert.ErrorIs(t, err, want)
		assert.ErrorIs(t, testkit.Err(statblock.Reader{Words: *words}.Read(strings.NewReader(""))), want)
	}
}

func TestHPIsRolledWithTheCallersDice(t *testing.T) {
	for _, text := range []string{"Rat: 2d6 HP, 9 STR", "Rat: HP: 2d6, STR 9"} {
		entries := readAll(statblock.Reader{Dice: dice.NewScript(3, 4)}, text).Entries
		require.Len(t, entries, 1, text)
		assert.Equal(t, "Rat: 7 HP, 9 STR", entries[0].Block.String())
		assert.Contains(t, entries[0].Warnings[0].String(), "rolled as 7")
	}
	_, _, err := statblock.Reader{Dice: dice.NewScript()}.Parse("d6 HP")
	assert.ErrorIs(t, err, dice.ErrOutOfFaces)
}

func BenchmarkLargestFile(b *testing.B) {
	for name, c := range map[string]struct{ head, unit string }{
		"blocks": {"", "Wolf: 4 HP, 1 Armor, 8 STR, 14 DEX, 8 WIL, bite (d8)\n"},
		"table":  {"| Name | HP | Armor | STR | DEX | WIL | Attack |\n", "| Wolf | 4 | 1 | 8 | 14 | 8 | bite (d8) |\n"},
	} {
		text := c.head + strings.Repeat(c.unit, (statblock.MaxFile-len(c.head))/len(c.unit))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				readAll(statblock.Reader{}, text)
			}
		})
	}
}

func ExampleReader() {
	italian := statblock.Reader{Words: statblock.Languages()["it"]}
	block, warnings, err := italian.Parse("Lupo: 4 PF, 12 FOR, Panssari 1, morso (d8)")
	fmt.Println(block, err)
	fmt.Println(warnings[0])
	// Output:
	// Lupo: 4 HP, 12 STR, morso (d8); Panssari 1 <nil>
	// line 1, column 21: "Panssari 1" has what looks like a score, in a word that is not known, and is only kept as a note
}

func TestATableWarnsOfATotalAndOfMissingHP(t *testing.T) {
	file := readAll(statblock.Reader{}, "| Name | HP | STR |\n|-|-|-|\n| Wolf | 4 | 8 |\n| Wisp | - | 2 |\n| Total | 4 | 10 |\n")
	require.Len(t, file.Entries, 2)
	assert.Contains(t, file.Entries[1].Warnings[0].Text, "no HP")
	assert.Contains(t, file.Warnings[0].Text, "a total")
}

func TestMoreWaysThatBestiariesArePrinted(t *testing.T) {
	for text, want := range map[string]string{
		"Knight: 5hp\nAttacks: d6/d8 spear":                        "Knight: 5 HP, spear (d6) or spear (d8)",
		"Knight: 5hp, spear d6/d8, shy":                            "Knight: 5 HP, spear (d6) or spear (d8); shy",
		"## Bats\n_Detachment_\n3 HP, bites (d4)":                  "Bats: 3 HP, bites (d4); Detachment",
		"Captain: HP 8 ARM 2 STR 13":                               "Captain: 8 HP, 2 Armor, 13 STR",
		"| Name | HP | Arm |\n| Troll | 14 | 1 |":                  "Troll: 14 HP, 1 Armor",
		"A sword (d6) lies by a door (5 HP) of oak.\n\nRat (2 HP)": "Rat: 2 HP",
		"<h3>Wolf</h3><p>4 HP, bite (d8)</p>":                      "Wolf: 4 HP, bite (d8)",
		"<h3>Wolf</h3>\n<p>4 HP, bite (d8)</p>":                    "Wolf: 4 HP, bite (d8)",
		"*Deep One*\\\n3 HP, bite (d6)":                            "Deep One: 3 HP, bite (d6)",
		"# Horrors\n\nThey wait.\n\n*Deep One*\n3 HP, 8 STR":       "Deep One: 3 HP, 8 STR",
		"### Cat\n\n*Warband Scale*\n15 HP, 15 STR, swipe (d6)":    "Cat: 15 HP, 15 STR, swipe (d6)",
	} {
		file := readAll(statblock.Reader{}, text)
		require.Len(t, file.Entries, 1, text)
		assert.Equal(t, want, file.Entries[0].Block.String(), text)
	}
}

func TestScoresAndAttacksInNoBlockAreWarnedOf(t *testing.T) {
	file := readAll(statblock.Reader{}, "### Wyvern\nVIG 15, CLA 10, SPI 4\nTalons (2d8) or sting (d10)\nIt nests for d6 days.")
	assert.Empty(t, file.Entries)
	require.Len(t, file.Warnings, 2)
	assert.Contains(t, file.Warnings[0].String(), "line 2")
	assert.Contains(t, file.Warnings[1].String(), "like an attack")
}

func TestOnlyWhatNeedsItIsWrittenAsALiteral(t *testing.T) {
	b := testkit.Must(statblock.Parse("Wolf: 4 HP, bite (d8)"))
	b.Notes = []string{"claws (d6)"}
	assert.Equal(t, `Wolf: 4 HP, bite (d8); {"claws (d6)"}`, b.String())
}
