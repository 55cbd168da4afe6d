package statblock

import (
	"regexp"
	"strconv"
	"strings"

	"example.com/riposte/ruleset"
)

// A flag is a note that stands for one field of a character.
type flag struct {
	note  string
	field *bool
}

func flagsOf(c *ruleset.Character) []flag {
	return []flag{
		{"NPC", &c.NPC}, {"Deprived", &c.Deprived}, {"deprived overnight", &c.Overnight}, {"Doomed", &c.Doomed},
		{"always Impaired", &c.Impaired}, {"always Enhanced", &c.Enhanced},
		{"next attack Impaired", &c.NextImpaired}, {"next attack Enhanced", &c.NextEnhanced},
	}
}

const (
	statusNote  = "status "
	fatigueNote = "Fatigue x"
)

// Of returns the stat block of a character who fights with the given weapons. [Block.Fighter]
// gives the same character back, with their state, conditions and specials. Anything that a stat
// block has no words for is named in a note that begins "left out:".
func Of(c ruleset.Character, weapons ...ruleset.Weapon) Block {
	b := Block{Name: c.Name, HP: &c.HP, STR: &c.STR, DEX: &c.DEX, WIL: &c.WIL, Armor: c.Armor}
	for _, w := range weapons {
		if w != (ruleset.Weapon{}) {
			w.Dice = w.Pool()
			b.Attacks = append(b.Attacks, w)
		}
	}
	b.noteState(c)
	b.noteSpecials(c)
	return b
}

func (b *Block) noteState(c ruleset.Character) {
	for _, f := range flagsOf(&c) {
		if *f.field {
			b.Notes = append(b.Notes, f.note)
		}
	}
	if c.Status != ruleset.Up {
		b.Notes = append(b.Notes, statusNote+c.Status.String())
	}
	if c.Fatigue > 0 {
		b.Notes = append(b.Notes, fatigueNote+strconv.Itoa(c.Fatigue))
	}
	for scar := range c.Scars.All() {
		b.Notes = append(b.Notes, "left out: the Scar "+scar.String())
	}
	if c.Injuries > 0 || c.Wounds != (ruleset.Wounds{}) || c.Legs != [2]uint8{} || c.HurtArm {
		b.Notes = append(b.Notes, "left out: wounds and Injuries")
	}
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
		if criticalNote.MatchString(name) && s == (ruleset.Special{Effect: ruleset.Effect{Name: name}, When: ruleset.OnCritical}) {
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

const reactionWord = `(block|dodge|parry|fight[ _]back)`

var (
	reactionNote = regexp.MustCompile(`^((can|knows|reactions?:) )?` + reactionWord + `((,? and |,? or |, )` + reactionWord + `)*$`)
	shieldNote   = regexp.MustCompile(`(?i)^(an? )?(\pL+ )?(shield|buckler)( ?\(\+?1 armou?r\))?$`)
)

// takeNote applies a note, and reports whether it could.
func takeNote(f *ruleset.Fighter, note string) bool {
	word := strings.ToLower(strings.Trim(note, "(). "))
	switch {
	case word == "detachment":
		f.Detachment = true
	case word == "fearless":
		f.Fearless = true
	case shieldNote.MatchString(strings.TrimRight(note, ". ")):
		f.Shield = true
	case reactionNote.MatchString(word):
		k := &f.Knows
		k.Block = k.Block || strings.Contains(word, "block")
		k.Dodge = k.Dodge || strings.Contains(word, "dodge")
		k.Parry = k.Parry || strings.Contains(word, "parry")
		k.FightBack = k.FightBack || strings.Contains(word, "fight")
	default:
		return takeState(&f.Character, note)
	}
	return true
}

// takeState applies a note that [Of] writes, and reports whether it is one.
func takeState(c *ruleset.Character, note string) bool {
	for _, f := range flagsOf(c) {
		if strings.EqualFold(note, f.note) {
			*f.field = true
			return true
		}
	}
	status, isStatus := strings.CutPrefix(note, statusNote)
	if isStatus {
		return c.Status.UnmarshalText([]byte(status)) == nil
	}
	count, isFatigue := strings.CutPrefix(note, fatigueNote)
	fatigue, err := strconv.Atoi(count)
	if isFatigue && err == nil {
		c.Fatigue = fatigue
	}
	return isFatigue && err == nil
}
