package bestiary_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/statblock"
	"example.com/riposte/ruleset/statblock/bestiary"
)

const venom = ": [Venom: on hit, d4 damage]\n"

func fileOf(names []string) (file statblock.File) {
	for _, name := range names {
		file.Entries = append(file.Entries, statblock.Entry{Block: statblock.Block{Name: name}})
	}
	return file
}

func TestSpecialsGoToThoseWhoAreNamed(t *testing.T) {
	file := fileOf([]string{"Wolf", "3 Wolves", "Harpies", "Hound of  War", "Wolfhound", ""})
	for name, want := range map[string][]string{
		"wolf":          {"Wolf", "3 Wolves"},
		"WOLVES":        {"Wolf", "3 Wolves"},
		"1d4 Wolves":    {"Wolf", "3 Wolves"},
		"Harpy":         {"Harpies"},
		"Hounds of War": {"Hound of  War"},
		"Hound":         nil,
		"":              nil,
	} {
		laid := testkit.Must(bestiary.WithSpecials(file, strings.NewReader(name+venom)))
		var got []string
		for _, e := range laid.Entries {
			for range e.Block.Specials {
				got = append(got, e.Block.Name)
			}
		}
		assert.Equal(t, want, got, name)
		assert.Equal(t, want == nil, len(laid.Warnings) == 1, name)
	}
}

func BenchmarkWithSpecials(b *testing.B) {
	for _, n := range []int{200, 2000} {
		var names []string
		for i := range n {
			names = append(names, fmt.Sprint("Beast ", i))
		}
		file := fileOf(names)
		text := strings.Join(names, venom) + venom
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				testkit.Must(bestiary.WithSpecials(file, strings.NewReader(text)))
			}
		})
	}
}
