package bdp

import (
	"fmt"
	"slices"

	"example.com/riposte/ruleset"
)

// form names what a player puts together when they vary the spell.
func (s *Spell) form() string {
	switch s.Kind {
	case Bolt:
		return "A bolt"
	case Trick:
		return "A trick to " + string(s.Trick)
	case OtherSpell:
		return "Any other spell"
	default:
		return s.Name
	}
}

// boltSwitches is what a bolt's dice can buy. An edition has those whose sample it allows.
var boltSwitches = []struct {
	key, label, help string
	sample           Spell
}{
	{"quick", "Quick", "a quick turn", Spell{Quick: true}},
	{"far", "Far", "it reaches Far", Spell{Far: true}},
	{"distant", "Distant", "it reaches Distant", Spell{Distant: true}},
	{"blast", "Blast", "more than two targets", Spell{Blast: true}},
	{"piercing", "Piercing", "it ignores some Armor", Spell{Piercing: true}},
	{"force", "Force", "it pushes to Near", Spell{Force: true}},
}

// spellFields lists what the combatant at i may vary in a spell.
func (f *field) spellFields(i int, s *Spell, names map[int]string) []ruleset.Field {
	me := f.fighter(i)
	count, most := ruleset.Field{Key: "spell.dice", Label: "Magic Dice"}, me.shared().Magic()
	if s.Kind == Miracle {
		count.Label = "Faith Dice"
		most = me.shared().Faith()
	}
	for n := 1; n <= most; n++ {
		count.Offer(n, fmt.Sprint(n))
	}
	fields := []ruleset.Field{count}
	if s.Kind != Miracle && f.edition.magic.pressOn {
		fields = append(fields, ruleset.Field{Key: "spell.press_on", Label: "Press on", Help: "Each 6 adds a die."})
	}
	switch {
	case s.Kind == Bolt:
		fields = append(fields, f.edition.boltFields()...)
	case s.Kind == OtherSpell:
		fields = append(fields, ruleset.Field{Key: "spell.name", Label: "What the spell is", Text: true})
	case s.Kind == Miracle && s.Ability != 0:
		fields = append(fields, abilityField("Ability", ruleset.STR, ruleset.DEX, ruleset.WIL))
	}
	return append(fields, f.targetField(i, s, names))
}

func (e *edition) boltFields() (fields []ruleset.Field) {
	for _, change := range boltSwitches {
		s := change.sample
		s.Kind = Bolt
		s.Dice = mostDice
		if e.checkSpell(&s, 1) == nil {
			help := fmt.Sprintf("For %s: %s.", Spell{Dice: e.changeDice(&s, 1)}.invested(), change.help)
			fields = append(fields, ruleset.Field{Key: "spell." + change.key, Label: change.label, Help: help})
		}
	}
	hurts := abilityField("Past HP it hurts", ruleset.DEX, ruleset.WIL)
	hurts.Help = "For 1 die, unless it is STR."
	hurts.Values = slices.Insert(hurts.Values, 0, nil)
	hurts.Labels = slices.Insert(hurts.Labels, 0, ruleset.STR.String())
	return append(fields, hurts, ruleset.Field{Key: "spell.element", Label: "Element", Help: "For 1 die: a word, such as fire.", Text: true})
}

func abilityField(label string, abilities ...ruleset.Stat) ruleset.Field {
	field := ruleset.Field{Key: "spell.ability", Label: label}
	for _, ability := range abilities {
		field.Offer(ability, ability.String())
	}
	return field
}

// targetField lists all whom some form of the spell could be on.
func (f *field) targetField(i int, s *Spell, names map[int]string) ruleset.Field {
	field := ruleset.Field{Key: "targets", Label: "On", Many: true}
	anyRange := Intention{Spell: *s}
	anyRange.Spell.Distant = true
	hostile := f.hostile(f.fighter(i), s)
	for j := range f.cast {
		id := f.fighter(j).ID
		if f.checkSpellTarget(i, &anyRange, id, hostile) == nil {
			field.Offer(id, names[id])
		}
	}
	return field
}

// hostile reports whether a fighter's spell is only for their enemies.
func (s *scene) hostile(f *Fighter, spell *Spell) bool {
	if spell.Kind != Miracle {
		return spell.Kind != OtherSpell
	}
	t := s.miracle(f, spell.Name)
	return t != nil && t.Hostile
}
