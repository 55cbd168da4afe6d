package host

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/story"
)

// A scene is a state of the fight, and of any duel in its midst. It never changes.
type scene struct {
	game   *engine
	state  any
	duel   *duel // or nil
	roster []ruleset.Member
	names  map[int]string

	// Worked out when first needed, since a large fight has thousands of choices.
	labels  sync.Map // of choices
	panels  func() map[int][]Term
	chooser func() Chooser[any]
	moves   atomic.Pointer[map[int]any] // the computer's
}

func newScene(g *engine, state any, d *duel) *scene {
	sc := &scene{game: g, state: state, duel: d, roster: g.roster(state)}
	sc.names = ruleset.Names(sc.roster)
	sc.panels = sync.OnceValue(sc.facts)
	sc.chooser = sync.OnceValue(func() Chooser[any] {
		g, state := sc.inPlay()
		return g.thinker().Choose(state)
	})
	return sc
}

// sceneOf decodes the scene of an entry.
func (m *Match) sceneOf(e *entry, seats []match.Seat) (*scene, error) {
	if e.next != nil {
		return e.next, nil
	}
	state, err := m.game.readState(e.State, e.format)
	if err != nil {
		return nil, match.Unreadable(e.N, nil, err)
	}
	sc := newScene(m.game, state, nil)
	if e.Duel != nil {
		sc.duel, err = m.readDuel(e.Duel, sc.roster)
	}
	if err := cmp.Or(err, checkSeats(seats, sc.roster)); err != nil {
		return nil, match.Unreadable(e.N, nil, err)
	}
	if e.Result.Over() {
		sc, _ = sc.afterFight() // formats 1 to 4 kept the conditions
	}
	return sc, nil
}

// afterFight returns the scene without what lasts only for a fight, and tells what has ended for the living.
func (sc *scene) afterFight() (*scene, ruleset.Account) {
	state := sc.state
	t := story.Teller{Roster: sc.roster}
	for _, m := range sc.roster {
		c := m.Character.AfterFight()
		c.Status = m.Character.Status // those who fled are not shown as back
		if c == m.Character {
			continue
		}
		corrected, err := sc.game.correct(state, m.ID, c)
		if err != nil { // the game has no way to change them
			continue
		}
		state = corrected
		kept := slices.Collect(c.Conditions.All())
		for d := range m.Character.Conditions.All() {
			stays := slices.ContainsFunc(kept, func(other ruleset.Condition) bool { return other.Name == d.Name && other.Rule == d.Rule })
			if c.Status != ruleset.Dead && !stays && m.Character.Spent(d.Name) == 0 {
				t.Say("condition_ended", story.Who{ID: m.ID}, d.Name)
			}
		}
	}
	return newScene(sc.game, state, sc.duel), t.Account
}

func (sc *scene) encode() (state, duel json.RawMessage, err error) {
	state, err = json.Marshal(sc.state)
	if err == nil && sc.duel != nil {
		duel, err = sc.duel.encode()
	}
	return state, duel, err
}

func (sc *scene) member(id int) ruleset.Member { return memberOf(sc.roster, id) }

// named returns a member under the name that tells them from any others.
func (sc *scene) named(id int) ruleset.Member {
	m := sc.member(id)
	m.Character.Name = sc.names[id]
	return m
}

func (sc *scene) knows(ids ...int) error {
	for _, id := range ids {
		if sc.names[id] == "" {
			return fight.Unknown(id)
		}
	}
	return nil
}

// result returns how the fight stands. It goes on until any duelists are back.
func (sc *scene) result() ruleset.Result {
	if sc.duel != nil {
		return ruleset.Result{}
	}
	return sc.game.result(sc.state)
}

// dueling reports whether the next round is one of a duel.
func (sc *scene) dueling() bool { return sc.duel != nil && sc.duel.Next && sc.duel.Back == nil }

// returning reports whether a duel is over, and its two are about to come back.
func (sc *scene) returning() bool { return sc.duel != nil && sc.duel.Back != nil }

// awaitsDuelists reports whether two are at a duel that is settled elsewhere.
func (sc *scene) awaitsDuelists() bool {
	return sc.duel == nil && slices.ContainsFunc(sc.roster, func(m ruleset.Member) bool { return m.Aside })
}

// inPlay returns the game whose round is next, and its state.
func (sc *scene) inPlay() (*engine, any) {
	if sc.dueling() {
		return sc.duel.game, sc.duel.state
	}
	return sc.game, sc.state
}

// own returns the id that the game in play has for a fighter.
func (sc *scene) own(id int) int {
	if sc.dueling() {
		return sc.duel.seatOf(id)
	}
	return id
}

