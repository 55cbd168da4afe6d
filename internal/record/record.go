// Package record says what the keys of a table's row or of an object mean, by writing
// it as a stat block.
package record

import (
	"html"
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
	Armor
	STR
	DEX
	WIL
	Line   // a whole stat block, or some of one
	Attack // or a weapon's name, beside Damage
	Damage
	Critical
	Flag   // the key is a note if its value is true
	Note   // it needs no key
	Remark // a note with its key, which is surely no score
	Doubt  // a warning
	Wealth // which a table of backgrounds has
	Ignored
)

// IsScore reports whether the role is HP, Armor or an ability.
func (r Role) IsScore() bool { return r >= HP && r <= WIL }

var words = map[Role]string{
	Name:     "name title monster monstername creature npc character enemy foe nome nazwa imię isim имя название",
	HP:       "health",
	Armor:    "arm",
	Line:     "stats stat statblock statline statistics statistiche block",
	Attack:   "attack attacks atk weapon weapons attacco attacchi atak ataque saldırı атака",
	Damage:   "damage dmg die dice damagedie damageformula",
	Critical: "critical criticaldamage crit",
	Flag:     "detachment fearless shield deprived doomed panicked",
	Note:     "note notes special specials",
	Wealth:   "background coins coin money gold pennies",
	Ignored: "id img image slug url layout parent grandparent navorder permalink page source " +
		"folder sort flags ownership permission token prototypetoken",
}

// English is the English words for HP, Armor, STR, DEX and WIL.
var English = [5][]string{
	{"hp", "hps", "hit points", "hit point", "hit protection"},
	{"armor", "armour"},
	{"str", "strength"},
	{"dex", "dexterity"},
	{"wil", "will", "willpower", "cha", "charisma", "ctrl"},
}

// Translations has the same in the languages of Cairn's translations, by code.
var Translations = map[string][5]string{
	"it": {"PF", "Armatura", "FOR", "DES", "VOL"},
	"pl": {"OCHR", "Pancerz pancerza", "SIŁ", "ZRE", "WOL"},
	"pt": {"PG", "Armadura", "FOR", "DES", "VON"},
	"ru": {1: "броня брони"},
	"tr": {"DK", "Zırh", "GÜÇ", "ÇEV", "İRD"},
}

// IsAbility reports whether a word stands for STR, DEX or WIL in any of those languages.
func IsAbility(word string) bool {
	known := slices.Concat(English[2:]...)
	for _, scores := range Translations {
		known = append(known, scores[2:]...)
	}
	return slices.ContainsFunc(known, func(ability string) bool { return Fold(ability) == Fold(word) })
}

// Keys has the role of each key, in folded letters.
type Keys map[string]Role

// NewKeys returns the keys for the English words, and for more in the same order.
func NewKeys(more ...[]string) Keys {
	keys := Keys{}
	for role, list := range words {
		for key := range strings.FieldsSeq(list) {
			keys[key] = role
		}
	}
	for i := range English {
		for _, word := range slices.Concat(English[i], more[i]) {
			keys[letters(word)] = HP + Role(i)
		}
	}
	return keys
}

// Fold returns a word in one letter case. Going through capitals joins the Turkish i's.
func Fold(word string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, word)
}

func letters(key string) string {
	return strings.Join(strings.FieldsFunc(Fold(key), func(r rune) bool { return !unicode.IsLetter(r) }), "")
}

// Bare returns a key or a cell without the spaces, emphasis and quotes around it.
func Bare(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("*`\ufeff\u200b", r) })
	inner := strings.Trim(text, `"“”`)
	if inner == text || strings.ContainsAny(inner, `"“”`) {
		return text
	}
	return Bare(inner)
}

// A Field is a key and its value.
type Field struct {
	Role       Role
	Max        bool // the value is the score's maximum
	Key, Value string
}

// Field returns a field with the role that its key says.
func (k Keys) Field(key, value string) Field {
	word, _, _ := strings.Cut(key, "(")
	word = letters(word)
	score := strings.TrimSuffix(strings.TrimPrefix(word, "max"), "max")
	if k[score].IsScore() {
		return Field{k[score], score != word, Bare(key), value}
	}
	return Field{Role: k[word], Key: Bare(key), Value: value}
}

// Header returns the fields of a row of keys, or nil if it is not the head of a table
// of stat blocks.
func (k Keys) Header(cells []string) []Field {
	fields := make([]Field, len(cells))
	for i, cell := range cells {
		fields[i] = k.Field(cell, "")
		if fields[i].Role.IsScore() && strings.ContainsAny(cell, "0123456789") {
			return nil // "4 HP" is a score, and no key
		}
	}
	if !Has(fields, HP, Line) {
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

// Literal returns text in the form that a stat block takes as it stands.
func Literal(text string) string { return "{" + strconv.Quote(text) + "}" }

var htmlTag = regexp.MustCompile(`</?[a-zA-Z][^<>]*>`)

// WithoutHTML returns the text that a browser would show.
func WithoutHTML(text string) string {
	shown := htmlTag.ReplaceAllString(text, " ")
	if shown != text {
		shown = strings.ReplaceAll(shown, " :", ":")
	}
	return strings.Join(strings.Fields(html.UnescapeString(shown)), " ")
}
