package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A camp is what a table keeps besides its fight, in a file beside the log.
type camp struct {
	party // it has no Sheets until they are changed

	OwnEffects bool           `json:"own_effects"`      // players may type in any spell or potion
	Done       []string       `json:"done,omitzero"`    // the ids of the last changes to the party
	Rematch    map[int]string `json:"rematch,omitzero"` // its keys, by seat
}

var errNotOver = errors.New("the fight is not over")

func (t *table) campPath() string { return t.path + ".camp" }

func (t *table) loadCamp() error {
	if t.note.Order != nil {
		t.camp.OwnEffects = t.note.Order.OwnEffects
		t.camp.Told = slices.Clone(t.note.Order.Told)
	}
	data, err := os.ReadFile(t.campPath())
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(data, &t.camp)
}

// saveCamp replaces the file in one step, and only then takes the change.
func (t *table) saveCamp(change func(*camp)) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	next := t.camp
	change(&next)
	draft, err := os.OpenFile(t.campPath()+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err == nil {
		err = errors.Join(json.NewEncoder(draft).Encode(next), draft.Sync(), draft.Close())
	}
	if err == nil {
		err = os.Rename(draft.Name(), t.campPath())
	}
	if err != nil {
		return fmt.Errorf("%w: %w", match.ErrStore, err)
	}
	t.camp = next
	return nil
}

func (t *table) kept() camp {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.camp
}

func (t *table) over() (host.View, error) {
	v, err := t.now()
	if err == nil && !v.Result.Over() {
		err = errNotOver
	}
	return v, err
}

// rematch makes the same table again, once. Each link of the old then leads to its like.
func (h *hall) rematch(t *table) error {
	v, err := t.over()
	if err != nil || t.kept().Rematch != nil {
		return err
	}
	o, err := t.note.again(v)
	if err != nil {
		return err
	}
	o.OwnEffects = t.kept().OwnEffects
	keys, err := h.create(o)
	if err != nil {
		return err
	}
	return t.saveCamp(func(c *camp) { c.Rematch = keys })
}

// partyAfter returns the party of a camp, which is the first side of the referee's view until it is changed.
func (t *table) partyAfter(c camp, v host.View) (p party, err error) {
	p = c.party
	if p.NextID > 0 {
		return p, nil
	}
	for _, f := range v.Fighters {
		if f.Side == dice.First && c.IDs == nil {
			p.IDs = append(p.IDs, f.ID)
		}
		if f.Side == dice.First && f.Hidden {
			p.Hidden = append(p.Hidden, f.ID)
		}
		p.NextID = f.ID + 1
	}
	for _, id := range p.IDs { // format 4 kept no NextID
		p.NextID = max(p.NextID, id+1)
	}
	if p.Sheets == nil {
		p.Sheets, err = t.match.Sheets(dice.First)
	}
	return p, err
}

// rightsOf returns what a seat may do with the party.
func (t *table) rightsOf(seat int, v host.View) rights {
	if seat == match.Referee {
		return makersRights
	}
	plays := func(id int) bool { return seat >= 0 && seatOf(v, id) == seat }
	return rights{
		inGroup: seat >= 0 && seat != t.note.band(), plays: plays,
		owns: func(id int) bool { return plays(id) || seatOf(v, id) < 0 },
	}
}

// tend changes the party once the fight is over.
func (p place) tend(c change, id string, roller dice.Roller) ([]string, error) {
	v, err := p.over()
	if err != nil {
		return nil, err
	}
	if id != "" && slices.Contains(p.kept().Done, id) {
		return doneAlready, nil
	}
	was, err := p.partyAfter(p.kept(), v)
	if err != nil {
		return nil, err
	}
	c.Untold = false
	c.Edition = ""
	for _, on := range v.Rules {
		if on.Rule.Key == "edition" {
			c.Edition = bdp.Edition(on.Value)
		}
	}
	next, assumed, err := was.apply(c, p.rightsOf(p.seat, v), roller)
	if err != nil {
		return nil, err
	}
	return assumed, p.saveCamp(func(kept *camp) {
		const remembered = 50
		kept.party = next
		kept.Sheets = append([]host.Sheet{}, next.Sheets...) // a party of none is not the fight's
		kept.Done = append(slices.Clone(kept.Done[max(0, len(kept.Done)-remembered):]), fmt.Sprintf("%.64s", id))
	})
}

// next starts the party's next fight, against the entrants of an order. A link stays with its
// character, and a newcomer gets a new one.
func (h *hall) next(t *table, o order) error {
	v, err := t.over()
	if err != nil {
		return err
	}
	p, err := t.partyAfter(t.kept(), v)
	switch {
	case err != nil:
		return err
	case len(p.IDs) == 0:
		return errors.New("the party has nobody in it: add a newcomer first")
	case slices.ContainsFunc(o.Entrants, func(e host.Entrant) bool { return e.Side == dice.First }):
		return errors.New("the party is at the table already: change it there")
	}
	keys := t.note.Keys
	kept := map[int]string{match.Referee: keys[match.Referee], match.Spectator: keys[match.Spectator], len(p.IDs): keys[t.note.band()]}
	for i, id := range p.IDs {
		if seatOf(v, id) >= 0 {
			kept[i] = keys[seatOf(v, id)]
		}
	}
	o.Entrants = append(p.entrants(), o.Entrants...)
	o.OwnEffects = t.kept().OwnEffects
	o.Told = p.Told
	_, err = h.replace(t, o, kept)
	return err
}

// mayRematch reports whether a seat may start the fight again. In a campaign only the referee may.
func (t *table) mayRematch(seat int, rested bool) bool {
	campaign := rested || t.note.Fight > 0 || t.note.band() > 1
	return seat == match.Referee || seat >= 0 && !campaign
}

// getParty sends the party as a file that the start page and arena can read.
func (p place) getParty(w http.ResponseWriter, _ *http.Request) {
	var file bytes.Buffer
	if err := p.writeParty(&file); err != nil {
		reply(w, nil, err)
		return
	}
	w.Header().Set("Content-Type", "application/jsonl")
	w.Header().Set("Content-Disposition", `attachment; filename="party.jsonl"`)
	_, _ = file.WriteTo(w) // fails only if the page has gone
}

func (p place) writeParty(w io.Writer) error {
	v, err := p.now()
	if err != nil {
		return err
	}
	members, err := p.partyAfter(p.kept(), v)
	r := p.rightsOf(p.seat, v)
	switch {
	case err != nil:
		return err
	case !r.inGroup:
		return fmt.Errorf("%w: this link cannot save the party", match.ErrSeat)
	case !r.seesAll(&members):
		return fmt.Errorf("%w: someone's numbers are hidden, so only the referee can save the party", match.ErrSeat)
	}
	return host.WriteParty(w, members.Sheets)
}
