package ruleset

import "example.com/riposte/internal/strict"

// What formats 1 to 4 stored is turned into today's form here, as it is read.
func init() {
	strict.Upgrade[Character](upgradeCharacter)
	strict.Upgrade[Weapon](upgradeWeapon)
	strict.Upgrade[Special](upgradeSpecial)
	strict.Upgrade[ScarRow](upgradeScarRow)
}

func upgradeCharacter(o *strict.Object) {
	var tired, fatigue int
	if o.Take("tired", &tired) {
		o.Take("fatigue", &fatigue)
		o.Set("fatigue", min(tired+fatigue, MaxScore))
	}
	var effects []Effect
	if o.Take("on_critical", &effects) {
		var first, others []Special
		for _, e := range effects {
			first = append(first, Special{Effect: e, When: OnCritical})
		}
		o.Take("specials", &others)
		o.Set("specials", append(first, others...))
	}
	var mending bool
	if o.Take("mending", &mending) && mending {
		const mortal = 11
		o.Set("scars", []Scar{{Number: mortal, Name: defaultScars[mortal-1].Name, Pending: true}})
	}
}

// upgradeWeapon reads an attack of a stat block, whose qualities were a list, and one of package bdp, which had one die.
func upgradeWeapon(o *strict.Object) {
	var die int
	if o.Take("die", &die) {
		o.Set("dice", []int{die}[:min(1, max(0, die))])
	}
	o.Take("join", new(string))
	var qualities []string
	if o.IsList("qualities") && o.Take("qualities", &qualities) {
		w := Weapon{}.With(qualities...)
		o.Set("blast", w.Blast)
		o.Set("bulky", w.Bulky)
		o.Set("ignores_armor", w.IgnoresArmor)
		o.Set("qualities", w.Qualities)
		o.Set("uses", w.Uses)
		o.Set("per", w.Per)
		if w.Hurts != 0 {
			o.Set("hurts", w.Hurts)
		}
	}
}

// upgradeSpecial reads a cost of Fatigue, which was true or false.
func upgradeSpecial(o *strict.Object) {
	var cost any
	o.Take("fatigue", &cost)
	switch cost {
	case nil, false:
	case true:
		o.Set("fatigue", 1)
	default:
		o.Set("fatigue", cost)
	}
}

// upgradeScarRow reads the time of growth, which was prose.
func upgradeScarRow(o *strict.Object) {
	var when string
	o.Take("when", &when)
	switch when {
	case "", "the doom has lifted":
	case "rested":
		o.Set("after", NightRest)
	default:
		o.Set("after", WeekRest)
	}
}
