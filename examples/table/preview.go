package main

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"

	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A preview is a fight that has not begun.
type preview struct {
	Fighters []entrantView `json:"fighters"`
	Odds     *host.Odds    `json:"odds,omitempty"`
	Sweep    []host.Odds   `json:"sweep,omitempty"` // against 1 of an entrant, then 2, and so on
}

type entrantView struct {
	Name    string   `json:"name"`
	Attacks []string `json:"attacks"`
	Assumed []string `json:"assumed"`

	Missed []statblock.Power `json:"missed,omitzero"`
	Given  string            `json:"given,omitzero"` // Cairn's brackets, which a block with one of its own must have written out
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
	setup := host.Setup{Game: sent.Game, Rules: sent.Rules, Entrants: sent.given()}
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

// sweep gives the odds against 1 to 20 of one entrant, as far as the party has a chance.
func sweep(ctx context.Context, setup host.Setup, entrant string) ([]host.Odds, error) {
	at, err := strconv.Atoi(entrant)
	if err != nil || at < 0 || at >= len(setup.Entrants) {
		return nil, errors.New("there is no such opponent")
	}
	swept := setup.Entrants[at]
	setup.Entrants = append(slices.Delete(setup.Entrants, at, at+1), swept)
	all, err := games.Sweep(ctx, setup, 20, host.Inquiry{Budget: budget})
	hopeless := slices.IndexFunc(all, func(odds host.Odds) bool { return odds.Win < 0.2 })
	if hopeless >= 0 {
		all = all[:hopeless+1]
	}
	return all, err
}

// newPreview describes the first fighter of each entrant that was sent.
func newPreview(sent order) (p preview, err error) {
	setup := host.Setup{Game: sent.Game, Rules: sent.Rules, Entrants: slices.Clone(sent.given())}
	if _, _, err := games.Start(setup); err != nil {
		return p, err
	}
	for i := range setup.Entrants {
		setup.Entrants[i].Single = true
		setup.Entrants[i].Count = 0
	}
	m, assumed, err := games.Start(setup)
	if err != nil {
		return p, err
	}
	v, err := m.Brief(match.Referee, 0)
	for id, f := range v.Fighters {
		shown := entrantView{Name: cmp.Or(f.Character.Name, f.Name), Attacks: []string{}, Assumed: texts(assumed[id])}
		block, _ := statblock.Parse(blockOf(setup.Entrants[id])) // the match has read it
		for _, a := range block.Attacks {
			shown.Attacks = append(shown.Attacks, a.String())
		}
		whole, _, _ := block.Fighter(statblock.Options{AsWritten: setup.Entrants[id].AsWritten})
		shown.Missed = statblock.Missed(whole)
		if block.Specials == nil {
			for _, s := range statblock.OfFighter(whole).Specials {
				shown.Given += "[" + s.String() + "] "
			}
		}
		p.Fighters = append(p.Fighters, shown)
	}
	return p, err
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
		o.Entrants[next.Index] = host.Entrant{Block: "1 HP", Side: o.Entrants[next.Index].Side}
		_, err = newPreview(o)
	}
	if all == nil {
		return err
	}
	return all
}
