// Package bestiary reads stat blocks from a file of any usual shape:
//
//   - CSV and TSV, with a column for each score or one for the whole stat block
//   - JSON and JSON Lines, including actors of the Cairn system for Foundry
//   - YAML, and Markdown with YAML front matter
//   - text and Markdown, as package statblock reads them
//
// Keys and columns come in any order and letter case: name, HP, Armor, STR, DEX, WIL,
// attacks (or weapon and damage), or stats for a whole stat block. Any other is a note,
// and is never read for scores.
//
// This is the one package of the library that imports more than the standard library:
// it uses go.yaml.in/yaml/v3.
package bestiary

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/riposte/internal/record"
	"example.com/riposte/internal/textfile"
	"example.com/riposte/ruleset"
	"example.com/riposte/ruleset/statblock"
)

// MaxDepth is how deep JSON and YAML may be nested. The limits of package statblock hold too.
const MaxDepth = 32

// Read returns the stat blocks of a file. The ending of its name tells its shape; with
// any other name, or none, its first lines do.
//
// The error is for a file that is too large, is not text, or is TOML or XML. A row that is broken is an
// entry with an Err, and the rest are still read. The file's warnings then say how many
// were, and name the language of a file that has nothing in the reader's.
func Read(name string, from io.Reader, with statblock.Reader) (statblock.File, error) {
	text, err := textfile.Read(from, statblock.MaxFile)
	if err != nil {
		return statblock.File{}, err
	}
	file, err := readText(name, text, with)
	if err != nil {
		return file, err
	}
	whole := count(file)
	if whole < len(file.Entries) {
		file.Warnings = append(file.Warnings, statblock.Warning{Text: fmt.Sprintf("only %d of %d entries could be read", whole, len(file.Entries))})
	}
	if whole == 0 {
		file.Warnings = append(file.Warnings, otherLanguage(name, text)...)
	}
	return file, nil
}

func count(file statblock.File) (whole int) {
	for _, e := range file.Entries {
		if e.Err == nil {
			whole++
		}
	}
	return whole
}

// otherLanguage names the language in which the start of a file has the most blocks with HP.
func otherLanguage(name, text string) []statblock.Warning {
	const sample = 256 << 10
	text = strings.ToValidUTF8(text[:min(len(text), sample)], "")
	languages := statblock.Languages()
	best, most := "", 0
	for _, code := range slices.Sorted(maps.Keys(languages)) {
		file, _ := readText(name, text, statblock.Reader{Words: languages[code]}) // a failure finds nothing
		file.Entries = slices.DeleteFunc(file.Entries, func(e statblock.Entry) bool { return e.Block.HP == nil })
		if len(file.Entries) > most {
			best = code
			most = len(file.Entries)
		}
	}
	if most == 0 {
		return nil
	}
	return []statblock.Warning{{Text: fmt.Sprintf("it has stat blocks in the language %q", best)}}
}

// A reading is one file being read.
type reading struct {
	with statblock.Reader
	keys record.Keys
	file statblock.File
}

var (
	jsonStart = regexp.MustCompile(`^\s*(?:\[\s*)*\{\s*"(?:[^"\\]|\\.)*"\s*:|^\s*\[\s*"`)
	yamlStart = regexp.MustCompile(`^(?:\s*#.*\n)*\s*(?:- +)?[\pL_ ]+:(?: .*)?\n`)
	yamlName  = regexp.MustCompile(`(?im)^[- ]*name: `)
)

func readText(name, text string, with statblock.Reader) (statblock.File, error) {
	if _, _, err := with.Parse("1 HP"); err != nil {
		return statblock.File{}, err // the words are at fault
	}
	r := reading{with: with, keys: record.NewKeys(with.Words.HP, with.Words.Armor, with.Words.STR, with.Words.DEX, with.Words.WIL)}
	ending := strings.ToLower(filepath.Ext(name))
	endsIn := func(endings ...string) bool { return slices.Contains(endings, ending) }
	start := text[:min(len(text), 4096)]
	var err error
	switch {
	case endsIn(".csv", ".tsv"):
		r.spreadsheet(text)
	case endsIn(".json", ".jsonl", ".ndjson", ".db") || jsonStart.MatchString(start):
		r.json(text)
	case endsIn(".toml", ".xml"):
		err = fmt.Errorf("%w: a %s file is not read; save it as CSV, JSON or YAML", statblock.ErrSyntax, ending)
	case endsIn(".yaml", ".yml"):
		r.yaml(text)
	case strings.HasPrefix(strings.TrimLeft(start, "\n"), "---"):
		err = r.frontMatter(text)
	case endsIn(".md", ".markdown"):
		return with.Read(strings.NewReader(text))
	case yamlStart.MatchString(start) && yamlName.MatchString(start):
		r.yaml(text)
	case r.separator(text, ",;\t") != 0:
		r.spreadsheet(text)
	default:
		return with.Read(strings.NewReader(text))
	}
	return r.file, err
}

// add reads the fields of one fighter, which begin on a line.
func (r *reading) add(line int, fields []record.Field) {
	if record.Backgrounds(fields) {
		r.warn(line, "this has HP but no abilities, and is taken to be a background, not a fighter")
		return
	}
	text, name, notes := record.Text(fields)
	if record.Total(name) {
		r.warn(line, record.IsTotal)
		return
	}
	e := statblock.Entry{Line: line}
	e.Block, e.Warnings, e.Err = r.with.Parse(text)
	size := len(text)
	for _, note := range notes {
		size += len(note)
		if size > statblock.MaxText {
			e.Warnings = append(e.Warnings, statblock.Warning{Text: "notes past the limit of a stat block are left out"})
			break
		}
		e.Block.Notes = append(e.Block.Notes, note)
	}
	if e.Err == nil && len(name) > ruleset.MaxName {
		e.Err = fmt.Errorf("the name is %w of %d bytes", ruleset.ErrLimit, ruleset.MaxName)
	}
	if e.Err != nil {
		var place *statblock.Error
		if errors.As(e.Err, &place) {
			e.Err = place.Err // its place is in the text that was made from the fields
		}
		r.fail(line, e.Err)
		return
	}
	if e.Block.HP == nil {
		e.Warnings = append(e.Warnings, statblock.Warning{Text: record.NoHP})
	}
	if name != "" && (e.Block.Name == "" || record.Has(fields, record.Name)) {
		e.Block.Name = name
	}
	for i := range e.Warnings {
		e.Warnings[i].Line = line
		e.Warnings[i].Column = 1
	}
	r.file.Entries = append(r.file.Entries, e)
}

// isBlock reports whether some text is meant as a stat block.
func (r *reading) isBlock(text string) bool {
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	file, err := statblock.Reader{Words: r.with.Words}.Read(strings.NewReader(text))
	return err == nil && len(file.Entries) > 0
}

func (r *reading) fail(line int, cause error) {
	r.file.Entries = append(r.file.Entries, statblock.Entry{Line: line, Err: &statblock.Error{Line: line, Column: 1, Err: cause}})
}

func (r *reading) broken(line int, format string, cause any) {
	r.fail(line, fmt.Errorf("%w: broken %s: %v", statblock.ErrSyntax, format, cause))
}

func (r *reading) warn(line int, text string) {
	r.file.Warnings = append(r.file.Warnings, statblock.Warning{Line: line, Column: 1, Text: text})
}
