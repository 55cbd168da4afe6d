package riposte_test

import (
	"go/build"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
)

// Each Go block in the docs is a whole program, and the block after it is its output.
func TestProgramsInTheDocs(t *testing.T) {
	testkit.OnlyLong(t)
	program := regexp.MustCompile("(?s)```go\n(.*?)```\\s*```text\n(.*?)```")
	for _, page := range append(testkit.Must(filepath.Glob("docs/*.md")), "README.md") {
		text := string(testkit.Must(os.ReadFile(page)))
		found := program.FindAllStringSubmatch(text, -1)
		require.Len(t, found, strings.Count(text, "```go\n"), page)
		for _, blocks := range found {
			file := filepath.Join(t.TempDir(), "main.go")
			require.NoError(t, os.WriteFile(file, []byte(blocks[1]), 0o600))
			out, err := exec.Command("go", "run", file).CombinedOutput()
			require.NoError(t, err, "%s: %s", page, out)
			assert.Equal(t, blocks[2], string(out), page)
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	for dirs, allowed := range map[string]string{
		"dice dice/odds": "dice",
		"ruleset ruleset/story ruleset/solve ruleset/match": "dice|ruleset|ruleset/story",
		"ruleset/statblock":               "dice|ruleset|ruleset/roll",
		"ruleset/computer":                "dice|ruleset|ruleset/match",
		"ruleset/roll":                    "dice|dice/odds|ruleset",
		"ruleset/match/host":              "dice|ruleset|ruleset/(statblock|solve|match|story|computer)",
		"bdp/skills":                      "dice|ruleset|bdp",
		"duel oddduel bdp ruleset/combat": "dice|dice/odds|ruleset|ruleset/(statblock|story)",
	} {
		for dir := range strings.FieldsSeq(dirs) {
			for _, path := range testkit.Must(build.ImportDir(dir, 0)).Imports {
				assert.Regexp(t, `^([^.]*|example\.com/riposte/(internal/.*|`+allowed+`))$`, path, dir)
			}
		}
	}
}

func TestOurGamesComeInByThePublicDoor(t *testing.T) {
	for _, dir := range []string{".", "duel/hosted", "oddduel/hosted", "bdp/hosted", "ruleset/combat/hosted"} {
		for _, path := range testkit.Must(build.ImportDir(dir, 0)).Imports {
			assert.NotContains(t, path, "internal", dir)
		}
	}
}
