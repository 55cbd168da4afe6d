package statblock

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// literalMark stands in the cleaned text for a {"literal"}.
const literalMark = '\x00'

const (
	markerText  = `^[ \t]*(?:(?:#+|[-+])[ \t]+|[>•●◦▪‣○■][ \t]*)+` // of a heading, a list or a quotation
	literalText = `\{"(?:[^"\\\n]|\\.)*"\}`
	linkText    = `\[[^\[\]\n]*\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"\n]*")?\)`
	tagText     = `(?i:</?(?:br|hr|p|li|t[dhr]|table|thead|tbody|d[ldt]|h[1-6]|div|[uo]l|section|article|blockquote|` + inlineTags + `) ?/?>|<[a-z][a-z0-9]* [^<>\n]*=[^<>\n]*>)`
	inlineTags  = `a|b|i|u|em|strong|span|code|small|font`
)

var (
	lineMarker = regexp.MustCompile(markerText)
	link       = regexp.MustCompile("^" + linkText)
	markup     = regexp.MustCompile(`(?m)` + markerText + `|` + literalText + `|` + linkText + `|` + tagText + "|&#?\\w{2,8};|\x1b\\[[0-9;]*m|~~|[*_`]+")
)

// cleaned is text without its markup and typography.
type cleaned struct {
	text     string
	bytes    []byte // the text, while it is made
	origin   []int  // for each byte of text, its offset in the source
	literals map[int]string
	struck   map[int]bool // parentheses that stand for ~~
	bold     []int        // where each ** stood
}

func clean(source string) cleaned {
	c := cleaned{literals: map[int]string{}, struck: map[int]bool{}}
	c.origin = make([]int, 0, len(source)+1)
	if strings.ContainsAny(source, "#-+>•●◦▪‣○■{[<&\x1b~*_`") {
		c.take(source, 0)
	} else {
		c.plain(source, 0)
	}
	c.origin = append(c.origin, len(source))
	c.text = string(c.bytes)
	return c
}

// take adds a text that stands at an offset of the source.
func (c *cleaned) take(text string, at int) {
	done := 0
	for _, span := range markup.FindAllStringIndex(text, -1) {
		c.plain(text[done:span[0]], at+done)
		c.markup(text[:span[0]], text[span[0]:span[1]], text[span[1]:], at+span[0])
		done = span[1]
	}
	c.plain(text[done:], at+done)
}

// markup adds what some markup stands for, if anything.
func (c *cleaned) markup(before, found, after string, at int) {
	switch found[0] {
	case '{':
		literal, err := strconv.Unquote(found[1 : len(found)-1])
		if err != nil {
			c.plain(found, at)
			return
		}
		c.literals[len(c.bytes)] = literal
		c.add(literalMark, at)
	case '[':
		label := found[1:]
		if isLink(found) {
			label, _, _ = strings.Cut(label, "]")
		} else {
			c.add('(', at)
		}
		c.take(label, at+1)
	case '&':
		c.plain(html.UnescapeString(found), at)
	case '<':
		name, _, _ := strings.Cut(strings.Trim(found, "</ >"), " ")
		if among("b strong", name) {
			c.bold = append(c.bold, len(c.bytes))
		}
		if !among(strings.ReplaceAll(inlineTags, "|", " "), name) {
			c.add(',', at)
		}
	case '~': // struck out: an aside, not a score
		bracket := '('
		if len(c.struck)%2 == 1 {
			bracket = ')'
		}
		c.struck[len(c.bytes)] = true
		c.add(bracket, at)
	case '*', '_', '`':
		if len(found) > 1 {
			c.bold = append(c.bold, len(c.bytes))
		}
		c.plain(betweenWords(before, found, after), at)
	}
}

// betweenWords returns what a mark of emphasis means where it joins two things.
func betweenWords(before, mark, after string) string {
	if before == "" || after == "" {
		return ""
	}
	last := before[len(before)-1]
	switch {
	case isDigit(last) && mark == "*" && isRoll(after):
		return "x"
	case isDigit(last) && isDigit(after[0]):
		return " "
	case isLetter(last) && mark[0] == '_' && isLetter(after[0]):
		return "_"
	}
	return ""
}

// isLink tells [sword](gear.md) from [sword](d6).
func isLink(text string) bool {
	_, target, found := strings.Cut(link.FindString(text), "](")
	return found && (!isRoll(target) || strings.ContainsAny(target, "./#"))
}

var lookalikes = map[rune]rune{'[': '(', ']': ')', '−': '-', '‐': '-', '‑': '-', '\n': '\n', '\r': '\n', '\u2028': '\n', '\u2029': '\n'}

func (c *cleaned) plain(text string, at int) {
	for i, r := range text {
		if r >= '！' && r <= '～' { // full-width forms
			r += '!' - '！'
		}
		afterWide := len(c.bytes) > 0 && c.bytes[len(c.bytes)-1] >= utf8.RuneSelf
		joiner := r == '\u200c' || r == '\u200d'
		switch {
		case lookalikes[r] != 0:
			r = lookalikes[r]
		case joiner && afterWide: // part of an emoji, or of a word in Persian
		case r == '\\' || unicode.Is(unicode.Cf, r):
			continue
		case unicode.IsSpace(r) || unicode.IsControl(r):
			r = ' '
		}
		c.add(r, at+i)
	}
}

func (c *cleaned) add(r rune, at int) {
	c.bytes = utf8.AppendRune(c.bytes, r)
	for len(c.origin) < len(c.bytes) {
		c.origin = append(c.origin, at)
	}
}
