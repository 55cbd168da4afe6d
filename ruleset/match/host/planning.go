package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

// Odds is [Match.Odds] for a fight that has not begun. With a count such as "1d6 Wolves", they are over
// every number that can appear. The setup's store is not used.
func (gs Games) Odds(ctx context.Context, setup Setup, in Inquiry) (Odds, error) {
	setup.Options = match.Options{Seed: dice.NewSeeded(in.Seed)}
	sc, entered, err := gs.muster(setup)
	if err != nil {
		return Odds{}, err
	}
	m, err := gs.begin(sc, setup.Options, entered)
	if err != nil {
		return Odds{}, err
	}
	if !slices.ContainsFunc(entered.entrants, func(e Entrant) bool { return e.rolled }) {
		return m.Odds(ctx, match.Referee, in)
	}
	bands, err := newBands(gs, setup, entered.entrants)
	if err != nil {
		return Odds{}, err
	}
	ctx, cancel := in.timed(ctx)
	defer cancel()
	if err := bands.learn(ctx, in); err != nil {
		return Odds{}, err
	}
	odds, err := bands.player.odds(ctx, in, bands.largest.roster, bands.playOut)
	if err != nil {
		return Odds{}, err
	}
	odds.Basis += " Their number was rolled afresh each time."
	odds.Names = bands.largest.names
	omitted, err := sc.omissions(func(id int) (note, error) {
		// These odds are not for the one count that the match rolled.
		assumed := slices.DeleteFunc(entered.assumed[id], func(e ruleset.Event) bool { return e.Kind == "count_rolled" })
		return note{LeftOut: unapplied(assumed)}, nil
	})
	omitted.addTo(&odds)
	return odds, err
}

// bands plays out a setup whose counts are rolled each time.
type bands struct {
	games  Games
	setup  Setup
	rolled []*statblock.Block // by entrant, and nil for one whose count is fixed

	mu      sync.Mutex
	fights  map[string]playOut // by the counts
	player  *player
	largest *scene
}

// newBands reads the stat blocks once, so that a trial only rolls.
func newBands(gs Games, setup Setup, fighters []Entrant) (*bands, error) {
	b := &bands{games: gs, setup: setup, rolled: make([]*statblock.Block, len(setup.Entrants)), fights: map[string]playOut{}}
	for _, e := range fighters {
		if !e.rolled {
			continue
		}
		block, _, err := e.block(dice.NewSeeded(0)) // only the name is wanted
		if err != nil {
			return nil, err
		}
		b.rolled[e.from] = &block
	}
	return b, nil
}

// learn has the computer learn from one of the largest fights that come up.
func (b *bands) learn(ctx context.Context, in Inquiry) (err error) {
	r := dice.NewSeeded(0)
	for range 30 {
		setup, _, err := b.roll(r)
		if err == nil {
			_, err = b.muster(setup)
		}
		if err != nil {
			return err
		}
	}
	b.player, err = in.shared.get(b.largest, func() (*player, error) { return b.largest.game.playerOf(ctx, b.largest.state) })
	return err
}

// A sharedPlayer is one that plays all the fights of a sweep. A nil one shares nothing.
type sharedPlayer struct{ first *player }

// get returns the player of a scene, and calls learn only for the first.
func (s *sharedPlayer) get(sc *scene, learn func() (*player, error)) (_ *player, err error) {
	switch {
	case s == nil:
		return learn()
	case s.first != nil:
		return s.first.forOthers(sc.state), nil
	}
	s.first, err = learn()
	return s.first, err
}

func (b *bands) playOut(r dice.Roller) (solve.Aftermath, error) {
	play, err := b.fight(r)
	if err != nil {
		return solve.Aftermath{}, err
	}
	return play(r)
}

// roll returns the setup with its counts rolled, and a key for those.
func (b *bands) roll(r dice.Roller) (setup Setup, key string, _ error) {
	setup = b.setup
	setup.Entrants = slices.Clone(setup.Entrants)
	for i, block := range b.rolled {
		if block == nil {
			continue
		}
		_, n, err := block.Count(r)
		if err != nil {
			return Setup{}, "", err
		}
		e := &setup.Entrants[i]
		e.Single = true
		e.Count = n * max(1, e.Count)
		key += strconv.Itoa(n) + " "
	}
	return setup, key, nil
}

func (b *bands) muster(setup Setup) (*scene, error) {
	sc, _, err := b.games.muster(setup)
	if err == nil && (b.largest == nil || len(sc.roster) > len(b.largest.roster)) {
		b.largest = sc
	}
	return sc, err
}

func (b *bands) fight(r dice.Roller) (playOut, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	setup, key, err := b.roll(r)
	if err != nil || b.fights[key] != nil {
		return b.fights[key], err
	}
	sc, err := b.muster(setup)
	if err != nil {
		return nil, err
	}
	b.fights[key] = b.player.forOthers(sc.state).playOut(sc.game, sc.state, nil)
	return b.fights[key], nil
}

// Sweep says how many of a monster are fair. It returns the odds of a setup with 1 of its last
// entrant, then 2, and so on up to a number. They are to 0.02 unless the inquiry says otherwise, and its
// Progress counts the fights that are done. All are simulated, and any Time is for each. The setup's store is not used.
func (gs Games) Sweep(ctx context.Context, setup Setup, upTo int, in Inquiry) ([]Odds, error) {
	last := len(setup.Entrants) - 1
	if last < 0 || upTo < 1 || upTo > match.MaxFighters-last {
		return nil, fmt.Errorf("up to %d more fighters is %w of 1 to %d in all", upTo, ruleset.ErrLimit, match.MaxFighters)
	}
	setup.Entrants = slices.Clone(setup.Entrants)
	setup.Entrants[last].Single = true
	progress := in.Progress
	in.Progress = nil
	in.shared = new(sharedPlayer)
	if in.Trials == 0 {
		in.Precision = cmp.Or(in.Precision, 0.02)
	}
	sweep := make([]Odds, upTo)
	for i := range slices.Backward(sweep) { // the computer learns from the largest
		setup.Entrants[last].Count = i + 1
		var err error
		sweep[i], err = gs.Odds(ctx, setup, in)
		if err != nil {
			return nil, err
		}
		if progress != nil {
			progress(upTo-i, upTo)
		}
	}
	return sweep, nil
}
