package host

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A View is a match as one viewer may know it, ready for JSON.
type View struct {
	Game      string    `json:"game"`
	Title     string    `json:"title"`
	RoundName string    `json:"round_name"` // "Round", or "Turn"
	Rules     []Setting `json:"rules"`      // the optional ones that are on
	Effects   bool      `json:"effects"`    // whether a player can answer with one

	Seat   int            `json:"seat"`
	Latest int            `json:"latest"`
	Seats  []match.Seat   `json:"seats"`
	Rounds int            `json:"rounds"`
	Result ruleset.Result `json:"result"`

	Fighters  []Fighter       `json:"fighters"`
	State     json.RawMessage `json:"state,omitzero"` // absent while anyone is hidden from the viewer
	Questions []Question      `json:"questions"`      // all that are open: who is awaited
	SoFar     ruleset.Account `json:"so_far,omitzero"`
	History   []Entry         `json:"history"`

	// For the referee only.
	Note string       `json:"note,omitzero"`
	Undo string       `json:"undo,omitzero"` // what Undo would take back
	Seed *dice.Seeded `json:"seed,omitzero"` // if the History has the start
}

// A Fighter is one as a viewer may know them.
type Fighter struct {
	ID     int            `json:"id"`
	Side   dice.Side      `json:"side"`
	Name   string         `json:"name"` // told apart from any other of that name
	Status ruleset.Status `json:"status"`
	Hidden bool           `json:"hidden,omitzero"` // from anyone

	// For one who is hidden from this viewer there is only Hurt, as in match.Foe.
	Hurt      string             `json:"hurt,omitzero"`
	Character *ruleset.Character `json:"character,omitzero"`
	Facts     []Term             `json:"facts,omitzero"` // such as the weapon, and the Armor in force

	Chosen string `json:"chosen,omitzero"` // this round's choice, if the viewer may see it
}

// A Question is one that is open. For a seat that can answer it, it has all that a screen
// needs.
type Question struct {
	ID      string     `json:"id"`
	Kind    match.Kind `json:"kind"`
	Seat    int        `json:"seat"`
	Fighter int        `json:"fighter"`
	Prompt  string     `json:"prompt"`

	Offers  []ruleset.Option `json:"offers,omitzero"`
	Threats []ruleset.Threat `json:"threats,omitzero"`
	Throw   dice.Throw       `json:"throw,omitzero"`
}

// Actions returns the offers grouped by their Action, to ask for that first and for the
// target afterwards.
func (q Question) Actions() [][]ruleset.Option {
	var groups [][]ruleset.Option
	at := map[string]int{}
	for _, o := range q.Offers {
		i, seen := at[o.Action]
		if !seen {
			i = len(groups)
			at[o.Action] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], o)
	}
	return groups
}

// An Entry is one call that changed the match, as in match.Entry.
type Entry struct {
	N         int        `json:"n"`
	Kind      match.Kind `json:"kind"`
	By        int        `json:"by"`
	Fighter   *int       `json:"fighter,omitzero"`
	Rounds    int        `json:"rounds"`
	Completes bool       `json:"completes,omitzero"` // a round
	Undoes    int        `json:"undoes,omitzero"`
	Undone    bool       `json:"undone,omitzero"`

	Story    ruleset.Account `json:"story"`
	Revealed map[int]string  `json:"revealed,omitzero"`
	Throws   []match.Throw   `json:"throws,omitzero"`
	Result   ruleset.Result  `json:"result,omitzero"`
	Fighters []Fighter       `json:"fighters,omitzero"` // with no Facts, if the state has changed
	State    json.RawMessage `json:"state,omitzero"`
	Outcome  json.RawMessage `json:"outcome,omitzero"`
}

func (t *typed[S, C, O]) view(seat, since int) (View, error) {
	for {
		v, err := t.tryView(seat, since)
		if !errors.Is(err, match.ErrAnswered) && !errors.Is(err, match.ErrStale) {
			return v, err
		}
	}
}

// tryView puts a view together from several calls. If the match moves on between them,
// the error is a match.ErrAnswered or a match.ErrStale.
func (t *typed[S, C, O]) tryView(seat, since int) (View, error) {
	own, err := t.match.View(seat, since)
	if err != nil {
		return View{}, err
	}
	v := View{
		Game: t.about.Name, Title: t.about.Title, RoundName: "Round", Rules: slices.Clone(t.rules), Effects: t.spec.Use != nil,
		Seat: seat, Latest: own.Latest, Seats: own.Seats, Rounds: own.Rounds, Result: own.Result,
		Fighters: fightersOf(own.Roster, own.Foes), SoFar: own.SoFar, Note: own.Note, Undo: own.Undo,
		Questions: []Question{}, History: []Entry{},
	}
	named, ok := t.match.Game().(interface{ RoundName() string })
	if ok {
		v.RoundName = named.RoundName()
	}
	if err := cmp.Or(t.showFighters(&v, &own), t.showQuestions(&v, &own)); err != nil {
		return View{}, err
	}
	for i := range own.History {
		e := &own.History[i]
		v.Seed = cmp.Or(v.Seed, e.Seed)
		v.History = append(v.History, entryOf(e))
	}
	return v, nil
}

