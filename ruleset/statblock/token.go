package statblock

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/riposte/ruleset"
)

type kind uint8

const (
	none      kind = iota // past either end
	word                  // also a literal, or a symbol with no other meaning
	label                 // HP, Armor, STR, DEX or WIL
	number                // also 3/6, 3-7, 1.5 or +1
	roll                  // dice
	colon                 // or =
	separator             // between items
	open
	shut
	group // parentheses and all within them
)

// armor is a Stat for the reader's own use.
const armor = ruleset.WIL + 1

var labels = map[string]ruleset.Stat{
	"hp": ruleset.HP, "hps": ruleset.HP, "hit points": ruleset.HP, "hit point": ruleset.HP, "hit protection": ruleset.HP,
	"str": ruleset.STR, "strength": ruleset.STR, "dex": ruleset.DEX, "dexterity": ruleset.DEX,
	"wil": ruleset.WIL, "will": ruleset.WIL, "willpower": ruleset.WIL, "cha": ruleset.WIL, "charisma": ruleset.WIL,
	"armor": armor, "armour": armor,
}

type token struct {
	kind     kind
	text     string
	from, to int // in the cleaned text
	stat     ruleset.Stat
	inner    tokens
}

func (t token) is(list string) bool { return t.kind != none && t.kind != group && among(list, t.text) }

// everyday reports whether a label is also an ordinary word, as in "Iron Will".
func (t token) everyday() bool {
	return t.stat == armor || len(t.text) > 3 && t.stat != ruleset.HP && t.text != strings.ToUpper(t.text)
}

type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

const die = `(?:\d+(?: ?[x×] ?)?)?d\d+`

var (
	diceToken   = regexp.MustCompile(`^(?i)` + die + `(?: *\+ *` + die + `|[-–]` + die + `|(?: *\+ *|[-–]| - )\d+)*`)
	numberToken = regexp.MustCompile(`^[-+]?\d+(?:\.\d+|,\d{3}\b)?(?: */ *\d+|[-–]\d+| (?:[-–]|to|or|of) \d+)?[%+]?`)
	wordToken   = regexp.MustCompile(`^(?:(?i)hit (?:points?|protection)\b|[\pL\pM]+(?:[-'’_][\pL\pM]+)*)`)
	plainNumber = regexp.MustCompile(`^[-+]?\d+`)
	labelNext   = regexp.MustCompile(`^(?i) *(?:hp|str|dex|will?|cha|armou?r)\b`)
)

func tokenize(text string) tokens {
	var ts tokens
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		last := ts.at(len(ts) - 1)
		t := next(text[i:], last, last.kind != none && last.to == i)
		t.from, t.to = i, i+len(t.text)
		ts, i = append(ts, t), t.to
	}
	return ts
}

// next returns the token that rest begins with. It is joined if it touches last.
func next(rest string, last token, joined bool) token {
	if first := rest[0]; isDigit(first) || first|0x20 == 'd' {
		if m := diceToken.FindString(rest); m != "" {
			return token{kind: roll, text: m}
		}
	}
	if m := numberToken.FindString(rest); m != "" && (!joined || last.kind > roll || isDigit(m[0])) {
		// In "HP 5 / 10 STR" and "HP 5 - 10 STR" the mark parts two scores.
		spaced := strings.Contains(m, " ") || strings.Contains(m, "/")
		if spaced && (last.kind == label || last.kind == colon) && last.stat != 0 && labelNext.MatchString(rest[len(m):]) &&
			!numberToken.MatchString(strings.TrimLeft(rest[len(m)+len(labelNext.FindString(rest[len(m):])):], " :=")) {
			m = plainNumber.FindString(m)
		}
		return token{kind: number, text: m}
	}
	if m := wordToken.FindString(rest); m != "" {
		if stat, ok := labels[strings.ToLower(m)]; ok {
			return token{kind: label, text: m, stat: stat}
		}
		return token{kind: word, text: m}
	}
	r, size := utf8.DecodeRuneInString(rest)
	t := token{kind: word, text: rest[:size]}
	switch {
	case r == '(':
		t.kind = open
	case r == ')':
		t.kind = shut
	case r == ':' || r == '=' || r == '-' && joined && last.kind == label && len(rest) > 1 && isDigit(rest[1]):
		t.kind, t.stat = colon, last.stat
	case r == '.' && last.is("St Mr Mrs Ms Dr Lt Sgt Capt No"):
	case r == '/' && joined && last.kind == word:
	case r == '-' && joined && last.kind == number:
	case strings.ContainsRune(",;|.!\n/-–—•·、。", r):
		t.kind = separator
	}
	return t
}

// nest folds parentheses into groups. It returns the place of one that has no
// partner, or -1.
func nest(flat tokens) (nested tokens, unpaired int) {
	var outer []tokens
	for _, t := range flat {
		switch {
		case t.kind == open:
			outer, nested = append(outer, append(nested, t)), nil
		case t.kind == shut && len(outer) > 0:
			inner := nested
			nested, outer = outer[len(outer)-1], outer[:len(outer)-1]
			g := &nested[len(nested)-1]
			g.kind, g.to, g.inner = group, t.to, inner
		case t.kind == shut && len(nested) == 1: // a list item: "1)"
			t.kind = word
			nested = append(nested, t)
		case t.kind == shut:
			return nil, t.from
		default:
			nested = append(nested, t)
		}
	}
	if len(outer) > 0 {
		last := outer[len(outer)-1]
		return nil, last[len(last)-1].from
	}
	return nested, -1
}

// items splits at separators.
func (ts tokens) items() []tokens {
	var items []tokens
	from := 0
	for i := 0; i <= len(ts); i++ {
		if i == len(ts) || ts[i].kind == separator {
			if i > from {
				items = append(items, ts[from:i])
			}
			from = i + 1
		}
	}
	return items
}

// trim drops the punctuation at both ends.
func (ts tokens) trim() tokens {
	loose := func(t token) bool { return t.kind == separator || t.kind == colon }
	for len(ts) > 0 && loose(ts[0]) {
		ts = ts[1:]
	}
	for len(ts) > 0 && loose(ts[len(ts)-1]) {
		ts = ts[:len(ts)-1]
	}
	return ts
}
