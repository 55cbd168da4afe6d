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

// Users have stored these keys and words, so the list may only grow.
func TestJSONNamesAreStable(t *testing.T) {
	const list = "testdata/names.txt"
	owner := regexp.MustCompile(`^type ([A-Z]\w*)|Kind: "(\w+)", Words`)
	name := regexp.MustCompile(`^\t[A-Z].*json:"(\w+)|^\t\w+: +"(\w+)",$`)
	found := map[string]bool{}
	for _, dir := range []string{"dice", "dice/odds", "ruleset", "ruleset/statblock", "ruleset/solve", "ruleset/match", "ruleset/match/host", "ruleset/combat", "ruleset/roll", "duel", "oddduel", "bdp"} {
		for _, file := range testkit.Must(filepath.Glob(dir + "/*.go")) {
			of := ""
			for line := range strings.SplitSeq(string(testkit.Must(os.ReadFile(file))), "\n") {
				if m := owner.FindStringSubmatch(line); m != nil && !strings.HasSuffix(file, "_test.go") {
					of = m[1] + m[2]
				} else if m := name.FindStringSubmatch(line); m != nil && of != "" {
					found[fmt.Sprintf("%s.%s:%s", filepath.Base(dir), of, m[1]+m[2])] = true
				} else if strings.HasPrefix(line, "}") {
					of = ""
				}
			}
		}
	}
	pinned := strings.Fields(string(testkit.Must(os.ReadFile(list))))
	for _, name := range pinned {
		require.True(t, found[name], "%s is gone", name)
	}
	if *add {
		require.NoError(t, os.WriteFile(list, []byte(strings.Join(slices.Sorted(maps.Keys(found)), "\n")+"\n"), 0o600))
		return
	}
	assert.Equal(t, len(found), len(pinned), "run: go test . -run Names -add")
}
