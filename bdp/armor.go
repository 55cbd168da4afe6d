package bdp

import "example.com/riposte/ruleset"

// Version 2 goes by the weight of the armor that is worn apart from a shield.
const (
	lightArmor = 1
	mailArmor  = 2
	plateArmor = 3
)

// shieldSlung reports whether the fighter has a shield, and no hand free for it.
func (f *Fighter) shieldSlung() bool {
	if f.Shield || f.Spares.IsZero() {
		return f.Slung && !f.Shield
	}
	for g := range f.Spares.All() {
		if g.Shield {
			return true
		}
	}
	return f.Slung
}

// Worn is ruleset.Character.Worn, in which a shield counts only while it is in hand.
func (f Fighter) Worn() int { return f.worn() }

func (f *Fighter) worn() int {
	if f.shieldSlung() {
		return f.wornBody()
	}
	return f.Character.Worn()
}

// bodyArmor returns the Armor that the fighter has apart from a shield.
func (f *Fighter) bodyArmor() int {
	if f.Shield || f.shieldSlung() {
		return max(0, f.Armor-ruleset.Shield)
	}
	return f.Armor
}

// wornBody is bodyArmor as conditions change it.
func (f *Fighter) wornBody() int {
	return ruleset.Character{Armor: f.bodyArmor(), Conditions: f.Conditions}.Worn()
}
