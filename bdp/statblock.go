package bdp

import (
	"slices"

	"example.com/riposte/internal/monster"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// FromBlock makes a fighter from a stat block, and lists what it assumed and what
// these rules will not apply. Attacks after the first become Spares.
//
// An attack is one of the game's weapons if it has that weapon's name and die, and two
// dice are two weapons. A bow, crossbow or sling of any name is ranged.
func (Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	m, assumed, err := monster.Read(b, o)
	if err != nil {
		return Fighter{}, nil, err
	}
	f := Fighter{Character: m.Character, Detachment: m.Detachment, Fearless: m.Fearless, Shield: m.Shield}
	if m.Shield && f.Armor < ruleset.Shield {
		f.Armor = ruleset.Shield
		assumed.Add("shield_armor", "No Armor is printed, so the shield gives 1.")
	}
	for i, attack := range m.Attacks {
		grip := gripOf(attack, &assumed)
		grip.Shield = m.Shield && grip.Weapon.slots()+grip.Second.slots() < 2
		if m.Shield && !grip.Shield {
			assumed.Add("shield_slung", "{attack} takes both hands, so the shield is then only Armor.", attack.Weapon)
		}
		if i == 0 {
			f.hold(grip)
		} else {
			f.Spares = f.Spares.With(grip)
		}
	}
	if f.NPC {
		assumed.Add("no_reactions", "As an NPC, knows no reactions.")
	}
	return f, assumed, nil
}

// Arm returns a character from another ruleset as a fighter, whose weapon is read as
// [Rules.FromBlock] reads an attack.
func Arm(c ruleset.Character, w ruleset.Weapon) Fighter {
	f := Fighter{Character: c}
	f.hold(gripOf(monster.Attack{Weapon: w, Ranged: monster.Ranged(w.Name)}, new(ruleset.Account)))
	return f
}

// Arms returns what the fighter holds as other rulesets take it: a name and dice.
func (f Fighter) Arms() ruleset.Weapon { return f.grip().plain() }

func gripOf(a monster.Attack, assumed *ruleset.Account) Grip {
	sides := make([]int, a.Weapon.Dice.Len())
	for i := range sides {
		sides[i] = a.Weapon.Dice.Sides(i)
	}
	if len(sides) == 0 {
		return Grip{}
	}
	hands := 2
	if a.Ranged || a.Bulky {
		hands = 1
	}
	if len(sides) > hands {
		slices.SortFunc(sides, func(a, b int) int { return b - a })
		sides = sides[:hands]
		assumed.Add("dice_unused", "A fighter has two hands, so only the largest {count} of the dice of {attack} count.", hands, a.Weapon)
	}
	w := weaponOf(a, sides, assumed)
	w.Blast = a.Blast
	w.IgnoresArmor = a.IgnoresArmor
	w.Modifier = a.Modifier
	w.Hurts = a.Hurts
	w.Bulky = w.Bulky || a.Bulky
	grip := Grip{Weapon: w}
	if len(sides) == 2 {
		grip.Second = w
		grip.Second.Die = sides[1]
	}
	return grip
}

// weaponOf returns the game's weapon that an attack is, or else a plain one.
func weaponOf(a monster.Attack, sides []int, assumed *ruleset.Account) Weapon {
	known, err := Lookup(a.Weapon.Name)
	sameDice := sides[0] == known.Die && sides[len(sides)-1] == known.Die
	fitsHands := len(sides) == 1 || !known.Bulky
	kind := "melee"
	if a.Ranged {
		kind = "ranged"
	}
	switch {
	case err != nil:
		assumed.Add("weapon_unknown", "{attack} is none of the game's weapons, so it is a {kind} weapon with no type or tags.", a.Weapon, kind)
	case !sameDice || !fitsHands:
		assumed.Add("weapon_differs", "{attack} is not the game's {weapon}, so it is a {kind} weapon with no type or tags.", a.Weapon, known, kind)
	default:
		assumed.Add("weapon_matched", "{attack} is the game's {weapon}, with its type and tags.", a.Weapon, known.Name)
		return known
	}
	return Weapon{Name: a.Weapon.Name, Die: sides[0], Ranged: a.Ranged}
}
