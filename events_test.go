package riposte_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/riposte/dice"
	"example.com/riposte/internal/testkit"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

var relist = flag.Bool("relist", false, "write the table of docs/events.md again")

type catalogue map[string]map[string]bool // kinds, to their keys

func (c catalogue) add(kind string, keys ...string) {
	if c[kind] == nil {
		c[kind] = map[string]bool{}
	}
	for _, key := range keys {
		c[kind][key] = true
	}
}

// fromSource adds the events whose kind and template are written out in a call of Add.
func (c catalogue) fromSource(t *testing.T) {
	placeholder := regexp.MustCompile(`\{(\w+)\}`)
	require.NoError(t, filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		if path == "examples" || path == ".git" {
			return fs.SkipDir
		}
		if err != nil || d.IsDir() || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		ast.Inspect(testkit.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0)), func(n ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			if !ok || len(call.Args) < 2 {
				return true
			}
			method, _ := call.Fun.(*ast.SelectorExpr)
			kind, _ := call.Args[0].(*ast.BasicLit)
			template, _ := call.Args[1].(*ast.BasicLit)
			if method != nil && method.Sel.Name == "Add" && kind != nil && kind.Kind == token.STRING && template != nil {
				name := testkit.Must(strconv.Unquote(kind.Value))
				c.add(name)
				for _, m := range placeholder.FindAllStringSubmatch(template.Value, -1) {
					c.add(name, m[1])
				}
			}
			return true
		})
		return nil
	}))
}

// fromPlay adds the events of random fights, with random optional rules.
func (c catalogue) fromPlay(t *testing.T) {
	blocks := []string{
		"3 HP, 1 Armor, 9 STR, spear (d8), shield", "2 HP, 12 STR, mace (d8) or bow (d6)", "1 HP, 14 STR, dagger (d6). Critical Damage: it burns",
		"4 HP, 8 STR, stings (d6), detachment", "2 HP, 9 STR, 4 DEX, web (d8 DEX damage)", "0 HP, 15 STR, 2 Armor, greatsword (d10)", "3 HP, flare (d6+1, blast)",
	}
	for seed := range 600 {
		r, game := rand.New(rand.NewPCG(uint64(seed), 0)), games[seed%len(games)]
		rules := map[string]any{}
		for _, rule := range game.Rules {
			if rule.Values != nil {
				rules[rule.Key] = rule.Values[r.IntN(len(rule.Values))]
			} else if !rule.Number {
				rules[rule.Key] = r.IntN(3) == 0
			}
		}
		setup := host.Setup{Game: game.Name, Rules: testkit.Must(json.Marshal(rules)), Options: match.Options{Seed: dice.NewSeeded(uint64(seed))}}
		for i := 0; i < 2 || i < 4 && !game.Pair; i++ {
			setup.Entrants = append(setup.Entrants, host.Entrant{Block: blocks[r.IntN(len(blocks))], Side: dice.SideOf(i % 2), NPC: r.IntN(3) == 0})
		}
		m := begin(t, setup)
		for v := now(m); !v.Result.Over() && v.Rounds < 6; v = now(m) {
			q := v.Questions[0]
			if o := q.Offers[r.IntN(len(q.Offers))]; o.Why == "" {
				require.NoError(t, m.Answer(q.Seat, q.ID, o.Text))
			}
		}
		for _, entry := range testkit.Must(m.View(match.Referee, 0)).History {
			for _, e := range entry.Story {
				c.add(e.Kind, slices.Collect(maps.Keys(e.Values))...)
				c.add(e.Kind, slices.Collect(maps.Keys(e.Numbers))...)
				c.add(e.Kind, slices.Collect(maps.Keys(e.IDs))...)
				if _, named := e.Values["name"]; named && e.Kind != "winner" { // which may be a side
					require.Contains(t, e.IDs, "name", e.Kind)
				}
			}
		}
	}
}

func TestTheListOfEvents(t *testing.T) {
	if testing.Short() {
		t.Skip("plays 600 fights")
	}
	const head = "| Kind | Keys |\n|---|---|\n"
	c := catalogue{}
	c.fromSource(t)
	c.fromPlay(t)
	var table strings.Builder
	for _, kind := range slices.Sorted(maps.Keys(c)) {
		fmt.Fprintf(&table, "| `%s` | %s |\n", kind, strings.Join(slices.Sorted(maps.Keys(c[kind])), ", "))
	}
	intro, listed, _ := strings.Cut(string(testkit.Must(os.ReadFile("docs/events.md"))), head)
	if *relist {
		require.NoError(t, os.WriteFile("docs/events.md", []byte(intro+head+table.String()), 0o600))
		return
	}
	assert.Equal(t, table.String(), listed, "run: go test . -run Events -relist")
}
