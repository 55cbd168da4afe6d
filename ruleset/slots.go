package ruleset

// slots is the size of an inventory.
const slots = 10

// FreeSlots returns how many of the fighter's ten inventory slots are empty. The Weapon fills one for each
// hand that it takes. A shield, each piece of Gear, each Fatigue, each Injury and each wound fill one.
// Spare weapons fill none.
func (f Fighter) FreeSlots() int {
	wounds := int(f.Wounds.Light) + int(f.Wounds.Severe) + int(f.Wounds.Permanent)
	filled := f.Weapon.hands() + f.Gear + f.Fatigue + f.Injuries + wounds
	if f.Shield {
		filled++
	}
	return max(0, slots-filled)
}

// Worn is [Character.Worn] with the Weapon in hand. If that takes both hands, a shield gives no Armor.
func (f Fighter) Worn() int {
	if f.Shield && f.Weapon.hands() == 2 {
		f.Armor = max(0, f.Armor-Shield)
	}
	return f.Character.Worn()
}

// hands returns how many the weapon takes. Two dice are two weapons.
func (w *Weapon) hands() int {
	if w.Bulky {
		return 2
	}
	return min(w.Dice.Len(), 2)
}
