package statblock

import (
	"errors"
	"fmt"
	"io"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/ruleset"
)

// An Entry is a stat block found in a file, or the reason that it could not be read.
type Entry struct {
	Line  int // where it begins, from 1
	Block Block
	Err   error // an *Error
}

// Read finds the stat blocks in a text or Markdown file, in UTF-8, UTF-16 or
// Windows-1252, with any line ends. Its own error is for the file as a whole.
//
// A stat block is a line that gives HP, or all three abilities, other than in
// passing. It runs on into the next line if that gives only further scores or
// attacks. A block with no name takes the heading above it. A Markdown table with
// a column for HP has a block in each row. Other lines are skipped as prose.
func Read(r io.Reader) ([]Entry, error) {
	if r == nil {
		return nil, fmt.Errorf("%w: nil reader", ErrEncoding)
	}
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxFile {
		return nil, fmt.Errorf("the file is %w of %d bytes", ruleset.ErrLimit, MaxFile)
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	var f finder
	for line := range strings.SplitSeq(text, "\n") {
		f.line++
		f.take(f.labelCells(line))
	}
	f.finish()
	return f.entries, nil
}

// A finder gathers lines into blocks.
type finder struct {
	entries []Entry
	line    int
	heading string
	columns []string // of the table that we are in

	lines []string // of the block so far
	first int
	stats statSet
	sure  bool // it is a block, even if no more follows
}

var (
	heading   = regexp.MustCompile(`^\s*(?:#+\s|\*\*[^*]+\*\*\s*$)`)
	someLabel = regexp.MustCompile(`(?i)(?:hp|hit p|str|dex|wil|cha|armou?r)`)
	hpGiven   = regexp.MustCompile(`(?i)\d\W{0,4}hp\b|\bhp\W{0,4}\d`)
)

func (f *finder) take(line string) {
	if len(line) > MaxText {
		if f.finish(); hpGiven.MatchString(line) {
			f.lines, f.first, f.sure = []string{line}, f.line, true
			f.finish()
		}
		return
	}
	c := clean(line)
	var ts tokens
	if len(f.lines) > 0 || someLabel.Match(c.text) || heading.MatchString(line) {
		ts = tokenize(string(c.text))
	}
	stats := ts.mentions()
	if !f.continues(line, ts, stats) {
		f.finish()
		if stats == 0 {
			if heading.MatchString(line) {
				f.heading = (&parser{cleaned: c}).slice(ts.trim())
			}
			return
		}
		f.first = f.line
	}
	f.lines, f.stats = append(f.lines, line), f.stats|stats
	const abilities = 1<<ruleset.STR | 1<<ruleset.DEX | 1<<ruleset.WIL
	f.sure = f.sure || f.stats&abilities == abilities || ts.onlyScores() && bits.OnesCount8(uint8(f.stats)) > 1 ||
		f.stats.has(ruleset.HP) && (f.stats != 1<<ruleset.HP || ts.listsHP())
}

// continues reports whether a line belongs to the block above it.
func (f *finder) continues(line string, ts tokens, stats statSet) bool {
	const mostLines = 20
	if len(f.lines) == 0 || len(f.lines) == mostLines || len(ts.trim()) == 0 || stats&f.stats != 0 ||
		strings.HasPrefix(line, "#") || f.columns != nil {
		return false
	}
	if stats != 0 {
		return ts.trim().items()[0].onlyScores()
	}
	// Prose has dice too, but seldom nothing else.
	const longestName = 3
	b, err := Parse("1 HP, " + line)
	above := strings.Fields(f.lines[len(f.lines)-1])
	wrapped := strings.HasSuffix(above[len(above)-1], ",") || among("or and", above[len(above)-1])
	if err != nil {
		return wrapped
	}
	return len(b.Attacks) > 0 && (wrapped || ts.trim()[0].is(attackLabels) || len(b.Notes) == 0 &&
		!slices.ContainsFunc(b.Attacks, func(a Attack) bool { return len(strings.Fields(a.Name)) > longestName }))
}

func (ts tokens) onlyScores() bool {
	return !slices.ContainsFunc(ts, func(t token) bool { return t.kind == word || t.kind == roll })
}

// listsHP tells "Rat: 2 HP, bite (d4)" from "A door of 5 HP bars the way".
func (ts tokens) listsHP() bool {
	const shortLine = 12
	for i, t := range ts {
		if t.stat != ruleset.HP || t.kind != label {
			continue
		}
		end := i + 1
		for ts.at(end).kind == colon || ts.at(end).kind == number {
			end++
		}
		attacks := slices.ContainsFunc(ts[end:], func(t token) bool { return t.kind == roll })
		if ts.at(end).kind != word && (attacks || ts.at(i-2).kind != word || end <= shortLine/2) || attacks && len(ts) <= shortLine {
			return true
		}
	}
	return false
}

func (f *finder) finish() {
	if f.sure {
		e := Entry{Line: f.first}
		e.Block, e.Err = Parse(strings.Join(f.lines, "\n"))
		if place := new(*Error); errors.As(e.Err, place) {
			(*place).Line += f.first - 1
		} else if e.Block.Name == "" && len(f.heading) <= ruleset.MaxName {
			e.Block.Name = f.heading
		}
		f.entries, f.heading = append(f.entries, e), ""
	}
	f.lines, f.stats, f.sure = f.lines[:0], 0, false
}

// labelCells rewrites a row of a table so that each number has its column's label.
func (f *finder) labelCells(line string) string {
	if !strings.Contains(line, "|") || len(line) > MaxText {
		f.columns = nil
		return line
	}
	cells := strings.Split(line, "|")
	stat := func(cell string) ruleset.Stat { return labels[strings.ToLower(strings.Trim(cell, " \t*_"))] }
	if slices.ContainsFunc(cells, func(cell string) bool { return stat(cell) == ruleset.HP }) && !strings.ContainsAny(line, "0123456789") {
		f.columns = cells
		return ""
	}
	for i, cell := range cells[:min(len(cells), len(f.columns))] {
		if stat(f.columns[i]) != 0 && strings.Trim(cell, " \t-–—:") != "" && !someLabel.MatchString(cell) {
			cells[i] = strings.TrimSpace(f.columns[i]) + ": " + cell
		}
	}
	return strings.Join(cells, "|")
}
