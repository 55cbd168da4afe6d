package statblock_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// savedWays returns a text as different editors would save it.
func savedWays(text string) map[string]string {
	wide := func(order binary.AppendByteOrder, text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	windows := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"plain": text, "BOM": "\ufeff" + text, "CRLF": windows, "CR": strings.ReplaceAll(text, "\n", "\r"),
		"no last line end": strings.TrimSuffix(text, "\n"),
		"UTF-16LE":         wide(binary.LittleEndian, "\ufeff"+windows), "UTF-16BE": wide(binary.BigEndian, "\ufeff"+text),
		"UTF-16LE, no BOM": wide(binary.LittleEndian, text), "UTF-16BE, no BOM": wide(binary.BigEndian, text),
	}
}

const bestiary = `# The marsh

A night's rest restores 1 HP, and a bog costs d6 STR.

## Fen Hag

5 HP, 1 Armor, 9 STR,
13 DEX, 15 WIL,
nails (d6+d6)

- Hates bells.

**Émile:** 2 HP, 8 STR, oar (d6)
Twins: 3 HP, 4 HP

| Name | HP | Armor | STR | Attack |
|------|----|-------|-----|--------|
| Eel  | 2  | -     | 7   | bite (d4) |
`

func list(t *testing.T, text string) (lines []string) {
	entries, err := statblock.Read(strings.NewReader(text))
	require.NoError(t, err)
	for _, e := range entries {
		var place *statblock.Error
		if errors.As(e.Err, &place) {
			lines = append(lines, fmt.Sprintf("%d: fault at %d:%d", e.Line, place.Line, place.Column))
		} else {
			lines = append(lines, fmt.Sprintf("%d: %v", e.Line, e.Block))
		}
	}
	return lines
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	ways := savedWays(bestiary)
	ways["coloured"] = strings.ReplaceAll(bestiary, "**Émile:** 2 HP", "\x1b[31mÉmile: 2 HP\x1b[0m")
	ways["Windows-1252"] = strings.ReplaceAll(bestiary, "É", "\xc9")
	for way, text := range ways {
		assert.Equal(t, []string{
			"7: Fen Hag: 5 HP, 1 Armor, 9 STR, 13 DEX, 15 WIL, nails (d6+d6); Hates bells",
			"13: Émile: 2 HP, 8 STR, oar (d6)",
			"14: fault at 14:16",
			"18: Eel: 2 HP, 7 STR, bite (d4)",
		}, list(t, text), way)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	read := func(text string) error { return testkit.Err(statblock.Read(strings.NewReader(text))) }
	assert.ErrorIs(t, read(strings.Repeat("\n", statblock.MaxFile+1)), ruleset.ErrLimit)
	assert.ErrorIs(t, read("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"), statblock.ErrEncoding)
	assert.ErrorIs(t, read("\xff\xfe4\x00 "), statblock.ErrEncoding)
	assert.ErrorIs(t, testkit.Err(statblock.Read(iotest.ErrReader(iotest.ErrTimeout))), iotest.ErrTimeout)
	assert.Empty(t, list(t, ""))
	assert.Equal(t, []string{"1: fault at 1:1", "2: 3 HP"}, list(t, "4 HP, "+strings.Repeat("x", statblock.MaxText)+"\n3 HP"))
}

func FuzzRead(f *testing.F) {
	for _, text := range savedWays(bestiary) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		entries, _ := statblock.Read(strings.NewReader(text))
		line := 0
		for _, e := range entries {
			require.Greater(t, e.Line, line)
			if line = e.Line; e.Err == nil {
				require.NoError(t, e.Block.Validate())
			}
		}
	})
}

// The bytes per second should not fall as a file grows, whatever is in it.
func BenchmarkRead(b *testing.B) {
	for name, unit := range map[string]string{"bestiary": bestiary, "brackets": "4 HP ((((", "run-on": "4 HP,\nbite (d6),\n", "attacks": "bite (d6) or\n"} {
		for _, size := range []int{1 << 16, 1 << 20} {
			text := "1 HP,\n" + strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					testkit.Must(statblock.Read(strings.NewReader(text)))
				}
			})
		}
	}
}
