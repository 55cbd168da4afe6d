package bdp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/riposte/ruleset"
)

// The commonest weapons of edition 1.32. Copy one to change it. [Rules.Lookup] finds any weapon of any edition.
var (
	Bow = Weapon{Name: "Bow", Die: 6, Speed: Fast, Ranged: true, Bulky: true}

	Dagger = Weapon{Name: "Dagger", Die: 6, Speed: Fast, Type: Piercing}
	Spear  = Weapon{Name: "Spear", Die: 8, Speed: Balanced, Type: Piercing, Tags: Tags{Push: 6}, Reach: true, OldReach: 3}

	Cudgel      = Weapon{Name: "Cudgel", Die: 6, Speed: Fast, Type: Bludgeoning}
	SimpleStaff = Weapon{Name: "Simple Staff", Die: 6, Speed: Fast, Type: Bludgeoning, Reach: true, OldReach: 2}
	Maul        = Weapon{Name: "Maul", Die: 10, Speed: Slow, Type: Bludgeoning, Tags: Tags{Shock: 6}, Bulky: true}

	Axe        = Weapon{Name: "Axe", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Heavy: 1}}
	Longsword  = Weapon{Name: "Longsword", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Sweep: 7}}
	Greatsword = Weapon{Name: "Greatsword", Die: 10, Speed: Slow, Type: Slashing, Tags: Tags{Sweep: 6}, Bulky: true}
)

var armory = []Weapon{
	Bow,
	{Name: "Crossbow", Die: 8, Speed: Fast, Ranged: true, Bulky: true},
	{Name: "Greatbow", Die: 10, Speed: Fast, Ranged: true, Bulky: true},
	Dagger,
	{Name: "Ceremonial Dagger", Die: 6, Speed: Fast, Type: Piercing, Tags: Tags{Bleed: 5}},
	{Name: "Parrying Dagger", Die: 6, Speed: Fast, Type: Piercing, Tags: Tags{Counter: 1}},
	{Name: "Rapier", Die: 8, Speed: Balanced, Type: Piercing, Tags: Tags{Counter: 2}},
	Spear,
	{Name: "War Pick", Die: 8, Speed: Balanced, Type: Piercing, Tags: Tags{Bleed: 7}},
	{Name: "Boar-Hunting Spear", Die: 10, Speed: Slow, Type: Piercing, Tags: Tags{Push: 7}, Reach: true, Bulky: true, OldReach: 4},
	Cudgel,
	SimpleStaff,
	{Name: "Sage's Staff", Die: 6, Speed: Fast, Type: Bludgeoning, Tags: Tags{Shock: 6}, Reach: true, OldReach: 3, OldNoShock: true},
	{Name: "Flail", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 5}},
	{Name: "Mace", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 8}},
	{Name: "Spiked Mace", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 6}},
	Maul,
	{Name: "Warhammer", Die: 10, Speed: Slow, Type: Bludgeoning, Tags: Tags{Shock: 7}, Bulky: true},
	{Name: "Shortsword", Die: 6, Speed: Fast, Type: Slashing},
	Axe,
	Longsword,
	{Name: "Scimitar", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Sweep: 6}},
	{Name: "Executioner's Axe", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Brutal: 5}},
	{Name: "Flamberge", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Bleed: 6}},
	{Name: "Halberd", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Sweep: 8}, Bulky: true, OldReach: 3},
	{Name: "Greataxe", Die: 10, Speed: Slow, Type: Slashing, Tags: Tags{Heavy: 2}, Bulky: true},
	Greatsword,
}

// replaced reports whether a weapon is one that edition 2 has in another form.
func replaced(w Weapon) bool {
	switch w.Name {
	case "Bow", "Crossbow", "Greatbow", "Flail", "Spiked Mace":
		return slices.Contains(armory, w)
	}
	return false
}

var secondArmory = append(slices.DeleteFunc(slices.Clone(armory), replaced),
	Weapon{Name: "Sling", Die: 6, Speed: Fast, Ranged: true, Short: true},
	Weapon{Name: "Shortbow", Die: 6, Speed: Fast, Type: Piercing, Ranged: true, Bulky: true},
	Weapon{Name: "Longbow", Die: 8, Speed: Fast, Type: Piercing, Ranged: true, Bulky: true, Tags: Tags{Heavy: 1}},
	Weapon{Name: "Crossbow", Die: 8, Speed: Fast, Type: Piercing, Ranged: true, Bulky: true, Loads: true},
	Weapon{Name: "Greatbow", Die: 10, Speed: Fast, Ranged: true, Bulky: true, Draws: true},
	Weapon{Name: "Pitch Fork", Die: 10, Speed: Slow, Type: Piercing, Bulky: true},
	Weapon{Name: "Flail", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Heavy: 1}},
	Weapon{Name: "Spiked Mace", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 7}},
	Weapon{Name: "Katana", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Quick: 2}},
)

// secondSpellings has the other names by which edition 2 finds a weapon.
var secondSpellings = map[string]string{"bow": "shortbow", "halbert": "halberd"}

func (r *Rules) armory() []Weapon {
	if r.second() {
		return secondArmory
	}
	return armory
}

// Weapons returns the 27 weapons of edition 1.32.
func Weapons() []Weapon { return Rules{}.Weapons() }

// Weapons returns those of the edition.
func (r Rules) Weapons() []Weapon { return slices.Clone(r.armory()) }

// Lookup is [Rules.Lookup] in edition 1.32.
func Lookup(name string) (Weapon, error) { return Rules{}.Lookup(name) }

// Lookup finds the edition's weapon by name, whatever the letter case, spaces and punctuation.
// The error for an unknown name suggests the nearest.
func (r Rules) Lookup(name string) (Weapon, error) {
	if len(name) > ruleset.MaxName {
		return Weapon{}, fmt.Errorf("%w: the name is %w of %d bytes", ruleset.ErrWeapon, ruleset.ErrLimit, ruleset.MaxName)
	}
	w, exact := r.ending(name)
	if exact {
		return w, nil
	}
	key := letters(name)
	nearest := slices.MinFunc(r.armory(), func(a, b Weapon) int { return distance(key, letters(a.Name)) - distance(key, letters(b.Name)) })
	return Weapon{}, fmt.Errorf("%w: none is called %q; did you mean %q?", ruleset.ErrWeapon, name, nearest.Name)
}

// ending returns the edition's weapon in whose name another ends, as "silver spear" does, or no weapon.
func (r *Rules) ending(name string) (w Weapon, exact bool) {
	words := strings.Fields(name)
	for i := range words {
		key := string(letters(strings.Join(words[i:], " ")))
		if r.second() {
			key = cmp.Or(secondSpellings[key], key)
		}
		at := slices.IndexFunc(r.armory(), func(w Weapon) bool { return key == string(letters(w.Name)) })
		if at >= 0 {
			return r.armory()[at], i == 0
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
