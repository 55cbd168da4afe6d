package statblock

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
)

// bracket finds square brackets, and passes over a literal that holds any.
var bracket = regexp.MustCompile(literalText + `|\[[^\[\]]*\]`)

// A lifted is a bracket that was taken out of a text.
type lifted struct {
	at   int // in the text that is left
	text string
}

// lift returns a text with spaces in place of the brackets that are meant as specials.
func (l *lexicon) lift(text string) (string, []lifted) {
	if !strings.Contains(text, "[") {
		return text, nil
	}
	var rest strings.Builder
	var brackets []lifted
	from := 0
	for _, span := range bracket.FindAllStringIndex(text, -1) {
		found := text[span[0]:span[1]]
		if found[0] != '[' || isLink(text[span[0]:]) || !l.meantAsSpecial(found, text[:span[0]], text[span[1]:]) {
			continue
		}
		rest.WriteString(text[from:span[0]])
		brackets = append(brackets, lifted{rest.Len(), strings.TrimSuffix(found[1:len(found)-1], `\`)})
		rest.WriteString(strings.Map(blank, found))
		from = span[1]
	}
	return rest.String() + text[from:], brackets
}

func blank(r rune) rune {
	if r == '\n' {
		return r
	}
	return ' '
}

// meantAsSpecial tells "[Venom: ...]" from brackets that stand for parentheses, as in "sword [d8]",
// "[Armor: 1]" or a name such as "Rat [Boss: phase 1]:".
func (l *lexicon) meantAsSpecial(found, before, after string) bool {
	inside := found[1 : len(found)-1]
	_, err := ruleset.ParseSpecial(inside)
	if err == nil {
		return true
	}
	name, _, hasColon := strings.Cut(inside, ":")
	ts := l.tokenize(name)
	inName := !strings.ContainsAny(before, "0123456789") && strings.HasPrefix(after, ":")
	isPart := slices.ContainsFunc(ts, func(t token) bool { return t.stat != 0 || t.kind == roll })
	isHeading := len(ts) > 0 && ts[0].is(attackLabels+" stats critical crit")
	return hasColon && !inName && !isPart && !isHeading
}

// specials adds the brackets to the block. One that is not wholly understood is a note.
func (p *parser) specials(source string, brackets []lifted) *Error {
	p.source = source // as it was when they were lifted
	bearer := ruleset.New("", 1, 1, 1, 1)
	for _, b := range brackets {
		line, column := p.placeInSource(b.at)
		s, err := ruleset.ParseSpecial(strings.NewReplacer("*", "", "`", "").Replace(b.text))
		if err == nil {
			bearer, err = bearer.Gain(s)
		}
		switch {
		case err == nil:
			p.block.Specials = append(p.block.Specials, s)
		case errors.Is(err, ruleset.ErrLimit):
			return &Error{line, column, err}
		default:
			p.block.Notes = append(p.block.Notes, "["+strings.Join(strings.Fields(b.text), " ")+"]")
			p.warnings = append(p.warnings, Warning{line, column, fmt.Sprintf("this bracket is only kept as a note: %v", err)})
		}
	}
	return nil
}
