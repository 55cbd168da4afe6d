package hosted

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/riposte/bdp"
	"example.com/riposte/bdp/auto"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/solve"
)

// A tactician is the computer of a match of Block, Dodge, Parry. It solves a fight
// between two, and otherwise goes by rules of thumb.
type tactician struct {
	rules bdp.Rules
	react func(bdp.Fighter, []bdp.Strike) (bdp.Response, error)
	bout  host.Mind[bdp.Bout, bdp.Reaction]
}

func newTactician(rules bdp.Rules) *tactician {
	t := &tactician{rules: rules, react: auto.React(rules)}
	t.bout = host.Solved(bdp.BoutGame{Rules: rules}, t.quick)
	return t
}

// quick is the rule of thumb, for a bout that has not been solved.
func (t *tactician) quick(b bdp.Bout, seat int) (solve.Mix[bdp.Reaction], error) {
	response := bdp.Response{Reaction: bdp.NoReaction}
	var err error
	s := b.State()
	if b.Attacked() == dice.SideOf(seat) {
		response, err = t.react(s.Fighters[seat], []bdp.Strike{{Attacker: s.Fighters[1-seat], Range: s.Range}})
	}
	return solve.Mix[bdp.Reaction]{{Choice: response.Reaction, Chance: 1}}, err
}

func (t *tactician) odds(ctx context.Context, b bdp.Bout, style host.Style, budget solve.Budget) (host.Odds, error) {
	// Edition 2's wounds put most fights far past solving, so by default it gets only a short try.
	brief := t.rules.Edition == bdp.Edition2 && budget.Time == 0 && style == host.Best
	if brief {
		budget.Time = 150 * time.Millisecond
	}
	odds, err := t.bout.Odds(ctx, host.Moment[bdp.Bout]{State: b}, style, budget)
	if brief && odds.Method == solve.Simulated {
		return host.Odds{}, errors.ErrUnsupported
	}
	odds.Basis = "Both attack every round to the finish, with Fatigue, and choose each reaction when the attack comes."
	if t.rules.NoFatigue {
		odds.Basis = strings.Replace(odds.Basis, "with Fatigue", "with no Fatigue", 1)
	}
	return odds, err
}

func (t *tactician) mind() host.Mind[bdp.Encounter, bdp.Intention] {
	return host.Mind[bdp.Encounter, bdp.Intention]{
		Choose: func(e bdp.Encounter) host.Chooser[bdp.Intention] {
			intentions := auto.Intentions(t.rules, e)
			return func(_ dice.Roller, id int, _ host.Style) (bdp.Intention, error) { return intentions[id], nil }
		},
		Decide: t.decide,
		Risks:  t.risks,
		Replay: func(e bdp.Encounter) func(dice.Roller) (bdp.Encounter, int, error) { return auto.Replay(t.rules, e) },
		Odds: func(ctx context.Context, at host.Moment[bdp.Encounter], style host.Style, b solve.Budget) (host.Odds, error) {
			bout, ok := t.boutAt(at)
			if !ok {
				return host.Odds{}, errors.ErrUnsupported
			}
			return t.odds(ctx, bout, style, b)
		},
	}
}

// boutAt returns an encounter as a bout, if that is all there is to it.
func (t *tactician) boutAt(at host.Moment[bdp.Encounter]) (bdp.Bout, bool) {
	s, ok := t.rules.AsBout(at.State)
	if !ok || at.Decision == nil {
		return bdp.NewBout(s), ok
	}
	strikes := strikesOf(at.Decision)
	if len(strikes) == 0 || strikes[0].Effect.Name != "" {
		return bdp.Bout{}, false
	}
	seat := 0
	if at.Decision.Who == at.State.Combatants[1].Fighter.ID {
		seat = 1
	}
	return bdp.NewBoutAt(s, seat, strikes[0].Early), true
}

func strikesOf(d *ruleset.Decision) []bdp.Strike {
	strikes := make([]bdp.Strike, len(d.Threats))
	for i, threat := range d.Threats {
		strikes[i] = threat.Value.(bdp.Strike)
	}
	return strikes
}

// textOf returns the text of the option that is a response.
func textOf(d *ruleset.Decision, response bdp.Response) string {
	for _, o := range d.Offers {
		if o.Value == response && o.Why == "" {
			return o.Text
		}
	}
	return d.Options[0]
}

func (t *tactician) decide(r dice.Roller, at host.Moment[bdp.Encounter]) (_ string, err error) {
	d := at.Decision
	if len(d.Threats) == 0 {
		return d.Options[0], nil // the rules have changed since it was asked
	}
	var response bdp.Response
	bout, ok := t.boutAt(at)
	if ok {
		response.Reaction, err = t.bout.Choose(bout)(r, d.Who, at.Style)
	} else {
		response, err = t.react(find(at.State, d.Who).Fighter, strikesOf(d))
	}
	return textOf(d, response), err
}

func (t *tactician) risks(at host.Moment[bdp.Encounter]) (map[string]string, error) {
	d := at.Decision
	strikes := strikesOf(d)
	if len(strikes) == 0 || strikes[0].Effect.Name != "" {
		return nil, nil
	}
	risks, err := t.rules.Risks(find(at.State, d.Who).Fighter, strikes...)
	lines := map[string]string{}
	for _, risk := range risks {
		lines[textOf(d, risk.Response)] = fmt.Sprintf("%.0f%% to fall now, and %.1f damage on average", 100*risk.Fall, risk.Damage)
	}
	return lines, err
}
