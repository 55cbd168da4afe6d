package bdp

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/riposte/ruleset"
)

// The game's weapons. Copy one to change it.
var (
	Bow      = Weapon{Name: "Bow", Die: 6, Speed: Fast, Ranged: true, Bulky: true}
	Crossbow = Weapon{Name: "Crossbow", Die: 8, Speed: Fast, Ranged: true, Bulky: true}
	Greatbow = Weapon{Name: "Greatbow", Die: 10, Speed: Fast, Ranged: true, Bulky: true}

	Dagger           = Weapon{Name: "Dagger", Die: 6, Speed: Fast, Type: Piercing}
	CeremonialDagger = Weapon{Name: "Ceremonial Dagger", Die: 6, Speed: Fast, Type: Piercing, Tags: Tags{Bleed: 5}}
	ParryingDagger   = Weapon{Name: "Parrying Dagger", Die: 6, Speed: Fast, Type: Piercing, Tags: Tags{Counter: 1}}
	Rapier           = Weapon{Name: "Rapier", Die: 8, Speed: Balanced, Type: Piercing, Tags: Tags{Counter: 2}}
	Spear            = Weapon{Name: "Spear", Die: 8, Speed: Balanced, Type: Piercing, Tags: Tags{Push: 6}, Reach: true, OldReach: 3}
	WarPick          = Weapon{Name: "War Pick", Die: 8, Speed: Balanced, Type: Piercing, Tags: Tags{Bleed: 7}}
	BoarHuntingSpear = Weapon{Name: "Boar-Hunting Spear", Die: 10, Speed: Slow, Type: Piercing, Tags: Tags{Push: 7}, Reach: true, Bulky: true, OldReach: 4}

	Cudgel      = Weapon{Name: "Cudgel", Die: 6, Speed: Fast, Type: Bludgeoning}
	SimpleStaff = Weapon{Name: "Simple Staff", Die: 6, Speed: Fast, Type: Bludgeoning, Reach: true, OldReach: 2}
	SagesStaff  = Weapon{Name: "Sage's Staff", Die: 6, Speed: Fast, Type: Bludgeoning, Tags: Tags{Shock: 6}, Reach: true, OldReach: 3, OldNoShock: true}
	Flail       = Weapon{Name: "Flail", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 5}}
	Mace        = Weapon{Name: "Mace", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 8}}
	SpikedMace  = Weapon{Name: "Spiked Mace", Die: 8, Speed: Balanced, Type: Bludgeoning, Tags: Tags{Shock: 6}}
	Maul        = Weapon{Name: "Maul", Die: 10, Speed: Slow, Type: Bludgeoning, Tags: Tags{Shock: 6}, Bulky: true}
	Warhammer   = Weapon{Name: "Warhammer", Die: 10, Speed: Slow, Type: Bludgeoning, Tags: Tags{Shock: 7}, Bulky: true}

	Shortsword      = Weapon{Name: "Shortsword", Die: 6, Speed: Fast, Type: Slashing}
	Axe             = Weapon{Name: "Axe", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Heavy: 1}}
	Longsword       = Weapon{Name: "Longsword", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Sweep: 7}}
	Scimitar        = Weapon{Name: "Scimitar", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Sweep: 6}}
	ExecutionersAxe = Weapon{Name: "Executioner's Axe", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Brutal: 5}}
	Flamberge       = Weapon{Name: "Flamberge", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Bleed: 6}}
	Halberd         = Weapon{Name: "Halberd", Die: 8, Speed: Balanced, Type: Slashing, Tags: Tags{Sweep: 8}, Bulky: true, OldReach: 3}
	Greataxe        = Weapon{Name: "Greataxe", Die: 10, Speed: Slow, Type: Slashing, Tags: Tags{Heavy: 2}, Bulky: true}
	Greatsword      = Weapon{Name: "Greatsword", Die: 10, Speed: Slow, Type: Slashing, Tags: Tags{Sweep: 6}, Bulky: true}
)

var armory = []Weapon{
	Bow, Crossbow, Greatbow,
	Dagger, CeremonialDagger, ParryingDagger, Rapier, Spear, WarPick, BoarHuntingSpear,
	Cudgel, SimpleStaff, SagesStaff, Flail, Mace, SpikedMace, Maul, Warhammer,
	Shortsword, Axe, Longsword, Scimitar, ExecutionersAxe, Flamberge, Halberd, Greataxe, Greatsword,
}

// Weapons returns the game's 27 weapons.
func Weapons() []Weapon { return slices.Clone(armory) }

// Lookup finds a weapon by name, whatever the letter case, spaces and punctuation.
// The error for an unknown name suggests the nearest.
func Lookup(name string) (Weapon, error) {
	if len(name) > ruleset.MaxName {
		return Weapon{}, fmt.Errorf("%w: the name is %w of %d bytes", ruleset.ErrWeapon, ruleset.ErrLimit, ruleset.MaxName)
	}
	key := letters(name)
	nearest := slices.MinFunc(armory, func(a, b Weapon) int { return distance(key, letters(a.Name)) - distance(key, letters(b.Name)) })
	if !slices.Equal(key, letters(nearest.Name)) {
		return Weapon{}, fmt.Errorf("%w: none is called %q; did you mean %q?", ruleset.ErrWeapon, name, nearest.Name)
	}
	return nearest, nil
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
