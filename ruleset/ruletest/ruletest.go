// Package ruletest helps you test your own rules. [TestGame] checks a game, and the invariants that all
// games share, in one call. [TestHosted] checks it as a host serves it, and [TestSolver] checks any
// shortcut that the solver takes. The generators draw valid dice, fighters, states and choices, for
// properties written with pgregory.net/rapid.
//
// The fighters that it draws have specials and conditions of every kind, so a blow can raise a score
// and a fighter can be idle. For a property of plain blows, start from [Character] and [Weapon].
//
// It is the only package of Riposte that imports rapid. Import it from tests, and
// rapid stays out of your program.
//
// Dice from [Roller] are draws like any other, so rapid shrinks a failing fight
// to its simplest faces.
package ruletest

import (
	"fmt"

	"pgregory.net/rapid"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Roller returns dice that are drawn from t as they are thrown. Each draw is labelled
// with whose throw it is and what it is for.
func Roller(t *rapid.T) dice.Roller { return drawn{t} }

type drawn struct{ t *rapid.T }

func (d drawn) Roll(throw dice.Throw) (dice.Faces, error) {
	faces := make([]int, throw.Dice.Len())
	for i := range faces {
		sides := throw.Dice.Sides(i)
		faces[i] = rapid.IntRange(1, sides).Draw(d.t, fmt.Sprintf("fighter %d's d%d for %s", throw.Who, sides, throw.For))
	}
	return dice.Showing(faces...), nil
}

// Pool draws from one to most of the usual damage dice, d4 to d12.
func Pool(most int) *rapid.Generator[dice.Pool] {
	sides := rapid.SliceOfN(rapid.SampledFrom([]int{4, 6, 8, 10, 12}), 1, max(1, min(most, dice.MaxDice)))
	return rapid.Map(sides, func(sides []int) dice.Pool { return dice.D(sides...) })
}

// Weapon draws bare hands, or a weapon of one or two dice.
func Weapon() *rapid.Generator[ruleset.Weapon] {
	armed := rapid.Custom(func(t *rapid.T) ruleset.Weapon {
		return ruleset.Weapon{Name: name.Draw(t, "name"), Dice: Pool(2).Draw(t, "dice")}
	})
	return rapid.OneOf(armed, rapid.Just(ruleset.Weapon{}))
}

var name = rapid.StringN(0, 12, ruleset.MaxName)

// Character draws a character who can fight: a player character or an NPC, with
// up to 18 HP and 24 in each ability, perhaps wounded, armored, Doomed, Impaired
// or Enhanced. The name is any text.
func Character() *rapid.Generator[ruleset.Character] {
	return rapid.Custom(func(t *rapid.T) ruleset.Character {
		score := func(label string, least, most int) ruleset.Score {
			top := rapid.IntRange(least, most).Draw(t, label)
			return ruleset.Score{Now: top - rapid.IntRange(0, top-least).Draw(t, label+" lost"), Max: top}
		}
		seldom := func(label string) bool { return rapid.IntRange(0, 9).Draw(t, label) == 5 }
		return ruleset.Character{
			Name: name.Draw(t, "name"),
			HP:   score("HP", 0, 18), STR: score("STR", 1, 24), DEX: score("DEX", 1, 24), WIL: score("WIL", 1, 24),
			Armor: rapid.IntRange(0, ruleset.MaxWorn+1).Draw(t, "Armor"), NPC: rapid.Bool().Draw(t, "NPC"),
			Doomed: seldom("Doomed"), Impaired: seldom("Impaired"), Enhanced: seldom("Enhanced"),
		}
	})
}
