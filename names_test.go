package riposte_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
)

var add = flag.Bool("add", false, "add new JSON keys and words to testdata/names.txt")

// Users store these keys and words. One may go only with a new format, whose migration is
// tested in stored_test.go.
func TestJSONNamesAreStable(t *testing.T) {
	const list = "testdata/names.txt"
	owner := regexp.MustCompile(`(?ms)^type ([A-Z]\w*)[^\n]* struct \{$(.*?)^\}`)
	key := regexp.MustCompile(`(?m)^\t[A-Z].*json:"(\w+)`)
	words := regexp.MustCompile(`(?ms)enum\.Words\[\w+\]\{.*?\}|^\t\w+ +(?:\w+ +)?= "\w+"`)
	word := regexp.MustCompile(`"(\w+)"`)
	found := map[string]bool{}
	for _, dir := range []string{"dice", "dice/odds", "ruleset", "ruleset/statblock", "ruleset/solve", "ruleset/match", "ruleset/match/host", "ruleset/combat", "ruleset/roll", "duel", "oddduel", "bdp"} {
		for _, file := range testkit.Must(filepath.Glob(dir + "/*.go")) {
			if strings.HasSuffix(file, "_test.go") {
				continue
			}
			source := string(testkit.Must(os.ReadFile(file)))
			for _, typ := range owner.FindAllStringSubmatch(source, -1) {
				for _, m := range key.FindAllStringSubmatch(typ[2], -1) {
					found[fmt.Sprintf("%s.%s:%s", filepath.Base(dir), typ[1], m[1])] = true
				}
			}
			for _, m := range word.FindAllStringSubmatch(strings.Join(words.FindAllString(source, -1), " "), -1) {
				found[filepath.Base(dir)+":"+m[1]] = true
			}
		}
	}
	pinned := strings.Fields(string(testkit.Must(os.ReadFile(list))))
	for _, name := range pinned {
		assert.True(t, found[name], "%s is gone", name)
	}
	if *add {
		require.NoError(t, os.WriteFile(list, []byte(strings.Join(slices.Sorted(maps.Keys(found)), "\n")+"\n"), 0o600))
		return
	}
	assert.Equal(t, len(found), len(pinned), "run: go test . -run Names -add")
}
