package statblock

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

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
		for _, name := range forms(strings.ToLower(b.Name)) {
			byName[name] = b
		}
	}
	return byName
})

// forms returns a name, and each way that English might make it plural.
func forms(name string) []string {
	noun, rest, found := strings.Cut(name, " of ")
	if found {
		rest = " of " + rest
	}
	all := []string{name, noun + "s" + rest, noun + "es" + rest}
	for ending, plural := range map[string]string{"y": "ies", "f": "ves", "man": "men", "us": "i"} {
		stem, ends := strings.CutSuffix(noun, ending)
		if ends {
			all = append(all, stem+plural+rest)
		}
	}
	return all
}

// Named reports whether a name means the block's own, in any letter case, with any count, and in
// the singular or the plural.
func (b Block) Named(name string) bool {
	own, other := plainName(b.Name), plainName(name)
	return own != "" && (slices.Contains(forms(own), other) || slices.Contains(forms(other), own))
}

func plainName(name string) string {
	one, _ := counted(name)
	return strings.ToLower(strings.Join(strings.Fields(one), " "))
}

// cairnSpecials returns the specials of the monster of Cairn's that a block is. It must have that
// monster's name, HP and STR, and no bracket of its own.
func (b Block) cairnSpecials() []ruleset.Special {
	hasBracket := len(b.Specials) > 0 || slices.ContainsFunc(b.Notes, func(note string) bool { return strings.HasPrefix(note, "[") })
	if hasBracket || b.HP == nil || b.STR == nil {
		return nil
	}
	known, found := cairn()[plainName(b.Name)]
	if !found || known.HP.Max != b.HP.Max || known.STR.Max != b.STR.Max {
		return nil
	}
	return known.Specials
}
