package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/story"
)

// A duel is two fighters who have stepped aside, as the log has them. In their own game they have the
// ids 0 and 1.
type duel struct {
	ID     int             `json:"id"`  // the entry that began it
	IDs    [2]int          `json:"ids"` // in the fight, by seat
	Game   string          `json:"game,omitzero"`
	Rules  json.RawMessage `json:"rules,omitzero"`
	State  json.RawMessage `json:"state,omitzero"`
	Rounds int             `json:"rounds,omitzero"`
	Next   bool            `json:"next,omitzero"`  // its round comes before the fight's
	Acted  [2]bool         `json:"acted,omitzero"` // the sides that have had a turn since its last

	Back *ruleset.Duelists `json:"back,omitzero"` // it is over, and they are about to return

	game  *engine
	state any
}

// A Duel is one in the midst of a fight, as any viewer may know it.
type Duel struct {
	ID       int    `json:"id"`
	Game     string `json:"game"`
	Title    string `json:"title"`
	Fighters [2]int `json:"fighters"`
	Rounds   int    `json:"rounds"`
	Next     bool   `json:"next"` // the open questions are of its round, and not of the fight's
}

func (d *duel) encode() (_ json.RawMessage, err error) {
	saved := *d
	if d.game != nil {
		saved.State, err = json.Marshal(d.state)
	}
	data, _ := json.Marshal(saved) // it is all JSON or plain data
	return data, err
}

func (m *Match) readDuel(data []byte, roster []ruleset.Member) (*duel, error) {
	var d duel
	if err := strict.Decode(data, &d); err != nil {
		return nil, err
	}
	if !memberOf(roster, d.IDs[0]).Aside || !memberOf(roster, d.IDs[1]).Aside || m.game.rejoin == nil {
		return nil, errors.New("its duelists have not stepped aside")
	}
	if d.Back != nil && d.Game == "" {
		return &d, nil
	}
	g, err := m.games.engine(d.Game, nil, d.Rules)
	if err != nil {
		return nil, err
	}
	shared, _ := m.duels.LoadOrStore(d.Game+string(d.Rules), g) // so that its computer solves it only once
	d.game = shared.(*engine)
	d.state, err = g.readState(d.State, match.Format)
	return &d, err
}

// Duel sets two enemies aside for a duel in any of the games, whose rules are as in a [Setup]. It is
// the referee's change, and a ruleset.ErrOver once the fight has ended: see [Match.Join].
//
// The duel is part of the match. One round of it is played, and then one of the fight. The duelists
// may answer "yield" or "break away", and anyone else who is asked may answer "interfere". When it
// ends the two come back by themselves: one who yielded has Fled, and any morale saves are made.
func (m *Match) Duel(a, b int, game string, rules json.RawMessage) error {
	return m.ruleOn("{name} and {other} step aside for a duel", []int{a, b}, func(sc *scene) (*scene, error) {
		next, err := m.stepAside(sc, a, b)
		if err != nil {
			return nil, err
		}
		var entrants []Entrant
		for seat, id := range [2]int{a, b} {
			f := sc.whole(id)
			if len(sc.names[id]) <= ruleset.MaxName {
				f.Name = sc.names[id]
			}
			entrants = append(entrants, Entrant{Side: dice.SideOf(seat), Sheet: &Sheet{Fighter: f}})
		}
		start, _, err := m.games.muster(Setup{Game: game, Rules: rules, Entrants: entrants})
		if err == nil {
			err = start.checkStart()
		}
		if err != nil {
			return nil, err
		}
		return m.takeIn(next, [2]int{a, b}, start)
	})
}

// stepAside returns the scene with two enemies aside, unless they are already.
func (m *Match) stepAside(sc *scene, a, b int) (*scene, error) {
	switch {
	case sc.game.stepAside == nil:
		return nil, sc.game.unsupported("duels in its midst")
	case m.result.Over():
		return nil, fight.Going(m.result)
	case sc.duel != nil:
		return nil, fmt.Errorf("two have %w already", ruleset.ErrAside)
	case sc.member(a).Aside && sc.member(b).Aside && sc.member(a).Side != sc.member(b).Side:
		return sc, nil
	}
	state, err := sc.game.stepAside(sc.state, a, b)
	if err == nil {
		state, err = sc.game.ready(state)
	}
	if err != nil {
		return nil, err
	}
	return sc.with(state)
}

