package host

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A View is a match as one viewer may know it, ready for JSON.
type View struct {
	Game      string    `json:"game"`
	Title     string    `json:"title"`      // with the edition, in a game that has several
	RoundName string    `json:"round_name"` // "Round", or "Turn"
	Rules     []Setting `json:"rules"`      // the optional ones that are in force, and those switched off
	Effects   bool      `json:"effects"`    // whether a player can answer with one

	Seat   int          `json:"seat"`
	Latest int          `json:"latest"`
	Seats  []match.Seat `json:"seats"`

	Sides  [2]string      `json:"sides,omitzero"` // what the host calls them
	Rounds int            `json:"rounds"`
	Result ruleset.Result `json:"result"`
	Duel   *Duel          `json:"duel,omitzero"` // in the midst of the fight

	Fighters  []Fighter       `json:"fighters"`
	State     json.RawMessage `json:"state,omitzero"` // absent while anyone is hidden from the viewer
	Questions []Question      `json:"questions"`      // all that are open: who is awaited
	SoFar     ruleset.Account `json:"so_far,omitzero"`
	History   []Entry         `json:"history"`

	// For the referee only.
	Note string       `json:"note,omitzero"`
	Undo string       `json:"undo,omitzero"` // all that Undo would take back
	Seed *dice.Seeded `json:"seed,omitzero"` // if the History has the start
}

// A Fighter is one as a viewer may know them.
type Fighter struct {
	ID     int            `json:"id"`
	Side   dice.Side      `json:"side"`
	Name   string         `json:"name"` // told apart from any other of that name
	Status ruleset.Status `json:"status"`
	Hidden bool           `json:"hidden,omitzero"` // from anyone

	Aside bool   `json:"aside,omitzero"` // away at a duel
	Key   string `json:"key,omitzero"`   // the host's own id for them, unless they are hidden from this viewer

	// For one who is hidden from this viewer there are only Hurt, and the Facts on their conditions, but for
	// their nature. Hurt is "unhurt", "scratched" (some HP lost), "flagging" (all HP lost), "wounded" (STR
	// lost) or "badly wounded" (STR and all HP lost). It is empty unless they are Up.
	Hurt      string             `json:"hurt,omitzero"`
	Character *ruleset.Character `json:"character,omitzero"`
	Facts     []Term             `json:"facts,omitzero"` // the weapon, the Armor in force, each condition and special

	Unable string `json:"unable,omitzero"` // a sentence or two on why they cannot act
	Chosen string `json:"chosen,omitzero"` // the label of this round's choice, if the viewer may see it
	Answer string `json:"answer,omitzero"` // the Text of its offer
}

