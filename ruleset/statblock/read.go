package statblock

import (
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/riposte/internal/record"
	"example.com/riposte/ruleset"
)

// A finder gathers the lines of a file into blocks.
type finder struct {
	session
	file File

	line    int
	namer   namer
	columns []record.Field // of the table that we are in
	open    draft
}

// A draft is the lines of a block so far.
type draft struct {
	lines  []string
	size   int
	first  int
	name   string // from the lines above
	mark   string // the same
	stats  statSet
	sure   bool // it is a block, even if no more follows
	item   bool // it is a list's item or a table's row with its own name, so the next item is not about it
	mayCut bool // the last line may be the name of the next block
}

var (
	hpGiven  = regexp.MustCompile(`(?i)\d\W{0,4}hp\b|\bhp\W{0,4}\d`)
	boldCell = regexp.MustCompile(`^\|[^\pL]*\*\*\pL[^*|]{2,}\*\* *\|`) // a row that begins with a name
)

func isRow(line string) bool { return strings.HasPrefix(line, "|") }

func (s session) find(text string) File {
	f := finder{session: s}
	for line := range strings.SplitSeq(text, "\n") {
		f.line++
		if !f.takeRow(line) {
			f.take(line)
		}
	}
	f.finish()

	return f.file
}

// glance returns the tokens of a line. Parentheses are folded, unless they hold scores.
func (s session) glance(line string) (ts tokens, stats statSet) {
	line, _ = s.lift(line)
	ts = s.tokenize(clean(line).text)
	stats = ts.mentions()
	if stats&^(1<<armor) == 0 {
		nested, unpaired := nest(ts)
		if unpaired < 0 {
			return nested, nested.mentions()
		}
	}
	return ts, stats
}

// begins reports whether a line, with these scores in its block so far, is no mere prose.
func (ts tokens) begins(stats statSet) bool {
	const abilities = 1<<ruleset.STR | 1<<ruleset.DEX | 1<<ruleset.WIL
	switch {
	case ts.scoresRunOn():
		return false
	case stats&abilities == abilities:
		return true
	case stats == 1<<ruleset.HP:
		return ts.listsHP()
	}
	return stats.hasHP() || ts.onlyScores() && bits.OnesCount8(uint8(stats)) > 1
}

// scoresRunOn reports whether a line has several scores, and a sentence goes on from each: "STR 0 is death; DEX 0 is…".
func (ts tokens) scoresRunOn() bool {
	count := 0
	for i := 0; i < len(ts); i++ {
		run := ts.run(i)
		if len(run) < 2 {
			continue
		}
		i = run[len(run)-1]
		rest := ts.item(i + 1)
		if len(run) > 2 || rest.at(0).kind != word || rest.at(0).is("and or with &") || rest.words() < 2 || rest.diceAt() >= 0 {
			return false
		}
		count++
	}
	return count > 1
}

func (f *finder) take(line string) {
	d := &f.open
	if len(line) > MaxText {
		f.finish()
		if hpGiven.MatchString(line) {
			*d = draft{lines: []string{line}, first: f.line, sure: true}
			f.finish()
		}
		return
	}
	if len(d.lines) == 0 && !strings.ContainsFunc(line, unicode.IsDigit) {
		f.namer.take(line)
		return
	}
	ts, stats := f.glance(line)
	if f.continues(line, ts, stats) {
		d.lines = append(d.lines, line)
		d.size += len(line) + 1
		if ts.trim().item(0).gives() {
			d.stats |= stats
			d.sure = d.sure || ts.begins(d.stats)
			d.mayCut = false
			f.namer = namer{}
		} else {
			f.namer.take(line)
			d.mayCut = f.namer.near != "" && (len(ts) > 0 || d.mayCut)
		}
		return
	}
	named := ts.trim().at(0).kind == word && !ts.trim()[0].says("stats statistics abilities")
	if stats != 0 && !named && d.mayCut {
		d.cutLast()
	}
	f.finish()
	if stats == 0 {
		f.warnOfStray(line, ts)
		f.namer.take(line)
		return
	}
	*d = draft{
		lines: append(d.lines, line), size: len(line), first: f.line, name: f.namer.name(), mark: f.namer.mark,
		stats: stats, sure: ts.begins(stats) || stats.hasHP() && boldCell.MatchString(line), item: named && styleOf(line) == bullet || isRow(line) && !ts.trim().item(0).gives(),
	}
	if d.sure {
		f.namer = namer{}
	}
}

