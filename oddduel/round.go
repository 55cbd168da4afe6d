package oddduel

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// A RoundOutcome is all that happened in a round of a [Melee].
type RoundOutcome struct {
	Exchanges []Exchange       `json:"exchanges"`        // in the order resolved
	Deeds     []Play           `json:"deeds,omitzero"`   // the Misc actions of those who are not engaged
	Impacts   []ruleset.Impact `json:"impacts,omitzero"` // of Rules.Affect
	Aged      []ruleset.Impact `json:"aged,omitzero"`    // conditions, at the end of the round
	Engaged   [][2]int         `json:"engaged,omitzero"` // the ids of each two whom Rules.Regroup has set on each other
	Next      Melee            `json:"next"`
	Result    ruleset.Result   `json:"result"` // of Next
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
	t := o.events()
	t.Result(o.Result)
	return t.Account
}

// Hits lists all the harm of the round.
func (o RoundOutcome) Hits() (hits []ruleset.Hit) {
	for i := range o.Exchanges {
		hits = append(hits, o.Exchanges[i].hits()...)
	}
	for _, p := range o.Deeds {
		hits = fight.HitsOf(hits, &p.Who, p.Impacts...)
	}
	return fight.HitsOf(hits, nil, slices.Concat(o.Impacts, o.Aged)...)
}

// events tells all but the result.
func (o *RoundOutcome) events() *story.Teller {
	t := &story.Teller{Roster: o.Next.roster().Members()}
	for _, x := range o.Exchanges {
		x.tell(t)
	}
	for _, p := range o.Deeds {
		p.tellMisc(t, miscDone, miscLost)
	}
	t.Impact(o.Impacts...)
	t.Impact(o.Aged...)
	for _, ids := range o.Engaged {
		t.Say("engaged", story.Who{ID: ids[0]}, story.Who{ID: ids[1]})
	}
	return t
}

// Round plays a round of a melee. Each engaged combatant who is not idle has a choice, by
// id, that names one of their opponents. The act may be nil.
//
// Block and Dodge meet every Attack on the fighter, and Block every Feint; the
// other cards concern only the opponent named. Feints on a Block come first, then
// the other exchanges in the order of the combatants. Within one, the combatant
// listed first has seat 0. A fighter who falls still completes their Attack, and
// takes no more blows. Disengaging takes effect when the round ends.
//
// Under Rules.FreeMisc, someone who is not engaged may play Misc. That needs no
// Target and no save, and comes after the exchanges.
func (r Rules) Round(roller dice.Roller, m Melee, choices map[int]Choice, act Act) (RoundOutcome, error) {
	x := exchange{rules: &r, act: act}
	out, err := x.round(roller, m, choices)
	if err == nil {
		err = r.regroup(&out)
	}
	if err != nil {
		return RoundOutcome{}, err
	}
	return out, nil
}

// round plays the cards. If the dice stop it, the outcome is as things stand.
func (x *exchange) round(roller dice.Roller, m Melee, choices map[int]Choice) (RoundOutcome, error) {
	out := RoundOutcome{Next: m.clone()}
	if roller == nil {
		return out, dice.ErrNoRoller
	}
	checked, err := m.index()
	if err := cmp.Or(x.rules.Validate(), err); err != nil {
		return out, err
	}
	cards, err := x.check(checked, choices)
	if err != nil {
		return out, err
	}
	x.deal(checked, cards)
	err = x.playCards(roller, checked, &out)
	return out, err
}

// playCards plays those that have been dealt, and changes the outcome's Next.
func (x *exchange) playCards(roller dice.Roller, checked *index, out *RoundOutcome) error {
	parted, err := x.meet(roller, x.meetings(checked), out)
	if err == nil {
		err = x.deeds(roller, out)
	}
	if err == nil {
		err = x.age(roller, func() bool { return x.over(&out.Next) }, &out.Aged)
	}
	for i := range x.players {
		out.Next.Combatants[i].Fighter = x.players[i].now
	}
	if err == nil {
		err = x.rules.settle(roller, out.Next, &out.Aged)
	}
	if err != nil {
		return err
	}
	checked.Melee = out.Next
	kept := out.Next.Engagements[:0]
	for i, e := range out.Next.Engagements {
		if !parted[i] && checked.counts(e) {
			kept = append(kept, e)
		}
	}
	out.Next.Engagements = kept
	return nil
}

// meet resolves the exchanges, and reports which engagements are to end.
func (x *exchange) meet(roller dice.Roller, meetings []meeting, out *RoundOutcome) (parted []bool, err error) {
	out.Exchanges = make([]Exchange, len(meetings))
	for i, meeting := range meetings {
		drawOut(meeting.pair, &out.Exchanges[i])
	}
	parted = make([]bool, len(out.Next.Engagements))
	for i, meeting := range meetings {
		e, record := &out.Next.Engagements[meeting.engagement], &out.Exchanges[i]
		footing := e.seated(meeting.pair[0].id, e.Footing)
		if err := x.resolve(roller, meeting.pair, &footing, record); err != nil {
			out.Exchanges = out.Exchanges[:i+1]
			return nil, err
		}
		e.Footing = e.seated(meeting.pair[0].id, footing)
		parted[meeting.engagement] = record.Plays[0].Pick == PickDisengage || record.Plays[1].Pick == PickDisengage
	}
	return parted, nil
}

