package statblock_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/statblock"
)

func TestSpellings(t *testing.T) {
	for want, texts := range map[string][]string{
		"7 HP, 2 Armor, 15 STR, 9 DEX, 4 WIL, maul (d10)": {
			"STR 15, DEX 9, CHA 4, 7hp, Armour 2, maul (d10)",
			"hp: 7 | armor: 2 | str: 15 | dex: 9 | will: 4 | maul 1D10",
			"7 HP 2 Armor 15 STR 9 DEX 4 WIL maul (d10)",
			"HP 7 Armor 2 STR 15 DEX 9 WIL 4. d10 maul",
			"- **7** HP; **2** Armor; *15* STR; `9` DEX; 4 WIL; _maul_ (d10)",
			"Strength 15, Dexterity 9, Willpower 4\nHit Protection 7, Armor 2\nmaul (d10)",
			"7\u00a0HP,\t2 Armor · 15 STR / 9 DEX / 4 WIL — maul (d10)",
		},
		"7 HP, 2 Armor, maul (d10)": {
			"<b>7</b>&nbsp;HP<br>2 Armor<br>[maul](gear.md#maul) (d10)",
			"\x1b[1;32m7 HP\x1b[0m, 2 Ar\u200dmor, maul (d10)",
			"７ ＨＰ, Armor: 2, Attacks: maul [d10]",
			`"maul (d10), 7 HP, 2 Armor"`,
		},
		"Iron Will: 7 HP, 9 STR":                           {"Iron Will 7 HP, 9 STR", "> ## Iron Will, 7 HP, 9 STR"},
		"Guard 2: 5 HP":                                    {"Guard 2 HP: 5"},
		"Old Nan: 3/6 HP, 8/11 STR":                        {"Old Nan: 3/6 HP, STR 8/11", "**Old Nan** - HP 3 / 6, 8/11 STR", "Old Nan (3/6 HP, 8/11 STR)"},
		"4 HP, bite (d8) or claws (d6+d6)":                 {"4 HP, bite (d8) OR claws (2d6)", "4hp, bite d8 or claws d6 + d6"},
		"4 HP, bite (d8) and claws (d6+d6)":                {"4 HP, bite (d8) & claws (d6+d6)", "4 HP, bite (d8), and claws (2×d6)"},
		"4 HP, flare (d10+1, blast, ignores armor)":        {"4 HP, flare (d10 + 1, _blast_, ignores armor)"},
		"4 HP, 0 WIL, sting (d4); regains 2 HP each round": {"4 HP, 0 WIL, sting (d4). regains 2 HP each round"},
	} {
		expected := testkit.Must(statblock.Parse(want))
		for _, text := range texts {
			got, err := statblock.Parse(text)
			assert.NoError(t, err, text)
			assert.Equal(t, expected, got, text)
		}
	}
}

func TestWhatIsRead(t *testing.T) {
	assert.Equal(t, statblock.Block{
		Name: "Wyrm", HP: &ruleset.Score{Now: 3, Max: 6}, WIL: &ruleset.Score{}, Armor: 1,
		Attacks: []ruleset.Weapon{
			{Name: "bite", Dice: dice.D(8), Modifier: -1},
			{Name: "claws", Dice: dice.D(6, 6)},
			{Name: "breath", Dice: dice.D(12), Blast: true},
		},
		Notes: []string{"detachment"},
	}, testkit.Must(statblock.Parse("Wyrm: 3/6 HP, 1 Armor, 0 WIL, bite (d8-1) or claws (d6+d6) and breath (d12, blast), detachment")))
}

func TestProseIsKeptAndNotMisread(t *testing.T) {
	for _, note := range []string{"drains 2 STR", "carries d6 coins", "~~9 STR~~", "~~9 STR, 8 DEX~~", "sword ~~d6~~", "Critical: d6 STR lost", "+1 Armor in water"} {
		b := testkit.Must(statblock.Parse("4 HP, " + note))
		assert.Len(t, b.Notes, 1, note)
		b.Notes = nil
		assert.Equal(t, "4 HP", b.String(), note)
	}
	assert.Equal(t, "👩\u200d🎨", testkit.Must(statblock.Parse("👩\u200d🎨: 4 HP")).Name)
	assert.Equal(t, 3, testkit.Must(statblock.Parse("4 HP, plate (Armor 3)")).Armor)
}

