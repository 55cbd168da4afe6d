package statblock

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/riposte/ruleset"
)

// parse reads one stat block, with any lines above its scores.
func (s session) parse(text string) Entry {
	if len(text) > MaxText || !strings.ContainsAny(text, "\r\n") {
		return s.body(text, 1)
	}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	lines := strings.Split(text, "\n")
	first := s.firstScores(lines)
	var above namer
	for _, line := range lines[:first] {
		above.take(line)
	}
	e := s.body(strings.Join(lines[first:], "\n"), first+1)
	e.entitle(above.name())
	for i, line := range lines[:first] {
		if e.Err == nil && titleText(line, boldLine) != e.Block.Name {
			p := parser{session: s, cleaned: clean(line), source: line, line: i + 1}
			p.note(s.tokenize(p.text).trim())
			e.Block.Notes = append(e.Block.Notes, p.block.Notes...)
			e.Warnings = append(e.Warnings, p.warnings...)
		}
	}
	return e
}

// firstScores returns the line at which a block's scores begin, or its attacks if those
// come first.
func (s session) firstScores(lines []string) int {
	for i, line := range lines {
		ts, stats := s.glance(line)
		first := ts.trim().item(0)
		scores := stats != 0 && (ts.begins(stats) || first.gives())
		attacks := len(first) > 1 && first.plainAttack() && !first[0].capital()
		if scores || attacks {
			return i
		}
	}
	return 0
}

// body reads a stat block from its scores on. They are on the given line of a file.
func (s session) body(text string, line int) Entry {
	if len(text) > MaxText {
		return Entry{Line: line, Err: &Error{line, 1, fmt.Errorf("%d bytes are %w of %d for a stat block", len(text), ruleset.ErrLimit, MaxText)}}
	}
	text, brackets := s.lift(text)
	p := parser{session: s, cleaned: clean(text), source: text, line: line}
	f := p.parse()
	for tries := 0; f != nil && tries < mostFaultyNotes && p.setAside(f); tries++ {
		f = p.parse()
	}
	if f != nil {
		row, column := p.place(f.at)
		return Entry{Line: line, Err: &Error{row, column, f.err}}
	}
	if err := p.specials(text, brackets); err != nil {
		return Entry{Line: line, Err: err}
	}
	return Entry{Line: line, Block: p.block, Warnings: append(p.aside, p.warnings...)}
}

// entitle gives a block the name that stands above it, unless it has its own.
func (e *Entry) entitle(name string) {
	if e.Err != nil || name == "" || len(name) > ruleset.MaxName {
		return
	}
	if e.Block.Name == "" || generic.MatchString(e.Block.Name) {
		e.Block.Name = name
	}
}

// place returns the line and the column of a byte of the cleaned text.
func (p *parser) place(at int) (line, column int) {
	return p.placeInSource(min(p.origin[at], len(p.source)))
}

func (p *parser) placeInSource(at int) (line, column int) {
	before := p.source[:at]
	return p.line + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
}

func (p *parser) warn(at int, format string, args ...any) {
	line, column := p.place(at)
	p.warnings = append(p.warnings, Warning{line, column, fmt.Sprintf(format, args...)})
}

// note keeps some text, with a warning if it looks like more than a note.
func (p *parser) note(ts tokens) {
	if len(ts) == 0 {
		return
	}
	text := p.slice(ts)
	p.block.Notes = append(p.block.Notes, p.inEnglish(text))
	at, what := ts.unused()
	square := len(ts) == 1 && p.source[p.origin[ts[0].from]] == '['
	switch {
	case (what != "" || square) && isApplied(text):
	case what != "" && !ts.effect(0):
		p.warn(at, "%.60q has what looks like %s, and is only kept as a note", text, what)
	case square && !among(marks, strings.Trim(text, "()")):
		p.warn(ts[0].from, "%.60q is only kept as a note: a special has a name, a colon and what it does", text)
	}
}

type parser struct {
	session
	cleaned
	source   string
	line     int
	warnings []Warning
	aside    []Warning // of sentences that were set aside

	block   Block
	started bool   // the name is behind us
	loose   tokens // not yet part of anything
	labels  [armor + 1]string

	gear []tokens // the label and number of Armor printed with a piece of gear
}