// deeds resolves the Misc actions of those who are not engaged.
func (x *exchange) deeds(roller dice.Roller, out *RoundOutcome) error {
	for i := range x.players {
		p := &x.players[i]
		if !p.free {
			continue
		}
		play := Play{Who: p.id, Name: p.now.Name, Card: Misc, Misc: miscLost, Deed: p.choice.deed()}
		if p.up() {
			if err := x.misc(roller, p, &play, miscDone); err != nil {
				return err
			}
		}
		out.Deeds = append(out.Deeds, play)
	}
	return nil
}

// regroup ends a round.
func (r *Rules) regroup(out *RoundOutcome) (err error) {
	if r.Regroup {
		kept := len(out.Next.Engagements)
		out.Next, err = out.Next.Regroup(out.away()...)
		for _, e := range out.Next.Engagements[kept:] {
			out.Engaged = append(out.Engaged, e.IDs)
		}
	}
	out.Result = out.Next.Result()
	return err
}

// away returns those who stay free until the next round has ended: whoever got away in
// this one, and any archer while others hold the line.
func (o *RoundOutcome) away() (ids []int) {
	for _, x := range o.Exchanges {
		for _, p := range x.Plays {
			if p.Pick == PickDisengage {
				ids = append(ids, p.Who)
			}
		}
	}
	if !slices.ContainsFunc(o.Next.Engagements, o.Next.counts) {
		return ids
	}
	for _, p := range o.Deeds {
		ids = append(ids, p.Who)
	}
	return ids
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

// check returns the choices by position, or what is wrong with them.
func (x *exchange) check(m *index, choices map[int]Choice) ([]*Choice, error) {
	result := m.Result()
	if result.Over() && !slices.ContainsFunc(m.Engagements, m.counts) {
		return nil, fmt.Errorf("%w: %w", ErrNotEngaged, ruleset.ErrOver)
	}
	for _, e := range m.Engagements {
		if !m.counts(e) {
			continue
		}
		if err := checkFooting(e.Footing); err != nil {
			return nil, fmt.Errorf("engagement %v: %w", e.IDs, err)
		}
	}
	if err := fight.Stranger(&m.ids, choices); err != nil {
		return nil, err
	}
	cards := make([]*Choice, len(m.Combatants))
	for i, opponents := range m.opponentCounts() {
		f := &m.Combatants[i].Fighter
		choice, chosen := choices[f.ID]
		if !chosen && opponents > 0 && !fight.Idle(&f.Character) {
			return nil, fmt.Errorf("%w: fighter %d is engaged and has played no card", ruleset.ErrChoice, f.ID)
		}
		if !chosen {
			continue
		}
		if err := m.check(f.ID, choice, opponents == 0 && x.rules.FreeMisc); err != nil {
			return nil, err
		}
		cards[i] = &choice
	}
	return cards, nil
}

// deal gives each combatant their card.
func (x *exchange) deal(m *index, cards []*Choice) {
	x.ids = m.ids
	x.players = make([]player, len(m.Combatants))
	for i, opponents := range m.opponentCounts() {
		c, p := &m.Combatants[i], &x.players[i]
		p.id = c.Fighter.ID
		p.now = c.Fighter
		p.began = &c.Fighter
		if cards[i] != nil {
			p.choice = *cards[i]
			p.free = opponents == 0
		}
		if !c.Aside {
			p.begin()
		}
	}
	for i := range x.players {
		p := &x.players[i]
		if p.choice.Card == Attack {
			x.player(p.choice.Target).threatenedBy(p)
		}
	}
}

// meetings lists the exchanges in the order that they are resolved.
func (x *exchange) meetings(m *index) []meeting {
	var meetings []meeting
	met := make([]bool, len(m.Engagements))
	for _, feints := range [2]bool{true, false} {
		for i := range x.players {
			p := &x.players[i]
			if p.choice.Card == 0 || p.free || p.idle {
				continue
			}
			j := m.ids.Of(p.choice.Target)
			at, _ := m.engagement(p.id, p.choice.Target) // checked with the choice
			target := &x.players[j]
			// An exchange takes the place of the card that makes something happen.
			waits := p.choice.Card != Attack && target.aims(Attack, p)
			drawsOut := p.choice.Card == Feint && target.choice.Card == Block
			notYet := feints && !drawsOut
			if met[at] || waits || notYet {
				continue
			}
			met[at] = true
			meetings = append(meetings, meeting{[2]*player{&x.players[min(i, j)], &x.players[max(i, j)]}, at})
		}
	}
	return meetings
}

func (x *exchange) over(m *Melee) bool {
	var up fight.Standing
	for i := range x.players {
		up.Count(m.Combatants[i].Side, &x.players[i].now.Character, m.Combatants[i].Aside)
	}
	return !up.GoesOn()
}
