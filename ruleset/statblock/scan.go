package statblock

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	numberToken = regexp.MustCompile(`^[-+]?\d+(?:\.\d+|,\d{3}\b)?(?: */ *\d+|(?:/\+\d+)+|[-–]\d+| (?:[-–]|to|or|of) \d+)?[%+]?`)
	bracedPool  = regexp.MustCompile(`^(?i)\{ *(\d*d\d+(?: *, *\d*d\d+)*) *\}`)
	hitPoints   = regexp.MustCompile(`^(?i)hit (?:points?|protection)\b`)
)

func digits(text string) int {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// prefix returns the length of the first of some beginnings that text has, in any
// letter case, or 0.
func prefix(text string, beginnings ...string) int {
	for _, b := range beginnings {
		if len(text) >= len(b) && mayMatch(text[0], b[0]) && strings.EqualFold(text[:len(b)], b) {
			return len(b)
		}
	}
	return 0
}

// mayMatch is a quick test that two first bytes could be those of one letter.
func mayMatch(a, b byte) bool { return a|0x20 == b|0x20 || a >= utf8.RuneSelf }

func spaces(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }

// numberLength measures the number that text begins with, such as 3, 3/6, 3-7 or +1.
func numberLength(text string) int {
	n := digits(text)
	rest := text[n:]
	plain := rest == "" || len(rest) > 1 && (rest[:2] == ", " || rest[0] == ' ' && (rest[1] >= 'A' && rest[1] <= 'Z' || rest[1] == '|'))
	if n > 0 && plain || n == 0 && text[0] != '+' && text[0] != '-' {
		return n
	}
	return len(numberToken.FindString(text))
}

// wordLength measures the word that text begins with. Hyphens and apostrophes may be within it.
func wordLength(text string) int {
	if prefix(text, "hit p") > 0 && hitPoints.MatchString(text) {
		return len(hitPoints.FindString(text))
	}
	end := 0
	for i, r := range text {
		switch {
		case r < utf8.RuneSelf && isLetter(byte(r)):
			end = i + 1
		case r == ' ' || r == ',':
			return end
		case unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.IsMark(r):
			end = i + utf8.RuneLen(r)
		case i == 0 || i > end || !strings.ContainsRune("-'’_", r):
			return end
		}
	}
	return end
}

// die reads the dice of one kind that text begins with, such as "2×k6", as "2d6".
func (l *lexicon) die(text string) (plain string, size int) {
	count := digits(text)
	size = count
	if count > 0 && prefix(strings.TrimPrefix(text[size:], " "), "x", "×") > 0 {
		size += prefix(text[size:], " x ", " x", "x ", "x", " × ", " ×", "× ", "×")
	}
	letter := prefix(text[size:], l.dice...)
	size += letter
	sides := digits(text[size:])
	if letter == 0 || sides == 0 {
		return "", 0
	}
	if text[count:size] == "d" {
		return text[:size+sides], size + sides
	}
	return text[:count] + "d" + text[size:size+sides], size + sides
}

// roll reads the dice that text begins with, in the notation of package dice. To keep the
// highest is what a pool does anyway, so "3d6kh" and "{d6,d8}kh1" are pools.
func (l *lexicon) roll(text string) (plain string, size int) {
	plain, size = l.die(text)
	if text[0] == '{' {
		m := bracedPool.FindStringSubmatch(text)
		if m == nil || prefix(text[len(m[0]):], "k") == 0 {
			return "", 0
		}
		plain = strings.ReplaceAll(m[1], ",", "+")
		size = len(m[0])
	}
	for size > 0 {
		keep := prefix(text[size:], "kh1", "kh", "k1", "k")
		if after := text[size+keep:]; digits(after) == 0 && wordLength(after) == 0 {
			size += keep
		}
		rest := text[size:]
		sign, gap := "-", prefix(rest, "-", "–", " - ")
		if at := spaces(rest); strings.HasPrefix(rest[at:], "+") {
			sign = "+"
			gap = at + 1 + spaces(rest[at+1:])
		}
		term, n := l.die(rest[gap:])
		if n == 0 {
			n = digits(rest[gap:])
			term = rest[gap : gap+n]
		} else if rest[:gap] == " - " {
			break // a dash between two items
		}
		if gap == 0 || n == 0 {
			break
		}
		plain += sign + term
		size += gap + n
	}
	return plain, size
}