func (t *typed[S, C, O]) showFighters(v *View, own *match.View[S, C, O]) error {
	state := own.State
	veiled := slices.ContainsFunc(own.Hidden, func(id int) bool {
		return v.Seat != match.Referee && (v.Seat < 0 || !slices.Contains(own.Seats[v.Seat].Fighters, id))
	})
	if veiled {
		whole, err := t.now()
		if err != nil {
			return err
		}
		if whole.Latest != own.Latest {
			return match.ErrStale
		}
		state = whole.State
	} else {
		v.State = raw(&state)
	}
	for i := range v.Fighters {
		f := &v.Fighters[i]
		f.Hidden = slices.Contains(own.Hidden, f.ID)
		if f.Character != nil && t.spec.Facts != nil {
			f.Facts = t.spec.Facts(t.match.Game(), state, f.ID)
		}
		choice, chosen := own.Chosen[f.ID]
		if chosen {
			f.Chosen = t.label(state, f.ID, choice)
		}
	}
	return nil
}

// label returns a choice as its option is labelled, or else as it prints.
func (t *typed[S, C, O]) label(s S, fighter int, choice C) string {
	text := fmt.Sprint(choice)
	described, ok := t.match.Game().(interface {
		Options(s S, fighter int) []ruleset.Option
	})
	if !ok {
		return ruleset.Printable(text)
	}
	for _, o := range described.Options(s, fighter) {
		if o.Text == text {
			return o.Label
		}
	}
	return ruleset.Printable(text)
}

func (t *typed[S, C, O]) showQuestions(v *View, own *match.View[S, C, O]) error {
	for _, q := range own.Questions {
		shown := Question{ID: q.ID, Kind: q.Kind, Seat: q.Seat, Fighter: q.Fighter, Prompt: q.Prompt, Throw: q.Throw}
		if v.Seat == match.Referee || v.Seat == q.Seat {
			d, err := t.match.Describe(v.Seat, q.ID)
			if err != nil {
				return err
			}
			shown.Offers = d.Offers
			shown.Threats = d.Threats
		}
		v.Questions = append(v.Questions, shown)
	}
	return nil
}

func fightersOf(roster []ruleset.Member, foes []match.Foe) []Fighter {
	all := slices.Clone(roster)
	for _, foe := range foes {
		all = append(all, ruleset.Member{ID: foe.ID, Character: ruleset.Character{Name: foe.Name}})
	}
	names := ruleset.Names(all)
	var fighters []Fighter
	for _, m := range roster {
		fighters = append(fighters, Fighter{ID: m.ID, Side: m.Side, Name: names[m.ID], Status: m.Character.Status, Character: &m.Character})
	}
	for _, foe := range foes {
		fighters = append(fighters, Fighter{ID: foe.ID, Side: foe.Side, Name: names[foe.ID], Status: foe.Status, Hidden: true, Hurt: foe.Hurt})
	}
	slices.SortStableFunc(fighters, func(a, b Fighter) int { return cmp.Compare(a.ID, b.ID) })
	return fighters
}

func entryOf[S, C, O any](e *match.Entry[S, C, O]) Entry {
	shown := Entry{
		N: e.N, Kind: e.Kind, By: e.By, Fighter: e.Fighter, Rounds: e.Rounds, Completes: e.Completes, Undoes: e.Undoes, Undone: e.Undone,
		Story: append(ruleset.Account{}, e.Story...), Throws: e.Throws, Result: e.Result,
		Fighters: fightersOf(e.Roster, e.Foes), State: raw(e.State), Outcome: raw(e.Outcome),
	}
	if e.Revealed != nil {
		shown.Revealed = map[int]string{}
	}
	for fighter, choice := range e.Revealed {
		shown.Revealed[fighter] = ruleset.Printable(fmt.Sprint(choice))
	}
	return shown
}

// raw writes a value that the match has read from JSON, and so can be written.
func raw[T any](v *T) json.RawMessage {
	if v == nil {
		return nil
	}
	data, _ := json.Marshal(v)
	return data
}
