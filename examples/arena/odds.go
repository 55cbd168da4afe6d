package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

func oddsCommand(ctx context.Context, c *console, args []string) error {
	flags := flag.NewFlagSet("arena odds", flag.ContinueOnError)
	play := flags.String("play", "optimal", "how both of a pair play: `optimal`, random, or a choice such as parry")
	flags.BoolVar(&c.json, "json", false, "print the odds as JSON, unrounded")
	var seed seedFlag
	flags.Var(&seed, "seed", "the seed `N` for a simulation, and for any scores or counts that are rolled")
	var in host.Inquiry
	flags.DurationVar(&in.Budget.Time, "time", 0, "settle for an estimate after so long, as in 2s")
	flags.IntVar(&in.Trials, "trials", 0, "simulate exactly `N` fights")
	flags.Float64Var(&in.Precision, "precision", 0, "simulate until the chance to win is known this well, as in 0.01")
	flags.BoolVar(&in.Prisoners, "prisoners", false, "the winners spare those who are Out")
	upTo := flags.Int("up-to", 0, "chart the odds against 1 to `N` of the last stat block")
	at := slices.IndexFunc(args, isGame)
	if at < 0 {
		if _, err := parse(c, flags, args); err != nil {
			return err
		}
		return misuse("odds needs a game: fight, duel, oddduel or bdp")
	}
	s, err := newSetup(args[at], flags, &seed)
	if err != nil {
		return err
	}
	blocks, err := parse(c, flags, slices.Delete(slices.Clone(args), at, at+1))
	if err != nil {
		return err
	}
	sweeping := false
	flags.Visit(func(f *flag.Flag) { sweeping = sweeping || f.Name == "up-to" })
	fight, err := s.describe(c, blocks, true)
	if err != nil {
		return err
	}
	m, assumed, err := try(fight)
	if err != nil {
		return err
	}
	if err := checkStyle(m, *play); err != nil {
		return err
	}
	if len(blocks) > 0 {
		for i := range assumed {
			assumed[i] = slices.DeleteFunc(assumed[i], func(e ruleset.Event) bool { return e.Kind == "count_rolled" })
		}
		err = showAssumed(c, m, assumed)
	}
	if err != nil {
		return err
	}
	v, err := m.Brief(match.Spectator, 0)
	if err != nil {
		return err
	}
	if !c.json {
		c.print("%s", v.Title)
	}
	fight = s.withDice(fight)
	if (len(assumed) > 2 || sweeping) && *play != "optimal" {
		return misuse("--play is for the odds between two")
	}
	in.Style = host.Style(*play)
	in.Seed = seed.number
	in.Progress = c.progress
	if sweeping {
		return sweep(ctx, c, fight, *upTo, in)
	}
	odds, err := games.Odds(ctx, fight, in)
	c.progress(0, 0)
	if err != nil {
		return err
	}
	if c.json {
		return emitOdds(c, odds, *play, 0)
	}
	if odds.Peril != nil {
		showPeril(c, odds)
	} else {
		showPair(c, odds)
	}
	c.print("\n%s", odds.Basis)
	showLeftOut(c, odds)
	return nil
}

func emitOdds(c *console, odds host.Odds, play string, count int) error {
	if odds.Table == nil {
		odds.Mix = [2]solve.Mix[string]{{}, {}}
		odds.Worth = [2][]float64{{}, {}}
		odds.Table = [][]float64{}
	}
	return c.emit(struct {
		host.Odds
		Play  string `json:"play"`
		Exact bool   `json:"exact"`
		Count int    `json:"count,omitzero"`
	}{odds, play, odds.Method == solve.Exact, count})
}

func showLeftOut(c *console, odds host.Odds) {
	if len(odds.LeftOut) > 0 {
		c.print("Left out of these odds:\n  %s", strings.Join(odds.LeftOut, "\n  "))
	}
}

// sweep charts the odds against more and more of the last entrant.
func sweep(ctx context.Context, c *console, fight host.Setup, upTo int, in host.Inquiry) error {
	all, err := games.Sweep(ctx, fight, upTo, in)
	c.progress(0, 0)
	if errors.Is(err, ruleset.ErrLimit) {
		return misuse("%w", err)
	}
	if err != nil {
		return err
	}
	if c.json {
		for i, odds := range all {
			err = cmp.Or(err, emitOdds(c, odds, string(in.Style), i+1))
		}
		return err
	}
	c.print("%s", c.paint(bold, "How many are fair? The party's chance to win"))
	for i, odds := range all {
		c.share(green, odds.Win, fmt.Sprintf("against %d (±%.1f); one of the party dies in %.0f%%", i+1, 100*odds.Error, 100*odds.AnyDies.Share))
	}
	c.print("\nAgainst %d: %s", upTo, all[upTo-1].Basis)
	showLeftOut(c, all[0])
	return nil
}

func (c *console) share(style string, chance float64, label string) {
	c.print("  %s %5.1f%%  %s", c.bar(style, chance, 30), 100*chance, label)
}

func showPeril(c *console, odds host.Odds) {
	p := odds.Peril
	line := func(style string, i solve.Interval, label string) {
		c.share(style, i.Share, fmt.Sprintf("%s (%.1f to %.1f%%)", label, 100*i.Low, 100*i.High))
	}
	c.print("%s", c.paint(bold, "How deadly is it? With 95% intervals"))
	line(green, p.Win, "the party wins")
	line(red, p.Lose, "the party loses")
	line(bold, p.Draw, "nobody wins")
	line(bold, p.Endless, "it never ends")
	line(red, odds.AnyDies, "one of the party dies")
	for _, f := range p.Fighters {
		line(faint, f.Falls, ruleset.Printable(odds.Names[f.ID])+" falls")
	}
	c.print("  It takes %.2f ± %.2f rounds on average.", p.Rounds, p.RoundsError)
}

func showPair(c *console, at host.Odds) {
	a := ruleset.Printable(at.Names[0])
	b := ruleset.Printable(at.Names[1])
	c.print("%s", c.paint(bold, a+" against "+b))
	c.share(green, at.Win, a+" wins")
	c.share(red, at.Lose, b+" wins")
	c.share(bold, at.Draw, "both fall")
	c.share(bold, at.Endless, "it never ends")
	c.share(red, at.AnyDies.Share, a+" dies")
	if at.Rounds > 0 {
		c.print("  It takes %.1f rounds on average.", at.Rounds)
	}
	if at.Table == nil {
		return
	}
	for seat, name := range []string{a, b} {
		c.print("\n%s", c.paint(bold, name+" opens with"))
		for _, s := range at.Mix[seat] {
			c.share([]string{green, red}[seat], s.Chance, s.Choice)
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
			fmt.Fprintf(&table, " %+10.3f", math.Round(1000*worth)/1000+0) // adding 0 turns -0 into 0
		}
	}
	c.print("%s", table.String())
}
