// Package monster reads what a stat block says beyond its scores and dice, for the
// rulesets that apply it.
package monster

import (
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// MaxAttacks is the most attacks that a fighter keeps from a stat block.
const MaxAttacks = 8

// A Monster is anyone with a stat block.
type Monster struct {
	Character ruleset.Character
	Attacks   []Attack // the one to start with comes first

	Detachment, Fearless, Shield bool
}

// An Attack is a weapon and its qualities.
type Attack struct {
	Weapon   ruleset.Weapon
	Modifier int
	Hurts    ruleset.Stat

	Blast, IgnoresArmor, Ranged, Bulky bool
}

var (
	ranged       = regexp.MustCompile(`(?i)(\b|long|short|cross|great|war|hand|staff)(bow|sling|slingshot)s?\b`)
	ignoresArmor = regexp.MustCompile(`(?i)^ignor(es?|ing) (all )?armou?r$`)
	otherAbility = regexp.MustCompile(`^(?:damages |hurts |to )?(dex|wil)l?(?: damage| dmg)?(?: instead(?: of str)?)?$`)
	shield       = regexp.MustCompile(`(?i)^(an? )?(\pL+ )?(shield|buckler)( ?\(\+?1 armou?r\))?$`)
)

// Read returns the monster of a stat block, with what was assumed and what is not
// applied.
func Read(b statblock.Block, o statblock.Options) (Monster, ruleset.Account, error) {
	var m Monster
	b.Notes = slices.DeleteFunc(slices.Clone(b.Notes), m.takeNote)
	c, first, assumed, err := b.Character(o)
	if err != nil {
		return Monster{}, nil, err
	}
	m.Character = c
	// The rest of this function applies these, or reports them again.
	assumed = slices.DeleteFunc(assumed, func(e ruleset.Event) bool {
		return e.Kind == "attack_unused" || e.Kind == "modifier_unused" || e.Kind == "quality_unused"
	})
	for _, printed := range inOrder(b.Attacks, first) {
		if len(m.Attacks) == MaxAttacks {
			assumed.Add("attack_unused", "Fights with {attack}, not {other}.", first, printed)
			continue
		}
		a := m.attack(printed, &assumed)
		if err := a.Weapon.Validate(); err != nil {
			return Monster{}, nil, err
		}
		m.Attacks = append(m.Attacks, a)
	}
	return m, assumed, nil
}

// inOrder returns the attacks with the chosen one in front.
func inOrder(attacks []statblock.Attack, chosen ruleset.Weapon) []statblock.Attack {
	at := slices.IndexFunc(attacks, func(a statblock.Attack) bool { return a.Name == chosen.Name && a.Dice == chosen.Dice })
	if at < 0 {
		return attacks
	}
	return slices.Concat(attacks[at:at+1], attacks[:at], attacks[at+1:])
}

// takeNote applies a note, and reports whether it could.
func (m *Monster) takeNote(note string) bool {
	switch word := strings.ToLower(strings.Trim(note, "(). ")); {
	case word == "detachment":
		m.Detachment = true
	case word == "fearless":
		m.Fearless = true
	case shield.MatchString(strings.TrimRight(note, ". ")):
		m.Shield = true
	default:
		return false
	}
	return true
}

func (m *Monster) attack(printed statblock.Attack, assumed *ruleset.Account) Attack {
	a := Attack{
		Weapon:   ruleset.Weapon{Name: printed.Name, Dice: printed.Dice},
		Modifier: printed.Modifier,
		Ranged:   Ranged(printed.Name),
	}
	for _, quality := range printed.Qualities {
		switch word := strings.ToLower(quality); {
		case word == "blast":
			a.Blast = true
		case word == "bulky":
			a.Bulky = true
		case word == "ranged":
			a.Ranged = true
		case word == "detachment":
			m.Detachment = true
		case word == "keep highest" || word == "damage":
		case ignoresArmor.MatchString(word):
			a.IgnoresArmor = true
		case otherAbility.MatchString(word) && strings.Contains(word, "dex"):
			a.Hurts = ruleset.DEX
		case otherAbility.MatchString(word):
			a.Hurts = ruleset.WIL
		default:
			assumed.Add("quality_unused", "The rules do not apply: {quality}.", quality)
		}
	}
	return a
}

// Ranged reports whether a weapon's name is that of a bow, a crossbow or a sling.
func Ranged(name string) bool { return ranged.MatchString(name) }
