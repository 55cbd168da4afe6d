package dice

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
)

// FromIntN returns a Roller that calls intN, which returns a number from 0 to
// n-1, once for each die: FromIntN(rand.IntN), or FromIntN(rng.IntN).
func FromIntN(intN func(n int) int) Roller { return intNRoller(intN) }

type intNRoller func(int) int

func (intN intNRoller) Roll(t Throw) (Faces, error) {
	if intN == nil {
		return Faces{}, ErrNoRoller
	}
	if err := t.Dice.Validate(); err != nil {
		return Faces{}, err
	}
	var faces [MaxDice]int
	for i := range t.Dice.Len() {
		sides := t.Dice.Sides(i)
		faces[i] = intN(sides) + 1
		if faces[i] < 1 || faces[i] > sides {
			return Faces{}, fmt.Errorf("%w: the source gave %d for a d%d", ErrFace, faces[i], sides)
		}
	}
	return Showing(faces[:t.Dice.Len()]...), nil
}

// FromSource returns a Roller that draws from src, without bias.
func FromSource(src rand.Source) Roller {
	if src == nil {
		return intNRoller(nil)
	}
	return FromIntN(func(n int) int {
		// A sound source is refused less than once in 2^57 draws.
		for range 16 {
			face, fair := scale(src.Uint64(), uint64(n))
			if fair {
				return int(face) - 1
			}
		}
		return -1
	})
}

// Crypto returns a Roller that draws from crypto/rand. Nobody can predict it,
// and it is safe for concurrent use.
func Crypto() Roller { return FromSource(cryptoSource{}) }

type cryptoSource struct{}

func (cryptoSource) Uint64() uint64 {
	var b [8]byte
	_, _ = cryptorand.Read(b[:]) // documented never to fail
	return binary.LittleEndian.Uint64(b[:])
}

// A Script is a [Roller] that deals known faces in order. When too few are left
// it returns an [*OutOfFacesError]. To play with real dice, ask the player for
// that throw and call the rule again with a longer script.
type Script struct{ faces []int }

// NewScript returns a script of the given faces.
func NewScript(faces ...int) *Script { return &Script{slices.Clone(faces)} }

// Left returns the number of faces not yet dealt.
func (s *Script) Left() int { return len(s.faces) }

// Roll implements [Roller]. A throw that fails takes no faces.
func (s *Script) Roll(t Throw) (Faces, error) {
	if s == nil {
		return Faces{}, ErrNoRoller
	}
	n := t.Dice.Len()
	if n > len(s.faces) {
		return Faces{}, &OutOfFacesError{t}
	}
	f := Showing(s.faces[:n]...)
	if t.Dice.Check(f) != nil {
		return Faces{}, fmt.Errorf("%w: %v cannot show %v", ErrFace, t.Dice, s.faces[:n])
	}
	s.faces = s.faces[n:]
	return f, nil
}

// An OutOfFacesError names the throw that a [Script] could not make. It matches
// [ErrOutOfFaces].
type OutOfFacesError struct{ Throw Throw }

// Error implements error.
func (e *OutOfFacesError) Error() string { return fmt.Sprintf("%v: need %v", ErrOutOfFaces, e.Throw) }

// Unwrap returns [ErrOutOfFaces].
func (e *OutOfFacesError) Unwrap() error { return ErrOutOfFaces }

// A Record is a throw and how it fell.
type Record struct {
	Throw Throw `json:"throw"`
	Faces Faces `json:"faces"`
	Typed bool  `json:"typed,omitzero"` // a player threw real dice and typed the faces
}

// Validate reports faces that the dice cannot show.
func (r Record) Validate() error { return r.Throw.Dice.Check(r.Faces) }

// A Recorder is a [Roller] that notes every throw made by another.
type Recorder struct {
	Roller  Roller
	Records []Record
}

// Roll implements [Roller].
func (r *Recorder) Roll(t Throw) (Faces, error) {
	if r == nil {
		return Faces{}, ErrNoRoller
	}
	f, err := ask(r.Roller, &t)
	if err == nil {
		r.Records = append(r.Records, Record{Throw: t, Faces: f})
	}
	return f, err
}
