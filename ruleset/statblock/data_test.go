package statblock_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte"
	"example.com/riposte/dice"
	"example.com/riposte/duel"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/oddduel"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

// rows reads a table of others' stat blocks, which is not part of this repository.
func rows(t *testing.T, name string) (table [][]string) {
	dir := os.Getenv("RIPOSTE_DATA")
	if dir == "" {
		t.Skip("RIPOSTE_DATA does not name a folder of stat blocks")
	}
	data, err := os.ReadFile(filepath.Join(dir, name))
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

// columns returns a block as the tables give it.
func columns(b statblock.Block) []string {
	now := func(s *ruleset.Score) string {
		if s == nil {
			return ""
		}
		return fmt.Sprint(s.Now)
	}
	var attacks []string
	for _, a := range b.Attacks {
		attacks = append(attacks, a.Name+":"+strings.ReplaceAll(a.Dice.String(), "d", ""))
	}
	return []string{now(b.HP), fmt.Sprint(b.Armor), now(b.STR), now(b.DEX), now(b.WIL), strings.Join(attacks, ";")}
}

func TestDataReads(t *testing.T) {
	for _, name := range []string{"cairn-bestiary.tsv", "spellings.tsv"} {
		var good [][]string
		var file strings.Builder
		for _, row := range rows(t, name) {
			b, err := statblock.Parse(row[0])
			if len(row) > 7 && row[7] != "ok" {
				assert.ErrorAs(t, err, new(*statblock.Error), row[0])
			} else if assert.NoError(t, err, row[0]) {
				assert.Equal(t, row[1:7], columns(b), row[0])
				assert.Equal(t, b, testkit.Must(statblock.Parse(b.String())))
				good = append(good, row)
				file.WriteString(row[0] + "\n")
			}
		}
		for way, data := range savedWays(file.String()) {
			entries := testkit.Must(statblock.Read(strings.NewReader(data)))
			require.Len(t, entries, len(good), way)
			for i, e := range entries {
				require.NoError(t, e.Err, way)
				assert.Equal(t, good[i][1:7], columns(e.Block), "%s: %s", way, good[i][0])
			}
		}
	}
}

func TestDataFights(t *testing.T) {
	monsters := rows(t, "cairn-bestiary.tsv")
	require.Len(t, monsters, 145)
	hero := testkit.Must(statblock.Parse("6 HP, 1 Armor, 12 STR, 10 DEX, 10 WIL, longsword (d8)"))
	for _, row := range monsters {
		monster := testkit.Must(statblock.Parse(row[0]))
		finish(t, duel.Game{}, duel.Rules{}.FromBlock, duel.New, hero, monster)
		finish(t, oddduel.Game{}, oddduel.Rules{}.FromBlock, oddduel.New, hero, monster)
	}
}

func finish[F any, S, C comparable, O any](t *testing.T, g solve.Game[S, C, O],
	from func(statblock.Block, statblock.Options) (F, ruleset.Account, error), start func(a, b F) S, hero, monster statblock.Block,
) {
	a, _, err := from(hero, statblock.Options{})
	require.NoError(t, err)
	b, _, err := from(monster, statblock.Options{NPC: true})
	require.NoError(t, err, monster)
	trial, err := solve.Fight(dice.NewSeeded(1), g, start(a, b), solve.Random(g), solve.Random(g))
	require.NoError(t, err, monster)
	assert.Equal(t, ruleset.Defeat, trial.Result.Ending, monster)
	assert.Positive(t, trial.Rounds, monster)
}

func TestDataFightsWithNothingLeftOutButProse(t *testing.T) {
	hero := host.Entrant{Side: dice.First, Block: "6 HP, 1 Armor, 12 STR, 10 DEX, 10 WIL, longsword (d8)"}
	for _, game := range []string{"fight", "bdp.encounter"} {
		for i, row := range rows(t, "cairn-bestiary.tsv") {
			m, assumed, err := riposte.Games().Start(host.Setup{Game: game, Entrants: []host.Entrant{hero, hero, {Side: dice.Second, Block: row[0], NPC: true}}})
			require.NoError(t, err, row[0])
			for _, e := range assumed[2] {
				isProse := len(strings.Fields(e.Values["note"]+e.Values["quality"])) > 2
				assert.True(t, isProse || !strings.HasSuffix(e.Kind, "_unused"), "%s: %s", row[0], e.Text)
			}
			if i%10 == 0 { // the computer takes half a second to learn each
				require.NoError(t, m.Play(0, 1))
				assert.True(t, testkit.Must(m.View(0, 0)).Result.Over(), row[0])
			}
		}
	}
}
