package bdp

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"example.com/riposte/internal/fight"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// From makes a fighter, and lists how it took their weapons and what these rules will not apply. It changes nothing
// but MiraclesWeigh, and the Handling of each weapon that has none.
//
// A weapon is one of the edition's if its name ends in that weapon's, and it has that weapon's die.
// A bow, crossbow or sling of any name is ranged. These qualities have
// rules, and add to those of the game's weapon unless there is the word "plain":
//
//	fast, balanced, slow; piercing, bludgeoning, slashing; ranged, reach, improvised, untrained
//	short range, loads, draws
//	natural or held, for an attack that is or is not part of the body, whatever its name says
//	a tag and its number, such as push 6 or Sweep (6)
//	legendary, magic or a damage type, beside a bonus such as d8+1: that bonus is Magic
//	other hand, for a weapon that is held beside the one before it
func (r Rules) From(whole ruleset.Fighter) (Fighter, ruleset.Account, error) {
	if err := whole.Validate(); err != nil {
		return Fighter{}, nil, err
	}
	told := fight.Unused(&whole)
	for i, e := range told {
		if !strings.ContainsAny(e.Values["note"], " :") {
			told[i] = fight.Sentence("note_word", e.Values["note"]) // such as undead, which Rebuke looks for
		}
	}
	f := Fighter(whole)
	f.MiraclesWeigh = r.edition().miraclesAreLearned && !f.Miracles.IsZero()
	r.tellUnruled(&f, &told)
	f.changeWeapons(func(w Weapon) Weapon { return r.edition().read(w, &told) })
	for _, g := range f.grips() {
		if f.Shield && !g.Shield {
			told.Say("shield_slung", g)
		}
	}
	if f.NPC && f.Knows == (ruleset.Known{}) {
		told.Say("no_reactions")
	}
	return f, told, cmp.Or(f.Validate(), r.knows(&f))
}

// FromBlock is [Rules.From] for a stat block, and also lists what it assumed. A note such as
// "can Parry and Dodge" or "Reactions: Block, Fight Back" gives an NPC those reactions.
func (r Rules) FromBlock(b statblock.Block, o statblock.Options) (Fighter, ruleset.Account, error) {
	return fight.FromBlock(b, o, r.From)
}

// Whole returns the fighter as every ruleset takes them. Nothing is lost: [Rules.From] gives them back.
func (f Fighter) Whole() ruleset.Fighter {
	f.changeWeapons(unread)
	f.MiraclesWeigh = false
	return ruleset.Fighter(f)
}

func (f *Fighter) changeWeapons(change func(Weapon) Weapon) {
	all := f.shared().Weapons()
	for i := range all {
		all[i] = change(all[i])
	}
	f.Weapon = all[0]
	f.Spares = ruleset.ListOf(all[1:]...)
}

// unread takes from a weapon what an edition has read into it, so that another can read it afresh. It marks as Plain
// one that was made with no Handling, if an edition would give it some.
func unread(w Weapon) Weapon {
	printed := w
	printed.Handling = ruleset.Handling{}
	for _, e := range editions {
		read := e.read(printed, new(ruleset.Account))
		if read == w {
			return printed
		}
		if w == printed && read.Handling != (ruleset.Handling{Read: true}) {
			w.Plain = true
			return w
		}
	}
	return w
}

// read gives a weapon that has no Handling that of its name and its words.
func (e *edition) read(w Weapon, told *ruleset.Account) Weapon {
	if w.Handling == (ruleset.Handling{Plain: true}) {
		w.Plain = false
		return w
	}
	if w.Handling != (ruleset.Handling{}) || w.Dice.Len() == 0 {
		return w
	}
	printed := w
	w.Ranged = printed.Is("ranged")
	used := (&Fighter{Weapon: w}).held().pool()
	if used.Len() < w.Dice.Len() {
		told.Say("dice_unused", used.Len(), printed)
	}
	qualities := strings.Split(w.Qualities, ", ")
	known, _ := e.ending(w.Name)
	sameDice := !slices.ContainsFunc(sidesOf(used), func(sides int) bool { return sides != known.Dice.Largest() })
	switch {
	case known == Weapon{} || slices.ContainsFunc(qualities, func(q string) bool { return strings.EqualFold(q, "plain") }):
	case !sameDice || known.Ranged != w.Ranged || known.Bulky && used.Len() > 1:
		told.Say("weapon_differs", printed, Grip{Weapon: known})
	default:
		told.Say("weapon_matched", printed, known.Name)
		w.Handling = known.Handling
		w.TwoHanded = known.Bulky && !w.Bulky
	}
	w.Read = true
	for _, quality := range qualities {
		if !w.Take(quality) && !strings.EqualFold(quality, "melee") {
			*told = append(*told, fight.UnusedQualities(quality)...)
		}
	}
	var written ruleset.Handling
	for _, quality := range qualities {
		written.Take(quality)
	}
	w.Legendary = w.Modifier > 0 && (written.Legendary || written.Type != ruleset.Untyped || printed.Is("magic"))
	if w.Legendary {
		w.Tags.Magic = uint8(min(w.Modifier, math.MaxUint8))
	}
	if e.slowIsBulky && w.Pace() == ruleset.Slow && used.Len() == 1 {
		w.TwoHanded = !w.Bulky
	}
	if !e.eversharp && w.Tags.Eversharp > 0 {
		told.Say("quality_unused", "eversharp")
	}
	if !e.quick && w.Tags.Quick > 0 {
		told.Say("quality_unused", "quick")
	}
	return w
}
