package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

// ErrHidden is the error of a viewer who asks for odds that would tell of a hidden fighter.
var ErrHidden = errors.New("the odds would tell of a hidden fighter")

const defaultTime = 10 * time.Second

// Odds are the chances of the first side, as the fight stands.
type Odds struct {
	solve.Verdict[string]

	// AnyDies is the chance that someone on the first side dies: in the fight, or by being left down or
	// helpless with no ally Up, unless the foes take prisoners or are all merciful. Whoever is dead already is not counted.
	AnyDies solve.Interval `json:"any_dies"`

	Peril *solve.Peril      `json:"peril,omitzero"` // for a fight that the computer has played out
	Names map[int]string    `json:"names,omitzero"` // of the fighters, by id
	Risks map[string]string `json:"risks,omitzero"` // by the text of each option of an open decision
	Basis string            `json:"basis"`          // a sentence on what the figures assume

	LeftOut []string `json:"left_out,omitzero"` // each note and special that they do not apply; show it beside them
}

// An Inquiry is what odds to work out. All may be left zero.
type Inquiry struct {
	Budget   solve.Budget
	Style    Style              // how both play a fight between two: Best
	Progress func(done, of int) // of a simulation between sides

	Prisoners bool // the winners spare those who are down or helpless, who otherwise die with no ally left Up

	// For a fight that is played out. The same seed gives the same figures.
	Seed      uint64  // 1
	Trials    int     // without a Precision, exactly so many
	Precision float64 // stop once the chance to win is known this well: without Trials, 0.01, or 0.005 for two

	simulated bool // even a fight that could be solved
}

// Odds works out the odds within a budget. A fight between two is solved if it can be, and the
// computer then plays it better. Any other is played out by the computer until the chance to win is
// known to the inquiry's Precision, or the time is up. The odds of a fight that has ended say so.
//
// Any seat may ask, but one from whom somebody is hidden gets [ErrHidden]. In a game with no
// computer it is an errors.ErrUnsupported.
func (m *Match) Odds(ctx context.Context, seat int, in Inquiry) (Odds, error) {
	var result ruleset.Result
	var leftOut []string
	now, err := look(m, func(now *pause) (_ *pause, err error) {
		result = m.result
		leftOut, err = now.leftOut(m.noteOf)
		if !result.Over() && len(m.veil(seat, len(m.log))) > 0 {
			err = ErrHidden
		}
		return now, cmp.Or(m.checkViewer(seat), err)
	})
	switch {
	case err != nil:
		return Odds{}, err
	case result.Over():
		return settled(result, now.roster, in), nil
	case now.result().Ending == ruleset.Defeat: // and the round waits for something that cannot change it
		return settled(now.result(), now.roster, in), nil
	}
	odds, err := now.odds(ctx, in)
	odds.LeftOut = leftOut
	return odds, err
}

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
	odds, err := forecast(ctx, in, sc.roster, bands.playOut)
	if err != nil {
		return Odds{}, err
	}
	odds.Basis += " Their number was rolled afresh each time."
	odds.Names = bands.largest.names
	odds.LeftOut, err = sc.leftOut(func(id int) (note, error) {
		// These odds are not for the one count that the match rolled.
		assumed := slices.DeleteFunc(entered.assumed[id], func(e ruleset.Event) bool { return e.Kind == "count_rolled" })
		return note{LeftOut: unapplied(assumed)}, nil
	})
	return odds, err
}

