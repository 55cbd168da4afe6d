package match

import (
	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// A Game is a ruleset with states S, choices C and outcomes O. Its methods must be
// pure. The game itself, which holds the optional rules, is saved as JSON, as are
// S, C and O. A choice is shown as [fmt.Sprint] prints it. For more, make the outcome a
// [Teller], and the game a [Describer], a [Varier], a [Previewer], an [Affecter], a [RoundNamer] or an [Opener].
type Game[S, C, O any] interface {
	// Name identifies the game in a log.
	Name() string
	// Roster lists the fighters. A round adds and removes none.
	Roster(s S) []ruleset.Member
	// Result tells how the fight stands.
	Result(s S) ruleset.Result
	// Choices lists what to offer a fighter who is Up. With none, they sit the round out.
	Choices(s S, fighter int) []C
	// Check reports why a choice is not allowed. The referee may make one that is not offered.
	Check(s S, fighter int, c C) error
	// Play plays a round, and must return any error from r or ask. It is run
	// again from the start after each answer within the round. If its error is a
	// [ruleset.PauseError], views show how things stand meanwhile.
	Play(r dice.Roller, ask ruleset.Ask, s S, choices map[int]C) (S, O, error)
	// Correct returns the state with one fighter's character replaced.
	Correct(s S, fighter int, c ruleset.Character) (S, error)
}

// A Teller is an outcome that tells its round. Write the account with package story, so that
// its events name fighters by id.
type Teller interface {
	Account() ruleset.Account
}

// A Describer is a [Game] that gives each choice a label and a line of help. It may also list
// choices that are not allowed now, with why.
type Describer[S any] interface {
	Options(s S, fighter int) []ruleset.Option
}

// A Varier is a [Game] in which a player may vary an offer, as by striking to knock out. In any other,
// a player's choice must be one of their Choices as it stands.
type Varier[C any] interface {
	// Offered returns the plain choices that one is made of, without what is the player's to vary. They
	// may make it if each of those is also what one of their Choices is made of, and Check allows it.
	Offered(c C) []C
}

// A Previewer is a [Varier] in which a player puts some choices together, such as a spell. Its offers of
// those have a Form.
type Previewer[S, C any] interface {
	// Preview describes any choice, with why it is not allowed and the Fields that may be varied.
	Preview(s S, fighter int, c C) ruleset.Option
}

// An Affecter is a [Game] that applies the referee's effects by its own rules, such as those of
// Scars and morale. It may pause as Play does. In any other game, damage meets worn Armor and leaves no Scar.
type Affecter[S any] interface {
	Affect(r dice.Roller, s S, e ruleset.Effect, targets []int) (S, ruleset.Account, error)
}

// A RoundNamer is a [Game] with its own word for a round, such as "Turn".
type RoundNamer interface {
	RoundName() string
}

// An Opener is a [Game] that begins with something that is played like a round, but is not
// counted as one, such as saves to see who starts.
type Opener[S any] interface {
	Opening(s S) bool
}
