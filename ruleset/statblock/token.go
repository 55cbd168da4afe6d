package statblock

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"example.com/riposte/internal/record"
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

type token struct {
	kind     kind
	stat     ruleset.Stat
	oddDice  bool   // a word that begins as dice do, such as "4d6kh3"
	text     string // dice and joins are in English, whatever was written
	from, to int    // in the cleaned text
	inner    tokens
}

func (t *token) is(list string) bool { return t.kind != none && t.kind != group && among(list, t.text) }

// says reports whether a token is one of a list of plain words.
func (t *token) says(list string) bool { return t.kind == word && among(list, t.text) }

// everyday reports whether a label is also an ordinary word, as in "Iron Will".
func (t *token) everyday() bool {
	return t.stat == armor || len(t.text) > 3 && t.stat != ruleset.HP && t.text != strings.ToUpper(t.text)
}

type tokens []token

// noToken is what lies past either end. Nothing may change it.
var noToken token

func (ts tokens) at(i int) *token {
	if i < 0 || i >= len(ts) {
		return &noToken
	}
	return &ts[i]
}

var labelNext = regexp.MustCompile(`^(?i) *(?:hp|str|dex|will?|cha|armou?r)\b`)

// tokenize returns the tokens of a text, in the memory of some that are no longer needed.
func (l *lexicon) tokenize(text string, spare tokens) tokens {
	ts := spare[:0]
	for i := 0; i < len(text); {
		if text[i] == ' ' {
			i++
			continue
		}
		t, size := l.next(text[i:], ts, len(ts) > 0 && ts[len(ts)-1].to == i)
		t.from = i
		i += size
		t.to = i
		ts = append(ts, t)
	}
	return ts
}

// next returns the token that rest begins with, and its size. It is joined if it touches
// the one before.
func (l *lexicon) next(rest string, before tokens, joined bool) (token, int) {
	last := before.at(len(before) - 1)
	if plain, size := l.roll(rest); size > 0 {
		tail := rest[size : size+wordLength(rest[size:])]
		if tail == "" || l.stat(tail) != 0 || among("x blast dmg damage gp sp cp ft", tail) {
			return token{kind: roll, text: plain}, size
		}
		size += len(tail) + digits(rest[size+len(tail):])
		return token{kind: word, text: rest[:size], oddDice: tail != "s"}, size
	}
	// A dash that touches a word or another dash is no minus sign.
	dash := joined && !isDigit(rest[0]) && (last.kind <= roll || last.is("- – —"))
	if size := numberLength(rest); size > 0 && !dash {
		// In "HP 5 / 10 STR" and "HP 5 - 10 STR" the mark parts two scores.
		after := rest[size:]
		spaced := strings.ContainsAny(rest[:size], " /")
		if spaced && (last.kind == label || last.kind == colon) && last.stat != 0 && labelNext.MatchString(after) &&
			!numberToken.MatchString(strings.TrimLeft(after[len(labelNext.FindString(after)):], " :=")) {
			size = 1 + digits(rest[1:])
		}
		return token{kind: number, text: rest[:size]}, size
	}
	if size := wordLength(rest); size > 0 {
		return l.word(rest[:size], before, joined), size
	}
	r, size := utf8.DecodeRuneInString(rest)
	t := token{kind: word, text: rest[:size]}
	switch {
	case r == '(':
		t.kind = open
	case r == ')':
		t.kind = shut
	case r == ':' || r == '=' || r == '-' && joined && last.kind == label && len(rest) > 1 && isDigit(rest[1]):
		t.kind = colon
		t.stat = last.stat
	case r == '.' && last.is("St Mr Mrs Ms Dr Lt Sgt Capt No"):
	case r == '/' && joined && last.kind == word:
	case r == '-' && joined && last.kind == number:
	case strings.ContainsRune(",;|.!\n/-–—•●◦▪·、。", r):
		t.kind = separator
	}
	return t, size
}

func (l *lexicon) word(text string, before tokens, joined bool) token {
	afterNumber := before.at(len(before)-1).kind == number
	stat := l.stat(text)
	switch {
	case text == "A" && joined && afterNumber && before.at(len(before)-2).kind == separator:
		return token{kind: label, text: text, stat: armor} // "4 HP, 1A"
	case text == "ARM":
		return token{kind: label, text: text, stat: armor}
	case stat != 0 && (afterNumber || text != "for"): // FOR is STR in Italian
		return token{kind: label, text: text, stat: stat}
	case len(l.joins) > 0:
		text = cmp.Or(l.joins[record.Fold(text)], text)
	}
	return token{kind: word, text: text}
}

// nest folds parentheses into groups. It overwrites flat. It returns the place of one that has no
// partner, or -1.
func nest(flat tokens) (nested tokens, unpaired int) {
	outer := make([]tokens, 0, 4)
	nested = flat[:0] // it never catches up with the reading
	for _, t := range flat {
		switch {
		case t.kind == open:
			outer = append(outer, append(nested, t))
			nested = nil
		case t.kind == shut && len(outer) > 0:
			inner := nested
			nested = outer[len(outer)-1]
			outer = outer[:len(outer)-1]
			g := &nested[len(nested)-1]
			g.kind = group
			g.to = t.to
			g.inner = inner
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
	items := make([]tokens, 0, 4)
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
