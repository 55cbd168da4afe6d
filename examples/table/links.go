package main

import (
	"fmt"
	"maps"
	"net/http"
	"slices"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A namedLink is the key to a seat, with whom it plays in this fight.
type namedLink struct {
	Key   string   `json:"key"`
	Seat  int      `json:"seat"`
	Names []string `json:"names"`
}

// getLinks lists the links for the referee's. A page asks afresh for each fight, since seats change between them.
func (p place) getLinks(*http.Request) (any, error) {
	if p.seat != match.Referee {
		return nil, fmt.Errorf("%w: only the referee's link shows the others", match.ErrSeat)
	}
	v, err := p.now()
	var links []namedLink
	for _, seat := range slices.Sorted(maps.Keys(p.note.Keys)) {
		l := namedLink{Key: p.note.Keys[seat], Seat: seat, Names: []string{}}
		for _, f := range v.Fighters {
			if seat >= 0 && seatOf(v, f.ID) == seat {
				l.Names = append(l.Names, ruleset.Printable(f.Name))
			}
		}
		links = append(links, l)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	return map[string]any{"links": links, "rematch": p.camp.Rematch[match.Referee]}, err
}
