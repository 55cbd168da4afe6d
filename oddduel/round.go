package oddduel

import (
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// A RoundOutcome is all that happened in a round of a [Melee].
type RoundOutcome struct {
	Exchanges []Exchange     `json:"exchanges"` // in the order resolved
	Next      Melee          `json:"next"`
	Result    ruleset.Result `json:"result"` // of Next
}

// MarshalJSON writes the fields and "account".
func (o RoundOutcome) MarshalJSON() ([]byte, error) {
	type fields RoundOutcome
	return strict.WithAccount(fields(o), o.Account())
}

// UnmarshalJSON reads and checks an outcome.
func (o *RoundOutcome) UnmarshalJSON(data []byte) error { return strict.Decode(data, o) }

// Account tells the round in plain English.
func (o RoundOutcome) Account() ruleset.Account {
	var a ruleset.Account
	for _, x := range o.Exchanges {
		a = append(a, x.Account()...)
	}
	return append(a, o.Result.Account("The first side", "The second side")...)
}

// Round plays a round of a melee. Each engaged combatant has a choice, by id, that
// names one of their opponents. The act may be nil.
//
// Block and Dodge meet every Attack on the fighter, and Block every Feint; the
// other cards concern only the opponent named. Feints on a Block come first, then
// the other exchanges in the order of the combatants. Within one, the combatant
// listed first has seat 0. A fighter who falls still completes their Attack, and
// takes no more blows. Disengaging takes effect when the round ends.
func (r Rules) Round(roller dice.Roller, m Melee, choices map[int]Choice, act Act) (RoundOutcome, error) {
	if roller == nil {
		return RoundOutcome{}, dice.ErrNoRoller
	}
	if err := r.Validate(); err != nil {
		return RoundOutcome{}, err
	}
	players, meetings, err := m.deal(choices)
	if err != nil {
		return RoundOutcome{}, err
	}
	out := RoundOutcome{
		Exchanges: make([]Exchange, len(meetings)),
		Next:      Melee{slices.Clone(m.Combatants), slices.Clone(m.Engagements)},
	}
	for i, meeting := range meetings {
		drawOut(meeting.pair, &out.Exchanges[i])
	}
	x := exchange{rules: r, roller: roller, act: act}
	parted := make([]bool, len(m.Engagements))
	for i, meeting := range meetings {
		e, record := &out.Next.Engagements[meeting.engagement], &out.Exchanges[i]
		footing := e.seated(meeting.pair[0].id, e.Footing)
		if err := x.resolve(meeting.pair, &footing, record); err != nil {
			return RoundOutcome{}, err
		}
		e.Footing = e.seated(meeting.pair[0].id, footing)
		parted[meeting.engagement] = record.Plays[0].Pick == PickDisengage || record.Plays[1].Pick == PickDisengage
	}

	fallen := map[int]bool{}
	for i := range players {
		if out.Next.Combatants[i].Fighter = players[i].now; !players[i].up() {
			fallen[players[i].id] = true
		}
	}
	kept := out.Next.Engagements[:0]
	for i, e := range out.Next.Engagements {
		if !parted[i] && !fallen[e.IDs[0]] && !fallen[e.IDs[1]] {
			kept = append(kept, e)
		}
	}
	out.Next.Engagements = kept
	out.Result = out.Next.Result()
	return out, nil
}

// seated turns footing between the order of e.IDs and the order that has first in
// seat 0.
func (e *Engagement) seated(first int, f [2]Footing) [2]Footing {
	if e.IDs[0] != first {
		return [2]Footing{f[1], f[0]}
	}
	return f
}

// A meeting is an engagement in which one of the two has named the other.
type meeting struct {
	pair       [2]*player
	engagement int
}

// deal checks the choices and lists the meetings in the order they are resolved.
func (m Melee) deal(choices map[int]Choice) ([]player, []meeting, error) {
	ids, pairs, err := m.index()
	if err != nil {
		return nil, nil, err
	}
	if len(pairs) == 0 {
		return nil, nil, fmt.Errorf("%w: %w", ErrNotEngaged, ruleset.ErrOver)
	}
	for _, e := range m.Engagements {
		if err := checkFooting(e.Footing); err != nil {
			return nil, nil, fmt.Errorf("engagement %v: %w", e.IDs, err)
		}
		for _, id := range e.IDs {
			if _, ok := choices[id]; !ok {
				return nil, nil, fmt.Errorf("%w: fighter %d is engaged and has played no card", ruleset.ErrChoice, id)
			}
		}
	}
	players := make([]player, len(m.Combatants))
	for i := range m.Combatants {
		c := &m.Combatants[i]
		players[i] = player{id: c.ID, choice: choices[c.ID], now: c.Fighter, began: &c.Fighter}
	}
	for _, id := range slices.Sorted(maps.Keys(choices)) {
		if err := m.check(ids, pairs, id, choices[id]); err != nil {
			return nil, nil, err
		}
		players[ids[choices[id].Target]].threatenedBy(&players[ids[id]])
	}

	meetings := make([]meeting, 0, len(choices))
	met := make([]bool, len(m.Engagements))
	for _, feints := range [2]bool{true, false} {
		for i := range players {
			p := &players[i]
			if p.choice.Card == 0 {
				continue
			}
			j, at := ids[p.choice.Target], pairs[pairOf(p.id, p.choice.Target)]
			target := &players[j]
			// An exchange takes the place of the card that makes something happen.
			waits := p.choice.Card != Attack && target.aims(Attack, p)
			if !met[at] && !waits && (!feints || p.choice.Card == Feint && target.choice.Card == Block) {
				met[at] = true
				meetings = append(meetings, meeting{[2]*player{&players[min(i, j)], &players[max(i, j)]}, at})
			}
		}
	}
	return players, meetings, nil
}

func (m Melee) check(ids map[int]int, pairs map[[2]int]int, id int, c Choice) error {
	_, err := m.engaged(ids, pairs, id, c.Target)
	if err == nil {
		err = c.Validate()
	}
	if err != nil {
		return fmt.Errorf("the choice of fighter %d: %w", id, err)
	}
	return nil
}
