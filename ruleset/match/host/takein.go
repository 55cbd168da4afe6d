package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A storedDuel is one that format 3 saved beside its fight.
type storedDuel struct {
	position
	ids     [2]int // in the fight, by seat
	scene   *scene
	choices map[int]any
}

// TakeIn makes a duel that format 3 saved beside its fight a part of that fight, with any sealed card
// and the dice of a round that is waiting. If it has ended, the two come back. The other log is then no longer
// needed. If the two are not aside, or are dueling here already, it is a match.ErrStale.
func (m *Match) TakeIn(other *Match) error {
	d, err := look(other, func(*pause) (storedDuel, error) { return other.asDuel() })
	if err != nil {
		return err
	}
	err = m.rule(ruleset.Phrase("the duel goes on"), func(sc *scene, e *entry) (*scene, error) {
		if sc.duel != nil || !sc.member(d.ids[0]).Aside || !sc.member(d.ids[1]).Aside {
			return nil, fmt.Errorf("that duel is %w", match.ErrStale)
		}
		next, err := m.takeIn(sc, d.ids, d.scene)
		if err != nil {
			return nil, err
		}
		next.duel.Rounds = d.rounds
		if d.result.Over() {
			return next.closeDuel(e, d.result), nil
		}
		e.Seats = cloneSeats(m.seats)
		for seat, id := range d.ids { // a round that waits has all its dice asked for, so that they can be given again
			e.Seats[seatOf(m.seats, id)].RealDice = d.waiting() || d.hasRealDice(seat)
		}
		return next, nil
	})
	if err != nil || d.result.Over() {
		return err
	}
	return m.answerAgain(&d)
}

func (d *storedDuel) hasRealDice(seat int) bool { return d.seats[seatOf(d.seats, seat)].RealDice }

// answerAgain gives the answers that a stored duel had had in its last round.
func (m *Match) answerAgain(d *storedDuel) error {
	for _, seat := range slices.Sorted(maps.Keys(d.choices)) {
		q := m.askedOf(d.ids[seat])
		err := m.reply(q.Seat, q.ID, func(sc *scene, e *entry, _ asking) error { return m.seal(sc, e, d.choices[seat]) })
		if err != nil {
			return err
		}
	}
	for _, t := range d.throws {
		q := m.askedOf(d.ids[t.Throw.Who%2])
		if q.Throw.Dice != t.Throw.Dice { // the rules have changed since
			break
		}
		if err := m.Answer(q.Seat, q.ID, t.Faces.String()); err != nil {
			return err
		}
	}
	for seat, id := range d.ids {
		if !d.waiting() || d.hasRealDice(seat) {
			continue
		}
		own, err := look(m, func(*pause) (int, error) { return seatOf(m.seats, id), nil })
		if err := cmp.Or(err, m.SetRealDice(own, false)); err != nil {
			return err
		}
	}
	return nil
}

// askedOf returns the question that is open for a fighter, or the zero value.
func (m *Match) askedOf(id int) (q asking) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	for _, open := range m.open {
		if open.Fighter == id {
			q = open
		}
	}
	return q
}

func (m *Match) asDuel() (d storedDuel, err error) {
	d.position = m.position
	for seat := range d.ids {
		n, err := m.noteOf(seat)
		if err != nil || n.Outer == nil {
			return d, fmt.Errorf("%w: this match is not a duel in the midst of a fight", match.ErrGame)
		}
		d.ids[seat] = *n.Outer
	}
	d.choices, err = m.chosen()
	if err != nil {
		return d, err
	}
	d.scene, err = m.completed()
	return d, err
}

// completed returns the match's scene with its fighters whole, since format 3 kept a part of each beside the state.
func (m *Match) completed() (*scene, error) {
	sc, err := m.at.scene()
	if err != nil {
		return nil, err
	}
	g, fresh := m.game, m.game.empty
	for _, member := range sc.roster {
		sheet, err := m.sheet(sc, member.ID)
		if err != nil {
			return nil, err
		}
		sheet.ID = member.ID
		fresh, _, err = g.join(fresh, sheet.Fighter, dice.SideOf(member.ID), false)
		if err != nil {
			return nil, err
		}
	}
	var whole, stored any
	if err := cmp.Or(recode(fresh, &whole), recode(sc.state, &stored)); err != nil {
		return nil, err
	}
	data, _ := json.Marshal(overlay(whole, stored)) // it is all JSON already
	state, err := g.readState(data, match.Format)
	if err != nil {
		return nil, err
	}
	for _, member := range g.roster(fresh) {
		state, err = g.correct(state, member.ID, member.Character) // with all their Scars
		if err != nil {
			return nil, err
		}
	}
	return newScene(g, state, nil), nil
}

func recode(from any, to *any) error {
	data, err := json.Marshal(from)
	return cmp.Or(err, json.Unmarshal(data, to))
}

// overlay returns a JSON value, with the keys that only another has added to each of its objects.
func overlay(under, over any) any {
	switch over := over.(type) {
	case map[string]any:
		keys, _ := under.(map[string]any)
		for key, value := range keys {
			over[key] = overlay(value, over[key])
		}
	case []any:
		items, _ := under.([]any)
		for i := range min(len(items), len(over)) {
			over[i] = overlay(items[i], over[i])
		}
	case nil:
		return under
	}
	return over
}
