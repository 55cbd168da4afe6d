// Package record says what the keys of a table's row or of an object mean, by writing
// it as a stat block.
package record

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Role is what a key holds.
type Role uint8

// The roles.
const (
	Other Role = iota
	Name
	HP
	MaxHP
	Armor
	STR
	DEX
	WIL
	Line   // a whole stat block
	Attack // or a weapon's name, beside Damage
	Damage
	Critical
	Flag   // the key is a note if its value is true
	Wealth // which a table of backgrounds has
	Ignored
)

var roles = map[string]Role{}

func init() {
	for role, keys := range map[Role]string{
		Name:     "name title monster monstername creature npc character enemy foe nome nazwa imię isim имя название",
		MaxHP:    "maxhp hpmax",
		Line:     "stats stat statblock statline statistics block",
		Attack:   "attack attacks atk weapon weapons attacco attacchi atak ataque saldırı атака",
		Damage:   "damage dmg die dice damagedie",
		Critical: "critical criticaldamage crit",
		Flag:     "detachment fearless shield",
		Wealth:   "background coins coin money gold pennies",
		Ignored:  "id img image slug url layout parent grandparent navorder permalink page source",
	} {
		for key := range strings.FieldsSeq(keys) {
			roles[key] = role
		}
	}
}

// Bare returns a key or a cell without the spaces, quotes and emphasis around it.
func Bare(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		switch r {
		case '"', '“', '”', '*', '`', '\ufeff', '\u200b':
			return true
		}
		return unicode.IsSpace(r)
	})
}

// Keys tells the roles of keys. It maps the folded words for scores to theirs.
type Keys map[string]Role

// Fold returns a word in one letter case. Going through capitals joins the Turkish i's.
func Fold(word string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, word)
}

// English is the English words for HP, Armor, STR, DEX and WIL.
var English = [5][]string{
	{"hp", "hps", "hit points", "hit point", "hit protection"},
	{"armor", "armour"},
	{"str", "strength"},
	{"dex", "dexterity"},
	{"wil", "will", "willpower", "cha", "charisma", "ctrl"},
}

// NewKeys returns the keys for the English words, and for more in the same order.
func NewKeys(more ...[]string) Keys {
	keys := Keys{"arm": Armor}
	for i, role := range []Role{HP, Armor, STR, DEX, WIL} {
		for _, word := range slices.Concat(English[i], more[i]) {
			keys[letters(word)] = role
		}
	}
	return keys
}

func letters(key string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) {
			return -1
		}
		return r
	}, Fold(key))
}

// Role returns what a key holds.
func (k Keys) Role(key string) Role {
	key, _, _ = strings.Cut(key, "(")
	key = letters(key)
	role, isScore := k[key]
	if isScore {
		return role
	}
	return roles[key]
}

// A Field is a key and its value.
type Field struct {
	Role       Role
	Key, Value string
}

// Header returns the fields of a row of keys, or nil if it is not the head of a table
// of stat blocks.
func (k Keys) Header(cells []string) []Field {
	fields := make([]Field, len(cells))
	for i, cell := range cells {
		role := k.Role(cell)
		if role >= HP && role <= WIL && strings.ContainsAny(cell, "0123456789") {
			return nil // "4 HP" is a score, and no key
		}
		fields[i] = Field{Role: role, Key: Bare(cell)}
	}
	if !Has(fields, HP, MaxHP, Line) {
		return nil
	}
	return fields
}

// Fill gives each field the value of its cell in a row, or none if the row is too short.
func Fill(fields []Field, cells []string) {
	for i := range fields {
		fields[i].Value = ""
		if i < len(cells) {
			fields[i].Value = cells[i]
		}
	}
}

// Has reports whether any field has one of the roles.
func Has(fields []Field, roles ...Role) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return slices.Contains(roles, f.Role) })
}

// Backgrounds reports whether fields are those of a table for making characters.
func Backgrounds(fields []Field) bool {
	return Has(fields, Wealth) && !Has(fields, STR, DEX, WIL, Line)
}

// Warnings about a record, whatever the shape of its file.
const (
	IsTotal = "this row is taken to be a total, not a fighter"
	NoHP    = "no HP could be read, so this one cannot fight"
)

// Total reports whether a record's name is that of a row of sums.
func Total(name string) bool { return strings.EqualFold(name, "total") }

var (
	labels  = [...]string{HP: "HP: ", Armor: "Armor: ", STR: "STR: ", DEX: "DEX: ", WIL: "WIL: "}
	numeric = regexp.MustCompile(`^[-+]?\d+$`)
)

func blank(value string) bool {
	isDash := func(r rune) bool { return r == '-' || r == '–' || r == '—' || r == ' ' }
	return strings.TrimLeftFunc(value, isDash) == "" || strings.EqualFold(value, "none") || strings.EqualFold(value, "n/a")
}

// Literal returns text in the form that a stat block takes as it stands.
func Literal(text string) string { return "{" + strconv.Quote(text) + "}" }

// Text returns the fields as one line of a stat block, its name, and the notes, which
// are never read for scores. With no field for the name, it is the first that has words.
func Text(fields []Field) (line, name string, notes []string) {
	items, attacks, damage := make([]string, 0, 12), make([]string, 0, 4), make([]string, 0, 4)
	var most string
	named := Has(fields, Name)
	hp := -1
	for _, f := range fields {
		value := Bare(f.Value)
		switch {
		case blank(value) || f.Role == Ignored || f.Role == Flag && value != "true" && value != "yes":
		case name == "" && (f.Role == Name || !named && f.Role == Other && couldName(value)):
			name = strings.Join(strings.Fields(value), " ")
		case f.Role == MaxHP:
			most = value
		case f.Role >= HP && f.Role <= WIL:
			if f.Role == HP {
				hp = len(items)
			}
			items = append(items, score(f.Role, value))
		case f.Role == Line:
			items = append(items, value)
		case f.Role == Attack:
			attacks = append(attacks, value)
		case f.Role == Damage:
			damage = append(damage, value)
		case f.Role == Critical:
			notes = append(notes, "Critical Damage: "+value)
		case f.Role == Flag:
			notes = append(notes, strings.ToLower(f.Key))
		case f.Role == Other && numeric.MatchString(value) && len(letters(f.Key)) > 1:
			items = append(items, letters(f.Key)+" "+value) // it may be a score in other words, and gets a warning
		case f.Role == Other && !numeric.MatchString(value):
			notes = append(notes, strings.Join(strings.Fields(value), " "))
		}
	}
	switch {
	case most != "" && hp >= 0:
		items[hp] += "/" + most
	case most != "":
		items = append(items, labels[HP]+most)
	}
	for i, dice := range damage {
		if i == len(attacks) {
			attacks = append(attacks, "")
		}
		attacks[i] += " (" + strings.Trim(dice, "()") + ")"
	}
	return strings.Join(append(items, attacks...), " | "), name, notes
}

// couldName reports whether a value is neither a number nor a sentence.
func couldName(value string) bool {
	return !strings.ContainsAny(value[:1], "0123456789") && !strings.HasSuffix(value, ".")
}

// score puts a label to a value, unless it has its own.
func score(role Role, value string) string {
	label := labels[role]
	hasWord := strings.ContainsFunc(value, unicode.IsLetter)
	if hasWord && strings.Contains(strings.ToLower(value), strings.ToLower(label[:min(3, len(label)-2)])) {
		return value
	}
	if role == Armor {
		value = strings.TrimPrefix(value, "+")
	}
	return label + strings.TrimSuffix(strings.TrimSuffix(value, ".0"), ",0")
}