// warnOfStray warns of a line that is in no block, and lists attacks or unknown scores.
func (f *finder) warnOfStray(line string, ts tokens) {
	items := ts.trim().items()
	unknown := 0
	for _, item := range items {
		_, what := item.unused()
		if what == unknownScore {
			unknown++
		}
	}
	switch {
	case unknown >= 3:
		f.warn(f.line, fmt.Sprintf("%.60q looks like scores in words that are not known", strings.TrimSpace(line)))
	case len(items) > 0 && len(items[0]) > 1 && items[0].plainAttack() && styleOf(line) < boldLine:
		f.warn(f.line, fmt.Sprintf("%.60q looks like an attack, but is in no stat block", strings.TrimSpace(line)))
	}
}

// cutLast drops the last line that has text.
func (d *draft) cutLast() {
	for last := ""; strings.TrimSpace(last) == ""; {
		last = d.lines[len(d.lines)-1]
		d.lines = d.lines[:len(d.lines)-1]
	}
}

// continues reports whether a line belongs to the block above it.
func (f *finder) continues(line string, ts tokens, stats statSet) bool {
	const mostLines = 40
	d := &f.open
	if len(d.lines) == 0 || len(d.lines) == mostLines || d.size+len(line) >= MaxText {
		return false
	}
	above := strings.TrimSpace(d.lines[len(d.lines)-1])
	if len(ts) == 0 {
		return above != "" || strings.Contains(line, "[")
	}
	namesAnother := ts[0].kind == word && ts.at(1).kind == colon && stats.hasHP() && d.stats.hasHP()
	if namesAnother && ts.begins(stats) {
		return false
	}
	first, style := ts.trim().item(0), styleOf(line)
	sibling := d.item && (isRow(line) || style == bullet && spaces(line) <= spaces(d.lines[0]))
	switch {
	case style == headingLine || len(first) == 0 || sibling:
		return false
	case stats&d.stats != 0 && first.gives(), stats != 0 && !first.gives() && ts.begins(stats):
		return false
	case stats != 0 && first.gives():
		return true
	case !d.sure:
		return false
	case style == boldLine:
		return first.gives() || first[0].is(attackLabels+" special abilities critical notes")
	}

	return above != "" || style == bullet || ts.numbered() || first.gives() || first.effect(0)
}

func (ts tokens) onlyScores() bool {
	return !slices.ContainsFunc(ts, func(t token) bool { return t.kind == word || t.kind == roll })
}

// listsHP tells "Rat: 2 HP" from "A door of 5 HP bars the way" and "Old, slow and wary, 5 HP". With no
// other score, HP makes a fighter only if an attack follows it, or if nothing but a name stands before it.
func (ts tokens) listsHP() bool {
	const shortLine, longestName = 12, 4
	at := slices.IndexFunc(ts, func(t token) bool { return t.stat == ruleset.HP })
	if at < 0 {
		return false
	}
	end := at + 1
	for ts.at(end).kind == colon || ts.at(end).kind == number {
		end++
	}
	wordNext := ts.at(end).kind == word || ts.at(end).kind == shut && ts.at(end+1).kind == word
	if slices.ContainsFunc(ts[end:], func(t token) bool { return t.kind == roll }) {
		return ts.at(end).kind != word || len(ts) <= shortLine
	}
	names := slices.DeleteFunc(ts[:at].items(), func(item tokens) bool { return item.words() == 0 })
	if wordNext || len(names) > 1 {
		return false
	}
	runsOn := ts.at(at-2).kind == word
	return !runsOn || names[0].words() <= longestName && !names[0].has(sentenceWords+" had with of only about just a an")
}

func (f *finder) finish() {
	d := &f.open
	switch {
	case d.sure:
		e := f.body(strings.Join(d.lines, "\n"), d.first)
		e.entitle(d.name)
		if d.mark != "" && e.Err == nil {
			e.Block.Notes = append(e.Block.Notes, d.mark)
		}
		f.file.Entries = append(f.file.Entries, e)
	case len(d.lines) > 0:
		f.warn(d.first, fmt.Sprintf("%.60q looks like a score, but is in no stat block", strings.TrimSpace(d.lines[0])))
	}
	*d = draft{lines: d.lines[:0]}
}

func (f *finder) warn(line int, text string) {
	f.file.Warnings = append(f.file.Warnings, Warning{line, 1, text})
}
