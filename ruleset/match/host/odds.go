package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/solve"
	"example.com/riposte/ruleset/statblock"
)

// ErrHidden is the error of a viewer who asks for odds that would tell of a hidden fighter.
var ErrHidden = errors.New("the odds would tell of a hidden fighter")

// pairPrecision is finer than the usual, since a fight between two is quick to play out.
const pairPrecision = 0.007

// Odds are the chances of the first side, as the fight stands.
type Odds struct {
	solve.Verdict[string]

	// AnyDies is the chance that someone on the first side dies: in the fight, or by being left down or
	// helpless with no ally Up, unless the foes take prisoners or are all merciful. Whoever is dead already is not counted.
	AnyDies solve.Interval `json:"any_dies"`

	Peril *solve.Peril   `json:"peril,omitzero"` // for a fight that the computer has played out
	Names map[int]string `json:"names,omitzero"` // of the fighters, by id
	Basis string         `json:"basis"`          // a sentence on what the figures assume

	// Missed is the powers that fighters have only in prose, by id, which can make the figures far off. Basis names them.
	Missed map[int][]statblock.Power `json:"missed,omitzero"`

	// LeftOut has a sentence on each of those, and on whatever else this game has no rule for. Show it beside the figures.
	LeftOut []string `json:"left_out,omitzero"`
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
	Precision float64 // stop once the chance to win is known this well: without Trials, 0.01, or 0.007 for two

	shared *sharedPlayer // in a sweep
}

