package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
)

// ErrHidden is the error of a viewer who asks for odds that would tell of a hidden fighter.
var ErrHidden = errors.New("the odds would tell of a hidden fighter")

const defaultTime = 10 * time.Second

// Odds are the chances of the first side, as the fight stands.
type Odds struct {
	solve.Verdict[string]

	Peril *solve.Peril      `json:"peril,omitzero"` // for a fight that the computer has played out
	Risks map[string]string `json:"risks,omitzero"` // by the text of each option of an open decision
	Basis string            `json:"basis"`          // a sentence on what the figures assume
}

// An Inquiry is what odds to work out. All may be left zero.
type Inquiry struct {
	Budget   solve.Budget
	Style    Style              // how both play a fight between two: Best
	Progress func(done, of int) // of a simulation between sides
}

// Odds works out the odds within a budget, for a seat from whom nobody is hidden. A
// fight between two is solved if it can be, and the computer then plays it better. Any
// other is played out 10,000 times by the computer, or as often as there is time for.
// The odds of a fight that has ended say so.
func (m *Match) Odds(ctx context.Context, seat int, in Inquiry) (odds Odds, err error) {
	err = m.do(func(g untyped) error {
		odds, err = g.odds(ctx, seat, in)
		return err
	})
	return odds, err
}

func (t *typed[S, C, O]) odds(ctx context.Context, seat int, in Inquiry) (Odds, error) {
	own, err := t.match.View(seat, math.MaxInt)
	switch {
	case err != nil:
		return Odds{}, err
	case own.Result.Over():
		return settled(own.Result, own.Roster), nil
	case len(own.Foes) > 0:
		return Odds{}, ErrHidden
	}
	at, err := t.moment()
	if err != nil {
		return Odds{}, err
	}
	mind, style := t.thinker(), cmp.Or(in.Style, Best)
	odds, err := Odds{}, t.unsupported("odds")
	if mind.Odds != nil {
		odds, err = mind.Odds(ctx, at, style, in.Budget)
		odds.Basis = strings.TrimSpace(basis(odds.Verdict, style) + " " + odds.Basis)
	}
	if errors.Is(err, errors.ErrUnsupported) && mind.PlayOut != nil {
		odds, err = t.forecast(ctx, mind, at.State, in)
	}
	if err == nil && at.Decision != nil && mind.Risks != nil {
		odds.Risks, err = mind.Risks(at)
	}
	if err != nil {
		return Odds{}, err
	}
	return odds, nil
}

// moment returns the fight as it stands.
func (t *typed[S, C, O]) moment() (Moment[S], error) {
	v, err := t.now()
	at := Moment[S]{State: v.State, SoFar: v.SoFar}
	if err != nil || len(v.Questions) == 0 || v.Questions[0].Kind != match.Decision {
		return at, err
	}
	d, err := t.match.Describe(match.Referee, v.Questions[0].ID)
	at.Decision = &d
	return at, err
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

func settled(result ruleset.Result, roster []ruleset.Member) Odds {
	odds := Odds{Basis: "The fight is over: " + strings.ReplaceAll(result.Ending.String(), "_", " ") + "."}
	switch {
	case result.Winner == dice.First:
		odds.Win = 1
	case result.Winner == dice.Second:
		odds.Lose = 1
	case result.Ending == ruleset.Stalemate:
		odds.Endless = 1
	default:
		odds.Draw = 1
	}
	if len(roster) != 2 || roster[0].Side == roster[1].Side {
		return odds
	}
	for _, m := range roster {
		switch m.Character.Status {
		case ruleset.Up:
		case ruleset.Dead:
			odds.Dead[m.Side.Seat()] = 1
		default:
			odds.Out[m.Side.Seat()] = 1
		}
	}
	return odds
}

func (t *typed[S, C, O]) forecast(ctx context.Context, mind *Mind[S, C], s S, in Inquiry) (Odds, error) {
	g := t.match.Game()
	sim := solve.Simulation{Trials: 10_000, Seed: 1}
	if in.Progress != nil {
		sim.Progress = func(done int) { in.Progress(done, sim.Trials) }
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(in.Budget.Time, defaultTime))
	defer cancel()
	p, err := solve.Forecast(ctx, sim, func(r dice.Roller) (solve.Aftermath, error) {
		end, rounds, err := mind.PlayOut(r, s)
		return solve.Aftermath{Trial: solve.Trial{Result: g.Result(end), Rounds: rounds}, Roster: g.Roster(end)}, err
	})
	odds := Odds{Peril: &p}
	odds.Method = solve.Simulated
	odds.Error = p.Win.HalfWidth()
	odds.Odds = solve.Odds{Win: p.Win.Share, Lose: p.Lose.Share, Draw: p.Draw.Share, Endless: p.Endless.Share, Rounds: p.Rounds}
	odds.Basis = fmt.Sprintf("Simulated, to ±%.1f points: the computer played both sides %d times, with no spells, potions or retreats.", 100*odds.Error, p.Trials)
	return odds, err
}
