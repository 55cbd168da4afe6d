package bdp

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// MaxRepeats is the most bonus attacks that traits can add to one attack.
const MaxRepeats = 5

// A Trait is named behaviour that a ruleset.Special has no words for: a skill, or a table's own
// weapon tag. A fighter holds the names of their traits, and the [Book] in the Rules gives
// them meaning.
//
// Each hook may be nil. It acts by changing its second argument, or through the methods of its [Context], and the
// account then says so. It must change nothing else, and keep nothing: a round may be played again.
type Trait struct {
	Name string
	Help string // one line on what it does

	Uses  int  // that [Context.Spend] has, in each fight; 0 for no limit
	Daily bool // they come back only with a night's rest

	OnRoll     func(*Context, *Roll)     // before a damage roll of their own
	OnAttacked func(*Context, *Roll)     // before one against them
	AfterRoll  func(*Context, *Roll)     // once one of their own has a Value
	OnBlow     func(*Context, *Incoming) // a blow or a damaging effect is about to land on them
	AfterHit   func(*Context, *Hit)      // a blow of theirs has landed, or a Counter
	OnSave     func(*Context, *Save)     // before a save of their own, or of an ally's while they are Up
	AfterSave  func(*Context, *Save)     // once one of those has been rolled

	// Offers returns more intentions for them to choose from, while there is a use left. One that is chosen spends
	// a use when their turn comes, and the hooks then find it Declared for the round.
	Offers func(*Context) []Intention
	OnTurn func(*Context) // their turn has come, and nothing has stopped it

	Immune Condition // they never get it
}

// A Roll is a damage roll.
type Roll struct {
	By, Target *Fighter
	Weapon     Weapon // the first that is used; zero for bare hands

	Dice               dice.Pool // of the weapons. An Impaired roll is a d4 instead, and an Enhanced one adds a d12
	Impaired, Enhanced bool
	Damage             int // added once the roll has landed, but not in a Parry

	// For AfterRoll, which can change only Damage and Value.
	Value int // what Armor comes off, and what tags look at; at least 1
	Sides int // of the die that was kept
}

func (r *Roll) limit() {
	if r.Sides > 0 {
		r.Value = min(max(r.Value, 1), ruleset.MaxScore)
	}
}

// An Incoming is a blow or a damaging effect, as it meets Armor.
type Incoming struct {
	By     *Fighter // nil for an effect
	Weapon Weapon
	Effect ruleset.Effect

	Armor  int // what is worn, from 0 to 3
	Damage int // added to its damage, or below 0 to take some off
}

func (in *Incoming) limit() {
	in.Armor = min(max(in.Armor, 0), ruleset.MaxWorn)
	if in.Effect.IgnoresArmor {
		in.Armor = 0
	}
}

// A Hit is a blow that has landed.
type Hit struct {
	Target   *Fighter
	Weapon   Weapon
	Roll     int  // the damage roll
	Sides    int  // of the die that was kept
	Damage   int  // after Armor
	Critical bool // it did Critical Damage
	Killed   bool

	// For a trait to set.
	Morale bool // the target's side owes a morale save
	Again  bool // in a round, a bonus attack, up to MaxRepeats times: on another foe, if this one fell

	defending bool // it came of a Parry or a Counter, which earns no attack
}

func (h *Hit) limit() { h.Again = h.Again && !h.defending }

// A Save is one of a fighter's, or their part in a contest of a showdown.
type Save struct {
	Who     *Fighter
	For     Purpose
	Ability ruleset.Stat

	Score, Difficulty       int
	Advantage, Disadvantage bool
	Pass, Fail              bool // with no roll; both together are neither

	// For AfterSave, which is not called for a contest.
	Passed bool
	Again  bool // set it to have the save rolled once more
}

func (s *Save) limit() {
	s.Score = max(s.Score, 0)
	s.Difficulty = max(s.Difficulty, 0)
}

// A Purpose is what a [Save] is for.
type Purpose uint8

// The purposes.
const (
	OtherSave    Purpose = iota // against a gambit, Shock or an effect; to retreat; a contest
	OrderSave                   // initiative, or a tied clash
	CriticalSave                // against Critical Damage
	MoraleSave
)

// A Book is a set of traits. It never changes, and is not saved: a program passes it
// in again when it opens a match. A nil Book is empty.
type Book struct{ traits map[string]*Trait }

// NewBook returns a book of the traits, whose names must differ.
func NewBook(traits ...Trait) (*Book, error) {
	b := &Book{traits: make(map[string]*Trait, len(traits))}
	for _, t := range traits {
		if b.traits[t.Name] != nil || t.Name == "" || len(t.Name) > ruleset.MaxName {
			return nil, fmt.Errorf("%w: each needs a name of its own, and %.40q is not one", ErrTrait, t.Name)
		}
		b.traits[t.Name] = &t
	}
	return b, nil
}

func (b *Book) all() map[string]*Trait {
	if b == nil {
		return nil
	}
	return b.traits
}

func (b *Book) knows(f *Fighter) error {
	seen := make([]string, 0, 16)
	for name := range f.Traits.All() {
		if b.all()[name] == nil {
			return fmt.Errorf("%w: %q has %.40q, which is not among %q in Rules.Book", ErrTrait, f.Name, name, slices.Sorted(maps.Keys(b.all())))
		}
		if slices.Contains(seen, name) {
			return fmt.Errorf("%w: %q has %q twice", ErrTrait, f.Name, name)
		}
		seen = append(seen, name)
	}
	return nil
}

// traitsOf yields those traits of the fighter at i that the Book has.
func (s *scene) traitsOf(i int) iter.Seq[*Trait] {
	return func(yield func(*Trait) bool) {
		for name := range s.fighter(i).Traits.All() {
			t := s.rules.Book.all()[name]
			if t != nil && !yield(t) {
				return
			}
		}
	}
}
