package host

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/solve"
)

// Advice is what each offer of a question is worth to the side that is asked.
type Advice struct {
	Offers []Worth `json:"offers"` // those that are allowed, in their order
	Basis  string  `json:"basis"`  // a sentence on what the figures assume
}

// A Worth is the chances of a side if one offer is taken. Each has its 95% interval.
type Worth struct {
	Text    string         `json:"text"` // of the offer
	Win     solve.Interval `json:"win"`
	AnyDies solve.Interval `json:"any_dies"` // of that side, as in Odds
}

// Advise says what each offer of an open question is worth. The computer plays out the fight after each,
// with the same dice for all. It reads no sealed choice, not even of the seat that asks. In a duel in the midst
// of a fight, the chances are those of the duel, and the ways to leave it have none.
//
// By default it shares a fixed amount of work among the offers, so the more there are, the wider their
// intervals. The inquiry's Trials or Precision is for each offer, and its Style is not used.
//
// It is for the seat that the question is put to or the referee, and fails as [Match.Describe] does. A seat from
// whom somebody is hidden gets [ErrHidden], and a throw of real dice is a ruleset.ErrChoice.
func (m *Match) Advise(ctx context.Context, seat int, question string, in Inquiry) (Advice, error) {
	ctx, cancel := in.timed(ctx)
	defer cancel()
	var q asking
	now, err := look(m, func(now *pause) (_ *outlook, err error) {
		q, err = m.openQuestion(seat, question)
		if err == nil && len(m.hiddenFrom(seat, len(m.log))) > 0 {
			err = ErrHidden
		}
		return m.outlook(now), err
	})
	if err != nil {
		return Advice{}, err
	}
	if q.Kind == match.RealThrow {
		return Advice{}, errNoDice
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return Advice{}, ctx.Err()
	}
	texts, plays, err := now.candidates(ctx, q)
	if err != nil {
		return Advice{}, err
	}
	return now.advise(ctx, q, in, texts, plays)
}

// candidates returns the text of each offer that is allowed, and the way to play on after it.
func (o *outlook) candidates(ctx context.Context, q asking) (texts []string, plays []playOut, err error) {
	if q.Kind == match.Decision {
		p, err := o.player(ctx, o.game)
		for i := 0; i < len(q.Options) && err == nil; i++ {
			var play playOut
			play, err = o.playOn(ctx, p, decision{q.Fighter, q.Options[i]})
			plays = append(plays, play)
		}
		return q.Options, plays, err
	}
	g, state := o.inPlay()
	_, err = o.chooser()(dice.NewSeeded(0), o.own(q.Fighter), g.styleFor(Best))
	minded := !errors.Is(err, errors.ErrUnsupported)
	var p *player
	if !minded {
		p, err = o.player(ctx, g)
	}
	if err != nil {
		return nil, nil, err
	}
	choices := o.choices(q.Fighter)
	for _, choice := range choices {
		given := map[int]any{o.own(q.Fighter): choice}
		if minded {
			plays = append(plays, g.playByMind(state, given))
		} else {
			plays = append(plays, p.playOut(g, state, given))
		}
	}
	return textsOf(choices), plays, nil
}

// playByMind plays out a fight that the game's Mind takes. Each decision gets its first option.
func (g *engine) playByMind(state any, given map[int]any) playOut {
	return g.playSlowly(state, func(r dice.Roller, now any, round int) (map[int]any, ruleset.Ask, error) {
		choose := g.thinker().Choose(now)
		choices := map[int]any{}
		for _, m := range g.roster(now) {
			offered := g.choices(now, m.ID)
			if m.Character.Status != ruleset.Up || m.Character.Idle() || len(offered) == 0 {
				continue
			}
			choice, err := choose(r, m.ID, Quick)
			if errors.Is(err, errors.ErrUnsupported) { // the choice that was given has led where the Mind never goes
				choice = offered[0]
			} else if err != nil {
				return nil, nil, err
			}
			choices[m.ID] = choice
		}
		if round == 0 {
			maps.Copy(choices, given)
		}
		return choices, func(d ruleset.Decision) (string, error) { return d.Options[0], nil }, nil
	})
}

func (o *outlook) advise(ctx context.Context, q asking, in Inquiry, texts []string, plays []playOut) (Advice, error) {
	g, state := o.inPlay()
	if q.Kind == match.Decision {
		g, state = o.game, o.state
	}
	roster := g.roster(state)
	side := o.member(q.Fighter).Side
	if g != o.game {
		side = dice.SideOf(o.own(q.Fighter))
	}
	keys := make([]string, len(texts))
	for i, text := range texts {
		keys[i] = o.likeness(text)
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(keys))))
	if in.Trials == 0 && in.Precision == 0 {
		in.Trials = o.adviceTrials(distinct, len(roster))
	}
	progress := in.Progress
	in.Progress = nil
	var advice Advice
	known := map[string]Worth{}
	for i, key := range keys {
		worth, done := known[key]
		if !done {
			own, cancel := share(ctx, distinct-len(known))
			odds, err := forecast(own, in, roster, asFirstSide(plays[i], side))
			cancel()
			if err != nil {
				return Advice{}, err
			}
			worth = Worth{Win: odds.Peril.Win, AnyDies: odds.AnyDies}
			known[key] = worth
		}
		if progress != nil {
			progress(i+1, len(keys))
		}
		worth.Text = texts[i]
		advice.Offers = append(advice.Offers, worth)
	}
	advice.Basis = "Simulated: after each offer the computer played both sides to the end, and never retreated."
	if g != o.game {
		advice.Basis += " The chances are those of the duel."
	}
	return advice, nil
}

// adviceTrials returns how many fights each offer gets, so that advice takes about as long in any fight.
func (o *outlook) adviceTrials(offers, fighters int) int {
	work := 6_000_000
	if o.position.waiting() { // the rest of the round is played with all of its checks
		work /= 3
	}
	return min(5000, max(4, work/offers/costOfFight(fighters)))
}

// likeness returns a text that two offers share if they differ only in being aimed at twins.
func (o *outlook) likeness(text string) string {
	if o.dueling() {
		return text
	}
	return fighterTag.ReplaceAllStringFunc(text, func(tag string) string {
		id, _ := strconv.Atoi(tag[1:])
		m := o.member(id)
		m.Character.Name = ""
		threatens := slices.ContainsFunc(o.decision.Threats, func(t ruleset.Threat) bool { return t.By == id })
		if threatens || m.Side == 0 {
			return tag
		}
		return fmt.Sprintf("%v %#v %v", m.Side, m.Character, o.panels()[id])
	})
}

// asFirstSide returns a way to play out whose aftermath has a side as the first.
func asFirstSide(play playOut, side dice.Side) playOut {
	if side == dice.First {
		return play
	}
	return func(r dice.Roller) (solve.Aftermath, error) {
		a, err := play(r)
		a.Result.Winner = a.Result.Winner.Other()
		a.Result.By = a.Result.By.Other()
		a.Roster = slices.Clone(a.Roster)
		for i := range a.Roster {
			a.Roster[i].Side = a.Roster[i].Side.Other()
		}
		return a, err
	}
}
