package bestiary

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"example.com/riposte/internal/record"
)

// mostTitleLines is how far down a header is looked for.
const mostTitleLines = 50

func newCSV(text string, separator rune) *csv.Reader {
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma = separator
	rows.FieldsPerRecord = -1
	rows.TrimLeadingSpace = separator != '\t'
	rows.ReuseRecord = true
	return rows
}

// separator returns the one of some with which an early line is a header, or 0.
func (r *reading) separator(text, candidates string) rune {
	seen := 0
	for line := range strings.Lines(text) {
		seen++
		if seen > mostTitleLines {
			break
		}
		for _, c := range candidates {
			cells, err := newCSV(line, c).Read()
			if err == nil && len(cells) > 1 && r.keys.Header(cells) != nil && !strings.HasPrefix(line, "|") {
				return c
			}
		}
	}
	return 0
}

// commonest returns the separator that the start of a text has most often. A comma comes
// last, since stat blocks are full of them.
func commonest(text string) rune {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	for _, c := range "\t;|" {
		if strings.ContainsRune(first, c) {
			return c
		}
	}
	return ','
}

func (r *reading) spreadsheet(text string) {
	separator := r.separator(text, ",;\t|")
	headed := separator != 0
	if !headed {
		separator = commonest(text)
	}
	var columns []record.Field
	skipped := 0 // lines before text
	for rows := newCSV(text, separator); ; {
		cells, err := rows.Read()
		var fault *csv.ParseError
		var line int
		switch {
		case errors.Is(err, io.EOF):
			return
		case errors.As(err, &fault):
			// An open quote has swallowed the rows below it, so start again there.
			var row string
			for range fault.StartLine {
				row, text, _ = strings.Cut(text, "\n")
			}
			skipped += fault.StartLine
			rows = newCSV(text, separator)
			cells = strings.Split(row, string(separator)) // quotes in pairs are part of the text, as in "Big" Rat
			if slices.ContainsFunc(cells, func(cell string) bool { return strings.Count(cell, `"`)%2 == 1 }) {
				if columns != nil || !headed {
					r.broken(skipped, "CSV", fault.Err)
				}
				continue
			}
		default:
			line, _ = rows.FieldPos(0)
		}
		hasNumber := slices.ContainsFunc(cells, func(cell string) bool { return strings.ContainsAny(cell, "0123456789") })
		if columns == nil || !hasNumber {
			header := r.keys.Header(cells)
			if header != nil && (len(header) > 1 || !headed) {
				columns = header
				continue
			}
		}
		switch {
		case columns != nil:
			r.row(skipped+line, columns, cells, separator)
		case !headed:
			r.bareRow(skipped+line, cells)
		}
	}
}

func (r *reading) row(line int, columns []record.Field, cells []string, separator rune) {
	for len(cells) > 0 && record.Bare(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	last := len(columns) - 1
	record.Fill(columns, cells)
	const overfull = "the row has more cells than the header; put quotes around a cell with a separator in it"
	if len(cells) > len(columns) {
		extra := strings.Join(cells[last+1:], string(separator)+" ")
		switch role := columns[last].Role; {
		case role == record.Attack || role == record.Line:
			columns[last].Value += string(separator) + " " + extra
		case slices.ContainsFunc(columns, misplaced) || !strings.ContainsFunc(extra, unicode.IsLetter):
			r.broken(line, "CSV", overfull)
			return
		default:
			columns = append(slices.Clip(columns), record.Field{Role: record.Note, Value: extra})
			r.warn(line, overfull)
		}
	}
	switch {
	case len(cells) == 0:
	case len(cells) == 1 && len(columns) > 1 && columns[0].Role != record.Line:
		r.warn(line, "this row has one cell, and is taken to be a title")
	default:
		r.add(line, columns, load{})
	}
}

// bareRow reads a row of a file with no header, in which cells hold a stat block. Once a cell
// has a whole one, or is a sentence, those after it are notes.
func (r *reading) bareRow(line int, cells []string) {
	if !slices.ContainsFunc(cells, r.isBlock) {
		return
	}
	fields := make([]record.Field, len(cells))
	role := record.Line
	for i, cell := range cells {
		fields[i] = record.Field{Role: role, Value: cell}
		isBlock := r.isBlock(cell)
		switch {
		case i == 0 && !strings.ContainsAny(cell, "0123456789"):
			fields[i].Role = record.Name
		case isBlock && record.Dice.MatchString(cell):
			role = record.Note
		case !isBlock && (strings.HasSuffix(cell, ".") || len(strings.Fields(cell)) > 6):
			fields[i].Role = record.Note
		}
	}
	r.add(line, fields, load{})
}

// misplaced reports whether a score's column has words in place of a number.
func misplaced(f record.Field) bool {
	return f.Role.IsScore() && strings.ContainsFunc(f.Value, unicode.IsLetter)
}
