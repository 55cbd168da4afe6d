package statblock_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/ruletest"
	"example.com/riposte/ruleset/statblock"
)

func TestAnAttackComesOnlyFromAPlaceThatSaysSo(t *testing.T) {
	const owl = "Owl: 4 HP, 8 STR, bite (d6)"
	for text, want := range map[string]string{
		owl + "\n- Its prey is stuck fast, taking d4 damage each round.":                   owl,
		owl + "\n- Its skin stings. (d4 DEX damage)":                                       owl,
		owl + "\n- Stings. (d4 DEX damage)":                                                owl,
		owl + "\n- Hunts by night in the woods, silent (d8)":                               owl,
		owl + ". Its prey is stuck fast, taking d4 damage.":                                owl,
		owl + ", FEAR 1/1d4":                                                               owl,
		owl + "\n\n1. **Old** — Slow and wary, 5 HP\n2. **Rabid** — Foams, d8 damage bite": owl,
		"## Owl\n\n**Flock scale**\n4 HP, 8 STR, bite (d6)":                                owl,
		owl + "\nRope, talons (d8)":                                                        owl + " or talons (d8)",
		owl + "\n- Talons (d8). They are very sharp.":                                      owl + " or Talons (d8)",
		owl + "\nIt is a cruel bird. Attacks with talons (d8).":                            owl + " or talons (d8)",
		owl + "\n**Weapons:** d8 talons, d4 wings":                                         owl + " or talons (d8) or wings (d4)",
	} {
		entries := readAll(statblock.Reader{}, text).Entries
		if assert.Len(t, entries, 1, text) {
			assert.Equal(t, want, fighterOf(entries[0].Block), text)
			assert.Equal(t, want, fighterOf(testkit.Must(statblock.Parse(text))), text)
		}
	}
	assert.Len(t, readAll(statblock.Reader{}, owl+"\n\n1. **Old** — Slow and wary, 5 HP").Entries[0].Block.Notes, 1)
	assert.Empty(t, readAll(statblock.Reader{}, "Give an average creature 3 HP, and a tough one 6 HP.").Entries)
}

func TestADescriptionChangesNoAttack(t *testing.T) {
	blocks := rapid.SampledFrom([]string{"Owl: 4 HP, 8 STR, bite (d6)", "## Rat\n\n2 HP, 9 STR", "Captain\nSTR 16, DEX 8, WIL 12, 14hp.\nPistol (d8), Sabre (d8)"})
	starts := rapid.SampledFrom([]string{"\n- ", "\n\n- ", "\n", "\n\n1. ", "\n* "})
	openings := rapid.SampledFrom([]string{"Its prey is stuck fast", "Victims burn until doused", "**Venom**: it stings", "Il veleno brucia la preda", "It spits"})
	dice := rapid.SampledFrom([]string{", taking d4 damage", ". (d4 DEX damage)", " (d6)", ", acid (d8)", "; d6 fire", " for 2d6 damage", " — burn d8"})
	rapid.Check(t, func(t *rapid.T) {
		block := blocks.Draw(t, "block")
		described := block + starts.Draw(t, "start") + openings.Draw(t, "opening") + dice.Draw(t, "dice") + rapid.SampledFrom([]string{"", ".", " each round."}).Draw(t, "end")
		entries := readAll(statblock.Reader{}, described).Entries
		require.Len(t, entries, 1)
		require.Equal(t, testkit.Must(statblock.Parse(block)).Attacks, entries[0].Block.Attacks, described)
	})
}

func TestBracketsAreSpecialsOnlyWhenWhollyUnderstood(t *testing.T) {
	b, warnings, err := statblock.Reader{}.Parse("Hag: 4 HP, sword [d8] [Wail: action, all foes, WIL save, knocked out] [Hex: action, turns to frog, dies]")
	require.NoError(t, err)
	assert.Equal(t, []int{1, 1, 1}, []int{len(b.Attacks), len(b.Specials), len(b.Notes)})
	assert.Contains(t, fmt.Sprint(warnings), "turns to frog")
	assert.ErrorIs(t, testkit.Err(statblock.Parse("4 HP [Hex: idle, 1000 rounds]")), ruleset.ErrLimit)
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := ruletest.Character().Draw(t, "character")
		c.Deprived = rapid.Bool().Draw(t, "Deprived")
		c.Fatigue = rapid.IntRange(0, 2).Draw(t, "Fatigue")
		c.Status = rapid.SampledFrom([]ruleset.Status{ruleset.Up, ruleset.Out, ruleset.Dead}).Draw(t, "status")
		for _, words := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"Blur: attacks on it impaired", "Rot: deprived, until cured", "Tonic: action, self, 1/2 uses, heal d6 STR"}), 0, 3, rapid.ID).Draw(t, "specials") {
			c = testkit.Must(c.Gain(testkit.Must(ruleset.ParseSpecial(words))))
		}
		back, _, err := testkit.Must(statblock.Parse(statblock.Of(c).String())).Fighter(statblock.Options{})
		require.NoError(t, err)
		require.Equal(t, c, back.Character)
	})
}

func ExampleBlock_Count() {
	block, _ := statblock.Parse("3 Goblins: 4 HP, spear (d6)")
	one, n, _ := block.Count(nil)
	fmt.Println(n, "of", one)
	// Output: 3 of Goblin: 4 HP, spear (d6)
}
