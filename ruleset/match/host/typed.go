package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// typed is the one implementation of untyped.
type typed[S, C, O any] struct {
	about Game
	spec  *Spec[S, C, O]
	match *match.Match[S, C, O]
	store match.Store
	rules []Setting

	mu       sync.Mutex
	mind     *Mind[S, C]
	observed int // the last entry that the mind has seen
}

func (spec *Spec[S, C, O]) wrap(about Game, m *match.Match[S, C, O], store match.Store) *Match {
	return &Match{&typed[S, C, O]{about: about, spec: spec, match: m, store: store, rules: about.settings(m.Game())}}
}

func failure[E any](_ E, err error) error { return err }

func (t *typed[S, C, O]) unsupported(what string) error {
	return fmt.Errorf("%w: %s has no %s", errors.ErrUnsupported, t.about.Title, what)
}

func (t *typed[S, C, O]) referee() referee {
	m := t.match
	return referee{
		correct:  func(id int, edit func(*ruleset.Character)) error { return failure(m.Correct(id, edit)) },
		end:      func(how ruleset.Ending, by dice.Side) error { return failure(m.End(how, by)) },
		undo:     func(seen int) error { return failure(m.Undo(seen)) },
		withdraw: func(id int) error { return failure(m.Withdraw(id)) },
		hide:     func(id int, hidden bool) error { return failure(m.Hide(id, hidden)) },
		realDice: func(seat int, on bool) error { return failure(m.SetRealDice(seat, on)) },
		refresh:  m.Refresh,
		verify:   func() error { return match.Verify(t.spec.Game, t.store) },
	}
}

func (t *typed[S, C, O]) answer(seat int, question, text string) error {
	return failure(t.match.Answer(seat, question, text))
}

func (t *typed[S, C, O]) choose(seat int, question string, choice json.RawMessage) error {
	var c C
	if err := json.Unmarshal(choice, &c); err != nil {
		return strict.Wrap(err)
	}
	return failure(t.match.Choose(seat, question, c))
}

func (t *typed[S, C, O]) use(seat int, question string, e ruleset.Effect, targets []int) error {
	if t.spec.Use == nil {
		return t.unsupported("effects")
	}
	if err := fight.Aims(e, targets); err != nil {
		return err
	}
	d, err := t.match.Describe(seat, question)
	if err != nil {
		return err
	}
	v, err := t.now()
	if err != nil {
		return err
	}
	return failure(t.match.Choose(seat, question, t.spec.Use(v.State, d.Who, e, targets)))
}

// now returns the referee's view, with no history.
func (t *typed[S, C, O]) now() (match.View[S, C, O], error) {
	return t.match.View(match.Referee, math.MaxInt)
}

func (t *typed[S, C, O]) rule(what string, edit func(dice.Roller, S) (S, ruleset.Account, error)) error {
	return failure(t.match.Rule(match.Change[S]{What: what, Edit: edit}))
}

// named words a ruling about some fighters.
func (t *typed[S, C, O]) named(format string, ids ...int) string {
	v, _ := t.now() // if this fails, so does the ruling
	names := ruleset.Names(v.Roster)
	list := make([]string, len(ids))
	for i, id := range ids {
		list[i] = names[id]
	}
	return fmt.Sprintf(format, strings.Join(list, " and "))
}

func (t *typed[S, C, O]) join(seat int, entrants []Entrant) (assumed []ruleset.Account, err error) {
	if t.about.Pair {
		return nil, t.unsupported("reinforcements")
	}
	if len(entrants) == 0 || len(entrants) > match.MaxFighters {
		return nil, fmt.Errorf("%d reinforcements are %w of 1 to %d", len(entrants), ruleset.ErrLimit, match.MaxFighters)
	}
	v, err := t.match.View(match.Referee, 0)
	if err != nil {
		return nil, err
	}
	first := 0 // above every id that was ever used, so that the history stays clear
	for _, e := range v.History {
		for _, m := range e.Roster {
			first = max(first, m.ID+1)
		}
	}
	c := match.Change[S]{What: "reinforcements arrive", SeatOf: map[int]int{}, Hidden: hiddenAmong(first, entrants)}
	if seat == len(v.Seats) {
		c.NewSeats = make([]match.Seat, 1)
	}
	for i := range entrants {
		c.SeatOf[first+i] = seat
	}
	c.Edit = func(_ dice.Roller, s S) (S, ruleset.Account, error) {
		s, assumed, err = t.spec.join(t.about, t.match.Game(), s, first, entrants)
		teller := fight.NewTeller(t.match.Game().Roster(s))
		for i := range entrants {
			teller.Add("joins", "{name} joins the fight.", fight.Who{ID: first + i})
		}
		return s, teller.Account, err
	}
	err = failure(t.match.Rule(c))
	return assumed, err
}

func (t *typed[S, C, O]) leave(fighter int) error {
	if t.spec.Leave == nil {
		return t.unsupported("way to remove a fighter")
	}
	return t.rule(t.named("%s leaves the fight", fighter), func(_ dice.Roller, s S) (S, ruleset.Account, error) {
		s, err := t.spec.Leave(s, fighter)
		return s, nil, err
	})
}

func (t *typed[S, C, O]) stepAside(a, b int) error {
	if t.spec.StepAside == nil {
		return t.unsupported("duels in its midst")
	}
	return t.rule(t.named("%s step aside for a duel", a, b), func(_ dice.Roller, s S) (S, ruleset.Account, error) {
		s, err := t.spec.StepAside(s, a, b)
		return s, nil, err
	})
}

func (t *typed[S, C, O]) rejoin(d ruleset.Duelists) error {
	if t.spec.Rejoin == nil {
		return t.unsupported("duels in its midst")
	}
	return t.rule(t.named("%s come back", d.IDs[:]...), func(r dice.Roller, s S) (S, ruleset.Account, error) {
		return t.spec.Rejoin(t.match.Game(), r, s, d)
	})
}

func (t *typed[S, C, O]) affect(e ruleset.Effect, targets []int) error {
	if t.spec.Affect == nil {
		return t.unsupported("effects")
	}
	if err := e.Validate(); err != nil {
		return err
	}
	return t.rule(e.Name, func(r dice.Roller, s S) (S, ruleset.Account, error) {
		return t.spec.Affect(t.match.Game(), r, s, e, targets)
	})
}

func (t *typed[S, C, O]) edit(what string, keys json.RawMessage) error {
	var patch object
	if err := strict.Decode(keys, &patch); err != nil {
		return err
	}
	return t.rule(what, func(_ dice.Roller, s S) (S, ruleset.Account, error) {
		s, err := patched(s, patch)
		return s, nil, err
	})
}
