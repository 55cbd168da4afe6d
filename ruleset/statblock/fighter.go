package statblock

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/riposte/dice"
	"example.com/riposte/internal/prose"
	"example.com/riposte/ruleset"
)

// Options settle what a stat block leaves open.
type Options struct {
	Attack string // its name, or its position from "1"; empty for the first
	NPC    bool

	// AsWritten leaves out the specials that a block otherwise gets if it has the name, HP and STR of one
	// of 48 monsters of Cairn, and no bracket of its own. Cairn is by Yochai Gal and contributors
	// (CC BY-SA 4.0). The restating of its specials is model-labelled and rough.
	AsWritten bool

	// Abilities rolls 3d6 for each ability that is not given, in the order STR,
	// DEX, WIL. If it is nil they are 10.
	Abilities dice.Roller
}

// Fighter returns who the block describes, and every assumption made on the way. Each ruleset's
// FromBlock is this and then its From.
func (b Block) Fighter(o Options) (ruleset.Fighter, ruleset.Account, error) {
	var assumed ruleset.Account
	var f ruleset.Fighter
	if !o.AsWritten {
		for _, s := range b.cairnSpecials() {
			b.Specials = append(b.Specials, s)
			assumed.Say("cairn_special", s.Effect.Name, s.Explain())
		}
	}
	err := cmp.Or(b.Validate(), b.arm(&f, o.Attack, &assumed))
	if err == nil {
		f.Character, err = b.character(o, &assumed)
	}
	if err == nil {
		err = b.complete(&f, &assumed)
	}
	if err != nil {
		return ruleset.Fighter{}, nil, err
	}
	return f, assumed, nil
}

// complete gives a fighter what the block says besides their scores and weapons.
func (b Block) complete(f *ruleset.Fighter, assumed *ruleset.Account) (err error) {
	var notes []string
	for _, note := range b.Notes {
		switch {
		case takeNote(f, note):
		case prose.Critical.MatchString(note) && len(note) <= ruleset.MaxEffectName:
			f.Specials = f.Specials.With(ruleset.Special{Effect: ruleset.Effect{Name: note}, When: ruleset.OnCritical})
			assumed.Say("note_told", note)
		default:
			notes = append(notes, note)
		}
	}
	const mostNotes = 60 // of the 64 that a fighter can have
	if len(notes) > mostNotes {
		notes = append(notes[:mostNotes], strings.Join(notes[mostNotes:], ". "))
	}
	f.Notes = ruleset.ListOf(notes...)
	f.Character = f.Settle()
	if f.Shield && f.Armor < ruleset.Shield {
		f.Armor = ruleset.Shield
		assumed.Say("shield_armor")
	}
	for _, s := range b.Specials {
		f.Character, err = f.Gain(s)
		if err != nil {
			return err
		}
	}
	return f.Validate()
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
			assumed.Say("ability_assumed", s, n)
		} else {
			var err error
			n, err = s.Roll(o.Abilities)
			if err != nil {
				return ruleset.Character{}, err
			}
			assumed.Say("ability_rolled", s, n)
		}
		*b.score(s) = &ruleset.Score{Now: n, Max: n}
	}

	if b.Armor > ruleset.MaxWorn {
		assumed.Say("armor_capped", ruleset.MaxWorn, b.Armor)
	}
	c := ruleset.Character{Name: b.Name, HP: *b.HP, STR: *b.STR, DEX: *b.DEX, WIL: *b.WIL, Armor: b.Armor, NPC: o.NPC}.Settle()
	return c, c.Validate()
}

// arm gives a fighter the block's attacks, with the wanted one in hand.
func (b Block) arm(f *ruleset.Fighter, wanted string, assumed *ruleset.Account) error {
	if wanted == "" && len(b.Attacks) == 0 {
		assumed.Say("unarmed")
		return nil
	}
	at := slices.IndexFunc(b.Attacks, func(a ruleset.Weapon) bool { return wanted != "" && strings.EqualFold(a.Name, wanted) })
	if n, err := strconv.Atoi(cmp.Or(wanted, "1")); at < 0 && err == nil {
		at = n - 1
	}
	if at < 0 || at >= len(b.Attacks) {
		return fmt.Errorf("%w: no attack %.40q among %v", ruleset.ErrWeapon, wanted, b.Attacks)
	}
	f.Weapon = b.Attacks[at]
	f.Spares = ruleset.ListOf(slices.Concat(b.Attacks[:at], b.Attacks[at+1:])...)
	f.Detachment = slices.ContainsFunc(b.Attacks, func(a ruleset.Weapon) bool { return slices.Contains(a.Words(), "detachment") })
	return nil
}
