package statblock

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

// mostFaultyNotes bounds how often a block is read again.
const mostFaultyNotes = 8

var sentenceBreak = regexp.MustCompile(`\n|[.!] |$`)

// setAside starts the block again if a fault is in a sentence after its scores, which is then taken as it stands. It
// reports whether it was.
func (p *parser) setAside(f *fault) bool {
	from, to := 0, len(p.text)
	for _, span := range sentenceBreak.FindAllStringIndex(p.text, -1) {
		if span[0] >= f.at {
			to = span[0]
			break
		}
		from = span[1]
	}
	ts := p.tokenize(p.text[from:to]).trim()
	first := ts.item(0)
	isAttack := slices.ContainsFunc(first[:min(len(first), 6)], func(t token) bool { return t.kind == roll }) && !first.has(proseBefore+" "+sentenceWords)
	isProse := first.at(0).kind == word && !first.saysItAttacks() && !first.gives() && !first.anotherBlock() && !isAttack
	if !isProse || p.tokenize(p.text[:from]).mentions() == 0 || errors.Is(f.err, ruleset.ErrLimit) || errors.Is(f.err, ErrEncoding) {
		return false
	}
	from += ts[0].from
	text := p.slice(tokens{{from: from, to: to}})
	line, column := p.place(f.at)
	aside := p.aside
	if ts.mentions() != 0 || ts.diceAt() >= 0 {
		aside = append(aside, Warning{line, column, fmt.Sprintf("%.60q is only kept as a note: %v", text, f.err)})
	}
	source := p.source[:p.origin[from]] + record.Literal(text) + p.source[p.origin[to]:]
	if strings.Count(source, "\n") != strings.Count(p.source, "\n") || source == p.source {
		return false
	}
	*p = parser{session: p.session, cleaned: clean(source), source: source, line: p.line, aside: aside}
	return true
}
