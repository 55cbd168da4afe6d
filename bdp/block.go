package bdp

import (
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// FromBlock makes a fighter from a stat block, and lists what it assumed and what
// these rules will not apply. An attack is one of the game's weapons if it has that
// weapon's name and die, and two dice are two weapons.
func (Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	c, w, assumed, err := b.Character(o)
	if err != nil {
		return Fighter{}, nil, err
	}
	f := Fighter{Character: c}
	sides := make([]int, w.Dice.Len())
	for i := range sides {
		sides[i] = w.Dice.Sides(i)
	}
	if len(sides) > 2 {
		slices.SortFunc(sides, func(a, b int) int { return b - a })
		sides = sides[:2]
		assumed.Add("dice_unused", "A fighter has two hands, so only the largest two dice of {attack} count.", w)
	}
	known, unknown := Lookup(w.Name)
	for i, die := range sides {
		*[]*Weapon{&f.Weapon, &f.Second}[i] = Weapon{Name: w.Name, Die: die}
	}
	switch pair := len(sides) == 2; {
	case len(sides) == 0:
	case unknown == nil && sides[0] == known.Die && (!pair || sides[1] == known.Die && !known.Bulky):
		if f.Weapon = known; pair {
			f.Second = known
		}
		assumed = slices.DeleteFunc(assumed, func(e ruleset.Event) bool {
			return known.Bulky && strings.EqualFold(e.Values["quality"], "bulky")
		})
		assumed.Add("weapon_matched", "{attack} is the game's {weapon}, with its type and tags.", w, known.Name)
	case unknown == nil:
		assumed.Add("weapon_differs", "{attack} is not the game's {weapon}, so it is a melee weapon with no type or tags.", w, known)
	default:
		assumed.Add("weapon_unknown", "{attack} is none of the game's weapons, so it is a melee weapon with no type or tags.", w)
	}
	if c.NPC {
		assumed.Add("no_reactions", "As an NPC, knows no reactions.")
	}
	return f, assumed, nil
}