func TestFaultsHaveACauseAndAPlace(t *testing.T) {
	for text, c := range map[string]struct {
		want         error
		line, column int
	}{
		"":                                       {statblock.ErrSyntax, 1, 1},
		"a friendly dog":                         {statblock.ErrSyntax, 1, 1},
		"4 HP, 9 STR,\n 5 HP":                    {statblock.ErrAmbiguous, 2, 4},
		"é 4 HP, 9 WIL, 8 CHA":                   {statblock.ErrAmbiguous, 1, 18},
		"7/4 HP":                                 {statblock.ErrAmbiguous, 1, 1},
		"4 HP, -3 STR":                           {statblock.ErrSyntax, 1, 7},
		"d6 HP, 9 STR":                           {statblock.ErrSyntax, 1, 4},
		"4 HP, STR ?":                            {statblock.ErrSyntax, 1, 7},
		"HP 4 STR":                               {statblock.ErrAmbiguous, 1, 4},
		"4 HP 5":                                 {statblock.ErrAmbiguous, 1, 3},
		"4 HP, Rat 3 HP":                         {statblock.ErrAmbiguous, 1, 13},
		"d6 Goblins, 4 HP":                       {statblock.ErrAmbiguous, 1, 1},
		"4 HP, mail (Armor 1), shield (Armor 1)": {statblock.ErrAmbiguous, 1, 31},
		"4 HP, bite d6)":                         {statblock.ErrSyntax, 1, 14},
		"4 HP \xff":                              {statblock.ErrEncoding, 1, 1},
		"4.5 HP":                                 {statblock.ErrSyntax, 1, 1},
		"4 HP, 1000 STR":                         {ruleset.ErrLimit, 1, 7},
		"4 HP, bite (99d100)":                    {ruleset.ErrLimit, 1, 13},
		"4 HP, bite (d0)":                        {dice.ErrDice, 1, 13},
		"4 HP, bite (d6":                         {statblock.ErrSyntax, 1, 12},
	} {
		_, err := statblock.Parse(text)
		var place *statblock.Error
		if assert.ErrorIs(t, err, c.want, text) && assert.ErrorAs(t, err, &place, text) {
			assert.Equal(t, [2]int{c.line, c.column}, [2]int{place.Line, place.Column}, err)
		}
	}
	assert.ErrorIs(t, testkit.Err(statblock.Parse("4 HP"+strings.Repeat(" ", statblock.MaxText))), ruleset.ErrLimit)
}

func drawBlock(t *rapid.T) statblock.Block {
	text := rapid.OneOf(rapid.StringN(1, 12, 48), rapid.SampledFrom([]string{"claws", "two words", "d6", "4 HP", "or", "(x", "a, b", "Critical: 2 STR"}))
	b := statblock.Of(ruletest.Character().Draw(t, "character"))
	for _, score := range []**ruleset.Score{&b.STR, &b.DEX, &b.WIL} {
		if rapid.Bool().Draw(t, "missing") {
			*score = nil
		}
	}
	for range rapid.IntRange(0, 3).Draw(t, "attacks") {
		b.Attacks = append(b.Attacks, ruleset.Weapon{
			Name: rapid.OneOf(text, rapid.Just("")).Draw(t, "name"),
			Dice: ruletest.Pool(3).Draw(t, "dice"), Modifier: rapid.IntRange(-2, 2).Draw(t, "modifier"),
		}.With(rapid.SliceOfN(text, 0, 2).Draw(t, "qualities")...))
	}
	b.Notes = append(b.Notes, rapid.SliceOfN(text, 0, 2).Draw(t, "notes")...)
	return b
}

func TestWriteThenRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := drawBlock(t)
		require.NoError(t, b.Validate())
		back, err := statblock.Parse(b.String())
		require.NoError(t, err, b.String())
		require.Equal(t, b, back, b.String())
		testkit.RoundTrip(t, b)
	})
}

func TestWhatNoBlockCouldSay(t *testing.T) {
	hp := &ruleset.Score{Now: 4, Max: 4}
	for i, b := range []statblock.Block{
		{}, {HP: &ruleset.Score{Now: 5, Max: 4}}, {HP: hp, Armor: -1},
		{HP: hp, Attacks: []ruleset.Weapon{{Name: "bite"}}},
	} {
		assert.Error(t, b.Validate(), i)
	}
}

func TestAssumptions(t *testing.T) {
	for _, c := range []struct {
		text    string
		options statblock.Options
		weapon  string
		kinds   string
	}{
		{"4 HP, 9 STR, 9 DEX, 9 WIL, axe (d8)", statblock.Options{NPC: true}, "axe (d8)", ""},
		{"4 HP, 9 STR, 4 Armor", statblock.Options{}, "unarmed (d4)", "unarmed ability_assumed ability_assumed armor_capped"},
		{"4 HP, 9 STR, 9 DEX, bomb (d8+1, blast), detachment", statblock.Options{NPC: true, Abilities: dice.NewSeeded(1)}, "bomb (d8+1, blast)", "ability_rolled"},
		{"4 HP, 9 STR, 9 DEX, 9 WIL, bite (d8) or claws (d6+d6)", statblock.Options{NPC: true}, "bite (d8)", ""},
		{"4 HP, 9 STR, 9 DEX, 9 WIL, bite (d8) and claws (d6+d6)", statblock.Options{NPC: true, Attack: "Claws"}, "claws (d6+d6)", ""},
		{"4 HP, 9 STR, 9 DEX, 9 WIL, bite (d8) and claws (d6+d6)", statblock.Options{NPC: true, Attack: "2"}, "claws (d6+d6)", ""},
	} {
		who, assumed, err := testkit.Must(statblock.Parse(c.text)).Fighter(c.options)
		require.NoError(t, err)
		assert.Equal(t, c.weapon, who.Weapon.String())
		assert.Equal(t, c.kinds, testkit.Kinds(assumed))
		assert.Equal(t, c.options.NPC, who.NPC)
	}
	refusal := func(text string, o statblock.Options) error {
		_, _, err := testkit.Must(statblock.Parse(text)).Fighter(o)
		return err
	}
	assert.ErrorIs(t, refusal("9 STR", statblock.Options{}), ruleset.ErrCharacter)
	assert.ErrorIs(t, refusal("4 HP, bite (d8)", statblock.Options{Attack: "tail"}), ruleset.ErrWeapon)
	assert.ErrorIs(t, refusal("4 HP", statblock.Options{Abilities: dice.NewScript()}), dice.ErrOutOfFaces)
}

func FuzzParse(f *testing.F) {
	f.Add(`**Wyrm:** 3/6 HP, Armour 1, STR 9, bite (d8-1) or claws 2d6 and {"d6"} (d12, blast). Critical: d6 more`)
	f.Add("STR 9 DEX 8 CHA 7 5hp\nd8 sabre")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := statblock.Parse(text)
		if err != nil || len(b.String()) > statblock.MaxText {
			return
		}
		require.NoError(t, b.Validate())
		back, err := statblock.Parse(b.String())
		require.NoError(t, err, b.String())
		require.Equal(t, b, back, b.String())
	})
}

func FuzzJSON(f *testing.F) {
	testkit.FuzzJSON(f, func(b statblock.Block) { _, _, _ = b.Fighter(statblock.Options{}) },
		testkit.Must(statblock.Parse("Wyrm: 3/6 HP, 9 STR, bite (d8-1) or claws (d6+d6, blast), detachment")))
}