func (sc *scene) readChoice(data []byte, format, id int) (any, error) {
	g, state := sc.inPlay()
	return g.readChoice(data, format, state, sc.own(id))
}

func (sc *scene) choices(id int) []any {
	g, state := sc.inPlay()
	return g.choices(state, sc.own(id))
}

func (sc *scene) check(id int, choice any) error {
	g, state := sc.inPlay()
	return g.check(state, sc.own(id), choice)
}

// isOffered reports whether a choice is one of a fighter's offers, or a variation that the game allows.
func (sc *scene) isOffered(id int, choice any) bool {
	g, _ := sc.inPlay()
	var offers []any
	for _, offer := range sc.choices(id) {
		offers = append(offers, g.offered(offer)...)
	}
	for _, part := range g.offered(choice) {
		if !slices.ContainsFunc(offers, func(offer any) bool { return reflect.DeepEqual(offer, part) }) {
			return false
		}
	}
	return true
}

// askers lists those who have a choice to make in the next round.
func (sc *scene) askers() (ids []int) {
	if sc.returning() {
		return nil
	}
	for i := range sc.roster {
		m := &sc.roster[i]
		able := m.Character.Status == ruleset.Up && !m.Character.Idle()
		if able && sc.own(m.ID) >= 0 && !sc.standsBy(m) && len(sc.choices(m.ID)) > 0 {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// standsBy reports whether someone has nothing to do while a duel lasts: no foe to attack, and no action.
func (sc *scene) standsBy(m *ruleset.Member) bool {
	isTarget := func(other ruleset.Member) bool {
		return other.Side != m.Side && !other.Aside && fight.Attackable(&other.Character) == nil
	}
	return sc.duel != nil && !sc.dueling() && m.Character.Actions() == nil && !slices.ContainsFunc(sc.roster, isTarget)
}

// play plays the next round, of the fight or of its duel.
func (sc *scene) play(r dice.Roller, ask ruleset.Ask, choices map[int]any) (*scene, callResult, error) {
	if sc.dueling() {
		return sc.playDuel(r, ask, choices)
	}
	choices = maps.Clone(choices)
	for i := range sc.roster {
		m := &sc.roster[i]
		if choices[m.ID] != nil || !sc.standsBy(m) {
			continue
		}
		choice, needed := sc.game.pass(sc.state, m.ID)
		if needed {
			choices[m.ID] = choice
		}
	}
	t, err := sc.game.play(r, ask, sc.state, choices)
	t.tell()
	if err != nil || sc.duel == nil {
		return newScene(sc.game, t.state, sc.duel), t, err
	}
	t.told = slices.DeleteFunc(t.told, func(e ruleset.Event) bool { return e.Kind == "nothing" })
	return newScene(sc.game, t.state, sc.paced(t.state)), t, nil
}

// tell takes the story of a whole round from its outcome.
func (t *callResult) tell() {
	teller, ok := t.outcome.(match.Teller)
	if ok {
		t.told = slices.Clone(teller.Account())
	}
}

// affect applies the referee's effect, to duelists by the rules of their duel.
func (sc *scene) affect(r dice.Roller, e ruleset.Effect, targets []int) (*scene, callResult, error) {
	var seats, others []int
	for _, id := range targets {
		if sc.duel != nil && sc.duel.seatOf(id) >= 0 {
			seats = append(seats, sc.duel.seatOf(id))
		} else {
			others = append(others, id)
		}
	}
	next, t := sc, callResult{}
	var err error
	if seats != nil {
		t, err = sc.duel.game.affect(sc.duel.dice(r), sc.duel.state, e, seats)
		next, err = sc.afterDuel(*sc.duel, &t, err)
	}
	if err != nil || others == nil {
		return next, t, err
	}
	more, err := sc.game.affect(r, next.state, e, others)
	t.told = append(t.told, more.told...)
	return newScene(sc.game, more.state, next.duel), t, err
}

// with returns the scene with another state of the fight, which any duelists take into their duel.
func (sc *scene) with(state any) (*scene, error) {
	if sc.duel == nil {
		return newScene(sc.game, state, nil), nil
	}
	d := *sc.duel
	roster := sc.game.roster(state)
	for seat, id := range d.IDs {
		c := memberOf(roster, id).Character
		c.Name = memberOf(d.game.roster(d.state), seat).Character.Name
		var err error
		d.state, err = d.game.correct(d.state, seat, c)
		if err != nil {
			return nil, err
		}
	}
	return newScene(sc.game, state, nil).afterDuel(d, &callResult{state: d.state}, nil)
}
