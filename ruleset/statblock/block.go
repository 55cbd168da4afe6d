package statblock

import (
	"errors"
	"fmt"

	"example.com/riposte/internal/strict"
	"example.com/riposte/internal/textfile"
	"example.com/riposte/ruleset"
)

// Limits on text, in bytes. Scores go up to [ruleset.MaxScore], and dice to
// [dice.MaxDice] and [dice.MaxSides]. Past any, the error is a [ruleset.ErrLimit].
const (
	MaxText = 8 << 10 // one stat block
	MaxFile = 8 << 20
)

// Errors to test for with [errors.Is].
var (
	ErrSyntax    = errors.New("unreadable stat block")
	ErrAmbiguous = errors.New("ambiguous stat block")
	ErrEncoding  = textfile.ErrEncoding
)

// An Error is a fault at a place in the text. Lines and columns count from 1, and
// columns count characters.
type Error struct {
	Line, Column int
	Err          error
}

// Error implements error.
func (e *Error) Error() string { return fmt.Sprintf("line %d, column %d: %v", e.Line, e.Column, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// A Block is a stat block as it was written. A score that it does not give is nil.
type Block struct {
	Name    string           `json:"name" read:"optional"`
	HP      *ruleset.Score   `json:"hp" read:"optional"`
	STR     *ruleset.Score   `json:"str" read:"optional"`
	DEX     *ruleset.Score   `json:"dex" read:"optional"`
	WIL     *ruleset.Score   `json:"wil" read:"optional"`
	Armor   int              `json:"armor" read:"optional"`
	Attacks []ruleset.Weapon `json:"attacks,omitempty"`
	Notes   []string         `json:"notes,omitempty"` // the rest, such as "detachment"

	// Specials are written in square brackets, in the words of ruleset.ParseSpecial.
	Specials []ruleset.Special `json:"specials,omitempty"`
}

func (b *Block) score(s ruleset.Stat) **ruleset.Score {
	return [...]**ruleset.Score{ruleset.HP: &b.HP, ruleset.STR: &b.STR, ruleset.DEX: &b.DEX, ruleset.WIL: &b.WIL}[s]
}

// Validate reports what no stat block could say.
func (b Block) Validate() error {
	given := false
	for s := ruleset.HP; s <= ruleset.WIL; s++ {
		score := *b.score(s)
		if score != nil {
			given = true
			if err := checkScore(s.String(), *score); err != nil {
				return err
			}
		}
	}
	if !given {
		return fmt.Errorf("%w: it gives no HP, STR, DEX or WIL", ErrSyntax)
	}
	for _, a := range b.Attacks {
		if err := notationOf(a).Validate(); err != nil {
			return fmt.Errorf("attack %.40q: %w", a.Name, err)
		}
	}
	for _, s := range b.Specials {
		if err := s.Validate(); err != nil {
			return err
		}
	}
	return checkScore("Armor", ruleset.Score{Now: b.Armor, Max: b.Armor})
}

func checkScore(name string, s ruleset.Score) error {
	switch {
	case max(s.Now, s.Max) > ruleset.MaxScore:
		return fmt.Errorf("%s is %w of %d", name, ruleset.ErrLimit, ruleset.MaxScore)
	case s.Now < 0:
		return fmt.Errorf("%w: %s is negative", ErrSyntax, name)
	case s.Now > s.Max:
		return fmt.Errorf("%w: %s %d is above its maximum of %d", ErrAmbiguous, name, s.Now, s.Max)
	}
	return nil
}

// UnmarshalJSON reads and checks a block.
func (b *Block) UnmarshalJSON(data []byte) error { return strict.Decode(data, b) }
