package statblock

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/riposte/ruleset"
)

// Parse reads one stat block, which may span lines. A fault in the text is an
// [*Error].
func Parse(text string) (Block, error) {
	if len(text) > MaxText {
		return Block{}, &Error{1, 1, fmt.Errorf("%d bytes are %w of %d for a stat block", len(text), ruleset.ErrLimit, MaxText)}
	}
	p := parser{cleaned: clean(text)}
	if f := p.parse(text); f != nil {
		before := text[:p.origin[f.at]]
		column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
		return Block{}, &Error{1 + strings.Count(before, "\n"), 1 + column, f.err}
	}
	return p.block, nil
}

type parser struct {
	cleaned
	block   Block
	started bool   // the name is behind us
	loose   tokens // not yet part of anything
	labels  [armor + 1]string
	gear    []token // Armor printed with a piece of gear
}

func (p *parser) parse(source string) *fault {
	if !utf8.ValidString(source) {
		return &fault{0, fmt.Errorf("%w: it is not UTF-8", ErrEncoding)}
	}
	flat := tokenize(string(p.text))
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
	if f := p.read(ts, 0); f != nil {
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
		switch t := ts[i]; {
		case t.kind == label || t.kind == number:
			i, f = p.scores(ts, i)
		case t.kind == group:
			f = p.group(ts, i, depth)
		case t.kind == roll:
			i, f = p.bareAttack(ts, i)
		case p.started && ts.effect(i):
			i = p.aside(ts, i)
		case t.kind == separator && p.started:
			p.flush()
		default:
			p.loose = append(p.loose, t)
		}
	}
	p.flush()
	return f
}

// flush makes the loose tokens the name, or a note.
func (p *parser) flush() {
	ts := p.loose.trim()
	p.loose = nil
	if p.started && ts.at(0).is("and &") {
		ts = ts[1:]
	}
	switch text := p.slice(ts); {
	case len(ts) == 0 || len(ts) == 1 && p.started && ts[0].is(attackLabels):
	case !p.started && (len(text) <= ruleset.MaxName || len(ts) == 1):
		p.block.Name = text
	default:
		p.block.Notes = append(p.block.Notes, text)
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
		switch b := p.text[i]; {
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
	if earlier := p.labels[name.stat]; earlier != "" {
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
	if p.labels[name.stat] = name.text; name.stat == armor {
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
	switch {
	case p.struck[g.from]:
	case (!several || !stats.has(ruleset.HP)) && g.inner.damageItem() >= 0:
		return p.groupAttack(ts, i)
	case stats == 1<<armor && named:
		p.gear = append(p.gear, g)
	case depth < deepest && (several || stats.has(ruleset.HP) && !p.started || stats != 0 && !named && len(g.inner) <= 3):
		return p.read(g.inner, depth+1)
	}
	p.loose = append(p.loose, g)
	return nil
}

// gearArmor takes the Armor from "plate (Armor 3)" if no total was given.
func (p *parser) gearArmor() *fault {
	if len(p.gear) == 0 || p.labels[armor] != "" {
		return nil
	}
	if len(p.gear) > 1 {
		return faultAt(p.gear[1], ErrAmbiguous, "Armor is given for two pieces of gear; give the total too")
	}
	// Read apart, since the words around it are already in a note.
	inside := parser{cleaned: p.cleaned, started: true}
	f := inside.read(p.gear[0].inner, 1)
	p.block.Armor = inside.block.Armor
	return f
}

// effect reports whether an effect, such as "Critical: ...", begins at i.
func (ts tokens) effect(i int) bool {
	return ts[i].is("critical crit") && ts.at(i+1).is("damage hit") ||
		ts[i].is("critical crit special appearing treasure loot") && ts.at(i+1).kind == colon
}

// aside makes a note of the sentence that begins at i, and returns where it ends.
func (p *parser) aside(ts tokens, i int) int {
	end := i + 1
	for ; end < len(ts) && !ts[end].is(". ; | ! \n"); end++ {
		// A score alone between commas is not part of the sentence.
		if ts[end].kind == separator && len(ts.run(end+1)) == 2 && slices.Contains([]kind{none, separator}, ts.at(end+3).kind) {
			break
		}
	}
	p.loose = append(p.loose, ts[i:end]...)
	p.flush()
	return end - 1
}
