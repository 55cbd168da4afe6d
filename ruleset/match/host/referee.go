package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

var errMidRound = fmt.Errorf("%w: finish or undo it first", match.ErrMidRound)

// rule makes a ruling, whose change returns the next scene and may add to the entry.
func (m *Match) rule(what ruleset.Event, change func(sc *scene, e *entry) (*scene, error)) error {
	return m.insist(m.ruling(what, change))
}

func (m *Match) ruling(what ruleset.Event, change func(sc *scene, e *entry) (*scene, error)) proposal {
	return func(sc *scene) (*entry, error) {
		if m.waiting() {
			return nil, errMidRound
		}
		e := m.entry(match.Ruling, match.Referee)
		e.Words = what
		next, err := change(sc, e)
		if err != nil {
			return nil, err
		}
		e.What = cmp.Or(e.What, e.Words.Text)
		return e, m.settle(e, sc, next)
	}
}

// ruleOn makes a ruling whose template names some fighters.
func (m *Match) ruleOn(template string, ids []int, change func(*scene) (*scene, error)) error {
	return m.rule(ruleset.Event{}, func(sc *scene, e *entry) (*scene, error) {
		if err := sc.knows(ids...); err != nil {
			return nil, err
		}
		var names []any
		for _, id := range ids {
			names = append(names, sc.names[id])
		}
		e.Words = ruleset.Phrase(template, names...)
		return change(sc)
	})
}

// settle puts the scene that the referee has made into e, and keeps the sealed choices that it can.
func (m *Match) settle(e *entry, was, next *scene) error {
	seats := m.seatsAfter(e)
	if !slices.EqualFunc(was.roster, next.roster, sameMember) {
		e.Seats = cloneSeats(seats)
		for i := range e.Seats {
			e.Seats[i].Fighters = slices.DeleteFunc(e.Seats[i].Fighters, func(id int) bool { return next.knows(id) != nil })
		}
	}
	if err := checkSeats(m.seatsAfter(e), next.roster); err != nil {
		return err
	}
	m.arrive(e, next, m.resultOf(was, next))
	if len(e.Asks) > 0 || !e.Result.Over() && !next.returning() && !next.awaitsDuelists() {
		if err := next.rehearse(); err != nil {
			return err
		}
	}
	choices, err := m.chosen()
	for _, id := range slices.Sorted(maps.Keys(choices)) {
		why := overtaken(e, was, id, choices[id])
		if m.choices[id].spoiled() { // Undo has gone back into an effect that was waiting for a throw
			why = "it has been seen"
		}
		if why == "" {
			e.Kept = append(e.Kept, id)
			e.Asks = slices.DeleteFunc(e.Asks, func(q asking) bool { return q.Fighter == id })
		} else {
			e.Lost = append(e.Lost, loss{id, why})
		}
	}
	return err
}

func sameMember(a, b ruleset.Member) bool { return a.ID == b.ID }

// overtaken says why a sealed choice cannot outlive the change in e, if it cannot. Everyone sees who is asked
// again, so that must not depend on the choice: it goes if any that the fighter could have made is barred now.
func overtaken(e *entry, was *scene, id int, choice any) string {
	next := e.next
	asked := slices.ContainsFunc(e.Asks, func(q asking) bool { return q.Fighter == id })
	reachable := func(m ruleset.Member) bool { return !fight.Gone(m.Character.Status) && !m.Aside }
	hasGone := func(m ruleset.Member) bool {
		return reachable(m) && (next.knows(m.ID) != nil || !reachable(next.member(m.ID)))
	}
	switch {
	case was.dueling() != next.dueling() || !asked && !next.returning():
		return "they have no choice to make now"
	case next.returning():
		return ""
	case !next.dueling() && slices.ContainsFunc(was.roster, hasGone):
		return "someone is no longer in the fight"
	case next.barsAny(id, append(was.choices(id), choice)):
		return "their offers have changed"
	}
	return ""
}

// barsAny reports whether any of some choices is not allowed to a fighter.
func (sc *scene) barsAny(id int, choices []any) bool {
	offers := sc.choices(id)
	for i, choice := range choices {
		unchanged := i < len(offers) && reflect.DeepEqual(choice, offers[i]) // which is far quicker to tell
		if !unchanged && sc.check(id, choice) != nil {
			return true
		}
	}
	return false
}

