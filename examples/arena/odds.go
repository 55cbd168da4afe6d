package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
)

func oddsCommand(ctx context.Context, c *console, args []string) error {
	flags := flag.NewFlagSet("arena odds", flag.ContinueOnError)
	play := flags.String("play", "optimal", "how both play: `optimal`, random, or a choice such as parry")
	flags.BoolVar(&c.json, "json", false, "print the odds as JSON, unrounded")
	flags.Var(new(seedFlag), "seed", "the seed `N` for any abilities that are rolled")
	at := slices.IndexFunc(args, func(arg string) bool { return rulesets[arg] != nil })
	if at < 0 {
		if _, err := parse(c, flags, args); err != nil {
			return err
		}
		return misuse("odds needs a game: duel, oddduel or bdp")
	}
	setup := rulesets[args[at]](flags)
	blocks, err := parse(c, flags, slices.Delete(slices.Clone(args), at, at+1))
	if err != nil {
		return err
	}
	f, err := setup(c, blocks, true)
	if err != nil {
		return err
	}
	return f.odds(ctx, c, *play)
}

func (p *pair[S, C, O]) odds(ctx context.Context, c *console, play string) (err error) {
	var strategy solve.Strategy[S, C]
	if play != "optimal" {
		if strategy, err = simple(p.game, p.state, play); err != nil {
			return err
		}
	}
	solution, lookup, err := p.solve(ctx, c, p.game.(solve.Game[S, C]), p.state)
	if err == nil && strategy != nil {
		solution, err = solution.Play(ctx, strategy, strategy)
	}
	if err != nil {
		return err
	}
	start := p.state
	if lookup != nil {
		start = lookup(start)
	}
	at, err := solution.At(start)
	if err != nil {
		return err
	}
	if !c.json {
		showOdds(c, p.game.Roster(start), at, play)
		return nil
	}
	return c.emit(struct {
		solve.Position[C]
		Play  string `json:"play"`
		Exact bool   `json:"exact"` // false if Fatigue was left out
	}{at, play, lookup == nil})
}

func showOdds[C any](c *console, roster []ruleset.Member, at solve.Position[C], play string) {
	a, b := ruleset.Printable(roster[0].Character.Called(0)), ruleset.Printable(roster[1].Character.Called(1))
	share := func(style string, chance float64, label string) {
		c.print("  %s %5.1f%%  %s", c.bar(style, chance, 30), 100*chance, label)
	}
	c.print("%s", c.paint(bold, fmt.Sprintf("%s against %s (play: %s)", a, b, play)))
	share(green, at.Win, a+" wins")
	share(red, at.Lose, b+" wins")
	share(bold, at.Draw, "both fall")
	if at.Endless > 0 {
		share(bold, at.Endless, "it never ends")
	}
	if at.Rounds > 0 {
		c.print("  It takes %.1f rounds on average. %s dies in %.1f%% of fights, and %s in %.1f%%.", at.Rounds, a, 100*at.Dead[0], b, 100*at.Dead[1])
	}
	if at.Table == nil {
		return
	}
	for seat, name := range []string{a, b} {
		c.print("\n%s", c.paint(bold, name+" opens with"))
		for _, s := range at.Mix[seat] {
			share([]string{green, red}[seat], s.Chance, fmt.Sprint(s.Choice))
		}
	}
	c.print("\n%s", c.paint(bold, fmt.Sprintf("Worth to %s (rows) against %s (columns): 1 is a sure win, -1 a sure loss", a, b)))
	var table strings.Builder
	fmt.Fprintf(&table, "  %-10s", "")
	for _, s := range at.Mix[1] {
		fmt.Fprintf(&table, " %10v", s.Choice)
	}
	for i, row := range at.Table {
		fmt.Fprintf(&table, "\n  %-10v", at.Mix[0][i].Choice)
		for _, worth := range row {
			fmt.Fprintf(&table, " %+10.3f", worth)
		}
	}
	c.print("%s", table.String())
}
