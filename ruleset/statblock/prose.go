package statblock

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// Dice beside one of these count creatures.
	counting = "appearing appears appear number encountered packs groups bands herds flocks swarms gangs pairs"
	// No weapon's name has one of these.
	sentenceWords = "can may will must is are has have if when it its they their them you he she to in on for per each until while who which that"
	// These are read by the rules, and so are never swallowed by a sentence.
	marks = "detachment fearless mindless shield"
)

func (t *token) capital() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return unicode.IsUpper(first)
}

// item returns the tokens from i up to the next separator.
func (ts tokens) item(i int) tokens {
	end := i
	for end < len(ts) && ts[end].kind != separator {
		end++
	}
	return ts[min(i, len(ts)):min(end, len(ts))]
}

func (ts tokens) words() (n int) {
	for i := range ts {
		if ts[i].kind == word {
			n++
		}
	}
	return n
}

func (ts tokens) has(list string) bool {
	return slices.ContainsFunc(ts, func(t token) bool { return t.says(list) })
}

// diceAt returns the place of the first damage dice, bare or in parentheses, or -1.
func (ts tokens) diceAt() int {
	return slices.IndexFunc(ts, func(t token) bool { return t.kind == roll || t.kind == group && t.inner.damageItem() >= 0 })
}

// attacksWith reports whether an item is such as "Attacks with d8 claws".
func (ts tokens) attacksWith() bool {
	return ts.at(0).is("attacks attack strikes fights armed") && ts.at(1).is("with for") && ts.diceAt() >= 0
}

// plainAttack reports whether an item is an attack and nothing else.
func (ts tokens) plainAttack() bool {
	const longestName = 4
	at := ts.diceAt()
	if at < 0 || ts.saysItAttacks() {
		return at >= 0
	}
	name, after := ts[:at], ts[at+1:]
	bare := ts[at].kind == roll
	if bare && len(name) == 0 && after.at(0).kind == word && !after.counts() {
		name = after
		after = nil
	}
	if after.at(0).is("damage dmg blast") {
		after = after[1:]
	}
	ends := len(after) == 0 || after[0].is("or and &") || after[0].kind == group || after[0].kind == word && after.plainAttack()
	inProse := bare && ts.at(at-1).says(diceProse)
	return ends && !inProse && name.words() <= longestName && !name.has(counting) && !name.has(sentenceWords)
}

// saysItAttacks reports whether an item has a label such as "Weapons:", or is such as "Attacks with d8 claws".
func (ts tokens) saysItAttacks() bool { return ts.attacksWith() || ts.at(0).is(attackLabels) }

// gives reports whether an item is one that a stat block would list: a score, an
// attack, a piece of armor or a mark.
func (ts tokens) gives() bool {
	ts = ts.unheaded()
	last := ts.at(len(ts) - 1)
	switch {
	case len(ts) == 0:
		return false
	case len(ts.run(0)) > 1 && (ts.words() < 3 || ts.diceAt() >= 0):
		return !ts.at(len(ts.run(0))).says(proseAfter)
	case last.kind == group && last.inner.armorItem() != nil && ts.words() <= 4:
		return !ts.has(sentenceWords)
	case len(ts) == 1 && last.kind == group:
		return last.inner.mentions() != 0 || last.inner.damageItem() >= 0
	}
	return ts.plainAttack() || len(ts) == 1 && last.is(marks)
}

// unheaded drops a heading such as "Stats:" or "Gear:" from an item.
func (ts tokens) unheaded() tokens {
	if ts.at(1).kind == colon && ts[0].is("stats scores abilities attributes gear equipment items") {
		return ts[2:]
	}
	return ts
}

// anotherBlock reports whether an item is a name and HP, as in "Rat 3 HP".
func (ts tokens) anotherBlock() bool {
	at := slices.IndexFunc(ts, token.isScore)
	afterName := ts.at(at-1).capital() || ts.at(at-1).kind == colon
	return afterName && ts.mentions().hasHP() && ts[at:].words() == 0
}

// sentence returns the end of the prose that begins at i, or i if none does. Among the scores, only
// a longer run of words is prose. Below them, a line is prose unless it lists things.
func (ts tokens) sentence(i int) int {
	first := ts.item(i)
	start := ts.lineStart(i)
	below := start > 0 && ts.item(start).mentions() == 0
	if below && !first.anotherBlock() && ts[start:].proseFrom(i-start) {
		return ts.lineEnd(i)
	}
	if first.words() == 0 || first.gives() || first.anotherBlock() {
		return i
	}
	end := ts.sentenceEnd(i)
	newLine := i == start
	newClause := ts.at(i-1).is(";") && first[0].capital()
	opens := newLine || ts.at(i-1).is(". !") || newClause
	scoreAt := slices.IndexFunc(first, token.isScore)
	diceAt := first.diceAt()
	var prose bool
	switch {
	case diceAt >= 0:
		standsAlone := opens && !first[0].is("or and &")
		prose = newLine || first[:diceAt].has(counting) || standsAlone
	case first.mentions() != 0:
		twoWordsBefore := scoreAt == 2 && !first[1].is("and has with")
		prose = newLine || scoreAt > 2 || twoWordsBefore
	case scoreAt >= 0 && first.words() < 3:
		prose = false // perhaps a score with no number, which is an error
	default:
		prose = first.words() >= 4 || opens && ts[i:end].words() >= 4
	}
	if !prose {
		return i
	}
	return end
}

