package statblock

import (
	"slices"
	"strings"

	"example.com/riposte/internal/prose"
	"example.com/riposte/ruleset"
)

// Of is [OfFighter] for a character who fights with the given weapons.
func Of(c ruleset.Character, weapons ...ruleset.Weapon) Block {
	return OfFighter(ruleset.Fighter{Character: c, Spares: ruleset.ListOf(weapons...)})
}

// OfFighter returns a fighter's stat block. [Block.Fighter] gives the same fighter back, with their state, conditions,
// specials, skills and gear. Anything that a stat block has no words for is named in a note that begins "left out:".
func OfFighter(f ruleset.Fighter) Block {
	b := Block{Name: f.Name, HP: &f.HP, STR: &f.STR, DEX: &f.DEX, WIL: &f.WIL, Armor: f.Armor}
	for _, w := range f.Weapons() {
		if w != (ruleset.Weapon{}) {
			w.Dice = w.Pool()
			b.Attacks = append(b.Attacks, w)
		}
	}
	b.Notes = notesOf(&f)
	b.noteSpecials(f.Character)
	b.Notes = slices.AppendSeq(b.Notes, f.Notes.All())
	return b
}

func (b *Block) noteSpecials(c ruleset.Character) {
	for d := range c.Conditions.All() {
		d.Due = false
		s, err := ruleset.ParseSpecial(strings.TrimSuffix(d.String(), ", by nature")) // which a bracket implies
		bearer, _ := ruleset.New("", 1, 1, 1, 1).Gain(s)                              // if it is faulty, so is the result
		if err != nil || bearer.Conditions != ruleset.ListOf(d) {
			s = ruleset.Special{Effect: ruleset.Effect{Name: d.Name, Gives: ruleset.ListOf(d)}}
		}
		b.addSpecial(s)
	}
	for s := range c.Specials.All() {
		name := s.Effect.Name
		if prose.Critical.MatchString(name) && s == (ruleset.Special{Effect: ruleset.Effect{Name: name}, When: ruleset.OnCritical}) {
			b.Notes = append(b.Notes, name)
		} else {
			b.addSpecial(s)
		}
	}
}

func (b *Block) addSpecial(s ruleset.Special) {
	if writable(s) {
		b.Specials = append(b.Specials, s)
	} else {
		b.Notes = append(b.Notes, "left out: "+s.String())
	}
}

// writable reports whether a special reads back the same from a bracket.
func writable(s ruleset.Special) bool {
	read, err := ruleset.ParseSpecial(s.String())
	return err == nil && read == s && !strings.ContainsAny(s.String(), "[]*`")
}