func (p *parser) parse() *fault {
	if !utf8.ValidString(p.source) {
		return &fault{0, fmt.Errorf("%w: it is not UTF-8", ErrEncoding)}
	}
	flat := p.tokenize(p.text)
	if len(flat) > 2 && flat[0].is(`" “ '`) && flat[len(flat)-1].is(`" ” '`) {
		flat = flat[1 : len(flat)-1]
	}
	ts, unpaired := nest(flat)
	switch {
	case unpaired >= 0 && p.text[unpaired] == '(':
		return &fault{unpaired, fmt.Errorf("%w: this parenthesis is never closed; the text may be cut short", ErrSyntax)}
	case unpaired >= 0:
		return &fault{unpaired, fmt.Errorf("%w: this parenthesis was never opened", ErrSyntax)}
	}
	if f := p.read(p.unwrapped(ts), 0); f != nil {
		return f
	}
	if f := p.gearArmor(); f != nil {
		return f
	}
	if err := p.block.Validate(); err != nil {
		return &fault{0, err}
	}
	return nil
}

func (p *parser) read(ts tokens, depth int) (f *fault) {
	for i := 0; i < len(ts) && f == nil; i++ {
		t := ts[i]
		end := i
		opensItem := p.started && p.labels != [armor + 1]string{} && (ts.at(i-1).kind == separator || len(p.loose) == 0)
		if opensItem && t.kind == word {
			end = p.listEnd(ts, i)
		}
		if opensItem && end == i && ts.at(i-1).kind == separator {
			end = p.proseEnd(ts, i)
		}
		if p.started && end == i && ts.effect(i) {
			end = ts.sentenceEnd(i)
		}
		switch {
		case end > i:
			p.loose = append(p.loose, ts[i:end]...)
			p.flush()
			i = end - 1
		case p.started && len(p.loose) == 0 && ts.item(i).attacksWith():
			i++
			if ts.at(i + 1).is("a an its his her their") {
				i++
			}
		case p.roller != nil && ts.rolledBefore(i):
			f = p.rollHP(ts[i+1], t)
			i++
		case t.stat == ruleset.HP && p.roller != nil && ts.rolledAfter(i) > 0:
			i = ts.rolledAfter(i)
			f = p.rollHP(t, ts[i])
		case t.isScore():
			i, f = p.scores(ts, i)
		case t.kind == group:
			f = p.group(ts, i, depth)
		case t.kind == roll:
			i, f = p.bareAttack(ts, i)
		case t.is(",") && p.namesAttack(*ts.at(i + 1)):
		case t.is(",") && p.started && p.loose.labelled() && ts.item(i+1).onlyWords() && !slices.Contains(features, strings.ToLower(p.slice(ts.item(i+1)))):
			p.loose = append(p.loose, t)
		case t.kind == separator && p.started:
			p.flush()
		default:
			p.loose = append(p.loose, t)
		}
	}
	p.flush()
	return f
}

// proseEnd is tokens.sentence, but a note that a rule reads is neither prose nor part of any.
func (p *parser) proseEnd(ts tokens, i int) int {
	end := ts.sentence(i)
	for at := i; at < end; at += len(ts.item(at)) + 1 {
		item := ts.item(at)
		hasNumber := slices.ContainsFunc(item, func(t token) bool { return t.kind == number })
		if len(item) > 0 && (p.listEnd(ts, at) > at || (at == i || hasNumber) && isApplied(p.slice(item))) {
			return max(i, at-1)
		}
	}
	return end
}

// flush makes the loose tokens the name, or a note.
func (p *parser) flush() {
	ts := p.loose.trim()
	p.loose = nil
	if !p.started {
		var remark tokens
		ts, remark = p.boldName(ts)
		defer p.note(remark)
	}
	if p.started && ts.at(0).is("and &") {
		ts = ts[1:]
	}
	onlyLabel := len(ts) == 1 && p.started && ts[0].is(attackLabels+" stats abilities")
	switch {
	case len(ts) == 0, onlyLabel:
	case p.started, len(p.slice(ts)) > ruleset.MaxName && len(ts) > 1:
		p.note(ts)
	case p.text[ts[0].from] == literalMark:
		p.block.Name = p.slice(ts)
	case len(ts) > 1 || ts[0].kind != number || ts[0].to == len(p.text) || p.text[ts[0].to] != '.':
		p.block.Name = unmarked(p.slice(ts))
	}
	p.started = true
}

