// Balance prints the tables of docs/balance.md.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

func main() {
	for _, table := range tables {
		if _, err := io.WriteString(os.Stdout, table()+"\n"); err != nil {
			log.Fatal(err)
		}
	}
}

var tables = []func() string{bonuses, lethality, reading, modes, cards, allies, reactions, parries, freeReactions, deadliness, ranking, wizardsDice, specials}

// must is for the fights of this program, which are all valid and small.
func must[V any](v V, err error) V {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

// fighter makes a fighter of any ruleset from a stat block.
func fighter[F any](from func(statblock.Block, statblock.Options) (F, ruleset.Account, error), text string) F {
	f, _, err := from(must(statblock.Parse(text)), statblock.Options{})
	return must(f, err)
}

func solved[S, C comparable, O any](g solve.Game[S, C, O], s S) *solve.Solution[S, C] {
	return must(solve.Solve(context.Background(), g, s))
}

// A table is written in Markdown.
type table struct{ strings.Builder }

func newTable(headings ...any) *table {
	t := new(table)
	t.row(headings...)
	t.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
	return t
}

func (t *table) row(cells ...any) {
	for _, cell := range cells {
		fmt.Fprintf(&t.Builder, "| %v ", cell)
	}
	t.WriteString("|\n")
}

func percent(chance float64) string { return fmt.Sprintf("%.1f%%", 100*chance) }

func rounds(o solve.Odds) string { return fmt.Sprintf("%.1f", o.Rounds) }
