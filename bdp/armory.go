package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// The commonest weapons of edition 1.32. Copy one to change it. [Rules.Lookup] finds any weapon of any edition.
var (
	Bow = listed("Bow", 6, "ranged, bulky")

	Dagger = listed("Dagger", 6, "piercing")
	Spear  = listed("Spear", 8, "piercing, reach, push 6, reach 3")

	Cudgel      = listed("Cudgel", 6, "bludgeoning")
	SimpleStaff = listed("Simple Staff", 6, "bludgeoning, reach, reach 2")
	Maul        = listed("Maul", 10, "bludgeoning, bulky, shock 6")

	Axe        = listed("Axe", 8, "slashing, heavy 1")
	Longsword  = listed("Longsword", 8, "slashing, sweep 7")
	Greatsword = listed("Greatsword", 10, "slashing, bulky, sweep 6")
)

// listed returns a weapon of the game's tables. A number after "reach" is its Reach X of the old edition.
func listed(name string, die int, qualities string) Weapon {
	w := Weapon{Name: name, Dice: dice.D(die), Bulky: strings.Contains(qualities, "bulky")}
	w.Ranged = strings.Contains(qualities, "ranged")
	w.Speed = w.Pace()
	w.Read = true
	for quality := range strings.SplitSeq(qualities, ", ") {
		w.Take(quality)
	}
	return w
}

var firstArmory = newArmory(nil,
	Bow,
	listed("Crossbow", 8, "ranged, bulky"),
	listed("Greatbow", 10, "ranged, bulky"),
	Dagger,
	listed("Ceremonial Dagger", 6, "piercing, bleed 5"),
	listed("Parrying Dagger", 6, "piercing, counter 1"),
	listed("Rapier", 8, "piercing, counter 2"),
	Spear,
	listed("War Pick", 8, "piercing, bleed 7"),
	listed("Boar-Hunting Spear", 10, "piercing, bulky, reach, push 7, reach 4"),
	Cudgel,
	SimpleStaff,
	listed("Sage's Staff", 6, "bludgeoning, reach, shock 6, reach 3, old no shock"),
	listed("Flail", 8, "bludgeoning, shock 5"),
	listed("Mace", 8, "bludgeoning, shock 8"),
	listed("Spiked Mace", 8, "bludgeoning, shock 6"),
	Maul,
	listed("Warhammer", 10, "bludgeoning, bulky, shock 7"),
	listed("Shortsword", 6, "slashing"),
	Axe,
	Longsword,
	listed("Scimitar", 8, "slashing, sweep 6"),
	listed("Executioner's Axe", 8, "slashing, brutal 5"),
	listed("Flamberge", 8, "slashing, bleed 6"),
	listed("Halberd", 8, "slashing, bulky, sweep 8, reach 3"),
	listed("Greataxe", 10, "slashing, bulky, heavy 2"),
	Greatsword,
)

var secondArmory = firstArmory.revised(map[string]string{"bow": "shortbow", "halbert": "halberd"},
	listed("Sling", 6, "ranged, short range"),
	listed("Shortbow", 6, "ranged, bulky, piercing"),
	listed("Longbow", 8, "ranged, bulky, piercing, heavy 1"),
	listed("Crossbow", 8, "ranged, bulky, piercing, loads"),
	listed("Greatbow", 10, "ranged, bulky, draws"),
	listed("Pitch Fork", 10, "piercing, bulky"),
	listed("Flail", 8, "bludgeoning, heavy 1"),
	listed("Spiked Mace", 8, "bludgeoning, shock 7"),
	listed("Katana", 8, "slashing, quick 2"),
)

// An armory is the weapons of an edition.
type armory struct {
	all      []Weapon
	byName   map[string]Weapon // by its letters, and by those of any other name for it
	replaced []Weapon          // those of the edition before that it has in another form
}

func newArmory(otherNames map[string]string, all ...Weapon) *armory {
	a := &armory{all: all, byName: map[string]Weapon{}}
	for _, w := range all {
		a.byName[string(letters(w.Name))] = w
	}
	for other, name := range otherNames {
		a.byName[other] = a.byName[name]
	}
	return a
}

// revised returns the armory with more weapons, each in place of any of its name.
func (a *armory) revised(otherNames map[string]string, more ...Weapon) *armory {
	added := newArmory(otherNames, more...)
	var stay, replaced []Weapon
	for _, w := range a.all {
		if added.byName[string(letters(w.Name))] == (Weapon{}) {
			stay = append(stay, w)
		} else {
			replaced = append(replaced, w)
		}
	}
	next := newArmory(otherNames, append(stay, more...)...)
	next.replaced = replaced
	return next
}

// check refuses a weapon of the edition before, if this one has it in another form.
func (a *armory) check(w *Weapon) error {
	for i := range a.replaced {
		old := &a.replaced[i]
		asListed := w.Handling
		asListed.TwoHanded = false
		if asListed == old.Handling && w.Qualities == "" && strings.EqualFold(w.Name, old.Name) {
			return fmt.Errorf("%w: this %s is edition 1.32's; get that of this one from Rules.Lookup", ruleset.ErrWeapon, w.Name)
		}
	}
	return nil
}

// Weapons returns the 27 weapons of edition 1.32.
func Weapons() []Weapon { return Rules{}.Weapons() }

// Weapons returns those of the edition.
func (r Rules) Weapons() []Weapon { return slices.Clone(r.edition().armory.all) }

// Lookup is [Rules.Lookup] in edition 1.32.
func Lookup(name string) (Weapon, error) { return Rules{}.Lookup(name) }

// Lookup finds the edition's weapon by name, whatever the letter case, spaces and punctuation.
// The error for an unknown name suggests the nearest.
func (r Rules) Lookup(name string) (Weapon, error) {
	if len(name) > ruleset.MaxName {
		return Weapon{}, fmt.Errorf("%w: the name is %w of %d bytes", ruleset.ErrWeapon, ruleset.ErrLimit, ruleset.MaxName)
	}
	w, exact := r.edition().ending(name)
	if exact {
		return w, nil
	}
	key := letters(name)
	nearest := slices.MinFunc(r.Weapons(), func(a, b Weapon) int {
		return cmp.Compare(distance(key, letters(a.Name)), distance(key, letters(b.Name)))
	})
	return Weapon{}, fmt.Errorf("%w: none is called %q; did you mean %q?", ruleset.ErrWeapon, name, nearest.Name)
}

// ending returns the edition's weapon in whose name another ends, as "silver spear" does, or no weapon.
func (e *edition) ending(name string) (_ Weapon, exact bool) {
	words := strings.Fields(name)
	for i := range words {
		w, found := e.armory.byName[string(letters(strings.Join(words[i:], " ")))]
		if found {
			return w, i == 0
		}
	}
	return Weapon{}, false
}

func letters(name string) []rune {
	return slices.DeleteFunc([]rune(strings.ToLower(name)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// distance counts the letters to add, drop or change to turn a into b.
func distance(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