// takeIn returns a scene in which two who are aside fight on from the scene of a duel.
func (m *Match) takeIn(sc *scene, ids [2]int, start *scene) (*scene, error) {
	g := start.game
	if g.whole == nil {
		return nil, g.unsupported("way to give a duelist back")
	}
	d := duel{ID: len(m.log) + 1, IDs: ids, Game: g.about.logName, Rules: g.rules, Next: true, game: g}
	return sc.afterDuel(d, &callResult{state: start.state}, nil)
}

// EndDuel is the referee's call to end the duel with the ID that a [View] gives it, as [Match.End] ends a
// fight. The side is that of the duelist in the fight. If that duel is not in progress it is a
// match.ErrStale.
func (m *Match) EndDuel(id int, how ruleset.Ending, by dice.Side) error {
	return m.rule(ruleset.Phrase("the duel ends"), func(sc *scene, e *entry) (*scene, error) {
		if sc.duel == nil || sc.duel.ID != id || sc.duel.Back != nil {
			return nil, fmt.Errorf("duel %d is %w", id, match.ErrStale)
		}
		if sc.member(sc.duel.IDs[0]).Side == dice.Second {
			by = by.Other()
		}
		return sc.endDuel(e, how, by)
	})
}

// endDuel returns the scene with the duel over, and tells that in an entry. The side is a seat of the duel.
func (sc *scene) endDuel(e *entry, how ruleset.Ending, by dice.Side) (*scene, error) {
	result, err := ruleset.End(how, by)
	if err != nil {
		return nil, err
	}
	return sc.closeDuel(e, result), nil
}

func (sc *scene) closeDuel(e *entry, result ruleset.Result) *scene {
	d := *sc.duel
	d.Back = sc.duelists(&d, result)
	t := story.Teller{Roster: sc.roster}
	t.Result(result, story.Who{ID: d.IDs[0]}, story.Who{ID: d.IDs[1]})
	e.news = t.Account
	return newScene(sc.game, sc.state, &d)
}

// whole returns a fighter as they stand, in any duel that they are away at.
func (sc *scene) whole(id int) ruleset.Fighter {
	d := sc.duel
	if d == nil || d.game == nil || d.seatOf(id) < 0 {
		return sc.game.whole(sc.state, id)
	}
	return sc.duelists(d, ruleset.Result{}).Fighters[d.seatOf(id)]
}

func (sc *scene) duelists(d *duel, result ruleset.Result) *ruleset.Duelists {
	back := &ruleset.Duelists{Result: result}
	for seat, id := range d.IDs {
		f := d.game.whole(d.state, seat)
		f.ID = id
		f.Name = sc.member(id).Character.Name
		back.Fighters[seat] = f
	}
	return back
}

// The answers that end a duel, in place of a choice.
var duelEndings = map[string]ruleset.Ending{"yield": ruleset.Yielded, "break away": ruleset.BrokeAway, "interfere": ruleset.Interference}

// waysOut returns those of them that are open to whoever is asked for a choice.
func (sc *scene) waysOut() []string {
	switch {
	case sc.duel == nil:
		return nil
	case sc.dueling():
		return []string{"yield", "break away"}
	}
	return []string{"interfere"}
}

// leaveDuel makes the entry for such an answer. One who interferes does nothing else in that round.
func (m *Match) leaveDuel(sc *scene, e *entry, how ruleset.Ending) error {
	e.Kind = match.Ruling
	id := *e.Fighter
	next, err := sc.endDuel(e, how, dice.SideOf(sc.duel.seatOf(id)))
	if err != nil {
		return err
	}
	if err := m.settle(e, sc, next); err != nil || how != ruleset.Interference {
		return err
	}
	e.news[0] = fight.Sentence("interferes", sc.named(id))
	choice, needed := m.game.pass(sc.state, id)
	if needed {
		e.Choice, err = json.Marshal(choice)
		e.Kept = append(e.Kept, id)
	}
	return err
}

func (d *duel) seatOf(id int) int { return slices.Index(d.IDs[:], id) }

// idOf returns the id in the fight of one in the duel.
func (d *duel) idOf(seat int) int { return d.IDs[max(0, min(seat, 1))] }

// dice returns a Roller that labels the duel's throws with ids in the fight.
func (d *duel) dice(r dice.Roller) dice.Roller { return duelDice{r, d} }

type duelDice struct {
	dice.Roller
	duel *duel
}

func (r duelDice) Roll(t dice.Throw) (dice.Faces, error) {
	t.Who = r.duel.idOf(t.Who)
	return r.Roller.Roll(t)
}