// rehearse refuses a scene that the game would refuse, before anyone has chosen.
func (sc *scene) rehearse() error {
	choices := map[int]any{}
	for _, id := range sc.askers() {
		choices[id] = sc.choices(id)[0]
	}
	r := rerun{question: new(asking)} // stops at the first throw
	if _, _, err := sc.play(&r, r.ask, choices); !errors.Is(err, errWaiting) {
		return err
	}
	return nil
}

// resultOf returns how the fight stands in a scene that the referee has changed.
func (m *Match) resultOf(was, next *scene) ruleset.Result {
	declared := m.result.Over() && m.result != was.result()
	if declared {
		return m.result
	}
	return next.result()
}

// Leave removes a fighter, as the referee's change: see [Match.Join]. Any duel that they are in ends. An
// unknown id is a ruleset.ErrFighter.
func (m *Match) Leave(fighter int) error {
	return m.ruleOn("{name} leaves the fight", []int{fighter}, func(sc *scene) (_ *scene, err error) {
		if m.game.leave == nil {
			return nil, m.game.unsupported("way to remove a fighter")
		}
		if sc.duel != nil && sc.duel.seatOf(fighter) >= 0 {
			sc, err = sc.breakOff(dice.NewScript()) // both are Up, so nobody saves for morale
		}
		if err != nil {
			return nil, err
		}
		state, err := m.game.leave(sc.numberTwins(fighter), fighter)
		if err == nil {
			state, err = m.game.ready(state)
		}
		if err != nil {
			return nil, err
		}
		return sc.with(state)
	})
}

// numberTwins returns the state with their numbers written into the names of those who share one with
// a fighter, so that they keep them when that fighter goes.
func (sc *scene) numberTwins(fighter int) any {
	state := sc.state
	shared := sc.member(fighter).Character.Name
	for _, m := range sc.roster {
		if shared == "" || m.Character.Name != shared {
			continue
		}
		numbered, err := sc.game.correct(state, m.ID, sc.named(m.ID).Character)
		if err == nil { // or the name has no room
			state = numbered
		}
	}
	return state
}

// Affect applies an effect by the rules, with its save and any Scar: a trap, a spell, or the giving or
// ending of a condition. It is the referee's change in any game: see [Match.Join]. A seat with real
// dice is asked for its throws, and the effect waits for them. A faulty effect is a ruleset.ErrEffect.
func (m *Match) Affect(effect ruleset.Effect, targets ...int) error {
	return m.insist(func(sc *scene) (*entry, error) {
		if err := cmp.Or(fight.Aims(effect, targets), sc.knows(targets...)); err != nil {
			return nil, err
		}
		if m.waiting() {
			return nil, errMidRound
		}
		// With real dice, a fault would otherwise show only after a throw had been asked for.
		if _, _, err := sc.affect(dice.NewSeeded(0), effect, targets); err != nil {
			return nil, err
		}
		e := m.entry(match.Ruling, match.Referee)
		e.What = effect.Name
		e.Effect = effect
		e.Targets = slices.Clone(targets)
		return e, m.play(e, m.dice(), nil)
	})
}

// Edit changes any part of the state. The object's keys replace those of the referee's
// View.State, and what says what was done. It is the referee's change: see [Match.Join]. If
// another server has written meanwhile, it is a match.ErrConflict. With the state's own type at
// hand, use [Change].
func (m *Match) Edit(what string, keys json.RawMessage) error {
	var patch object
	if err := strict.Decode(keys, &patch); err != nil {
		return err
	}
	return m.edit(what, func(state any) (any, error) { return m.game.patched(state, patch) })
}

func (m *Match) edit(what string, change func(state any) (any, error)) error {
	if !utf8.ValidString(what) {
		return fmt.Errorf("%w: what was done is not UTF-8", ruleset.ErrChoice)
	}
	return m.change(m.ruling(ruleset.Event{}, func(sc *scene, e *entry) (*scene, error) {
		e.What = what
		state, err := change(sc.state)
		if err != nil {
			return nil, err
		}
		return sc.with(state)
	}))
}

