package ruleset

import (
	"errors"

	"example.com/riposte/dice"
)

// Errors that every ruleset uses, to test for with [errors.Is].
var (
	ErrCharacter = errors.New("invalid character")
	ErrWeapon    = errors.New("invalid weapon")
	ErrRules     = errors.New("invalid rules")
	ErrState     = errors.New("invalid state")
	ErrChoice    = errors.New("invalid choice")
	ErrDamage    = errors.New("invalid damage")
	ErrEffect    = errors.New("invalid effect")
	ErrAside     = errors.New("stepped aside for a duel")
	ErrFighter   = errors.New("no such fighter")
	ErrDuplicate = errors.New("fighter listed twice")
	ErrDown      = errors.New("out of the fight")
	ErrOver      = errors.New("the fight is over")

	// ErrLimit is [dice.ErrLimit].
	ErrLimit = dice.ErrLimit
	// ErrJSON is [dice.ErrJSON].
	ErrJSON = dice.ErrJSON
)
