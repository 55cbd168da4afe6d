package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
)

var update = flag.Bool("update", false, "rewrite testdata/format3.txt, after a change of wording")

// The folder has a party that has rested and had a rematch, and a fight with a duel in its midst.
func TestTablesOfFormat3ShowWhatTheyDid(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/format3")))
	c := newClient(t, dir, 9)
	var shown strings.Builder
	for referee := range strings.FieldsSeq(string(testkit.Must(os.ReadFile("testdata/format3/referees.txt")))) {
		keys := testkit.Must(c.find(referee)).note.Keys
		for _, seat := range []int{match.Referee, 0} {
			v := c.view(keys[seat])
			fmt.Fprintln(&shown, "==", referee, "seat", seat, v.Ended, v.Rested, v.Rematch)
			for _, f := range v.Fighters {
				fmt.Fprint(&shown, f.Name, " ", f.Status, " ", f.Hurt)
				if f.Character != nil {
					fmt.Fprint(&shown, f.Character.HP, " HP ", f.Character.STR, " STR")
				}
				fmt.Fprintln(&shown)
			}
			for n := range v.Earlier {
				var earlier struct{ Log []line }
				require.NoError(t, json.Unmarshal(c.call("GET", fmt.Sprint("/api/seats/", keys[seat], "/earlier/", n), "").Body.Bytes(), &earlier))
				v.Log = append(earlier.Log, v.Log...)
			}
			for _, l := range v.Log {
				fmt.Fprintln(&shown, strings.Join(l.Account, "\n"))
			}
		}
	}
	if *update {
		require.NoError(t, os.WriteFile("testdata/format3.txt", []byte(shown.String()), 0o600))
	}
	assert.Equal(t, string(testkit.Must(os.ReadFile("testdata/format3.txt"))), shown.String())
}
