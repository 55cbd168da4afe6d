package match

// Format is the version of the log that this package writes.
const Format = 5

// Limits of a match. Past one, the error is a [ruleset.ErrLimit].
const (
	MaxFighters = 100
	MaxEntry    = 4 << 20  // bytes
	MaxLog      = 69 << 20 // bytes, counting a line end for each entry; the last 5 MiB are kept for an ending

	maxEntries = MaxLog / 40 // no entry is shorter, so no log within MaxLog has more
)

// A Kind is what was done in an entry, or what a question wants done.
type Kind string

// The kinds. The first three answer questions.
const (
	Choice     Kind = "choice"   // sealed until all are in
	Decision   Kind = "decision" // within a round
	RealThrow  Kind = "throw"
	Start      Kind = "start"
	Correction Kind = "correction"
	Ending     Kind = "ending"
	Undo       Kind = "undo"
	DiceSwitch Kind = "dice_switch"
	Ruling     Kind = "ruling" // any other change of the referee's
	Reveal     Kind = "reveal" // a round with nobody to wait for
	Withdrawal Kind = "withdrawal"
	Hiding     Kind = "hiding"
)
