package oddduel

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/fight"
	"example.com/riposte/internal/strict"
	"example.com/riposte/ruleset"
)

// Errors to test for with [errors.Is], besides those of package ruleset.
var (
	ErrNotEngaged = errors.New("not engaged")
	ErrEngaged    = errors.New("engaged")
	ErrNoPick     = errors.New("no pick was won")
	ErrPickOwed   = errors.New("a dodger has yet to pick")
)

// A Card is a fighter's secret choice. The zero value is not one.
type Card uint8

// The cards.
const (
	Attack Card = iota + 1
	Block       // Parry/Block
	Dodge       // Dodge/Maneuver
	Feint
	Misc // anything else, such as using an item
)

var cardWords = enum.Words[Card]{Attack: "attack", Block: "block", Dodge: "dodge", Feint: "feint", Misc: "misc"}

// String returns the value's word.
func (v Card) String() string { return cardWords.String(v) }

// MarshalText writes the value's word.
func (v Card) MarshalText() ([]byte, error) { return cardWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Card) UnmarshalText(text []byte) error { return cardWords.Unmarshal(v, text) }

// A Pick is what a winning Dodge is used for.
type Pick string

// The picks.
const (
	PickLater     Pick = "" // after seeing the result
	PickAdvantage Pick = "advantage"
	PickDisengage Pick = "disengage"
)

// A Choice is a card and what is declared with it.
type Choice struct {
	Card   Card   `json:"card"`
	Target int    `json:"target" read:"optional"` // in a Melee, the opponent's id
	Pick   Pick   `json:"pick,omitzero"`          // if a Dodge wins
	Deed   string `json:"deed,omitzero"`          // what a Misc action is, for the Act and the account

	// Effect is what a Misc action does, to those whose ids are in Targets.
	Effect  ruleset.Effect    `json:"effect,omitzero"`
	Targets ruleset.List[int] `json:"targets,omitzero"`
}

func (c *Choice) deed() string { return cmp.Or(c.Deed, c.Effect.Name) }

func (c *Choice) checkEffect() error {
	if c.Effect == (ruleset.Effect{}) && c.Targets.IsZero() {
		return nil
	}
	if c.Card != Misc {
		return fmt.Errorf("%w: an Effect is given, but the card is %v", ruleset.ErrChoice, c.Card)
	}
	return fight.Aims(c.Effect, slices.Collect(c.Targets.All()))
}

// Validate reports an unknown card or pick, or a faulty effect.
func (c Choice) Validate() error {
	if len(c.Deed) > ruleset.MaxName {
		return fmt.Errorf("%w: the deed is %w of %d bytes", ruleset.ErrChoice, ruleset.ErrLimit, ruleset.MaxName)
	}
	if err := cardWords.Check(c.Card, ruleset.ErrChoice); err != nil {
		return err
	}
	if err := c.checkEffect(); err != nil {
		return err
	}
	return enum.OneOf(ruleset.ErrChoice, c.Pick, PickLater, PickAdvantage, PickDisengage)
}

// String returns text such as "attack #3".
func (c Choice) String() string {
	if !c.Targets.IsZero() {
		return "use " + c.Effect.Name + " on" + fight.Tags(slices.Collect(c.Targets.All()))
	}
	return fmt.Sprintf("%v #%d", c.Card, c.Target)
}

// UnmarshalJSON reads and checks a choice.
func (c *Choice) UnmarshalJSON(data []byte) error { return strict.Decode(data, c) }

// An Act carries out a Misc action at the moment when it takes effect, and returns
// the actor as they are afterwards. It is not called for an actor struck down
// first. It should take any dice from r and change nothing else, since a round
// may be run again. A nil Act changes nothing. In a match, an error from the Act
// makes that action fail, and the round goes on.
type Act func(r dice.Roller, who int, deed string, actor Fighter) (Fighter, error)

// helpKeys returns how the keys of the help begin. A card does less between two than among more.
func (m Melee) helpKeys() string {
	if len(m.Combatants) == 2 {
		return "oddduel.pair."
	}
	return "oddduel.melee."
}

// offer describes a card, with the help for the rules in force.
func (r *Rules) offer(choice any, card Card, helpKeys string) ruleset.Option {
	help := helpKeys + card.String()
	switch {
	case card == Attack && r.AttackerWinsDraws:
		help = "oddduel.attack.draws"
	case card == Dodge && r.UnopposedDodge:
		help += ".unopposed"
	case (card == Feint || card == Misc) && r.notices():
		help += ".noticing"
	}
	return fight.Offer(choice, ruleset.Option{Key: "oddduel." + card.String(), HelpKey: help})
}
