// Package skills has the skills, the monsters' features and the miracles of Block, Dodge, Parry that act in a
// fight, each as its edition has it. Put [Book] in the rules, and their names in a fighter's Skills, Features and
// Miracles, as a stat block does.
//
// Each is an ordinary bdp.Trait, so this package is also a model for your own.
//
// What only the referee can know is a condition with nothing but a name: "mounted", "audience" or "ruckus". A foe
// is a word, as in "Know Your Enemy (goblin)", if it stands in their name or notes.
package skills

import (
	"slices"
	"sync"

	"example.com/riposte/bdp"
)

// All returns the skills, features and miracles, to list them or to add to them with bdp.NewBook. A name comes twice
// if the editions differ on it.
func All() []bdp.Trait {
	return slices.Concat(passive(), declared(), actions(), features(), miracles())
}

var book = sync.OnceValue(func() *bdp.Book {
	b, _ := bdp.NewBook(All()...) // a test checks them
	return b
})

// Book returns a book of them all.
func Book() *bdp.Book { return book() }

const (
	first  = bdp.Edition132
	second = bdp.Edition2
)
