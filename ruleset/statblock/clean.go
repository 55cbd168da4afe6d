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

// cleaned is text without its markup and typography.
type cleaned struct {
	text     string
	bytes    []byte // the text, while it is made
	origin   []int  // for each byte of text, its offset in the source; nil if it is the source
	literals map[int]string
	struck   map[int]bool // parentheses that stand for ~~
}

func (c *cleaned) add(origin int, r rune) {
	c.bytes = utf8.AppendRune(c.bytes, r)
	for len(c.origin) < len(c.bytes) {
		c.origin = append(c.origin, origin)
	}
}

var (
	linkText   = regexp.MustCompile(`^\[[^\[\]\n]{0,200}\]\((?:[^()\s]|\([^()\s]*\)){0,500}(?: "[^"\n]{0,200}")?\)`)
	entity     = regexp.MustCompile(`^&#?\w{2,8};`)
	tag        = regexp.MustCompile(`^(?i)</?(br|p|li|td|tr|h[1-6]|div|ul|ol|b|i|u|em|strong|span|code) ?/?>`)
	colour     = regexp.MustCompile(`^\x1b\[[0-9;]{0,40}m`)
	lineMarker = regexp.MustCompile(`^[ \t]*(?:(?:#+|[-+])[ \t]+|[>•●◦▪‣○■][ \t]*)+`)
)

// markerLength measures the marks of a heading, a list or a quotation in front of a line.
func markerLength(line string) int {
	if line == "" || isDigit(line[0]) || isLetter(line[0]) {
		return 0
	}
	return len(lineMarker.FindString(line))
}

// isPlain reports whether there is nothing to clean in a text.
func isPlain(text string) bool {
	for i := range len(text) {
		b := text[i]
		ordinary := isLetter(b) || isDigit(b) || b == ' ' || strings.IndexByte(",():+|./;'-\n", b) >= 0
		if !ordinary || (i == 0 || text[i-1] == '\n') && markerLength(text[i:]) > 0 {
			return false
		}
	}
	return true
}

func isRoll(text string) bool {
	_, size := english.die(text)
	return size > 0
}

func clean(source string) cleaned {
	if isPlain(source) {
		return cleaned{text: source}
	}
	c := cleaned{bytes: make([]byte, 0, len(source)), origin: make([]int, 0, len(source)+1), literals: map[int]string{}, struck: map[int]bool{}}
	linkEnd, linkResume, struck := -1, 0, false
	for i, size := 0, 0; i < len(source); i += size {
		rest := source[i:]
		var r rune
		r, size = utf8.DecodeRuneInString(rest)
		if i == 0 || source[i-1] == '\n' {
			if marker := markerLength(rest); marker > 0 {
				size = marker
				continue
			}
		}
		switch {
		case i == linkEnd:
			size = linkResume - i
		case strings.HasPrefix(rest, `{"`) && c.literal(i, rest, &size):
		case r == '[' && isLink(rest):
			linkEnd = i + strings.IndexByte(rest, ']')
			linkResume = i + len(linkText.FindString(rest))
		case r == '\x1b' && colour.MatchString(rest):
			size = len(colour.FindString(rest))
		case r == '&' && entity.MatchString(rest):
			size = len(entity.FindString(rest))
			for _, r := range html.UnescapeString(rest[:size]) {
				c.plain(i, r)
			}
		case r == '<' && tag.MatchString(rest):
			m := tag.FindStringSubmatch(rest)
			size = len(m[0])
			if !among("b i u em strong span code", m[1]) {
				c.add(i, ',')
			}
		case strings.HasPrefix(rest, "~~"): // struck out: an aside, not a score
			size = 2
			struck = !struck
			c.struck[len(c.bytes)] = true
			c.add(i, map[bool]rune{true: '(', false: ')'}[struck])
		case r == '*' && i > 0 && isDigit(source[i-1]) && isRoll(rest[1:]):
			c.add(i, 'x')
		case r == '*' || r == '_' || r == '`':
			// Emphasis may be all that parts two numbers.
			if after := strings.TrimLeft(rest[:min(len(rest), 4)], "*_`"); i > 0 && after != "" &&
				(isDigit(source[i-1]) && isDigit(after[0]) || r == '_' && isLetter(source[i-1]) && isLetter(after[0])) {
				c.add(i, map[bool]rune{true: '_', false: ' '}[isLetter(after[0])])
			}
		default:
			c.plain(i, r)
		}
	}
	c.origin = append(c.origin, len(source))
	c.text = string(c.bytes)
	return c
}

// isLink tells [sword](gear.md) from [sword](d6).
func isLink(text string) bool {
	link := linkText.FindString(text)
	if link == "" {
		return false
	}
	target := link[strings.Index(link, "](")+2:]
	return !isRoll(target) || strings.ContainsAny(target, "./#")
}

func (c *cleaned) literal(origin int, rest string, size *int) bool {
	quoted, err := strconv.QuotedPrefix(rest[1:])
	if err != nil || !strings.HasPrefix(rest[1+len(quoted):], "}") {
		return false
	}
	c.literals[len(c.bytes)], _ = strconv.Unquote(quoted)
	c.add(origin, literalMark)
	*size = len(quoted) + 2
	return true
}

func (c *cleaned) plain(origin int, r rune) {
	if r >= '！' && r <= '～' { // full-width forms
		r += '!' - '！'
	}
	switch {
	case (r == '\u200c' || r == '\u200d') && len(c.bytes) > 0 && c.bytes[len(c.bytes)-1] >= utf8.RuneSelf:
		c.add(origin, r) // part of an emoji, or of a word in Persian
	case r == '\\' || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
	case r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029':
		c.add(origin, '\n')
	case unicode.IsSpace(r) || unicode.IsControl(r):
		c.add(origin, ' ')
	case r == '[':
		c.add(origin, '(')
	case r == ']':
		c.add(origin, ')')
	case r == '−' || r == '‐' || r == '‑':
		c.add(origin, '-')
	default:
		c.add(origin, r)
	}
}

func isDigit(b byte) bool  { return b >= '0' && b <= '9' }
func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// among reports whether word is one of a list parted by spaces, in any letter case.
func among(list, word string) bool {
	for start := 0; start+len(word) <= len(list) && word != ""; {
		end := start + len(word)
		if list[start]|0x20 == word[0]|0x20 && (end == len(list) || list[end] == ' ') && strings.EqualFold(list[start:end], word) {
			return true
		}
		for start < len(list) && list[start] != ' ' {
			start++
		}
		start++
	}
	return false
}
