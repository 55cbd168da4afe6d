package statblock

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// unwrapped drops each line end that a page's margin has put within an attack or a sentence.
func (p *parser) unwrapped(ts tokens) tokens {
	joined := make(tokens, 0, len(ts))
	sentence := 0 // where the last one began
	for i, t := range ts {
		if t.text == "\n" && i+1 < len(ts) && p.wraps(joined[sentence:], t, ts[i+1:]) {
			continue
		}
		joined = append(joined, t)
		if t.is(". ! \n") {
			sentence = len(joined)
		}
	}
	return joined
}

// wraps reports whether what follows a line end goes on with the sentence before it.
func (p *parser) wraps(before tokens, lineEnd token, after tokens) bool {
	last, next := before.at(len(before)-1), after.item(0)
	marker := p.source[p.origin[lineEnd.from]:p.origin[after[0].from]]
	if len(next) == 0 || strings.Trim(marker, " \t\n*_") != "" || strings.Contains(marker, "* ") {
		return false
	}
	if next[0].kind == group && next[0].inner.damageItem() == 0 {
		items := before.items()
		return last.kind == word && items[len(items)-1].diceAt() < 0 && !last.is(marks)
	}
	first, _ := utf8.DecodeRuneInString(next[0].text)
	needsObject := last.says(proseBefore + " of a an the only")
	isAttack := next.plainAttack() && (next[0].kind == roll || next[next.diceAt()].kind == group)
	goesOn := next[0].kind == word && unicode.IsLower(first) && !isAttack && !next.labelled() && !isApplied(p.slice(next))
	inSentence := before.at(0).kind == word && before[0].capital() && before.words() >= 3 && !before.item(0).gives() && before.mentions() == 0
	endsWell := slices.ContainsFunc(after, func(t token) bool { return t.is(". !") })
	return inSentence && (needsObject && !next.labelled() || goesOn && endsWell)
}
