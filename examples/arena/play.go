package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// The names of seats, by which a saved fight remembers who played.
const person, machine = "person", "computer"

// options are the flags that every game has.
type options struct {
	players        int // -1 if not given
	play, dice     string
	seed           seedFlag
	save, resume   string
	keep           string
	duel, duelGame string

	party *partyFile
}

// A seedFlag is the seed of a fight, or nil. It also gives dice for all but the fight itself.
type seedFlag struct {
	given, random *dice.Seeded
	number        uint64
}

func (*seedFlag) String() string { return "" }

func (f *seedFlag) Set(text string) error {
	n, err := strconv.ParseUint(text, 10, 64)
	f.given = dice.NewSeeded(n)
	f.number = n
	return errors.Unwrap(err)
}

func (f *seedFlag) fork(n int) *dice.Seeded {
	if f.random == nil {
		f.random = dice.NewSeeded(rand.Uint64())
	}
	return cmp.Or(f.given, f.random).Fork(uint64(n))
}

func playCommand(ctx context.Context, c *console, command string, args []string) (err error) {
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
	flags.StringVar(&o.play, "play", "", "how the computer plays: `optimal`, learner, random, or a choice such as parry\n(default: optimal, but random when it plays both of a pair)")
	flags.StringVar(&o.dice, "dice", "", "`manual` to throw your own dice and type them in, or auto (default auto)")
	flags.Var(&o.seed, "seed", "repeat the fight of seed `N`")
	flags.BoolVar(&c.json, "json", false, "print each outcome as a line of JSON")
	flags.StringVar(&o.save, "save", "", "log the fight to a new `FILE`")
	flags.StringVar(&o.resume, "resume", "", "go on with the fight in `FILE`")
	flags.StringVar(&o.keep, "keep", "", "write the first side to `FILE` as the fight leaves it, for @FILE and arena rest")
	flags.StringVar(&o.duel, "duel", "", "two enemies step aside for a duel, as in `Mara,Captain`; it works with --resume too")
	flags.StringVar(&o.duelGame, "duel-game", "duel", "the `GAME` of that duel")
	general := map[string]bool{}
	flags.VisitAll(func(f *flag.Flag) { general[f.Name] = true })
	var s *setup
	if command != "" {
		s, err = newSetup(command, flags, &o.seed)
	}
	if err != nil {
		return err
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
	case o.resume == "" && s == nil:
		return misuse("no command")
	case *auto:
		o.players = 0
	}
	o.party, err = reserve(o.keep, cmp.Or(o.save, o.resume))
	if err != nil {
		return err
	}
	if o.resume != "" {
		return withLog(c, match.OpenFile, o.resume, func(m *host.Match) error { return o.goOn(ctx, c, m, command) })
	}
	return o.start(ctx, c, s, blocks)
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

func (o *options) start(ctx context.Context, c *console, s *setup, blocks []string) (err error) {
	if o.players < 0 {
		o.players = 1
	}
	fight, err := s.describe(c, blocks, false)
	if err != nil {
		return err
	}
	for i := range fight.Entrants {
		e := &fight.Entrants[i]
		e.Player = e.Player || o.players == 2 && !e.NPC && e.Sheet == nil
	}
	if s.game.Pair && o.players != 1 {
		o.play = cmp.Or(o.play, string(host.Random))
	}
	o.play = cmp.Or(o.play, string(host.Best))
	fight.Options = match.Options{Seats: o.seats(), Seed: o.seed.given, Note: o.play}

	m, assumed, err := try(fight) // so that a fight which cannot start leaves no file
	if err != nil {
		return err
	}
	if err := cmp.Or(checkStyle(m, o.play), o.challenge(m)); err != nil {
		return err
	}
	if o.save != "" {
		log, failed := match.CreateFile(o.save)
		if failed != nil {
			return failed
		}
		defer func() { err = errors.Join(err, log.Close()) }()
		fight.Options.Store = log
		m, assumed, err = games.Start(s.withDice(fight))
		if err == nil {
			err = o.challenge(m)
		}
	}
	if err == nil && len(blocks) > 0 {
		err = showAssumed(c, m, assumed)
	}
	if err != nil {
		return err
	}
	t := table{teller: teller{console: c}, match: m, players: o.players, style: host.Style(o.play), seed: &o.seed}
	if err := t.play(ctx, 0, o.save); err != nil {
		return err
	}
	return o.party.keep(c, m)
}

// challenge starts the duel that --duel asks for.
func (o *options) challenge(m *host.Match) error {
	if o.duel == "" {
		return nil
	}
	v, err := m.Brief(match.Referee, math.MaxInt)
	if err != nil {
		return err
	}
	var ids []int
	for name := range strings.SplitSeq(o.duel, ",") {
		at := slices.IndexFunc(v.Fighters, func(f host.Fighter) bool { return strings.EqualFold(f.Name, strings.TrimSpace(name)) })
		if at < 0 {
			return misuse("--duel names %q, who is not in the fight", name)
		}
		ids = append(ids, v.Fighters[at].ID)
	}
	if len(ids) != 2 {
		return misuse("--duel takes two names")
	}
	if err := m.Duel(ids[0], ids[1], o.duelGame, nil); err != nil {
		return misuse("%w", err)
	}
	return nil
}

// checkStyle refuses a --play that is neither a style nor a choice of the game.
func checkStyle(m *host.Match, play string) error {
	v, err := m.View(match.Referee, 0)
	if err != nil {
		return err
	}
	game, err := games.Find(v.Game)
	if err != nil {
		return err
	}
	known := []string{string(host.Best), string(host.Learner), string(host.Random)}
	for _, choice := range game.Choices {
		known = append(known, strings.ReplaceAll(strings.ToLower(choice.Name), " ", "_"))
	}
	for _, q := range v.Questions {
		for _, o := range q.Offers {
			known = append(known, o.Text)
		}
	}
	if !slices.Contains(known, strings.ToLower(play)) {
		return misuse("--play %s is no way to play and none of this game's choices", play)
	}
	return nil
}

func (o *options) goOn(ctx context.Context, c *console, m *host.Match, command string) error {
	v, err := m.View(match.Referee, 0)
	if err != nil {
		return err
	}
	switch {
	case command != "" && v.Game != command:
		return fmt.Errorf("%w: it holds a fight of %s", match.ErrGame, v.Game)
	case o.seed.given != nil && (v.Seed == nil || *v.Seed != *o.seed.given):
		return misuse("the saved fight has other dice than those of --seed")
	case len(v.Seats) != 2:
		return fmt.Errorf("%w: arena plays fights of two seats, not %d", match.ErrSeat, len(v.Seats))
	case o.play != "":
		err = checkStyle(m, o.play)
	}
	if err != nil {
		return err
	}
	if o.players < 0 {
		o.players = 0
		for o.players < 2 && v.Seats[o.players].Name != machine {
			o.players++
		}
	}
	if v.Seats[0].Name != person && v.Seats[0].Name != machine {
		v.Note = string(host.Best) // another program's log, whose note is its own
	}
	for seat, wanted := range o.seats() {
		if o.dice == "" || wanted.RealDice == v.Seats[seat].RealDice {
			continue
		}
		if err := m.SetRealDice(seat, wanted.RealDice); err != nil {
			return err
		}
	}
	if err := o.challenge(m); err != nil {
		return err
	}
	o.seed.given = v.Seed
	t := table{teller: teller{console: c}, match: m, players: o.players, style: host.Style(cmp.Or(o.play, v.Note)), seed: &o.seed}
	if err := t.play(ctx, v.Latest, o.resume); err != nil {
		return err
	}
	return o.party.keep(c, m)
}
