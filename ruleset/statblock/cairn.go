package statblock

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"example.com/riposte/internal/noun"
	"example.com/riposte/ruleset"
)

//go:embed cairn-specials.txt
var cairnText string

// cairn returns the monsters of that file by their names in small letters, singular and plural.
var cairn = sync.OnceValue(func() map[string]Block {
	byName := map[string]Block{}
	for line := range strings.Lines(cairnText) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		b, _ := Parse(line) // a test reads them all
		for _, name := range noun.Forms(strings.ToLower(b.Name)) {
			byName[name] = b
		}
	}
	return byName
})

// Named reports whether a name means the block's own, in any letter case, with any count, and in
// the singular or the plural.
func (b Block) Named(name string) bool {
	own, other := noun.Plain(b.Name), noun.Plain(name)
	return own != "" && (slices.Contains(noun.Forms(own), other) || slices.Contains(noun.Forms(other), own))
}

// cairnSpecials returns the specials of the monster of Cairn's that a block is. It must have that
// monster's name, HP and STR, and no bracket of its own.
func (b Block) cairnSpecials() []ruleset.Special {
	hasBracket := len(b.Specials) > 0 || slices.ContainsFunc(b.Notes, func(note string) bool { return strings.HasPrefix(note, "[") })
	if hasBracket || b.HP == nil || b.STR == nil {
		return nil
	}
	known, found := cairn()[noun.Plain(b.Name)]
	if !found || known.HP.Max != b.HP.Max || known.STR.Max != b.STR.Max {
		return nil
	}
	return known.Specials
}
