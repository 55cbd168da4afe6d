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
	text     []byte
	origin   []int // for each byte of text, its offset in the source
	literals map[int]string
	struck   map[int]bool // parentheses that stand for ~~
}

func (c *cleaned) add(origin int, r rune) {
	c.text = utf8.AppendRune(c.text, r)
	for len(c.origin) < len(c.text) {
		c.origin = append(c.origin, origin)
	}
}

var (
	linkText   = regexp.MustCompile(`^\[[^\[\]\n]{0,200}\]\((?:[^()\s]|\([^()\s]*\)){0,500}(?: "[^"\n]{0,200}")?\)`)
	entity     = regexp.MustCompile(`^&#?\w{2,8};`)
	tag        = regexp.MustCompile(`^(?i)</?(br|p|li|td|tr|b|i|u|em|strong|span|code) ?/?>`)
	colour     = regexp.MustCompile(`^\x1b\[[0-9;]{0,40}m`)
	lineMarker = regexp.MustCompile(`^[ \t]*(?:(?:#+|[-+•])[ \t]+|>[ \t]*)+`)
)

func clean(source string) cleaned {
	c := cleaned{literals: map[int]string{}, struck: map[int]bool{}}
	linkEnd, linkResume, struck := -1, 0, false
	for i, size := 0, 0; i < len(source); i += size {
		rest := source[i:]
		var r rune
		r, size = utf8.DecodeRuneInString(rest)
		if i == 0 || source[i-1] == '\n' {
			if marker := lineMarker.FindString(rest); marker != "" {
				size = len(marker)
				continue
			}
		}
		switch {
		case i == linkEnd:
			size = linkResume - i
		case strings.HasPrefix(rest, `{"`) && c.literal(i, rest, &size):
		case r == '[' && isLink(rest):
			linkEnd, linkResume = i+strings.IndexByte(rest, ']'), i+len(linkText.FindString(rest))
		case r == '\x1b' && colour.MatchString(rest):
			size = len(colour.FindString(rest))
		case r == '&' && entity.MatchString(rest):
			size = len(entity.FindString(rest))
			for _, r := range html.UnescapeString(rest[:size]) {
				c.plain(i, r)
			}
		case r == '<' && tag.MatchString(rest):
			m := tag.FindStringSubmatch(rest)
			if size = len(m[0]); among("br p li td tr", m[1]) {
				c.add(i, ',')
			}
		case strings.HasPrefix(rest, "~~"): // struck out: an aside, not a score
			size, struck, c.struck[len(c.text)] = 2, !struck, true
			c.add(i, map[bool]rune{true: '(', false: ')'}[struck])
		case r == '*' && i > 0 && isDigit(source[i-1]) && diceToken.MatchString(rest[1:]):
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
	return c
}

// isLink tells [sword](gear.md) from [sword](d6).
func isLink(text string) bool {
	link := linkText.FindString(text)
	if link == "" {
		return false
	}
	target := link[strings.Index(link, "](")+2:]
	return !diceToken.MatchString(target) || strings.ContainsAny(target, "./#")
}

func (c *cleaned) literal(origin int, rest string, size *int) bool {
	quoted, err := strconv.QuotedPrefix(rest[1:])
	if err != nil || !strings.HasPrefix(rest[1+len(quoted):], "}") {
		return false
	}
	c.literals[len(c.text)], _ = strconv.Unquote(quoted)
	c.add(origin, literalMark)
	*size = len(quoted) + 2
	return true
}

func (c *cleaned) plain(origin int, r rune) {
	if r >= '！' && r <= '～' { // full-width forms
		r += '!' - '！'
	}
	switch {
	case unicode.Is(unicode.Join_Control, r) && len(c.text) > 0 && c.text[len(c.text)-1] >= utf8.RuneSelf:
		c.add(origin, r) // part of an emoji, or of a word in Persian
	case r == '\\' || unicode.Is(unicode.Cf, r):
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

// among reports whether word is one of a list parted by spaces.
func among(list, word string) bool {
	for item := range strings.SplitSeq(list, " ") {
		if strings.EqualFold(item, word) {
			return true
		}
	}
	return false
}
