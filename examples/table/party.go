package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/match/host"
)

// A party is the first side outside a fight. The start page keeps one until its table is made, and a
// table keeps one once its fight is over. Both change it by apply, and show it by show.
type party struct {
	Sheets []host.Sheet `json:"party,omitzero"`
	IDs    []int        `json:"ids,omitzero"`     // of each of them; at a table, that which they had in its fight
	NextID int          `json:"next_id,omitzero"` // no id is used twice, so no command or link reaches a successor
	Hidden []int        `json:"hidden,omitzero"`
	Told   []string     `json:"told,omitzero"` // all that they have done
}

// rights is what someone may do with a party.
type rights struct {
	referee, inGroup bool
	owns             func(id int) bool // it is their character, or nobody's yet
	plays            func(id int) bool // it is their character
}

func everyone(int) bool { return true }

// makersRights are those of whoever is at the start page.
var makersRights = rights{referee: true, inGroup: true, owns: everyone, plays: everyone}

func (r rights) mayEdit(p *party, id int) bool { return r.inGroup && r.owns(id) && r.sees(p, id) }

func (r rights) sees(p *party, id int) bool { return r.plays(id) || !slices.Contains(p.Hidden, id) }

func (r rights) seesAll(p *party) bool {
	return !slices.ContainsFunc(p.IDs, func(id int) bool { return !r.sees(p, id) })
}

// mayLeave reports whether they may leave a member behind. A player can only the dead and newcomers.
func (r rights) mayLeave(p *party, at int) bool {
	newcomer := r.owns(p.IDs[at]) && !r.plays(p.IDs[at])
	return r.referee || r.inGroup && (newcomer || p.Sheets[at].Status == ruleset.Dead)
}

func (p *party) validate() error {
	if len(p.IDs) != len(p.Sheets) || slices.ContainsFunc(p.IDs, func(id int) bool { return id >= p.NextID }) {
		return errors.New("that is not a party that this table has made")
	}
	if len(p.Sheets) == 0 {
		return nil
	}
	return host.WriteParty(io.Discard, p.Sheets) // so that it can always be saved
}

// apply returns the party after a change, and what its sender should know. It leaves p as it is.
func (p party) apply(c change, r rights, roller dice.Roller) (party, []string, error) {
	if err := p.validate(); err != nil {
		return p, nil, err
	}
	next := party{slices.Clone(p.Sheets), slices.Clone(p.IDs), p.NextID, slices.Clone(p.Hidden), slices.Clone(p.Told)}
	assumed, err := c.applyTo(&next, r, roller)
	if err == nil {
		err = next.validate()
	}
	if err != nil {
		return p, nil, err
	}
	next.Told = next.Told[max(0, len(next.Told)-maxLines):]
	return next, assumed, nil
}

func (p *party) tell(format string, values ...any) {
	p.Told = append(p.Told, fmt.Sprintf("%.400s", ruleset.Printable(fmt.Sprintf(format, values...))))
}

func (p *party) name(at int) string { return p.names()[at] }

// names returns what each is called, by their place.
func (p *party) names() map[int]string {
	roster := make([]ruleset.Member, len(p.Sheets))
	for i := range roster {
		roster[i] = ruleset.Member{ID: i, Character: p.Sheets[i].Character}
	}
	return ruleset.Names(roster)
}

func (p *party) add(sheets ...host.Sheet) error {
	if len(p.Sheets)+len(sheets) >= match.MaxFighters {
		return fmt.Errorf("a table holds %d fighters, and needs room for a foe", match.MaxFighters)
	}
	for _, sheet := range sheets {
		p.Sheets = append(p.Sheets, sheet)
		p.IDs = append(p.IDs, p.NextID)
		p.NextID++
	}
	names := p.names()
	for at := len(p.Sheets) - len(sheets); at < len(p.Sheets); at++ {
		p.tell("%s joins the party.", names[at])
	}
	return nil
}

func (p *party) leave(at int) {
	name := p.name(at)
	if slices.Contains(p.Hidden, p.IDs[at]) { // with them gone, everyone can read the account
		own := cmp.Or(p.Sheets[at].Name, name)
		p.Told = slices.DeleteFunc(p.Told, func(line string) bool { return strings.Contains(line, own) })
	}
	p.tell("%s is left behind.", name)
	p.Sheets = slices.Delete(p.Sheets, at, at+1)
	p.IDs = slices.Delete(p.IDs, at, at+1)
}

// entrants returns the party as a fight takes them in.
func (p *party) entrants() (all []host.Entrant) {
	for i, id := range p.IDs {
		all = append(all, host.Entrant{Sheet: &p.Sheets[i], Side: dice.First, Hidden: slices.Contains(p.Hidden, id)})
	}
	return all
}
