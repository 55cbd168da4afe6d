package solve

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/walk"
	"example.com/riposte/ruleset"
)

// An Aftermath is how one fight went, and everyone as it left them.
type Aftermath struct {
	Trial
	Roster []ruleset.Member
}

// A Peril is how deadly a fight is for the first side.
type Peril struct {
	Estimate
	RoundsError float64  `json:"rounds_error"` // the 95% half-width of Rounds
	AnyDies     Interval `json:"-"`            // of the first side; host.Odds has it for every fight
	Fighters    []Danger `json:"fighters"`     // of both sides, in the order of the roster
}

// A Danger is the chances of one fighter.
type Danger struct {
	ID    int      `json:"id"`
	Falls Interval `json:"falls"` // dead or down; to flee is not to fall
	Dies  Interval `json:"dies"`  // in the fight, or left down or helpless with no ally Up
}

// Forecast is [Simulate] for a fight between sides, and also tells who falls. Fighters
// are told apart by id, and one who is not in every trial counts as unharmed in the rest. If ctx's deadline comes first, it returns what the
// trials so far say, and plays at least one: see their number in the result.
func Forecast(ctx context.Context, sim Simulation, fight func(dice.Roller) (Aftermath, error)) (Peril, error) {
	if fight == nil {
		return Peril{}, errNoGame
	}
	t := toll{prisoners: sim.Prisoners, dead: sim.Dead}
	trial := func(r dice.Roller) (Trial, error) {
		a, err := fight(r)
		if err != nil {
			return Trial{}, err
		}
		return a.Trial, t.add(a)
	}
	for more := true; more; more = !t.enough(sim) {
		_, err := Simulate(ctx, sim.stage(t.trials), trial)
		late := errors.Is(err, context.DeadlineExceeded)
		if late && t.trials == 0 {
			_, err = trial(dice.NewSeeded(sim.Seed))
		} else if late {
			err = nil
		}
		if err != nil {
			return Peril{}, err
		}
		if late {
			break
		}
	}
	return t.peril(), nil
}

// enough reports whether a simulation can stop.
func (t *toll) enough(sim Simulation) bool {
	p := t.peril()
	known := p.Win.HalfWidth() <= sim.Error && p.AnyDies.HalfWidth() <= 2*sim.Error
	return known || t.trials >= sim.Trials || sim.Work > 0 && t.work >= sim.Work
}

// stage returns the trials to play after so many, before the error is looked at again. Stages do
// not depend on the clock, so a seed gives the same figures.
func (sim Simulation) stage(done int) Simulation {
	const trials = 250
	stage := sim
	stage.first = done
	if sim.Error > 0 && sim.Trials <= MaxTrials {
		stage.Trials = min(trials, sim.Trials-done)
	}
	if sim.Progress != nil {
		stage.Progress = func(more int) { sim.Progress(done + more) }
	}
	return stage
}

// A toll adds up aftermaths.
type toll struct {
	mu sync.Mutex
	counts
	prisoners       bool
	dead            []int
	trials, anyDies int
	squares         int64 // of the rounds
	work            int64
	ids             []int
	falls, dies     map[int]int // by id
}

func (t *toll) add(a Aftermath) error {
	if err := a.Result.Validate(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.trials == 0 {
		t.falls = map[int]int{}
		t.dies = map[int]int{}
	}
	t.trials++
	t.work += int64(a.Rounds * len(a.Roster))
	if t.count(a.Trial) {
		t.squares += int64(a.Rounds) * int64(a.Rounds)
	}
	if len(a.Roster) > len(t.ids) {
		t.ids = t.ids[:0]
		for i := range a.Roster {
			t.ids = append(t.ids, a.Roster[i].ID)
		}
	}
	bereaved := false
	for i := range a.Roster {
		m := &a.Roster[i]
		if m.Character.Status != ruleset.Up && m.Character.Status != ruleset.Fled {
			t.falls[m.ID]++
		}
		if t.died(m, a.Roster) {
			t.dies[m.ID]++
			bereaved = bereaved || m.Side == dice.First
		}
	}
	if bereaved {
		t.anyDies++
	}
	return nil
}

// died reports whether a member has died in a fight, or is left to die.
func (t *toll) died(m *ruleset.Member, roster []ruleset.Member) bool {
	if m.Character.Status == ruleset.Dead {
		return !slices.Contains(t.dead, m.ID)
	}
	return !t.prisoners && fight.Forsaken(m, roster)
}

func (t *toll) peril() Peril {
	p := Peril{Estimate: t.estimate(t.trials), AnyDies: wilson(t.anyDies, t.trials)}
	ended := float64(max(1, t.trials-t.fates[endless]))
	variance := max(0, float64(t.squares)/ended-p.Rounds*p.Rounds)
	p.RoundsError = z95 * math.Sqrt(variance/ended)
	for _, id := range t.ids {
		p.Fighters = append(p.Fighters, Danger{id, wilson(t.falls[id], t.trials), wilson(t.dies[id], t.trials)})
	}
	return p
}

// Sample estimates the odds of a fight between two in which seat 0 follows a and seat 1
// follows b. It plays 40,000 fights, which is to within 0.005, or as many as fit in ten million rounds
// and before ctx's deadline, and at least one.
func Sample[S, C comparable, O any](ctx context.Context, g Game[S, C, O], s S, a, b Strategy[S, C]) (Verdict[C], error) {
	if isNil(g) {
		return Verdict[C]{}, errNoGame
	}
	return rulesOf(g).sample(ctx, s, a, b)
}

func (g *rules[S, C]) sample(ctx context.Context, s S, a, b Strategy[S, C]) (Verdict[C], error) {
	const trials, mostRounds = 40_000, 10_000_000
	var total counts
	var died, forsaken int // seat 0
	root := dice.NewSeeded(1)
	n, rounds := 0, 0
	for ; n == 0 || n < trials && rounds < mostRounds && walk.Expired(ctx) == nil; n++ {
		end, trial, err := g.playOut(root.Fork(uint64(n)), s, a, b)
		if err != nil {
			return Verdict[C]{}, err
		}
		total.count(trial)
		rounds += trial.Rounds
		fate := ended(trial.Result, g.roster(end))
		died += int(fate[dead])
		forsaken += int(fate[dying])
	}
	e := total.estimate(n)
	v := Verdict[C]{Method: Simulated}
	v.Odds = Odds{Win: e.Win.Share, Lose: e.Lose.Share, Draw: e.Draw.Share, Endless: e.Endless.Share, Rounds: e.Rounds}
	v.Dead = float64(died) / float64(n)
	v.Dying = float64(forsaken) / float64(n)
	v.Error = max(e.Win.HalfWidth(), wilson(died, n).HalfWidth(), wilson(died+forsaken, n).HalfWidth())
	return v, nil
}
