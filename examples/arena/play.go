package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
)

// The names of seats, by which a saved fight remembers who played.
const person, machine = "person", "computer"

// options are the flags that all three games have.
type options struct {
	players      int // -1 if not given
	play, dice   string
	seed         seedFlag
	save, resume string
}

type seedFlag struct{ *dice.Seeded }

func (*seedFlag) String() string { return "" }

func (f *seedFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	f.Seeded = dice.NewSeeded(n)
	return errors.Unwrap(err)
}

func seedOf(flags *flag.FlagSet) *dice.Seeded { return flags.Lookup("seed").Value.(*seedFlag).Seeded }

func playCommand(ctx context.Context, c *console, command string, args []string) error {
	o := options{players: -1}
	flags := flag.NewFlagSet(strings.TrimSpace("arena "+command), flag.ContinueOnError)
	auto := flags.Bool("auto", false, "the computer plays both sides")
	flags.Func("players", "`1` to play the computer, or 2 to share the keyboard (default 1)", func(text string) error {
		if text != "1" && text != "2" {
			return errors.New("it is 1 or 2")
		}
		o.players = int(text[0] - '0')
		return nil
	})
	flags.StringVar(&o.play, "play", "", "how the computer plays: `optimal`, learner, random, or a choice such as parry\n(default: optimal against one person's fighter, otherwise random)")
	flags.StringVar(&o.dice, "dice", "", "`manual` to throw your own dice and type them in, or auto (default auto)")
	flags.Var(&o.seed, "seed", "repeat the fight of seed `N`")
	flags.BoolVar(&c.json, "json", false, "print each outcome as a line of JSON")
	flags.StringVar(&o.save, "save", "", "log the fight to a new `FILE`")
	flags.StringVar(&o.resume, "resume", "", "go on with the fight in `FILE`")
	general := map[string]bool{}
	flags.VisitAll(func(f *flag.Flag) { general[f.Name] = true })
	var setup setup
	if command != "" {
		setup = rulesets[command](flags)
	}
	blocks, err := parse(c, flags, args)
	if err != nil {
		return err
	}
	described := len(blocks) > 0
	flags.Visit(func(f *flag.Flag) { described = described || !general[f.Name] })
	switch {
	case o.dice != "" && o.dice != "manual" && o.dice != "auto":
		return misuse("--dice is manual or auto, not %q", o.dice)
	case *auto && o.players > 0:
		return misuse("--auto leaves no seat for --players")
	case o.resume != "" && (described || o.save != ""):
		return misuse("--resume takes the fighters and the rules from its file, and goes on saving there")
	case o.resume == "" && setup == nil:
		return misuse("no command")
	case *auto:
		o.players = 0
	}
	if o.resume != "" {
		return withLog(c, match.OpenFile, o.resume, func(f fight, name string, log match.Store) error {
			if game, _, _ := strings.Cut(name, "."); command != "" && game != command {
				return fmt.Errorf("%w: it holds a fight of %s", match.ErrGame, game)
			}
			return f.resume(ctx, c, &o, log)
		})
	}
	f, err := setup(c, blocks, false)
	if err != nil {
		return err
	}
	return f.start(ctx, c, &o)
}

// seats returns who plays each side, and whose dice are real: those of the people,
// or all if there are none.
func (o *options) seats() []match.Seat {
	seats := make([]match.Seat, 2)
	for i := range seats {
		seats[i] = match.Seat{Name: machine, RealDice: o.dice == "manual" && (i < o.players || o.players == 0)}
		if i < o.players {
			seats[i].Name = person
		}
	}
	return seats
}

func (b *bout[S, C, O]) start(ctx context.Context, c *console, o *options) (err error) {
	if o.players < 0 {
		o.players = 1
	}
	if _, solvable := b.game.(interface{ Size(S) int }); o.play == "" && solvable && o.players == 1 {
		o.play = "optimal"
	}
	o.play = cmp.Or(o.play, "random")
	settings := match.Options{Seats: o.seats(), Seed: o.seed.Seeded, Note: o.play}
	// Tried in memory first, so that a fight which cannot start is refused before it is solved.
	m, err := match.New(b.game, b.state, settings)
	if err != nil {
		return err
	}
	t := table[S, C, O]{console: c, match: m, players: o.players, seed: o.seed.Seeded}
	if t.computer, err = b.computer(ctx, c, b.game, b.state, o.play); err != nil {
		return err
	}
	if o.save != "" {
		log, failed := match.CreateFile(o.save)
		if failed != nil {
			return failed
		}
		defer func() { err = errors.Join(err, log.Close()) }()
		settings.Store = log
		if t.match, err = match.New(b.game, b.state, settings); err != nil {
			return err
		}
	}
	return t.play(ctx, 0, o.save)
}

func (b *bout[S, C, O]) resume(ctx context.Context, c *console, o *options, log match.Store) error {
	m, err := match.Open(b.game, log)
	if err != nil {
		return err
	}
	v, err := m.View(match.Referee, 0)
	if err != nil {
		return err
	}
	first := v.History[0]
	if o.seed.Seeded != nil && (first.Seed == nil || *first.Seed != *o.seed.Seeded) {
		return misuse("the saved fight has other dice than those of --seed")
	}
	if len(v.Seats) != 2 {
		return fmt.Errorf("%w: arena plays fights of two seats, not %d", match.ErrSeat, len(v.Seats))
	}
	if o.players < 0 {
		o.players = 0
		for o.players < 2 && v.Seats[o.players].Name != machine {
			o.players++
		}
	}
	if v.Seats[0].Name != person && v.Seats[0].Name != machine {
		v.Note = "random" // another program's log, whose note is its own
	}
	t := table[S, C, O]{console: c, match: m, players: o.players, seed: first.Seed}
	if t.computer, err = b.computer(ctx, c, m.Game(), *first.State, cmp.Or(o.play, v.Note)); err != nil {
		return err
	}
	for seat, wanted := range o.seats() {
		if o.dice != "" && wanted.RealDice != v.Seats[seat].RealDice {
			if _, err := m.SetRealDice(seat, wanted.RealDice); err != nil {
				return err
			}
		}
	}
	return t.play(ctx, v.Latest, o.resume)
}
