package main

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A preview is a fight that has not begun.
type preview struct {
	Fighters []entrantView `json:"fighters"`
	Odds     *host.Odds    `json:"odds,omitempty"`
	Sweep    []sweepRow    `json:"sweep,omitempty"`
}

type entrantView struct {
	Name    string   `json:"name"`
	Attacks []string `json:"attacks"`
	Assumed []string `json:"assumed"`
}

// A sweepRow is the odds against so many of one entrant.
type sweepRow struct {
	Count int       `json:"count"`
	Odds  host.Odds `json:"odds"`
}

// postPreview tells what would be assumed of an order's fighters. With ?odds it tells how
// deadly the fight would be, and with ?sweep=N how many of entrant N are fair.
func (h *hall) postPreview(w http.ResponseWriter, r *http.Request) (any, error) {
	var sent order
	if err := read(w, r, &sent); err != nil {
		return nil, err
	}
	p, err := newPreview(sent)
	query := r.URL.Query()
	if err != nil || !query.Has("odds") && !query.Has("sweep") {
		return p, everyFault(sent, err)
	}

	if err := h.awaitTurn(r.Context()); err != nil {
		return nil, err
	}
	defer h.endTurn()
	setup := host.Setup{Game: sent.Game, Rules: sent.Rules}
	for _, e := range sent.given() {
		setup.Entrants = append(setup.Entrants, e.Entrant)
	}
	if query.Has("sweep") {
		p.Sweep, err = sweep(r.Context(), setup, query.Get("sweep"))
		return p, err
	}
	odds, err := games.Odds(r.Context(), setup, host.Inquiry{Budget: budget})
	p.Odds = &odds
	return p, err
}

// awaitTurn keeps down how many requests work out odds at once.
func (h *hall) awaitTurn(ctx context.Context) error {
	select {
	case h.previews <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (h *hall) endTurn() { <-h.previews }

// getAdvice tells a seat what each offer of its question is worth.
func (h *hall) getAdvice(p place, r *http.Request) (any, error) {
	if err := h.awaitTurn(r.Context()); err != nil {
		return nil, err
	}
	defer h.endTurn()
	return p.match.Advise(r.Context(), p.seat, r.PathValue("id"), host.Inquiry{Budget: budget})
}

// sweep gives the odds against more and more of one entrant, until the party has little chance.
func sweep(ctx context.Context, setup host.Setup, entrant string) (rows []sweepRow, _ error) {
	at, err := strconv.Atoi(entrant)
	if err != nil || at < 0 || at >= len(setup.Entrants) {
		return nil, errors.New("there is no such opponent")
	}
	in := host.Inquiry{Budget: budget, Precision: 0.02}
	setup.Entrants[at].Single = true
	for _, count := range []int{1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 30, 45, 65, 90} {
		setup.Entrants[at].Count = count
		odds, err := games.Odds(ctx, setup, in)
		if errors.Is(err, ruleset.ErrLimit) {
			break
		}
		if err != nil {
			return nil, err
		}
		rows = append(rows, sweepRow{count, odds})
		if odds.Win < 0.2 {
			break
		}
	}
	return rows, nil
}

// newPreview describes the first fighter of each entrant that was sent.
func newPreview(sent order) (p preview, err error) {
	sent.Computer = true // who will run the enemy is not yet known
	sent.Referee = false
	o, err := sent.expanded(dice.NewSeeded(1))
	if err != nil {
		return p, err
	}
	m, assumed, err := o.try()
	if err != nil {
		return p, err
	}
	v, err := m.Brief(match.Referee, 0)
	if err != nil {
		return p, err
	}
	for id, e := range o.Entrants {
		if e.from < len(p.Fighters) {
			continue
		}
		shown := entrantView{Name: cmp.Or(v.Fighters[id].Character.Name, v.Fighters[id].Name), Attacks: []string{}, Assumed: texts(assumed[id])}
		block, _ := statblock.Parse(blockOf(e.Entrant)) // the match has read it
		for _, a := range block.Attacks {
			shown.Attacks = append(shown.Attacks, a.String())
		}
		p.Fighters = append(p.Fighters, shown)
	}
	return p, nil
}

// faults is what is wrong with each of several entrants.
type faults []*host.EntrantError

func (f faults) Error() string { return f[0].Error() }

func (f faults) Unwrap() error { return f[0] }

// everyFault turns the error of one entrant into that of all who have one.
func everyFault(o order, err error) error {
	o.Entrants = slices.Clone(o.given())
	var all faults
	var next *host.EntrantError
	for errors.As(err, &next) && len(all) < min(len(o.Entrants), match.MaxFighters) {
		all = append(all, next)
		o.Entrants[next.Index].Entrant = host.Entrant{Block: "1 HP", Side: o.Entrants[next.Index].Side}
		_, err = newPreview(o)
	}
	if all == nil {
		return err
	}
	return all
}
