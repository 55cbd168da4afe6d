package main

import (
	"encoding/json"
	"os"
	"slices"
	"sync"
	"time"

	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

// Solving takes time and memory, so the server weighs one fight at a time, within a
// budget, and keeps few solutions. Only a table among those few may stop to solve for a move. The time is
// reached only by the largest fights.
var budget = solve.Budget{Time: 10 * time.Second, Memory: 48 << 20, Calls: 5_000_000}

// precision is that of the odds of a fight that cannot be solved.
var precision = 0.01

const maxSolutions = 3

// A chance is a point on the chart, for the first side.
type chance struct {
	Win  float64 `json:"win"`
	Lose float64 `json:"lose"`
	Draw float64 `json:"draw"`
}

// A moment is a point in a fight that has odds of its own.
type moment struct {
	state    int    // the entry that last changed the state
	decision string // the question that a round is waiting on
}

// A weighing is the odds at a moment, or why there are none.
type weighing struct {
	at   moment
	odds host.Odds
	err  error
}

type thinker struct {
	turn chan struct{} // held while weighing
	mu   sync.Mutex
	kept []*table // those with a solution, the most recent last
}

// moment returns where the fight stands, and the point of the chart that is for it.
func (t *table) moment() (at moment, point int, err error) {
	v, s, err := t.catchUp(match.Referee)
	at, point = s.moment(v)
	return at, point, err
}

// moment is table.moment for the referee's story and view.
func (s *story) moment(v host.View) (at moment, point int) {
	at.state = s.stateAt
	if len(v.Questions) > 0 && v.Questions[0].Kind != match.Choice {
		at.decision = v.Questions[0].ID
	}
	point = v.Rounds
	if s.declared {
		point++
	}
	return at, point
}

// weigh brings a table's odds up to date.
func (th *thinker) weigh(t *table) error {
	select {
	case th.turn <- struct{}{}:
		defer func() { <-th.turn }()
	case <-t.ctx.Done():
		return nil
	}
	t.mu.Lock()
	at, point, err := t.moment()
	known := t.odds.at == at
	t.mu.Unlock()
	if err != nil || known {
		return err
	}
	th.keep(t)
	odds, failed := t.match.Odds(t.ctx, match.Referee, host.Inquiry{Budget: budget, Precision: precision})
	if t.ctx.Err() != nil {
		return nil
	}

	defer t.changed()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.odds = weighing{at, odds, failed}
	_, latest, err := t.moment()
	if err != nil || failed != nil || at.decision != "" || latest < point || t.stories[match.Referee].rewroteAt > at.state {
		return err
	}
	for len(t.chart) <= point {
		t.chart = append(t.chart, nil)
	}
	t.chart = append(t.chart[:point], &chance{odds.Win, odds.Lose, odds.Draw})
	data, err := json.Marshal(t.chart)
	if err != nil {
		return err
	}
	return os.WriteFile(t.chartPath(), data, 0o600)
}

// keep makes room for a table's solution.
func (th *thinker) keep(t *table) {
	th.mu.Lock()
	defer th.mu.Unlock()
	th.kept = append(slices.DeleteFunc(th.kept, func(other *table) bool { return other == t }), t)
	if len(th.kept) > maxSolutions {
		th.kept[0].match.Forget()
		th.kept = slices.Delete(th.kept, 0, 1)
	}
}

func (t *table) chartPath() string { return t.path + ".chart" }

// loadChart reads the points of earlier rounds. Without them the chart starts at this one.
func (t *table) loadChart() {
	data, err := os.ReadFile(t.chartPath())
	if err != nil || json.Unmarshal(data, &t.chart) != nil {
		t.chart = nil
	}
}
