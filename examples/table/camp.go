package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/http"
	"os"
	"slices"

	"example.com/riposte/bdp"
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
	"example.com/riposte/ruleset/statblock"
)

// A camp is what happens at a table after its fight. It is kept in a file beside the log.
type camp struct {
	Party   []host.Sheet   `json:"party,omitzero"` // once they have rested or changed
	IDs     []int          `json:"ids,omitzero"`   // of each of them: that in the fight, or a higher one for a newcomer
	Told    []string       `json:"told,omitzero"`
	Rematch map[int]string `json:"rematch,omitzero"` // its keys, by seat
}

var errNotOver = errors.New("the fight is not over")

func (t *table) campPath() string { return t.path + ".camp" }

func (t *table) loadCamp() error {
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

// rested returns the party if they have rested or changed since the fight.
func (t *table) rested() []host.Sheet {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.camp.Party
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
	t.mu.Lock()
	made := t.camp.Rematch != nil
	t.mu.Unlock()
	if err != nil || made {
		return err
	}
	o, err := t.note.again(v)
	if err != nil {
		return err
	}
	keys, err := h.create(o)
	if err != nil {
		return err
	}
	return t.saveCamp(func(c *camp) { c.Rematch = keys })
}

// party returns the first side as it stands, and their ids.
func (t *table) party() (camp, error) {
	v, err := t.now()
	if err != nil {
		return camp{}, err
	}
	t.mu.Lock()
	c := camp{Party: slices.Clone(t.camp.Party), IDs: t.camp.idsIn(v)}
	t.mu.Unlock()
	if c.Party == nil {
		c.Party, err = t.match.Sheets(dice.First)
	}
	return c, err
}

// idsIn returns the ids of the party, who are those of the fight unless the camp says otherwise.
func (c *camp) idsIn(v host.View) []int {
	ids := slices.Clone(c.IDs)
	for _, f := range v.Fighters {
		if f.Side == dice.First && c.IDs == nil {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// tend changes the party once the fight is over. The change says what it did.
func (t *table) tend(change func(c *camp, v host.View) error) error {
	v, err := t.over()
	if err != nil {
		return err
	}
	next, err := t.party()
	if err != nil {
		return err
	}
	if err := cmp.Or(change(&next, v), host.WriteParty(io.Discard, next.Party)); err != nil {
		return err
	}
	return t.saveCamp(func(c *camp) {
		next.Rematch = c.Rematch
		*c = next
	})
}

func (t *table) rest(care ruleset.Care) error {
	return t.tend(func(c *camp, v host.View) error {
		var rules bdp.Rules
		for _, on := range v.Rules {
			if on.Rule.Key == "edition" {
				rules.Edition = bdp.Edition(on.Value)
			}
		}
		party, told, err := host.Rest(c.Party, care, host.RestOptions{Comfort: rules.Comfort(0)})
		c.Party = party
		c.Told = texts(told)
		return err
	})
}

// equip has one of the party take up a weapon, which a player can do only for their own. What they held
// becomes a spare.
func (p place) equip(id int, text string) error {
	return p.tend(func(c *camp, v host.View) error {
		at := slices.Index(c.IDs, id)
		seat := seatOf(v, id)
		if at < 0 || p.seat != match.Referee && seat >= 0 && seat != p.seat {
			return fmt.Errorf("%w: this link cannot arm that fighter", match.ErrSeat)
		}
		block, err := statblock.Parse("1 HP, " + text)
		if err != nil || len(block.Attacks) != 1 || block.Notes != nil {
			return errors.New("type one weapon with its die, such as: axe (d8)")
		}
		f, weapon := &c.Party[at], block.Attacks[0]
		spares := slices.DeleteFunc(f.Weapons(), func(w ruleset.Weapon) bool { return w == weapon || w.Dice.Len() == 0 })
		f.Weapon = weapon
		f.Spares = ruleset.ListOf(spares...)
		c.Told = []string{fmt.Sprintf("%s takes up %v.", f.Called(id), weapon)}
		return nil
	})
}

// recruit adds a newcomer to the party.
func (t *table) recruit(text string) error {
	return t.tend(func(c *camp, v host.View) error {
		block, err := statblock.Parse(text)
		if err != nil {
			return err
		}
		f, assumed, err := block.Fighter(statblock.Options{})
		id := max(slices.Max(c.IDs), v.Fighters[len(v.Fighters)-1].ID) + 1
		c.Party = append(c.Party, host.Sheet{Format: match.Format, Fighter: f})
		c.IDs = append(c.IDs, id)
		c.Told = append([]string{f.Called(id) + " joins the party."}, texts(assumed)...)
		return err
	})
}

// dismiss leaves one of the party behind. A player can do that only with the dead.
func (p place) dismiss(id int) error {
	return p.tend(func(c *camp, _ host.View) error {
		at := slices.Index(c.IDs, id)
		switch {
		case at < 0:
			return match.ErrStale
		case p.seat != match.Referee && c.Party[at].Status != ruleset.Dead:
			return fmt.Errorf("%w: only the referee can leave the living behind", match.ErrSeat)
		case len(c.Party) == 1:
			return errors.New("add a newcomer first, so that the party has someone in it")
		}
		c.Told = []string{c.Party[at].Called(id) + " is left behind."}
		c.Party = slices.Delete(c.Party, at, at+1)
		c.IDs = slices.Delete(c.IDs, at, at+1)
		return nil
	})
}

// next starts the party's next fight, against the entrants of an order. Everyone keeps their link, and
// a newcomer gets that of someone who was left behind.
func (h *hall) next(t *table, o order) error {
	v, err := t.over()
	if err != nil {
		return err
	}
	c, err := t.party()
	if err != nil {
		return err
	}
	keys := t.note.Keys
	var spare []string
	for seat := range t.note.band() {
		if !slices.ContainsFunc(c.IDs, func(id int) bool { return seatOf(v, id) == seat }) {
			spare = append(spare, keys[seat])
		}
	}
	kept := map[int]string{match.Referee: keys[match.Referee], match.Spectator: keys[match.Spectator], len(c.Party): keys[t.note.band()]}
	var veterans []host.Entrant
	for i, id := range c.IDs {
		hidden := slices.ContainsFunc(v.Fighters, func(f host.Fighter) bool { return f.ID == id && f.Hidden })
		veterans = append(veterans, host.Entrant{Sheet: &c.Party[i], Side: dice.First, Hidden: hidden})
		switch seat := seatOf(v, id); {
		case seat >= 0:
			kept[i] = keys[seat]
		case len(spare) > 0:
			kept[i] = spare[0]
			spare = spare[1:]
		}
	}
	if slices.ContainsFunc(o.Entrants, func(e host.Entrant) bool { return e.Side == dice.First }) {
		return errors.New("add a newcomer at the table, before the next fight")
	}
	o.Entrants = append(veterans, o.Entrants...)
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
	v, err := p.match.Brief(p.seat, math.MaxInt)
	if err != nil {
		return err
	}
	c, err := p.party()
	unseen := slices.IndexFunc(v.Fighters, func(f host.Fighter) bool { return slices.Contains(c.IDs, f.ID) && f.Character == nil })
	switch {
	case err != nil:
		return err
	case p.seat == match.Spectator || p.seat == p.note.band():
		return fmt.Errorf("%w: this link cannot save the party", match.ErrSeat)
	case unseen >= 0:
		return fmt.Errorf("%w: %s's numbers are hidden, so only the referee can save the party", match.ErrSeat, v.Fighters[unseen].Name)
	}
	return host.WriteParty(w, c.Party)
}
