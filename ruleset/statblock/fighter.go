package statblock

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/ruleset"
)

// Options settle what a stat block leaves open.
type Options struct {
	Attack string // its name, or its position from "1"; empty for the first
	NPC    bool

	// Abilities rolls 3d6 for each ability that is not given, in the order STR,
	// DEX, WIL. If it is nil they are 10.
	Abilities dice.Roller
}

var criticalNote = regexp.MustCompile(`(?i)^crit(ical)?( damage| hit)?\s*:`)

// Character returns who the block describes, the weapon that they fight with, and
// every assumption made on the way. Each ruleset's FromBlock builds on it.
func (b Block) Character(o Options) (ruleset.Character, ruleset.Weapon, ruleset.Account, error) {
	var assumed ruleset.Account
	w, err := b.weapon(o.Attack, &assumed)
	if err != nil {
		return ruleset.Character{}, ruleset.Weapon{}, nil, err
	}
	c, err := b.character(o, &assumed)
	if err != nil {
		return ruleset.Character{}, ruleset.Weapon{}, nil, err
	}
	for _, note := range b.Notes {
		if criticalNote.MatchString(note) && len(note) <= ruleset.MaxEffectName {
			c.OnCritical = c.OnCritical.With(ruleset.Effect{Name: note})
			assumed.Add("note_told", "Shown when a blow does Critical Damage, for the referee to apply: {note}.", note)
			continue
		}
		if b.Armor > 0 && countedGear.MatchString(note) {
			continue
		}
		assumed.Add("note_unused", "The rules do not apply: {note}.", note)
	}
	return c, w, assumed, nil
}

func (b Block) character(o Options, assumed *ruleset.Account) (ruleset.Character, error) {
	if b.HP == nil {
		return ruleset.Character{}, fmt.Errorf("%w: the stat block gives no HP", ruleset.ErrCharacter)
	}
	for s := ruleset.STR; s <= ruleset.WIL; s++ {
		if *b.score(s) != nil {
			continue
		}
		n := 10
		if o.Abilities == nil {
			assumed.Add("ability_assumed", "{ability} is not given and counts as {score}.", s, n)
		} else {
			var err error
			n, err = s.Roll(o.Abilities)
			if err != nil {
				return ruleset.Character{}, err
			}
			assumed.Add("ability_rolled", "{ability} is not given and was rolled as {score}.", s, n)
		}
		*b.score(s) = &ruleset.Score{Now: n, Max: n}
	}
	if !o.NPC {
		assumed.Add("player_character", "Counts as a player character.")
	}
	if b.Armor > ruleset.MaxWorn {
		assumed.Add("armor_capped", "Worn Armor counts at most {limit}, not {armor}.", ruleset.MaxWorn, b.Armor)
	}
	c := ruleset.Character{Name: b.Name, HP: *b.HP, STR: *b.STR, DEX: *b.DEX, WIL: *b.WIL, Armor: b.Armor, NPC: o.NPC}.Settle()
	return c, c.Validate()
}

func (b Block) weapon(wanted string, assumed *ruleset.Account) (ruleset.Weapon, error) {
	if err := b.Validate(); err != nil {
		return ruleset.Weapon{}, err
	}
	if wanted == "" && len(b.Attacks) == 0 {
		assumed.Add("unarmed", "No attack is given, so fights unarmed.")
		return ruleset.Weapon{}, nil
	}
	at := slices.IndexFunc(b.Attacks, func(a Attack) bool { return wanted != "" && strings.EqualFold(a.Name, wanted) })
	if n, err := strconv.Atoi(cmp.Or(wanted, "1")); at < 0 && err == nil {
		at = n - 1
	}
	if at < 0 || at >= len(b.Attacks) {
		return ruleset.Weapon{}, fmt.Errorf("%w: no attack %.40q among %v", ruleset.ErrWeapon, wanted, b.Attacks)
	}
	a := b.Attacks[at]
	for i, other := range b.Attacks {
		if i != at {
			assumed.Add("attack_unused", "Fights with {attack}, not {other}.", a, other)
		}
	}
	if a.Modifier != 0 {
		assumed.Add("modifier_unused", "The rules do not apply the {modifier} of {attack}.", fmt.Sprintf("%+d", a.Modifier), a)
	}
	for _, quality := range a.Qualities {
		if !strings.EqualFold(quality, "keep highest") {
			assumed.Add("quality_unused", "The rules do not apply: {quality}.", quality)
		}
	}
	w := ruleset.Weapon{Name: a.Name, Dice: a.Dice}
	return w, w.Validate()
}
