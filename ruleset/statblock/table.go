package statblock

import (
	"errors"
	"strings"

	"example.com/riposte/internal/record"
)

// takeRow reads a line if it is part of a Markdown table with a column for HP.
func (f *finder) takeRow(line string) bool {
	if !strings.Contains(line, "|") || len(line) > MaxText {
		f.columns = nil
		return false
	}
	row := strings.TrimSpace(strings.ReplaceAll(line, `\|`, "/"))
	row = strings.TrimPrefix(row, "|") // only one, since the first cell may be empty
	cells := strings.Split(strings.TrimRight(row, "|"), "|")
	if !strings.ContainsAny(line, "0123456789") || f.columns == nil {
		if header := f.keys.Header(cells); header != nil {
			f.finish()
			f.columns = header
			if record.Backgrounds(header) {
				f.warn(f.line, "this table has HP but no abilities, and is taken to be of backgrounds, not of fighters")
			}
		}
		return f.columns != nil
	}
	if record.Backgrounds(f.columns) {
		return true
	}
	record.Fill(f.columns, cells)
	f.addRow(len(cells) > len(f.columns))
	return true
}

// addRow reads the values that the columns hold.
func (f *finder) addRow(overfull bool) {
	text, name, notes := record.Text(f.columns)
	if record.Total(name) {
		f.warn(f.line, record.IsTotal)
		return
	}
	e := f.body(text, f.line)
	if e.Err == nil && e.Block.HP == nil {
		e.Warnings = append(e.Warnings, Warning{f.line, 1, record.NoHP})
	}
	// Columns of the text that was made from the row would mislead.
	if e.Err != nil {
		e.Err = &Error{f.line, 1, errors.Unwrap(e.Err)}
	} else {
		e.Block.Notes = append(e.Block.Notes, notes...)
	}
	for i := range e.Warnings {
		e.Warnings[i].Column = 1
	}
	if overfull {
		e.Warnings = append(e.Warnings, Warning{f.line, 1, "the row has more cells than the table has columns"})
	}
	if strings.ContainsAny(name, "[<&_*\\") {
		name = titleText(name, boldLine)
	}
	e.entitle(name)
	f.add(e)
}
