package bdp

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
)

// A Book is a set of traits. It never changes, and is not saved: a program passes it
// in again when it opens a match. A nil Book is empty.
type Book struct {
	traits   map[string][]*Trait // by name, as it is written and in lower case
	miracles []*Trait
}

// NewBook returns a book of the traits. Two may share a name only if they are for different editions.
func NewBook(traits ...Trait) (*Book, error) {
	b := &Book{traits: make(map[string][]*Trait, len(traits))}
	for _, t := range traits {
		key := strings.ToLower(t.Name)
		clashes := func(other *Trait) bool { return other.holdsIn(cmp.Or(t.Edition, other.Edition)) }
		if slices.ContainsFunc(b.traits[key], clashes) || t.Name == "" || len(t.Name) > ruleset.MaxName {
			return nil, fmt.Errorf("%w: each needs a name of its own, and %.40q is not one", ErrTrait, t.Name)
		}
		if !slices.Contains([]Edition{"", Edition132, Edition2}, t.Edition) {
			return nil, fmt.Errorf("%w: %q is for edition 1.32, 2 or all, not %.20q", ErrTrait, t.Name, t.Edition)
		}
		b.traits[key] = append(b.traits[key], &t)
		if t.Miracle != nil {
			b.miracles = append(b.miracles, &t)
		}
	}
	for _, t := range traits {
		b.traits[t.Name] = b.traits[strings.ToLower(t.Name)]
	}
	return b, nil
}

func (t *Trait) holdsIn(e Edition) bool { return t.Edition == "" || t.Edition == e }

// traitRule and the name of a trait are the Rule of a condition that it has given.
const traitRule = "trait "

// A taken is a trait as a fighter has it.
type taken struct {
	*Trait
	word  string             // what it was chosen for
	owner *Trait             // whose Condition this is, or else the trait itself
	borne *ruleset.Condition // by which they have it, if they do
}

// find returns the traits of a name such as "Elemental (fire)", of any edition, and the word in its brackets.
func (b *Book) find(written string) (_ []*Trait, word string) {
	if b == nil {
		return nil, ""
	}
	found := b.traits[strings.TrimPrefix(written, traitRule)]
	if found != nil {
		return found, ""
	}
	name, _, word := ruleset.SplitSkill(written)
	found = b.traits[name]
	if found == nil {
		found = b.traits[strings.ToLower(name)]
	}
	if found != nil {
		return found, word
	}
	return b.traits[strings.ToLower(written)], ""
}

// Trait returns what a name such as "Elemental (fire)" stands for in the edition, if anything. For the Rule of a
// condition, it returns the trait that gave it.
func (r Rules) Trait(name string) (Trait, bool) {
	t := r.Book.take(name, r.edition())
	if t.Trait == nil {
		return Trait{}, false
	}
	return *t.Trait, true
}

func (b *Book) take(written string, e *edition) taken {
	found, word := b.find(written)
	for _, t := range found {
		if t.holdsIn(e.skillsOf) {
			return taken{Trait: t, word: word, owner: t}
		}
	}
	return taken{}
}

// knows reports a name among a fighter's Traits that no edition has.
func (b *Book) knows(f *Fighter) error {
	seen := make([]string, 0, 16)
	for name := range f.Traits.All() {
		found, _ := b.find(name)
		if found == nil {
			return fmt.Errorf("%w: %q has %.40q, which is not among %q in Rules.Book", ErrTrait, f.Name, name, b.names())
		}
		if slices.Contains(seen, name) {
			return fmt.Errorf("%w: %q has %q twice", ErrTrait, f.Name, name)
		}
		seen = append(seen, name)
	}
	return nil
}

func (b *Book) names() (names []string) {
	if b == nil {
		return nil
	}
	for same := range maps.Values(b.traits) {
		names = append(names, same[0].Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// skilled reports whether any trait may act for the fighter.
func (f *Fighter) skilled() bool {
	for d := range f.Conditions.All() {
		if strings.HasPrefix(d.Rule, traitRule) {
			return true
		}
	}
	return !f.Traits.IsZero() || !f.Skills.IsZero() || !f.Features.IsZero()
}

// traitsOf yields the traits of the fighter at i that the edition has, each once, and then those of their conditions.
func (s *scene) traitsOf(i int) iter.Seq[taken] {
	return func(yield func(taken) bool) {
		f, seen := s.fighter(i), make([]taken, 0, 8)
		for _, list := range [...]ruleset.List[string]{f.Traits, f.Skills, f.Features} {
			for name := range list.All() {
				t := s.rules.Book.take(name, s.edition)
				if t.Trait == nil || t.Miracle != nil || slices.Contains(seen, t) {
					continue
				}
				seen = append(seen, t)
				if !yield(t) {
					return
				}
			}
		}
		for d := range f.Conditions.All() {
			if !strings.HasPrefix(d.Rule, traitRule) {
				continue
			}
			t := s.rules.Book.take(d.Rule, s.edition)
			if t.Trait != nil && t.Condition != nil && !yield(taken{Trait: t.Condition, owner: t.Trait, borne: kept(d)}) {
				return
			}
		}
	}
}

// hasTrait reports whether the fighter at i has one that passes a test.
func (s *scene) hasTrait(i int, test func(*Trait) bool) bool {
	found := false
	s.suppose(func() { found = s.callOn(i, test) })
	return found
}

// callOn is hasTrait, and notes that the trait has acted.
func (s *scene) callOn(i int, test func(*Trait) bool) bool {
	if !s.skilled {
		return false
	}
	for t := range s.traitsOf(i) {
		if test(t.Trait) {
			_ = s.contextOf(i, t).finish(true) // it has rolled nothing
			return true
		}
	}
	return false
}

// miraclesOf returns those that a fighter can work.
func (s *scene) miraclesOf(f *Fighter) (all []*Trait) {
	if s.rules.Book == nil || f.shared().Faith() == 0 {
		return nil
	}
	for _, t := range s.rules.Book.miracles {
		known := !s.edition.miraclesAreLearned
		for name := range f.Miracles.All() {
			known = known || s.rules.Book.take(name, s.edition).Trait == t
		}
		if known && t.holdsIn(s.edition.skillsOf) {
			all = append(all, t)
		}
	}
	return all
}

// tellUnruled tells of each of a fighter's skills, features and miracles that does nothing in these rules.
func (r *Rules) tellUnruled(f *Fighter, told *ruleset.Account) {
	for _, name := range f.traitNames() {
		t := r.Book.take(name, r.edition())
		if t.Trait == nil || t.Miracle != nil {
			told.Say("skill_unused", name)
		}
	}
	usable := r.facing(nil).miraclesOf(f)
	for name := range f.Miracles.All() {
		if !slices.Contains(usable, r.Book.take(name, r.edition()).Trait) {
			told.Say("skill_unused", name)
		}
	}
}

func (f *Fighter) traitNames() []string {
	return slices.AppendSeq(slices.AppendSeq(slices.Collect(f.Traits.All()), f.Skills.All()), f.Features.All())
}
