package dice

import (
	"errors"

	"example.com/riposte/internal/enum"
	"example.com/riposte/internal/strict"
)

// Errors to test for with [errors.Is].
var (
	ErrNoRoller   = errors.New("no roller")
	ErrDice       = errors.New("invalid dice")
	ErrSave       = errors.New("invalid save")
	ErrFace       = errors.New("impossible face")
	ErrOutOfFaces = errors.New("out of faces")

	// ErrLimit marks input past a stated limit, in every package of Riposte.
	ErrLimit = errors.New("past the limit")
	// ErrWord marks text that names no value of an enumeration, in every package.
	ErrWord = enum.ErrWord
	// ErrJSON marks JSON that was refused, in every package.
	ErrJSON = strict.ErrJSON
)
