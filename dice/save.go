package dice

import (
	"fmt"

	"example.com/riposte/internal/enum"
)

// An Edge is advantage or disadvantage on a save.
type Edge uint8

// The edges.
const (
	NoEdge       Edge = iota
	Advantage         // the better of two d20
	Disadvantage      // the worse of two d20
)

var edgeWords = enum.Words[Edge]{NoEdge: "none", Advantage: "advantage", Disadvantage: "disadvantage"}

// String returns the value's word.
func (v Edge) String() string { return edgeWords.String(v) }

// MarshalText writes the value's word.
func (v Edge) MarshalText() ([]byte, error) { return edgeWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Edge) UnmarshalText(text []byte) error { return edgeWords.Unmarshal(v, text) }

// Net returns what is left of several edges. None stacks, and any amount of
// advantage cancels any amount of disadvantage.
func Net(edges ...Edge) Edge {
	var up, down bool
	for _, e := range edges {
		if !edgeWords.Valid(e) {
			return e // for the save to refuse
		}
		up = up || e == Advantage
		down = down || e == Disadvantage
	}
	switch {
	case up == down:
		return NoEdge
	case up:
		return Advantage
	default:
		return Disadvantage
	}
}

// A Save is a d20 against an ability. It passes on the Score or under. A 1
// passes and a 20 fails whatever the Score, but no roll passes unless it is
// above the Difficulty.
type Save struct {
	Score      int  `json:"score"`
	Difficulty int  `json:"difficulty,omitzero"`
	Edge       Edge `json:"edge,omitzero"`
}

// Validate reports a negative number or an unknown edge.
func (s Save) Validate() error {
	if s.Score < 0 || s.Difficulty < 0 {
		return fmt.Errorf("%w: score %d, Difficulty %d: neither may be negative", ErrSave, s.Score, s.Difficulty)
	}
	return edgeWords.Check(s.Edge, ErrSave)
}

// Dice returns the d20, or the two d20, that the save takes.
func (s Save) Dice() Pool {
	if s.Edge == NoEdge {
		return Pool{20}
	}
	return Pool{20<<8 | 20}
}

// Roll makes the save.
func (s Save) Roll(r Roller, l Label) (SaveRoll, error) {
	if err := s.Validate(); err != nil {
		return SaveRoll{}, err
	}
	return s.roll(r, l, PassOrFail, Save{})
}

func (s Save) roll(r Roller, l Label, read Reading, rival Save) (SaveRoll, error) {
	seeded, ok := r.(*Seeded)
	if ok && seeded != nil {
		return s.read(seeded.faces(s.Dice())), nil
	}
	f, err := ask(r, &Throw{Label: l, Dice: s.Dice(), Read: read, Save: s, Rival: rival})
	if err != nil {
		return SaveRoll{}, err
	}
	return s.read(f), nil
}

// rank orders rolls from worst to best: all fails are equal, and a higher pass
// is better.
func (s Save) rank(face int) int {
	if face > s.Difficulty && face < 20 && face <= max(s.Score, 1) {
		return face
	}
	return 0
}

func (s Save) read(f Faces) SaveRoll {
	kept, other := int(f.faces&0xff), int(f.faces>>8)
	keepsBetter := s.Edge == Advantage && s.rank(other) > s.rank(kept)
	keepsWorse := s.Edge == Disadvantage && s.rank(other) < s.rank(kept)
	if keepsBetter || keepsWorse {
		kept = other
	}
	return SaveRoll{s, f, kept, s.rank(kept) > 0}
}

// A SaveRoll is a save as it fell. In an outcome, the zero value means that no
// save was made.
type SaveRoll struct {
	Save   Save  `json:"save"`
	Faces  Faces `json:"faces"`
	Kept   int   `json:"kept"`
	Passed bool  `json:"passed"`
}

// Rolled reports whether the save was made at all.
func (s SaveRoll) Rolled() bool { return s.Kept != 0 }

// Validate reports faces that the save's dice cannot show.
func (s SaveRoll) Validate() error {
	if s.Kept == 0 && s.Faces == (Faces{}) { // a rule may have settled it
		return nil
	}
	return s.Save.Dice().Check(s.Faces)
}

// String returns text such as "9 against 12".
func (s SaveRoll) String() string {
	text := fmt.Sprintf("%d against %d", s.Kept, s.Save.Score)
	if s.Save.Difficulty > 0 {
		text += fmt.Sprintf(", Difficulty %d", s.Save.Difficulty)
	}
	if s.Save.Edge != NoEdge {
		text += fmt.Sprintf(", from %d and %d with %v", s.Faces.At(0), s.Faces.At(1), s.Save.Edge)
	}
	return text
}

// A Side is one of two opponents, or neither.
type Side uint8

// The sides.
const (
	Neither Side = iota
	First        // seat 0
	Second       // seat 1
)

var sideWords = enum.Words[Side]{Neither: "neither", First: "first", Second: "second"}

// String returns the value's word.
func (v Side) String() string { return sideWords.String(v) }

// MarshalText writes the value's word.
func (v Side) MarshalText() ([]byte, error) { return sideWords.Marshal(v) }

// UnmarshalText reads a word, in any letter case.
func (v *Side) UnmarshalText(text []byte) error { return sideWords.Unmarshal(v, text) }

// SideOf returns the side that has seat 0 or 1, and Neither for any other.
func SideOf(seat int) Side {
	if seat != 0 && seat != 1 {
		return Neither
	}
	return Side(seat + 1)
}

// Seat returns 0 for First, 1 for Second and -1 for Neither.
func (v Side) Seat() int { return int(v) - 1 }

// Other returns the opposing side. That of Neither is Neither.
func (v Side) Other() Side { return SideOf(1 - v.Seat()) }

// A Contest is two saves against each other.
type Contest [2]Save

// A ContestRoll is a contest as it fell.
type ContestRoll struct {
	Saves  [2]SaveRoll `json:"saves"`
	Winner Side        `json:"winner"` // Neither after two fails or two equal passes
}

// Roll makes the first side's save and then the second's. A pass beats a fail,
// and of two passes the higher roll wins.
func (c Contest) Roll(r Roller, first, second Label) (ContestRoll, error) {
	for _, s := range c {
		if err := s.Validate(); err != nil {
			return ContestRoll{}, err
		}
	}
	a, err := c[0].roll(r, first, ContestFirst, c[1])
	if err != nil {
		return ContestRoll{}, err
	}
	b, err := c[1].roll(r, second, ContestSecond, c[0])
	if err != nil {
		return ContestRoll{}, err
	}
	out := ContestRoll{Saves: [2]SaveRoll{a, b}}
	lead := c[0].rank(a.Kept) - c[1].rank(b.Kept)
	switch {
	case lead > 0:
		out.Winner = First
	case lead < 0:
		out.Winner = Second
	}
	return out, nil
}