// Correct lets the referee change any field of a character. The Status follows the scores, which
// can end the fight or revive it, and one that they contradict is a ruleset.ErrCharacter. It is the
// referee's change in any game: see [Match.Join]. The edit must not call the match.
func (m *Match) Correct(fighter int, edit func(*ruleset.Character)) error {
	return m.change(func(sc *scene) (*entry, error) {
		if m.waiting() {
			return nil, errMidRound
		}
		c, err := sc.corrected(fighter, edit)
		if err != nil {
			return nil, err
		}
		state, err := m.game.correct(sc.state, fighter, c)
		if err != nil {
			return nil, err
		}
		next, err := sc.with(state)
		if err != nil {
			return nil, err
		}
		e := m.entry(match.Correction, match.Referee)
		e.Fighter = &fighter
		return e, m.settle(e, sc, next)
	})
}

func (sc *scene) corrected(fighter int, edit func(*ruleset.Character)) (ruleset.Character, error) {
	c := sc.member(fighter).Character
	if edit == nil {
		return c, fmt.Errorf("%w: a nil edit", ruleset.ErrChoice)
	}
	if err := sc.knows(fighter); err != nil {
		return c, err
	}
	was := c.Status
	edit(&c)
	if c.Status == was { // otherwise Validate says so if the scores contradict it
		c = c.Settle()
	}
	return c, c.Validate()
}

// End is the referee's call to stop the fight short of a defeat, with the wounds so far. A side yields,
// forfeits, breaks away or disengages; the other endings take dice.Neither, and any other pairing is
// a ruleset.ErrChoice. If the fight has ended it is a ruleset.ErrOver.
func (m *Match) End(how ruleset.Ending, by dice.Side) error {
	return m.change(func(sc *scene) (*entry, error) {
		result, err := ruleset.End(how, by)
		if err := cmp.Or(fight.Going(m.result), err); err != nil {
			return nil, err
		}
		return m.end(sc, result)
	})
}

func (m *Match) end(sc *scene, result ruleset.Result) (*entry, error) {
	now, err := m.pause()
	if err != nil {
		return nil, err
	}
	_, invalid := m.game.patched(now.state, nil)
	if invalid == nil { // a game's state need not be valid in mid-round
		sc = now.scene
	}
	back, err := sc.breakOff(dice.NewSeeded(0)) // any morale save comes too late to matter
	if err != nil {
		back = newScene(m.game, sc.state, nil)
	}
	e := m.entry(match.Ending, match.Referee)
	m.arrive(e, back, result)
	return e, nil
}

// SetRealDice is the referee's call to have a seat throw its own dice and type the faces, or stop. A
// throw that it then owes is made for it. An unknown seat is a match.ErrSeat.
func (m *Match) SetRealDice(seat int, on bool) error {
	return m.change(func(*scene) (*entry, error) {
		if seat < 0 || seat >= len(m.seats) {
			return nil, noSeat(seat)
		}
		e := m.entry(match.DiceSwitch, match.Referee)
		e.Seats = cloneSeats(m.seats)
		e.Seats[seat].RealDice = on
		owesThrow := len(m.open) > 0 && m.open[0].Kind == match.RealThrow
		if owesThrow && !e.Seats[m.open[0].Seat].RealDice {
			return e, m.play(e, m.dice(), nil)
		}
		return e, nil
	})
}

// Hide is the referee's call to hide a fighter's numbers and nature from the other seats, through the
// whole history, or to show them again. It is not a step for Undo. An unknown id is a ruleset.ErrFighter.
func (m *Match) Hide(fighter int, hidden bool) error {
	return m.change(func(sc *scene) (*entry, error) {
		e := m.entry(match.Hiding, match.Referee)
		e.Hidden = slices.DeleteFunc(append([]int{}, m.hidden...), func(id int) bool { return id == fighter })
		if hidden {
			e.Hidden = append(e.Hidden, fighter)
		}
		slices.Sort(e.Hidden)
		return e, sc.knows(fighter)
	})
}
