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
	spelledOut := len(t.text) > 3 && t.stat != ruleset.HP && t.text != strings.ToUpper(t.text)
	return t.stat == armor || spelledOut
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

var (
	labelNext = regexp.MustCompile(`^(?i) *(?:hp|str|dex|will?|cha|armou?r)\b`)
	smiley    = regexp.MustCompile(`^([:;]-?[()])(?:[\s.,]|$)`)
)

func (l *lexicon) tokenize(text string) tokens {
	ts := make(tokens, 0, len(text)/2)
	for i := spaces(text); i < len(text); i += spaces(text[i:]) {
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
	plain, size := l.dice(rest)
	if size > 0 {
		tail := rest[size : size+wordLength(rest[size:])]
		endsWell := tail == "" || l.stat(tail) != 0 || among("x blast dmg damage gp sp cp ft", tail)
		inNumber := joined && last.kind == number && strings.Contains(last.text, "/") // as in "1/1d4"
		if endsWell && !inNumber {
			return token{kind: roll, text: plain}, size
		}
		size += len(tail) + digits(rest[size+len(tail):])
		return token{kind: word, text: rest[:size], oddDice: tail != "s"}, size
	}
	size = numberLength(rest, last, joined)
	if size > 0 {
		return token{kind: number, text: rest[:size]}, size
	}
	size = wordLength(rest)
	if size > 0 {
		return l.word(rest[:size], before, joined), size
	}
	if !joined && (rest[0] == ':' || rest[0] == ';') && smiley.MatchString(rest) {
		size = len(smiley.FindStringSubmatch(rest)[1])
		return token{kind: word, text: rest[:size]}, size
	}
	return symbol(rest, last, joined)
}

// numberLength measures the number that rest begins with, such as 3, 3/6, 3-7 or +1.
func numberLength(rest string, last *token, joined bool) int {
	// A dash that touches a word or another dash is no minus sign.
	touches := joined && (last.kind <= roll || last.is("- – —"))
	signed := rest[0] == '+' || rest[0] == '-'
	if !isDigit(rest[0]) && (touches || !signed) {
		return 0
	}
	found := numberToken.FindString(rest)
	if !strings.ContainsAny(found, " /") || last.stat == 0 {
		return len(found)
	}
	// In "HP 5 / 10 STR" and "HP 5 - 10 STR" the mark parts two scores.
	after := rest[len(found):]
	next := labelNext.FindString(after)
	if next != "" && !numberToken.MatchString(strings.TrimLeft(after[len(next):], " :=")) {
		return 1 + digits(rest[1:])
	}
	return len(found)
}

func symbol(rest string, last *token, joined bool) (token, int) {
	r, size := utf8.DecodeRuneInString(rest)
	t := token{kind: word, text: rest[:size]}
	touching := none
	if joined {
		touching = last.kind
	}
	switch {
	case r == '(':
		t.kind = open
	case r == ')':
		t.kind = shut
	case r == ':', r == '=', r == '-' && touching == label && digits(rest[1:]) > 0:
		t.kind = colon
		t.stat = last.stat
	case r == '.' && last.is("St Mr Mrs Ms Dr Lt Sgt Capt No"), r == '/' && touching == word, r == '-' && touching == number:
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
	}
	return token{kind: word, text: cmp.Or(l.joins[record.Fold(text)], text)}
}

// nest folds parentheses into groups. It returns the place of one that has no partner, or -1.
func nest(flat tokens) (nested tokens, unpaired int) {
	var outer []tokens
	nested = make(tokens, 0, len(flat))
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
func (ts tokens) items() (items []tokens) {
	for i := 0; i < len(ts); i++ {
		item := ts.item(i)
		if len(item) > 0 {
			items = append(items, item)
		}
		i += len(item)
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
