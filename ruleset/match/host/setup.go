package host

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
	"example.com/riposte/ruleset/story"
)

// A Setup is a fight to start.
type Setup struct {
	Game     string          `json:"game"`
	Rules    json.RawMessage `json:"rules,omitzero"` // an object with the Key of each Rule to set
	Entrants []Entrant       `json:"entrants"`       // the ids of their fighters count from 0

	// Options has the seats, the store and any seed. Those whom it hides are added to
	// the entrants who are Hidden.
	Options match.Options `json:"-"`
}

// Start begins a match. It also returns what was assumed of each fighter, by id, to show before
// play. With no Store it keeps nothing, so it also serves to try a setup out. A faulty entrant is an
// [*EntrantError].
func (gs Games) Start(setup Setup) (*Match, []ruleset.Account, error) {
	sc, in, err := gs.muster(setup)
	if err != nil {
		return nil, nil, err
	}
	m, err := gs.begin(sc, setup.Options, in)
	return m, in.assumed, err
}

// muster returns the scene that a setup starts from.
func (gs Games) muster(setup Setup) (*scene, *intake, error) {
	about, err := gs.Find(setup.Game)
	if err != nil {
		return nil, nil, err
	}
	ofGame, ofState, err := about.split(setup.Rules)
	if err != nil {
		return nil, nil, err
	}
	g, err := gs.engine(setup.Game, ofGame, nil)
	if err != nil {
		return nil, nil, err
	}
	in, err := newIntake(0, setup.Entrants, setup.Options.Seed)
	if err == nil {
		err = about.admits(in.entrants)
	}
	if err != nil {
		return nil, nil, err
	}
	state, err := in.join(g, g.empty)
	if err == nil && len(ofState) > 0 {
		state, err = g.patched(state, ofState)
	}
	if err != nil {
		return nil, nil, err
	}
	return newScene(g, state, nil), in, nil
}

func (g *Game) admits(entrants []Entrant) error {
	on := func(side dice.Side) bool {
		return slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Side == side })
	}
	isPair := len(entrants) == 2 && entrants[0].Side == dice.First && entrants[1].Side == dice.Second
	switch {
	case g.Pair && !isPair:
		return fmt.Errorf("%w: %s is for one fighter on the first side and then one on the second", ruleset.ErrState, g.Title)
	case !on(dice.First) || !on(dice.Second):
		return fmt.Errorf("%w: each side needs a fighter", ruleset.ErrState)
	}
	return nil
}

// begin starts a match from a scene.
func (gs Games) begin(sc *scene, o match.Options, in *intake) (*Match, error) {
	m := gs.blank(sc.game)
	m.store = o.Store
	e := m.entry(match.Start, match.Referee)
	e.Game = sc.game.about.logName
	e.Rules = sc.game.rules
	e.Seats = seatSides(in.seat(o.Seats), sc.roster)
	e.Note = o.Note
	e.Notes = in.notes
	e.Sides = o.Sides
	e.Hidden = slices.Compact(slices.Sorted(slices.Values(slices.Concat(o.Hidden, in.hidden))))
	if o.Seed != nil {
		seed := *o.Seed
		e.Seed = &seed
	}
	if err := cmp.Or(checkOptions(o), sc.knows(o.Hidden...), checkSeats(e.Seats, sc.roster)); err != nil {
		return nil, err
	}
	if err := sc.checkStart(); err != nil {
		return nil, err
	}
	m.arrive(e, sc, sc.result())
	if err := m.commit(e); err != nil {
		return nil, err
	}
	_ = m.playDue() // the match has begun whatever comes of this, and Refresh tries again
	return m, nil
}

// checkStart refuses a scene from which no fight can be played.
func (sc *scene) checkStart() error {
	switch sc.result().Ending {
	case ruleset.Ongoing:
		return sc.rehearse()
	case ruleset.Stalemate:
		return nil
	}
	return fmt.Errorf("%w before it starts: each side needs a fighter who is Up", ruleset.ErrOver)
}

func checkOptions(o match.Options) error {
	switch {
	case !utf8.ValidString(o.Note) || !utf8.ValidString(o.Sides[0]) || !utf8.ValidString(o.Sides[1]):
		return fmt.Errorf("%w: the note or the name of a side is not UTF-8", ruleset.ErrState)
	case max(len(o.Sides[0]), len(o.Sides[1])) > ruleset.MaxName:
		return fmt.Errorf("the name of a side is %w of %d bytes", ruleset.ErrLimit, ruleset.MaxName)
	case o.Store == nil:
		return nil
	}
	log, err := match.Entries(o.Store)
	if len(log) > 0 {
		return fmt.Errorf("%w: it holds another fight", match.ErrStore)
	}
	return err
}

