package bdp

import (
	"fmt"
	"maps"
	"slices"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/story"
)

// MaxRepeats is the most bonus attacks that traits can add to one attack.
const MaxRepeats = 5

// A Trait is named behaviour that a ruleset.Special has no words for: a skill, or a table's own
// weapon tag. A fighter holds the names of their traits, and the [Book] in the Rules gives
// them meaning. Either function may be nil. Both must depend on their argument alone.
type Trait struct {
	Name string
	Help string // one line on what it does

	// Adjust changes a throw or a save of the fighter who has the trait.
	Adjust func(Situation) Adjustment
	// Follow says what comes of a blow of theirs that has landed.
	Follow func(Hit) Sequel
}

// The occasions on which [Trait.Adjust] is asked, each with the fields of an [Adjustment] that it reads.
const (
	Attacking     = "attacking"      // a damage roll: Die, Power and Damage
	Defending     = "defending"      // a blow or an effect is about to land: Armor
	StrikingFirst = "striking_first" // the DEX save for initiative or a tied clash: Edge
	Disarming     = "disarming"      // they would be disarmed: Immune
)

// A Situation is how two fighters stand. It has no HP and no STR.
type Situation struct {
	Occasion string
	Self     Stance
	Other    Stance // zero if there is no one in particular
}

// A Stance is what a trait can see of a fighter.
type Stance struct {
	Weapon, Second Weapon // in use; zero for an empty hand
	Shield         bool
	Worn           int // Armor
	Detachment     bool
}

// An Adjustment is what a trait changes. The zero value is nothing.
type Adjustment struct {
	Die    int // in place of the first weapon's
	Power  ruleset.Power
	Damage int // added once the roll has landed, but not in a parry
	Armor  int // added to worn Armor, up to 3 in all
	Edge   dice.Edge
	Immune bool
}

// A Hit is a blow that has landed.
type Hit struct {
	Self, Other Stance // Self.Weapon is the one that struck
	Roll        int    // the damage roll
	Sides       int    // of the die that was kept
	Damage      int    // after Armor
	Critical    bool   // it did Critical Damage
	Killed      bool
}

// A Sequel is what follows a [Hit]. The zero value is nothing.
type Sequel struct {
	OnTarget, OnSelf ruleset.Effect
	Morale           bool // the target's side owes a morale save
	Again            bool // in a round, a bonus attack, up to MaxRepeats times: on another foe, if this one fell
}

// A TraitUse is a trait that has acted, and whose it is.
type TraitUse struct {
	Who   story.Who `json:"who"`
	Trait string    `json:"trait"`
}

// A Book is a set of traits. It never changes, and is not saved: a program passes it
// in again when it opens a match. A nil Book is empty.
type Book struct{ traits map[string]Trait }

// NewBook returns a book of the traits, whose names must differ.
func NewBook(traits ...Trait) (*Book, error) {
	b := &Book{traits: make(map[string]Trait, len(traits))}
	for _, t := range traits {
		_, twice := b.traits[t.Name]
		if twice || t.Name == "" {
			return nil, fmt.Errorf("%w: each needs a name of its own, and %.40q is not one", ErrTrait, t.Name)
		}
		b.traits[t.Name] = t
	}
	return b, nil
}

func (b *Book) knows(f *Fighter) error {
	if f.Traits.IsZero() {
		return nil
	}
	var names map[string]Trait
	if b != nil {
		names = b.traits
	}
	seen := make([]string, 0, 16)
	for name := range f.Traits.All() {
		_, known := names[name]
		if !known {
			return fmt.Errorf("%w: %q has %.40q, which is not among %q in Rules.Book", ErrTrait, f.Name, name, slices.Sorted(maps.Keys(names)))
		}
		if slices.Contains(seen, name) {
			return fmt.Errorf("%w: %q has %q twice", ErrTrait, f.Name, name)
		}
		seen = append(seen, name)
	}
	return nil
}

func (f *Fighter) stance(h Hands) Stance {
	if f == nil {
		return Stance{}
	}
	weapons := f.wielded(h)
	s := Stance{Weapon: *weapons[0], Shield: f.Shield, Worn: f.worn(), Detachment: f.Detachment}
	if weapons[1] != nil {
		s.Second = *weapons[1]
	}
	return s
}

// adjusted is the sum of what a fighter's traits change.
type adjusted struct {
	die, damage, armor int
	impaired, enhanced bool
	advantage, setback bool
	immune             bool
	harmless           bool // by a condition of the target's
	uses               []TraitUse
}

// adjust asks each of a fighter's traits. The other fighter may be nil.
func (r *Rules) adjust(o string, f *Fighter, h Hands, other *Fighter) (sum adjusted) {
	if f.Traits.IsZero() {
		return sum
	}
	s := Situation{Occasion: o, Self: f.stance(h), Other: other.stance(BothHands)}
	for name := range f.Traits.All() {
		hook := r.Book.traits[name].Adjust
		if hook == nil {
			continue
		}
		a := hook(s).readOn(o)
		if a == (Adjustment{}) {
			continue
		}
		sum.die = max(sum.die, a.Die)
		sum.damage += a.Damage
		sum.armor += a.Armor
		sum.impaired = sum.impaired || a.Power == ruleset.Impaired
		sum.enhanced = sum.enhanced || a.Power == ruleset.Enhanced
		sum.advantage = sum.advantage || a.Edge == dice.Advantage
		sum.setback = sum.setback || a.Edge == dice.Disadvantage
		sum.immune = sum.immune || a.Immune
		sum.uses = append(sum.uses, TraitUse{f.who(), name})
	}
	return sum
}

// readOn keeps the fields that an occasion reads.
func (a Adjustment) readOn(o string) Adjustment {
	switch o {
	case Attacking:
		return Adjustment{Die: a.Die, Power: a.Power, Damage: a.Damage}
	case Defending:
		return Adjustment{Armor: a.Armor}
	case StrikingFirst:
		return Adjustment{Edge: a.Edge}
	default:
		return Adjustment{Immune: a.Immune}
	}
}

// edges returns the traits' advantage and disadvantage, for dice.Net.
func (a adjusted) edges() (up, down dice.Edge) {
	if a.advantage {
		up = dice.Advantage
	}
	if a.setback {
		down = dice.Disadvantage
	}
	return up, down
}
