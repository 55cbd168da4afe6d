package ruleset

import "example.com/riposte/dice"

// A Decision is a question put to a fighter in the middle of a round.
type Decision struct {
	Who     int      `json:"who"`
	Prompt  string   `json:"prompt"`
	Options []string `json:"options"`

	Offers  []Option `json:"offers,omitzero"`  // the Options described, with those not allowed
	Threats []Threat `json:"threats,omitzero"` // the attacks that a reaction would meet
	Words   Event    `json:"words,omitzero"`   // the Prompt, for Language.Tell
}

// Ask gets a Decision answered with one of its options. A ruleset must stop and
// return any error from it, since that is how a match waits for a player.
type Ask func(Decision) (option string, err error)

// An Option is one answer to a question, with all that a screen needs to draw it.
// To ask in steps, offer each Group once, then each Action of that group, and then the options that have it.
type Option struct {
	Text  string `json:"text"`  // what to answer with
	Value any    `json:"value"` // the same in the ruleset's own type, such as a duel.Action

	Group  string `json:"group"`           // one of the few things that a fighter does: "Attack", "Cast", "Move"
	Action string `json:"action"`          // the label without its target: "Attack with a spear"
	Target *int   `json:"target,omitzero"` // the id of whom it is aimed at
	Label  string `json:"label"`           // "Attack Goblin"
	Help   string `json:"help,omitzero"`   // one line on what it does
	Why    string `json:"why,omitzero"`    // it is not allowed now; empty if it is

	// Form names a choice that a player may put together, such as a bolt. The options that have it are ready-made ways
	// to do so. Only a match's Preview gives the Fields.
	Form   string  `json:"form,omitzero"`
	Fields []Field `json:"fields,omitzero"`

	// For Language.Offer.
	Key     string `json:"key,omitzero"`      // of the Action's template
	HelpKey string `json:"help_key,omitzero"` // of the Help's, if that is not Key and ".help"
	With    string `json:"with,omitzero"`     // the one value that they may name, such as a weapon
	Words   Event  `json:"-"`                 // the Help, if it has no one template

	WithWords Event `json:"-"` // With, if it is made of phrases
}

// A Field is a part of a choice that a player may vary. With no Values and no Text, it is true or false.
type Field struct {
	Key   string `json:"key"` // where it is in the choice's JSON, such as "spell.dice"
	Label string `json:"label"`
	Help  string `json:"help,omitzero"`

	Text   bool     `json:"text,omitzero"`   // it is any words
	Values []any    `json:"values,omitzero"` // it is one of these, and nil leaves it out
	Labels []string `json:"labels,omitzero"` // one for each value
	Many   bool     `json:"many,omitzero"`   // it is a list of the Values
}

// Offer adds a value that the field may have.
func (f *Field) Offer(value any, label string) {
	f.Values = append(f.Values, value)
	f.Labels = append(f.Labels, label)
}

// A Threat is an attack that is about to be rolled.
type Threat struct {
	By     int       `json:"by"` // the attacker's id
	Name   string    `json:"name"`
	Weapon string    `json:"weapon"`
	Dice   dice.Pool `json:"dice"`

	Value any `json:"-"` // the attack in the ruleset's own type, such as a bdp.Strike
}

// A PauseError is the error of a round that has stopped on the way, to wait for a
// decision or a throw. A game's Play may return one, so that a match can show how
// things stand.
type PauseError[S any] struct {
	State   S       // as it stands
	Account Account // of the round so far
	Err     error   // from the dice, or from Ask
}

// Error implements error.
func (p *PauseError[S]) Error() string {
	if p == nil || p.Err == nil {
		return "the round is waiting"
	}
	return p.Err.Error()
}

// Unwrap returns what stopped the round.
func (p *PauseError[S]) Unwrap() error { return p.Err }
