package match

// A Store keeps one match's log: a file, or the rows of a table. Each entry is one
// line of JSON. Several matches, in several programs, may share one.
type Store interface {
	// Entries returns all that were appended, in order and byte for byte.
	Entries() ([][]byte, error)
	// Append adds entry n, counting from 1, and returns once it is safe from a
	// crash. It must fail if the store already has an entry n. It may fail after
	// writing, as on a time-out.
	Append(n int, entry []byte) error
}
