package ruleset

// slots is the size of an inventory.
const slots = 10

// FreeSlots returns how many of the fighter's ten inventory slots are empty. What they hold fills one for each
// hand that it takes. A shield, each piece of Gear, each Fatigue, each Injury and each wound fill one.
// Spare weapons fill none.
func (f Fighter) FreeSlots() int {
	wounds := int(f.Wounds.Light) + int(f.Wounds.Severe) + int(f.Wounds.Permanent)
	filled := f.Hands() + f.Gear + f.Fatigue + f.Injuries + wounds
	if f.Shield {
		filled++
	}
	if f.MiraclesWeigh {
		filled += f.Miracles.len()
	}
	return max(0, slots-filled)
}

// Worn is [Character.Worn] with the Weapon in hand. If that takes both hands, a shield gives no Armor.
func (f Fighter) Worn() int {
	if f.Shield && f.Hands() == 2 {
		f.Armor = max(0, f.Armor-Shield)
	}
	return f.Character.Worn()
}

// Hands returns how many hands the fighter's Weapon takes, with any that is held beside it.
func (f *Fighter) Hands() int {
	if f.Spares.IsZero() {
		return f.Weapon.hands()
	}
	_, both := f.Second()
	if both {
		return 2
	}
	return f.Weapon.hands()
}

// Second returns the first of the Spares, if it is for the OtherHand and both weapons are one-handed and for melee.
func (f *Fighter) Second() (_ Weapon, held bool) {
	for w := range f.Spares.All() {
		if w.OtherHand && w.hands() == 1 && f.Weapon.hands() == 1 && !w.Ranged && !f.Weapon.Ranged {
			return w, true
		}
		break
	}
	return Weapon{}, false
}

// hands returns how many the weapon takes. Two dice are two weapons, but for a ranged one.
func (w *Weapon) hands() int {
	switch {
	case w.bulky():
		return 2
	case w.Ranged:
		return 1
	}
	return min(w.Dice.Len(), 2)
}

func (w *Weapon) bulky() bool { return w.Bulky || w.TwoHanded }