// slice returns the text of tokens that stand together, with single spaces.
func (p *parser) slice(ts tokens) string {
	if len(ts) == 0 {
		return ""
	}
	var text strings.Builder

	for i := ts[0].from; i < ts[len(ts)-1].to; i++ {
		b := p.text[i]
		switch {
		case b == literalMark:
			text.WriteString(p.literals[i])
		case b != ' ' && b != '\n':
			text.WriteByte(b)
		case p.text[i-1] != ' ' && p.text[i-1] != '\n':
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// scores reads the run of labels and numbers at i, and returns where it ends.
func (p *parser) scores(ts tokens, i int) (int, *fault) {
	run := ts.run(i)
	pairs, f := ts.pair(run, !p.started)
	if f != nil {
		return i, f
	}
	for _, pair := range pairs {
		p.loose = append(p.loose, ts[i:min(pair.label, pair.number)]...)
		if f := p.set(ts[pair.label], ts[pair.number]); f != nil {
			return i, f
		}
		p.flush()
		i = max(pair.label, pair.number) + 1
	}
	end := run[len(run)-1]
	p.loose = append(p.loose, ts[i:end+1]...)
	return end, nil
}

func (p *parser) set(name, n token) *fault {
	score, f := readScore(name, n)
	if f != nil {
		return f
	}
	earlier := p.labels[name.stat]
	if earlier != "" {
		was := ruleset.Score{Now: p.block.Armor, Max: p.block.Armor}
		if name.stat != armor {
			was = **p.block.score(name.stat)
		}
		switch {
		case name.stat == ruleset.HP && len(p.loose.trim()) > 0:
			return faultAt(name, ErrAmbiguous, "a second stat block begins here")
		case was != score:
			return faultAt(name, ErrAmbiguous, "%s %v contradicts %s %v", name.text, score, earlier, was)
		}
	}
	p.labels[name.stat] = name.text
	if name.stat == armor {
		p.block.Armor = score.Now
	} else {
		*p.block.score(name.stat) = &score
	}
	return nil
}

// group reads parentheses: an attack's dice, scores, or an aside.
func (p *parser) group(ts tokens, i, depth int) *fault {
	const deepest = 4
	g := ts[i]
	stats := g.inner.mentions()
	several := bits.OnesCount8(uint8(stats)) > 1
	named := len(p.loose) > 0 && p.loose[len(p.loose)-1].kind != separator
	opensBlock := stats.hasHP() && !p.started
	loneScore := stats != 0 && !named && len(g.inner) <= 3
	holdsScores := several || opensBlock || loneScore
	switch {
	case p.struck[g.from]:
	case (!several || !stats.hasHP()) && g.inner.damageItem() >= 0:
		return p.groupAttack(ts, i)
	case !several && named && p.started && g.inner.armorItem() != nil:
		p.wear(g)
		return nil
	case stats == 1<<armor && named:
	case depth < deepest && holdsScores:
		if !p.started && p.loose.words() > 0 {
			p.flush() // the name ends here
		}
		return p.read(g.inner, depth+1)
	}
	p.loose = append(p.loose, g)
	return nil
}

// namesAttack reports whether the loose tokens are the name for the dice in a group, as in "beak, (d4)".
func (p *parser) namesAttack(group token) bool {
	return p.started && p.loose.words() > 0 && !among(marks, p.slice(p.loose)) && group.inner.damageItem() == 0
}

// labelled reports whether some tokens are a note with a heading, as in "Habitat: caves". Its commas are its own.
func (ts tokens) labelled() bool {
	return !ts.at(0).is(attackLabels) && slices.ContainsFunc(ts, func(t token) bool { return t.kind == colon })
}

// onlyWords reports whether an item is prose that no rule reads.
func (ts tokens) onlyWords() bool {
	return len(ts) > 0 && ts.words() == len(ts) && !ts.has(marks+" buckler")
}
