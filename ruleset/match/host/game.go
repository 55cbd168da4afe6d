package host

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/match"
)

// A Game is a ruleset as a host offers it. Make one with [Define].
type Game struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about"` // a sentence or two on how it is played
	Pair  bool   `json:"pair"`  // it is for exactly two fighters

	Rules    []Rule `json:"rules"`             // the optional ones
	Choices  []Term `json:"choices"`           // its cards or reactions
	Traits   []Term `json:"traits,omitzero"`   // that an Entrant may have
	Miracles []Term `json:"miracles,omitzero"` // that a sheet may have
	Slots    bool   `json:"slots,omitzero"`    // an Entrant's Gear counts

	logName string
	players *recentPlayers
	erase   func(rules object, saved []byte, earlier bool) (*engine, error) // the game with its rules set
}

// A Term is a word of the game, and a line on what it means.
type Term struct {
	Name string   `json:"name"`
	Help string   `json:"help"`
	Kind FactKind `json:"kind,omitzero"` // on a fighter's panel

	Edition string `json:"edition,omitzero"` // of a trait that only one has; a name may come once for each
}

// A FactKind says what a [Term] on a fighter's panel is about. It is empty for their gear and position.
type FactKind string

// The kinds of fact.
const (
	ConditionFact FactKind = "condition" // its Name is one that an effect can cure; a game's own fact adds to that of the condition
	SpecialFact   FactKind = "special"
	SkillFact     FactKind = "skill"
	HarmFact      FactKind = "harm"     // a Scar, Fatigue, an Injury or the like
	RelativeFact  FactKind = "relative" // it follows from a foe's numbers, and so is withheld while they are hidden
)

// String returns the name and its help.
func (t Term) String() string { return t.Name + ": " + t.Help }

// Terms is a list that is being put together, such as the facts on a fighter's panel.
type Terms []Term

// Add appends a name and its value, as fmt prints that.
func (t *Terms) Add(name string, value any) {
	*t = append(*t, Term{Name: ruleset.Printable(name), Help: ruleset.Printable(fmt.Sprint(value))})
}

// When is Add for something that is shown only while it holds.
func (t *Terms) When(holds bool, name string, value any) {
	if holds {
		t.Add(name, value)
	}
}

// TermsOf lists the actions of some options with their help, for [Game.Choices].
func TermsOf(options []ruleset.Option) []Term {
	var list Terms
	for _, o := range options {
		list.Add(o.Action, o.Help)
	}
	return list
}

// A Rule is an optional rule. It is on or off, unless it has Values or is a Number.
type Rule struct {
	Key     string   `json:"key"` // in Setup.Rules
	Title   string   `json:"title"`
	Help    string   `json:"help"`
	Values  []string `json:"values,omitzero"` // the first is the default
	Number  bool     `json:"number,omitzero"`
	Default bool     `json:"default,omitzero"` // it is on unless it is switched off

	// OfState marks a key of the starting state, such as the range, and not of the game.
	OfState bool `json:"-"`
}

// A Setting is an optional rule that is in force, or has been switched off.
type Setting struct {
	Rule  Rule   `json:"rule"`
	Value string `json:"value"` // "true", "false" for one that is on by default, a number, or one of the rule's Values
}

// A Spec is what a host needs to know of a game with states S, choices C and outcomes O. Only Game
// is required. A call that needs another part returns an [errors.ErrUnsupported] without it. Each
// function gets the game with the match's rules.
type Spec[S, C, O any] struct {
	Game match.Game[S, C, O] // with the default rules, and what JSON cannot hold

	// Join adds a fighter, and lists what the game will not apply. In a game for two their ID is their
	// seat. A fight starts by joining each to Empty, and then calling Ready. Reinforcements come the
	// same way, and Ready is also called after someone leaves or steps aside.
	Join  func(g match.Game[S, C, O], s S, f ruleset.Fighter, side dice.Side, leader bool) (S, ruleset.Account, error)
	Whole func(s S, id int) ruleset.Fighter // gives one back
	Empty S
	Ready func(g match.Game[S, C, O], s S) (S, error)

	Facts func(g match.Game[S, C, O], s S, id int) []Term // what decides the fight, besides what any character has
	Use   func(s S, id int, e ruleset.Effect, targets []int) C
	Leave func(s S, id int) (S, error)

	// Unable says why someone who is Up has no turn, in words that follow their name: "is surprised".
	Unable func(g match.Game[S, C, O], s S, id int) string

	// For a duel in the midst of the fight. Pass gives the choice, if the round needs one, of someone who
	// does nothing. Acting gives the side that is to act, in a game where sides take turns.
	StepAside func(s S, a, b int) (S, error)
	Rejoin    func(g match.Game[S, C, O], r dice.Roller, s S, d ruleset.Duelists) (S, ruleset.Account, error)
	Pass      func(s S, id int) (C, bool)
	Acting    func(s S) dice.Side

	// Mind makes, for one match, what plays some fights better than package computer does, such as a solver.
	Mind func(g match.Game[S, C, O]) Mind[S, C]

	// Earlier reads the logs of a retired form of the game, which have the Name that it is offered by.
	Earlier *Earlier[S, C]
}

// Earlier turns what a retired form of a game stored into today's.
type Earlier[S, C any] struct {
	Rules  string // as in a Setup: those that it always had
	State  func(data []byte) (S, error)
	Choice func(data []byte, s S, id int) (C, error)
}

// Define returns a game that is described by about and played by spec. Its logs carry the Name of
// spec.Game, which is also its own unless about has one. Either will find it.
func Define[S, C, O any](about Game, spec Spec[S, C, O]) Game {
	if !reflect.Indirect(reflect.ValueOf(spec.Game)).IsValid() {
		return about // to start or open it is an error
	}
	about.logName = spec.Game.Name()
	about.Name = cmp.Or(about.Name, about.logName)
	about.erase = spec.erase
	about.players = new(recentPlayers)
	return about
}

// Games is those that a host offers.
type Games []Game

// Find returns the game with a name. If there is none, or if any two of the games share a
// name, the error is a match.ErrGame.
func (gs Games) Find(name string) (Game, error) {
	var names []string
	for _, g := range gs {
		if g.Name != "" && slices.Contains(names, g.Name) {
			return Game{}, fmt.Errorf("%w: two games are called %.40q", match.ErrGame, g.Name)
		}
		names = append(names, g.Name)
	}
	at := slices.IndexFunc(gs, func(g Game) bool { return g.Name == name || g.logName == name })
	if at < 0 || gs[at].erase == nil {
		return Game{}, fmt.Errorf("%w: %.40q is none of %s", match.ErrGame, name, strings.Join(names, ", "))
	}
	return gs[at], nil
}

// engine returns a game with the rules of a setup, or with those that a log has saved.
func (gs Games) engine(name string, rules object, saved []byte) (*engine, error) {
	about, err := gs.Find(name)
	if err != nil {
		return nil, err
	}
	g, err := about.erase(rules, saved, saved != nil && name != about.logName)
	if err == nil {
		g.about = about
		g.title = g.fullTitle()
	}
	return g, err
}
