package dice

import (
	"fmt"

	"example.com/riposte/internal/enum"
)

// A Roller is a source of dice. Roll returns one face for each die of the throw.
type Roller interface {
	Roll(Throw) (Faces, error)
}

// A Label says whose throw it is and what it is for. It may be left zero.
type Label struct {
	Who int    `json:"who"` // the fighter's seat, 0 or 1, or their id in a larger fight
	For string `json:"for"` // such as "damage"
}

// A Throw is the dice that a player picks up at once.
type Throw struct {
	Label
	Dice  Pool    `json:"dice"`
	Read  Reading `json:"read"`
	Save  Save    `json:"save,omitzero"`  // the save that d20s are thrown for
	Rival Save    `json:"rival,omitzero"` // the other side's, in a contest
}

// String returns text such as "d8+d8 for damage".
func (t Throw) String() string {
	if t.For == "" {
		return t.Dice.String()
	}
	return t.Dice.String() + " for " + t.For
}

// A Reading is the part of a throw that the rules act on. Knowing it lets the
// odds be worked out from one example of each reading, not from every face.
type Reading uint8

// The ways to read a throw.
const (
	EachFace Reading = iota
	KeepHighest
	AddUp
	PassOrFail
	ContestFirst // with the next throw, who wins
	ContestSecond
)

var readingWords = enum.Words[Reading]{
	EachFace: "each_face", KeepHighest: "highest", AddUp: "sum",
	PassOrFail: "save", ContestFirst: "contest_first", ContestSecond: "contest_second",
}

// String returns the value's word.
func (v Reading) String() string { return readingWords.String(v) }

// MarshalText writes the value's word.
func (v Reading) MarshalText() ([]byte, error) { return readingWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Reading) UnmarshalText(text []byte) error { return readingWords.Unmarshal(v, text) }

// A Roll is a pool as it fell.
type Roll struct {
	Dice  Pool  `json:"dice"`
	Faces Faces `json:"faces"`
	Value int   `json:"value"` // the face kept, or the sum
}

// Validate reports faces that the dice cannot show.
func (r Roll) Validate() error { return r.Dice.Check(r.Faces) }

// String returns text such as "d6+d6: 2, 5".
func (r Roll) String() string { return fmt.Sprintf("%v: %v", r.Dice, r.Faces) }

// Highest throws the pool and keeps the highest face.
func (p Pool) Highest(r Roller, l Label) (Roll, error) {
	f, err := p.throw(r, l, KeepHighest)
	if err != nil {
		return Roll{}, err
	}
	return Roll{p, f, f.faces.max()}, nil
}

// Sum throws the pool and adds the faces up.
func (p Pool) Sum(r Roller, l Label) (Roll, error) {
	f, err := p.throw(r, l, AddUp)
	if err != nil {
		return Roll{}, err
	}
	sum := 0
	for i := range f.Len() {
		sum += f.At(i)
	}
	return Roll{p, f, sum}, nil
}

// Each throws the pool for a rule that looks at every die.
func (p Pool) Each(r Roller, l Label) (Faces, error) { return p.throw(r, l, EachFace) }

func (p Pool) throw(r Roller, l Label, read Reading) (Faces, error) {
	if err := p.Validate(); err != nil {
		return Faces{}, err
	}
	// Seeded dice need neither the description nor the check, which makes
	// simulation faster.
	s, ok := r.(*Seeded)
	if ok && s != nil {
		return s.faces(p), nil
	}
	return ask(r, &Throw{Label: l, Dice: p, Read: read})
}

func ask(r Roller, t *Throw) (Faces, error) {
	if r == nil {
		return Faces{}, ErrNoRoller
	}
	f, err := r.Roll(*t)
	if err == nil {
		err = t.Dice.Check(f)
	}
	if err != nil {
		return Faces{}, err
	}
	return f, nil
}