// bands plays out a setup whose counts are rolled each time.
type bands struct {
	games  Games
	setup  Setup
	rolled []*statblock.Block // by entrant, and nil for one whose count is fixed

	mu      sync.Mutex
	fights  map[string]playOut // by the counts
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

func (b *bands) playOut(r dice.Roller) (solve.Aftermath, error) {
	play, err := b.fight(r)
	if err != nil {
		return solve.Aftermath{}, err
	}
	return play(r)
}

func (b *bands) fight(r dice.Roller) (playOut, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	setup := b.setup
	setup.Entrants = slices.Clone(setup.Entrants)
	key := ""
	for i, block := range b.rolled {
		if block == nil {
			continue
		}
		_, n, err := block.Count(r)
		if err != nil {
			return nil, err
		}
		e := &setup.Entrants[i]
		e.Single = true
		e.Count = n * max(1, e.Count)
		key += strconv.Itoa(n) + " "
	}
	if b.fights[key] != nil {
		return b.fights[key], nil
	}
	sc, _, err := b.games.muster(setup)
	if err != nil {
		return nil, err
	}
	if b.largest == nil || len(sc.roster) > len(b.largest.roster) {
		b.largest = sc
	}
	b.fights[key], err = sc.playOut()
	return b.fights[key], err
}

// Sweep says how many of a monster are fair. It returns the odds of a setup with 1 of its last
// entrant, then 2, and so on up to a number. They are to 0.02 unless the inquiry says otherwise, and its
// Progress counts the fights that are done. The setup's store is not used.
func (gs Games) Sweep(ctx context.Context, setup Setup, upTo int, in Inquiry) ([]Odds, error) {
	last := len(setup.Entrants) - 1
	if last < 0 || upTo < 1 || upTo > match.MaxFighters-last {
		return nil, fmt.Errorf("up to %d more fighters is %w of 1 to %d in all", upTo, ruleset.ErrLimit, match.MaxFighters)
	}
	setup.Entrants = slices.Clone(setup.Entrants)
	setup.Entrants[last].Single = true
	progress := in.Progress
	in.Progress = nil
	in.simulated = true
	if in.Trials == 0 {
		in.Precision = cmp.Or(in.Precision, 0.02)
	}
	sweep := make([]Odds, upTo)
	for i := range sweep {
		setup.Entrants[last].Count = i + 1
		var err error
		sweep[i], err = gs.Odds(ctx, setup, in)
		if err != nil {
			return nil, err
		}
		if progress != nil {
			progress(i+1, upTo)
		}
	}
	return sweep, nil
}

func (p *pause) odds(ctx context.Context, in Inquiry) (odds Odds, err error) {
	if p.duel != nil {
		sc, err := p.breakOff(dice.NewSeeded(in.Seed))
		if err != nil {
			return Odds{}, err
		}
		odds, err = (&pause{scene: sc}).odds(ctx, in)
		odds.Basis += " They take the duel to stop now."
		return odds, err
	}
	g, at := p.moment()
	mind := g.thinker()
	err = errors.ErrUnsupported
	if mind.Odds != nil && (!in.simulated || mind.Replay == nil) {
		style := cmp.Or(in.Style, Best)
		odds, err = mind.Odds(ctx, at, style, budgetFor(p.roster, in.Budget))
		odds.Basis = strings.TrimSpace(basis(odds.Verdict, style) + " " + odds.Basis)
		dies := odds.Dies(in.Prisoners)
		odds.AnyDies = solve.Interval{Share: dies, Low: max(0, dies-odds.Error), High: min(1, dies+odds.Error)}
	}
	if errors.Is(err, errors.ErrUnsupported) {
		odds, err = p.simulate(ctx, in)
	}
	if err == nil && at.Decision != nil && mind.Risks != nil {
		odds.Risks, err = mind.Risks(at)
	}
	if err != nil {
		return Odds{}, err
	}
	odds.Names = maps.Clone(p.names)
	return odds, nil
}

// leftOut lists what the rules do not apply of each fighter who is Up, and of twins only once.
func (sc *scene) leftOut(noteOf func(id int) (note, error)) ([]string, error) {
	var all []string
	for _, m := range sc.roster {
		entered, err := noteOf(m.ID)
		if err != nil {
			return nil, err
		}
		for _, line := range slices.Concat(entered.LeftOut, onlyTold(&m.Character)) {
			line = ruleset.Printable(m.Character.Called(m.ID)) + ": " + line
			if m.Character.Status == ruleset.Up && !slices.Contains(all, line) {
				all = append(all, line)
			}
		}
	}
	return all, nil
}

// settled returns the odds of a fight that is over. The dead are dead already, so only the dying count.
func settled(result ruleset.Result, roster []ruleset.Member, in Inquiry) Odds {
	in.Trials = 1
	in.Progress = nil
	odds, _ := forecast(context.Background(), in, roster, func(dice.Roller) (solve.Aftermath, error) { // nothing in it can fail
		return solve.Aftermath{Trial: solve.Trial{Result: result}, Roster: roster}, nil
	})
	dies := odds.AnyDies.Share
	over := Odds{Basis: "The fight is over.", AnyDies: solve.Interval{Share: dies, Low: dies, High: dies}}
	over.Odds = odds.Odds
	over.Method = solve.Exact
	return over
}

// A playOut fights to the end, with the computer on both sides.
type playOut = func(dice.Roller) (solve.Aftermath, error)

func (sc *scene) playOut() (playOut, error) {
	g := sc.game
	replay := g.thinker().Replay
	if replay == nil {
		return nil, g.unsupported("odds")
	}
	play := replay(sc.state)
	return func(r dice.Roller) (solve.Aftermath, error) {
		end, rounds, err := play(r)
		if err != nil {
			return solve.Aftermath{}, err
		}
		return solve.Aftermath{Trial: solve.Trial{Result: g.result(end), Rounds: rounds}, Roster: g.roster(end)}, nil
	}, nil
}

func (sc *scene) simulate(ctx context.Context, in Inquiry) (Odds, error) {
	play, err := sc.playOut()
	if err != nil {
		return Odds{}, err
	}
	if len(sc.roster) == 2 && in.Trials == 0 {
		in.Precision = cmp.Or(in.Precision, 0.005)
	}
	return forecast(ctx, in, sc.roster, play)
}

// forecast plays out many fights that start with a roster.
func forecast(ctx context.Context, in Inquiry, roster []ruleset.Member, play playOut) (Odds, error) {
	sim, err := in.simulation()
	if err != nil {
		return Odds{}, err
	}
	for _, m := range roster {
		if m.Character.Status == ruleset.Dead {
			sim.Dead = append(sim.Dead, m.ID)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(in.Budget.Time, defaultTime))
	defer cancel()
	p, err := solve.Forecast(ctx, sim, play)
	if in.Progress != nil && p.Trials < sim.Trials {
		in.Progress(p.Trials, p.Trials)
	}
	odds := Odds{Peril: &p, AnyDies: p.AnyDies}
	odds.Method = solve.Simulated
	odds.Error = p.Win.HalfWidth()
	odds.Odds = solve.Odds{Win: p.Win.Share, Lose: p.Lose.Share, Draw: p.Draw.Share, Endless: p.Endless.Share, Rounds: p.Rounds}
	const basis = "Simulated, to ±%.1f points: the computer played both sides %d times, with their specials and no retreats."
	odds.Basis = fmt.Sprintf(basis, 100*odds.Error, p.Trials)
	if in.Prisoners {
		odds.Basis += " The winners take prisoners."
	}
	return odds, err
}

// budgetFor gives less time by default to a fight whose conditions may put it far past solving.
func budgetFor(roster []ruleset.Member, b solve.Budget) solve.Budget {
	for _, m := range roster {
		if !fight.Steady(&m.Character) {
			b.Time = cmp.Or(b.Time, 1800*time.Millisecond)
		}
	}
	return b
}

// onlyTold returns a sentence on each thing that a character has which is nothing but its name.
func onlyTold(c *ruleset.Character) (lines []string) {
	var told ruleset.Account
	for s := range c.Specials.All() {
		e := s.Effect
		if e.Kind == ruleset.Tells && e.Gives.IsZero() {
			told.Say("note_unused", strings.TrimSuffix(e.Name, "."))
		}
	}
	for d := range c.Conditions.All() {
		if d == (ruleset.Condition{Name: d.Name, Nature: d.Nature}) {
			told.Say("note_unused", d.Name)
		}
	}
	return unapplied(told)
}

func basis(v solve.Verdict[string], style Style) string {
	play := "both play their best"
	if style == Random {
		play = "both play at random"
	} else if !style.thinks() {
		play = "both choose " + ruleset.Printable(string(style)) + " whenever they can"
	}
	switch {
	case v.Method == solve.Exact:
		return "Exact, if " + play + "."
	case v.Method == solve.Bounded:
		return fmt.Sprintf("Within %.2g percentage points, if %s.", 100*v.Error, play)
	case style.thinks():
		play = "the computer plays both by rule of thumb, since the fight is too large to solve in time"
	}
	return fmt.Sprintf("Simulated, to ±%.1f points: %s.", 100*v.Error, play)
}

func (in Inquiry) simulation() (solve.Simulation, error) {
	sim := solve.Simulation{Trials: in.Trials, Seed: cmp.Or(in.Seed, 1), Error: in.Precision, Prisoners: in.Prisoners}
	if in.Precision < 0 || in.Precision >= 1 || math.IsNaN(in.Precision) {
		return sim, fmt.Errorf("a precision of %v is %w of 0 to 1", in.Precision, ruleset.ErrLimit)
	}
	if in.Trials == 0 {
		sim.Error = cmp.Or(sim.Error, 0.01)
		// So many are enough even for an even fight, which takes the most.
		sim.Trials = int(math.Ceil(min(1/sim.Error/sim.Error, solve.MaxTrials)))
	}
	if in.Progress != nil {
		sim.Progress = func(done int) { in.Progress(done, sim.Trials) }
	}
	return sim, nil
}