// Odds works out the odds within a budget. A fight between two is solved if it can be, and the
// computer then plays it better. Any other is played out by the computer until the chance to win is
// known to the inquiry's Precision, and that of a death half as well. The odds of a fight that has ended say so.
//
// The work is counted, so the same call gives the same figures on any machine. A very large or long fight gets
// wider intervals, and so does one that outlasts the budget's Time or ctx's deadline.
//
// Any seat may ask, but one from whom somebody is hidden gets [ErrHidden].
func (m *Match) Odds(ctx context.Context, seat int, in Inquiry) (Odds, error) {
	var result ruleset.Result
	var omitted omissions
	now, err := look(m, func(now *pause) (_ *outlook, err error) {
		result = m.result
		omitted, err = now.omissions(m.noteOf)
		if !result.Over() && len(m.hiddenFrom(seat, len(m.log))) > 0 {
			err = ErrHidden
		}
		return m.outlook(now), cmp.Or(m.checkViewer(seat), err)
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
	omitted.addTo(&odds)
	return odds, err
}

// odds asks the game's Mind, and otherwise has the computer play the fight out.
func (o *outlook) odds(ctx context.Context, in Inquiry) (odds Odds, err error) {
	timed, cancel := in.timed(ctx)
	defer cancel()
	err = errors.ErrUnsupported
	if o.duel == nil && (in.shared == nil || o.game.about.Pair) {
		odds, err = o.solved(ctx, in)
	}
	if errors.Is(err, errors.ErrUnsupported) {
		odds, err = o.simulated(timed, in)
	}
	if err != nil {
		return Odds{}, err
	}
	odds.Names = maps.Clone(o.names)
	return odds, nil
}

// solved returns the odds by the game's Mind. Those of a round that is waiting are as if it began now.
func (o *outlook) solved(ctx context.Context, in Inquiry) (Odds, error) {
	style := cmp.Or(in.Style, Best)
	odds, err := o.game.thinker().Odds(ctx, Moment[any]{o.state}, style, budgetFor(o.roster, in.Budget))
	odds.Basis = strings.TrimSpace(basis(odds.Verdict, style) + " " + odds.Basis)
	dies := odds.Dies(in.Prisoners)
	odds.AnyDies = solve.Interval{Share: dies, Low: max(0, dies-odds.Error), High: min(1, dies+odds.Error)}
	return odds, err
}

func (o *outlook) simulated(ctx context.Context, in Inquiry) (Odds, error) {
	p, err := in.shared.get(o.scene, func() (*player, error) { return o.player(ctx, o.game) })
	if err != nil {
		return Odds{}, err
	}
	play, err := o.playOn(ctx, p)
	if err != nil {
		return Odds{}, err
	}
	styled := len(o.roster) == 2 && !cmp.Or(in.Style, Best).thinks()
	if styled {
		play = p.playInStyle(o.game, o.state, in.Style)
	} else if len(o.roster) == 2 && in.Trials == 0 {
		in.Precision = cmp.Or(in.Precision, pairPrecision)
	}
	odds, err := p.odds(ctx, in, o.roster, play)
	if styled {
		odds.Basis += " For their reactions, " + in.Style.describe() + "."
	}
	if o.duel != nil {
		odds.Basis += " They take the duel to stop now."
	}
	return odds, err
}

// odds is forecast for fights that the player plays.
func (p *player) odds(ctx context.Context, in Inquiry, roster []ruleset.Member, play playOut) (Odds, error) {
	odds, err := forecast(ctx, in, roster, play)
	if p.hurried {
		odds.Basis += " It had too little time to learn this fight, and so played it badly."
	}
	return odds, err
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

// forecast plays out many fights that start with a roster.
func forecast(ctx context.Context, in Inquiry, roster []ruleset.Member, play playOut) (Odds, error) {
	sim, err := in.simulation(len(roster))
	if err != nil {
		return Odds{}, err
	}
	for _, m := range roster {
		if m.Character.Status == ruleset.Dead {
			sim.Dead = append(sim.Dead, m.ID)
		}
	}
	p, err := solve.Forecast(ctx, sim, play)
	if in.Progress != nil && p.Trials < sim.Trials {
		in.Progress(p.Trials, p.Trials)
	}
	odds := Odds{Peril: &p, AnyDies: p.AnyDies}
	odds.Method = solve.Simulated
	odds.Error = p.Win.HalfWidth()
	odds.Odds = solve.Odds{Win: p.Win.Share, Lose: p.Lose.Share, Draw: p.Draw.Share, Endless: p.Endless.Share, Rounds: p.Rounds}
	const basis = "Simulated, to ±%.1f points: the computer played both sides %d times, with their specials, and never retreated."
	odds.Basis = fmt.Sprintf(basis, 100*odds.Error, p.Trials)
	if in.Prisoners {
		odds.Basis += " The winners take prisoners."
	}
	return odds, err
}

// budgetFor gives less work by default to a fight whose conditions may put it far past solving.
func budgetFor(roster []ruleset.Member, b solve.Budget) solve.Budget {
	for _, m := range roster {
		if !fight.Steady(&m.Character) && b.Time == 0 {
			b.Calls = cmp.Or(b.Calls, 3_000_000)
		}
	}
	return b
}

func (s Style) describe() string {
	switch {
	case s.thinks():
		return "both play their best"
	case s == Random:
		return "both play at random"
	}
	return "both choose " + ruleset.Printable(string(s)) + " whenever they can"
}

func basis(v solve.Verdict[string], style Style) string {
	play := style.describe()
	switch {
	case v.Method == solve.Exact:
		return "Exact, if " + play + "."
	case style.thinks():
		play = "the computer plays both by rule of thumb, since the fight is too large to solve"
	}
	return fmt.Sprintf("Simulated, to ±%.1f points: %s.", 100*v.Error, play)
}

// costOfFight is roughly the work of one fight among so many. Each of them weighs each foe.
func costOfFight(fighters int) int { return fighters * (fighters + 100) }

func (in Inquiry) simulation(fighters int) (solve.Simulation, error) {
	sim := solve.Simulation{Trials: in.Trials, Seed: cmp.Or(in.Seed, 1), Error: in.Precision, Prisoners: in.Prisoners}
	if in.Precision < 0 || in.Precision >= 1 || math.IsNaN(in.Precision) {
		return sim, fmt.Errorf("a precision of %v is %w of 0 to 1", in.Precision, ruleset.ErrLimit)
	}
	if in.Trials == 0 {
		sim.Error = cmp.Or(sim.Error, 0.01)
		// So many are enough even for an even fight, which takes the most.
		sim.Trials = int(math.Ceil(min(1/sim.Error/sim.Error, solve.MaxTrials)))
	}
	if in.Trials == 0 && sim.Error >= pairPrecision { // one who asks for more is ready to wait
		sim.Trials = min(sim.Trials, max(10, 30_000_000/costOfFight(fighters)))
		sim.Work = 4_000_000
	}
	if in.Progress != nil {
		sim.Progress = func(done int) { in.Progress(done, sim.Trials) }
	}
	return sim, nil
}
