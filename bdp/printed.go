package bdp

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
)

// Words for how a printed weapon is to be taken.
const (
	plainWord     = "plain"      // it is not the game's weapon of that name
	otherHandWord = "other hand" // it is held beside the one before
)

func (w *Weapon) flagWords() map[string]*bool {
	return map[string]*bool{
		"reach": &w.Reach, "improvised": &w.Improvised, "old no shock": &w.OldNoShock,
		"short range": &w.Short, "loads": &w.Loads, "draws": &w.Draws,
		"untrained type": &w.UntrainedType, "untrained tags": &w.UntrainedTags,
	}
}

func (w *Weapon) numberWords() map[string]*uint8 {
	t := &w.Tags
	return map[string]*uint8{
		"bleed": &t.Bleed, "brutal": &t.Brutal, "counter": &t.Counter, "eversharp": &t.Eversharp, "heavy": &t.Heavy,
		"magic": &t.Magic, "push": &t.Push, "quick": &t.Quick, "shock": &t.Shock, "sweep": &t.Sweep, "reach": &w.OldReach,
	}
}

// takeWord applies a quality, and reports whether the game has a rule for it.
func (w *Weapon) takeWord(quality string) bool {
	word := strings.ToLower(quality)
	name, digits, _ := strings.Cut(word, " ")
	n, err := strconv.ParseUint(digits, 10, 8)
	flag, number := w.flagWords()[word], w.numberWords()[name]
	switch {
	case flag != nil:
		*flag = true
	case number != nil && err == nil:
		*number = uint8(n)
	case word == "untrained":
		w.UntrainedType = true
		w.UntrainedTags = true
	case word == "ranged" || word == "melee" || word == plainWord || word == otherHandWord:
	case w.Ranged && (word == Balanced.String() || word == Slow.String()): // every ranged weapon is Fast
		return false
	case slices.Contains([]DamageType{Piercing, Bludgeoning, Slashing}, DamageType(word)):
		w.Type = DamageType(word)
	default:
		return w.Speed.UnmarshalText([]byte(word)) == nil
	}
	return true
}

func hasWord(w ruleset.Weapon, word string) bool {
	return slices.ContainsFunc(w.Words(), func(own string) bool { return strings.EqualFold(own, word) })
}

// gripsOf returns the ways to hold some weapons.
func (r *Rules) gripsOf(weapons []ruleset.Weapon, told *ruleset.Account) (grips []Grip) {
	oneHand := func(g *Grip) bool { return g.Weapon.slots()+g.Second.slots() == 1 && !g.Weapon.Ranged }
	for i, w := range weapons {
		g := r.gripOf(w, told)
		if i > 0 && hasWord(w, otherHandWord) && oneHand(&g) && oneHand(&grips[len(grips)-1]) {
			grips[len(grips)-1].Second = g.Weapon
		} else {
			grips = append(grips, g)
		}
	}
	return grips
}

func (r *Rules) gripOf(printed ruleset.Weapon, told *ruleset.Account) Grip {
	sides := make([]int, printed.Dice.Len())
	for i := range sides {
		sides[i] = printed.Dice.Sides(i)
	}
	if len(sides) == 0 {
		return Grip{}
	}
	hands := 2
	if printed.Bulky || printed.Is("ranged") {
		hands = 1
	}
	if len(sides) > hands {
		slices.SortFunc(sides, func(a, b int) int { return b - a })
		sides = sides[:hands]
		told.Say("dice_unused", hands, printed)
	}
	w := r.weaponOf(printed, sides, told)
	w.Blast = printed.Blast
	w.IgnoresArmor = printed.IgnoresArmor
	w.Modifier = printed.Modifier
	w.Hurts = printed.Hurts
	w.Bulky = w.Bulky || printed.Bulky
	var others []string
	for quality := range strings.SplitSeq(printed.Qualities, ", ") {
		if quality != "" && !w.takeWord(quality) {
			others = append(others, quality)
		}
	}
	w.Qualities = strings.Join(others, ", ")
	*told = append(*told, fight.UnusedQualities(w.Qualities)...)
	w.Bulky = w.Bulky || r.second() && w.speed() == Slow && len(sides) == 1
	if r.second() && w.Tags.Eversharp > 0 {
		told.Say("quality_unused", "eversharp")
	}
	if !r.second() && w.Tags.Quick > 0 {
		told.Say("quality_unused", "quick")
	}
	g := Grip{Weapon: w}
	if len(sides) == 2 {
		g.Second = w
		g.Second.Die = sides[1]
	}
	return g
}

// weaponOf returns the game's weapon that a printed one is, or else a plain one.
func (r *Rules) weaponOf(printed ruleset.Weapon, sides []int, told *ruleset.Account) Weapon {
	plain := Weapon{Name: printed.Name, Die: sides[0], Ranged: printed.Is("ranged")}
	known, exact := r.ending(printed.Name)
	sameDice := sides[0] == known.Die && sides[len(sides)-1] == known.Die
	fits := sameDice && known.Ranged == plain.Ranged && (len(sides) == 1 || !known.Bulky)
	switch {
	case hasWord(printed, plainWord) || !known.held():
		return plain
	case !fits:
		told.Say("weapon_differs", printed, known)
		return plain
	}
	told.Say("weapon_matched", printed, known.Name)
	if !exact {
		known.Name = printed.Name
	}
	return known
}

// readsFrom reports whether the grip is what a printed weapon gives, in any edition.
func (g Grip) readsFrom(printed ruleset.Weapon) bool {
	g.Shield = false
	var told ruleset.Account
	return new(Rules).gripOf(printed, &told) == g || (&Rules{Edition: Edition2}).gripOf(printed, &told) == g
}

// print returns what the hands hold as a stat block has it.
func (g Grip) print() []ruleset.Weapon {
	first := g.Weapon.print()
	twin := g.Weapon
	twin.Die = g.Second.Die
	both := first
	both.Dice = first.Dice.With(g.Second.Die)
	switch {
	case !g.Second.held():
		return []ruleset.Weapon{first}
	case twin == g.Second && g.readsFrom(both):
		return []ruleset.Weapon{both}
	}
	return []ruleset.Weapon{first, g.Second.print().With(otherHandWord)}
}

// print returns the weapon in the fewest words that read back the same.
func (w Weapon) print() ruleset.Weapon {
	if !w.held() {
		return ruleset.Weapon{}
	}
	short := ruleset.Weapon{
		Name: w.Name, Dice: dice.D(w.Die), Modifier: w.Modifier,
		Blast: w.Blast, IgnoresArmor: w.IgnoresArmor, Hurts: w.Hurts, Qualities: w.Qualities,
	}
	long := short.With(w.words(short.Is("ranged"))...)
	long.Bulky = w.Bulky
	for _, printed := range []ruleset.Weapon{short, long} {
		if (Grip{Weapon: w}).readsFrom(printed) {
			return printed
		}
	}
	return long.With(plainWord)
}

// words returns the qualities that only this game has rules for.
func (w *Weapon) words(seemsRanged bool) (words notes) {
	words.add(w.Ranged && !seemsRanged, "ranged")
	words.add(!w.Ranged && seemsRanged, "melee")
	words.add(w.Speed != ByDie, w.Speed.String())
	words.add(w.Type != Untyped, string(w.Type))
	flags, numbers := w.flagWords(), w.numberWords()
	for _, word := range slices.Sorted(maps.Keys(flags)) {
		words.add(*flags[word], word)
	}
	for _, word := range slices.Sorted(maps.Keys(numbers)) {
		words.add(*numbers[word] > 0, fmt.Sprint(word, " ", *numbers[word]))
	}
	return words
}