// An intake is the joining of some entrants, one for each fighter.
type intake struct {
	first    int // the id of the first
	entrants []Entrant

	assumed []ruleset.Account
	notes   map[int]string
	hidden  []int
}

// newIntake rolls any counts: by the match's seed if it has one.
func newIntake(first int, given []Entrant, seed *dice.Seeded) (*intake, error) {
	r := dice.Crypto()
	if seed != nil {
		r = seed.Fork(uint64(first))
	}
	entrants, err := expandAll(given, r)
	return &intake{first: first, entrants: entrants, notes: map[int]string{}}, err
}

func (in *intake) join(g *engine, state any) (_ any, err error) {
	if g.join == nil {
		return nil, g.unsupported("way to take in a fighter")
	}
	for i, e := range in.entrants {
		state, err = in.admit(g, state, in.first+i, e)
		if err != nil {
			return nil, &EntrantError{e.from, err}
		}
	}
	return g.ready(state)
}

func (in *intake) admit(g *engine, state any, id int, e Entrant) (any, error) {
	f, assumed, err := e.fighter(&g.about)
	if err != nil {
		return nil, err
	}
	f.ID = id
	state, unused, err := g.join(state, f, e.Side, e.Leader)
	if err != nil {
		return nil, err
	}
	if e.rolled {
		others := slices.DeleteFunc(slices.Clone(in.entrants), func(other Entrant) bool { return other.from != e.from })
		assumed.Say("count_rolled", len(others))
	}
	assumed = append(assumed, unused...)
	in.assumed = append(in.assumed, assumed)
	if e.Hidden {
		in.hidden = append(in.hidden, id)
	}
	n := note{Key: e.Key, Name: f.Name, LeftOut: unapplied(assumed)}
	if e.Sheet != nil {
		n.Key = cmp.Or(e.Key, e.Sheet.Key)
	}
	saved, err := json.Marshal(n)
	in.notes[id] = string(saved)
	return state, err
}

// Join brings in reinforcements, and returns what was assumed of each fighter. The seat runs those who
// name none, and the number after the last seat makes a new one. A faulty entrant is an [*EntrantError].
// Once the fight has ended it is a ruleset.ErrOver.
//
// Like each of the referee's changes, it is one step for [Match.Undo], is a match.ErrMidRound once the
// choices are revealed, and is an errors.ErrUnsupported in a game that has no place for it, such as one
// for two. A sealed choice stays, unless someone has left the fight or any of that fighter's offers
// is barred. Then they are asked again whatever they chose, so that nobody learns of it.
func (m *Match) Join(seat int, entrants ...Entrant) (assumed []ruleset.Account, err error) {
	err = m.rule(ruleset.Phrase("reinforcements arrive"), func(sc *scene, e *entry) (*scene, error) {
		switch {
		case m.game.about.Pair:
			return nil, m.game.unsupported("reinforcements")
		case m.result.Over():
			return nil, fight.Going(m.result)
		case len(entrants) == 0:
			return nil, fmt.Errorf("no reinforcements is %w of 1 to %d", ruleset.ErrLimit, match.MaxFighters)
		case seat < 0 || seat > len(m.seats):
			return nil, noSeat(seat)
		}
		// Above every id that was ever used, so that the history stays clear.
		in, err := newIntake(slices.Max(slices.Collect(maps.Keys(m.left)))+1, entrants, m.seed)
		if err != nil {
			return nil, err
		}
		state, err := in.join(m.game, sc.state)
		if err != nil {
			return nil, err
		}
		assumed = in.assumed
		in.record(e, m, seat, m.game.roster(state))
		return sc.with(state)
	})
	return assumed, err
}

// record writes reinforcements into their entry.
func (in *intake) record(e *entry, m *Match, seat int, roster []ruleset.Member) {
	e.Notes = in.notes
	e.Seats = cloneSeats(m.seats)
	if seat == len(e.Seats) {
		e.Seats = append(e.Seats, match.Seat{})
	}
	e.Seats = in.seat(e.Seats)
	if in.hidden != nil {
		e.Hidden = slices.Concat(m.hidden, in.hidden)
	}
	t := story.Teller{Roster: roster}
	for i := range in.entrants {
		id := in.first + i
		t.Say("joins", story.Who{ID: id})
		if seatOf(e.Seats, id) < 0 {
			e.Seats[seat].Fighters = append(e.Seats[seat].Fighters, id)
		}
	}
	e.news = t.Account
}