// offers returns some of the duel's options, with their targets' ids in the fight.
func (d *duel) offers(options []ruleset.Option) []ruleset.Option {
	options = slices.Clone(options)
	for i, o := range options {
		if o.Target != nil {
			id := d.idOf(*o.Target)
			options[i].Target = &id
		}
	}
	return options
}

func (sc *scene) playDuel(r dice.Roller, ask ruleset.Ask, choices map[int]any) (*scene, callResult, error) {
	d := *sc.duel
	own := map[int]any{}
	for id, choice := range choices {
		own[d.seatOf(id)] = choice
	}
	askInFight := func(q ruleset.Decision) (string, error) {
		q.Who = d.idOf(q.Who)
		return ask(q)
	}
	t, err := d.game.play(d.dice(r), askInFight, d.state, own)
	t.tell()
	if err == nil {
		d.Rounds++
		d.Acted = [2]bool{}
		d.Next = !slices.ContainsFunc(sc.roster, takesTurns)
	}
	next, err := sc.afterDuel(d, &t, err)
	return next, t, err
}

// takesTurns reports whether a round of the fight has anything to do with a member.
func takesTurns(m ruleset.Member) bool {
	c := &m.Character
	return !m.Aside && !fight.Gone(c.Status) && (c.Status == ruleset.Up || !c.Conditions.IsZero())
}

// afterDuel returns the scene after a call of the duel's rules, which may have failed or be waiting. The
// fight's own state follows the duelists' wounds, so that it alone has the roster.
func (sc *scene) afterDuel(d duel, t *callResult, failure error) (*scene, error) {
	d.state = t.state
	for i, e := range t.told {
		t.told[i].IDs = maps.Clone(e.IDs)
		for key, seat := range e.IDs {
			t.told[i].IDs[key] = d.idOf(seat)
		}
	}
	result := d.game.result(d.state)
	back := sc.duelists(&d, result)
	state := sc.state
	for _, f := range back.Fighters {
		var err error
		state, err = sc.game.correct(state, f.ID, f.Character)
		if err != nil {
			return sc, cmp.Or(failure, err)
		}
	}
	if result.Over() && failure == nil {
		d.Back = back
	}
	return newScene(sc.game, state, &d), failure
}

// paced returns the duel after a round of the fight has led to a state.
func (sc *scene) paced(state any) *duel {
	d := *sc.duel
	d.Next = !sc.game.opening(sc.state)
	if sc.game.acting == nil || !d.Next {
		return &d
	}
	d.Acted[sc.game.acting(sc.state).Seat()] = true
	d.Next = d.Acted[sc.game.acting(state).Seat()] || !slices.ContainsFunc(sc.game.roster(state), takesTurns)
	return &d
}

// rejoin brings back two whose duel is over.
func (sc *scene) rejoin(r dice.Roller, back ruleset.Duelists) (*scene, callResult, error) {
	t, err := sc.game.rejoin(r, sc.state, back)
	if err != nil {
		return newScene(sc.game, t.state, sc.duel), t, err
	}
	return newScene(sc.game, t.state, nil), t, nil
}

// breakOff returns the scene as it would be if any duel stopped now.
func (sc *scene) breakOff(r dice.Roller) (*scene, error) {
	if sc.duel == nil {
		return sc, nil
	}
	back := sc.duel.Back
	if back == nil {
		back = sc.duelists(sc.duel, ruleset.Result{Ending: ruleset.Interference})
	}
	next, _, err := sc.rejoin(r, *back)
	return next, err
}

// StepAside sets two enemies who are Up aside for a duel that is settled elsewhere, as the
// referee's change: see [Match.Join]. To play it in the match, call [Match.Duel] instead.
func (m *Match) StepAside(a, b int) error {
	return m.ruleOn("{name} and {other} step aside for a duel", []int{a, b}, func(sc *scene) (*scene, error) {
		return m.stepAside(sc, a, b)
	})
}

// Rejoin brings back two after [Match.StepAside], as their duel left them. It is the referee's change:
// see [Match.Join].
func (m *Match) Rejoin(d ruleset.Duelists) error {
	ids := [2]int{d.Fighters[0].ID, d.Fighters[1].ID}
	return m.ruleOn("{name} and {other} come back", ids[:], func(sc *scene) (*scene, error) {
		if m.game.rejoin == nil || sc.duel != nil {
			return nil, m.game.unsupported("duel that is settled elsewhere")
		}
		_, _, err := sc.rejoin(dice.NewSeeded(0), d) // only to refuse it now, if it will be
		return newScene(m.game, sc.state, &duel{ID: len(m.log) + 1, IDs: ids, Back: &d}), err
	})
}
