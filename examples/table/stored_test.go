package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
)

var update = flag.Bool("update", false, "rewrite testdata/format*.txt, after a change of wording")

// openStored opens a copy of a folder that a release wrote, and returns the lines of its list of referees.
func openStored(t *testing.T, folder string) (client, []string) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(folder)))
	referees := strings.TrimSpace(string(testkit.Must(os.ReadFile(folder + "/referees.txt"))))
	return newClient(t, dir, 20), strings.Split(referees, "\n")
}

// The folder has a party that has rested and had a rematch, and a fight with a duel in its midst.
func TestTablesOfFormat3ShowWhatTheyDid(t *testing.T) { showsWhatItDid(t, "testdata/format3") }

func TestDuelsOfFormat3GoOnAsTheyStood(t *testing.T) {
	c, lines := openStored(t, "testdata/format3-duels")
	lines = testkit.Some(t, 2, lines)
	for range 2 {
		for _, line := range lines {
			stage, referee, _ := strings.Cut(line, " ")
			v := c.view(referee)
			osk, ogre := v.Fighters[1], v.Fighters[3]
			switch stage {
			case "sealed":
				assert.True(t, osk.Sealed, line)
				assert.Regexp(t, "^(feint|block|attack)", c.view(v.Keys[osk.Seat]).Fighters[1].Answer, line)
			case "die":
				assert.Equal(t, "Ogre #2 throws d8 for damage.", v.Questions[0].Prompt, line)
			default:
				assert.Nil(t, v.Duel, line)
				assert.False(t, osk.Aside || ogre.Aside, line)
				assert.NotEqual(t, osk.Status, ogre.Status, line)
			}
		}
		c = c.restart()
	}
	for _, line := range lines {
		_, referee, _ := strings.Cut(line, " ")
		v := c.view(referee)
		for until := v.Rounds + 2; v.Rounds < until && !v.Result.Over(); v = c.view(referee) {
			q := v.Questions[0]
			ones := strings.Repeat("1 ", q.Throw.Dice.Len())
			require.Equal(t, http.StatusOK, c.answer(referee, q.ID, append(q.Options, ones)[0]), line)
		}
	}
}

// The folder has a table in each edition of Block, Dodge, Parry: one at camp, one in the party's second
// fight, and two with a card sealed in a duel.
func TestTablesOfFormat4ShowWhatTheyDid(t *testing.T) { showsWhatItDid(t, "testdata/format4") }

func showsWhatItDid(t *testing.T, folder string) {
	c, referees := openStored(t, folder)
	var shown strings.Builder
	for _, referee := range referees {
		keys := testkit.Must(c.find(referee)).note.Keys
		for _, seat := range []int{match.Referee, 0} {
			v := c.view(keys[seat])
			var told []string
			if v.Party != nil {
				told = v.Party.Told
				v.Fighters = slices.DeleteFunc(v.Fighters, func(f fighterView) bool { return f.Side == dice.First })
				for i, m := range v.Party.Members {
					v.Fighters = slices.Insert(v.Fighters, i, fighterView{Fighter: m.Fighter})
				}
			}
			fmt.Fprintln(&shown, "==", referee, "seat", seat, v.Ended, told, v.Rematch)
			for _, f := range v.Fighters {
				fmt.Fprint(&shown, f.Name, " ", f.Status, " ", f.Hurt)
				if f.Character != nil {
					fmt.Fprint(&shown, f.Character.HP, " HP ", f.Character.STR, " STR")
				}
				fmt.Fprintln(&shown, "", f.Sealed, f.Chosen, f.Facts)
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
		require.NoError(t, os.WriteFile(folder+".txt", []byte(shown.String()), 0o600))
	}
	assert.Equal(t, string(testkit.Must(os.ReadFile(folder+".txt"))), shown.String())
}