// A Question is one that is open. For a seat that can answer it, it has all that a screen
// needs.
type Question struct {
	ID      string     `json:"id"`
	Kind    match.Kind `json:"kind"`
	Seat    int        `json:"seat"`
	Fighter int        `json:"fighter"`
	Prompt  string     `json:"prompt"`

	Words ruleset.Event `json:"words,omitzero"` // the Prompt, for ruleset.Language.Tell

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

// An Entry is one call that changed the match, and all that followed from it.
type Entry struct {
	N         int        `json:"n"`
	Kind      match.Kind `json:"kind"`
	By        int        `json:"by"`
	Fighter   *int       `json:"fighter,omitzero"`
	Rounds    int        `json:"rounds"`
	Completes bool       `json:"completes,omitzero"` // a round
	InDuel    bool       `json:"in_duel,omitzero"`   // it was made while a round of a duel was next
	Undoes    int        `json:"undoes,omitzero"`
	Undone    bool       `json:"undone,omitzero"`
	Step      bool       `json:"step,omitzero"` // Undo takes it back by itself, and not with the entry before it

	Story    ruleset.Account `json:"story"`
	Revealed map[int]string  `json:"revealed,omitzero"` // by fighter: the label of each choice
	Throws   []dice.Record   `json:"throws,omitzero"`
	Result   ruleset.Result  `json:"result,omitzero"`
	Fighters []Fighter       `json:"fighters,omitzero"` // with no Facts, if the state has changed
	State    json.RawMessage `json:"state,omitzero"`
	Outcome  json.RawMessage `json:"outcome,omitzero"`
}

// View returns the match as a seat, match.Referee or match.Spectator may see it, with
// the entries after number since: pass 0 for all, or the last Latest for the news. It shares no memory
// with the match. A seat that does not exist is a match.ErrSeat. It does not look at the store: see
// [Match.Refresh].
func (m *Match) View(seat, since int) (View, error) {
	return look(m, func(now *pause) (View, error) { return m.view(now, seat, since, false) })
}

// Brief is a View that grows only in line with the fight, where a whole one has every target for
// every fighter. Only the viewer's first question has its Offers: get another's with
// [Match.Describe]. It has no State, and its entries have no State, Outcome or Fighters.
func (m *Match) Brief(seat, since int) (View, error) {
	return look(m, func(now *pause) (View, error) { return m.view(now, seat, since, true) })
}

func (m *Match) view(now *pause, seat, since int, brief bool) (v View, err error) {
	if err := m.checkViewer(seat); err != nil {
		return v, err
	}
	start := m.log[0]
	inPlay, _ := now.inPlay()
	v = View{
		Game: m.game.about.Name, Title: m.game.title, RoundName: m.game.roundName, Rules: slices.Clone(m.settings()), Effects: inPlay.use != nil,
		Seat: seat, Latest: len(m.log), Seats: cloneSeats(m.seats), Rounds: m.rounds, Result: m.result,
		Sides: [2]string{ruleset.Printable(start.Sides[0]), ruleset.Printable(start.Sides[1])},
	}
	if d := now.duel; d != nil && d.game != nil {
		v.Duel = &Duel{ID: d.ID, Game: d.game.about.Name, Title: d.game.title, Fighters: d.IDs, Rounds: d.Rounds, Next: now.dueling()}
	}
	if seat == match.Referee {
		m.showSecrets(&v, since)
	}
	if !brief && len(m.hiddenFrom(seat, len(m.log))) == 0 {
		v.State, _ = json.Marshal(now.state) // in mid-round it need not be valid
	}
	v.Questions = m.questions(now, seat, brief)
	v.Fighters, err = m.panels(now, seat)
	if err := cmp.Or(err, m.showHistory(&v, since, brief)); err != nil {
		return View{}, err
	}
	return v, nil
}

func (m *Match) showSecrets(v *View, since int) {
	start := m.log[0]
	v.Note = start.Note
	last, found := m.lastStep()
	if found {
		v.Undo = m.describeUndo(last).Text
	}
	if since < 1 && start.Seed != nil {
		seed := *start.Seed
		v.Seed = &seed
	}
}

func (m *Match) showHistory(v *View, since int, brief bool) error {
	for _, e := range m.parts {
		told, err := m.storyFor(e, v.Seat)
		if err != nil {
			return err
		}
		v.SoFar = append(v.SoFar, told...)
	}
	v.History = []Entry{}
	for _, e := range m.log[min(max(since, 0), len(m.log)):] {
		shown, err := m.show(e, v.Seat, brief)
		if err != nil {
			return err
		}
		v.History = append(v.History, shown)
	}
	return nil
}

// storyFor returns a copy of an entry's story, without what a seat may not know.
func (m *Match) storyFor(e *entry, seat int) (ruleset.Account, error) {
	told, err := e.story()
	told = cloneAccount(told)
	for i, event := range told {
		id := event.IDs["name"]
		if event.Kind == "withdrawn_why" && !m.runs(seat, id) {
			told[i] = fight.Sentence("withdrawn", ruleset.Member{ID: id, Character: ruleset.Character{Name: event.Values["name"]}})
		}
	}
	return append(ruleset.Account{}, m.hiddenFrom(seat, e.N).account(told, e)...), err
}

func cloneAccount(a ruleset.Account) ruleset.Account {
	a = slices.Clone(a)
	for i := range a {
		e := &a[i]
		e.Values = maps.Clone(e.Values)
		e.Numbers = maps.Clone(e.Numbers)
		e.IDs = maps.Clone(e.IDs)
		e.Throws = slices.Clone(e.Throws)
		e.Parts = maps.Clone(e.Parts)
		for key, part := range e.Parts {
			e.Parts[key] = cloneAccount(part)
		}
	}
	return a
}

// show builds an entry from the parts that a seat may know.
func (m *Match) show(e *entry, seat int, brief bool) (shown Entry, err error) {
	hidden := m.hiddenFrom(seat, e.N)
	shown = Entry{
		N: e.N, Kind: e.Kind, By: e.By, Rounds: e.Rounds, Completes: e.Outcome != nil, Undoes: e.Undoes, Undone: e.undone, Step: e.step,
		Result: e.Result,
	}
	if e.Fighter != nil {
		id := *e.Fighter
		shown.Fighter = &id
	}
	whole, _ := e.story() // storyFor has the error
	shown.Throws = hidden.throws(e.Throws, whole)
	shown.Story, err = m.storyFor(e, seat)
	if err := cmp.Or(err, e.showChoices(&shown)); err != nil || brief {
		return shown, err
	}
	leaves := e.leaves()
	if leaves == nil {
		return shown, nil
	}
	sc, err := leaves.scene()
	if err != nil {
		return shown, err
	}
	shown.Fighters = sc.fighters(hidden)
	if len(hidden) == 0 {
		shown.State = slices.Clone(leaves.State)
		shown.Outcome = slices.Clone(e.Outcome)
	}
	return shown, nil
}

// leaves returns the entry with the state that this one brings about, if it does.
func (e *entry) leaves() *entry {
	if e.State != nil {
		return e
	}
	return e.restores
}

// showChoices gives an entry the labels of the choices that it has turned over.
func (e *entry) showChoices(shown *Entry) error {
	if e.Revealed == nil && (e.before == nil || e.before.Duel == nil) {
		return nil
	}
	sc, err := e.before.scene()
	if err != nil {
		return err
	}
	shown.InDuel = sc.dueling()
	if e.Revealed != nil {
		shown.Revealed = map[int]string{}
	}
	for id, data := range e.Revealed {
		choice, err := sc.readChoice(data, e.format, id)
		if err != nil {
			return match.Unreadable(e.N, nil, err)
		}
		shown.Revealed[id] = sc.label(id, choice)
	}
	return nil
}