// lineStart returns where the line of ts[i] begins. One that ends in a comma goes on in the next.
func (ts tokens) lineStart(i int) int {
	for i > 0 && (ts[i-1].text != "\n" || ts.at(i-2).is(", or and")) {
		i--
	}
	return i
}

// lineEnd returns where prose that runs to the end of its line stops: there, or before an item that
// is labelled as an attack or an effect, or that is a mark.
func (ts tokens) lineEnd(i int) int {
	for i++; i < len(ts) && ts[i].text != "\n"; i++ {
		next := ts.item(i + 1)
		labelled := next.attacksWith() || next.saysItAttacks() && next.at(1).kind == colon
		mark := len(next) == 1 && next[0].is(marks)
		effect := ts.at(i).is(".") && len(next) > 0 && ts.effect(i+1)
		if ts[i].kind == separator && (labelled || mark || effect) {
			break
		}
	}
	return i
}

// proseFrom reports whether a line below the scores is prose from its item at i on. Until then it is a
// list of weapons with their dice, and of other things in a few words.
func (ts tokens) proseFrom(i int) bool {
	item := ts.item(i)
	opensLine := i == 0 || i == 2 && ts.numbered()
	switch {
	case len(item) == 0, ts.item(0).saysItAttacks(), item.saysItAttacks(), ts.effect(i):
		return false
	case i == 0 && ts.numbered():
		return !ts.item(2).gives()
	case item.diceAt() >= 0 && !opensLine: // it must be named, and follow a comma or another weapon
		afterWeapon := slices.ContainsFunc(ts[:i].items(), tokens.plainAttack)
		inList := ts[i-1].is(", ; | \n") && item[item.diceAt()].kind == group
		named := item.gives() && item.words() > 0
		listed := afterWeapon || inList
		return !named || !listed
	case item.gives():
		return false
	}
	return item.words() >= 4 || item.has(sentenceWords)
}

// sentenceEnd returns where the sentence that begins at i ends: at a full stop, or
// before an item that gives something. Bare dice after a comma are still the sentence's.
func (ts tokens) sentenceEnd(i int) int {
	for end := i + 1; end < len(ts); end++ {
		if ts[end].kind != separator {
			continue
		}
		next := ts.item(end + 1)
		gives := next.gives() && next.at(next.diceAt()).kind != roll
		if ts.effect(i) {
			gives = gives && next.words() == 0 && next.diceAt() < 0
		}
		if gives || ts[end].is(". ; | ! \n") {
			return end
		}
	}
	return len(ts)
}

// effect reports whether an effect, such as "Critical: ...", begins at i.
func (ts tokens) effect(i int) bool {
	if ts.at(i+1).kind == colon {
		return ts[i].says("critical crit special appearing treasure loot")
	}
	return ts[i].says("critical crit") && ts.at(i+1).is("damage hit")
}

const unknownScore = "a score, in a word that is not known"

// unused returns the first thing in a note that looks like a score or damage dice, and
// what it looks like.
func (ts tokens) unused() (at int, what string) {
	shortItem := len(ts) == 2 || len(ts) == 3 && ts[1].kind == colon
	first, last := ts.at(0), ts.at(len(ts)-1)
	wordFirst := first.kind == word && last.kind == number
	numberFirst := first.kind == number && last.kind == word && !last.says(units)
	if shortItem && (wordFirst || numberFirst) {
		return first.from, unknownScore
	}
	for i, t := range ts {
		switch {
		case t.kind == group:
			at, what = t.inner.unused()
			if what != "" && what != unknownScore { // "(3 charges)" is no score
				return at, what
			}
		case t.kind == roll && !ts[i+1:].counts() && !ts.has(counting):
			return t.from, "damage dice"
		case t.kind == word && t.oddDice:
			return t.from, "dice, in a notation that is not known"
		case len(ts.run(i)) > 1, t.stat == armor && ts.at(i+1).kind == colon:
			return t.from, "a score"
		}
	}
	return 0, ""
}

// numbered reports whether a line is an item of a numbered list.
func (ts tokens) numbered() bool { return ts.at(0).kind == number && ts.at(1).is(". )") }
