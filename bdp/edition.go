package bdp

import (
	"cmp"
	"fmt"

	"example.com/riposte/internal/enum"
	"example.com/riposte/ruleset"
)

// An Edition is a printing of the game.
type Edition string

// The editions. With none set it is 1.32.
const (
	Edition132 Edition = "1.32" // that of the article on Reach and Push
	Edition2   Edition = "2"    // the one in print
	EditionOld Edition = "old"  // the one before 1.32: OldParry, OldReach and OldGambit together
)

// OldEdition returns the rules of [EditionOld], set one by one.
func OldEdition() Rules { return Rules{OldParry: true, OldReach: true, OldGambit: true} }

func (r *Rules) second() bool { return r.Edition == Edition2 }

func (r *Rules) oldParry() bool { return r.OldParry || r.Edition == EditionOld }

func (r *Rules) oldReach() bool { return r.OldReach || r.Edition == EditionOld }

func (r *Rules) oldGambit() bool { return r.OldGambit || r.Edition == EditionOld }

// lacks returns the error for an option that the edition does not have.
func (r *Rules) lacks(option string) error {
	return fmt.Errorf("%w: edition %s has no %s", ruleset.ErrRules, cmp.Or(r.Edition, Edition132), option)
}

func (r *Rules) validateEdition() error {
	switch {
	case r.Edition == "":
		return nil
	case !r.second():
		return enum.OneOf(errEdition, r.Edition, Edition132, Edition2, EditionOld)
	case r.OldParry:
		return r.lacks("old_parry")
	case r.OldReach:
		return r.lacks("old_reach")
	case r.OldGambit:
		return r.lacks("old_gambit")
	case r.HitLocations:
		return r.lacks("hit_locations, since it always rolls for one")
	case cmp.Or(r.Defence, AnyGear) != AnyGear:
		return r.lacks("defence rule but its own")
	}
	return nil
}

var errEdition = fmt.Errorf("%w: edition", ruleset.ErrRules)

// knows reports a trait that is not in the Book, or a weapon that is another edition's.
func (r *Rules) knows(f *Fighter) error {
	for _, w := range [...]*Weapon{&f.Weapon, &f.Second} {
		if r.second() && replaced(*w) {
			return fmt.Errorf("%w: this %s is edition 1.32's; get that of edition 2 from Rules.Lookup", ruleset.ErrWeapon, w.Name)
		}
	}
	return r.Book.knows(f)
}

// checkBreak refuses to have a weapon destroyed to Enhance its attack, in the edition that lacks that.
func (r *Rules) checkBreak(breaks bool) error {
	if breaks && r != nil && r.second() {
		return r.lacks("breaking of a weapon to Enhance its attack")
	}
	return nil
}
